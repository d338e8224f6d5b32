//! The two hybrid key exchanges of OpenSSH with its server, which this test starts on a loopback port.
#![cfg(all(unix, feature = "full"))]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, path::PathBuf};

use base64ct::{Base64, Encoding};
use curvet::{mlkem768, sntrup761x25519, x25519};
use sha2::{Digest, Sha256, Sha512};

const VERSION: &str = "SSH-2.0-curvet";
const KEXINIT: u8 = 20;
const NEWKEYS: u8 = 21;
const KEX_INIT: u8 = 30;
const KEX_REPLY: u8 = 31;

struct Server {
    process: Child,
    folder: PathBuf,
    port: u16,
}

impl Server {
    fn start(program: &str) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("sshd-{}-{port}", std::process::id()));
        fs::create_dir_all(&folder).unwrap();
        let host_key = folder.join("host_key");
        assert!(
            Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f"])
                .arg(&host_key)
                .status()
                .unwrap()
                .success()
        );
        // Nobody can log in while it runs.
        let settings = "PidFile none\nDenyUsers *";
        fs::write(
            folder.join("config"),
            format!("ListenAddress 127.0.0.1:{port}\nHostKey \"{}\"\n{settings}\n", host_key.display()),
        )
        .unwrap();
        let mut command = Command::new(program);
        let process =
            command.args(["-D", "-e", "-f"]).arg(folder.join("config")).stderr(Stdio::piped()).spawn().unwrap();

        let mut server = Self { process, folder, port };
        let mut log = BufReader::new(server.process.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        assert!(log.any(|line| {
            eprintln!("{line}");
            line.contains("Server listening")
        }));
        server
    }

    fn host_key(&self) -> Vec<u8> {
        let line = fs::read_to_string(self.folder.join("host_key.pub")).unwrap();
        Base64::decode_vec(line.split(' ').nth(1).unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = (self.process.kill(), self.process.wait(), fs::remove_dir_all(&self.folder));
    }
}

fn string(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_be_bytes(), bytes].concat()
}

fn read_string(source: &mut impl Read) -> Vec<u8> {
    let mut length = [0; 4];
    source.read_exact(&mut length).unwrap();
    let mut bytes = vec![0; u32::from_be_bytes(length) as usize];
    source.read_exact(&mut bytes).unwrap();
    bytes
}

/// The bytes of an Ed25519 key or signature, without their name.
fn unnamed(mut blob: &[u8]) -> Vec<u8> {
    assert_eq!(read_string(&mut blob), b"ssh-ed25519");
    read_string(&mut blob)
}

struct Connection(BufReader<TcpStream>);

impl Connection {
    fn send(&mut self, payload: &[u8]) {
        let padding = 4 + (8 - (payload.len() + 9) % 8) % 8;
        self.0.get_mut().write_all(&string(&[&[padding as u8], payload, &vec![0; padding]].concat())).unwrap();
    }

    fn receive(&mut self, kind: u8) -> Vec<u8> {
        let packet = read_string(&mut self.0);
        assert_eq!(packet[1], kind);
        packet[1..packet.len() - usize::from(packet[0])].to_vec()
    }
}

/// Whether the server signed the exchange hash that we compute. `open` turns the server's share into the shared key.
fn exchange<Hash: Digest>(server: &Server, method: &str, public: &[u8], open: impl FnOnce(&[u8]) -> Vec<u8>) -> bool {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    write!(stream, "{VERSION}\r\n").unwrap();
    let (mut connection, mut their_version) = (Connection(BufReader::new(stream)), String::new());
    connection.0.read_line(&mut their_version).unwrap();

    let both_ways = ["aes128-ctr", "hmac-sha2-256", "none", ""].map(|name| [name; 2]).concat();
    let names = [&[method, "ssh-ed25519"], &both_ways[..]].concat();
    let names = names.iter().flat_map(|name| string(name.as_bytes()));
    let ours = Vec::from_iter([KEXINIT].into_iter().chain([0x5a; 16]).chain(names).chain([0; 5]));
    connection.send(&ours);
    let theirs = connection.receive(KEXINIT);
    connection.send(&[&[KEX_INIT], &string(public)[..]].concat());

    let reply = connection.receive(KEX_REPLY);
    let mut rest = &reply[1..];
    let [host_key, ciphertext, signature] = [(); 3].map(|()| read_string(&mut rest));
    connection.receive(NEWKEYS);
    assert_eq!(host_key, server.host_key());

    let key = open(&ciphertext);
    let versions = [VERSION, their_version.trim_end()].map(str::as_bytes);
    let fields = [versions[0], versions[1], &ours, &theirs, &host_key, public, &ciphertext, &key];
    let hash = Hash::digest(fields.map(string).concat());
    let host_key = curvet::ed25519::VerifyingKey::try_from(&unnamed(&host_key)[..]).unwrap();
    host_key.verify(&hash, &unnamed(&signature)[..].try_into().unwrap()).is_ok()
}

/// The share with its first byte changed by `damage`.
fn damaged(share: &[u8], damage: u8) -> Vec<u8> {
    [&[share[0] ^ damage], &share[1..]].concat()
}

#[test]
#[ignore = "needs OpenSSH's server; as root, also the folder /run/sshd"]
fn openssh_signs_an_exchange_hash_over_the_key_that_sntrup761x25519_gives() {
    let server = Server::start("/usr/sbin/sshd");
    let agrees = |secret: &sntrup761x25519::SecretKey, damage| {
        exchange::<Sha512>(&server, "sntrup761x25519-sha512@openssh.com", secret.public_key().as_ref(), |share| {
            secret.decapsulate(&damaged(share, damage)[..].try_into().unwrap()).unwrap().as_bytes().to_vec()
        })
    };
    let single = sntrup761x25519::SecretKey::generate().unwrap();
    assert!(agrees(&single, 0));
    for (secret, _) in curvet::batch::key_pairs(3).unwrap() {
        assert!(agrees(&secret, 0));
    }
    assert!(!agrees(&single, 1));
}

#[test]
#[ignore = "needs the server of OpenSSH 9.9 or later, named by CURVET_SSHD; as root, also its folder /var/empty"]
fn openssh_signs_an_exchange_hash_over_the_key_that_mlkem768_and_x25519_give() {
    let server = Server::start(&std::env::var("CURVET_SSHD").expect("CURVET_SSHD names the server"));
    let agrees = |lattice: &mlkem768::SecretKey, damage| {
        let curve = x25519::SecretKey::generate().unwrap();
        let public = [lattice.public_key().as_ref(), curve.public_key().as_ref()].concat();
        exchange::<Sha256>(&server, "mlkem768x25519-sha256", &public, |share| {
            let share = damaged(share, damage);
            let (ciphertext, peer) = share.split_last_chunk().unwrap();
            let key = lattice.decapsulate(&ciphertext.try_into().unwrap()).unwrap();
            let agreed = curve.agree(&x25519::PublicKey::from_bytes(peer)).unwrap();
            Sha256::new().chain_update(key.as_bytes()).chain_update(agreed.raw_bytes()).finalize().to_vec()
        })
    };
    let single = mlkem768::SecretKey::generate().unwrap();
    assert!(agrees(&single, 0));
    for (secret, _) in curvet::batch::key_pairs(3).unwrap() {
        assert!(agrees(&secret, 0));
    }
    assert!(!agrees(&single, 1));
}
