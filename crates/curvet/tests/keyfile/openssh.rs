//! The lines of `authorized_keys`, `known_hosts` and `allowed_signers`.

use curvet::ed25519::VerifyingKey;
use curvet::keyfile::{Error, ErrorKind};

use crate::samples::*;

/// The public keys of RFC 8032, section 7.1, tests 1 and 2.
const FIRST: &str = "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a";
const SECOND: &str = "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c";

fn line(key: &str) -> String {
    format!("ssh-ed25519 {}", base64(&ssh_strings(&[&hex::encode("ssh-ed25519"), key])))
}

fn load(file: &str) -> Result<String, Error> {
    VerifyingKey::load(file.as_bytes()).map(hex::encode)
}

#[test]
fn a_key_counts_whatever_stands_before_it() {
    let quoting_a_key = format!(r#"command="echo \"{}\" # x",no-pty"#, line(SECOND));
    for before in [
        "",
        "restrict",
        r#"from="10.0.0.0/8",environment="A=b c""#,
        &quoting_a_key,
        "[example.org]:2222,192.0.2.1",
        "|1|JfKTdBh7rNbXkVAQCRp4OQoPfmI=|USECr3SWf1JUPsms5AqfD5QfxkM=",
        "ssh-rsa",
        "@cert-authority *.example.org",
        r#"ana@example.org,jun@example.org namespaces="git,file""#,
    ] {
        let file = format!("{before} {} Ana's \"laptop\" #2\r\n", line(FIRST));
        assert_eq!(load(&file), Ok(FIRST.into()), "{file}");
        assert_eq!(load(&(file + &line(SECOND))).unwrap_err().kind(), ErrorKind::Ambiguous, "{before}");
    }
}

#[test]
fn comments_and_keys_of_other_types_do_not_count() {
    let file = format!("# {}\nno-pty {}'{}'\n", line(SECOND), openssh_line("ssh-rsa"), line(FIRST));
    assert_eq!(load(&file), Ok(FIRST.into()));
}

#[test]
fn a_damaged_key_is_not_passed_over() {
    let wrapped = format!("no-pty {}\n{}", line(SECOND).replace(' ', "\n"), line(FIRST));
    assert_eq!(load(&wrapped).unwrap_err().kind(), ErrorKind::Truncated);
    let unclosed = format!("command=\"true {}\n{}", line(SECOND), line(FIRST));
    assert_eq!(load(&unclosed).unwrap_err().kind(), ErrorKind::Malformed);
    assert_eq!(load(&format!("no-pty ssh-ed25519 <key>\n{}", line(FIRST))).unwrap_err().kind(), ErrorKind::Malformed);
}

#[test]
fn a_revoked_key_is_never_used() {
    let revoked = format!("@revoked * {}\n", line(SECOND));
    assert_eq!(load(&format!("{revoked}example.org {}", line(FIRST))), Ok(FIRST.into()));
    for file in [format!("example.org {}\n{revoked}", line(SECOND)), revoked] {
        assert!(load(&file).unwrap_err().to_string().contains("revoked"));
    }
}
