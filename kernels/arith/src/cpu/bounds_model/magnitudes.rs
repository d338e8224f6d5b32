//! Software lanes of 16 bits in which each number stands for any of at most that magnitude.
//!
//! A transform branches on no data, so one run on the largest magnitudes proves that none of its sums overflows.

use core::array::from_fn;

use crate::cpu::i16_groups::GROUP;
use crate::cpu::{I16Arithmetic, I16Groups, PlainI16};

/// It panics where a lane might overflow. The factors of [`mul_modulo`](I16Groups::mul_modulo) stand for themselves.
#[derive(Clone, Copy)]
pub struct Magnitudes<const N: usize>;

fn fitting(magnitude: i64) -> i16 {
    magnitude.try_into().expect("a lane may overflow")
}

/// Methods that move lanes and do not change them.
macro_rules! as_plain {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(self, $($argument: $type),*) -> $result {
            PlainI16::<N>.$name($($argument),*)
        }
    )*};
}

/// Methods whose results depend on a lane's bits.
macro_rules! refused {
    ($(fn $name:ident$(<const $constant:ident>)?($($type:ty),*) -> $result:ty;)*) => {$(
        fn $name$(<const $constant: usize>)?(self, $(_: $type),*) -> $result {
            panic!(concat!("magnitudes do not bound ", stringify!($name)))
        }
    )*};
}

impl<const N: usize> I16Arithmetic for Magnitudes<N> {
    type I16s = [i16; N];

    fn add(self, a: [i16; N], b: [i16; N]) -> [i16; N] {
        from_fn(|i| fitting(i64::from(a[i]) + i64::from(b[i])))
    }

    fn sub(self, a: [i16; N], b: [i16; N]) -> [i16; N] {
        self.add(a, b)
    }

    as_plain! {
        fn splat(number: i16) -> [i16; N];
        fn spread_first(a: [i16; N]) -> [i16; N];
        fn rotate_down(a: [i16; N]) -> [i16; N];
    }

    refused! {
        fn mul_low([i16; N], [i16; N]) -> [i16; N];
        fn mul_high([i16; N], [i16; N]) -> [i16; N];
        fn mul_rounded([i16; N], [i16; N]) -> [i16; N];
        fn and([i16; N], [i16; N]) -> [i16; N];
        fn and_not([i16; N], [i16; N]) -> [i16; N];
        fn xor([i16; N], [i16; N]) -> [i16; N];
    }
}

impl<const N: usize> I16Groups for Magnitudes<N> {
    const COUNT: usize = N;
    /// Both lanes of a pair hold its bound.
    type Dots = [i32; N];

    fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    fn shuffle_bytes(self, a: [i16; N], order: [u8; 16]) -> [i16; N] {
        assert!(order.as_chunks().0.iter().all(|&[low, high]| low % 2 == 0 && high == low + 1), "a lane is torn");
        PlainI16::<N>.shuffle_bytes(a, order)
    }

    fn trade<const SPAN: usize>(self, both: [[i16; N]; 2]) -> [[i16; N]; 2] {
        PlainI16::<N>.trade::<SPAN>(both)
    }

    fn dots(self, a: [i16; N], b: [i16; N]) -> [i32; N] {
        self.add_dots([0; N], a, b)
    }

    fn add_dots(self, sums: [i32; N], a: [i16; N], b: [i16; N]) -> [i32; N] {
        let product = |i: usize| i64::from(a[i]) * i64::from(b[i]);
        from_fn(|i| (i64::from(sums[i]) + product(i) + product(i ^ 1)).try_into().expect("a sum may overflow"))
    }

    /// The result is `a` times the error of `quotient * q / 2^15`, plus `q` times a rounding of at most a half.
    fn mul_modulo(self, a: [i16; N], [factor, quotient]: [[i16; N]; 2], q: i16) -> [i16; N] {
        let q = i64::from(q);
        let scaled_error = |i: usize| ((i64::from(factor[i]) << 15) - i64::from(quotient[i]) * q).abs();
        from_fn(|i| fitting((i64::from(a[i]) * scaled_error(i) + (q << 14)) >> 15))
    }

    /// The result is the sum less `q` times a number of 16 bits, over 2^16.
    fn reduce_dots(self, even_and_odd: [[i32; N]; 2], q: i16, inverse: i16) -> [i16; N] {
        assert_eq!(q.wrapping_mul(inverse), 1);
        from_fn(|i| fitting((i64::from(even_and_odd[i % 2][i]) + (i64::from(q) << 15)) >> 16))
    }

    as_plain! {
        fn read(numbers: &[i16]) -> [i16; N];
        fn write(a: [i16; N], out: &mut [i16]) -> ();
        fn repeat(group: [i16; GROUP]) -> [i16; N];
        fn hidden(a: [i16; N]) -> [i16; N];
        fn zip_pairs(both: [[i16; N]; 2]) -> [[i16; N]; 2];
        fn unzip_pairs(both: [[i16; N]; 2]) -> [[i16; N]; 2];
    }

    refused! {
        fn read_groups<const STRIDE>(&[u8]) -> [i16; N];
        fn write_groups<const STRIDE>([i16; N], &mut [u8]) -> ();
        fn shift_right([i16; N], u32) -> [i16; N];
        fn split_dots([[i32; N]; 2]) -> [[i16; N]; 2];
        fn keep_below_vartime([i16; N], [i16; N], &mut [i16]) -> usize;
    }
}
