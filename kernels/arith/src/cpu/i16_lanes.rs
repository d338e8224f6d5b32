//! Sixteen lanes of 16 bits, for polynomials.

/// Sixteen signed lanes whose sums wrap, or [two such](Doubled). No operation's time or addresses depend on a lane's value.
pub trait I16Arithmetic: Copy {
    type I16s: Copy;

    fn splat(self, number: i16) -> Self::I16s;
    /// The very first lane, in all.
    fn spread_first(self, a: Self::I16s) -> Self::I16s;

    fn add(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    fn sub(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    fn mul_low(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    /// `a * b / 2^16`, rounded down. Needs `b > -2^15`.
    fn mul_high(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    /// `a * b / 2^15`, to nearest. Needs `b > -2^15`.
    fn mul_rounded(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    fn and(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    /// `a & !b`.
    fn and_not(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;
    fn xor(self, a: Self::I16s, b: Self::I16s) -> Self::I16s;

    /// Lanes 1 to 15, and then 0.
    fn rotate_down(self, a: Self::I16s) -> Self::I16s;
}

/// Exactly sixteen, with their sums of products.
pub trait I16Lanes: I16Arithmetic {
    /// Two numbers of 16 bits in each lane.
    type Pairs: Copy;
    /// A number of 32 bits in each lane.
    type Sums: Copy;

    /// See `with_i16_lanes!`.
    fn enter<R>(self, body: impl FnOnce() -> R) -> R;

    fn load(self, numbers: &[i16; 16]) -> Self::I16s;
    fn store(self, a: Self::I16s) -> [i16; 16];

    #[inline(always)]
    fn doubled(self) -> impl Doubled<Self::I16s> {
        Twice(self)
    }

    /// Lanes of `a` and `b` in turn, within each half: from its first four, and from its last four.
    fn zip_in_halves(self, a: Self::I16s, b: Self::I16s) -> [Self::I16s; 2];
    /// Gives the low halves of `a` and `b` in one vector, and their high halves in another.
    fn zip_halves(self, a: Self::I16s, b: Self::I16s) -> [Self::I16s; 2];

    fn pairs(self, first: Self::I16s, second: Self::I16s) -> Self::Pairs;
    fn splat_pair(self, pair: &[i16; 2]) -> Self::Pairs;
    /// It may put the pairs in any lanes, from which `store_pairs` takes them back.
    fn load_pairs(self, pairs: &[[i16; 2]; 16]) -> Self::Pairs;
    fn store_pairs(self, pairs: Self::Pairs) -> [[i16; 2]; 16];

    /// The product of the firsts plus that of the seconds.
    fn dot(self, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    fn add_dot(self, sums: Self::Sums, a: Self::Pairs, b: Self::Pairs) -> Self::Sums;
    /// The low and the high 16 bits.
    fn split(self, sums: Self::Sums) -> [Self::I16s; 2];

    /// The [`pairs`](Self::pairs) of what `reduction` makes of each of the sums.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn reduce_pairs(self, [first, second]: [Self::Sums; 2], reduction: impl Reduction) -> Self::Pairs {
        self.pairs(reduction.reduce(self, self.split(first)), reduction.reduce(self, self.split(second)))
    }

    /// The lesser and the greater of each two.
    fn min_max(self, a: [i32; 16], b: [i32; 16]) -> [[i32; 16]; 2];
}

/// Two vectors `V` as one, for a processor whose registers hold that much.
pub trait Doubled<V>: I16Arithmetic {
    fn join(self, both: [V; 2]) -> Self::I16s;
    fn part(self, a: Self::I16s) -> [V; 2];
}

/// Two vectors that take each operation in turn, for a processor whose registers hold only one.
#[derive(Clone, Copy)]
struct Twice<L>(L);

macro_rules! on_each {
    ($($name:ident($($operand:ident),*))*) => {$(
        #[inline(always)]
        fn $name(self, $($operand: Self::I16s),*) -> Self::I16s {
            [self.0.$name($($operand[0]),*), self.0.$name($($operand[1]),*)]
        }
    )*};
}

#[rustfmt::skip]
impl<L: I16Arithmetic> I16Arithmetic for Twice<L> {
    type I16s = [L::I16s; 2];

    #[inline(always)] fn splat(self, number: i16) -> Self::I16s { [self.0.splat(number); 2] }
    #[inline(always)] fn spread_first(self, a: Self::I16s) -> Self::I16s { [self.0.spread_first(a[0]); 2] }
    on_each!(add(a, b) sub(a, b) mul_low(a, b) mul_high(a, b) mul_rounded(a, b) and(a, b) and_not(a, b) xor(a, b) rotate_down(a));
}

#[rustfmt::skip]
impl<L: I16Arithmetic> Doubled<L::I16s> for Twice<L> {
    #[inline(always)] fn join(self, both: Self::I16s) -> Self::I16s { both }
    #[inline(always)] fn part(self, a: Self::I16s) -> Self::I16s { a }
}

/// Takes numbers of 32 bits, as their low and high halves, to numbers of 16.
pub trait Reduction: Copy {
    fn reduce<S: I16Arithmetic>(self, lanes: S, halves: [S::I16s; 2]) -> S::I16s;
}

/// Evaluates `$body` in a function of its own, on the best lanes that `$cpu` allows. See `outlined!`.
///
/// With `fused`, the lanes of `ifma` are among them. They differ only in [`I16Lanes::add_dot`], so few kernels repay a copy.
#[macro_export]
macro_rules! with_i16_lanes {
    (fused, $cpu:expr, |$lanes:ident| $body:expr) => {
        'fused: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if let Some(token) = $cpu.ifma() {
                break 'fused with_i16_lanes!(@on $crate::cpu::x86::I16x16(token), $lanes, $body);
            }
            break 'fused with_i16_lanes!($cpu, |$lanes| $body);
        }
    };
    ($cpu:expr, |$lanes:ident| $body:expr) => {
        'lanes: {
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            if let Some(token) = $cpu.avx512() {
                break 'lanes with_i16_lanes!(@on $crate::cpu::x86::I16x16(token), $lanes, $body);
            } else if let Some(token) = $cpu.avx2() {
                break 'lanes with_i16_lanes!(@on $crate::cpu::x86::I16x16(token), $lanes, $body);
            }
            #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
            if let Some(token) = $cpu.neon() {
                break 'lanes with_i16_lanes!(@on $crate::cpu::arm::I16x16(token), $lanes, $body);
            }
            let _ = $cpu;
            break 'lanes with_i16_lanes!(@on $crate::cpu::PortableI16x16, $lanes, $body);
        }
    };
    (@on $token:expr, $lanes:ident, $body:expr) => {{
        let $lanes = $token;
        $crate::cpu::I16Lanes::enter($lanes, #[inline(always)] || $body)
    }};
}
pub use with_i16_lanes;
