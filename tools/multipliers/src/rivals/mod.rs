//! The methods for vector lanes that the library does not use. Each is a prime again, with another `Radix`.

use core::marker::PhantomData;

use arith::cpu::I32Lanes;
use arith::field::karatsuba::{Modulus, schoolbook};
use arith::field::limbs32::{self, Halves};
use arith::field::{FiniteField, Prime};
use curve448::field::P448;
use curve41417::field::P41417;

#[derive(Clone, Copy)]
pub struct Schoolbook<P>(PhantomData<P>);
/// One level of reduced refined Karatsuba.
#[derive(Clone, Copy)]
pub struct Karatsuba<P>(PhantomData<P>);
/// Refined Karatsuba within the halves too.
#[cfg_attr(not(target_arch = "aarch64"), allow(dead_code))]
#[derive(Clone, Copy)]
pub struct TwoLevels<P>(PhantomData<P>);

macro_rules! same_prime {
    ($($method:ident),+) => {$(
        impl<P: Prime> FiniteField for $method<P> {
            type Words = P::Words;

            fn canonical(number: P::Words) -> P::Words {
                P::canonical(number)
            }
        }

        impl<P: Prime> Prime for $method<P> {
            const BITS: u32 = P::BITS;
            const EXCESS: P::Words = P::EXCESS;
        }
    )+};
}
same_prime!(Schoolbook, Karatsuba, TwoLevels);

macro_rules! limbs32_rivals {
    ($($method:ident<$prime:ident>: |$lanes:ident, $a:ident, $b:ident| $columns:expr;)+) => {$(
        impl limbs32::Radix<16> for $method<$prime> {
            const MODULUS: Modulus = $prime::MODULUS;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn columns<L: I32Lanes, const SQUARE: bool>($lanes: L, $a: &[L::Limb; 16], $b: &[L::Limb; 16]) -> [L::Vector; 16] {
                $columns
            }
        }
    )+};
}

limbs32_rivals! {
    Schoolbook<P41417>: |lanes, a, b| schoolbook::<_, 8, 16>(Halves::<L, true, false>(lanes), a, b, Self::MODULUS);
    Karatsuba<P41417>: |lanes, a, b| Halves::<L, true, false>(lanes).columns::<SQUARE>(a, b, Self::MODULUS);
    Schoolbook<P448>: |lanes, a, b| schoolbook::<_, 8, 16>(Halves::<L, false, false>(lanes), a, b, Self::MODULUS);
    TwoLevels<P448>: |lanes, a, b| Halves::<L, false, true>(lanes).columns::<SQUARE>(a, b, Self::MODULUS);
}

#[cfg(target_arch = "x86_64")]
mod x86;
