//! The subgroup of prime order of [FourQ](crate::fourq), with about 122 bits of security.
//!
//! A point has the encoding of a FourQ public key, and a scalar is little-endian.

use mersenne127::fourq::{curve::ORDER, group::Subgroup};

use super::element::declare_element;
use super::scalar::declare_scalar;

declare_scalar!(
    /// An integer modulo the group's order, in 32 little-endian bytes.
    ORDER, Little
);
declare_element!(
    /// A point of prime order, in 32 bytes.
    Point(Subgroup), bytes: 32,
    stack: GroupDepths {
        generator: Depth::kib(6, 12),
        encoding: Depth::kib(16, 24),
        single: Depth::kib(14, 20),
        batch: Depth::kib(40, 96),
    }
);

#[cfg(test)]
mod tests {
    use arith::{Error, cpu::Cpu};
    use mersenne127::fourq::curve::Affine;

    use super::*;
    use crate::group::tests::group_tests;
    use crate::group::{Group, Scalar as _};
    use arith::testing::agreement::known_cases;

    group_tests!(group: Point);

    #[test]
    fn points_are_the_public_keys_of_the_subgroup() {
        let mut outsiders = 0;
        for case in known_cases::<mersenne127::fourq::FourQ>() {
            let scalar = Scalar::from_wide_bytes(&[&case.secret[..], &[0; 32]].concat().try_into().unwrap());
            assert_eq!(Point::mul_base(&scalar).to_bytes()[..], case.public);
            match Point::try_from(&case.peer[..]) {
                Ok(point) => {
                    assert_eq!((point * -Scalar::ONE + point, &point.to_bytes()[..]), (Point::IDENTITY, &case.peer[..]))
                }
                Err(Error::WrongSubgroup) => outsiders += 1,
                Err(cause) => assert_eq!(Affine::decode_vartime(Cpu::current(), &case.peer).err(), Some(cause)),
            }
        }
        assert!(outsiders > 3);
    }
}
