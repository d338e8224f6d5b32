//! Inversion modulo q, by two runs of [divsteps](super::jump) on the modulus and y times some a.
//!
//! After 2p - 1 steps f is cy^p, and it is also vya in the ring, where v is the upper right entry of the steps' matrix. Later
//! steps change only the scale. So if a is y^p times the number to invert, the inverse is vy/c. To keep f, g and that column whole at each jump would take half as many products again.

use super::divsteps::{Divsteps, Part};
use super::residues::{Bounded, Residues};
use super::{Parameters, Poly, Ring};
use arith::cpu::{I16Arithmetic, I16Lanes, with_i16_lanes};

impl<R: Parameters> Ring<R> {
    /// Modulo q, where the ring is a field. The input must be centred, and not zero.
    #[inline(never)]
    pub fn invert(&self, input: &Poly) -> Poly {
        let p = R::P;
        let run = &mut Divsteps::new(self);
        let a = &mut input.clone();
        // y^p = 1 + y.
        a[1..p].iter_mut().zip(input.iter()).for_each(|(sum, &term)| *sum = sum.wrapping_add(term));
        a[..2].iter_mut().for_each(|sum| *sum = sum.wrapping_add(input[p - 1]));
        self.map_affine(a, 1, 0);

        let (pair, column) = (&mut [Poly::ZERO, Poly::ZERO], &mut [Poly::ZERO, Poly::ZERO]);
        (pair[0][0], pair[0][1], pair[0][p]) = (-1, -1, 1);
        pair[1][1..=p].copy_from_slice(&a[..p]);
        let tops = run.take(pair);
        run.multiply_out(Part::SecondColumn, column);

        // The column gives f and g up to a multiple of the modulus, which their top coefficients fix.
        for ((poly, entry), top) in pair.iter_mut().zip(&*column).zip(tops) {
            *poly = self.mul(entry, a);
            (poly[0], poly[1]) = (poly[0].wrapping_sub(top), poly[1].wrapping_sub(top));
            self.map_affine(poly, 1, 0);
            poly[p] = top;
        }
        let [c, _] = run.take(pair);
        run.multiply_out(Part::FirstRow, pair);

        pair.iter_mut().zip(&*column).for_each(|(poly, entry)| self.mul_assign(poly, entry));
        let mut inverse = Poly::ZERO;
        with_i16_lanes!(self.cpu, |lanes| {
            let residues = Residues::<R, _>::new(lanes);
            let scale = residues.reciprocal(c);
            let terms = pair[0].as_chunks().0.iter().zip(pair[1].as_chunks().0);
            for (out, (first, second)) in inverse.as_chunks_mut().0.iter_mut().zip(terms) {
                let vy = Bounded { value: lanes.add(lanes.load(first), lanes.load(second)), most: R::Q.into() };
                *out = lanes.store(residues.centre(residues.mul(vy, scale).value));
            }
        });
        inverse
    }
}

impl<R: Parameters, L: I16Lanes> Residues<R, L> {
    /// `2^16 / a`, centred, in every lane.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reciprocal(self, a: i16) -> L::I16s {
        // The power q - 2 takes q - 3 products, each of which divides by 2^16: that comes to 2^32 times 1/a.
        let (a, one) = (self.lanes.splat(a), self.lanes.splat(1));
        let mut power = a;
        for bit in (0..(R::Q - 2).ilog2()).rev() {
            power = self.centred_product(power, power);
            if (R::Q - 2) >> bit & 1 == 1 {
                power = self.centred_product(power, a);
            }
        }
        self.centred_product(power, one)
    }

    #[inline(always)]
    fn centred_product(self, a: L::I16s, b: L::I16s) -> L::I16s {
        self.centre(self.mul(Bounded { value: a, most: Self::HALF }, b).value)
    }
}
