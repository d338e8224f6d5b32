//! Whether x^p - x - 1 is irreducible modulo q, for odd primes p < q. The cheapest reasons to refuse come first.
//!
//! Coefficients are floats within ±q/2, lowest first. A product's are below 2^44, so an FFT gives them exactly.

use std::sync::Arc;

use num_modular::{ModularPow, ModularSymbols};
use realfft::num_complex::Complex64;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

use crate::{Result, Watch};

/// For one p.
pub struct Tester {
    p: u64,
    forward: Arc<dyn RealToComplex<f64>>,
    inverse: Arc<dyn ComplexToReal<f64>>,
}

impl Tester {
    pub fn new(p: u64) -> Self {
        let (mut planner, length) = (RealFftPlanner::new(), 2 * p as usize);
        let length = length.next_power_of_two().min(3 * length.div_ceil(3).next_power_of_two());
        Self { p, forward: planner.plan_fft_forward(length), inverse: planner.plan_fft_inverse(length) }
    }

    pub fn is_irreducible(&self, q: u64, watch: &Watch) -> Result<bool> {
        let p = self.p;
        // Stickelberger: the number of factors is odd only if the discriminant is a square.
        let discriminant = p.powm(p, &q) + q - (p - 1).powm(p - 1, &q);
        if (if p % 4 == 3 { 2 * q - discriminant } else { discriminant }).legendre(&q) != 1 {
            return Ok(false);
        }
        // x^p - x is odd, so half of the field shows every root.
        if (2..=q as u32 / 2).any(|x| [x + 1, x - 1].contains(&x.powm(p as u32, &(q as u32)))) {
            return Ok(false);
        }
        Ring::new(self, q).has_no_larger_factor(watch)
    }
}

/// Rounds to the nearest integer, for a size below 2^51. Unlike `round`, it vectorises on any processor.
fn nearest(x: f64) -> f64 {
    const SHIFT: f64 = (3u64 << 51) as f64;
    (x + SHIFT) - SHIFT
}

#[derive(Clone, Copy)]
struct Modulus {
    q: u64,
    inverse: f64,
}

impl Modulus {
    fn reduce(self, x: f64) -> f64 {
        x - nearest(x * self.inverse) * self.q as f64
    }

    /// Euclid's algorithm.
    fn are_coprime(self, mut a: Vec<f64>, mut b: Vec<f64>) -> bool {
        while let Some(degree) = b.iter().rposition(|&c| c != 0.0) {
            b.truncate(degree + 1);
            let scale = ((b[degree] + self.q as f64) as u64).powm(self.q - 2, &self.q) as f64;
            while let Some(shift) = a.len().checked_sub(b.len()) {
                let factor = self.reduce(self.reduce(a[shift + degree]) * scale);
                a.pop();
                a[shift..].iter_mut().zip(&b).for_each(|(a, b)| *a -= factor * b);
            }
            a.iter_mut().for_each(|c| *c = self.reduce(*c));
            (a, b) = (b, a);
        }
        a.len() == 1
    }
}

/// The polynomials modulo x^p - x - 1 and q.
struct Ring<'a> {
    tester: &'a Tester,
    modulus: Modulus,
    wide: Vec<f64>,
    spectrum: Vec<Complex64>,
    scratch: Vec<Complex64>,
}

impl<'a> Ring<'a> {
    fn new(tester: &'a Tester, q: u64) -> Self {
        let Tester { forward, inverse, .. } = tester;
        let scratch = vec![Complex64::ZERO; forward.get_scratch_len().max(inverse.get_scratch_len())];
        let modulus = Modulus { q, inverse: 1.0 / q as f64 };
        Self { tester, modulus, wide: forward.make_input_vec(), spectrum: forward.make_output_vec(), scratch }
    }

    fn transform(&mut self, a: &[f64]) -> &[Complex64] {
        self.wide[..a.len()].copy_from_slice(a);
        self.wide[a.len()..].fill(0.0);
        let done = self.tester.forward.process_with_scratch(&mut self.wide, &mut self.spectrum, &mut self.scratch);
        done.expect("the plan made the buffers");
        &self.spectrum
    }

    /// Multiplies `a` by the polynomial with that transform, or else by itself.
    fn multiply(&mut self, a: &mut [f64], by: Option<&[Complex64]>) {
        self.transform(a);
        match by {
            Some(by) => self.spectrum.iter_mut().zip(by).for_each(|(a, b)| *a *= b),
            None => self.spectrum.iter_mut().for_each(|a| *a *= *a),
        }
        let done = self.tester.inverse.process_with_scratch(&mut self.spectrum, &mut self.wide, &mut self.scratch);
        done.expect("the transform is that of real numbers");
        // x^(p + k) is x^k + x^(k + 1).
        let (scale, modulus, (low, high)) = (1.0 / self.wide.len() as f64, self.modulus, self.wide.split_at(a.len()));
        a[0] = modulus.reduce(nearest((low[0] + high[0]) * scale));
        for ((a, low), (same, below)) in a[1..].iter_mut().zip(&low[1..]).zip(high[1..].iter().zip(high)) {
            *a = modulus.reduce(nearest((low + same + below) * scale));
        }
    }

    fn raise_to_q(&mut self, a: &mut [f64]) {
        let (base, q) = (self.transform(a).to_vec(), self.modulus.q);
        for bit in (0..q.ilog2()).rev() {
            self.multiply(a, None);
            if q >> bit & 1 == 1 {
                self.multiply(a, Some(&base));
            }
        }
    }

    /// Ben-Or's test: a factor of degree d divides x^(q^d) - x. Degrees up to the next power of 2 share one divisor.
    fn has_no_larger_factor(mut self, watch: &Watch) -> Result<bool> {
        let p = self.tester.p as usize;
        let sparse = |terms: &[(usize, f64)], length| {
            let mut polynomial = vec![0.0; length];
            terms.iter().for_each(|&(degree, coefficient)| polynomial[degree] = coefficient);
            polynomial
        };
        let (mut power, mut product) = (sparse(&[(1, 1.0)], p), sparse(&[(0, 1.0)], p));
        self.raise_to_q(&mut power);
        // With three factors or more, the smallest has at most a third of the degree.
        for degree in 2..=p / 3 {
            self.raise_to_q(&mut power);
            let mut difference = power.clone();
            difference[1] -= 1.0;
            let difference = self.transform(&difference).to_vec();
            self.multiply(&mut product, Some(&difference));
            if (degree.is_power_of_two() || degree == p / 3)
                && !self.modulus.are_coprime(sparse(&[(0, -1.0), (1, -1.0), (p, 1.0)], p + 1), product.clone())
            {
                return Ok(false);
            }
            watch.check()?;
        }
        Ok(true)
    }
}

#[test]
fn the_largest_products_are_exact() {
    let (p, q) = (4093, 99_991);
    let tester = Tester::new(p);
    let (mut ring, half) = (Ring::new(&tester, q), q / 2);
    let mut a = vec![half as f64; p as usize];
    ring.multiply(&mut a, None);
    // Coefficient k gathers k + 1 products, then p - 1 - k and p - k that wrap round.
    let terms = (0..p).map(|k| if k == 0 { p } else { 2 * p - k });
    assert!(a.iter().zip(terms).all(|(found, terms)| (found + q as f64) as u64 % q == terms * half * half % q));
}
