//! The list of contestants, and how one is checked and timed.

use std::hint::black_box;

use timing::Runner;

use crate::rivals::{Karatsuba, Schoolbook};
use arith::cpu::{Cpu, Lanes, Portable};
use arith::field::dispatch::Representations;
use arith::field::unsaturated::Unsaturated;
use arith::field::{Field, FiniteField, Operand, Prime, words::transpose};
use curve448::field::P448;
use curve41417::field::P41417;
#[cfg(target_arch = "aarch64")]
use {crate::rivals::TwoLevels, arith::cpu::arm::NeonLanes, arith::field::limbs32::Limbs32};

/// A product that is fit to multiply again.
#[inline(always)]
fn mul<F: Field>(field: F, a: &F::Limbs, b: &F::Limbs) -> F::Limbs {
    field.to_operand(field.mul(a, b))
}

fn unpack<F: Field<Of: Prime<Words = [u64; 7]>>>(field: F, number: [u64; 7]) -> F::Limbs {
    field.unpack(&transpose(field.lanes(), &[number])[..7])
}

/// One method, for one field on one back end.
pub struct Entry {
    /// `BACKEND_FIELD_METHOD`, which is also the symbol of a function that takes one product.
    pub name: &'static str,
    /// The products that the function takes side by side.
    pub lanes: usize,
    /// Calls that function. It is missing if this processor cannot run it.
    pub runner: Option<Runner<'static>>,
}

fn number<P: Prime<Words = [u64; 7]>>(seed: u64) -> [u64; 7] {
    P::truncate(core::array::from_fn(|i| (seed + i as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23)))
}

/// Compares a chain of products with the library's portable ones.
fn check<F: Field<Of: Prime<Words = [u64; 7]>>, P: Representations<Words = [u64; 7]>>(name: &str, lanes: F::Lanes) {
    let (field, reference, numbers) = (F::new(lanes), P::Saturated::new(Portable), [1, 9].map(number::<F::Of>));
    let (mut found, mut expected) =
        (numbers.map(|it| unpack(field, it)), numbers.map(|it| Operand::load(reference, &[it])));
    for _ in 0..200 {
        found = [found[1], mul(field, &found[0], &found[1])];
        expected = [expected[1], (&expected[0] * &expected[1]).to_operand()];
    }
    let mut last = [[0; 7]];
    field.pack(&found[1], &mut last);
    assert_eq!(F::Of::canonical(last[0]), expected[1].canonical(), "{name} is wrong");
}

type Product<F> = unsafe fn(<F as Field>::Lanes, &mut <F as Field>::Limbs, &[<F as Field>::Limbs; 2]);

/// No product waits for another, as in a formula that is well ordered.
fn runner<F: Field<Of: Prime<Words = [u64; 7]>> + 'static>(lanes: F::Lanes, product: Product<F>) -> Runner<'static> {
    Box::new(move |calls| {
        let factors = [1, 9].map(|seed| unpack(F::new(lanes), number::<F::Of>(seed)));
        let mut out = factors[0];
        for _ in 0..calls {
            // SAFETY: `lanes` proves the function's features.
            unsafe { product(lanes, black_box(&mut out), black_box(&factors)) };
        }
    })
}

/// For each back end: its lanes, those to check on, the features to compile for, and its methods on lanes `L`.
macro_rules! contest {
    ($entries:ident, $($lanes:ty = $token:expr, $software:ty = $checked:expr, $(#[$features:meta])* { $($methods:tt)* };)*) => {$(
        contest!(@methods $entries, $lanes = $token, $software = $checked, [$(#[$features])*] { $($methods)* });
    )*};
    (@methods $entries:ident, $lanes:ty = $token:expr, $software:ty = $checked:expr, $features:tt
        { $($name:ident $prime:ident: $method:ty),+ $(,)? }) => {$({
        type On<L> = $method;
        contest!(@function $features $name, $lanes, On<$lanes>);
        // An optimised build would spend minutes on the software lanes.
        if cfg!(debug_assertions) {
            check::<On<$software>, $prime>(stringify!($name), $checked);
        }
        let runner = $token.map(|lanes| runner::<On<$lanes>>(lanes, $name));
        $entries.push(Entry { name: stringify!($name), lanes: <$lanes>::COUNT, runner });
    })+};
    (@function [$(#[$features:meta])*] $name:ident, $lanes:ty, $method:ty) => {
        $(#[$features])*
        #[unsafe(no_mangle)]
        #[inline(never)]
        fn $name(lanes: $lanes, out: &mut <$method as Field>::Limbs, [a, b]: &[<$method as Field>::Limbs; 2]) {
            *out = mul(<$method>::new(lanes), a, b);
        }
    };
}

type Saturated<P, S> = <P as Representations>::Saturated<S>;

/// Every contestant for this architecture. A debug build first checks each, if need be on software lanes.
pub fn entries() -> Vec<Entry> {
    let (cpu, mut entries) = (Cpu::current(), Vec::new());
    contest! { entries,
        Portable = Some(Portable), Portable = Portable, {
            portable_curve41417_schoolbook P41417: Saturated<P41417, L>,
            portable_curve41417_karatsuba P41417: Unsaturated<P41417, L>,
            portable_x448_schoolbook P448: Saturated<P448, L>,
            portable_x448_karatsuba P448: Unsaturated<P448, L>,
        };
    }
    #[cfg(target_arch = "x86_64")]
    {
        use arith::cpu::bounds_model::arrays::Arrays;
        use arith::cpu::x86::{Adx, Avx2, Avx512, Ifma as HasIfma, Ymm, Zmm};
        use arith::field::{doubles::Doubles, ifma::Ifma};
        contest! { entries,
            Adx = cpu.adx(), Portable = Portable, #[target_feature(enable = "adx,bmi1,bmi2")] {
                adx_curve41417_schoolbook P41417: Saturated<P41417, L>,
                adx_curve41417_karatsuba P41417: Unsaturated<P41417, L>,
                adx_x448_schoolbook P448: Saturated<P448, L>,
                adx_x448_karatsuba P448: Unsaturated<P448, L>,
            };
            Ymm<Avx2> = cpu.avx2().map(Ymm), Arrays<4> = Arrays, #[target_feature(enable = "avx2,fma")] {
                avx2_curve41417_schoolbook P41417: Doubles<Schoolbook<P41417>, L, 10>,
                avx2_curve41417_karatsuba P41417: Doubles<Karatsuba<P41417>, L, 10>,
                avx2_curve41417_variant P41417: Doubles<P41417, L, 10>,
                avx2_x448_schoolbook P448: Doubles<Schoolbook<P448>, L, 10>,
                avx2_x448_karatsuba P448: Doubles<Karatsuba<P448>, L, 10>,
                avx2_x448_variant P448: Doubles<P448, L, 10>,
            };
            Zmm<Avx512> = cpu.avx512().map(Zmm), Arrays<4> = Arrays, #[target_feature(enable = "avx512dq,avx512vl")] {
                avx512_curve41417_schoolbook P41417: Doubles<Schoolbook<P41417>, L, 10>,
                avx512_curve41417_karatsuba P41417: Doubles<Karatsuba<P41417>, L, 10>,
                avx512_curve41417_variant P41417: Doubles<P41417, L, 10>,
                avx512_x448_schoolbook P448: Doubles<Schoolbook<P448>, L, 10>,
                avx512_x448_karatsuba P448: Doubles<Karatsuba<P448>, L, 10>,
                avx512_x448_variant P448: Doubles<P448, L, 10>,
            };
            Zmm<HasIfma> = cpu.ifma().map(Zmm), Arrays<4> = Arrays, #[target_feature(enable = "avx512dq,avx512vl,avx512ifma")] {
                ifma_curve41417_schoolbook P41417: Ifma<P41417, L, 8>,
                ifma_curve41417_karatsuba P41417: Ifma<Karatsuba<P41417>, L, 10>,
                ifma_x448_schoolbook P448: Ifma<Schoolbook<P448>, L, 10>,
                ifma_x448_karatsuba P448: Ifma<P448, L, 10>,
            };
        }
    }
    #[cfg(target_arch = "aarch64")]
    contest! { entries,
        NeonLanes<2> = cpu.neon().map(NeonLanes), NeonLanes<2> = NeonLanes(cpu.neon().expect("NEON is allowed")), {
            neon_curve41417_schoolbook P41417: Limbs32<Schoolbook<P41417>, L, 16, 8>,
            neon_curve41417_karatsuba P41417: Limbs32<Karatsuba<P41417>, L, 16, 8>,
            neon_curve41417_variant P41417: Limbs32<P41417, L, 16, 8>,
            neon_x448_schoolbook P448: Limbs32<Schoolbook<P448>, L, 16, 8>,
            neon_x448_karatsuba P448: Limbs32<P448, L, 16, 8>,
            neon_x448_variant P448: Limbs32<TwoLevels<P448>, L, 16, 8>,
        };
    }
    entries
}
