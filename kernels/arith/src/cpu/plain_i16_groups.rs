//! Groups of 16-bit lanes in plain Rust: the form for any processor, and the definition of each operation.

use core::hint::black_box;

use super::i16_groups::GROUP;
use super::plain_i16::{PlainI16, each, product};
use super::{Gpr, I16Groups, Portable};

impl<const N: usize> I16Groups for PlainI16<N> {
    const COUNT: usize = N;
    /// Each lane has its own product, until the pairs are added at the end.
    type Dots = [i32; N];

    #[inline(always)]
    fn outlined<R>(self, body: impl FnOnce() -> R) -> R {
        Portable.call(&(), &(), |_, _| body())
    }

    #[inline]
    fn read(self, numbers: &[i16]) -> [i16; N] {
        *numbers.first_chunk().expect("there is a number for each lane")
    }

    #[inline]
    fn write(self, a: [i16; N], out: &mut [i16]) {
        out[..N].copy_from_slice(&a);
    }

    #[inline]
    fn repeat(self, group: [i16; GROUP]) -> [i16; N] {
        each!(N, |i| group[i % GROUP])
    }

    #[inline]
    fn read_groups<const STRIDE: usize>(self, bytes: &[u8]) -> [i16; N] {
        each!(N, |i| {
            let place = i / GROUP * STRIDE + i % GROUP * 2;
            i16::from_le_bytes([bytes[place], bytes[place + 1]])
        })
    }

    #[inline]
    fn write_groups<const STRIDE: usize>(self, a: [i16; N], out: &mut [u8]) {
        for group in 0..N / GROUP {
            for byte in 0..STRIDE {
                out[group * STRIDE + byte] = a[group * GROUP + byte / 2].to_le_bytes()[byte % 2];
            }
        }
    }

    #[inline]
    fn hidden(self, a: [i16; N]) -> [i16; N] {
        black_box(a)
    }

    #[inline]
    fn shift_right(self, a: [i16; N], bits: u32) -> [i16; N] {
        each!(N, |i| (a[i] as u16 >> bits) as i16)
    }

    #[inline(always)]
    fn shuffle_bytes(self, a: [i16; N], order: [u8; 16]) -> [i16; N] {
        let byte = |first_lane: usize, named: u8| match usize::from(named) {
            named @ ..16 => a[first_lane + named / 2].to_le_bytes()[named % 2],
            _ => 0,
        };
        each!(N, |i| {
            let (first_lane, place) = (i - i % GROUP, i % GROUP * 2);
            i16::from_le_bytes([byte(first_lane, order[place]), byte(first_lane, order[place + 1])])
        })
    }

    #[inline]
    fn trade<const SPAN: usize>(self, both: [[i16; N]; 2]) -> [[i16; N]; 2] {
        if SPAN == N { both } else { [0, SPAN].map(|run| each!(N, |i| both[i / SPAN % 2][i & !SPAN | run])) }
    }

    #[inline]
    fn zip_pairs(self, both: [[i16; N]; 2]) -> [[i16; N]; 2] {
        [0, 4].map(|half| each!(N, |i| both[i >> 1 & 1][i & !6 | half | (i & 4) >> 1]))
    }

    #[inline]
    fn unzip_pairs(self, both: [[i16; N]; 2]) -> [[i16; N]; 2] {
        [0, 2].map(|parity| each!(N, |i| both[i >> 2 & 1][i & !6 | parity | (i & 2) << 1]))
    }

    #[inline]
    fn dots(self, a: [i16; N], b: [i16; N]) -> [i32; N] {
        self.add_dots([0; N], a, b)
    }

    #[inline]
    fn add_dots(self, sums: [i32; N], a: [i16; N], b: [i16; N]) -> [i32; N] {
        each!(N, |i| sums[i].wrapping_add(product(a[i], b[i])))
    }

    #[inline]
    fn split_dots(self, both: [[i32; N]; 2]) -> [[i16; N]; 2] {
        let sums: [i32; N] = each!(N, |i| both[i % 2][i].wrapping_add(both[i % 2][i ^ 1]));
        [each!(N, |i| sums[i] as i16), each!(N, |i| (sums[i] >> 16) as i16)]
    }

    #[inline]
    fn keep_below_vartime(self, a: [i16; N], limits: [i16; N], out: &mut [i16]) -> usize {
        let mut count = 0;
        for i in 0..N {
            out[count] = a[i];
            count += usize::from(a[i] < limits[i]);
        }
        count
    }
}
