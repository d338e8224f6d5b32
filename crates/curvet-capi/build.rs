//! Gives the shared library the name that programs record when they link to it, and on Windows a file of its own
//! for debug information.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target_is = |key, value| env::var(key).is_ok_and(|values| values.split(',').any(|found| found == value));
    if target_is("CARGO_CFG_TARGET_VENDOR", "apple") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-install_name,@rpath/libcurvet.1.dylib");
    } else if target_is("CARGO_CFG_TARGET_FAMILY", "unix") {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libcurvet.so.1");
    } else if target_is("CARGO_CFG_TARGET_ENV", "msvc") {
        // The linker would write curvet.pdb, as it does for the command in the same folder.
        let folder = env::var("OUT_DIR").expect("cargo names a folder for this script's files");
        println!("cargo::rustc-cdylib-link-arg=/PDB:{folder}/curvet_dll.pdb");
    }
}
