/* Prints each step that leaves eight bytes of a secret key or a shared secret on its stack, or in memory that it frees. */
#define _GNU_SOURCE
#include <malloc.h>
#include <openssl/evp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#define OURS "provider=curvet"
#define RUN(step) run(#step, step)

enum { PIECE = 8, MOST = 64, LONG_SECRET = 2432, CIPHERTEXT = 1120 };

static const char *system_name;
static size_t size;
static unsigned char secret[MOST], shared[MOST], out[MOST], stack[1 << 21];
static EVP_PKEY *key, *peer;

/* Each block that the running step has freed, as it was then. */
static unsigned char freed[1 << 24];
static size_t freed_bytes;
static int is_recording;

static void require(int succeeded) {
    if (!succeeded) abort();
}

/* It goes byte by byte, so that the test itself puts no secret in a vector register. */
static void copy(volatile unsigned char *to, const unsigned char *from, size_t length) {
    for (size_t i = 0; i < length; i++) to[i] = from[i];
}

/* Every library in the process calls this in place of glibc's. */
void __libc_free(void *);
void free(void *block) {
    if (block && is_recording) {
        size_t length = malloc_usable_size(block);
        require(length <= sizeof freed - freed_bytes);
        copy(freed + freed_bytes, block, length);
        freed_bytes += length;
    }
    __libc_free(block);
}

static int has_piece(const unsigned char *memory, size_t length, const unsigned char *whole) {
    for (size_t piece = 0; piece < size; piece += PIECE)
        for (size_t start = 0; start + PIECE <= length; start++) {
            size_t same = 0;
            while (same < PIECE && memory[start + same] == whole[piece + same]) same++;
            if (same == PIECE) return 1;
        }
    return 0;
}

static void search(const char *step, const char *place, const unsigned char *memory, size_t length) {
    while (length && !*memory) memory++, length--;
    if (has_piece(memory, length, secret) || has_piece(memory, length, shared))
        printf("%s %s: %s\n", system_name, step, place);
}

static void generate_with(const OSSL_PARAM *params) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_name(NULL, system_name, OURS);
    key = NULL;
    require(EVP_PKEY_keygen_init(context) == 1 && EVP_PKEY_CTX_set_params(context, params) == 1);
    require(EVP_PKEY_generate(context, &key) == 1);
    EVP_PKEY_CTX_free(context);
}

static void generate(void) { generate_with((OSSL_PARAM[]){OSSL_PARAM_END}); }

static void from_seed(void) {
    static unsigned char seed[MOST] = "any seed of a key's length";
    generate_with((OSSL_PARAM[]){OSSL_PARAM_octet_string("dhkem-ikm", seed, size), OSSL_PARAM_END});
}

/* Of the hybrid's long secret, the search takes the start of ML-KEM's s, its z, and X25519's scalar. */
static unsigned char long_secret[LONG_SECRET], ciphertext[CIPHERTEXT];
static int is_hybrid;

static void read_secret(void) {
    require(EVP_PKEY_get_octet_string_param(key, "priv", long_secret, LONG_SECRET, NULL));
    copy(secret, long_secret, size);
    if (is_hybrid) copy(secret + 16, long_secret + LONG_SECRET - 48, 48);
}

static void run(const char *name, void (*step)(void)) {
    static ucontext_t here, there;
    memset(stack, 0, sizeof stack);
    getcontext(&there);
    there.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    there.uc_link = &here;
    makecontext(&there, step, 0);
    freed_bytes = 0, is_recording = 1;
    swapcontext(&here, &there);
    is_recording = 0;
    if (step == generate || step == from_seed) read_secret();
    search(name, "freed memory", freed, freed_bytes);
    search(name, "stack", stack, sizeof stack);
}

static void import(void) {
    key = EVP_PKEY_new_raw_private_key_ex(NULL, system_name, OURS, long_secret, is_hybrid ? LONG_SECRET : size);
    require(key != NULL);
}

static void duplicate(void) { EVP_PKEY_free(EVP_PKEY_dup(key)); }

static void validate(void) {
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    require(EVP_PKEY_pairwise_check(context) == 1);
    EVP_PKEY_CTX_free(context);
}

static void derive(void) {
    size_t length = sizeof out;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    require(EVP_PKEY_derive_init(context) == 1 && EVP_PKEY_derive_set_peer(context, peer) == 1);
    EVP_PKEY_CTX_free(EVP_PKEY_CTX_dup(context));
    require(EVP_PKEY_derive(context, out, &length) == 1);
    EVP_PKEY_CTX_free(context);
    copy(shared, out, length);
}

static void encapsulate(void) {
    size_t ciphertext_length = CIPHERTEXT, length = sizeof shared;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    require(EVP_PKEY_encapsulate_init(context, NULL) == 1);
    require(EVP_PKEY_encapsulate(context, ciphertext, &ciphertext_length, shared, &length) == 1);
    EVP_PKEY_CTX_free(context);
}

static void decapsulate(void) {
    size_t length = sizeof out;
    EVP_PKEY_CTX *context = EVP_PKEY_CTX_new_from_pkey(NULL, key, OURS);
    require(EVP_PKEY_decapsulate_init(context, NULL) == 1);
    require(EVP_PKEY_decapsulate(context, out, &length, ciphertext, CIPHERTEXT) == 1);
    EVP_PKEY_CTX_free(context);
}

static void release(void) { EVP_PKEY_free(key); }

/* A planted fault, which both searches must find. */
static void careless(void) {
    unsigned char local[MOST], *block = malloc(MOST);
    copy(local, secret, size);
    copy(block, local, size);
    free(block);
}

static void try_system(const char *name, size_t bytes) {
    system_name = name, size = bytes, is_hybrid = bytes == MOST;
    /* Until there is a shared secret, this stands for one that occurs nowhere. */
    for (size_t i = 0; i < size; i++) shared[i] = 0x9d * i * i + 0x47;
    generate();
    peer = key;
    RUN(from_seed);
    RUN(release);
    RUN(generate);
    RUN(read_secret);
    RUN(release);
    RUN(import);
    RUN(duplicate);
    RUN(validate);
    if (is_hybrid) {
        RUN(encapsulate);
        RUN(decapsulate);
    } else {
        RUN(derive);
    }
    RUN(release);
    RUN(careless);
}

int main(void) {
    try_system("X25519", 32);
    try_system("X448", 56);
    try_system("X25519MLKEM768", MOST);
    return 0;
}
