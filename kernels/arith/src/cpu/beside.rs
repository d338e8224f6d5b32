//! The lanes of two types as one vector, so that independent work is interleaved.

use super::{Lanes, MAX_LANES, Row};

/// The lanes of `A`, then those of `B`. Code for `B` must need no feature that `A` lacks.
#[derive(Clone, Copy)]
pub struct Beside<A, B>(pub A, pub B);

/// Methods that act on each side alone. Arguments after the semicolon go to both.
macro_rules! side_by_side {
    ($($name:ident($($pair:ident: $paired:ty),*; $($shared:ident: $plain:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name(self $(, $pair: $paired)* $(, $shared: $plain)*) -> $result {
            (self.0.$name($($pair.0,)* $($shared),*), self.1.$name($($pair.1,)* $($shared),*))
        }
    )*};
}

impl<A: Lanes, B: Lanes> Lanes for Beside<A, B> {
    const COUNT: usize = A::COUNT + B::COUNT;
    type Vector = (A::Vector, B::Vector);
    type Mask = (A::Mask, B::Mask);
    type Index = (A::Index, B::Index);

    #[inline(always)]
    fn outline<X: ?Sized, Y: ?Sized, R>(self, a: &X, b: &Y, body: impl FnOnce(&X, &Y) -> R) -> R {
        self.0.outline(a, b, body)
    }

    side_by_side! {
        splat(; constant: u64) -> Self::Vector;
        add(a: Self::Vector, b: Self::Vector;) -> Self::Vector;
        sub(a: Self::Vector, b: Self::Vector;) -> Self::Vector;
        and(a: Self::Vector, b: Self::Vector;) -> Self::Vector;
        or(a: Self::Vector, b: Self::Vector;) -> Self::Vector;
        xor(a: Self::Vector, b: Self::Vector;) -> Self::Vector;
        shift_left(a: Self::Vector; bits: u32) -> Self::Vector;
        shift_right(a: Self::Vector; bits: u32) -> Self::Vector;
        mask(a: Self::Vector; bit: u32) -> Self::Mask;
        select(mask: Self::Mask, if_clear: Self::Vector, if_set: Self::Vector;) -> Self::Vector;
        in_order(a: Self::Vector;) -> Self::Vector;
        index(a: Self::Vector;) -> Self::Index;
    }

    #[inline(always)]
    fn load(self, words: [u64; MAX_LANES]) -> Self::Vector {
        (self.0.load(words), self.1.load(core::array::from_fn(|lane| words[(A::COUNT + lane) % MAX_LANES])))
    }

    #[inline(always)]
    fn store(self, a: Self::Vector) -> [u64; MAX_LANES] {
        let (first, second) = (self.0.store(a.0), self.1.store(a.1));
        core::array::from_fn(|lane| {
            (lane % Self::COUNT).checked_sub(A::COUNT).map_or(first[lane % Self::COUNT], |lane| second[lane])
        })
    }

    #[inline(always)]
    fn pick(self, index: &Self::Index, row: &Row) -> Self::Vector {
        (self.0.pick(&index.0, row), self.1.pick(&index.1, row))
    }
}
