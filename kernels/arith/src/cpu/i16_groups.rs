//! Lanes of 16 bits at a processor's full width, for transforms and for packing numbers into bits.

use super::I16Arithmetic;

/// The lanes in a *group*, which is the 128 bits within which every processor can move bytes freely.
pub const GROUP: usize = 8;
/// The most lanes in any vector.
pub const MAX_I16_LANES: usize = 32;
/// In the order of a [shuffle](I16Groups::shuffle_bytes), this gives a byte of zero.
pub const NO_BYTE: u8 = 0x80;

/// Two or four groups of eight signed lanes. A *pair* is an even lane and the next, and a lane's bytes are little-endian.
///
/// No operation's time or addresses depend on a lane's value, but for the one that is named `vartime`.
pub trait I16Groups: I16Arithmetic {
    /// 16 or 32.
    const COUNT: usize;
    /// A number of 32 bits for each pair.
    type Dots: Copy;

    /// Runs `body` in a function of its own, compiled for these lanes. All that it calls must be forced inline.
    fn outlined<R>(self, body: impl FnOnce() -> R) -> R;

    /// The first `COUNT` numbers.
    fn read(self, numbers: &[i16]) -> Self::I16s;
    fn write(self, a: Self::I16s, out: &mut [i16]);
    /// The same numbers in each group.
    fn repeat(self, group: [i16; GROUP]) -> Self::I16s;

    /// Group `g` is the 16 bytes from `g * STRIDE` on. The slice must be as long as [`reach`] says.
    fn read_groups<const STRIDE: usize>(self, bytes: &[u8]) -> Self::I16s;
    /// Writes the first `STRIDE` bytes of each group, back to back. It may overwrite what follows them, up to [`reach`].
    fn write_groups<const STRIDE: usize>(self, a: Self::I16s, out: &mut [u8]);

    /// `a` itself, of which the optimiser then knows nothing, so that it cannot turn a lane's bit into a branch.
    fn hidden(self, a: Self::I16s) -> Self::I16s;
    /// Shifts each lane right by fewer than 16 bits, and fills it with zeros.
    fn shift_right(self, a: Self::I16s, bits: u32) -> Self::I16s;
    /// In each group, byte `i` becomes the byte that `order[i]` names. The order is public.
    fn shuffle_bytes(self, a: Self::I16s, order: [u8; 16]) -> Self::I16s;

    /// Cuts both into runs of `SPAN` lanes, 8 or 16, and trades each odd run of `a` for the even run of `b` before it.
    /// Where a vector is one run, nothing moves.
    fn trade<const SPAN: usize>(self, both: [Self::I16s; 2]) -> [Self::I16s; 2];
    /// Within each group, takes the pairs (a0, a1, a2, a3) and (b0, b1, b2, b3) to (a0, b0, a1, b1) and (a2, b2, a3, b3).
    fn zip_pairs(self, both: [Self::I16s; 2]) -> [Self::I16s; 2];
    /// Undoes [`zip_pairs`](Self::zip_pairs).
    fn unzip_pairs(self, both: [Self::I16s; 2]) -> [Self::I16s; 2];

    /// For each pair, the product of the even lanes plus that of the odd ones.
    fn dots(self, a: Self::I16s, b: Self::I16s) -> Self::Dots;
    fn add_dots(self, sums: Self::Dots, a: Self::I16s, b: Self::I16s) -> Self::Dots;
    /// The low and the high 16 bits of two sums, of which the first goes to the even lanes and the second to the odd.
    fn split_dots(self, even_and_odd: [Self::Dots; 2]) -> [Self::I16s; 2];

    /// Writes in order the lanes that are below their limits, and counts them. It may overwrite `COUNT` places in all.
    fn keep_below_vartime(self, a: Self::I16s, limits: Self::I16s, out: &mut [i16]) -> usize;

    /// Barrett's product: `a * factor` modulo `q`, given the integer `quotient` that is nearest to `factor * 2^15 / q`.
    /// Its magnitude is at most `q / 2 + |a| q / 2^16`.
    #[inline(always)]
    fn mul_modulo(self, a: Self::I16s, [factor, quotient]: [Self::I16s; 2], q: i16) -> Self::I16s {
        self.sub(self.mul_low(a, factor), self.mul_low(self.mul_rounded(a, quotient), self.splat(q)))
    }

    /// Montgomery's reduction: each sum over 2^16, modulo `q`, in the lanes that [`split_dots`](Self::split_dots) gives it.
    /// `q * inverse` is 1 modulo 2^16. Its magnitude is at most `q / 2 + |sum| / 2^16`.
    #[inline(always)]
    fn reduce_dots(self, even_and_odd: [Self::Dots; 2], q: i16, inverse: i16) -> Self::I16s {
        let [low, high] = self.split_dots(even_and_odd);
        self.sub(high, self.mul_high(self.mul_low(low, self.splat(inverse)), self.splat(q)))
    }
}

/// The bytes that a vector's groups may touch, where they are `stride` apart.
pub const fn reach<L: I16Groups>(stride: usize) -> usize {
    (L::COUNT / GROUP - 1) * stride + 16
}

/// For each set of a group's lanes, the order of bytes that moves those lanes to the front.
#[allow(dead_code, reason = "only some targets shuffle bytes in vectors")]
pub(super) static COMPACTING: [[u8; 16]; 256] = {
    let mut orders = [[NO_BYTE; 16]; 256];
    let mut set = 0;
    while set < 256 {
        let (mut rest, mut place) = (set as u8, 0);
        while rest != 0 {
            let lane = rest.trailing_zeros() as u8;
            (orders[set][place], orders[set][place + 1]) = (2 * lane, 2 * lane + 1);
            (rest, place) = (rest & (rest - 1), place + 2);
        }
        set += 1;
    }
    orders
};

/// Evaluates `$body` in a function of its own, on the widest groups that `$cpu` allows.
#[macro_export]
macro_rules! with_i16_groups {
    ($cpu:expr, |$lanes:ident| $body:expr) => {
        'groups: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if let Some(token) = $cpu.ifma() {
                break 'groups with_i16_groups!(@on $crate::cpu::x86::I16x32(token), $lanes, $body);
            } else if let Some(token) = $cpu.avx512() {
                break 'groups with_i16_groups!(@on $crate::cpu::x86::I16x32(token), $lanes, $body);
            } else if let Some(token) = $cpu.avx2() {
                break 'groups with_i16_groups!(@on $crate::cpu::x86::I16x16(token), $lanes, $body);
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            if let Some(token) = $cpu.neon() {
                break 'groups with_i16_groups!(@on $crate::cpu::arm::I16x16(token), $lanes, $body);
            }
            let _ = $cpu;
            break 'groups with_i16_groups!(@on $crate::cpu::PortableI16x16, $lanes, $body);
        }
    };
    (@on $token:expr, $lanes:ident, $body:expr) => {{
        let $lanes = $token;
        $crate::cpu::I16Groups::outlined($lanes, #[inline(always)] || $body)
    }};
}
pub use with_i16_groups;
