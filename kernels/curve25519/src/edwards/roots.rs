//! Square roots modulo 2^255 - 19, several at a time, for the encodings of both groups. It is constant-time.

use crate::field::{P25519, powers_for_roots};
use arith::cpu::{Cpu, Lanes, MAX_LANES, QuadLanes, secret};
use arith::field::choice::Job;
use arith::field::dispatch::{self, Kernel, QuadKernel};
use arith::field::montgomery::Modulus;
use arith::field::residue::{Characteristic, Fp};
use arith::field::words::hex;
use arith::field::{Field, Operand};

impl Characteristic for P25519 {
    type Words = [u64; 4];
    const MODULUS: &'static Modulus<[u64; 4]> =
        &Modulus::new(hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"));
}

/// For the few products around an exponentiation.
pub type Element = Fp<P25519>;

pub const ROOT_OF_MINUS_ONE: Element = Fp::hex("2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0");

/// All ones if the least residue is odd.
pub fn negative_mask(a: &Element) -> u64 {
    secret::mask(a.number()[0] & 1 == 1)
}

pub fn negate_if(mask: u64, a: &Element) -> Element {
    Fp::select(mask, a, &a.negate())
}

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

/// `SQRT_RATIO_M1` of RFC 9496 for each `[u, v]`, of which there are at most `MAX_LANES`: whether u/v is a square, and
/// the even root of it or else of √-1 times it.
pub fn square_roots(cpu: Cpu, ratios: &[[Element; 2]]) -> [(u64, Element); MAX_LANES] {
    let (mut powers, mut roots) = ([[0; 4]; MAX_LANES], [(0, Fp::ZERO); MAX_LANES]);
    powers.iter_mut().zip(ratios).for_each(|(power, [u, v])| *power = u.times(v).number());
    let kernel = Powers(&mut powers[..ratios.len()]);
    match ratios.len() {
        0..=1 => dispatch::on_gprs(cpu, kernel),
        2..=4 => dispatch::single(cpu, kernel),
        _ => dispatch::across(cpu, kernel),
    }
    for ((root, power), [u, v]) in roots.iter_mut().zip(&powers).zip(ratios) {
        let candidate = u.times(&Fp::from_number(power));
        let found = candidate.square().times(v);
        let (is_right, is_negated) = (found.minus(u).zero_mask(), found.plus(u).zero_mask());
        let is_turned = is_negated | found.plus(&u.times(&ROOT_OF_MINUS_ONE)).zero_mask();
        let value = Fp::select(is_turned, &candidate, &candidate.times(&ROOT_OF_MINUS_ONE));
        *root = (is_right | is_negated, negate_if(negative_mask(&value), &value));
    }
    roots
}
