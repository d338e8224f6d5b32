//! Runs a generic kernel in the form that [the table](super::choice) chooses for this core.

use core::ops::Range;

use super::choice::{BatchGain, Form, Forms, Job, Size, most_single_calls};
use super::{Field, FiniteField};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use crate::cpu::arm::NeonLanes;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::cpu::x86::{Ymm, Zmm};
use crate::cpu::{Cpu, Gpr, I32Lanes, OctLanes, Portable, QuadLanes};
use crate::cpu::{FloatLanes, IfmaLanes, PairedLanes, TwoLanes};

/// A field's representation for each kind of multiplier.
pub trait Representations: FiniteField {
    type Saturated<S: Gpr>: Field<Of = Self, Lanes = S>;
    type Limbs32<L: I32Lanes>: Field<Of = Self, Lanes = L>;
    type Doubles<L: FloatLanes>: Field<Of = Self, Lanes = L>;
    type Ifma<L: IfmaLanes>: Field<Of = Self, Lanes = L>;

    /// The field for a 64-bit multiplier without ADX. `cargo xtask multipliers` chose it.
    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn for_portable_words() -> impl Field<Of = Self> {
        Self::Saturated::new(Portable)
    }

    /// The field for one item in eight lanes of doubles, given the lanes of AVX2 and pairs of lanes. Only a long field has
    /// limbs to share between a pair.
    #[inline(always)]
    fn for_avx512_singles(
        four: impl FloatLanes + QuadLanes,
        _pairs: impl PairedLanes,
    ) -> impl Field<Of = Self, Lanes: QuadLanes> {
        Self::Doubles::new(four)
    }

    /// The field for eight lanes of IFMA on a Zen 5, which also multiplies whole words cheaply.
    #[inline(always)]
    fn for_full_width_ifma<L: IfmaLanes>(lanes: L) -> impl Field<Of = Self, Lanes = L> {
        Self::Ifma::new(lanes)
    }

    /// The field for batches on NEON, given the lanes of one register and of two. `cargo xtask estimate` chose it.
    #[inline(always)]
    fn for_neon_batches(_two: impl I32Lanes, four: impl I32Lanes) -> impl Field<Of = Self> {
        Self::Limbs32::new(four)
    }

    /// `numerator / denominator`, or zero if the denominator is. Needs a canonical denominator; the result is canonical.
    fn divide(numerator: &Self::Words, denominator: &Self::Words) -> Self::Words;
}

/// Work that gives each lane an item of its own, and so runs on any field. `run` must be forced inline.
pub trait Kernel<P: FiniteField>: Sized {
    type Output;

    fn run<F: Field<Of = P>>(self, field: F) -> Self::Output;

    #[inline(always)]
    fn enter<F: Field<Of = P>>(self, field: F) -> Self::Output {
        field.enter(
            #[inline(always)]
            move || self.run(field),
        )
    }
}

/// A kernel that has a second form, for one item spread over four lanes. `run_quad` must be forced inline.
pub trait QuadKernel<P: FiniteField>: Kernel<P> {
    /// The job by which [the table](super::choice) chooses this kernel's form.
    const JOB: Job = Job::FourLaneFormula;

    fn run_quad<F: Field<Of = P, Lanes: QuadLanes>>(self, field: F) -> Self::Output;

    #[inline(always)]
    fn enter_quad<F: Field<Of = P, Lanes: QuadLanes>>(self, field: F) -> Self::Output {
        field.enter(
            #[inline(always)]
            move || self.run_quad(field),
        )
    }

    /// Runs one item in eight lanes. Unless the kernel has a formula for them, each half does the same.
    #[inline(always)]
    fn enter_oct<F: Field<Of = P, Lanes: OctLanes + QuadLanes>>(self, field: F) -> Self::Output {
        self.enter_quad(field)
    }

    /// Runs one item in two lanes and general registers. Unless the kernel has a formula for them, the second lane is idle.
    #[inline(always)]
    fn enter_two(self, lanes: impl TwoLanes) -> Self::Output
    where
        P: Representations,
    {
        self.enter(P::Limbs32::new(lanes))
    }
}

/// Runs on general registers.
pub fn on_gprs<P: Representations, K: Kernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = cpu.adx() {
        return kernel.enter(P::Saturated::new(adx));
    }
    #[cfg(feature = "testing")]
    if cpu == Cpu::MODEL_OF_32_BITS {
        return crate::testing::with_bounds_model!(
            kernel.enter(P::Limbs32::new(crate::cpu::bounds_model::BoundsModel::<1>))
        );
    }
    let _ = cpu;
    #[cfg(target_pointer_width = "64")]
    return kernel.enter(P::for_portable_words());
    #[cfg(not(target_pointer_width = "64"))]
    kernel.enter(P::Limbs32::new(Portable))
}

/// Whether the table gives `$job` this form on this core. It is a constant, and its kernel is not compiled, if no core has it.
#[allow(unused_macros, reason = "some targets have no vectors")]
macro_rules! is_chosen {
    ($form:ident, $job:expr, $cpu:ident) => {
        const { Forms::of($job, Size::of::<P>()).include(Form::$form) }
        &&const { Forms::of($job, Size::of::<P>()) }.on($cpu.core()) == Form::$form
    };
}

/// Runs one item as soon as possible.
pub fn single<P: Representations, K: QuadKernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if is_chosen!(EightIfma, K::JOB, cpu)
        && let Some(ifma) = cpu.ifma()
    {
        return kernel.enter_oct(P::for_full_width_ifma(Zmm::<_, 8>(ifma)));
    } else if is_chosen!(FourIfma, K::JOB, cpu)
        && let Some(ifma) = cpu.ifma()
    {
        return kernel.enter_quad(P::Ifma::new(Ymm(ifma)));
    } else if is_chosen!(EightDoubles, K::JOB, cpu)
        && let Some((avx2, avx512)) = cpu.avx2().zip(cpu.avx512())
    {
        return kernel.enter_quad(P::for_avx512_singles(Ymm(avx2), Zmm::<_, 4>(avx512)));
    } else if is_chosen!(FourDoubles, K::JOB, cpu)
        && let Some(avx2) = cpu.avx2()
    {
        return kernel.enter_quad(P::Doubles::new(Ymm(avx2)));
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if is_chosen!(Neon, K::JOB, cpu)
        && let Some(neon) = cpu.neon()
    {
        return kernel.enter_quad(P::Limbs32::new(NeonLanes::<2>(neon)));
    } else if is_chosen!(NeonBesideGprs, K::JOB, cpu)
        && let Some(neon) = cpu.neon()
    {
        return kernel.enter_two(NeonLanes::<1>(neon));
    }
    on_gprs(cpu, kernel)
}

/// Runs one item, of a kernel that has no form in four lanes.
pub fn serial<P: Representations, K: Kernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if is_chosen!(FourIfma, Job::Serial, cpu)
        && let Some(ifma) = cpu.ifma()
    {
        return kernel.enter(P::Ifma::new(Ymm(ifma)));
    }
    on_gprs(cpu, kernel)
}

/// Runs as many items as there are lanes, side by side.
pub fn across<P: Representations, K: Kernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if is_chosen!(EightIfma, Job::Batch, cpu)
        && let Some(ifma) = cpu.ifma()
    {
        let lanes = Zmm::<_, 8>(ifma);
        let is_full_width = cpu.core() == crate::cpu::Core::IfmaAtFullWidth;
        return if is_full_width {
            kernel.enter(P::for_full_width_ifma(lanes))
        } else {
            kernel.enter(P::Ifma::new(lanes))
        };
    } else if is_chosen!(EightDoubles, Job::Batch, cpu)
        && let Some(avx512) = cpu.avx512()
    {
        return kernel.enter(P::Doubles::new(Zmm::<_, 8>(avx512)));
    } else if is_chosen!(FourDoubles, Job::Batch, cpu)
        && let Some(avx2) = cpu.avx2()
    {
        return kernel.enter(P::Doubles::new(Ymm(avx2)));
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if is_chosen!(Neon, Job::Batch, cpu)
        && let Some(neon) = cpu.neon()
    {
        return kernel.enter(P::for_neon_batches(NeonLanes::<1>(neon), NeonLanes::<2>(neon)));
    }
    on_gprs(cpu, kernel)
}

/// How a group of items uses lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// One item, by [`single`].
    Within,
    /// An item in each lane, by [`across`].
    Across,
}

pub fn run<P: Representations, K: QuadKernel<P>>(cpu: Cpu, spread: Spread, kernel: K) -> K::Output {
    match spread {
        Spread::Within => single(cpu, kernel),
        Spread::Across => across(cpu, kernel),
    }
}

/// [`run`], for a kernel that has no form in four lanes.
pub fn run_plain<P: Representations, K: Kernel<P>>(cpu: Cpu, spread: Spread, kernel: K) -> K::Output {
    match spread {
        Spread::Within => serial(cpu, kernel),
        Spread::Across => across(cpu, kernel),
    }
}

/// Cuts a batch into full vectors and a tail, which goes to whichever is cheaper: a padded vector or single calls.
pub fn groups<P: Representations>(
    cpu: Cpu,
    items: usize,
    gain: BatchGain,
) -> impl Iterator<Item = (Range<usize>, Spread)> {
    let width = batch_width::<P>(cpu);
    let most_singles = most_single_calls(cpu.core(), Size::of::<P>(), gain).min(width - 1);
    let mut rest = 0..items;
    core::iter::from_fn(move || {
        let (count, spread) = if rest.len() <= most_singles { (1, Spread::Within) } else { (width, Spread::Across) };
        let first = rest.next()?;
        rest.start = items.min(first + count);
        Some((first..rest.start, spread))
    })
}

/// The number of lanes on which [`across`] runs.
pub fn batch_width<P: Representations>(cpu: Cpu) -> usize {
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if let Some(neon) = cpu.neon() {
        return P::for_neon_batches(NeonLanes::<1>(neon), NeonLanes::<2>(neon)).width();
    }
    match const { Forms::of(Job::Batch, Size::of::<P>()) }.on(cpu.core()) {
        Form::EightIfma | Form::EightDoubles => 8,
        Form::FourIfma | Form::FourDoubles => 4,
        Form::Gprs | Form::Neon | Form::NeonBesideGprs => 1,
    }
}
