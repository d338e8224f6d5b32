//! Key generation. By Montgomery's trick, a batch shares one inversion in each ring (Bernstein, Brumley, Chen and Tuveri,
//! "OpenSSLNTRU: Faster post-quantum TLS key exchange").

use crate::small::{self, Encoded};
use crate::{Cryptosystem, Poly, Ring, Stream};
use arith::cpu::secret;
use arith::field::inversion::{running_products, separate};
use arith::{Error, Random};

/// Keys that share an inversion. Their scratch takes 66 KiB.
const CHUNK: usize = 32;

pub struct Key<'a> {
    pub f: &'a Poly,
    pub g_inverse: &'a Poly,
    pub h: &'a Poly,
}

/// Takes a key's number, the key, and a stream for any other secret of it.
pub type Emit<'a> = &'a mut dyn FnMut(usize, Key, &mut Stream);

/// Makes `count` keys, in no particular order. If `rng` fails, some may have been made.
pub fn generate<C: Cryptosystem>(ring: &Ring<C>, count: usize, rng: &mut dyn Random, emit: Emit) -> Result<(), Error> {
    for first in (0..count).step_by(CHUNK) {
        let stream = &mut Stream::new(rng)?;
        let count = CHUNK.min(count - first);
        let emit = &mut |item, key: Key, stream: &mut Stream| emit(first + item, key, stream);
        let draw = &mut |stream: &mut Stream| stream.small(ring);
        if count == 1 {
            chunk::<C, 1>(ring, 1, stream, draw, emit)
        } else {
            chunk::<C, CHUNK>(ring, count, stream, draw, emit)
        }
    }
    Ok(())
}

/// Makes at most `MOST` keys, each with a g from `draw`.
#[inline(never)]
fn chunk<C: Cryptosystem, const MOST: usize>(
    ring: &Ring<C>,
    count: usize,
    stream: &mut Stream,
    draw: &mut dyn FnMut(&mut Stream) -> Poly,
    emit: Emit,
) {
    // An unoptimised build would copy these if they passed through a tuple.
    let products = &mut [Poly::ZERO; MOST][..count];
    let fs = &mut [[0; size_of::<Encoded>()]; MOST];
    let gs = &mut [[0; size_of::<Encoded>()]; MOST];
    let g_inverses = &mut [[0; size_of::<Encoded>()]; MOST];
    let decode = |encoded: &Encoded| small::decode(ring, encoded);
    // A g that is no unit is thrown away, with all others of its batch if only the inversion shows it. So these two
    // branches tell nothing of the keys that are kept.
    let inverse = loop {
        for g in &mut gs[..count] {
            let likely = core::iter::repeat_with(|| draw(stream)).find(|g| secret::declassify(C::may_be_unit(g)));
            *g = small::encode(ring, &likely.expect("the draws never end"));
        }
        let (inverse, is_unit) =
            ring.invert_3(running_products(products, &|i| decode(&gs[i]), &|a, b| ring.mul_3(a, b)));
        if secret::declassify(is_unit) {
            break inverse;
        }
    };
    separate(inverse, products, &|i| decode(&gs[i]), &|a, b| ring.mul_3(a, b), &mut |i, inverse| {
        g_inverses[i] = small::encode(ring, &inverse);
    });

    for (encoded, spare) in fs.iter_mut().zip(&mut *products) {
        stream.short(ring, spare);
        *encoded = small::encode(ring, spare);
    }
    // The factor 1/3 goes to every inverse.
    let mut tripled = running_products(products, &|i| decode(&fs[i]), &|a, b| ring.mul(a, b)).clone();
    ring.map_affine(&mut tripled, 3, 0);
    separate(ring.invert(&tripled), products, &|i| decode(&fs[i]), &|a, b| ring.mul(a, b), &mut |i, inverse| {
        let h = &ring.mul(&inverse, &decode(&gs[i]));
        emit(i, Key { f: &decode(&fs[i]), g_inverse: &decode(&g_inverses[i]), h }, stream);
    });
}

#[cfg(feature = "sntrup761")]
#[test]
fn a_batch_with_a_hidden_non_unit_is_drawn_again() {
    let ring = &Ring::<crate::sntrup761::Sntrup761>::new(arith::cpu::Cpu::current());
    let (mut stream, mut draws, mut made) = (Stream::new(&mut arith::testing::Seeded::new(3)).unwrap(), 0, 0);
    let draw = &mut |stream: &mut Stream| {
        draws += 1;
        if draws == 2 { Poly::ZERO } else { stream.small(ring) }
    };
    chunk::<_, 4>(ring, 3, &mut stream, draw, &mut |_, Key { f, g_inverse, h }, _| {
        let mut g = ring.mul(f, h);
        ring.map_affine(&mut g, 3, 0);
        let one = ring.mul_3(&g, g_inverse);
        assert!(g.iter().all(|coefficient| coefficient.abs() <= 1) && one[0] == 1 && one[1..] == [0; 767]);
        made += 1;
    });
    assert_eq!((draws, made), (6, 3));
}
