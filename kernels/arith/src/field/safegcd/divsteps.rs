//! Divsteps on single registers.
//!
//! A divstep maps (δ, f, g) to (1 - δ, g, (g - f)/2) if δ > 0 and g is odd, and otherwise to
//! (1 + δ, f, (g + (g mod 2) f)/2). The state here is `[zeta, f, g]`, where `zeta` is -(δ + 1/2).

pub const STEPS: u32 = 20;

#[cfg(any(miri, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
pub use portable as divsteps;

#[cfg(any(test, miri, not(any(target_arch = "x86_64", target_arch = "aarch64"))))]
#[inline(always)]
pub fn portable([mut zeta, mut f, mut g]: [i64; 3]) -> [i64; 3] {
    use crate::cpu::secret::mask;
    for _ in 0..STEPS {
        let (positive, odd) = (mask(zeta < 0) as i64, mask(g & 1 == 1) as i64);
        let swap = positive & odd;
        zeta = (zeta ^ swap) - 1;
        (f, g) = (f ^ ((f ^ g) & swap), (g + (((f ^ positive) - positive) & odd)) >> 1);
    }
    [zeta, f, g]
}

/// Conditional moves make a step four cycles long, where masks take seven.
#[cfg(all(target_arch = "x86_64", not(miri)))]
#[allow(unsafe_code)]
#[inline(always)]
pub fn divsteps([mut zeta, mut f, mut g]: [i64; 3]) -> [i64; 3] {
    // Both sums are taken before it is known which is wanted. `odd` is the low bit of g, moved to the sign's place.
    #[rustfmt::skip]
    macro_rules! step {
        ($g:literal => $next:literal) => {
            concat!(
                "mov ", $next, ", ", $g, "\n sub ", $next, ", {f}\n",
                "lea {sum}, [", $g, " + {f}]\n",
                "mov {flipped}, {minus_two}\n sub {flipped}, {zeta}\n",
                "mov {odd}, ", $g, "\n shl {odd}, 63\n",
                "cmovz {sum}, ", $g, "\n",
                "test {odd}, {zeta}\n",
                "lea {zeta}, [{zeta} - 1]\n",
                "cmovns ", $next, ", {sum}\n",
                "cmovs {f}, ", $g, "\n",
                "cmovs {zeta}, {flipped}\n",
                "sar ", $next, ", 1\n",
            )
        };
    }
    // SAFETY: the block touches only its operands.
    unsafe {
        core::arch::asm!(
            ".rept {pairs}",
            step!("{g}" => "{other}"),
            step!("{other}" => "{g}"),
            ".endr",
            pairs = const STEPS / 2, zeta = inout(reg) zeta, f = inout(reg) f, g = inout(reg) g,
            other = out(reg) _, sum = out(reg) _, flipped = out(reg) _, odd = out(reg) _, minus_two = in(reg) -2i64,
            options(pure, nomem, nostack),
        );
    }
    [zeta, f, g]
}

/// A step is three cycles long: a test, a choice of the addend, and a sum. Meanwhile it works out the next addend both for a swap and
/// for none, and it learns whether the next `g` is odd before halving this one.
#[cfg(all(target_arch = "aarch64", not(miri)))]
#[allow(unsafe_code)]
#[inline(always)]
pub fn divsteps([mut zeta, mut f, mut g]: [i64; 3]) -> [i64; 3] {
    // SAFETY: the block touches only its operands.
    unsafe {
        core::arch::asm!(
            "cmp {zeta}, #0",
            "cneg {signed_f}, {f}, mi",
            "add {sum}, {g}, {g}",
            ".rept {steps}",
            "cmp {zeta}, #0",
            "cneg {if_kept}, {f}, le",
            "cmn {zeta}, #1",
            "cneg {if_swapped}, {g}, eq",
            "tst {sum}, #2",
            "csel {sum}, {signed_f}, xzr, ne",
            "ccmp {zeta}, #0, #0, ne", // "minus" now says that g is odd and zeta negative: a swap
            "add {sum}, {g}, {sum}",
            "csel {signed_f}, {if_swapped}, {if_kept}, mi",
            "csel {f}, {g}, {f}, mi",
            "cinv {zeta}, {zeta}, mi",
            "sub {zeta}, {zeta}, #1",
            "asr {g}, {sum}, #1",
            ".endr",
            steps = const STEPS, zeta = inout(reg) zeta, f = inout(reg) f, g = inout(reg) g,
            signed_f = out(reg) _, sum = out(reg) _, if_kept = out(reg) _, if_swapped = out(reg) _,
            options(pure, nomem, nostack),
        );
    }
    [zeta, f, g]
}

#[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
#[test]
fn the_assembly_takes_the_same_steps() {
    let mut rng = crate::testing::Seeded::new(1);
    for zeta in -40..40 {
        let state = [zeta, rng.word() as i64 >> 2 | 1, rng.word() as i64 >> 2];
        assert_eq!(divsteps(state), portable(state));
    }
}
