use std::vec::Vec;

use arith::field::Words;
use arith::testing::Seeded;

use super::{Point, Scalar};
use crate::Error;
use crate::group::tests::{edge_scalar, group_tests};
use crate::group::{Group, Scalar as _};

group_tests!(group: Point);

#[test]
fn points_are_those_of_another_library() {
    let mut rng = Seeded::new(8032);
    let mut verdicts = Vec::new();
    for _ in 0..200 {
        let scalar = edge_scalar::<Scalar>(&mut rng);
        let theirs = crrl::ed25519::Point::mulgen(&crrl::ed25519::Scalar::decode(&scalar.to_bytes()).unwrap());
        assert_eq!(Point::mul_base(&scalar).to_bytes(), theirs.encode());

        let mut bytes = [0; 32];
        rng.edge_words::<[u64; 4]>().write(&mut bytes);
        let (ours, theirs) = (Point::from_bytes(&bytes), crrl::ed25519::Point::decode(&bytes));
        match theirs {
            Some(point) if point.is_in_subgroup() != 0 => assert_eq!(ours.unwrap().to_bytes(), bytes),
            Some(_) => assert_eq!(ours, Err(Error::WrongSubgroup)),
            None => assert!(matches!(ours, Err(Error::NonCanonical | Error::NotOnCurve))),
        }
        verdicts.push(ours.err());
    }
    assert!(
        [None, Some(Error::WrongSubgroup), Some(Error::NonCanonical), Some(Error::NotOnCurve)]
            .iter()
            .all(|kind| verdicts.contains(kind))
    );
}
