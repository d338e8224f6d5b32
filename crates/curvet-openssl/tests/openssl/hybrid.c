/* Prints what the provider argv[1] answers to each call on X25519MLKEM768, with the provider argv[2] as its peer. */
#include <openssl/evp.h>
#include <stdio.h>
#include <string.h>

#define SHOW(call) printf("%s: %d\n", #call, (int)(call))
#define NAME "X25519MLKEM768"

enum { SECRET = 2432, PUBLIC = 1216, CIPHERTEXT = 1120, SHARED = 64 };

static unsigned char secret[SECRET], public[PUBLIC], ciphertext[CIPHERTEXT], sent[SHARED], received[SHARED];

static int encapsulate(EVP_PKEY *key, const char *provider, size_t ciphertext_room, size_t shared_room) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, provider);
    return EVP_PKEY_encapsulate_init(context, NULL) == 1 &&
           EVP_PKEY_encapsulate(context, ciphertext, &ciphertext_room, sent, &shared_room) == 1;
}

static int decapsulate(EVP_PKEY *key, const char *provider, size_t ciphertext_bytes, size_t shared_room) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, provider);
    return EVP_PKEY_decapsulate_init(context, NULL) == 1 &&
           EVP_PKEY_decapsulate(context, received, &shared_room, ciphertext, ciphertext_bytes) == 1;
}

static void exchange(EVP_PKEY *peer, const char *sender, EVP_PKEY *key, const char *receiver) {
    int succeeded = encapsulate(peer, sender, CIPHERTEXT, SHARED) && decapsulate(key, receiver, CIPHERTEXT, SHARED);
    printf("same keys: %d\n", succeeded && !memcmp(sent, received, SHARED));
}

int main(int argc, char **argv) {
    const char *own = argv[argc - 2], *other = argv[argc - 1];
    size_t secret_bytes = SECRET, public_bytes = PUBLIC, lengths[2];
    EVP_PKEY *key = EVP_PKEY_Q_keygen(NULL, own, NAME);
    SHOW(EVP_PKEY_get_bits(key));
    SHOW(EVP_PKEY_get_security_bits(key));
    SHOW(EVP_PKEY_get_size(key));
    SHOW(EVP_PKEY_get_raw_private_key(key, secret, &secret_bytes) * secret_bytes);
    SHOW(EVP_PKEY_get_raw_public_key(key, public, &public_bytes) * public_bytes);

    EVP_PKEY *peer = EVP_PKEY_new_raw_public_key_ex(NULL, NAME, other, public, PUBLIC);
    EVP_PKEY *moved = EVP_PKEY_new_raw_private_key_ex(NULL, NAME, other, secret, SECRET);
    SHOW(EVP_PKEY_eq(key, peer));
    SHOW(EVP_PKEY_eq(key, moved));
    SHOW(EVP_PKEY_eq(key, EVP_PKEY_Q_keygen(NULL, own, NAME)));
    exchange(peer, other, key, own);
    exchange(key, own, moved, other);
    /* OpenSSL carries each key over to the provider that is asked for. */
    exchange(peer, own, key, other);

    /* Both give the standard's other key for a damaged ciphertext. */
    ciphertext[0] ^= 1;
    SHOW(decapsulate(key, own, CIPHERTEXT, SHARED) && memcmp(sent, received, SHARED));
    memcpy(sent, received, SHARED);
    SHOW(decapsulate(moved, other, CIPHERTEXT, SHARED) && !memcmp(sent, received, SHARED));

    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, own);
    SHOW(EVP_PKEY_encapsulate_init(context, NULL) && EVP_PKEY_encapsulate(context, NULL, lengths, NULL, lengths + 1));
    printf("%zu %zu\n", lengths[0], lengths[1]);
    SHOW(EVP_PKEY_decapsulate_init(context, NULL) && EVP_PKEY_decapsulate(context, NULL, lengths, ciphertext, CIPHERTEXT));
    printf("%zu\n", lengths[0]);
    SHOW(encapsulate(key, own, CIPHERTEXT - 1, SHARED));
    SHOW(encapsulate(key, own, CIPHERTEXT, SHARED - 1));
    SHOW(decapsulate(key, own, CIPHERTEXT - 1, SHARED));
    SHOW(decapsulate(key, own, CIPHERTEXT, SHARED - 1));
    SHOW(decapsulate(EVP_PKEY_new_raw_public_key_ex(NULL, NAME, own, public, PUBLIC), own, CIPHERTEXT, SHARED));
    memset(ciphertext + CIPHERTEXT - 32, 0, 32);
    SHOW(decapsulate(key, own, CIPHERTEXT, SHARED));

    SHOW(EVP_PKEY_new_raw_public_key_ex(NULL, NAME, own, public, PUBLIC - 1) != NULL);
    SHOW(EVP_PKEY_new_raw_private_key_ex(NULL, NAME, own, secret, SECRET - 1) != NULL);
    public[0] = public[1] = 0xff;
    SHOW(EVP_PKEY_new_raw_public_key_ex(NULL, NAME, own, public, PUBLIC) != NULL);
    /* This byte is in the hash of the public key. */
    secret[2340] ^= 1;
    SHOW(EVP_PKEY_new_raw_private_key_ex(NULL, NAME, own, secret, SECRET) != NULL);
    return 0;
}
