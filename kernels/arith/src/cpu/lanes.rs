//! All that the arithmetic needs from a processor.
//!
//! A value of a `Lanes` type is a token: it proves that the processor can run that type's operations.

/// The most lanes in any vector.
pub const MAX_LANES: usize = 8;

/// Sixteen words, of which [`Lanes::pick`] takes one in secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [u64; 16]);

/// Vectors of 64-bit integers. No operation's time or addresses depend on a lane's value.
pub trait Lanes: Copy {
    const COUNT: usize;
    type Vector: Copy;
    /// One secret bit for each lane, opaque to the optimiser.
    type Mask: Copy;
    /// One secret number below 16 for each lane.
    type Index;

    /// See `outlined!`.
    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R;

    /// A constant in every lane.
    fn splat(self, constant: u64) -> Self::Vector;
    /// `constants[i % 4]` in lane `i`.
    #[inline(always)]
    fn repeat(self, [a, b, c, d]: [u64; 4]) -> Self::Vector {
        self.load([a, b, c, d, a, b, c, d])
    }
    /// Data: the first `COUNT` of `words`.
    fn load(self, words: [u64; MAX_LANES]) -> Self::Vector;
    fn store(self, a: Self::Vector) -> [u64; MAX_LANES];
    /// Word `i` of each lane's number in vector `i`. The numbers may lie anywhere, so their places must be public.
    #[inline(always)]
    fn load_scattered(self, numbers: &[&[u64; 4]; MAX_LANES]) -> [Self::Vector; 4] {
        let mut vectors = [self.splat(0); 4];
        unroll!(i in 4 => { vectors[i] = self.load(numbers.map(|number| number[i])) });
        vectors
    }

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Shifts each lane left by fewer than 64 bits.
    fn shift_left(self, a: Self::Vector, bits: u32) -> Self::Vector;
    /// Shifts each lane right by fewer than 64 bits, and fills it with zeros.
    fn shift_right(self, a: Self::Vector, bits: u32) -> Self::Vector;

    /// `a` itself. Where the optimiser would do harm with what it knows of `a`, this hides it.
    #[inline(always)]
    fn hidden(self, a: Self::Vector) -> Self::Vector {
        a
    }

    /// `a` itself, computed before any later call's. The optimiser would start too much at once, and run out of registers.
    #[inline(always)]
    fn in_order(self, a: Self::Vector) -> Self::Vector {
        a
    }

    /// Multiplies by a constant below 2^11, with a shift and a sum for each of its set bits.
    #[inline(always)]
    fn multiple(self, a: Self::Vector, factor: u32) -> Self::Vector {
        let mut sum = if factor & 1 == 1 { a } else { self.splat(0) };
        unroll!(k in 10 => {
            if factor >> (k + 1) & 1 == 1 {
                sum = self.add(sum, self.hidden(self.shift_left(a, k as u32 + 1)));
            }
        });
        sum
    }

    /// Bit number `bit` of each lane.
    fn mask(self, a: Self::Vector, bit: u32) -> Self::Mask;
    fn select(self, mask: Self::Mask, if_clear: Self::Vector, if_set: Self::Vector) -> Self::Vector;
    /// The low four bits of each lane.
    fn index(self, a: Self::Vector) -> Self::Index;
    /// `row[index]` for each lane, having read the whole row.
    fn pick(self, index: &Self::Index, row: &Row) -> Self::Vector;

    /// Set in the upper four of eight lanes.
    #[inline(always)]
    fn upper_four(self) -> Self::Mask {
        self.mask(self.load([0, 0, 0, 0, 1, 1, 1, 1]), 0)
    }

    /// `width` bits of each lane's little-endian number, from bit `start` on.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn bit_field(self, words: &[Self::Vector], start: u32, width: u32) -> Self::Vector {
        let word = start as usize / 64;
        let shift = start % 64;
        let mut field = self.shift_right(words[word], shift);
        if shift + width > 64 && word + 1 < words.len() {
            field = self.or(field, self.shift_left(words[word + 1], 64 - shift));
        }
        self.and(field, self.splat((1 << width) - 1))
    }
}
