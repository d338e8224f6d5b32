//! Products in vector lanes: six doubles of 42.5 bits, or five integers of 51.

use super::P25519;
use crate::cpu::{Column, FloatLanes, IfmaLanes};
use crate::field::Field;
use crate::field::doubles::{self, Doubles, Sum, convolve};
use crate::field::ifma::{self, Ifma};

impl doubles::Radix<6> for P25519 {
    const EXPONENTS: &'static [u32] = &[0, 43, 85, 128, 170, 213, 255];
    const WRAP: &'static [(usize, f64)] = &[(0, 19.0)];
    const INLINE: bool = true;

    /// A column stays below 2^50.7 units of the next limb, of the 2^51 that its rounder allows.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn columns<L: FloatLanes, const SQUARE: bool>(
        field: Doubles<Self, L, 6>,
        a: &[L::Vector; 6],
        b: &[L::Vector; 6],
    ) -> [Column<L::Vector>; 6] {
        let wrapped = field.scale(*b, 19.0 * Doubles::<Self, L, 6>::BLOCK_SCALE);
        let mut sums = [Sum::Empty(Doubles::<Self, L, 6>::start(0)); 6];
        unroll!(k in 6 => { sums[k] = Sum::Empty(Doubles::<Self, L, 6>::start(k)) });
        convolve::<L, 6, SQUARE>(field.lanes(), &mut sums, Some((a, b)), Some((a, &wrapped)));
        let mut columns = [sums[0].column(field.lanes()); 6];
        unroll!(k in 6 => { columns[k] = sums[k].column(field.lanes()) });
        columns
    }
}

impl ifma::Radix<5> for P25519 {
    const WIDTH: u32 = 51;
    const WRAP: &'static [(usize, u64)] = &[(0, 19)];
    const INLINE: bool = true;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 5>,
        a: &[L::Vector; 5],
        b: &[L::Vector; 5],
    ) -> [L::Vector; 5] {
        let (lanes, [mut low, high]) = (field.lanes(), field.convolve::<5, SQUARE>(a, b));
        // The high limbs reach 2^55, too much for the multiplier: 19 = 16 + 2 + 1.
        unroll!(k in 5 => {
            let eighteen_times = lanes.add(lanes.shift_left(high[k], 4), lanes.add(high[k], high[k]));
            low[k] = lanes.add(lanes.add(low[k], high[k]), eighteen_times);
        });
        low
    }
}
