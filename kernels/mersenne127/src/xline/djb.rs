//! Bernstein's uniform two-dimensional chain ("Differential addition chains").
//!
//! With a and b the bits read so far, it keeps three of the points (a + 0 or 1)P + (b + 0 or 1)Q: the one whose
//! multipliers are both *odd*, the one whose multipliers are both *even*, and a *mixed* one. Each step is an addition,
//! and a doubling with an addition; masks choose their operands.

use super::chains::{add, double, double_and_add};
use super::curve::A24;
use super::endomorphism::Differences;
use super::multiscalar::Multiscalar;
use crate::field::{M127Squared, PairedParts};
use arith::cpu::quad::{EVEN_LANES, LANE_0, LANE_2, ODD_LANES, UPPER_HALF};
use arith::cpu::{Lanes, OctLanes, QuadLanes, order};
use arith::curve::digits::{self, Digits};
use arith::curve::montgomery::{Mixed, Point};
use arith::field::choice::Job;
use arith::field::dispatch::{Kernel, QuadKernel};
use arith::field::inversion::Fraction;
use arith::field::words::transpose;
use arith::field::{Field, Mask, Operand, Product, Vector, Words};

/// The four choices of each step:
///
/// - `crossed`: odd and even differ by P - Q, not by P + Q.
/// - `double_mixed`: the new even is twice the mixed point, not twice its partner.
/// - `with_odd`: the mixed point's partner is the odd point, not the even one.
/// - `by_p`: those two differ by P, not by Q.
pub fn choices(multiscalar: &Multiscalar) -> Digits {
    let (a, b) = multiscalar.parts();
    let (alpha, beta) = (a ^ a >> 1, b ^ b >> 1);
    // From the lowest bit of a, each `by_p` is alpha ^ (keeps & the one before). Such maps compose, so seven rounds do.
    let mut by_p = alpha << 1 | a & 1;
    let mut keeps = !(alpha ^ beta) << 1;
    for shift in [1, 2, 4, 8, 16, 32, 64] {
        (by_p, keeps) = (by_p ^ keeps & by_p << shift, keeps & keeps << shift);
    }
    digits::from_planes([(a ^ b) >> 1, alpha ^ beta, by_p & beta | !by_p & alpha, by_p])
}

/// Whether the result is the mixed point, and if not, whether it is the odd one.
#[cfg_attr(not(debug_assertions), inline(always))]
fn last_choices<F: Field>(field: F, planes: &[Vector<F>]) -> (Mask<F>, Mask<F>) {
    let lanes = field.lanes();
    let [crossed, double_mixed, _, by_p] = digits::bits(field.lanes(), planes, 0);
    (lanes.mask(lanes.xor(crossed, double_mixed), 0), lanes.mask(by_p, 0))
}

/// Gives each item's aP + bQ. There are at most as many as lanes.
pub struct Djb<'a> {
    pub choices: &'a [Digits],
    pub differences: &'a Differences,
    pub out: &'a mut [Fraction<[u64; 4]>],
}

impl Kernel<M127Squared> for Djb<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = M127Squared>>(self, field: F) {
        let lanes = field.lanes();
        let planes = transpose(field.lanes(), self.choices);
        let mut differences = [Operand::small(field, 0); 4];
        for (difference, numbers) in differences.iter_mut().zip(self.differences) {
            *difference = Operand::load(field, numbers);
        }
        let [p, q, plus, minus] = &differences;

        // Both top bits are set.
        let [.., by_p] = digits::masks(lanes, &planes, 127);
        let mut odd = Point::affine(plus).mixed();
        let mut even = double(&odd);
        let mut mixed = Point::affine(&Operand::select(by_p, p, q)).mixed();
        add(&mut mixed, &odd, &Operand::select(by_p, q, p), None);
        for step in (0..127).rev() {
            let [crossed, double_mixed, with_odd, by_p] = digits::masks(lanes, &planes, step);
            let partner = Mixed::select(with_odd, &even, &odd);
            let to_double = Mixed::select(double_mixed, &partner, &mixed);
            add(&mut odd, &even, &Operand::select(crossed, plus, minus), None);
            even = double_and_add(&to_double, &mut mixed, &partner, &Operand::select(by_p, q, p), None);
        }
        let (is_mixed, is_odd) = last_choices(field, &planes);
        Mixed::select(is_mixed, &Mixed::select(is_odd, &even, &odd), &mixed).store(self.out);
    }
}

/// One step, whose fifteen products take four rounds. The lanes hold (z, x) of the odd and mixed points, and of the even one twice.
///
/// The differences are (P + Q, P + Q, Q, Q) and (P - Q, P - Q, P, P).
#[cfg_attr(not(debug_assertions), inline(always))]
fn step_in_lanes<F: Field<Lanes: QuadLanes>>(
    [odd_mixed, even]: &mut [Product<F>; 2],
    differences: &[Operand<F>; 2],
    a24: &Product<F>,
    &[crossed, double_mixed, with_odd, by_p]: &[Vector<F>; 4],
) {
    let lanes = a24.lanes();
    let (om, ee) = (odd_mixed.butterfly(), even.butterfly());
    let upper_with_odd = lanes.mask(lanes.blend::<UPPER_HALF>(lanes.splat(0), with_odd), 0);
    let partners = Operand::select(upper_with_odd, &ee, &om.swap_halves());
    // The difference and sum of cross products, for each addition.
    let crosses = om.mul_low_latency(&partners.swap_neighbours()).butterfly();

    // Lanes 0 and 2 square the differences; lanes 1 and 3 give BB and AA of the point to double.
    let to_double = Operand::select(lanes.mask(double_mixed, 0), &partners, &om).permute::<{ order(2, 2, 2, 3) }>();
    let squares = crosses.blend::<ODD_LANES>(&to_double).square_low_latency();
    let bb_aa = squares.swap_neighbours(); // (BB, _, AA, _)
    let aa_bb = bb_aa.swap_halves(); // (AA, _, BB, _)
    let e = &bb_aa - &aa_bb; // (_, _, E, _)

    // (AA BB, the odd x, a24 E, the mixed x). The next round has room to start without their carry.
    let left = crosses.blend::<LANE_0>(&aa_bb.to_operand()).blend::<LANE_2>(&e);
    let xs = left.mul_uncarried_low_latency(&crosses.blend::<EVEN_LANES>(&bb_aa.blend::<LANE_2>(a24).to_operand()));

    // (the odd z, the even z, the mixed z, the even z).
    let difference =
        Operand::select(lanes.mask(lanes.blend::<UPPER_HALF>(crossed, by_p), 0), &differences[0], &differences[1]);
    let left = difference.blend::<ODD_LANES>(&(&aa_bb + &xs).permute::<{ order(2, 2, 2, 2) }>());
    let zs = left.mul_low_latency(&squares.to_operand().blend::<ODD_LANES>(&e.permute::<{ order(2, 2, 2, 2) }>()));
    let xs = xs.finish_carry();
    *odd_mixed = zs.blend::<ODD_LANES>(&xs);
    *even = zs.swap_neighbours().blend::<ODD_LANES>(&xs.permute::<{ order(0, 0, 0, 0) }>());
}

impl QuadKernel<M127Squared> for Djb<'_> {
    const JOB: Job = Job::EightLaneFormula;

    #[inline(always)]
    fn enter_oct<F: Field<Of = M127Squared, Lanes: OctLanes>>(self, field: F) {
        self.enter_quad(PairedParts::<F::Lanes>::new(field.lanes().pairs()));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = M127Squared, Lanes: QuadLanes>>(self, field: F) {
        let lanes = field.lanes();
        let planes = transpose(field.lanes(), &self.choices[..1]);
        let [p, q, plus, minus] = self.differences.map(|numbers| numbers[0]);
        let zero = Words::small(0);
        let one = Words::small(1);
        let differences = [Operand::load(field, &[plus, plus, q, q]), Operand::load(field, &[minus, minus, p, p])];
        let a24 = Operand::load(field, &[A24.words()]).to_summand();

        // (z, x) of the odd and mixed points, and of the even one twice. They start before the top bits.
        let [.., by_p] = digits::masks(lanes, &planes, 127);
        let starts = [Operand::load(field, &[one, plus, one, p]), Operand::load(field, &[one, plus, one, q])];
        let odd_mixed = Operand::select(by_p, &starts[0], &starts[1]).to_summand();
        let mut points = [odd_mixed, Operand::load(field, &[zero, one, zero, one]).to_summand()];
        for step in (0..128).rev() {
            step_in_lanes(&mut points, &differences, &a24, &digits::bits(lanes, &planes, step));
        }
        let (is_mixed, is_odd) = last_choices(field, &planes);
        let [odd_mixed, even] = points;
        let mut z_x = [zero; 2];
        Product::select(is_mixed, &Product::select(is_odd, &even, &odd_mixed), &odd_mixed.swap_halves())
            .store(&mut z_x);
        self.out[0] = Fraction { numerators: [z_x[1]], denominator: z_x[0] };
    }
}
