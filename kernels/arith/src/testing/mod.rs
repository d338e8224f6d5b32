//! Seeded inputs, and the tests that every field, system or group takes.

pub mod agreement;
pub mod edwards;
pub mod field;
pub mod files;
pub mod kem;
pub mod rfc7748;
pub mod seeded_kem;
pub mod sign;

use std::{vec, vec::Vec};

use crate::cpu::bounds_model::BoundsModel;
use crate::curve::sums::Method;
use crate::field::dispatch::Representations;
use crate::field::inversion::Fraction;
use crate::field::{Field, Words};

pub const METHODS: [Method; 5] =
    [Method::ConstantTime, Method::Vartime, Method::StrausVartime, Method::BosCosterVartime, Method::PippengerVartime];

/// Runs `$body`, which uses the software lanes, in a test whose name has `within_bounds`.
///
/// Those tests are the same in every build, and take the longest to compile. So a run that skips them may set
/// `CURVET_NO_BOUNDS_MODEL` to leave them out.
#[macro_export]
macro_rules! with_bounds_model {
    ($body:expr) => {
        if const { option_env!("CURVET_NO_BOUNDS_MODEL").is_some() } {
            panic!("CURVET_NO_BOUNDS_MODEL was set")
        } else {
            $body
        }
    };
}
pub use with_bounds_model;

/// SplitMix64.
pub struct Seeded(u64);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn words<W: Words>(&mut self) -> W {
        let mut words = W::small(0);
        words.as_mut().fill_with(|| self.word());
        words
    }

    /// Mostly words at which carries start and stop.
    pub fn edge_words<W: Words>(&mut self) -> W {
        let mut words = W::small(0);
        let fill = [0, u64::MAX][self.word() as usize % 2];
        words.as_mut().fill_with(|| match self.word() % 12 {
            0 => self.word(),
            1 => fill ^ (self.word() % 40),
            2 => fill ^ 1 << 32,
            3 => fill ^ 1 << 63,
            4 => fill ^ u64::MAX << 32,
            5 => !fill,
            _ => fill,
        });
        words
    }
}

impl crate::Random for Seeded {
    fn fill(&mut self, out: &mut [u8]) -> Result<(), crate::RandomError> {
        out.fill_with(|| self.word() as u8);
        Ok(())
    }
}

/// A test for each of a module's generic functions.
#[macro_export]
macro_rules! instantiate {
    ($module:ident, $($subject:ty),+: $test:ident($($argument:expr),*) $(, $($rest:tt)*)?) => {
        #[test]
        fn $test() {
            $module::$test::<$($subject),+>($($argument),*);
        }
        $crate::testing::instantiate!($module, $($subject),+: $($($rest)*)?);
    };
    ($module:ident, $($subject:ty),+:) => {};
}
pub use instantiate;

/// What `write` leaves in a buffer that was not zeros.
pub fn written(length: usize, write: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let mut out = vec![0xa5; length];
    write(&mut out);
    out
}

/// The quotients that `kernel` leaves in `count` fractions.
pub fn quotients<P: Representations, const K: usize>(
    count: usize,
    kernel: impl FnOnce(&mut [Fraction<P::Words, K>]),
) -> Vec<[P::Words; K]> {
    let mut out = vec![Fraction::zeros(); count];
    kernel(&mut out);
    out.iter().map(|it| it.numerators.map(|numerator| P::divide(&numerator, &P::canonical(it.denominator)))).collect()
}

/// Runs `$body` with `$across` and `$within` as each vector representation of a field, on the software lanes.
#[macro_export]
macro_rules! on_bounds_model {
    ($field:ty, |$across:ident, $within:ident| $body:expr) => {
        $crate::testing::with_bounds_model!({
            use $crate::cpu::bounds_model::BoundsModel;
            use $crate::field::Field;
            use $crate::field::dispatch::Representations;
            let $across = <$field as Representations>::Doubles::new(BoundsModel::<8>);
            let $within = <$field as Representations>::Doubles::new(BoundsModel::<4>);
            $body;
            let $within = <$field as Representations>::for_avx512_singles(BoundsModel::<4>, BoundsModel::<4>);
            $body;
            let $across = <$field as Representations>::Ifma::new(BoundsModel::<8>);
            let $within = <$field as Representations>::Ifma::new(BoundsModel::<4>);
            $body;
            let $across = <$field as Representations>::for_full_width_ifma(BoundsModel::<8>);
            $body;
            let $across = <$field as Representations>::Limbs32::new(BoundsModel::<8>);
            let $within = <$field as Representations>::Limbs32::new(BoundsModel::<4>);
            $body;
        })
    };
}
pub use on_bounds_model;

/// A field's IFMA limbs on eight software lanes, for a single item's [form in those](crate::field::dispatch::QuadKernel::enter_oct).
pub fn eight_lanes<P: Representations>() -> impl Field<Of = P, Lanes = BoundsModel<8>> {
    P::for_full_width_ifma(BoundsModel)
}
