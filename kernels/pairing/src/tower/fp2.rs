//! The quadratic extension.

use super::{Coordinate, Tower, Unreduced};
use arith::cpu::Gpr;
use arith::field::residue::{Characteristic, Fp, Wide, on_multiplier};

/// `re + im * i`.
#[derive(Clone, Copy)]
pub struct Fp2<P: Characteristic> {
    pub re: Fp<P>,
    pub im: Fp<P>,
}

/// In a product of reduced elements, `re` is from -1 to 1 and `im` from 0 to 2. Times ξ, they are from -2 to 1 and from
/// -1 to 2.
#[derive(Clone, Copy)]
pub struct Wide2<P: Characteristic> {
    re: Wide<P>,
    im: Wide<P>,
}

impl<P: Characteristic<Words = [u64; N]>, const N: usize> Fp2<P> {
    /// See [`Fp::hex`].
    pub const fn hex(re: &str, im: &str) -> Self {
        Self { re: Fp::hex(re), im: Fp::hex(im) }
    }
}

impl<P: Tower> Fp2<P> {
    #[inline(never)]
    pub fn mul_by_xi(&self) -> Self {
        Self { re: self.re.sub(&self.im), im: self.re.add(&self.im) }
    }

    /// Multiplies by 1 - i, which is 2/ξ.
    #[inline(never)]
    pub fn mul_by_conjugate_of_xi(&self) -> Self {
        Self { re: self.re.add(&self.im), im: self.im.sub(&self.re) }
    }

    pub fn scale(&self, factor: &Fp<P>) -> Self {
        Self { re: self.re.mul(factor), im: self.im.mul(factor) }
    }

    fn norm(&self) -> Fp<P> {
        self.re.square().add(&self.im.square())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mul_on(&self, gpr: impl Gpr, other: &Self) -> Wide2<P> {
        let sums = (self.re.add_unreduced(&self.im), other.re.add_unreduced(&other.im));
        let real = self.re.mul_on(gpr, &other.re);
        let imaginary = self.im.mul_on(gpr, &other.im);
        let cross = sums.0.mul_on(gpr, &sums.1);
        Wide2 { im: cross.sub(&real).sub(&imaginary), re: real.sub(&imaginary) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn square_on(&self, gpr: impl Gpr) -> Wide2<P> {
        let Self { re, im } = self;
        Wide2 { re: re.add_unreduced(im).mul_on(gpr, &re.sub(im)), im: re.add_unreduced(re).mul_on(gpr, im) }
    }
}

impl<P: Tower> Wide2<P> {
    /// `self + ξ * other`.
    #[inline(never)]
    pub fn add_xi_times(&self, other: &Self) -> Self {
        Self { re: self.re.add(&other.re).sub(&other.im), im: self.im.add(&other.re).add(&other.im) }
    }

    /// `self - a - b`.
    #[inline(never)]
    pub fn sub_both(&self, a: &Self, b: &Self) -> Self {
        Self { re: self.re.sub(&a.re).sub(&b.re), im: self.im.sub(&a.im).sub(&b.im) }
    }

    /// See [`Wide::lifted`].
    #[inline(never)]
    pub fn lifted(&self) -> Self {
        Self { re: self.re.lifted(), im: self.im.lifted() }
    }
}

impl<P: Tower> Unreduced<Fp2<P>> for Wide2<P> {
    #[inline(never)]
    fn add(&self, other: &Self) -> Self {
        Self { re: self.re.add(&other.re), im: self.im.add(&other.im) }
    }

    #[inline(never)]
    fn sub(&self, other: &Self) -> Self {
        Self { re: self.re.sub(&other.re), im: self.im.sub(&other.im) }
    }

    #[inline(always)]
    fn reduce(&self) -> Fp2<P> {
        on_multiplier!(gpr, a = self => Fp2 { re: a.re.reduce_on(gpr), im: a.im.reduce_on(gpr) })
    }
}

impl<P: Tower> Coordinate for Fp2<P> {
    type Over = P;
    type Wide = Wide2<P>;
    const DEGREE: usize = 2;
    const ZERO: Self = Self { re: Fp::ZERO, im: Fp::ZERO };
    const ONE: Self = Self { re: Fp::ONE, im: Fp::ZERO };

    #[inline(always)]
    fn part(&self, k: usize) -> &Fp<P> {
        if k == 0 { &self.re } else { &self.im }
    }

    #[inline(always)]
    fn from_parts(mut part: impl FnMut(usize) -> Fp<P>) -> Self {
        Self { re: part(0), im: part(1) }
    }

    #[inline(never)]
    fn add(&self, other: &Self) -> Self {
        Self { re: self.re.add(&other.re), im: self.im.add(&other.im) }
    }

    #[inline(never)]
    fn add_unreduced(&self, other: &Self) -> Self {
        Self { re: self.re.add_unreduced(&other.re), im: self.im.add_unreduced(&other.im) }
    }

    #[inline(never)]
    fn sub(&self, other: &Self) -> Self {
        Self { re: self.re.sub(&other.re), im: self.im.sub(&other.im) }
    }

    #[inline(always)]
    fn mul(&self, other: &Self) -> Self {
        on_multiplier!(gpr, product = &self.mul_wide(other) => {
            Self { re: product.re.reduce_on(gpr), im: product.im.reduce_positive_on(gpr) }
        })
    }

    #[inline(always)]
    fn square(&self) -> Self {
        on_multiplier!(gpr, a = self => {
            let Wide2 { re, im } = a.square_on(gpr);
            Self { re: re.reduce_positive_on(gpr), im: im.reduce_positive_on(gpr) }
        })
    }

    #[inline(always)]
    fn mul_wide(&self, other: &Self) -> Wide2<P> {
        on_multiplier!(gpr, a = self, b = other => a.mul_on(gpr, b))
    }

    #[inline(always)]
    fn square_wide(&self) -> Wide2<P> {
        on_multiplier!(gpr, a = self => a.square_on(gpr))
    }

    fn invert(&self) -> Self {
        self.conjugate().scale(&self.norm().invert())
    }

    /// By two exponentiations in Fp. The ratio is g/n with n in Fp, and the real part of its root is √(h/2n), where
    /// h = re g ± |g|. The other choice of sign exchanges the two parts.
    fn roots_of_ratios<const N: usize>(ratios: &[[Self; 2]; N]) -> [(u64, Self); N] {
        let ratios = ratios.map(|[u, v]| (u.mul(&v.conjugate()), v.norm()));
        let magnitudes = Fp::roots_of_ratios(&ratios.map(|(g, _)| [g.norm(), Fp::ONE]));
        let parts: [_; N] = core::array::from_fn(|i| {
            let ((g, n), (is_square, magnitude)) = (&ratios[i], &magnitudes[i]);
            // ξ has the norm 2.
            let g = Self::select(*is_square, &g.mul_by_xi(), g);
            let magnitude = Fp::select(*is_square, &magnitude.mul(&P::ROOT_OF_MINUS_TWO), magnitude);
            let h = g.re.add(&magnitude);
            let h = Fp::select(h.zero_mask(), &h, &g.re.sub(&magnitude));
            (Self { re: h, im: g.im }, h.twice().mul(n), n)
        });
        let powers = Fp::inverse_roots(&parts.map(|(_, two_h_n, n)| two_h_n.mul(&n.square())));
        core::array::from_fn(|i| {
            let (multiple, two_h_n, n) = &parts[i];
            let factor = powers[i].mul(n);
            let root = multiple.scale(&factor);
            let is_in_order = two_h_n.mul(&factor.square()).equal_mask(&Fp::ONE);
            (magnitudes[i].0, Self::select(is_in_order, &Self { re: root.im, im: root.re.negate() }, &root))
        })
    }
}
