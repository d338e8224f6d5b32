//! Lenstra's elliptic-curve method, on Suyama's Montgomery curves, in two stages.

use num_bigint::BigUint;
use num_integer::Integer;

use super::ring::{Ring, Splitter};
use crate::Watch;

/// Up to which curve each first-stage bound is used. They suit primes of 15, 20, 25 and 30 digits.
const SCHEDULE: [(u64, u64); 4] = [(30, 2_000), (130, 11_000), (450, 50_000), (1_200, 250_000)];
const LAST_BOUND: u64 = 1_000_000;
/// The second bound over the first, which makes the stages take about as long.
const SECOND_STAGE: u64 = 50;
const GIANT_STEP: u64 = 2 * 3 * 5 * 7 * 11;

/// One curve of the sequence.
pub struct Curve(pub u64);

/// X and Z.
type Point<const N: usize> = [[u64; N]; 2];

struct Line<'r, const N: usize> {
    ring: &'r Ring<N>,
    /// (A + 2)/4, as a fraction.
    a24: Point<N>,
}

impl<const N: usize> Line<'_, N> {
    fn double(&self, [x, z]: &Point<N>) -> Point<N> {
        let (ring, [top, bottom]) = (self.ring, &self.a24);
        let (aa, bb) = (ring.square(&ring.add(x, z)), ring.square(&ring.sub(x, z)));
        let (e, scaled) = (ring.sub(&aa, &bb), ring.mul(&bb, bottom));
        [ring.mul(&aa, &scaled), ring.mul(&e, &ring.add(&scaled, &ring.mul(&e, top)))]
    }

    fn add(&self, [x1, z1]: &Point<N>, [x2, z2]: &Point<N>, difference: &Point<N>) -> Point<N> {
        let ring = self.ring;
        let (da, cb) = (ring.mul(&ring.sub(x1, z1), &ring.add(x2, z2)), ring.mul(&ring.add(x1, z1), &ring.sub(x2, z2)));
        let (sum, rest) = (ring.square(&ring.add(&da, &cb)), ring.square(&ring.sub(&da, &cb)));
        [ring.mul(&difference[1], &sum), ring.mul(&difference[0], &rest)]
    }

    /// kP and (k + 1)P, for a positive k.
    fn ladder(&self, point: &Point<N>, k: u64) -> [Point<N>; 2] {
        (0..k.ilog2()).rev().fold([*point, self.double(point)], |[low, high], bit| {
            let sum = self.add(&low, &high, point);
            if k >> bit & 1 == 1 { [sum, self.double(&high)] } else { [self.double(&low), sum] }
        })
    }

    /// A product that is 0 modulo each prime where the point's order is one prime between the bounds.
    fn second_stage(&self, point: &Point<N>, bound: u64, watch: &Watch) -> Option<[u64; N]> {
        let (ring, twice) = (self.ring, self.double(point));
        let (mut babies, mut odd) = (Vec::new(), [*point; 2]);
        for multiple in (1..GIANT_STEP / 2).step_by(2) {
            babies.extend((multiple.gcd(&GIANT_STEP) == 1).then(|| (odd[1], ring.mul(&odd[1][0], &odd[1][1]))));
            odd = [odd[1], self.add(&odd[1], &twice, &odd[0])];
        }
        let ([stride, _], first) = (self.ladder(point, GIANT_STEP), (bound / GIANT_STEP).max(1));
        let (mut giants, mut product) = (self.ladder(&stride, first), ring.small(1));
        for _ in first..=SECOND_STAGE * bound / GIANT_STEP {
            let ([x, z], xz) = (&giants[0], ring.mul(&giants[0][0], &giants[0][1]));
            for ([baby_x, baby_z], baby_xz) in &babies {
                // The cross product of the two points, in one multiplication.
                let cross = ring.add(&ring.mul(&ring.sub(x, baby_x), &ring.add(z, baby_z)), baby_xz);
                product = ring.mul(&product, &ring.sub(&cross, &xz));
            }
            giants = [giants[1], self.add(&giants[1], &stride, &giants[0])];
            watch.check().ok()?;
        }
        Some(product)
    }
}

impl Splitter for Curve {
    fn split<const N: usize>(&self, ring: &Ring<N>, watch: &Watch) -> Option<BigUint> {
        let bound = SCHEDULE.iter().find(|(curves, _)| self.0 < *curves).map_or(LAST_BOUND, |(_, bound)| *bound);
        let sigma = self.0 + 6;
        let [u, v, factor] = [sigma * sigma - 5, 4 * sigma, 3 * (sigma * sigma - 5) + 4 * sigma].map(|n| ring.small(n));
        let cube = |a| ring.mul(&ring.square(&a), &a);
        let a24 = [ring.mul(&cube(ring.sub(&v, &u)), &factor), ring.mul(&cube(u), &ring.small(64 * sigma))];

        let (line, mut point) = (Line { ring, a24 }, [cube(u), cube(v)]);
        for prime in num_prime::nt_funcs::primes(bound) {
            [point, _] = line.ladder(&point, prime.pow(bound.ilog(prime)));
            watch.check().ok()?;
        }
        let divisor = ring.common_divisor(&point[1]);
        let divisor = divisor.or_else(|| ring.common_divisor(&line.second_stage(&point, bound, watch)?))?;
        (divisor != ring.modulus).then_some(divisor)
    }
}

#[test]
fn the_second_stage_finds_an_order_with_one_larger_prime() {
    // Modulo this prime the first curve's point has order 5 × 409 × 87509.
    let (prime, other) = (BigUint::from(8_589_934_757u64), BigUint::from(u128::MAX >> 1));
    assert_eq!(super::split(&(&prime * other), &Curve(0), &Watch::default()), Some(prime));
}
