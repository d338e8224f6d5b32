//! Products in vector lanes: six doubles of 42.5 bits, or five integers of 51.

use super::P25519;
use crate::cpu::{Column, Convolution, FloatLanes, IfmaLanes, convolution::All};
use crate::field::Field;
use crate::field::doubles::{self, Doubles};
use crate::field::ifma::{self, Ifma};
use crate::field::karatsuba::Multiplier;

impl doubles::Radix<6> for P25519 {
    const EXPONENTS: &'static [u32] = &[0, 43, 85, 128, 170, 213, 255];
    const WRAP: &'static [(usize, f64)] = &[(0, 19.0)];

    /// A column stays below 2^50.7 units of the next limb, of the 2^51 that its rounder allows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 6>,
        a: &[L::Vector; 6],
        b: &[L::Vector; 6],
    ) -> [Column<L::Vector>; 6] {
        let scale = 19.0 * Doubles::<Self, L, 6>::BLOCK_SCALE;
        let products = Convolution::new(All::<SQUARE>, [a, b], [a, b], scale);
        products.start(field.lanes(), Doubles::<Self, L, 6>::STARTS)
    }
}

impl ifma::Radix<5> for P25519 {
    const WIDTH: u32 = 51;
    const WRAP: &'static [(usize, u64)] = &[(0, 19)];

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 5>,
        a: &[L::Vector; 5],
        b: &[L::Vector; 5],
    ) -> [L::Vector; 5] {
        let (lanes, [mut low, high]) = (field.lanes(), field.convolve::<SQUARE>(a, b));
        // The high limbs reach 2^56, too much for the multiplier: 19 = 16 + 2 + 1.
        unroll!(k in 5 => {
            let eighteen_times = lanes.add(lanes.shift_left(high[k], 4), lanes.add(high[k], high[k]));
            low[k] = lanes.add(lanes.add(low[k], high[k]), eighteen_times);
        });
        low
    }

    /// A column's low parts are summed apart from its high parts, and the columns that must wrap round come first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prompt_product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 5>,
        a: &[L::Vector; 5],
        b: &[L::Vector; 5],
    ) -> [L::Vector; 5] {
        let (lanes, mut limbs) = (field.lanes(), *a);
        unroll!(k in 5 => {
            let high = column::<L, SQUARE>(lanes, a, b, k + 5);
            limbs[k] = lanes.add(lanes.add(high, lanes.hidden(lanes.add(high, high))), lanes.hidden(lanes.shift_left(high, 4)));
        });
        unroll!(k in 5 => { limbs[k] = lanes.add(limbs[k], column::<L, SQUARE>(lanes, a, b, k)) });
        limbs
    }
}

/// Column `k` of `a * b`. A high part counts twice, and so does a square's product of different limbs.
#[cfg_attr(not(debug_assertions), inline(always))]
fn column<L: IfmaLanes, const SQUARE: bool>(lanes: L, a: &[L::Vector; 5], b: &[L::Vector; 5], k: usize) -> L::Vector {
    let mut by_doublings = [lanes.splat(0); 3];
    unroll!(i in 5 => {
        unroll!(j in 5 => {
            let doublings = usize::from(SQUARE && i < j);
            if !(SQUARE && j < i) && i + j + 1 == k {
                by_doublings[doublings + 1] = lanes.add_high_product(by_doublings[doublings + 1], a[i], b[j]);
            } else if !(SQUARE && j < i) && i + j == k {
                by_doublings[doublings] = lanes.add_low_product(by_doublings[doublings], a[i], b[j]);
            }
        });
    });
    let [once, twice, four_times] = by_doublings;
    lanes.add(lanes.add(once, lanes.shift_left(four_times, 2)), lanes.add(twice, twice))
}
