//! Two words, as an [`Fp`] holds them. Operands and products alike are at most p.

use super::extension::Base;
use super::{Fp, Fp2, M127};
use arith::cpu::Gpr;
use arith::field::Field;

#[derive(Clone, Copy)]
pub struct Saturated<S>(S);

/// Methods that are a function of `adx` if the processor allows, and otherwise the `Fp` method of the same name.
macro_rules! operations {
    ($($name:ident($($operand:ident),+)),+) => {$(
        #[cfg_attr(not(debug_assertions), inline(always))]
        fn $name(self, $($operand: &[u64; 2]),+) -> [u64; 2] {
            #[cfg(target_arch = "x86_64")]
            if let Some(adx) = self.0.adx() {
                return super::adx::$name(adx, $(*$operand),+);
            }
            #[allow(unused_imports)]
            use core::ops::{Add, Mul, Sub};
            Fp::$name($(Fp::from_words(*$operand)),+).words()
        }
    )+};
}

impl<S: Gpr> Field for Saturated<S> {
    type Of = M127;
    type Lanes = S;
    type Limbs = [u64; 2];
    const INLINE: bool = true;

    #[inline(always)]
    fn new(gpr: S) -> Self {
        Self(gpr)
    }

    #[inline(always)]
    fn lanes(self) -> S {
        self.0
    }

    #[inline(always)]
    fn unpack(self, words: &[u64]) -> [u64; 2] {
        [words[0], words[1]]
    }

    #[inline(always)]
    fn pack(self, a: &[u64; 2], out: &mut [[u64; 2]]) {
        out[0] = *a;
    }

    operations!(add(a, b), sub(a, b), mul(a, b), square(a));

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn add_multiple(self, product: &[u64; 2], operand: &[u64; 2], factor: u64) -> [u64; 2] {
        self.add(product, &self.mul(operand, &[factor, 0]))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scale(self, a: &[u64; 2], [factor, ..]: [i32; 4]) -> [u64; 2] {
        let product = Fp::from_words(*a) * Fp::new(factor.unsigned_abs().into());
        if factor < 0 { -product } else { product }.words()
    }
}

impl<S: Gpr> Base for Saturated<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn complex_mul(self, a: &[[u64; 2]; 2], b: &[[u64; 2]; 2]) -> [[u64; 2]; 2] {
        #[cfg(target_arch = "x86_64")]
        if let Some(adx) = self.0.adx() {
            let minus_im = (-Fp::from_words(a[1])).words();
            return [super::adx::dot(adx, a[0], minus_im, b), super::adx::dot(adx, a[1], a[0], b)];
        }
        let complex = |[re, im]: [[u64; 2]; 2]| Fp2 { re: Fp::from_words(re), im: Fp::from_words(im) };
        let Fp2 { re, im } = complex(*a).mul_inline(complex(*b));
        [re.words(), im.words()]
    }
}
