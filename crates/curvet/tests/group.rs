//! The parallel calls of a group, which only the feature `rayon` has.
#![cfg(all(feature = "rayon", feature = "ristretto255"))]

use curvet::Error;
use curvet::group::{Group, HashToGroup, Scalar as _};
use curvet::ristretto255::{Point, Scalar};

#[test]
fn parallel_calls_give_what_plain_ones_do() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for count in [0u8, 1, 33, 200] {
        let points = Vec::from_iter((0..count).map(|i| Point::hash(&[i], b"test")));
        let scalars = Vec::from_iter((0..count).map(|i| Scalar::from_wide_bytes(&[i; 64])));
        let sums =
            pool.install(|| [Point::par_multi_mul(&points, &scalars), Point::par_multi_mul_vartime(&points, &scalars)]);
        assert_eq!(sums, [Point::multi_mul(&points, &scalars); 2]);

        let (mut multiples, scalar) = (points.clone(), Scalar::from_wide_bytes(&[7; 64]));
        pool.install(|| Point::par_mul_many(&mut multiples, &scalar));
        assert!(multiples.into_iter().eq(points.iter().map(|&point| point * scalar)));
    }
    for sum in [Point::par_multi_mul, Point::par_multi_mul_vartime] {
        assert!(matches!(sum(&[Point::GENERATOR; 32], &[Scalar::ONE; 33]), Err(Error::UnequalCounts { .. })));
    }
}
