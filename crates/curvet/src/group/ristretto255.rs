//! ristretto255 (RFC 9496): the group to pick when no pairing is needed, with about 128 bits of security.
//!
//! Every encoding that is accepted is an element of prime order, so decoding is cheap. Hashing is RFC 9380's
//! `hash_to_ristretto255` with SHA-512, as RFC 9497 uses it. Scalars are little-endian, and those of Ed25519's group.

pub use super::ed25519::Scalar;

use super::HashToGroup;
use super::ed25519::curve::{self, Curve};
use super::ed25519::encoding::{D, Element, ROOT_OF_MINUS_ONE, negate_if, negative_mask, square_roots};
use super::edwards::{Extended, forward_to_extended};
use super::element::{Arithmetic, declare_element};
use crate::Error;
use crate::bytes::Secret;
use crate::cpu::{Cpu, secret};
use crate::curve::sums::{Method, Number, Terms};
use crate::field::{Prime, Words, p25519::P25519, residue::Fp};

declare_element!(
    /// An element, in 32 bytes.
    Point(Coset), bytes: 32
);

impl Point {
    /// The RFC's derivation of an element from 64 uniform bytes, such as a hash. It is constant-time.
    pub fn from_uniform_bytes(bytes: &[u8; 64]) -> Self {
        let cpu = Cpu::for_secrets();
        let [first, second] = [0, 32].map(|start| map(*cpu, &bytes[start..][..32]));
        Self(Coset(first.add(&second)))
    }
}

impl HashToGroup for Point {
    fn hash(message: &[u8], tag: &[u8]) -> Self {
        let (mut uniform, _state) = (Secret([0; 64]), Cpu::for_secrets());
        super::expand::expand::<sha2::Sha512>(&mut uniform.0, message, tag);
        Self::from_uniform_bytes(&uniform.0)
    }
}

const ROOT_OF_AD_MINUS_ONE: Element = Fp::hex("376931bf2b8348ac0f3cfcc931f5d1fdaf9d8e0c1b7854bd7e97f6a0497b2e1b");
const INVERSE_ROOT_OF_A_MINUS_D: Element = Fp::hex("786c8905cfaffca216c27b91fe01d8409d2f16175a4172be99c8fdaa805d40ea");

/// Any of the four points that stand for an element. They differ by points of order 2 and 4.
#[derive(Clone, Copy)]
pub(crate) struct Coset(Extended<Curve>);

fn absolute(a: &Element) -> Element {
    negate_if(negative_mask(a), a)
}

/// The names here and below are the RFC's.
fn map(cpu: Cpu, bytes: &[u8]) -> Extended<Curve> {
    let (t, one) = (Element::from_number(&P25519::truncate(Words::read(bytes))), &Fp::ONE);
    let r = t.square().times(&ROOT_OF_MINUS_ONE);
    let (u, v) = (r.plus(one).times(&one.minus(&D.square())), r.times(&D).plus(one).negate().times(&r.plus(&D)));
    let (was_square, s) = square_roots(cpu, &[[u, v]])[0];
    let (s, c) =
        (Fp::select(was_square, &absolute(&s.times(&t)).negate(), &s), Fp::select(was_square, &r, &one.negate()));
    let n = c.times(&r.minus(one)).times(&D.minus(one).square()).minus(&v);
    let (w0, w1) = (s.plus(&s).times(&v), n.times(&ROOT_OF_AD_MINUS_ONE));
    let (w2, w3) = (one.minus(&s.square()), one.plus(&s.square()));
    // A common factor does not change a point, so elements serve as numbers.
    Extended::new([w0.times(&w3).0, w2.times(&w1).0, w0.times(&w2).0, w1.times(&w3).0])
}

impl Arithmetic for Coset {
    forward_to_extended!(Curve);

    const GENERATOR: Self = Self(curve::GENERATOR);

    fn equal_mask(&self, other: &Self) -> u64 {
        self.0.ratio_mask([0, 1], &other.0, [0, 1]) | self.0.ratio_mask([0, 1], &other.0, [1, 0])
    }

    fn encode(&self, cpu: Cpu, out: &mut [u8]) {
        let [x, y, t, z] = self.0.0.map(|number| Element::from_number(&number));
        let (u1, u2) = (z.plus(&y).times(&z.minus(&y)), x.times(&y));
        let (_, inverse_root) = square_roots(cpu, &[[Fp::ONE, u1.times(&u2.square())]])[0];
        let (den1, den2) = (inverse_root.times(&u1), inverse_root.times(&u2));
        let z_inverse = den1.times(&den2).times(&t);
        let rotate = negative_mask(&t.times(&z_inverse));
        let (x, y) = (
            Fp::select(rotate, &x, &y.times(&ROOT_OF_MINUS_ONE)),
            Fp::select(rotate, &y, &x.times(&ROOT_OF_MINUS_ONE)),
        );
        let den_inverse = Fp::select(rotate, &den2, &den1.times(&INVERSE_ROOT_OF_A_MINUS_D));
        let y = negate_if(negative_mask(&x.times(&z_inverse)), &y);
        absolute(&den_inverse.times(&z.minus(&y))).number().write(out);
    }

    fn decode(cpu: Cpu, bytes: &[u8]) -> Result<Self, Error> {
        let (number, one) = (Words::read(bytes), &Fp::ONE);
        Error::NonCanonical.unless(Element::canonical_mask(&number) & secret::mask(bytes[0] & 1 == 0))?;
        let s = Element::from_number(&number);
        let (u1, u2) = (one.minus(&s.square()), one.plus(&s.square()));
        let v = D.times(&u1.square()).plus(&u2.square()).negate();
        let (was_square, inverse_root) = square_roots(cpu, &[[*one, v.times(&u2.square())]])[0];
        let den_x = inverse_root.times(&u2);
        let (x, y) = (absolute(&s.plus(&s).times(&den_x)), u1.times(&inverse_root).times(&den_x).times(&v));
        let t = x.times(&y);
        Error::NotOnCurve.unless(was_square & !y.zero_mask())?;
        // The element has another s, which is its encoding.
        Error::NonCanonical.unless(!negative_mask(&t))?;
        Ok(Self(Extended::new([x.0, y.0, t.0, one.0])))
    }

    fn multiply_generator(cpu: Cpu, scalar: &Number) -> Self {
        Self(curve::multiple_of_generator(cpu, scalar))
    }
}

#[cfg(test)]
mod tests {
    use crrl::ristretto255::Point as Theirs;

    use super::*;
    use crate::Random;
    use crate::group::{Group, tests::group_tests};

    group_tests!(group: Point);

    #[test]
    fn elements_are_those_of_another_library() {
        let mut rng = crate::testing::Seeded::new(9496);
        assert_eq!(Point::GENERATOR.to_bytes(), Theirs::BASE.encode());
        for round in 0..300 {
            let mut bytes = [0; 64];
            if round % 2 == 0 {
                rng.fill(&mut bytes).unwrap()
            } else {
                rng.edge_words::<[u64; 8]>().write(&mut bytes)
            }
            assert_eq!(Point::from_uniform_bytes(&bytes).to_bytes(), Theirs::one_way_map(&bytes).encode());
            let encoding = &bytes[..32];
            assert_eq!(
                Point::try_from(encoding).ok().map(|point| point.double().to_bytes()),
                Theirs::decode(encoding).map(|point| point.double().encode())
            );
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let small = |low: u8| core::array::from_fn(|i| if i == 0 { low } else { 0 });
        let minus_one = core::array::from_fn(|i| [0xec, 0xff, 0x7f][i.min(1) + i / 31]);
        let verdicts =
            [small(1), [0xfe; 32], small(2), small(8), minus_one].map(|bytes| Point::from_bytes(&bytes).unwrap_err());
        assert_eq!(verdicts[..3], [Error::NonCanonical; 3]);
        assert_eq!(verdicts[3..], [Error::NotOnCurve; 2]);
    }

    #[test]
    fn a_blinded_hash_is_that_of_rfc_9497() {
        let blind = hex::decode("64d37aed22a27f5191de1c1d69fadb899d8862b58eb4220029e036ec4c1f6706").unwrap();
        let blinded = Point::hash(&[0], b"HashToGroup-OPRFV1-\0-ristretto255-SHA512") * blind[..].try_into().unwrap();
        assert_eq!(hex::encode(blinded.to_bytes()), "609a0ae68c15a3cf6903766461307e5c8bb2f95e7e6550e1ffa2dc99e412803c");
    }
}
