//! Control over unrolling and inlining, on which every kernel's speed rests.

/// `for index in 0..count`, written out so that all that depends on `index` folds to constants.
///
/// `count` is a constant of at most 10. The compiler checks every copy of the body, even those that it then drops: a literal
/// count has just its own, and any other has ten. Debug builds keep the loop, and so a small frame.
#[macro_export]
macro_rules! unroll {
    ($index:ident in 2 => $body:block) => { $crate::unroll!(@over $index, 2, $body, 0 1) };
    ($index:ident in 3 => $body:block) => { $crate::unroll!(@over $index, 3, $body, 0 1 2) };
    ($index:ident in 4 => $body:block) => { $crate::unroll!(@over $index, 4, $body, 0 1 2 3) };
    ($index:ident in 5 => $body:block) => { $crate::unroll!(@over $index, 5, $body, 0 1 2 3 4) };
    ($index:ident in 6 => $body:block) => { $crate::unroll!(@over $index, 6, $body, 0 1 2 3 4 5) };
    ($index:ident in 7 => $body:block) => { $crate::unroll!(@over $index, 7, $body, 0 1 2 3 4 5 6) };
    ($index:ident in 8 => $body:block) => { $crate::unroll!(@over $index, 8, $body, 0 1 2 3 4 5 6 7) };
    ($index:ident in $count:expr => $body:block) => { $crate::unroll!(@over $index, $count, $body, 0 1 2 3 4 5 6 7 8 9) };
    (@over $index:ident, $count:expr, $body:block, $($value:literal)*) => {{
        #[cfg(debug_assertions)]
        #[allow(clippy::manual_memcpy, reason = "only a debug build has the loop")]
        for $index in 0..$count $body
        #[cfg(not(debug_assertions))]
        #[allow(unused_assignments)]
        {
            const { assert!($count <= 10) };
            $(if const { $value < $count } {
                // The call keeps lints from seeing an index out of bounds in a copy that never runs.
                let $index: usize = core::convert::identity($value);
                $body
            })*
        }
    }};
}

/// Evaluates `body` in a function of its own, compiled for `lanes`. Up to two references are passed in registers.
///
/// All that `body` calls must be forced inline or outlined in turn, or its intrinsics become calls.
#[macro_export]
macro_rules! outlined {
    ($lanes:expr => $body:expr) => {
        outlined!($lanes, _a = &(), _b = &() => $body)
    };
    ($lanes:expr, $a:ident = $first:expr => $body:expr) => {
        outlined!($lanes, $a = $first, _b = &() => $body)
    };
    ($lanes:expr, $a:ident = $first:expr, $b:ident = $second:expr => $body:expr) => {
        $crate::cpu::Lanes::outline($lanes, $first, $second, #[inline(always)] move |$a, $b| $body)
    };
}
