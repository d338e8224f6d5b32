//! Gives the shared library the name that programs record when they link to it.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target_is = |key, value| env::var(key).is_ok_and(|values| values.split(',').any(|found| found == value));
    if target_is("CARGO_CFG_TARGET_VENDOR", "apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libcurvet.1.dylib");
    } else if target_is("CARGO_CFG_TARGET_FAMILY", "unix") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcurvet.so.1");
    }
}
