//! The module, under Debian's `openssl`, `curl` and `nginx`. A success proves nothing, so each test reads its log.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Output, Stdio};
use std::time::Duration;

const SYSTEMS: [(&str, usize); 2] = [("X25519", 32), ("X448", 56)];

/// Has the configuration that is shipped, and a certificate for `localhost`.
struct Folder(tempfile::TempDir);

/// Killed on drop.
struct Server(Child);

impl Drop for Server {
    fn drop(&mut self) {
        // nginx stops its workers only on this signal.
        let _ =
            Command::new("sh").args(["-c", "kill $0", &self.0.id().to_string()]).status().and_then(|_| self.0.wait());
    }
}

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let module = std::env::current_exe().unwrap().with_file_name("libcurvet_openssl.so");
        let shipped =
            include_str!("../openssl.cnf").replace("/usr/local/lib/libcurvet_openssl.so", module.to_str().unwrap());
        folder.save("openssl.cnf", shipped.replace("#log = /tmp", &format!("log = {}", folder.0.path().display())));
        folder.plain(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj \
             /CN=localhost -addext subjectAltName=IP:127.0.0.1",
        );
        folder
    }

    fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn command(&self, line: &str, has_provider: bool) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).current_dir(&self.0).stdin(Stdio::null());
        command.envs(has_provider.then(|| ("OPENSSL_CONF", self.0.path().join("openssl.cnf"))));
        command
    }

    fn plain(&self, line: &str) -> Vec<u8> {
        succeeded(self.command(line, false).output().unwrap())
    }

    fn ours(&self, line: &str) -> Vec<u8> {
        succeeded(self.command(line, true).output().unwrap())
    }

    /// The systems of the exchanges since the last call.
    fn derived(&self) -> Vec<String> {
        let log = fs::read_to_string(self.0.path().join("curvet.log")).unwrap();
        self.save("curvet.log", "");
        log.lines().map(|line| line.split(' ').next().unwrap().to_uppercase()).collect()
    }

    /// With its address.
    fn s_server(&self, flags: &str, has_provider: bool) -> (Server, String) {
        let line = format!("openssl s_server -accept 127.0.0.1:0 -cert cert.pem -key key.pem -www {flags}");
        let mut server =
            Server(self.command(&line, has_provider).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| line.strip_prefix("ACCEPT ").map(String::from)).unwrap();
        (server, address)
    }
}

#[track_caller]
fn succeeded(output: Output) -> Vec<u8> {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

fn has(output: &[u8], text: &str) -> bool {
    String::from_utf8_lossy(output).contains(text)
}

#[test]
#[ignore = "needs openssl"]
fn keys_and_secrets_are_those_of_the_default_provider() {
    let folder = Folder::new();
    assert!(has(&folder.ours("openssl list -providers -verbose"), concat!("version: ", env!("CARGO_PKG_VERSION"))));
    for (system, bytes) in SYSTEMS {
        folder.ours(&format!("openssl genpkey -algorithm {system} -out ours.pem"));
        folder.plain(&format!("openssl genpkey -algorithm {system} -out theirs.pem"));
        folder.plain("openssl pkey -in theirs.pem -pubout -out theirs.pub");
        for line in [
            "openssl pkey -in ours.pem -check -pubout -text",
            "openssl pkeyutl -derive -inkey ours.pem -peerkey theirs.pub",
        ] {
            assert_eq!(folder.ours(line), folder.plain(line));
        }
        assert_eq!(folder.derived(), [system]);

        let mut small = folder.plain("openssl pkey -in theirs.pem -pubout -outform DER");
        small.iter_mut().rev().take(bytes).for_each(|byte| *byte = 0);
        folder.save("small.der", small);
        let refusal = folder
            .command("openssl pkeyutl -derive -inkey ours.pem -peerkey small.der -peerform DER", true)
            .output()
            .unwrap();
        assert!(
            !refusal.status.success() && refusal.stdout.is_empty() && has(&refusal.stderr, "small order"),
            "{refusal:?}"
        );
    }
}

#[test]
#[ignore = "needs openssl"]
fn tls_uses_it_at_either_end() {
    let folder = Folder::new();
    for ((system, _), version) in SYSTEMS.into_iter().flat_map(|system| [(system, "-tls1_2"), (system, "-tls1_3")]) {
        for is_at_server in [false, true] {
            let flags = format!("{version} -groups {system}:P-256");
            let (_server, address) = folder.s_server(&flags, is_at_server);
            let client =
                folder.command(&format!("openssl s_client -connect {address} {flags}"), !is_at_server).output();
            assert!(has(&succeeded(client.unwrap()), &format!("Temp Key: {system},")));
            assert_eq!(folder.derived(), [system]);
        }
    }
}

#[test]
#[ignore = "needs openssl"]
fn a_share_of_small_order_aborts_the_handshake() {
    let folder = Folder::new();
    let (_server, address) = folder.s_server("-tls1_3", true);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut client =
        folder.command(&format!("openssl s_client -connect {} -groups X25519", listener.local_addr().unwrap()), false);
    let _client = Server(client.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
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

#[test]
#[ignore = "needs nginx and curl"]
fn nginx_and_curl_need_only_the_configuration() {
    let folder = Folder::new();
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let scratch =
        ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};")).concat();
    let server = format!(
        "listen {address} ssl; ssl_protocols TLSv1.2 TLSv1.3; ssl_certificate cert.pem; ssl_certificate_key key.pem;
         return 200 'by $ssl_curve';"
    );
    folder.save(
        "nginx.conf",
        format!("daemon off; pid pid; events {{}} http {{ access_log off; {scratch} server {{ {server} }} }}"),
    );
    let mut nginx = folder.command("/usr/sbin/nginx -e stderr -c nginx.conf -p", true);
    let _nginx = Server(nginx.arg(folder.0.path()).spawn().unwrap());
    let is_up = |_| TcpStream::connect(address).inspect_err(|_| std::thread::sleep(Duration::from_millis(50))).is_ok();
    assert!((0..1200).any(is_up));

    for (system, _) in SYSTEMS {
        let fetch = format!("curl -sS --noproxy * --cacert cert.pem --curves {system} https://{address}/");
        assert_eq!((folder.plain(&fetch), folder.derived()), (format!("by {system}").into(), vec![system.into()]));
        assert_eq!((folder.ours(&fetch), folder.derived()), (format!("by {system}").into(), vec![system.into(); 2]));
    }
}

#[test]
#[ignore = "needs cc and OpenSSL's headers"]
fn the_calls_that_tls_does_not_make_answer_as_the_default_providers_do() {
    let folder = Folder::new();
    folder.save("calls.c", include_str!("calls.c"));
    folder.plain("cc -Wall -Werror calls.c -o calls -lcrypto");
    let calls =
        |provider| String::from_utf8(folder.ours(&format!("{}/calls {provider}", folder.0.path().display()))).unwrap();
    assert_eq!((calls("provider=curvet"), folder.derived().len()), (calls("provider=default"), 4));
}
