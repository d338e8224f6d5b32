/* Two signers: their Ed25519 signatures in a batch, and their BLS signatures as one. A real program wipes its secrets.
 *
 *   cc aggregate.c $(pkg-config --cflags --libs curvet)
 */
#include <curvet.h>
#include <stdio.h>
#include <stdlib.h>

static const uint8_t FIRST[] = "pay 10", SECOND[] = "pay 200";
static const uint8_t *const MESSAGES[] = {FIRST, SECOND}, *const REPEATED[] = {FIRST, FIRST};
static const size_t LENS[] = {6, 7}, REPEATED_LENS[] = {6, 6};

static void expect(int code, int expected) {
    if (code != expected) {
        fprintf(stderr, "aggregate: expected \"%s\", found \"%s\"\n", curvet_strerror(expected), curvet_strerror(code));
        exit(EXIT_FAILURE);
    }
}

static void batch(void) {
    uint8_t sk[CURVET_ED25519_SECRET_BYTES];
    uint8_t pks[2 * CURVET_ED25519_PUBLIC_BYTES], sigs[2 * CURVET_ED25519_SIGNATURE_BYTES];
    for (size_t i = 0; i < 2; i++) {
        expect(curvet_ed25519_keypair(pks + i * CURVET_ED25519_PUBLIC_BYTES, sk), 0);
        expect(curvet_ed25519_sign(sigs + i * CURVET_ED25519_SIGNATURE_BYTES, sk, MESSAGES[i], LENS[i]), 0);
    }
    expect(curvet_ed25519_verify_batch(sigs, pks, MESSAGES, LENS, 2), 0);
    expect(curvet_ed25519_verify_batch(sigs, pks, REPEATED, REPEATED_LENS, 2), CURVET_ERR_WRONG_SIGNATURE);

    /* This tells which is the bad one. */
    uint8_t ok[2];
    expect(curvet_ed25519_verify_each(ok, sigs, pks, REPEATED, REPEATED_LENS, 2), CURVET_ERR_SOME_REFUSED);
    expect(ok[0] && !ok[1], 1);
}

static void different_messages(void) {
    uint8_t sk[CURVET_BLS12381_SECRET_BYTES], sum[CURVET_BLS12381_SIGNATURE_BYTES];
    uint8_t pks[2 * CURVET_BLS12381_PUBLIC_BYTES], sigs[2 * CURVET_BLS12381_SIGNATURE_BYTES];
    for (size_t i = 0; i < 2; i++) {
        expect(curvet_bls12381_keypair(pks + i * CURVET_BLS12381_PUBLIC_BYTES, sk), 0);
        expect(curvet_bls12381_sign(sigs + i * sizeof sum, sk, MESSAGES[i], LENS[i]), 0);
    }
    expect(curvet_bls12381_aggregate(sum, sigs, 0), CURVET_ERR_EMPTY_AGGREGATE);
    expect(curvet_bls12381_aggregate(sum, sigs, 2), 0);
    expect(curvet_bls12381_verify_aggregate(sum, pks, MESSAGES, LENS, 2), 0);
    expect(curvet_bls12381_verify_aggregate(sum, pks, MESSAGES, LENS, 1), CURVET_ERR_WRONG_SIGNATURE);
    expect(curvet_bls12381_verify_aggregate(sum, pks, REPEATED, REPEATED_LENS, 2), CURVET_ERR_REPEATED_MESSAGE);
}

static void one_message(void) {
    uint8_t sk[CURVET_BLS12381_SECRET_BYTES], proof[CURVET_BLS12381_SIGNATURE_BYTES], sum[sizeof proof];
    uint8_t pks[2 * CURVET_BLS12381_PUBLIC_BYTES], sigs[2 * sizeof sum];
    for (size_t i = 0; i < 2; i++) {
        uint8_t *pk = pks + i * CURVET_BLS12381_PUBLIC_BYTES, *sig = sigs + i * sizeof sum;
        expect(curvet_bls12381_keypair(pk, sk), 0);
        /* A key joins the list only after its proof is checked. */
        expect(curvet_bls12381_pop_prove(proof, sk), 0);
        expect(curvet_bls12381_pop_verify_proof(proof, pk), 0);
        expect(curvet_bls12381_pop_sign(sig, sk, FIRST, LENS[0]), 0);
        expect(curvet_bls12381_pop_verify(sig, pk, FIRST, LENS[0]), 0);
    }
    expect(curvet_bls12381_pop_verify_proof(proof, pks), CURVET_ERR_WRONG_SIGNATURE);
    expect(curvet_bls12381_aggregate(sum, sigs, 2), 0);
    expect(curvet_bls12381_pop_verify_same_message(sum, pks, 2, FIRST, LENS[0]), 0);
    expect(curvet_bls12381_pop_verify_same_message(sum, pks, 1, FIRST, LENS[0]), CURVET_ERR_WRONG_SIGNATURE);
    expect(curvet_bls12381_pop_verify_aggregate(sum, pks, REPEATED, REPEATED_LENS, 2), 0);
    expect(curvet_bls12381_pop_verify_aggregate(sum, pks, MESSAGES, LENS, 2), CURVET_ERR_WRONG_SIGNATURE);
}

int main(void) {
    batch();
    different_messages();
    one_message();
    printf("curvet %s on %s: batches and aggregates hold for their messages alone\n", curvet_version(), curvet_backend());
    return EXIT_SUCCESS;
}
