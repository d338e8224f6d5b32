//! Factoring, as far as an audit can afford it.

mod ecm;
mod rho;
mod ring;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use crate::Watch;
use crate::integer::is_prime;
use ring::{Splitter, split};

/// Trial division stops here, and Pollard's rho takes over.
pub const TRIAL_BOUND: u64 = 1 << 12;

/// A positive number, as the product of both lists.
#[derive(Debug, Default)]
pub struct Factors {
    /// In order, with repeats.
    pub primes: Vec<BigUint>,
    composites: Vec<BigUint>,
}

impl Factors {
    /// Finds the `known` primes, and until the watch runs out those below 2^32.
    pub fn of(mut n: BigUint, known: &[BigUint], watch: &Watch) -> Self {
        let mut factors = Self::default();
        let small = Vec::from_iter(num_prime::nt_funcs::primes(TRIAL_BOUND).into_iter().map(BigUint::from));
        for prime in small.iter().chain(known) {
            while (&n % prime).is_zero() {
                n /= prime;
                factors.primes.push(prime.clone());
            }
        }
        factors.include(n);
        factors.split_by(rho::Rho, watch);
        factors
    }

    /// Looks for larger primes, until all are found or the watch runs out.
    pub fn search(&mut self, watch: &Watch) {
        // Each part gets one curve in turn, so that a hard one does not take all the time.
        for curve in 0.. {
            if self.composites.is_empty() || watch.check().is_err() {
                return;
            }
            self.split_by(ecm::Curve(curve), watch);
        }
    }

    /// 1, or a composite.
    pub fn unfactored(&self) -> BigUint {
        self.composites.iter().product()
    }

    fn include(&mut self, n: BigUint) {
        if n.is_one() {
            return;
        }
        if is_prime(&n) {
            return self.primes.push(n);
        }
        match [2, 3, 5, 7].into_iter().map(|k| (n.nth_root(k), k)).find(|(root, k)| root.pow(*k) == n) {
            Some((root, k)) => (0..k).for_each(|_| self.include(root.clone())),
            None => self.composites.push(n),
        }
    }

    fn split_by(&mut self, method: impl Splitter, watch: &Watch) {
        let mut resistant = Vec::new();
        while let Some(n) = self.composites.pop() {
            match (!resistant.contains(&n)).then(|| split(&n, &method, watch)).flatten() {
                Some(divisor) => [n / &divisor, divisor].into_iter().for_each(|part| self.include(part)),
                None => resistant.push(n),
            }
        }
        self.composites = resistant;
        self.primes.sort();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::integer::seeded;

    fn prime(label: u64, bits: u64) -> BigUint {
        let start = seeded(&label.to_string(), bits - 1) + (BigUint::one() << (bits - 1));
        (0u32..).map(|step| &start + step).find(is_prime).unwrap()
    }

    #[test]
    fn primes_below_2_to_32_are_found_beside_a_prime_of_any_size() {
        for bits in [33, 64, 65, 128, 190, 250, 380, 521, 700] {
            let primes =
                [prime(bits, 5), prime(bits, 13), prime(bits, 13), prime(bits, 25), prime(bits, 32), prime(0, bits)];
            let factors = Factors::of(primes.iter().product(), &[], &Watch::default());
            assert_eq!((factors.unfactored(), factors.primes), (BigUint::one(), primes.to_vec()));
        }
    }

    #[test]
    fn neighbouring_primes_are_told_apart() {
        let primes = Vec::from_iter((TRIAL_BOUND..TRIAL_BOUND + 300).map(BigUint::from).filter(is_prime));
        for group in primes.windows(2).chain([&primes[..]]) {
            assert_eq!(Factors::of(group.iter().product(), &[], &Watch::default()).primes, group);
        }
    }

    #[test]
    fn powers_and_known_primes_need_no_search() {
        let (known, root, watch) = (prime(1, 90), prime(2, 100), Watch::new(Some(Duration::ZERO)));
        let factors = Factors::of(&known * root.pow(6), std::slice::from_ref(&known), &watch);
        assert_eq!(factors.primes, [vec![known], vec![root; 6]].concat());
    }

    #[test]
    fn elliptic_curves_find_what_rho_leaves() {
        let primes = [prime(1, 50), prime(2, 56), prime(3, 150)];
        let mut factors = Factors::of(primes.iter().product(), &[], &Watch::default());
        factors.search(&Watch::new(Some(Duration::ZERO)));
        assert_eq!(factors.unfactored(), primes.iter().product());
        factors.search(&Watch::default());
        assert_eq!(factors.primes, primes);
    }
}
