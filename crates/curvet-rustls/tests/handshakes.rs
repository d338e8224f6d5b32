//! Against rustls's own groups, and against the `openssl` command on loopback.

mod common;

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Stdio;

use common::{Identity, connect, handshake};
use curvet_rustls::{accelerate, accelerate_with_pool, add_hybrid};
use rustls::NamedGroup::{self, X448, X25519, X25519MLKEM768, secp256r1, secp384r1};
use rustls::crypto::CryptoProvider;
use rustls::crypto::aws_lc_rs::{default_provider, kx_group};
use rustls::{CommonState, Error, HandshakeKind, PeerMisbehaved, ServerConnection, StreamOwned};

const INVALID: Error = Error::PeerMisbehaved(PeerMisbehaved::InvalidKeyShare);
const BOTH: [fn(CryptoProvider) -> CryptoProvider; 2] = [accelerate, accelerate_with_pool];

fn only(name: NamedGroup, mut provider: CryptoProvider) -> CryptoProvider {
    provider.kx_groups.retain(|group| group.name() == name);
    provider
}

fn with_x448() -> CryptoProvider {
    let mut provider = default_provider();
    provider.kx_groups.push(curvet_rustls::X448);
    provider
}

/// Each group's name, and whether it is ours.
fn groups(provider: CryptoProvider) -> Vec<(NamedGroup, bool)> {
    provider.kx_groups.iter().map(|group| (group.name(), format!("{group:?}").contains("curvet"))).collect()
}

#[test]
fn groups_are_replaced_where_they_stand() {
    let names = groups(default_provider()).into_iter().map(|(name, _)| name);
    let expected = Vec::from_iter(names.map(|name| (name, [X25519MLKEM768, X25519].contains(&name))));
    assert_eq!(expected[0], (X25519MLKEM768, true));
    for change in BOTH {
        assert_eq!(groups(change(default_provider())), expected);
        assert_eq!(groups(change(change(default_provider()))), expected);
        assert_eq!(groups(change(only(X25519MLKEM768, default_provider()))), [(X25519MLKEM768, true)]);
        assert_eq!(groups(change(only(X25519, default_provider()))), [(X25519, true)]);
        assert_eq!(groups(change(with_x448())), [&expected[..], &[(X448, true)]].concat());
        assert_eq!(groups(change(only(secp384r1, default_provider()))), [(secp384r1, false)]);
    }
}

#[test]
fn another_providers_groups_are_replaced_unless_fips_approves_them() {
    #[derive(Debug)]
    struct Foreign(NamedGroup, bool);

    impl rustls::crypto::SupportedKxGroup for Foreign {
        fn start(&self) -> Result<Box<dyn rustls::crypto::ActiveKeyExchange>, Error> {
            Err(Error::General("foreign".into()))
        }
        fn name(&self) -> NamedGroup {
            self.0
        }
        fn fips(&self) -> bool {
            self.1
        }
    }

    let with = |kx_groups| accelerate(CryptoProvider { kx_groups, ..default_provider() });
    assert_eq!(groups(with(vec![&Foreign(X25519MLKEM768, false)])), [(X25519MLKEM768, true)]);
    assert_eq!(groups(with(vec![&Foreign(X25519MLKEM768, true)])), [(X25519MLKEM768, false)]);
    assert_eq!(groups(with(vec![&Foreign(X25519, true)])), [(X25519, false)]);
}

#[test]
#[allow(deprecated, reason = "rustls deprecates ring for want of the group that this adds")]
fn ring_gains_the_hybrid_only_when_asked_and_then_at_either_end() {
    let identity = Identity::new();
    let ring = rustls::crypto::ring::default_provider;
    assert_eq!(groups(add_hybrid(add_hybrid(ring()))), [&[(X25519MLKEM768, true)], &groups(ring())[..]].concat());
    assert_eq!(groups(add_hybrid(default_provider())), groups(default_provider()));
    let outcome = |[client, server]: [CryptoProvider; 2]| {
        let end = handshake(&identity.client(client), &identity.server(server), |_| ()).unwrap();
        (end.negotiated_key_exchange_group().unwrap().name(), end.handshake_kind().unwrap())
    };
    let both_ways =
        |one: CryptoProvider, other: CryptoProvider| [[one.clone(), other.clone()], [other, one]].map(outcome);
    for other in [default_provider(), add_hybrid(ring())] {
        assert_eq!(both_ways(add_hybrid(ring()), other), [(X25519MLKEM768, HandshakeKind::Full); 2]);
    }
    assert_eq!(both_ways(accelerate(ring()), default_provider()), both_ways(ring(), default_provider()));
    assert_eq!(both_ways(add_hybrid(ring()), ring()), both_ways(ring(), ring()));
}

#[test]
fn a_share_with_a_number_that_is_not_below_q_is_refused() {
    let mut share = kx_group::X25519MLKEM768.start().unwrap().pub_key().to_vec();
    assert!(curvet_rustls::X25519MLKEM768.start_and_complete(&share).is_ok());
    share[1150..1152].copy_from_slice(&(3329u16 << 4).to_le_bytes());
    assert_eq!(curvet_rustls::X25519MLKEM768.start_and_complete(&share).err(), Some(INVALID));
}

#[test]
fn either_end_can_be_the_default_provider() {
    let identity = Identity::new();
    for (change, name) in BOTH.into_iter().flat_map(|change| [(change, X25519MLKEM768), (change, X25519)]) {
        // With plain X25519 at the server, the client's hybrid share must serve without a second hello.
        let pairs =
            [[change(default_provider()), default_provider()], [default_provider(), change(default_provider())]];
        for [mut client, server] in pairs {
            client.kx_groups.retain(|group| [X25519MLKEM768, X25519].contains(&group.name()));
            let end = handshake(&identity.client(client), &identity.server(only(name, server)), |_| ()).unwrap();
            assert_eq!(end.negotiated_key_exchange_group().unwrap().name(), name);
            assert_eq!(end.handshake_kind(), Some(HandshakeKind::Full));
        }
    }
}

#[test]
fn a_share_of_the_wrong_length_is_refused() {
    let share = kx_group::X25519MLKEM768.start().unwrap().pub_key().to_vec();
    for group in [curvet_rustls::X25519, curvet_rustls::X448, curvet_rustls::X25519MLKEM768] {
        for wrong in [&[][..], &share[..31], &share[..1088], &share[..1215], &[&share[..], &[9]].concat()] {
            assert_eq!(group.start_and_complete(wrong).err(), Some(INVALID));
            assert_eq!(group.start().unwrap().complete(wrong).err(), Some(INVALID));
        }
    }
}

#[test]
fn a_share_of_small_order_aborts_the_handshake_at_either_end() {
    let identity = Identity::new();
    let cases = [(X25519, 32, [32, 32]), (X448, 56, [56, 56]), (X25519MLKEM768, 32, [1216, 1120])];
    for (name, curve_bytes, lengths) in cases {
        let provider = || only(name, accelerate(with_x448()));
        for (flight, length) in lengths.into_iter().enumerate() {
            let (header, mut flights) = ([u16::from(name), length].map(u16::to_be_bytes).concat(), 0..);
            let spoil = |bytes: &mut [u8]| {
                if flights.next() == Some(flight) {
                    let end = bytes.windows(4).rposition(|four| four == header).unwrap() + 4 + usize::from(length);
                    bytes[end - curve_bytes..end].fill(0);
                }
            };
            assert_eq!(
                handshake(&identity.client(provider()), &identity.server(provider()), spoil).err(),
                Some(INVALID)
            );
        }
    }
}

fn next_shares(count: usize) -> Vec<Vec<u8>> {
    let group = only(X25519, accelerate_with_pool(default_provider())).kx_groups[0];
    (0..count).map(|_| group.start().unwrap().pub_key().to_vec()).collect()
}

#[test]
fn a_pool_gives_each_key_once() {
    let threads = [(); 3].map(|()| std::thread::spawn(|| next_shares(200)));
    assert_eq!(HashSet::<_>::from_iter(threads.into_iter().flat_map(|thread| thread.join().unwrap())).len(), 600);
}

#[test]
#[cfg(unix)]
#[allow(unsafe_code)]
fn a_forked_child_does_not_repeat_its_parents_keys() {
    let group = only(X25519, accelerate_with_pool(default_provider())).kx_groups[0];
    let (_, (mut reader, mut writer)) = (group.start().unwrap(), std::io::pipe().unwrap());
    // SAFETY: the child takes no lock but the allocator's, which the C library resets, and ends at once.
    unsafe {
        if libc::fork() == 0 {
            libc::_exit(writer.write_all(group.start().unwrap().pub_key()).is_err().into());
        }
    }
    drop(writer);
    let mut childs = vec![0; 32];
    reader.read_exact(&mut childs).unwrap();
    assert!(!next_shares(64).contains(&childs));
}

const WITH_OPENSSL: [(NamedGroup, &str); 4] = [
    (X25519, "X25519 -tls1_3"),
    (X448, "X448 -tls1_3"),
    (X25519, "X25519:P-256 -tls1_2"),
    (X448, "X448:P-256 -tls1_2"),
];

/// Serves one run of `openssl s_client`, and gives the server's end.
fn serve_openssl(identity: &Identity, provider: CryptoProvider, flags: &str) -> ServerConnection {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client = identity.openssl(&format!("s_client -connect {} -quiet {flags}", listener.local_addr().unwrap()));
    let client = client.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let end = ServerConnection::new(identity.server(provider)).unwrap();
    let mut stream = StreamOwned::new(end, listener.accept().unwrap().0);
    stream.write_all(b"hello").unwrap();
    stream.conn.send_close_notify();
    stream.flush().unwrap();
    assert_eq!(client.wait_with_output().unwrap().stdout, b"hello");
    stream.conn
}

#[test]
fn openssls_client_talks_to_our_server() {
    let identity = Identity::new();
    for ((name, flags), change) in WITH_OPENSSL.into_iter().zip(BOTH.into_iter().cycle()) {
        let end = serve_openssl(&identity, change(with_x448()), &format!("-groups {flags}"));
        assert_eq!(format!("{:?}", end.negotiated_key_exchange_group().unwrap()), format!("curvet::{name:?}"));
    }
}

#[test]
fn default_clients_get_the_group_and_the_round_trips_that_they_got_before() {
    let identity = Identity::new();
    let outcome = |end: &CommonState| (end.negotiated_key_exchange_group().unwrap().name(), end.handshake_kind());
    let outcomes = |server: CryptoProvider| {
        let of_rustls = handshake(&identity.client(default_provider()), &identity.server(server.clone()), |_| ());
        [
            outcome(&of_rustls.unwrap()),
            outcome(&serve_openssl(&identity, server.clone(), "-tls1_3")),
            outcome(&serve_openssl(&identity, server, "-tls1_2")),
        ]
    };
    let classical = CryptoProvider { kx_groups: vec![kx_group::X25519, kx_group::SECP256R1], ..default_provider() };
    for server in [default_provider(), classical.clone()] {
        for change in BOTH {
            assert_eq!(outcomes(change(server.clone())), outcomes(server.clone()));
        }
    }

    // An added group does show here, even at the end of the list.
    let mut wider = classical.clone();
    wider.kx_groups.push(curvet_rustls::X448);
    assert_eq!(outcomes(classical)[1], (X25519, Some(HandshakeKind::Full)));
    assert_eq!(outcomes(wider)[1], (X448, Some(HandshakeKind::FullWithHelloRetryRequest)));
}

#[test]
fn our_client_talks_to_openssls_server() {
    let identity = Identity::new();
    for ((name, flags), change) in WITH_OPENSSL.into_iter().zip(BOTH.into_iter().cycle()) {
        let flags = format!("s_server -accept 127.0.0.1:0 -naccept 1 -cert cert.pem -key key.pem -www -groups {flags}");
        let mut server = identity.openssl(&flags).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| line.strip_prefix("ACCEPT ").map(String::from)).unwrap();
        let mut provider = change(with_x448());
        // In TLS 1.2 a server chooses by the client's order.
        provider.kx_groups.sort_by_key(|group| group.name() == secp256r1);
        let mut stream = StreamOwned::new(connect(&identity.client(provider)), TcpStream::connect(address).unwrap());
        let mut answer = [0; 15];
        stream.write_all(b"GET / HTTP/1.0\r\n\r\n").and_then(|()| stream.read_exact(&mut answer)).unwrap();
        assert_eq!((&answer, stream.conn.negotiated_key_exchange_group().unwrap().name()), (b"HTTP/1.0 200 ok", name));
        server.kill().and_then(|()| server.wait()).unwrap();
    }
}
