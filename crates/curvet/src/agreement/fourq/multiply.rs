//! Scalar multiplication: Algorithm 2, and its variant without endomorphisms.

use super::curve::{Affine, Curve, clear_cofactor, load};
use super::endomorphisms::images;
use super::scalar::{ALIGNED, ODD, decompose, recode_aligned, recode_odd};
use crate::cpu::{Cpu, QuadLanes};
use crate::curve::comb::Edwards;
use crate::curve::digits::Digits;
use crate::curve::windows::{Shape, Table, multiply_quad};
use crate::field::dispatch::{self, Kernel, QuadKernel};
use crate::field::inversion::Fraction;
use crate::field::m127::M127Squared;
use crate::field::{Field, Operand};

#[derive(Clone, Copy, PartialEq)]
pub enum Method {
    /// The table holds P plus each sum of its three images. It is right up to a point of small order.
    Endomorphisms,
    /// The table holds the odd multiples of P.
    Windows,
}

impl Method {
    pub fn digits(self, scalar: &[u64; 4]) -> Digits {
        match self {
            Self::Endomorphisms => recode_aligned(decompose(scalar)),
            Self::Windows => recode_odd(scalar),
        }
    }

    fn shape(self) -> Shape {
        if self == Self::Endomorphisms { ALIGNED } else { ODD }
    }
}

/// The points to multiply, at most one for each lane.
#[derive(Clone, Copy)]
pub struct Bases<'a> {
    pub points: &'a [Affine],
    /// Whether to multiply them by 392 first.
    pub clear_cofactor: bool,
    pub method: Method,
}

impl Bases<'_> {
    #[inline(always)]
    fn table<F: Field<Of = M127Squared>>(&self, field: F) -> Table<F> {
        outlined!(field.lanes(), bases = self => {
            let (two_d, mut point) = (Operand::load(field, &[Curve::TWO_D]), load(field, bases.points));
            if bases.clear_cofactor {
                point = clear_cofactor(&point);
            }
            // Entry i + 2^k is entry i plus step k.
            let mut steps = [point; 3];
            if bases.method == Method::Endomorphisms {
                steps = images(&point);
            } else {
                for k in 0..3 {
                    steps[k] = steps[k.saturating_sub(1)];
                    steps[k].set_double();
                }
            }
            let mut entries = [point.cached(&two_d); 8];
            for (k, step) in steps.iter().enumerate() {
                for i in 0..1 << k {
                    let mut entry = *step;
                    entry.add(&entries[i]);
                    entries[i + (1 << k)] = entry.cached(&two_d);
                }
            }
            Table::new(&entries)
        })
    }
}

/// Builds one item's table, on a scalar field.
impl Kernel<M127Squared> for Bases<'_> {
    type Output = [[[u64; 4]; 4]; 8];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127Squared>>(self, field: F) -> Self::Output {
        self.table(field).numbers()
    }
}

/// Multiplies each point by the scalar that has these [`Method::digits`], and gives x and y.
pub struct Multiply<'a> {
    pub cpu: Cpu,
    pub bases: Bases<'a>,
    pub digits: &'a [Digits],
    pub out: &'a mut [Fraction<[u64; 4], 2>],
}

impl Kernel<M127Squared> for Multiply<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127Squared>>(self, field: F) {
        Curve::store(self.out, &self.bases.table(field).multiply(self.digits, self.bases.method.shape()));
    }
}

impl QuadKernel<M127Squared> for Multiply<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = M127Squared, Lanes: QuadLanes>>(self, field: F) {
        let table = dispatch::scalar(self.cpu, self.bases);
        let [x, y, _, z] = multiply_quad(field, &table, &self.digits[0], self.bases.method.shape()).numbers();
        self.out[0] = Fraction { numerators: [x, y], denominator: z };
    }
}
