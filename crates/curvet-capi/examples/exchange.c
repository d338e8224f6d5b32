/* Key agreement three ways: one exchange, a prepared peer, and a batch. SHA-256 comes from OpenSSL.
 *
 *   cc exchange.c $(pkg-config --cflags --libs curvet libcrypto)
 *
 * Every system has the same calls. This uses X25519, unless built with flags such as -Dalg=kummer -DALG=KUMMER.
 */
#include <curvet.h>
#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef alg
#define alg x25519
#define ALG X25519
#endif

/* CALL(agree) is curvet_x25519_agree, and SIZE(PUBLIC_BYTES) is CURVET_X25519_PUBLIC_BYTES. */
#define CALL(function) JOIN(curvet, alg, function)
#define SIZE(constant) JOIN(CURVET, ALG, constant)
#define JOIN(a, b, c) JOIN_EXPANDED(a, b, c)
#define JOIN_EXPANDED(a, b, c) a##_##b##_##c

/* The three sizes need not be equal. */
enum {
    SECRET = SIZE(SECRET_BYTES),
    PUBLIC = SIZE(PUBLIC_BYTES),
    SHARED = SIZE(SHARED_BYTES),
    KEY = SHA256_DIGEST_LENGTH,
    CLIENTS = 10,
    ROGUE = 7
};

static void require(int holds, const char *complaint) {
    if (!holds) {
        fprintf(stderr, "exchange: %s\n", complaint);
        exit(EXIT_FAILURE);
    }
}

static void check(int code) {
    require(code == 0, curvet_strerror(code));
}

/* A shared secret is not yet a key: hash it with both public keys, in an order that both sides use. */
static void derive_key(uint8_t key[KEY], uint8_t *shared, const uint8_t *client_pk, const uint8_t *server_pk) {
    uint8_t input[SHARED + 2 * PUBLIC];
    memcpy(input, shared, SHARED);
    memcpy(input + SHARED, client_pk, PUBLIC);
    memcpy(input + SHARED + PUBLIC, server_pk, PUBLIC);
    require(SHA256(input, sizeof input, key) != NULL, "hashing failed");
    OPENSSL_cleanse(input, sizeof input);
    OPENSSL_cleanse(shared, SHARED);
}

int main(void) {
    uint8_t server_sk[SECRET], server_pk[PUBLIC], client_sks[CLIENTS * SECRET], client_pks[CLIENTS * PUBLIC];
    uint8_t shared[SHARED], batch[CLIENTS * SHARED], ok[CLIENTS], client_key[KEY], server_key[KEY];
    CALL(peer) *server;
    int code, i;

    check(CALL(keypair)(server_pk, server_sk));
    for (i = 0; i < CLIENTS; i++)
        check(CALL(keypair)(client_pks + i * PUBLIC, client_sks + i * SECRET));

    /* One exchange: each side uses its own secret key and the other's public key. */
    check(CALL(agree)(shared, client_sks, server_pk));
    derive_key(client_key, shared, client_pks, server_pk);
    check(CALL(agree)(shared, server_sk, client_pks));
    derive_key(server_key, shared, client_pks, server_pk);
    require(CRYPTO_memcmp(client_key, server_key, KEY) == 0, "the two sides differ");

    /* The server answers all clients in one batch. One sends a key of zeros, and only it is refused. */
    memset(client_pks + ROGUE * PUBLIC, 0, PUBLIC);
    code = CALL(agree_many)(batch, ok, server_sk, client_pks, CLIENTS);
    if (code != CURVET_ERR_SOME_REFUSED)
        check(code);

    /* A client that meets the same server often prepares its key once. */
    check(CALL(prepare)(&server, server_pk));
    for (i = 0; i < CLIENTS; i++) {
        require(ok[i] == (i != ROGUE), "the wrong client was refused");
        if (!ok[i])
            continue;
        derive_key(server_key, batch + i * SHARED, client_pks + i * PUBLIC, server_pk);
        check(CALL(agree_prepared)(shared, client_sks + i * SECRET, server));
        derive_key(client_key, shared, client_pks + i * PUBLIC, server_pk);
        require(CRYPTO_memcmp(client_key, server_key, KEY) == 0, "the two sides differ");
    }
    CALL(peer_free)(server);

    OPENSSL_cleanse(server_sk, sizeof server_sk);
    OPENSSL_cleanse(client_sks, sizeof client_sks);
    OPENSSL_cleanse(server_key, sizeof server_key);
    OPENSSL_cleanse(client_key, sizeof client_key);
    printf("curvet %s on %s: both sides have the same keys\n", curvet_version(), curvet_backend());
    return EXIT_SUCCESS;
}
