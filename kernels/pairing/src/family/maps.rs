//! Hashing to G1 and G2 by RFC 9380, with SHA-256. It is constant-time.

use super::Curve;
use crate::tower::{Coordinate, invert_all};
use crate::weierstrass::{Point, Weierstrass};
use arith::curve::expand::Expander;
use arith::field::Words;
use arith::field::residue::Fp;

/// `hash_to_curve`, in its form with two maps.
pub fn hash<C: Curve>(expander: &Expander<sha2::Sha256>, message: &[u8]) -> Point<C> {
    // Each number has 128 bits more than the prime.
    let size = Fp::<C::Family>::BYTES;
    let mut uniform = [0; 256];
    let uniform = &mut uniform[..2 * C::Field::DEGREE * (size + 16)];
    expander.expand(uniform, message);
    let number = |i: usize| {
        let mut bytes = [0; 96];
        bytes[..size + 16].copy_from_slice(&uniform[i * (size + 16)..][..size + 16]);
        bytes[..size + 16].reverse();
        Fp::from_wide_number(&[Words::read(&bytes[..size]), Words::read(&bytes[size..2 * size])])
    };
    let [first, second] = C::map(&[0, C::Field::DEGREE].map(|i| C::Field::from_parts(|k| number(i + k))));
    C::clear_cofactor(&first.add(&second))
}

/// The map of Shallue and van de Woestijne (section 6.6.1), with Z = -1. Here g(x) is x³ + b.
pub struct Svdw<F> {
    pub g_of_z: F,
    pub root_of_g_of_z: F,
    /// √(-3 g(Z)), whose `sgn0` is 0.
    pub c: F,
    pub two_thirds_of_c: F,
    /// 1/(ν g(Z)), for the ν of [`Coordinate::roots_of_ratios`].
    pub factor: F,
}

impl<F: Coordinate> Svdw<F> {
    pub fn map<C: Weierstrass<Field = F>>(&self, inputs: &[F; 2]) -> [Point<C>; 2] {
        let factors = inputs.map(|u| u.square().mul(&self.g_of_z)).map(|t| [F::ONE.sub(&t), F::ONE.add(&t)]);
        let products = factors.map(|[minus, plus]| minus.mul(&plus));
        let mut inverses = products.map(|product| F::select(product.zero_mask(), &product, &F::ONE));
        invert_all(&mut inverses, &mut [F::ZERO; 2]);
        core::array::from_fn(|i| {
            let u = &inputs[i];
            let [minus, plus] = &factors[i];
            let is_exception = products[i].zero_mask();
            let inverse = F::select(is_exception, &inverses[i], &F::ZERO);
            let offset = u.mul(minus).mul(&inverse).mul(&self.c);
            let [x1, x2] = [F::ONE.half().sub(&offset), F::ONE.half().add(&offset)];
            let [(first, y1), (second, y2)] =
                F::roots_of_ratios(&[x1, x2].map(|x| [x.square().mul(&x).add(&C::B), F::ONE]));
            // The third x is Z + s², and g there is g(x₁) g(x₂) (s³/g(Z))². So its root needs no third exponentiation.
            let s = plus.square().mul(&inverse).mul(&self.two_thirds_of_c);
            let y3 = y1.mul(&y2).mul(&s.square()).mul(&s).mul(&self.factor);
            let y3 = F::select(is_exception, &y3, &self.root_of_g_of_z);

            let x = F::select(first, &F::select(second, &s.square().sub(&F::ONE), &x2), &x1);
            let y = F::select(first, &F::select(second, &y3, &y2), &y1);
            Point::from_affine([x, y.negate_if(y.odd_mask() ^ u.odd_mask())])
        })
    }
}

/// The simplified map of Shallue, van de Woestijne and Ulas onto y² = x³ + ax + b, and an isogeny from there
/// (section 6.6.3).
pub struct Sswu<F: 'static> {
    pub a: F,
    pub b: F,
    pub z: F,
    /// √(Z/ν), for the ν of [`Coordinate::roots_of_ratios`].
    pub root_of_z: F,
    /// The isogeny takes x to N(x)/h(x)², and y to y times the derivative of that, over `scale`. These are N and h, from
    /// the constant term up. The RFC prints their products.
    pub numerator: &'static [F],
    pub kernel: &'static [F],
    pub scale: F,
}

impl<F: Coordinate> Sswu<F> {
    pub fn map<C: Weierstrass<Field = F>>(&self, inputs: &[F; 2]) -> [Point<C>; 2] {
        // The first candidate is x/d, and the second is Zu² times that.
        let candidates = inputs.map(|u| {
            let zuu = u.square().mul(&self.z);
            let t = zuu.square().add(&zuu);
            [t.add(&F::ONE).mul(&self.b), F::select(t.zero_mask(), &t.negate(), &self.z).mul(&self.a), zuu]
        });
        let roots = F::roots_of_ratios(&candidates.map(|[x, d, _]| {
            let dd = d.square();
            let ddd = dd.mul(&d);
            [x.square().add(&self.a.mul(&dd)).mul(&x).add(&self.b.mul(&ddd)), ddd]
        }));
        core::array::from_fn(|i| {
            let (u, [x, d, zuu], (is_square, y)) = (&inputs[i], &candidates[i], &roots[i]);
            let x = F::select(*is_square, &x.mul(zuu), x);
            let y = F::select(*is_square, &y.mul(&self.root_of_z).mul(zuu).mul(u), y);
            self.isogeny(&x, d, &y.negate_if(y.odd_mask() ^ u.odd_mask()))
        })
    }

    /// The image of (x/d, y).
    fn isogeny<C: Weierstrass<Field = F>>(&self, x: &F, d: &F, y: &F) -> Point<C> {
        let ([n, n_slope], [h, h_slope]) = (evaluate(self.numerator, x, d), evaluate(self.kernel, x, d));
        let scaled = h.mul(&self.scale);
        let derivative = n_slope.mul(&h).sub(&n.mul(&h_slope).twice());
        Point { x: n.mul(&scaled), y: derivative.mul(y).mul(d), z: h.square().mul(&scaled).mul(d) }
    }
}

/// A polynomial and its derivative at x/d, each times d to the power of its degree.
fn evaluate<F: Coordinate>(coefficients: &[F], x: &F, d: &F) -> [F; 2] {
    let (top, next) = (&coefficients[coefficients.len() - 1], &coefficients[coefficients.len() - 2]);
    let mut value = top.mul(x).add(&next.mul(d));
    let mut slope = *top;
    let mut power = *d;
    for coefficient in coefficients.iter().rev().skip(2) {
        (slope, power) = (slope.mul(x).add(&value), power.mul(d));
        value = value.mul(x).add(&coefficient.mul(&power));
    }
    [value, slope]
}
