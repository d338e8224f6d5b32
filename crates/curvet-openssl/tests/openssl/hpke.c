/* Prints the keys that HPKE derives from seeds, and whether a message sealed to each one opens. */
#include <openssl/evp.h>
#include <openssl/hpke.h>
#include <openssl/provider.h>
#include <stdio.h>

static void show_bytes(const unsigned char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
    printf("\n");
}

static void try_seed(uint16_t kem, size_t seed_length) {
    OSSL_HPKE_SUITE suite = {kem, OSSL_HPKE_KDF_ID_HKDF_SHA256, OSSL_HPKE_AEAD_ID_AES_GCM_128};
    unsigned char seed[64], public[56], secret[56], share[56], sealed[32], opened[32];
    size_t public_length = sizeof public, secret_length = sizeof secret, share_length = sizeof share;
    size_t sealed_length = sizeof sealed, opened_length = sizeof opened;
    EVP_PKEY *key = NULL;
    for (size_t i = 0; i < sizeof seed; i++) seed[i] = 3 * i + seed_length;
    if (!OSSL_HPKE_keygen(suite, public, &public_length, &key, seed, seed_length, NULL, NULL) ||
        !EVP_PKEY_get_raw_private_key(key, secret, &secret_length)) {
        printf("refused\n");
        return;
    }
    show_bytes(secret, secret_length);
    show_bytes(public, public_length);

    OSSL_HPKE_CTX *sender = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, suite, OSSL_HPKE_ROLE_SENDER, NULL, NULL);
    OSSL_HPKE_CTX *receiver = OSSL_HPKE_CTX_new(OSSL_HPKE_MODE_BASE, suite, OSSL_HPKE_ROLE_RECEIVER, NULL, NULL);
    if (OSSL_HPKE_encap(sender, share, &share_length, public, public_length, NULL, 0) &&
        OSSL_HPKE_seal(sender, sealed, &sealed_length, NULL, 0, (const unsigned char *)"opened", 6) &&
        OSSL_HPKE_decap(receiver, share, share_length, key, NULL, 0) &&
        OSSL_HPKE_open(receiver, opened, &opened_length, NULL, 0, sealed, sealed_length))
        printf("%.*s\n", (int)opened_length, opened);
    fprintf(stderr, "%s\n", OSSL_PROVIDER_get0_name(EVP_PKEY_get0_provider(key)));
}

int main(void) {
    size_t lengths[] = {31, 32, 56, 64};
    for (int i = 0; i < 4; i++) {
        try_seed(OSSL_HPKE_KEM_ID_X25519, lengths[i]);
        try_seed(OSSL_HPKE_KEM_ID_X448, lengths[i]);
    }
    return 0;
}
