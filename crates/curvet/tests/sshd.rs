//! The key exchange of RFC 9941 with OpenSSH's server, which this test starts on a loopback port.
#![cfg(all(unix, feature = "full"))]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{fs, path::PathBuf};

use base64ct::{Base64, Encoding};
use curvet::sntrup761x25519::{Ciphertext, SecretKey};
use sha2::{Digest, Sha512};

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
    fn start() -> Self {
        let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("sshd-{}", std::process::id()));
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
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        // Nobody can log in while it runs.
        let settings = "PidFile none\nUsePAM no\nDenyUsers *";
        fs::write(
            folder.join("config"),
            format!("ListenAddress 127.0.0.1:{port}\nHostKey \"{}\"\n{settings}\n", host_key.display()),
        )
        .unwrap();
        let mut command = Command::new("/usr/sbin/sshd");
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

/// Whether the server signed the exchange hash that we compute, after `meddle` has had the ciphertext.
fn exchange(server: &Server, secret: &SecretKey, meddle: fn(&mut [u8])) -> bool {
    let mut stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    write!(stream, "{VERSION}\r\n").unwrap();
    let (mut connection, mut their_version) = (Connection(BufReader::new(stream)), String::new());
    connection.0.read_line(&mut their_version).unwrap();

    let both_ways = ["aes128-ctr", "hmac-sha2-256", "none", ""].map(|name| [name; 2]).concat();
    let names = [&["sntrup761x25519-sha512@openssh.com", "ssh-ed25519"], &both_ways[..]].concat();
    let names = names.iter().flat_map(|name| string(name.as_bytes()));
    let ours = Vec::from_iter([KEXINIT].into_iter().chain([0x5a; 16]).chain(names).chain([0; 5]));
    connection.send(&ours);
    let (theirs, public) = (connection.receive(KEXINIT), secret.public_key());
    connection.send(&[&[KEX_INIT], &string(public.as_ref())[..]].concat());

    let reply = connection.receive(KEX_REPLY);
    let mut rest = &reply[1..];
    let [host_key, ciphertext, signature] = [(); 3].map(|()| read_string(&mut rest));
    connection.receive(NEWKEYS);
    assert_eq!(host_key, server.host_key());

    let mut received = ciphertext.clone();
    meddle(&mut received);
    let key = secret.decapsulate(&Ciphertext::try_from(&received[..]).unwrap()).unwrap();
    let versions = [VERSION, their_version.trim_end()].map(str::as_bytes);
    let fields = [versions[0], versions[1], &ours, &theirs, &host_key, public.as_ref(), &ciphertext, key.as_bytes()];
    let hash = Sha512::digest(fields.map(string).concat());
    let host_key = curvet::ed25519::VerifyingKey::try_from(&unnamed(&host_key)[..]).unwrap();
    host_key.verify(&hash, &unnamed(&signature)[..].try_into().unwrap()).is_ok()
}

#[test]
#[ignore = "needs OpenSSH's server; as root, also the folder /run/sshd"]
fn openssh_signs_an_exchange_hash_over_the_key_that_we_get() {
    let server = Server::start();
    let single = SecretKey::generate().unwrap();
    assert!(exchange(&server, &single, |_| ()));
    for (secret, _) in curvet::batch::key_pairs(3).unwrap() {
        assert!(exchange(&server, &secret, |_| ()));
    }
    assert!(!exchange(&server, &single, |ciphertext| ciphertext[0] ^= 1));
}
