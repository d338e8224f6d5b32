//! The rivals on doubles and on IFMA.

use core::marker::PhantomData;

use super::{Karatsuba, Schoolbook};
use arith::cpu::convolution::{All, Lower, Upper};
use arith::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use arith::field::doubles::{self, Doubles, joined};
use arith::field::ifma::{self, Ifma};
use arith::field::karatsuba::{Columns, Multiplier, halves, reduced_refined, refined, schoolbook};
use arith::field::{Field, limbs32};
use curve448::field::P448;
use curve41417::field::P41417;

/// A prime as φ² - βφ - α, where φ is `2^(BITS / 2)`. Its `limbs32::Radix` gives those.
pub trait InHalves: limbs32::Radix<16, Words = [u64; 7]> {}

impl InHalves for P41417 {}
impl InHalves for P448 {}

impl<P: InHalves + doubles::Radix<10>> doubles::Radix<10> for Schoolbook<P> {
    const EXPONENTS: &'static [u32] = P::EXPONENTS;
    const WRAP: &'static [(usize, f64)] = P::WRAP;

    /// The reduction is made on b, so that every product accumulates in place.
    #[inline(always)]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [Column<L::Vector>; 10] {
        let (lanes, [a0, a1], [b0, b1]) = (field.lanes(), halves::<_, 5, 10>(a), halves(b));
        let (starts, scale) = (Doubles::<Self, L, 10>::STARTS, Doubles::<Self, L, 10>::BLOCK_SCALE);
        // The halves of b, φb and φ²b.
        let mut shifted = [[*b0, *b1]; 3];
        unroll!(power in 2 => {
            unroll!(k in 5 => {
                let [low, high] = [shifted[power][0][k], shifted[power][1][k]];
                shifted[power + 1][0][k] = times(lanes, high, P::MODULUS[0]);
                shifted[power + 1][1][k] = if P::MODULUS[1] == 0 { low } else { lanes.float_add(low, high) };
            });
        });
        let ([b, c, d], mut sums) = (&shifted, [[Column { high: a[0], low: a[0] }; 5]; 2]);
        unroll!(half in 2 => {
            let first = Convolution::new(All::<false>, [a0, &b[half]], [a0, &c[half]], scale).start(lanes, starts);
            sums[half] = Convolution::new(All::<false>, [a1, &c[half]], [a1, &d[half]], scale).add_to(lanes, first);
        });
        joined(sums[0], sums[1])
    }
}

#[inline(always)]
fn times<L: FloatLanes>(lanes: L, a: L::Vector, factor: u32) -> L::Vector {
    if factor == 1 { a } else { lanes.float_mul(a, lanes.float(factor.into())) }
}

/// Columns of doubles that hold no constants. `None` is zero, which the compiler may not drop from a sum of doubles.
#[derive(Clone, Copy)]
struct Bare<P, L>(L, PhantomData<P>);

impl<P, L: FloatLanes> Columns for Bare<P, L> {
    type Limb = L::Vector;
    type Column = Option<Column<L::Vector>>;

    #[inline(always)]
    fn add_limbs(&self, a: L::Vector, b: L::Vector) -> L::Vector {
        self.0.float_add(a, b)
    }

    #[inline(always)]
    fn add_columns(&self, a: Self::Column, b: Self::Column) -> Self::Column {
        let (Some(x), Some(y)) = (a, b) else { return a.or(b) };
        Some(Column { high: self.0.float_add(x.high, y.high), low: self.0.float_add(x.low, y.low) })
    }

    #[inline(always)]
    fn sub_columns(&self, a: Self::Column, b: Self::Column) -> Self::Column {
        let (Some(y), zero) = (b, self.0.float(0.0)) else { return a };
        let x = a.unwrap_or(Column { high: zero, low: zero });
        Some(Column { high: self.0.float_sub(x.high, y.high), low: self.0.float_sub(x.low, y.low) })
    }

    #[inline(always)]
    fn multiple(&self, a: Self::Column, factor: u32) -> Self::Column {
        let a = if factor == 0 { return None } else { a? };
        Some(Column { high: times(self.0, a.high, factor), low: times(self.0, a.low, factor) })
    }
}

impl<P: doubles::Radix<10>, L: FloatLanes> Multiplier<5> for Bare<P, L> {
    #[inline(always)]
    fn convolve<const SQUARE: bool>(self, a: &[L::Vector; 5], b: &[L::Vector; 5]) -> [[Self::Column; 5]; 2] {
        let (lanes, starts, scale) = (self.0, Doubles::<P, L, 10>::STARTS, Doubles::<P, L, 10>::BLOCK_SCALE);
        let lower = Convolution::new(Lower::<SQUARE>, [a, b], [a, b], scale).start(lanes, starts);
        let upper = Convolution::new(Upper::<SQUARE>, [a, b], [a, b], scale).start(lanes, starts);
        let mut bare = [[None; 5]; 2];
        unroll!(k in 5 => {
            let constant = lanes.float(starts[k].high());
            bare[0][k] = Some(Column { high: lanes.float_sub(lower[k].high, constant), ..lower[k] });
            if k < 4 {
                bare[1][k] = Some(Column { high: lanes.float_sub(upper[k].high, constant), ..upper[k] });
            }
        });
        bare
    }
}

impl<P: InHalves + doubles::Radix<10>> doubles::Radix<10> for Karatsuba<P> {
    const EXPONENTS: &'static [u32] = P::EXPONENTS;
    const WRAP: &'static [(usize, f64)] = P::WRAP;

    #[inline(always)]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [Column<L::Vector>; 10] {
        let (lanes, mut columns) = (field.lanes(), [Column { high: a[0], low: a[0] }; 10]);
        let ring = Bare::<P, L>(lanes, PhantomData);
        let bare = reduced_refined::<_, 5, 10, SQUARE>(ring, a, b, P::MODULUS);
        unroll!(k in 10 => {
            let start = &Doubles::<Self, L, 10>::STARTS[k];
            let start = Column { high: lanes.float(start.high()), low: lanes.float(start.total() - start.high()) };
            columns[k] = ring.add_columns(bare[k], Some(start)).unwrap_or(start);
        });
        columns
    }
}

impl ifma::Radix<10> for Schoolbook<P448> {
    const WIDTHS: [u32; 10] = <P448 as ifma::Radix<10>>::WIDTHS;
    const WRAP: &'static [(usize, u64)] = <P448 as ifma::Radix<10>>::WRAP;

    #[inline(always)]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [L::Vector; 10] {
        schoolbook::<_, 5, 10>(field, a, b, [4, 2])
    }
}

/// Eight limbs have no room for sums, and nine no halves. With ten, φ = 2^210 and φ² = 17 · 64. Columns have no room
/// for that factor, so this is the refined form, and the high columns are carried before they are reduced.
impl ifma::Radix<10> for Karatsuba<P41417> {
    const WIDTHS: [u32; 10] = [42; 10];
    const WRAP: &'static [(usize, u64)] = &[(0, 1088)];

    #[inline(always)]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 10>,
        a: &[L::Vector; 10],
        b: &[L::Vector; 10],
    ) -> [L::Vector; 10] {
        let (lanes, [mut low, high]) = (field.lanes(), refined::<_, 5, 10, SQUARE>(field, a, b));
        // A column may be negative, since each of the three products is split at bit 52.
        let (mut carry, mask) = (lanes.splat(0), lanes.splat((1 << 42) - 1));
        unroll!(k in 10 => {
            let high = lanes.add(lanes.add(high[k], field.zero_limb(k, 57)), carry);
            low[k] = lanes.add(low[k], field.zero_limb(k, 57));
            low[k] = lanes.add(low[k], lanes.multiple(lanes.and(high, mask), 1088));
            carry = lanes.shift_right(high, 42);
        });
        low[0] = lanes.add_low_product(low[0], carry, lanes.splat(1088 * 1088));
        low
    }
}
