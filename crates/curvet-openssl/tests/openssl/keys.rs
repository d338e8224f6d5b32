//! Keys and exchanges, outside TLS.

use crate::folder::{Folder, HYBRID, SYSTEMS};

#[test]
#[ignore = "needs openssl"]
fn keys_and_secrets_are_those_of_the_default_provider() {
    let folder = Folder::new();
    assert!(folder.ours("openssl list -providers -verbose").contains(concat!("version: ", env!("CARGO_PKG_VERSION"))));
    for (system, bytes) in SYSTEMS {
        folder.ours(&format!("openssl genpkey -algorithm {system} -out ours.pem"));
        folder.plain(&format!("openssl genpkey -algorithm {system} -out theirs.pem"));
        folder.plain("openssl pkey -in theirs.pem -pubout -outform DER -out theirs.der");
        for line in [
            "openssl pkey -in ours.pem -check -pubout -text",
            "openssl pkeyutl -derive -inkey ours.pem -peerkey theirs.der -peerform DER -hexdump",
        ] {
            assert_eq!(folder.ours(line), folder.plain(line));
        }
        assert_eq!(folder.derived(), [system]);

        let mut small = std::fs::read(folder.path("theirs.der")).unwrap();
        small.iter_mut().rev().take(bytes).for_each(|byte| *byte = 0);
        folder.save("small.der", small);
        let line = "openssl pkeyutl -derive -inkey ours.pem -peerkey small.der -peerform DER";
        let refusal = folder.command(line, true).output().unwrap();
        assert!(!refusal.status.success() && refusal.stdout.is_empty(), "{refusal:?}");
        assert!(String::from_utf8_lossy(&refusal.stderr).contains("small order"), "{refusal:?}");
    }
}

#[test]
#[ignore = "needs cc and OpenSSL's headers"]
fn the_calls_that_tls_does_not_make_answer_as_the_default_providers_do() {
    let folder = Folder::new();
    let program = folder.compile(include_str!("calls.c"));
    let calls = |provider| folder.ours(&format!("{program} {provider}"));
    assert_eq!((calls("provider=curvet"), folder.derived().len()), (calls("provider=default"), 4));
}

#[test]
#[ignore = "needs cc and OpenSSL's headers"]
fn the_dispatch_numbers_are_those_of_the_header() {
    let constants = include_str!("../../src/numbers.rs").lines().filter_map(|line| line.strip_prefix("pub const "));
    let equations = Vec::from_iter(constants.map(|constant| constant.replace(": c_int =", " ==").replace(';', "")));
    assert!(!equations.is_empty());
    let assertions = String::from_iter(equations.iter().map(|equation| format!("_Static_assert({equation}, \"\");\n")));
    Folder::new().compile(&format!("#include <openssl/core_dispatch.h>\n{assertions}int main(void) {{}}"));
}

#[test]
#[ignore = "needs cc and OpenSSL's headers"]
fn no_secret_is_left_on_the_stack_or_in_freed_memory() {
    let folder = Folder::new();
    let report = folder.ours(&folder.compile(include_str!("residue.c")));
    let planted = |system| format!("{system} careless: freed memory\n{system} careless: stack\n");
    assert_eq!(report, ["X25519", "X448", HYBRID].map(planted).concat());
    assert_eq!(folder.derived(), ["X25519", "X448", HYBRID, HYBRID]);
}
