//! The ring Z\[x\]/(x^p - x - 1), modulo a prime q and modulo 3. Everything here is constant-time.

mod delta;
mod divsteps;
mod invert_3;
mod invert_q;
mod jump;
mod pair;
mod points;
mod residues;
#[cfg(test)]
mod tests;
mod transform;

use core::cell::RefCell;
use core::marker::PhantomData;
use core::ops::{Deref, DerefMut};

use arith::cpu::{Cpu, I16Arithmetic, I16Lanes, with_i16_lanes};
use residues::Residues;
use transform::Scratch;

/// Every polynomial is padded with zeros to so many coefficients.
pub const PADDED: usize = 768;

pub trait Parameters: Copy + 'static {
    /// A prime below `PADDED`, by less than 48.
    const P: usize;
    /// A prime that is 1 modulo 6, above 4p and below 10,000.
    const Q: i16;
    /// The greatest magnitude of a centred residue. It is a multiple of 3.
    const HALF: i16 = Self::Q / 2;
}

/// Coefficients, lowest first. A move takes time, so an exchange works in place.
#[derive(Clone)]
#[cfg_attr(test, derive(Debug, PartialEq))]
#[repr(align(64))]
pub struct Poly(pub [i16; PADDED]);

impl Poly {
    pub const ZERO: Self = Self([0; PADDED]);
}

impl Deref for Poly {
    type Target = [i16; PADDED];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Poly {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

/// The ring, on the kernels that a processor allows.
pub struct Ring<R> {
    pub cpu: Cpu,
    scratch: RefCell<Scratch>,
    parameters: PhantomData<R>,
}

/// Replaces each sixteen coefficients of a polynomial.
macro_rules! map_in_place {
    ($ring:expr, $poly:expr, |$lanes:ident, $a:ident| $result:expr) => {
        with_i16_lanes!($ring.cpu, |$lanes| {
            for numbers in $poly.as_chunks_mut().0 {
                let $a = $lanes.load(numbers);
                *numbers = $lanes.store($result);
            }
        })
    };
}

/// `a / 3` to nearest, for `|a| < 2^14`.
#[inline(always)]
fn third<L: I16Lanes>(lanes: L, a: L::I16s) -> L::I16s {
    lanes.mul_rounded(a, lanes.splat(10923))
}

impl<R: Parameters> Ring<R> {
    #[inline(always)]
    pub fn new(cpu: Cpu) -> Self {
        Self { cpu, scratch: const { RefCell::new(Scratch::ZEROS) }, parameters: PhantomData }
    }

    /// Modulo q. The factors and the product are centred.
    #[inline(never)]
    pub fn mul_assign(&self, a: &mut Poly, b: &Poly) {
        let scratch = &mut *self.scratch.borrow_mut();
        with_i16_lanes!(self.cpu, |lanes| transform::multiply(Residues::<R, _>::new(lanes), scratch, a, b));
    }

    pub fn mul(&self, a: &Poly, b: &Poly) -> Poly {
        let mut product = a.clone();
        self.mul_assign(&mut product, b);
        product
    }

    /// Modulo 3, with coefficients of -1, 0 and 1. Over the integers the product's are at most 2p, so q does not disturb them.
    pub fn mul_3(&self, a: &Poly, b: &Poly) -> Poly {
        let mut product = a.clone();
        self.mul_assign(&mut product, b);
        self.reduce_3(&mut product);
        product
    }

    /// Modulo 3, with a mask that is set if `a` is a unit.
    #[inline(never)]
    pub fn invert_3(&self, a: &Poly) -> (Poly, u64) {
        let mut inverse = Poly::ZERO;
        let is_unit = with_i16_lanes!(self.cpu, |lanes| invert_3::invert(lanes, R::P, &mut inverse, a));
        (inverse, is_unit)
    }

    /// Reduces coefficients below 2^14 in magnitude to -1, 0 and 1.
    #[inline(never)]
    pub fn reduce_3(&self, poly: &mut Poly) {
        map_in_place!(self, poly, |lanes, a| lanes.sub(a, lanes.mul_low(third(lanes, a), lanes.splat(3))));
    }

    /// Each coefficient to the nearest third of it, plus `offset`. The padding is left with `offset`.
    #[inline(never)]
    pub fn round(&self, poly: &mut Poly, offset: i16) {
        map_in_place!(self, poly, |lanes, a| lanes.add(third(lanes, a), lanes.splat(offset)));
    }

    /// Each coefficient c to the centred residue of `factor * c + offset`, which must fit 16 bits.
    #[inline(never)]
    pub fn map_affine(&self, poly: &mut Poly, factor: i16, offset: i16) {
        map_in_place!(self, poly, |lanes, a| {
            Residues::<R, _>::new(lanes).centre(lanes.add(lanes.mul_low(a, lanes.splat(factor)), lanes.splat(offset)))
        });
        poly[R::P..].fill(0);
    }
}
