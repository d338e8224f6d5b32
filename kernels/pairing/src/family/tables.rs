//! Reads a curve's generated tables at compile time. They are files of elements as they are kept in memory.

use crate::tower::{Fp2, Fp12, Tower};
use arith::field::residue::{Characteristic, Fp};

const fn element<P: Characteristic<Words = [u64; N]>, const N: usize>(file: &[u8], index: usize) -> Fp<P> {
    let mut words = [0; N];
    let chunks = file.as_chunks().0;
    let mut i = 0;
    while i < N {
        words[i] = u64::from_le_bytes(chunks[index * N + i]);
        i += 1;
    }
    Fp(words)
}

const fn complex<P: Characteristic<Words = [u64; N]>, const N: usize>(file: &[u8], index: usize) -> Fp2<P> {
    Fp2 { re: element(file, 2 * index), im: element(file, 2 * index + 1) }
}

macro_rules! pairs {
    ($name:ident, $field:ident, $read:ident) => {
        pub const fn $name<P: Characteristic<Words = [u64; N]>, const N: usize, const COUNT: usize>(
            file: &[u8],
        ) -> [[$field<P>; 2]; COUNT] {
            assert!(file.len() == size_of::<[[$field<P>; 2]; COUNT]>(), "a table has the wrong size");
            let mut pairs = [[$read(file, 0); 2]; COUNT];
            let mut i = 0;
            while i < COUNT {
                pairs[i] = [$read(file, 2 * i), $read(file, 2 * i + 1)];
                i += 1;
            }
            pairs
        }
    };
}
pairs!(real_pairs, Fp, element);
pairs!(complex_pairs, Fp2, complex);

pub const fn target<P: Tower<Words = [u64; N]>, const N: usize>(file: &[u8]) -> Fp12<P> {
    let [[a, b], [c, d], [e, f]] = complex_pairs(file);
    Fp12::new([a, b, c, d, e, f])
}
