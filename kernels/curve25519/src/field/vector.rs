//! Products in vector lanes: six doubles of 42.5 bits, or five integers of 51.

use super::P25519;
use arith::cpu::convolution::All;
use arith::cpu::{Column, Convolution, FloatLanes, IfmaLanes};
use arith::field::Field;
use arith::field::doubles::{self, Doubles};
use arith::field::ifma::{self, Ifma};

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
    const WIDTHS: [u32; 5] = [51; 5];
    const WRAP: &'static [(usize, u64)] = &[(0, 19)];

    /// Columns 5 to 9 wrap round times 19, since 2^255 = 19. They reach 2^56, which is too wide to multiply, so 19x is built
    /// as 2(2(4x) + x) + x from the doublings that the low columns need anyway.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 5>,
        a: &[L::Vector; 5],
        b: &[L::Vector; 5],
    ) -> [L::Vector; 5] {
        let (parts, lanes) = (Parts::<L, SQUARE> { lanes: field.lanes(), a, b }, field.lanes());
        let mut wrapped = parts.add(field.zero(), 5, 2);
        unroll!(round in 2 => { wrapped = parts.add(field.add(&wrapped, &wrapped), 5, 1 - round) });
        let mut limbs = wrapped;
        unroll!(k in 5 => { limbs[k] = lanes.hidden(lanes.shift_left(wrapped[k], if SQUARE { 2 } else { 3 })) });
        limbs = parts.add(limbs, 0, 2);
        unroll!(round in 2 => {
            let doubled = if SQUARE || round == 1 { field.add(&limbs, &limbs) } else { limbs };
            limbs = parts.add(field.add(&doubled, &wrapped), 0, 1 - round);
        });
        limbs
    }

    /// No sum of parts waits for another, and the columns that must wrap round come first.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn low_latency_product<L: IfmaLanes, const SQUARE: bool>(
        field: Ifma<Self, L, 5>,
        a: &[L::Vector; 5],
        b: &[L::Vector; 5],
    ) -> [L::Vector; 5] {
        let parts = Parts::<L, SQUARE> { lanes: field.lanes(), a, b };
        let lanes = field.lanes();
        let mut limbs = *a;
        unroll!(k in 5 => {
            let high = parts.column(k + 5);
            limbs[k] = lanes.add(lanes.add(high, lanes.hidden(lanes.add(high, high))), lanes.hidden(lanes.shift_left(high, 4)));
        });
        unroll!(k in 5 => { limbs[k] = lanes.add(limbs[k], parts.column(k)) });
        limbs
    }

    /// One product of words makes the 19, so all ten columns are summed side by side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn product_with_words<L: IfmaLanes, const SQUARE: bool, const LOW_LATENCY: bool>(
        field: Ifma<Self, L, 5>,
        a: &[L::Vector; 5],
        b: &[L::Vector; 5],
    ) -> [L::Vector; 5] {
        let (parts, lanes) = (Parts::<L, SQUARE> { lanes: field.lanes(), a, b }, field.lanes());
        let mut columns = parts.add_to_all([field.zero(); 2], 2);
        unroll!(round in 2 => {
            let doubled = [field.add(&columns[0], &columns[0]), field.add(&columns[1], &columns[1])];
            columns = if LOW_LATENCY && round == 1 {
                let plain = parts.add_to_all([field.zero(); 2], 0);
                [field.add(&plain[0], &doubled[0]), field.add(&plain[1], &doubled[1])]
            } else {
                parts.add_to_all(doubled, 1 - round)
            };
        });
        // The compiler would turn a product by a known 19 into shifts and sums.
        let ([mut limbs, wrapped], nineteen) = (columns, lanes.hidden(lanes.splat(19)));
        unroll!(k in 5 => { limbs[k] = lanes.add(limbs[k], lanes.mul_words(wrapped[k], nineteen)) });
        limbs
    }
}

/// The halves of the limbs' products in `a * b`. A high half must be doubled, and so must a square's product of different limbs.
#[derive(Clone, Copy)]
struct Parts<'a, L: IfmaLanes, const SQUARE: bool> {
    lanes: L,
    a: &'a [L::Vector; 5],
    b: &'a [L::Vector; 5],
}

impl<L: IfmaLanes, const SQUARE: bool> Parts<'_, L, SQUARE> {
    /// Adds to the columns from `first` on the part of `a[i] * b[j]` that needs so many `doublings`, if there is one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_part(self, sums: &mut [L::Vector], first: usize, doublings: usize, i: usize, j: usize) {
        let high = doublings.wrapping_sub(usize::from(SQUARE && i < j));
        match sums.get_mut((i + j).wrapping_add(high).wrapping_sub(first)) {
            _ if SQUARE && j < i => {}
            Some(sum) if high == 0 => *sum = self.lanes.add_low_product(*sum, self.a[i], self.b[j]),
            Some(sum) if high == 1 => *sum = self.lanes.add_high_product(*sum, self.a[i], self.b[j]),
            _ => {}
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_row(self, sums: &mut [L::Vector], first: usize, doublings: usize, i: usize) {
        unroll!(j in 5 => { self.add_part(sums, first, doublings, i, j) });
    }

    /// Adds to all ten columns. The lowest limbs come last, since a carry that wraps round makes them late.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_to_all(self, mut halves: [[L::Vector; 5]; 2], doublings: usize) -> [[L::Vector; 5]; 2] {
        let sums = halves.as_flattened_mut();
        unroll!(turn in 5 => {
            let i = 4 - turn;
            unroll!(above in 4 => { if above < turn { self.add_part(sums, 0, doublings, 4 - above, i) } });
            unroll!(above in 5 => { if above <= turn { self.add_part(sums, 0, doublings, i, 4 - above) } });
        });
        halves
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add(self, mut sums: [L::Vector; 5], first: usize, doublings: usize) -> [L::Vector; 5] {
        unroll!(i in 5 => { self.add_row(&mut sums, first, doublings, i) });
        sums
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn column(self, k: usize) -> L::Vector {
        let lanes = self.lanes;
        let mut sums = [[self.lanes.splat(0)]; 3];
        unroll!(i in 5 => { unroll!(n in 3 => { self.add_row(&mut sums[2 - n], k, 2 - n, i) }) });
        let [[once], [twice], [four_times]] = sums;
        lanes.add(lanes.add(once, lanes.shift_left(four_times, 2)), lanes.add(twice, twice))
    }
}
