/* Shares a key by the post-quantum hybrid xwing. OpenSSL only wipes and compares secrets.
 *
 *   cc encapsulate.c $(pkg-config --cflags --libs curvet libcrypto)
 */
#include <curvet.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>

static void check(int code) {
    if (code != 0) {
        fprintf(stderr, "encapsulate: %s\n", curvet_strerror(code));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    uint8_t sk[CURVET_XWING_SECRET_BYTES], pk[CURVET_XWING_PUBLIC_BYTES];
    uint8_t ct[CURVET_XWING_CIPHERTEXT_BYTES];
    uint8_t sent[CURVET_XWING_SHARED_BYTES], received[CURVET_XWING_SHARED_BYTES];

    /* The client sends pk, and the server answers with ct. */
    check(curvet_xwing_keypair(pk, sk));
    check(curvet_xwing_encapsulate(ct, sent, pk));
    check(curvet_xwing_decapsulate(received, ct, sk));
    OPENSSL_cleanse(sk, sizeof sk);

    const int differ = CRYPTO_memcmp(sent, received, sizeof sent);
    OPENSSL_cleanse(sent, sizeof sent);
    OPENSSL_cleanse(received, sizeof received);
    printf("curvet %s on %s: the keys %s\n", curvet_version(), curvet_backend(), differ ? "differ" : "match");
    return differ ? EXIT_FAILURE : EXIT_SUCCESS;
}
