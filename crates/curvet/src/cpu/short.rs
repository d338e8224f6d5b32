//! Sixteen lanes of 16 bits, for polynomials.

/// Sixteen signed lanes, whose sums wrap. No operation's time or addresses depend on a lane's value.
pub trait ShortLanes: Copy {
    type Shorts: Copy;
    /// Two numbers of 16 bits in each lane.
    type Pairs: Copy;
    /// A number of 32 bits in each lane.
    type Sums: Copy;

    /// See `with_shorts!`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn load(self, numbers: &[i16; 16]) -> Self::Shorts;
    fn store(self, a: Self::Shorts) -> [i16; 16];
    fn splat(self, number: i16) -> Self::Shorts;

    fn add(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn sub(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn mul_low(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// `a * b / 2^16`, rounded down. Needs `b > -2^15`.
    fn mul_high(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// `a * b / 2^15`, to nearest. Needs `b > -2^15`.
    fn mul_rounded(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn and(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    /// `a & !b`.
    fn and_not(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;
    fn xor(self, a: Self::Shorts, b: Self::Shorts) -> Self::Shorts;

    /// Lanes 1 to 15, and then 0.
    fn rotate_down(self, a: Self::Shorts) -> Self::Shorts;
    /// Lanes of `a` and `b` in turn, within each half: from its first four, and from its last four.
    fn zip_in_halves(self, a: Self::Shorts, b: Self::Shorts) -> [Self::Shorts; 2];
    /// Both low halves, and both high halves.
    fn zip_halves(self, a: Self::Shorts, b: Self::Shorts) -> [Self::Shorts; 2];

    fn pairs(self, first: Self::Shorts, second: Self::Shorts) -> Self::Pairs;
    fn splat_pair(self, pair: &[i16; 2]) -> Self::Pairs;
    /// It may put the pairs in any lanes, from which `store_pairs` takes them back.
    fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Self::Pairs;
    fn store_pairs(self, pairs: Self::Pairs) -> [[i16; 2]; 16];

    /// The product of the firsts plus that of the seconds.
    fn dot(self, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    fn add_dot(self, sums: Self::Sums, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    /// The low and the high 16 bits.
    fn split(self, sums: Self::Sums) -> [Self::Shorts; 2];

    /// The [`pairs`](Self::pairs) of what `reduction` makes of each of the sums.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reduce_pairs(self, [first, second]: [Self::Sums; 2], reduction: impl Reduction) -> Self::Pairs {
        self.pairs(reduction.reduce(self, self.split(first)), reduction.reduce(self, self.split(second)))
    }

    /// The lesser and the greater of each two.
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2];
}

/// The operations of [`ShortLanes`] that reduce by a constant, on any number of lanes.
pub trait Scaling: Copy {
    type Vector: Copy;

    fn minus(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn times_low(self, a: Self::Vector, factor: i16) -> Self::Vector;
    fn times_high(self, a: Self::Vector, factor: i16) -> Self::Vector;
    fn times_rounded(self, a: Self::Vector, factor: i16) -> Self::Vector;
}

#[rustfmt::skip]
impl<L: ShortLanes> Scaling for L {
    type Vector = L::Shorts;

    #[inline(always)] fn minus(self, a: L::Shorts, b: L::Shorts) -> L::Shorts { self.sub(a, b) }
    #[inline(always)] fn times_low(self, a: L::Shorts, factor: i16) -> L::Shorts { self.mul_low(a, self.splat(factor)) }
    #[inline(always)] fn times_high(self, a: L::Shorts, factor: i16) -> L::Shorts { self.mul_high(a, self.splat(factor)) }
    #[inline(always)] fn times_rounded(self, a: L::Shorts, factor: i16) -> L::Shorts { self.mul_rounded(a, self.splat(factor)) }
}

/// Takes numbers of 32 bits, as their low and high halves, to numbers of 16.
pub trait Reduction: Copy {
    fn reduce<S: Scaling>(self, lanes: S, halves: [S::Vector; 2]) -> S::Vector;
}

/// Evaluates `$body` in a function of its own, on the best lanes that `$cpu` allows. See `outlined!`.
///
/// With `fused`, the lanes of `ifma` are among them. They differ only in [`ShortLanes::add_dot`], so few kernels repay a copy.
macro_rules! with_shorts {
    (fused, $cpu:expr, |$lanes:ident| $body:expr) => {
        'fused: {
            #[cfg(target_arch = "x86_64")]
            if let Some(token) = $cpu.ifma() {
                break 'fused with_shorts!(@on $crate::cpu::x86::Shorts(token), $lanes, $body);
            }
            break 'fused with_shorts!($cpu, |$lanes| $body);
        }
    };
    ($cpu:expr, |$lanes:ident| $body:expr) => {
        'lanes: {
            #[cfg(target_arch = "x86_64")]
            if let Some(token) = $cpu.avx512() {
                break 'lanes with_shorts!(@on $crate::cpu::x86::Shorts(token), $lanes, $body);
            } else if let Some(token) = $cpu.avx2() {
                break 'lanes with_shorts!(@on $crate::cpu::x86::Shorts(token), $lanes, $body);
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            if let Some(token) = $cpu.neon() {
                break 'lanes with_shorts!(@on $crate::cpu::arm::Shorts(token), $lanes, $body);
            }
            let _ = $cpu;
            break 'lanes with_shorts!(@on $crate::cpu::PortableShorts, $lanes, $body);
        }
    };
    (@on $token:expr, $lanes:ident, $body:expr) => {{
        let $lanes = $token;
        $crate::cpu::ShortLanes::enter($lanes, #[inline(always)] || $body)
    }};
}
pub(crate) use with_shorts;
