/* Prints what the provider named by argv[1] answers to each call on keys. */
#include <openssl/core_names.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#define SHOW(call) printf("%s: %d\n", #call, (int)(call))

static const char *provider;

static void show_bytes(const unsigned char *bytes, size_t length) {
    for (size_t i = 0; i < length; i++) printf("%02x", bytes[i]);
    printf("\n");
}

static int checks(EVP_PKEY *key, int (*check)(EVP_PKEY_CTX *)) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, provider);
    int verdict = check(context);
    EVP_PKEY_CTX_free(context);
    return verdict;
}

static void try_system(const char *name, size_t size) {
    unsigned char secret[57], out[57] = {0};
    size_t length = sizeof out;
    memset(secret, 0x5a, sizeof secret);
    EVP_PKEY *key = EVP_PKEY_new_raw_private_key_ex(NULL, name, provider, secret, size);
    EVP_PKEY *peer = EVP_PKEY_new_raw_public_key_ex(NULL, name, provider, secret, size);
    EVP_PKEY *copy = EVP_PKEY_dup(key);

    SHOW(EVP_PKEY_new_raw_private_key_ex(NULL, name, provider, secret, size + 1) != NULL);
    SHOW(EVP_PKEY_new_raw_public_key_ex(NULL, name, provider, secret, size - 1) != NULL);
    SHOW(EVP_PKEY_get_bits(key));
    SHOW(EVP_PKEY_get_security_bits(key));
    SHOW(EVP_PKEY_get_size(key));
    SHOW(EVP_PKEY_eq(key, copy));
    SHOW(EVP_PKEY_eq(key, peer));
    SHOW(checks(key, EVP_PKEY_pairwise_check));
    SHOW(checks(peer, EVP_PKEY_public_check));
    SHOW(checks(peer, EVP_PKEY_private_check));
    SHOW(EVP_PKEY_get_raw_private_key(peer, out, &length));
    SHOW(EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PUB_KEY, out, size - 1, &length));
    SHOW(EVP_PKEY_get_octet_string_param(key, OSSL_PKEY_PARAM_PUB_KEY, out, size, &length));
    show_bytes(out, length);
    SHOW(EVP_PKEY_get_raw_private_key(copy, out, &length));
    show_bytes(out, length);
    SHOW(EVP_PKEY_set1_encoded_public_key(copy, secret, size - 1));
    SHOW(EVP_PKEY_set1_encoded_public_key(copy, secret, size));
    SHOW(EVP_PKEY_eq(copy, peer));
    SHOW(checks(copy, EVP_PKEY_private_check));

    OSSL_PARAM unrelated[] = {OSSL_PARAM_octet_string("priv", secret, size), OSSL_PARAM_octet_string("pub", secret, size),
                              OSSL_PARAM_END};
    EVP_PKEY *false_pair = NULL;
    EVP_PKEY_CTX *maker = EVP_PKEY_CTX_new_from_name(NULL, name, provider);
    SHOW(EVP_PKEY_fromdata_init(maker) && EVP_PKEY_fromdata(maker, &false_pair, EVP_PKEY_KEYPAIR, unrelated));
    SHOW(checks(false_pair, EVP_PKEY_pairwise_check));
    SHOW(EVP_PKEY_keygen_init(maker) && EVP_PKEY_CTX_set_group_name(maker, name) > 0);
    SHOW(EVP_PKEY_CTX_set_group_name(maker, "P-256") > 0);

    EVP_PKEY_CTX *exchange = EVP_PKEY_CTX_new_from_pkey(NULL, key, provider);
    SHOW(EVP_PKEY_derive_init(exchange));
    SHOW(EVP_PKEY_derive(exchange, out, &length));
    SHOW(EVP_PKEY_derive_set_peer(exchange, peer));
    EVP_PKEY_CTX *both[] = {exchange, EVP_PKEY_CTX_dup(exchange)};
    for (int i = 0; i < 2; i++) {
        length = size - 1;
        SHOW(EVP_PKEY_derive(both[i], out, &length));
        SHOW(EVP_PKEY_derive(both[i], NULL, &length) && EVP_PKEY_derive(both[i], out, &length));
        show_bytes(out, length);
        EVP_PKEY_CTX_free(both[i]);
    }
}

int main(int argc, char **argv) {
    provider = argv[argc - 1];
    try_system("X25519", 32);
    try_system("X448", 56);
    return 0;
}
