//! Reads the generated tables, which are files of little-endian words, at compile time.
//!
//! The test `tables_are_what_the_code_generates` checks them, and rewrites them if `CURVET_WRITE_TABLES` is set.

use crate::cpu::Row;

pub const fn numbers<const WORDS: usize, const COUNT: usize>(file: &[u8]) -> [[u64; WORDS]; COUNT] {
    assert!(file.len() == 8 * WORDS * COUNT, "a table has the wrong size");
    let mut numbers = [[0; WORDS]; COUNT];
    let chunks = file.as_chunks().0;
    let mut i = 0;
    while i < chunks.len() {
        numbers[i / WORDS][i % WORDS] = u64::from_le_bytes(chunks[i]);
        i += 1;
    }
    numbers
}

pub const fn rows<const COUNT: usize>(file: &[u8]) -> [Row; COUNT] {
    let mut rows = [Row([0; 16]); COUNT];
    let numbers = numbers::<16, COUNT>(file);
    let mut i = 0;
    while i < COUNT {
        rows[i] = Row(numbers[i]);
        i += 1;
    }
    rows
}
