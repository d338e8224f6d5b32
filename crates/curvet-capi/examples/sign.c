/* Signs a message with Ed25519, and verifies it and a forgery. OpenSSL only wipes the secret.
 *
 *   cc sign.c $(pkg-config --cflags --libs curvet libcrypto)
 */
#include <curvet.h>
#include <openssl/crypto.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void expect(int code, int expected) {
    if (code != expected) {
        fprintf(stderr, "sign: expected \"%s\", found \"%s\"\n", curvet_strerror(expected), curvet_strerror(code));
        exit(EXIT_FAILURE);
    }
}

int main(void) {
    uint8_t sk[CURVET_ED25519_SECRET_BYTES], pk[CURVET_ED25519_PUBLIC_BYTES], sig[CURVET_ED25519_SIGNATURE_BYTES];
    uint8_t message[] = "pay 10";
    const size_t len = sizeof message - 1;

    expect(curvet_ed25519_keypair(pk, sk), 0);
    expect(curvet_ed25519_sign(sig, sk, message, len), 0);

    /* A key that signs often is worth preparing. The signatures are the same. */
    curvet_ed25519_secret *signer;
    uint8_t again[sizeof sig];
    expect(curvet_ed25519_prepare_secret(&signer, pk, sk), 0);
    OPENSSL_cleanse(sk, sizeof sk);
    expect(curvet_ed25519_sign_prepared(again, signer, message, len), 0);
    curvet_ed25519_secret_free(signer);
    expect(memcmp(again, sig, sizeof sig), 0);

    /* Only 0 means valid. */
    expect(curvet_ed25519_verify(sig, pk, message, len), 0);
    message[4] = '9';
    expect(curvet_ed25519_verify(sig, pk, message, len), CURVET_ERR_WRONG_SIGNATURE);

    printf("curvet %s on %s: the signature holds for its message alone\n", curvet_version(), curvet_backend());
    return EXIT_SUCCESS;
}
