//! K-PKE, the encryption inside ML-KEM, given the outputs of its hashes.
//!
//! `K` is the rank, and `DU` and `DV` are the bits that a ciphertext keeps of each coefficient of its two parts.

use arith::cpu::I16Groups;

use crate::keccak::State;
use crate::matrix::Matrix;
use crate::ring::noise::Noise;
use crate::ring::packing::{pack, unpack};
use crate::ring::product::{Multiplier, TO_INVERT, TO_KEEP, sum_of_products};
use crate::ring::residue::{canonical, compress, decompress};
use crate::ring::transform::{forward, inverse};
use crate::ring::{N, Poly, Q, places};

/// Evaluates `$value` for each vector of a polynomial.
macro_rules! fill {
    ($lanes:ident, $poly:ident, |$place:ident| $value:expr) => {
        for $place in places($lanes) {
            let vector = $value;
            $poly.set($lanes, $place, vector);
        }
    };
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn transformed_noise<L: I16Groups>(lanes: L, poly: &mut Poly, output: &State) {
    lanes.outlined(
        #[inline(always)]
        move || {
            let noise = Noise::new(output);
            fill!(lanes, poly, |place| noise.get(lanes, place));
            forward(lanes, poly);
        },
    );
}

/// Makes `poly` the inverse transform of the sum of `K` packed polynomials times the multipliers.
#[cfg_attr(not(debug_assertions), inline(always))]
fn packed_times<L: I16Groups, const K: usize>(lanes: L, poly: &mut Poly, packed: &[u8], multipliers: &[Multiplier; K]) {
    fill!(lanes, poly, |place| sum_of_products(
        lanes,
        #[inline(always)]
        |k| unpack::<L, 12>(lanes, packed, k * N + place),
        multipliers,
        place
    ));
    inverse(lanes, poly);
}

/// Packs s, and t = As + e, from the `2 * K` outputs that give s and e.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn derive_key<L: I16Groups, const K: usize>(lanes: L, t: &mut [u8], s: &mut [u8], a: &Matrix<K>, noise: &[State]) {
    let poly = &mut { Poly::ZERO };
    let multipliers = &mut [Multiplier::ZERO; K];
    for k in 0..K {
        transformed_noise(lanes, poly, &noise[k]);
        multipliers[k].set(lanes, poly, &TO_KEEP);
        for place in places(lanes) {
            pack::<L, 12>(lanes, s, k * N + place, canonical(lanes, poly.get(lanes, place)));
        }
    }
    for row in 0..K {
        transformed_noise(lanes, poly, &noise[K + row]);
        for place in places(lanes) {
            let product = sum_of_products(
                lanes,
                #[inline(always)]
                |column| a[row][column].get(lanes, place),
                multipliers,
                place,
            );
            pack::<L, 12>(lanes, t, row * N + place, canonical(lanes, lanes.add(product, poly.get(lanes, place))));
        }
    }
}

/// Packs u = Aᵀy + e1 and v = tᵀy + e2 + message, from the `2 * K + 1` outputs that give y, e1 and e2.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn encrypt<L: I16Groups, const K: usize, const DU: usize, const DV: usize>(
    lanes: L,
    ciphertext: &mut [u8],
    (t, a): (&[u8], &Matrix<K>),
    noise: &[State],
    message: &[u8; 32],
) {
    let poly = &mut { Poly::ZERO };
    let y = &mut [Multiplier::ZERO; K];
    for k in 0..K {
        transformed_noise(lanes, poly, &noise[k]);
        y[k].set(lanes, poly, &TO_INVERT);
    }
    for column in 0..K {
        let error = Noise::new(&noise[K + column]);
        fill!(lanes, poly, |place| sum_of_products(
            lanes,
            #[inline(always)]
            |row| a[row][column].get(lanes, place),
            y,
            place
        ));
        inverse(lanes, poly);
        for place in places(lanes) {
            let u = lanes.add(poly.get(lanes, place), error.get(lanes, place));
            pack::<L, DU>(lanes, ciphertext, column * N + place, compress::<L, DU>(lanes, u));
        }
    }

    let error = Noise::new(&noise[2 * K]);
    let mut padded_message = [0; 48];
    padded_message[..32].copy_from_slice(message);
    packed_times(lanes, poly, t, y);
    let packed_v = &mut ciphertext[K * N / 8 * DU..];
    for place in places(lanes) {
        let bits = decompress::<L, 1>(lanes, unpack::<L, 1>(lanes, &padded_message, place));
        let v = lanes.add(poly.get(lanes, place), lanes.add(error.get(lanes, place), bits));
        pack::<L, DV>(lanes, packed_v, place, compress::<L, DV>(lanes, v));
    }
}

/// Rounds v - sᵀu to the message.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn decrypt<L: I16Groups, const K: usize, const DU: usize, const DV: usize>(
    lanes: L,
    message: &mut [u8; 32],
    s: &[u8],
    ciphertext: &[u8],
) {
    let poly = &mut { Poly::ZERO };
    let u = &mut [Multiplier::ZERO; K];
    for k in 0..K {
        fill!(lanes, poly, |place| decompress::<L, DU>(lanes, unpack::<L, DU>(lanes, ciphertext, k * N + place)));
        forward(lanes, poly);
        u[k].set(lanes, poly, &TO_INVERT);
    }
    packed_times(lanes, poly, s, u);
    let packed_v = &ciphertext[K * N / 8 * DU..];
    let mut padded_message = [0; 48];
    for place in places(lanes) {
        let v = decompress::<L, DV>(lanes, unpack::<L, DV>(lanes, packed_v, place));
        pack::<L, 1>(lanes, &mut padded_message, place, compress::<L, 1>(lanes, lanes.sub(v, poly.get(lanes, place))));
    }
    message.copy_from_slice(&padded_message[..32]);
}

/// Whether each number of `K` packed polynomials is below q.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn is_canonical_vartime<L: I16Groups, const K: usize>(lanes: L, packed: &[u8]) -> bool {
    lanes.outlined(
        #[inline(always)]
        move || {
            // A number of 12 bits is at least q exactly if this sum carries out of them.
            let mut carries = lanes.splat(0);
            for place in (0..K * N).step_by(L::COUNT) {
                let sum = lanes.add(unpack::<L, 12>(lanes, packed, place), lanes.splat(4096 - Q));
                carries = lanes.add(carries, lanes.shift_right(sum, 12));
            }
            let mut counts = [0; arith::cpu::i16_groups::MAX_I16_LANES];
            lanes.write(carries, &mut counts);
            counts.iter().fold(0, |any, count| any | count) == 0
        },
    )
}
