//! The integers modulo an odd number, in Montgomery's form. It is several times as fast as dividing big integers.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::One;

use crate::Watch;

/// A way to find a proper divisor of a ring's modulus.
pub trait Splitter {
    fn split<const N: usize>(&self, ring: &Ring<N>, watch: &Watch) -> Option<BigUint>;
}

/// Runs a method on an odd number, in the smallest ring that holds it.
pub fn split(n: &BigUint, method: &impl Splitter, watch: &Watch) -> Option<BigUint> {
    macro_rules! by_size {
        ($($words:literal)*) => {
            match n.bits().div_ceil(64) {
                $(words if words <= $words => method.split(&Ring::<$words>::new(n), watch),)*
                _ => None,
            }
        };
    }
    by_size!(2 3 4 6 9 16 32 64 129)
}

/// Its elements are `N` words, below the modulus.
pub struct Ring<const N: usize> {
    pub modulus: BigUint,
    words: [u64; N],
    /// -1/modulus, modulo 2^64.
    inverse: u64,
}

fn words<const N: usize>(n: &BigUint) -> [u64; N] {
    let mut digits = n.iter_u64_digits();
    std::array::from_fn(|_| digits.next().unwrap_or(0))
}

impl<const N: usize> Ring<N> {
    fn new(modulus: &BigUint) -> Self {
        let words = words(modulus);
        // Each of Newton's steps doubles the bits that are right.
        let inverse = (0..6).fold(1u64, |x, _| x.wrapping_mul(2u64.wrapping_sub(x.wrapping_mul(words[0]))));
        Self { modulus: modulus.clone(), words, inverse: inverse.wrapping_neg() }
    }

    pub fn small(&self, value: u64) -> [u64; N] {
        words(&((BigUint::from(value) << (64 * N)) % &self.modulus))
    }

    /// The greatest common divisor of an element and the modulus, unless it is 1.
    pub fn common_divisor(&self, a: &[u64; N]) -> Option<BigUint> {
        let number = BigUint::from_bytes_le(a.map(u64::to_le_bytes).as_flattened());
        Some(number.gcd(&self.modulus)).filter(|divisor| !divisor.is_one())
    }

    pub fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (sum, carry) = chain(a, b, u64::carrying_add);
        self.reduce_once(sum, carry)
    }

    pub fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (difference, borrow) = chain(a, b, u64::borrowing_sub);
        // A mask, since a branch would be mispredicted half of the time.
        chain(&difference, &self.words.map(|word| word & u64::from(borrow).wrapping_neg()), u64::carrying_add).0
    }

    pub fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (mut sum, mut top) = ([0; N], false);
        for &word in b {
            let (low, mut high) = a[0].carrying_mul_add(word, sum[0], 0);
            let quotient = low.wrapping_mul(self.inverse);
            let (_, mut reduced_high) = self.words[0].carrying_mul_add(quotient, low, 0);
            for k in 1..N {
                let low;
                (low, high) = a[k].carrying_mul_add(word, sum[k], high);
                (sum[k - 1], reduced_high) = self.words[k].carrying_mul_add(quotient, low, reduced_high);
            }
            (sum[N - 1], top) = high.carrying_add(reduced_high, top);
        }
        self.reduce_once(sum, top)
    }

    pub fn square(&self, a: &[u64; N]) -> [u64; N] {
        self.mul(a, a)
    }

    fn reduce_once(&self, low: [u64; N], top: bool) -> [u64; N] {
        let (difference, borrow) = chain(&low, &self.words, u64::borrowing_sub);
        std::hint::select_unpredictable(borrow && !top, low, difference)
    }
}

fn chain<const N: usize>(a: &[u64; N], b: &[u64; N], step: impl Fn(u64, u64, bool) -> (u64, bool)) -> ([u64; N], bool) {
    let (mut words, mut carry) = ([0; N], false);
    for k in 0..N {
        (words[k], carry) = step(a[k], b[k], carry);
    }
    (words, carry)
}

#[test]
fn the_ring_agrees_with_big_integers() {
    let radix = BigUint::one() << 192;
    for modulus in [&radix - 1u8, crate::integer::seeded("odd", 130) | BigUint::one(), 3u8.into()] {
        let ring = Ring::<3>::new(&modulus);
        let samples = [0u8.into(), 1u8.into(), &modulus - 1u8, &modulus / 2u8, &modulus * 5u8 / 7u8];
        let element = |n: &BigUint| words::<3>(&(n * &radix % &modulus));
        for (a, b) in samples.iter().flat_map(|a| samples.iter().map(move |b| (a, b))) {
            let found = [Ring::add, Ring::sub, Ring::mul].map(|operation| operation(&ring, &element(a), &element(b)));
            assert_eq!(found, [a + b, a + &modulus - b, a * b].each_ref().map(element));
        }
    }
}
