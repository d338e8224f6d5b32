/* Encrypts a message to a post-quantum public key, and decrypts it. OpenSSL only wipes the secret.
 *
 *   cc seal.c $(pkg-config --cflags --libs curvet libcrypto)
 */
#include <curvet.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int code) {
    if (code != 0) {
        fprintf(stderr, "seal: %s\n", curvet_strerror(code));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    static const uint8_t message[] = "the message opens", info[] = "example.com backups";
    const curvet_hpke_options options = {info, sizeof info - 1, NULL, 0, 0, CURVET_HPKE_AES_256_GCM};
    uint8_t sk[CURVET_XWING_SECRET_BYTES], pk[CURVET_XWING_PUBLIC_BYTES];
    uint8_t sealed[sizeof message + CURVET_XWING_SEAL_BYTES], opened[sizeof message];

    check(curvet_xwing_keypair(pk, sk));
    check(curvet_xwing_seal(sealed, pk, message, sizeof message, &options));
    /* The options do not travel with the message, and both sides need the same. */
    const int with_defaults = curvet_xwing_open(opened, sk, sealed, sizeof sealed, NULL);
    check(curvet_xwing_open(opened, sk, sealed, sizeof sealed, &options));
    OPENSSL_cleanse(sk, sizeof sk);

    printf("curvet %s on %s: %s\n", curvet_version(), curvet_backend(), (const char *)opened);
    return with_defaults == CURVET_ERR_NOT_AUTHENTIC ? EXIT_SUCCESS : EXIT_FAILURE;
}
