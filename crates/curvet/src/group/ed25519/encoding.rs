//! Any point of the curve as bytes (RFC 8032, sections 5.1.2 and 5.1.3), and the square roots that this needs. It is
//! constant-time, but for whether bytes are refused.

use super::curve::Curve;
use crate::Error;
use crate::cpu::{Cpu, Lanes, MAX_LANES, QuadLanes, secret};
use crate::field::dispatch::{self, Kernel, QuadKernel};
use crate::field::montgomery::Modulus;
use crate::field::p25519::{P25519, powers_for_roots};
use crate::field::residue::{Characteristic, Fp};
use crate::field::{Field, Operand, Prime, Words, words::hex};
use crate::group::edwards::Extended;

impl Characteristic for P25519 {
    type Words = [u64; 4];
    const MODULUS: &'static Modulus<[u64; 4]> =
        &Modulus::new(hex("7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed"));
}

/// For the few products around an exponentiation.
pub type Element = Fp<P25519>;

pub const D: Element = Fp::hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3");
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
    const SUITS_NARROW_VECTORS: bool = false;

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
        0..=1 => dispatch::scalar(cpu, kernel),
        2..=4 => dispatch::single(cpu, kernel),
        _ => dispatch::wide(cpu, kernel),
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

/// From canonical x and y.
pub fn encode([x, y]: &[[u64; 4]; 2], out: &mut [u8]) {
    [y[0], y[1], y[2], y[3] | x[0] << 63].write(out);
}

pub fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Extended<Curve>, Error> {
    decode_all(cpu, bytes.as_chunks().0)[0]
}

/// Decodes at most `MAX_LANES` points. It accepts exactly what `encode` writes.
pub fn decode_all(cpu: Cpu, encodings: &[[u8; 32]]) -> [Result<Extended<Curve>, Error>; MAX_LANES] {
    let (mut points, mut ratios) = ([Ok(Extended::IDENTITY); MAX_LANES], [[Fp::ONE; 2]; MAX_LANES]);
    let y_of = |bytes: &[u8; 32]| P25519::truncate(Words::read(bytes));
    for (ratio, bytes) in ratios.iter_mut().zip(encodings) {
        let yy = Element::from_number(&y_of(bytes)).square();
        *ratio = [yy.minus(&Fp::ONE), yy.times(&D).plus(&Fp::ONE)];
    }
    let roots = square_roots(cpu, &ratios[..encodings.len()]);
    for ((point, (is_square, root)), bytes) in points.iter_mut().zip(roots).zip(encodings) {
        let (y, is_odd) = (y_of(bytes), secret::mask(bytes[31] >> 7 == 1));
        let is_canonical = Element::canonical_mask(&y) & !(is_square & root.zero_mask() & is_odd);
        let x = negate_if(is_odd, &root);
        // A product of an element and a plain number is a plain number.
        let numbers = [x.number(), y, x.times(&Fp(y)).0, Words::small(1)];
        *point = Error::NonCanonical
            .unless(is_canonical)
            .and(Error::NotOnCurve.unless(is_square))
            .map(|()| Extended::new(numbers));
    }
    points
}
