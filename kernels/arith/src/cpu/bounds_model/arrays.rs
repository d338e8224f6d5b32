//! Lanes as plain arrays: the definition of each operation.

use core::array::from_fn;

use crate::cpu::{FloatLanes, I32Lanes, IfmaLanes, Lanes, MAX_LANES, OctLanes, PairedLanes, QuadLanes, Row, TwoLanes};

pub type Words = [u64; MAX_LANES];

/// Lanes past the first `N` repeat those when loaded, and are never stored.
#[derive(Clone, Copy)]
pub struct Arrays<const N: usize>;

fn floats<const M: usize>(operands: [Words; M], operation: impl Fn([f64; M]) -> f64) -> Words {
    from_fn(|lane| operation(operands.map(|words| f64::from_bits(words[lane]))).to_bits())
}

fn product_52(a: u64, b: u64) -> u128 {
    u128::from(a % (1 << 52)) * u128::from(b % (1 << 52))
}

#[rustfmt::skip]
impl<const N: usize> Lanes for Arrays<N> {
    const COUNT: usize = N;
    type Vector = Words;
    type Mask = [bool; MAX_LANES];
    type Index = Words;

    #[inline(never)]
    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R { body(a, b) }
    fn splat(self, constant: u64) -> Words { [constant; MAX_LANES] }
    fn load(self, words: Words) -> Words { self.store(words) }
    fn store(self, a: Words) -> Words { from_fn(|i| a[i % N]) }
    fn add(self, a: Words, b: Words) -> Words { from_fn(|i| a[i].wrapping_add(b[i])) }
    fn sub(self, a: Words, b: Words) -> Words { from_fn(|i| a[i].wrapping_sub(b[i])) }
    fn and(self, a: Words, b: Words) -> Words { from_fn(|i| a[i] & b[i]) }
    fn or(self, a: Words, b: Words) -> Words { from_fn(|i| a[i] | b[i]) }
    fn xor(self, a: Words, b: Words) -> Words { from_fn(|i| a[i] ^ b[i]) }
    fn shift_left(self, a: Words, bits: u32) -> Words { a.map(|word| word << bits) }
    fn shift_right(self, a: Words, bits: u32) -> Words { a.map(|word| word >> bits) }
    fn multiple(self, a: Words, factor: u32) -> Words { a.map(|word| word.wrapping_mul(factor.into())) }
    fn mask(self, a: Words, bit: u32) -> Self::Mask { a.map(|word| word >> bit & 1 == 1) }
    fn select(self, mask: Self::Mask, if_clear: Words, if_set: Words) -> Words { from_fn(|i| if mask[i] { if_set[i] } else { if_clear[i] }) }
    fn index(self, a: Words) -> Words { a }
    fn pick(self, index: &Words, row: &Row) -> Words { index.map(|word| row.0[word as usize % 16]) }
}

#[rustfmt::skip]
impl<const N: usize> QuadLanes for Arrays<N> {
    fn swap_neighbours(self, a: Words) -> Words { from_fn(|i| a[i ^ 1]) }
    fn swap_halves(self, a: Words) -> Words { from_fn(|i| a[i ^ 2]) }
    fn permute<const ORDER: i32>(self, a: Words) -> Words { from_fn(|i| a[i & 4 | (ORDER >> (i % 4 * 2) & 3) as usize]) }
    fn blend<const FROM_B: i32>(self, a: Words, b: Words) -> Words { from_fn(|i| if FROM_B >> (i % 4) & 1 == 1 { b[i] } else { a[i] }) }
}

#[rustfmt::skip]
impl<const N: usize> FloatLanes for Arrays<N> {
    fn with_default_rounding<R>(self, body: impl FnOnce() -> R) -> R { body() }
    fn float_add(self, a: Words, b: Words) -> Words { floats([a, b], |[a, b]| a + b) }
    fn float_sub(self, a: Words, b: Words) -> Words { floats([a, b], |[a, b]| a - b) }
    fn float_mul(self, a: Words, b: Words) -> Words { floats([a, b], |[a, b]| a * b) }
    fn float_mul_add(self, a: Words, b: Words, c: Words) -> Words { floats([a, b, c], |[a, b, c]| a.mul_add(b, c)) }
}

impl<const N: usize> IfmaLanes for Arrays<N> {
    fn add_low_product(self, sum: Words, a: Words, b: Words) -> Words {
        self.add(sum, from_fn(|i| product_52(a[i], b[i]) as u64 % (1 << 52)))
    }

    fn add_high_product(self, sum: Words, a: Words, b: Words) -> Words {
        self.add(sum, from_fn(|i| (product_52(a[i], b[i]) >> 52) as u64))
    }

    fn mul_words(self, a: Words, b: Words) -> Words {
        from_fn(|i| a[i].wrapping_mul(b[i]))
    }
}

impl PairedLanes for Arrays<4> {
    fn halves<const OF_A: usize, const OF_B: usize>(self, a: Words, b: Words) -> Words {
        from_fn(|i| if i < 4 { a[4 * OF_A + i] } else { b[4 * OF_B + i - 4] })
    }
}

impl OctLanes for Arrays<8> {
    type Pairs = Arrays<4>;

    fn pairs(self) -> Self::Pairs {
        Arrays
    }

    fn from_pairs(_: Self::Pairs) -> Self {
        Self
    }

    fn shuffle(self, a: Words, order: Words) -> Words {
        order.map(|lane| a[lane as usize % 8])
    }

    fn gather(self, a: Words, b: Words, order: [u64; 8]) -> Words {
        order.map(|lane| [a, b].as_flattened()[lane as usize])
    }
}

fn signed(a: Words, operation: impl Fn(i128) -> i128) -> Words {
    a.map(|word| operation((word as i64).into()) as u64)
}

#[rustfmt::skip]
impl<const N: usize> I32Lanes for Arrays<N> {
    /// Extended by its sign.
    type Limb = Words;
    type Couple = [Words; 2];

    fn limbs(self, constants: [i32; 4]) -> Words { self.repeat(constants.map(|constant| constant as u64)) }
    fn add_limbs(self, a: Words, b: Words) -> Words { self.truncate(self.add(a, b)) }
    fn sub_limbs(self, a: Words, b: Words) -> Words { self.truncate(self.sub(a, b)) }
    fn scale_limb(self, a: Words, factor: i32) -> Words { self.truncate(signed(a, |x| x * i128::from(factor))) }
    fn pair(self, low: Words, high: Words) -> Words { from_fn(|i| low[i] % (1 << 32) + (high[i] << 32)) }
    fn split(self, pairs: Words) -> [Words; 2] { [self.truncate(pairs), signed(pairs, |x| x >> 32)] }
    fn widen(self, a: Words) -> Words { a }
    fn truncate(self, a: Words) -> Words { signed(a, |x| (x as i32).into()) }
    fn quotient(self, a: Words, bits: u32) -> Words { signed(a, |x| (2 * x + (1 << bits)) >> (bits + 1)) }
    fn remainder(self, a: Words, bits: u32) -> Words { self.sub(a, self.shift_left(self.quotient(a, bits), bits)) }
    fn floor(self, a: Words, bits: u32) -> Words { signed(a, |x| x >> bits) }
    fn couple(self, low: Words, high: Words) -> [Words; 2] { [low, high] }
    fn side(self, couple: [Words; 2], side: usize) -> Words { couple[side] }
    fn add_limb_product(self, sum: Words, a: Words, b: Words) -> Words { self.add(sum, from_fn(|i| a[i].wrapping_mul(b[i]))) }
}

#[rustfmt::skip]
impl TwoLanes for Arrays<2> {
    type One = Arrays<1>;

    fn one(self) -> Arrays<1> { Arrays }
    fn swap_lanes(self, a: [Words; 2]) -> [Words; 2] { a.map(|limb| self.swap_neighbours(limb)) }
    fn chosen_lane(self, is_second: Self::Mask, a: [Words; 2]) -> [Words; 2] { a.map(|limb| [limb[usize::from(is_second[0])]; _]) }
    fn before_lane<const LANE: usize>(self, first: [Words; 2], a: [Words; 2]) -> [Words; 2] { from_fn(|k| from_fn(|i| [first[k][0], a[k][LANE]][i % 2])) }

    fn sum_and_difference(self, a: [Words; 2], offset: [i32; 2]) -> [Words; 2] {
        from_fn(|k| self.truncate(from_fn(|i| [a[k][0].wrapping_add(a[k][1]).wrapping_sub(offset[k] as u64), a[k][1].wrapping_sub(a[k][0])][i % 2])))
    }
}
