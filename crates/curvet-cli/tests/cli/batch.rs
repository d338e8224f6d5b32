//! What `batch` answers to each line.

use curvet::x448::SecretKey;

use crate::harness::*;

#[test]
fn keygen_makes_distinct_pairs_that_pubkey_confirms_in_order_on_any_threads() {
    let folder = Folder::new();
    let pairs = folder.run("batch keygen 2500 --format base64").text();
    let (mut secrets, publics): (Vec<_>, Vec<_>) = pairs.lines().map(|line| line.split_once(' ').unwrap()).unzip();
    for threads in [1, 3, 1000] {
        let run =
            folder.feed(&format!("batch pubkey --alg x25519 --format base64 --threads {threads}"), secrets.join("\n"));
        assert_eq!(run.text(), publics.join("\n") + "\n");
    }
    secrets.sort();
    secrets.dedup();
    assert_eq!(secrets.len(), 2500);
}

#[test]
fn fields_are_read_as_spreadsheets_and_people_write_them() {
    let with_colons =
        ALICE.as_bytes().chunks(2).map(|pair| str::from_utf8(pair).unwrap()).collect::<Vec<_>>().join(":");
    let lines = [
        format!("{ALICE} {BOB}"),
        format!("  {}\t\t0x{BOB} # mine", ALICE.to_uppercase()),
        format!("\"{}\",\"{}\"", base64(ALICE), base64(BOB)),
        format!("{with_colons} ; '{}';;", base64(BOB).replace('+', "-").replace('=', "")),
        format!("{ALICE}\u{a0}{BOB}"),
    ];
    let text = format!("\u{feff}{}", lines.join("\r\n"));
    let in_utf16 = |to_bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(to_bytes).collect();
    for input in [text.clone().into_bytes(), in_utf16(u16::to_le_bytes), in_utf16(u16::to_be_bytes)] {
        assert_eq!(Folder::new().feed("batch derive --alg x25519", input).text(), format!("{SHARED}\n").repeat(5));
    }
}

#[test]
fn a_bad_line_keeps_its_place_and_spoils_no_other() {
    let good = format!("{ALICE} {BOB}");
    for (bad, word) in [
        (format!("{ALICE} {}", "00".repeat(32)), "small order"),
        (format!("{ALICE} {}", &BOB[2..]), "31"),
        (format!("{ALICE}0 {BOB}"), "malformed"),
        (format!("{ALICE},,{BOB}"), "fields"),
        (format!(",{BOB}"), "found 0"),
        (format!("{ALICE} n/a!"), "not a key"),
        (format!("# comment\r{good}"), "LF"),
        (ALICE.into(), "fields"),
        ("secret,peer".into(), "base64"),
    ] {
        let run = Folder::new().feed("batch derive --alg x25519", format!("{good}\n\n{bad}\n # note\n,,\n{good}\n"));
        run.ends(1, &["line 3", word]);
        let [SHARED, "", refusal, "", "", SHARED] = run.lines()[..] else { panic!("{bad}: {:?}", run.lines()) };
        assert!(refusal.starts_with("error: ") && refusal.contains(word), "{refusal}");
        assert!(!run.err.contains(&ALICE[..8]));
    }
}

#[test]
fn only_the_first_twenty_refusals_are_told_one_by_one() {
    let run = Folder::new().feed("batch pubkey --alg x25519 --threads 3", "!\n".repeat(3000));
    run.ends(1, &["line 1:", "line 20:", "3000 of 3000"]);
    assert_eq!((run.lines().len(), run.err.lines().count()), (3000, 21));
}

#[test]
fn only_a_first_key_of_56_bytes_tells_the_algorithm() {
    let run = Folder::new().feed("batch pubkey", format!("{}\n{ALICE}\n", "07".repeat(56)));
    let [first, second] = run.lines()[..] else { panic!("{run:?}") };
    assert_eq!(first, hex::encode(SecretKey::from_bytes(&[7; 56]).public_key()));
    assert!(second.contains("found 32") && second.contains("56"));
    Folder::new().feed("batch pubkey", format!("# mine\nsecret\n{ALICE}\n")).refuses(&["line 3", "--alg"]);
}

#[test]
fn a_header_gives_the_order_of_the_columns() {
    let answers = |text: String| Folder::new().feed("batch derive --alg x25519", text).text();
    for header in ["secret,peer", "Private Key;Public Key;;", "a,b", "Public launch, spring", "Peers of the spring"] {
        assert_eq!(answers(format!("{header}\n{ALICE},{BOB}\n")), format!("shared\n{SHARED}\n"), "{header}");
    }
    for header in [
        "peer,secret",
        "peer secret",
        "public key private key",
        "\"Peer public key\"\t\"Secret key\"",
        "PublicKey;PrivateKey",
        "recipient_public_key,sender_secret_key",
        "peer,mine",
        "peer,secret,note",
        "peer secret note",
        "client_pub server_priv",
    ] {
        assert_eq!(answers(format!("{header}\n{BOB},{ALICE}\n")), format!("shared\n{SHARED}\n"), "{header}");
    }
    let table = format!("Spring rollout\n\npeer,secret\n----,------\n# first\n{BOB},{ALICE}\n");
    assert_eq!(answers(table), format!("\n\n\nshared\n\n{SHARED}\n"));
}

#[test]
fn a_header_is_found_however_far_above_the_keys() {
    let text = format!("Title\nsecret\n{}{ALICE}\n", "\n".repeat(200_000));
    let expected = format!("\npublic\n{}{ALICE_PUBLIC}\n", "\n".repeat(200_000));
    assert!(Folder::new().feed("batch pubkey --alg x25519", text).text() == expected);
}

#[test]
fn a_bad_line_spoils_no_other_when_the_peer_comes_first() {
    let text = format!("peer,secret\n{ALICE_PUBLIC},{}\n{BOB},{ALICE}\n", &ALICE[2..]);
    assert_eq!(Folder::new().feed("batch derive --alg x25519", text).lines()[2], SHARED);
}

#[test]
fn a_header_that_names_other_columns_ends_the_run() {
    let folder = Folder::new();
    folder.feed("batch pubkey --alg x25519", format!("public key\n{BOB}")).refuses(&["line 1", "public", "secret"]);
    folder.feed("batch derive --key alice.pem", format!("secret\n{ALICE}")).refuses(&["line 1", "public", "secret"]);
    let joined = folder.feed("batch derive --alg x25519", format!("{ALICE},{BOB}\npeer,secret\n{BOB},{ALICE}\n"));
    joined.ends(1, &["line 2", "header"]);
    assert_eq!(joined.lines(), [SHARED]);
}

#[test]
fn a_damaged_first_key_is_no_header_and_words_alone_are_an_error() {
    let folder = Folder::new();
    let pairs = Vec::from_iter(ALICE.as_bytes().chunks(2).map(|pair| str::from_utf8(pair).unwrap()));
    for damaged in [&ALICE[..20], &pairs[1..].join(":"), &pairs.join(" "), "dwdtCnMYpX08Fs-yUbJmRd9ML4f_wJkqsXf7pR25"] {
        let run = folder.feed("batch pubkey --alg x25519", format!("{damaged}\n{ALICE}\n"));
        run.ends(1, &["line 1"]);
        assert_eq!(run.lines()[1], ALICE_PUBLIC);
    }
    let run = folder.feed("batch pubkey", "Access denied\n\nsecret\n");
    run.ends(1, &["line 1", "line 3", "not a key"]);
    assert_eq!(Vec::from_iter(run.lines().iter().map(|line| line.starts_with("error: "))), [true, false, true]);
}

#[test]
fn one_key_serves_all_peers_or_ends_the_run() {
    let folder = Folder::new();
    assert_eq!(
        folder.feed("batch derive --key alice.pem", format!("{BOB}\n{BOB}")).text(),
        format!("{SHARED}\n{SHARED}\n")
    );
    folder.feed("batch derive --key bob.pub", BOB).refuses(&["bob.pub", "public", "secret"]);
}

#[test]
fn nothing_is_answered_by_nothing() {
    for command in ["batch pubkey", "batch derive", "batch keygen 0"] {
        assert_eq!(Folder::new().run(command).text(), "");
    }
}

#[test]
fn a_line_over_64_kibibytes_ends_the_run_after_the_earlier_ones() {
    let input = |length: usize| format!("{ALICE}\n{ALICE}{}\r\n{ALICE}\n", " ".repeat(length - 64));
    assert_eq!(Folder::new().feed("batch pubkey --alg x25519", input(65536)).lines(), [ALICE_PUBLIC; 3]);
    for length in [65537, 1 << 20] {
        let run = Folder::new().feed("batch pubkey --alg x25519", input(length));
        run.ends(1, &["line 2", "64 KiB"]);
        assert_eq!(run.lines(), [ALICE_PUBLIC]);
    }
}
