//! Runs a generic kernel on the best field that the processor allows.

use core::ops::Range;

use super::{Field, FiniteField};
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use crate::cpu::arm::NeonLanes;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use crate::cpu::x86::{Ymm, Zmm};
use crate::cpu::{Cpu, NarrowLanes, Portable, QuadLanes, Scalar};
#[cfg(any(target_arch = "x86_64", test))]
use crate::cpu::{FloatLanes, IfmaLanes, PairedLanes};

/// Whether kernels may hold secrets in doubles. Without them, the curves run in general registers unless there is IFMA.
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
const USES_DOUBLES: bool = !cfg!(curvet_no_float);

/// A field's representation for each kind of multiplier.
pub trait Representations: FiniteField {
    type Saturated<S: Scalar>: Field<Of = Self, Lanes = S>;
    type Narrow<L: NarrowLanes>: Field<Of = Self, Lanes = L>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Doubles<L: FloatLanes>: Field<Of = Self, Lanes = L>;
    #[cfg(any(target_arch = "x86_64", test))]
    type Ifma<L: IfmaLanes>: Field<Of = Self, Lanes = L>;

    /// The field for a 64-bit multiplier without ADX. `cargo xtask multipliers` chose it.
    #[cfg(target_pointer_width = "64")]
    #[inline(always)]
    fn for_portable_words() -> impl Field<Of = Self> {
        Self::Saturated::new(Portable)
    }

    /// The field for single calls on AVX-512, given the lanes of AVX2 and pairs of lanes. On fewer than ten limbs, pairs
    /// gain too little to repay the lower clock of 512-bit products.
    #[cfg(any(target_arch = "x86_64", test))]
    #[inline(always)]
    fn for_avx512_singles(
        four: impl FloatLanes + QuadLanes,
        _pairs: impl PairedLanes,
    ) -> impl Field<Of = Self, Lanes: QuadLanes> {
        Self::Doubles::new(four)
    }

    /// The field for batches on NEON, given the lanes of one register and of two. `cargo xtask estimate` chose it.
    #[cfg(any(target_arch = "aarch64", test))]
    #[inline(always)]
    fn for_neon_batches(_two: impl NarrowLanes, four: impl NarrowLanes) -> impl Field<Of = Self> {
        Self::Narrow::new(four)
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
    /// Whether that form still beats general registers where a vector runs as two halves.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    const SUITS_NARROW_VECTORS: bool = true;
    /// Whether it does on NEON, where general registers have a fast multiplier.
    #[cfg_attr(not(target_arch = "aarch64"), allow(dead_code))]
    const BEATS_FAST_SCALARS: bool = false;

    fn run_quad<F: Field<Of = P, Lanes: QuadLanes>>(self, field: F) -> Self::Output;

    #[inline(always)]
    fn enter_quad<F: Field<Of = P, Lanes: QuadLanes>>(self, field: F) -> Self::Output {
        field.enter(
            #[inline(always)]
            move || self.run_quad(field),
        )
    }
}

/// Runs on general registers.
pub fn scalar<P: Representations, K: Kernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(adx) = cpu.adx() {
        return kernel.enter(P::Saturated::new(adx));
    }
    #[cfg(test)]
    if cpu == Cpu::TWIN_OF_32_BITS {
        return crate::testing::with_twins!(kernel.enter(P::Narrow::new(crate::cpu::twin::Twin::<1>)));
    }
    let _ = cpu;
    #[cfg(target_pointer_width = "64")]
    return kernel.enter(P::for_portable_words());
    #[cfg(not(target_pointer_width = "64"))]
    kernel.enter(P::Narrow::new(Portable))
}

/// Runs one item as soon as possible.
pub fn single<P: Representations, K: QuadKernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(ifma) = cpu.ifma() {
        return kernel.enter_quad(P::Ifma::new(Ymm(ifma)));
    } else if USES_DOUBLES && let Some((avx2, avx512)) = cpu.avx2().zip(cpu.avx512()) {
        return kernel.enter_quad(P::for_avx512_singles(Ymm(avx2), Zmm::<_, 4>(avx512)));
    } else if USES_DOUBLES && let Some(avx2) = cpu.avx2().filter(|_| K::SUITS_NARROW_VECTORS || !cpu.favours_scalars())
    {
        return kernel.enter_quad(P::Doubles::new(Ymm(avx2)));
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if let Some(neon) = cpu.neon().filter(|_| K::BEATS_FAST_SCALARS || !cpu.favours_scalars()) {
        return kernel.enter_quad(P::Narrow::new(NeonLanes::<2>(neon)));
    }
    scalar(cpu, kernel)
}

/// Runs as many items as there are lanes, side by side.
pub fn wide<P: Representations, K: Kernel<P>>(cpu: Cpu, kernel: K) -> K::Output {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(ifma) = cpu.ifma() {
        return kernel.enter(P::Ifma::new(Zmm::<_, 8>(ifma)));
    } else if USES_DOUBLES && let Some(avx512) = cpu.avx512() {
        return kernel.enter(P::Doubles::new(Zmm::<_, 8>(avx512)));
    } else if USES_DOUBLES && let Some(avx2) = cpu.avx2() {
        return kernel.enter(P::Doubles::new(Ymm(avx2)));
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if let Some(neon) = cpu.neon() {
        return kernel.enter(P::for_neon_batches(NeonLanes::<1>(neon), NeonLanes::<2>(neon)));
    }
    scalar(cpu, kernel)
}

/// How a group of items uses lanes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// One item, by [`single`].
    Within,
    /// An item in each lane, by [`wide`].
    Across,
}

pub fn run<P: Representations, K: QuadKernel<P>>(cpu: Cpu, spread: Spread, kernel: K) -> K::Output {
    match spread {
        Spread::Within => single(cpu, kernel),
        Spread::Across => wide(cpu, kernel),
    }
}

/// [`run`], for a kernel that has no form in four lanes.
pub fn run_plain<P: Representations, K: Kernel<P>>(cpu: Cpu, spread: Spread, kernel: K) -> K::Output {
    // For long numbers, even one lane of IFMA beats general registers.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if const { words::<P>() > 4 }
        && let (Spread::Within, Some(ifma)) = (spread, cpu.ifma())
    {
        return kernel.enter(P::Ifma::new(Ymm(ifma)));
    }
    match spread {
        Spread::Within => scalar(cpu, kernel),
        Spread::Across => wide(cpu, kernel),
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
const fn words<P: FiniteField>() -> usize {
    size_of::<P::Words>() / 8
}

/// What a full vector saves over as many single calls.
#[derive(Clone, Copy, PartialEq)]
pub enum Saving {
    Large,
    /// A tail needs one more item to pay for a vector. So it is with a comb, each of whose lanes makes its own look-up.
    Small,
}

/// Cuts a batch into full vectors and a tail, which goes to whichever is cheaper: a padded vector or single calls.
pub fn groups<P: Representations>(
    cpu: Cpu,
    items: usize,
    saving: Saving,
) -> impl Iterator<Item = (Range<usize>, Spread)> {
    let ((width, most_singles), mut rest) = (vector_cost::<P>(cpu), 0..items);
    let most_singles = (most_singles + usize::from(saving == Saving::Small)).min(width - 1);
    core::iter::from_fn(move || {
        let (count, spread) = if rest.len() <= most_singles { (1, Spread::Within) } else { (width, Spread::Across) };
        let first = rest.next()?;
        rest.start = items.min(first + count);
        Some((first..rest.start, spread))
    })
}

/// The number of lanes on which [`wide`] runs, and the most single calls that take less time than it.
#[allow(clippy::extra_unused_type_parameters, reason = "some targets have no vectors")]
fn vector_cost<P: Representations>(cpu: Cpu) -> (usize, usize) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if cpu.ifma().is_some() && cpu.has_full_width() {
        return (8, 2);
    } else if cpu.ifma().is_some() {
        return (8, if words::<P>() == 4 { 3 } else { 4 });
    } else if USES_DOUBLES && cpu.avx512().is_some() {
        return (8, if words::<P>() > 4 { 4 } else { 3 });
    } else if USES_DOUBLES && cpu.avx2().is_some() {
        return (4, if cpu.favours_scalars() { 3 } else { 2 });
    }
    #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
    if let Some(neon) = cpu.neon() {
        let width = P::for_neon_batches(NeonLanes::<1>(neon), NeonLanes::<2>(neon)).width();
        return (width, width - 1);
    }
    let _ = cpu;
    (1, 0)
}

#[cfg(feature = "x25519")]
#[test]
fn groups_cover_a_batch_in_order_and_a_small_saving_pads_no_sooner() {
    use super::p25519::P25519;

    let cpu = Cpu::current();
    for items in 0..40 {
        let [large, small] = [Saving::Large, Saving::Small].map(|saving| {
            let groups = std::vec::Vec::from_iter(groups::<P25519>(cpu, items, saving));
            assert!(groups.iter().flat_map(|(group, _)| group.clone()).eq(0..items));
            let singles = groups.iter().filter(|(_, spread)| *spread == Spread::Within);
            singles.inspect(|(group, _)| assert_eq!(group.len(), 1)).count()
        });
        assert!(large <= small && small < vector_cost::<P25519>(cpu).0);
    }
}
