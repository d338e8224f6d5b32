//! Sixteen lanes of 16 bits, for polynomials.

/// Sixteen signed lanes whose sums wrap, or [two such](Doubled). No operation's time or addresses depend on a lane's value.
pub trait ShortArithmetic: Copy {
    type Shorts: Copy;

    fn splat(self, number: i16) -> Self::Shorts;
    /// The very first lane, in all.
    fn spread_first(self, a: Self::Shorts) -> Self::Shorts;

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
}

/// Exactly sixteen, with their sums of products.
pub trait ShortLanes: ShortArithmetic {
    /// Two numbers of 16 bits in each lane.
    type Pairs: Copy;
    /// A number of 32 bits in each lane.
    type Sums: Copy;

    /// See `with_shorts!`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn load(self, numbers: &[i16; 16]) -> Self::Shorts;
    fn store(self, a: Self::Shorts) -> [i16; 16];

    #[inline(always)]
    fn doubled(self) -> impl Doubled<Self::Shorts> {
        Twice(self)
    }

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

/// Two vectors `V` as one, for a processor whose registers hold that much.
pub trait Doubled<V>: ShortArithmetic {
    fn join(self, both: [V; 2]) -> Self::Shorts;
    fn part(self, a: Self::Shorts) -> [V; 2];
}

/// The same for any other.
#[derive(Clone, Copy)]
struct Twice<L>(L);

macro_rules! on_each {
    ($($name:ident($($operand:ident),*))*) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::Shorts),*) -> Self::Shorts {
            [self.0.$name($($operand[0]),*), self.0.$name($($operand[1]),*)]
        }
    )*};
}

#[rustfmt::skip]
impl<L: ShortArithmetic> ShortArithmetic for Twice<L> {
    type Shorts = [L::Shorts; 2];

    #[inline(always)] fn splat(self, number: i16) -> Self::Shorts { [self.0.splat(number); 2] }
    #[inline(always)] fn spread_first(self, a: Self::Shorts) -> Self::Shorts { [self.0.spread_first(a[0]); 2] }
    on_each!(add(a, b) sub(a, b) mul_low(a, b) mul_high(a, b) mul_rounded(a, b) and(a, b) and_not(a, b) xor(a, b) rotate_down(a));
}

#[rustfmt::skip]
impl<L: ShortArithmetic> Doubled<L::Shorts> for Twice<L> {
    #[inline(always)] fn join(self, both: Self::Shorts) -> Self::Shorts { both }
    #[inline(always)] fn part(self, a: Self::Shorts) -> Self::Shorts { a }
}

/// Takes numbers of 32 bits, as their low and high halves, to numbers of 16.
pub trait Reduction: Copy {
    fn reduce<S: ShortArithmetic>(self, lanes: S, halves: [S::Shorts; 2]) -> S::Shorts;
}

/// Evaluates `$body` in a function of its own, on the best lanes that `$cpu` allows. See `outlined!`.
///
/// With `fused`, the lanes of `ifma` are among them. They differ only in [`ShortLanes::add_dot`], so few kernels repay a copy.
macro_rules! with_shorts {
    (fused, $cpu:expr, |$lanes:ident| $body:expr) => {
        'fused: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if let Some(token) = $cpu.ifma() {
                break 'fused with_shorts!(@on $crate::cpu::x86::Shorts(token), $lanes, $body);
            }
            break 'fused with_shorts!($cpu, |$lanes| $body);
        }
    };
    ($cpu:expr, |$lanes:ident| $body:expr) => {
        'lanes: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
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
