//! G1 and G2 as groups, and as bytes.
//!
//! An encoding is x, little-endian and with its real part first, with flags in the spare bits of the last byte. A
//! big-endian curve reverses the whole.

use super::{Curve, Family};
use crate::tower::Coordinate;
use crate::weierstrass::{Point, base};
use arith::Error;
use arith::cpu::{Cpu, secret};
use arith::curve::sums::{Method, Number, Terms};
use arith::field::Words;
use arith::field::residue::{Characteristic, Fp};
use arith::group::{Arithmetic, Endian};

const IDENTITY_FLAG: u8 = 0x40;
const MOST_BYTES: usize = 96;

/// The flag that is always set, if any, and that of the sign.
const fn flags(endian: Endian) -> [u8; 2] {
    match endian {
        Endian::Little => [0, 0x80],
        Endian::Big => [0x80, 0x20],
    }
}

/// All ones if y is odd or, on a big-endian curve, if it is larger than its negative.
fn sign_mask<F: Coordinate>(endian: Endian, y: &F) -> u64 {
    if endian == Endian::Little {
        return y.odd_mask();
    }
    let half = F::Over::MODULUS.value.shifted_right(1);
    let is_large = |k| secret::mask(half.overflowing_sub(&y.part(k).number()).1);
    (0..F::DEGREE).fold(0, |lower, k| is_large(k) | y.part(k).zero_mask() & lower)
}

/// The element of little-endian bytes. This clears the mask unless they are canonical.
pub(super) fn read<P: Characteristic>(bytes: &[u8], is_canonical: &mut u64) -> Fp<P> {
    let number = Words::read(bytes);
    *is_canonical &= Fp::<P>::canonical_mask(&number);
    Fp::from_number(&number)
}

#[rustfmt::skip]
impl<C: Curve> Arithmetic for Point<C> {
    const IDENTITY: Self = Self::IDENTITY;
    const GENERATOR: Self = Self::from_affine(C::GENERATOR);

    fn add(&self, other: &Self) -> Self { self.add(other) }
    fn negate(&self) -> Self { self.negate() }
    fn double(&self) -> Self { self.twice() }
    fn equal_mask(&self, other: &Self) -> u64 { self.equal_mask(other) }
    fn assign_if(&mut self, mask: u64, other: &Self) { self.assign_if(mask, other) }
    fn encode(&self, _: Cpu, out: &mut [u8]) { encode(self, out) }
    fn decode(_: Cpu, bytes: &[u8]) -> Result<Self, Error> { decode(bytes) }
    fn sum(_: Cpu, method: Method, terms: Terms<Self>) -> Self { Self::sum(method, terms) }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        if cfg!(curvet_small_tables) {
            return Self::GENERATOR.multiply(cpu, Method::ConstantTime, scalar);
        }
        base::multiply(C::table(), scalar)
    }
}

fn encode<C: Curve>(point: &Point<C>, out: &mut [u8]) {
    let [x, y] = point.affine();
    let endian = C::Family::ENDIAN;
    let size = Fp::<C::Family>::BYTES;
    (0..C::Field::DEGREE).for_each(|k| x.part(k).number().write(&mut out[k * size..][..size]));
    let [always, sign] = flags(endian);
    out[out.len() - 1] |= always | sign & sign_mask(endian, &y) as u8 | IDENTITY_FLAG & point.z.zero_mask() as u8;
    endian.convert(out);
}

fn decode<C: Curve>(encoding: &[u8]) -> Result<Point<C>, Error> {
    let mut buffer = [0; MOST_BYTES];
    let endian = C::Family::ENDIAN;
    let size = Fp::<C::Family>::BYTES;
    let bytes = &mut buffer[..encoding.len()];
    bytes.copy_from_slice(encoding);
    endian.convert(bytes);
    let [always, sign] = flags(endian);
    let last = &mut bytes[encoding.len() - 1];
    let [mut is_canonical, has_sign, is_identity] =
        [always, sign, IDENTITY_FLAG].map(|flag| secret::mask(*last & flag == flag));
    *last &= !(always | sign | IDENTITY_FLAG);
    let x = C::Field::from_parts(|k| read(&bytes[k * size..][..size], &mut is_canonical));
    Error::NonCanonical.unless(is_canonical & (!is_identity | x.zero_mask() & !has_sign))?;

    let [(is_square, y)] = C::Field::roots_of_ratios(&[[x.square().mul(&x).add(&C::B), Coordinate::ONE]]);
    Error::NotOnCurve.unless(is_square | is_identity)?;
    let mut point = Point::from_affine([x, y.negate_if(sign_mask(endian, &y) ^ has_sign)]);
    point.assign_if(is_identity, &Point::IDENTITY);
    Error::WrongSubgroup.unless(C::subgroup_mask(&point)).map(|()| point)
}
