//! Handshakes between OpenSSL's own client and server.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use crate::folder::{Folder, Running, SYSTEMS};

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

#[test]
#[ignore = "needs openssl"]
fn a_share_of_small_order_aborts_the_handshake() {
    let folder = Folder::new();
    let (_server, address) = folder.s_server("-tls1_3 -groups X25519", true);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client =
        folder.command(&format!("openssl s_client -connect {} -groups X25519", listener.local_addr().unwrap()), false);
    let _client = Running(client.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
    let (mut from_client, mut header) = (listener.accept().unwrap().0, [0; 5]);
    from_client.read_exact(&mut header).unwrap();
    let mut hello = vec![0; u16::from_be_bytes([header[3], header[4]]).into()];
    from_client.read_exact(&mut hello).unwrap();

    let first_answer = |hello: &[u8]| {
        let (mut stream, mut kind) = (TcpStream::connect(&address).unwrap(), [0]);
        stream.write_all(&[&header, hello].concat()).and_then(|()| stream.read_exact(&mut kind)).unwrap();
        kind[0]
    };
    // Records of kind 22 are handshakes, and of 21 alerts.
    assert_eq!(first_answer(&hello), 22);
    let share = hello.windows(4).rposition(|four| four == [0, 29, 0, 32]).unwrap() + 4;
    hello[share..][..32].fill(0);
    assert_eq!((first_answer(&hello), folder.derived()), (21, vec!["X25519".into()]));
}
