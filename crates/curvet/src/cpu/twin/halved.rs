//! Pairs of lanes in software. Each half is a vector of its own, so that the twin keeps its bound apart from the other's.

use crate::cpu::{Column, FloatLanes, Lanes, MAX_LANES, PairedLanes, QuadLanes, Row, Start};

/// `L` has four lanes.
#[derive(Clone, Copy)]
pub struct Halved<L>(pub L);

/// Methods that treat each half alone.
macro_rules! in_each_half {
    ($($method:ident $(<$constant:ident>)? ($($vector:ident),* $(; $other:ident: $type:ty)?);)*) => {$(
        fn $method$(<const $constant: i32>)?(self, $($vector: Self::Vector,)* $($other: $type)?) -> Self::Vector {
            [0, 1].map(|_half| self.0.$method$(::<$constant>)?($($vector[_half],)* $($other)?))
        }
    )*};
}

impl<L: Lanes> Lanes for Halved<L> {
    const COUNT: usize = L::COUNT;
    type Vector = [L::Vector; 2];
    type Mask = [L::Mask; 2];
    type Index = [L::Index; 2];

    in_each_half! {
        splat(; constant: u64); repeat(; constants: [u64; 4]); load(; words: [u64; MAX_LANES]);
        add(a, b); sub(a, b); and(a, b); or(a, b); xor(a, b); shift_left(a; bits: u32); shift_right(a; bits: u32);
    }

    fn outline<A: ?Sized, B: ?Sized, R>(self, a: &A, b: &B, body: impl FnOnce(&A, &B) -> R) -> R {
        self.0.outline(a, b, body)
    }

    fn store(self, [lower, _]: Self::Vector) -> [u64; MAX_LANES] {
        self.0.store(lower)
    }

    fn mask(self, a: Self::Vector, bit: u32) -> Self::Mask {
        a.map(|half| self.0.mask(half, bit))
    }

    fn select(self, mask: Self::Mask, if_clear: Self::Vector, if_set: Self::Vector) -> Self::Vector {
        [0, 1].map(|half| self.0.select(mask[half], if_clear[half], if_set[half]))
    }

    fn index(self, a: Self::Vector) -> Self::Index {
        a.map(|half| self.0.index(half))
    }

    fn pick(self, index: &Self::Index, row: &Row) -> Self::Vector {
        index.each_ref().map(|half| self.0.pick(half, row))
    }
}

impl<L: QuadLanes> QuadLanes for Halved<L> {
    in_each_half! { swap_neighbours(a); swap_halves(a); permute<ORDER>(a); blend<FROM_B>(a, b); }
}

fn columns<V>(of_half: impl Fn(usize) -> Column<V>) -> Column<[V; 2]> {
    let [lower, upper] = [0, 1].map(of_half);
    Column { high: [lower.high, upper.high], low: [lower.low, upper.low] }
}

impl<L: FloatLanes> FloatLanes for Halved<L> {
    in_each_half! {
        float(; constant: f64); repeat_floats(; constants: [f64; 4]);
        float_add(a, b); float_sub(a, b); float_mul(a, b); float_mul_add(a, b, c);
    }

    fn with_default_rounding<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.with_default_rounding(body)
    }

    fn first_product(self, start: &Start, a: Self::Vector, b: Self::Vector) -> Column<Self::Vector> {
        columns(|half| self.0.first_product(start, a[half], b[half]))
    }

    fn add_product(self, sum: Column<Self::Vector>, a: Self::Vector, b: Self::Vector) -> Column<Self::Vector> {
        columns(|half| self.0.add_product(Column { high: sum.high[half], low: sum.low[half] }, a[half], b[half]))
    }

    fn round(self, start: &Start, a: Self::Vector) -> Column<Self::Vector> {
        columns(|half| self.0.round(start, a[half]))
    }
}

impl<L: FloatLanes + QuadLanes> PairedLanes for Halved<L> {
    fn halves<const OF_A: usize, const OF_B: usize>(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        [a[OF_A], b[OF_B]]
    }
}
