//! The functions that return text.

use std::ffi::{CString, c_char, c_int};
use std::sync::OnceLock;

use crate::failure::Failure;

#[unsafe(no_mangle)]
pub extern "C" fn curvet_strerror(code: c_int) -> *const c_char {
    match Failure::ALL.iter().find(|failure| failure.code() == code) {
        Some(failure) => failure.message().as_ptr(),
        None if code == 0 => c"success".as_ptr(),
        None => c"unknown error code".as_ptr(),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn curvet_backend() -> *const c_char {
    static NAME: OnceLock<CString> = OnceLock::new();
    NAME.get_or_init(|| CString::new(curvet::backend()).unwrap_or_default()).as_ptr()
}

#[unsafe(no_mangle)]
pub extern "C" fn curvet_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
