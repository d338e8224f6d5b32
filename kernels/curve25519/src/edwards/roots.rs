//! Square roots modulo 2^255 - 19, several at a time, for the encodings of both groups. It is constant-time.

use crate::field::{Fp, P25519, powers_for_roots};
use arith::cpu::{Cpu, Lanes, QuadLanes};
use arith::field::choice::Job;
use arith::field::dispatch::{self, Kernel, QuadKernel};
use arith::field::{Field, Operand};

/// Raises each number to (p - 5)/8.
pub struct Powers<'a>(pub &'a mut [[u64; 4]]);

impl Kernel<P25519> for Powers<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P25519>>(self, field: F) {
        for numbers in self.0.chunks_mut(F::Lanes::COUNT) {
            powers_for_roots(&[Operand::load(field, numbers)])[0].store(numbers);
        }
    }
}

/// Each square waits for the one before, so four lanes take little longer than one number in general registers.
impl QuadKernel<P25519> for Powers<'_> {
    const JOB: Job = Job::Roots;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run_quad<F: Field<Of = P25519, Lanes: QuadLanes>>(self, field: F) {
        self.run(field);
    }
}

/// The same for more numbers than a vector has lanes. Two vectors' squares fill each other's gaps.
pub struct PairedPowers<'a>(pub &'a mut [[u64; 4]]);

impl Kernel<P25519> for PairedPowers<'_> {
    type Output = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn run<F: Field<Of = P25519>>(self, field: F) {
        for numbers in self.0.chunks_mut(2 * F::Lanes::COUNT) {
            // The two halves may overlap, and then agree.
            let half = numbers.len().min(F::Lanes::COUNT);
            let second = numbers.len() - half;
            let powers = powers_for_roots(&[Operand::load(field, numbers), Operand::load(field, &numbers[second..])]);
            powers[0].store(&mut numbers[..half]);
            powers[1].store(&mut numbers[second..]);
        }
    }
}

/// `SQRT_RATIO_M1` of RFC 9496 for each `[u, v]`, of which there are at most `MOST`: whether u/v is a square, and
/// the even root of it or else of √-1 times it.
pub fn square_roots<const MOST: usize>(cpu: Cpu, ratios: &[[Fp; 2]]) -> [(u64, Fp); MOST] {
    let mut powers = [[0; 4]; MOST];
    powers.iter_mut().zip(ratios).for_each(|(power, &[u, v])| *power = (u * v).words());
    let numbers = &mut powers[..ratios.len()];
    match numbers.len() {
        0..=1 => dispatch::on_gprs(cpu, Powers(numbers)),
        2..=4 => dispatch::single(cpu, Powers(numbers)),
        count if count <= dispatch::batch_width::<P25519>(cpu) => dispatch::across(cpu, Powers(numbers)),
        _ => dispatch::across(cpu, PairedPowers(numbers)),
    }
    let mut roots = [(0, Fp::ZERO); MOST];
    for ((root, power), &[u, v]) in roots.iter_mut().zip(powers).zip(ratios) {
        let candidate = u * Fp::from_words(power);
        let found = candidate.square() * v;
        let is_right = (found - u).zero_mask();
        let is_negated = (found + u).zero_mask();
        let is_turned = is_negated | (found + u * Fp::ROOT_OF_MINUS_ONE).zero_mask();
        let value = Fp::select(is_turned, candidate, candidate * Fp::ROOT_OF_MINUS_ONE);
        *root = (is_right | is_negated, value.absolute());
    }
    roots
}
