//! The known answers, and the tables that the kernels compile in.

use std::{format, vec::Vec};

use serde_json::Value;

use crate::cpu::Row;

pub fn vectors(name: &str) -> Value {
    let path = format!("{}/../../crates/curvet/tests/vectors/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

pub fn bytes(digits: &Value) -> Vec<u8> {
    hex::decode(digits.as_str().unwrap()).unwrap()
}

/// Reads a number from big-endian digits.
pub fn number<const N: usize>(digits: &Value) -> [u64; N] {
    crate::field::words::hex(digits.as_str().unwrap())
}

/// Compares a table, named from the folder `kernels`, with a fresh one, or rewrites it if `CURVET_WRITE_TABLES` is set.
pub fn check_table<'a>(file: &str, fresh: impl IntoIterator<Item = &'a [u64]>) {
    let path = format!("{}/../{file}", env!("CARGO_MANIFEST_DIR"));
    let bytes = Vec::from_iter(fresh.into_iter().flatten().flat_map(|word| word.to_le_bytes()));
    if std::env::var_os("CURVET_WRITE_TABLES").is_some() {
        std::fs::write(&path, &bytes).unwrap();
    }
    assert!(std::fs::read(&path).unwrap() == bytes, "{path} is stale");
}

pub fn check_comb(folder: &str, fresh: &[Row]) {
    check_table(&format!("{folder}/comb.bin"), fresh.iter().map(|row| &row.0[..]));
}
