//! Handshakes between OpenSSL's own client and server.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use crate::folder::{Folder, HYBRID, Running, SYSTEMS};

#[test]
#[ignore = "needs openssl"]
fn tls_uses_it_at_either_end() {
    let folder = Folder::new();
    for ((system, _), version) in SYSTEMS.into_iter().flat_map(|system| [(system, "-tls1_2"), (system, "-tls1_3")]) {
        for is_at_server in [false, true] {
            let flags = format!("{version} -groups {system}:P-256");
            let (_server, address) = folder.s_server(&flags, is_at_server);
            assert_eq!(folder.negotiate(&address, &flags, !is_at_server), system);
            assert_eq!(folder.derived(), [system]);
        }
    }
}

/// Before 3.5, OpenSSL has no such group of its own.
#[test]
#[ignore = "needs openssl"]
fn ends_that_name_the_hybrid_get_it_on_any_version_and_others_get_what_they_did() {
    let folder = Folder::new();
    let flags = format!("-groups {HYBRID}");
    let (_server, address) = folder.s_server(&flags, true);
    let report = folder.ours(&format!("openssl s_client -connect {address} {flags}"));
    assert!(report.contains("New, TLSv1.3"), "{report}");
    assert_eq!(folder.derived(), [HYBRID; 2]);

    let [ours, plain] = [true, false].map(|has_provider| {
        let (_server, address) = folder.s_server("-tls1_3", has_provider);
        folder.negotiate(&address, "-tls1_3", has_provider)
    });
    assert_eq!(ours, plain);
}

/// Sends a client's hello to a server twice: as it is, and then after `spoil` has had its share, which opens with `header`.
fn a_spoilt_share_aborts_the_handshake(group: &str, header: [u8; 4], spoil: fn(&mut [u8])) {
    let folder = Folder::new();
    let (_server, address) = folder.s_server(&format!("-tls1_3 -groups {group}"), true);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client =
        folder.command(&format!("openssl s_client -connect {} -groups {group}", listener.local_addr().unwrap()), true);
    let _client = Running(client.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let (mut from_client, mut record) = (listener.accept().unwrap().0, [0; 5]);
    from_client.read_exact(&mut record).unwrap();
    let mut hello = vec![0; u16::from_be_bytes([record[3], record[4]]).into()];
    from_client.read_exact(&mut hello).unwrap();

    let first_answer = |hello: &[u8]| {
        let (mut stream, mut kind) = (TcpStream::connect(&address).unwrap(), [0]);
        stream.write_all(&[&record, hello].concat()).and_then(|()| stream.read_exact(&mut kind)).unwrap();
        kind[0]
    };
    // Records of kind 22 are handshakes, and of 21 alerts.
    assert_eq!(first_answer(&hello), 22);
    let share = hello.windows(4).rposition(|four| four == header).unwrap() + 4;
    spoil(&mut hello[share..]);
    assert_eq!((first_answer(&hello), folder.derived()), (21, vec![group.into()]));
}

#[test]
#[ignore = "needs openssl"]
fn a_share_of_small_order_or_with_a_number_not_below_q_aborts_the_handshake() {
    const OF_HYBRID: [u8; 4] = [0x11, 0xec, 4, 192];
    a_spoilt_share_aborts_the_handshake("X25519", [0, 29, 0, 32], |share| share[..32].fill(0));
    a_spoilt_share_aborts_the_handshake(HYBRID, OF_HYBRID, |share| share[1184..1216].fill(0));
    a_spoilt_share_aborts_the_handshake(HYBRID, OF_HYBRID, |share| share[..2].copy_from_slice(&3329u16.to_le_bytes()));
}
