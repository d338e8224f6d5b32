//! Key files that curvet has written, and that every later version must open. Their secrets protect nothing.

use std::fs;
use std::path::Path;

use curvet::Algorithm;

use crate::harness::*;

#[test]
fn every_key_file_that_was_written_opens_whole_and_is_written_the_same() {
    let (folder, mut with_der) = (Folder::new(), Vec::new());
    for algorithm in Algorithm::all() {
        let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(algorithm.name());
        let read = |role: &str, format: &str| fs::read(fixtures.join(format!("{role}.{format}")));
        let has_der = read("secret", "der").is_ok();
        for format in ["pem", "hex", "base64", "raw"].into_iter().chain(has_der.then_some("der")) {
            for role in ["secret", "public"] {
                let convert = |from, to| {
                    let command = format!("convert --{role} --alg {algorithm} --format {to}");
                    assert_eq!(folder.feed(&command, read(role, from).unwrap()).ok(), read(role, to).unwrap());
                };
                convert(format, "raw");
                convert("raw", format);
            }
        }
        assert_eq!(folder.feed("pubkey", read("secret", "pem").unwrap()).ok(), read("public", "pem").unwrap());
        with_der.extend(has_der.then_some(algorithm.name()));
    }
    assert_eq!(with_der, ["x25519", "x448", "mlkem768", "mlkem1024", "xwing", "ed25519"]);
}
