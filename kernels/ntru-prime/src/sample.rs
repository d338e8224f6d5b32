//! Random polynomials, from one short seed: the operating system's generator is slower than a stream cipher.

use aes::Aes256;
use ctr::Ctr32LE;
use ctr::cipher::{KeyIvInit, StreamCipher};

use crate::ring::PADDED;
use crate::sort::{ROWS, Rows, sort};
use crate::{Cryptosystem, Poly, Ring};
use arith::cpu::with_i16_lanes;
use arith::{Error, Random};

/// No row crosses a cache line.
#[repr(align(64))]
struct Aligned(Rows);

/// Four random bytes for each coefficient.
const WORD_BYTES: usize = 4 * PADDED;

/// AES-256 in counter mode, under a fresh key. It serves one encapsulation or one batch of at most 32 keys.
pub struct Stream(Ctr32LE<Aes256>);

impl Stream {
    pub fn new(rng: &mut dyn Random) -> Result<Self, Error> {
        let mut seed = [0; 32];
        rng.fill(&mut seed)?;
        Ok(Self(Ctr32LE::new((&seed).into(), &Default::default())))
    }

    pub fn fill(&mut self, out: &mut [u8]) {
        self.0.write_keystream(out);
    }

    /// Each coefficient is uniform to within 2^-30.
    #[inline(never)]
    pub fn small<C: Cryptosystem>(&mut self, ring: &Ring<C>) -> Poly {
        let mut words = [0; WORD_BYTES];
        let mut poly = Poly::ZERO;
        self.fill(&mut words);
        with_i16_lanes!(ring.cpu, |_lanes| {
            for (coefficient, word) in poly[..C::P].iter_mut().zip(words.as_chunks().0) {
                *coefficient = (((u32::from_le_bytes(*word) >> 2).wrapping_mul(3) >> 30) as i16).wrapping_sub(1);
            }
        });
        poly
    }

    /// Each coefficient plus one rides in the low two bits of a random word, and sorting the words shuffles them.
    #[inline(never)]
    pub fn short<C: Cryptosystem>(&mut self, ring: &Ring<C>, poly: &mut Poly) {
        let mut words = [0; WORD_BYTES];
        let mut rows = Aligned([[i32::MAX; 16]; ROWS]);
        let rows = &mut rows.0;
        self.fill(&mut words);
        with_i16_lanes!(ring.cpu, |lanes| {
            let tagged = &mut rows.as_flattened_mut()[..C::P];
            tagged
                .iter_mut()
                .zip(words.as_chunks().0)
                .for_each(|(tagged, word)| *tagged = i32::from_le_bytes(*word) & !1);
            tagged[C::WEIGHT..].iter_mut().for_each(|tagged| *tagged = *tagged & !3 | 1);
            sort(lanes, rows);
            for (coefficient, tagged) in poly.iter_mut().zip(rows.as_flattened()) {
                *coefficient = (*tagged as i16 & 3).wrapping_sub(1);
            }
        });

        // The padding has sorted to the end of the last lane. Any fixed order of the rest is as good as another.
        let is_padding = |place: &usize| place % 16 == 15 && place / 16 >= ROWS - (PADDED - C::P);
        let holes = (15..C::P).step_by(16).filter(is_padding);
        for (hole, place) in holes.zip((C::P..PADDED).filter(|place| !is_padding(place))) {
            poly[hole] = poly[place];
        }
        poly[C::P..].fill(0);
    }
}
