//! A place to run programs, with or without the provider.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};

/// Each with the bytes of its keys.
pub const SYSTEMS: [(&str, usize); 2] = [("X25519", 32), ("X448", 56)];

pub const HYBRID: &str = "X25519MLKEM768";

/// The system's configuration, as the shipped one names it.
const SYSTEM_FILE: &str = "/etc/ssl/openssl.cnf";

/// Has the system's configuration as `plain.cnf`, the shipped one as `curvet.cnf`, and a certificate for `localhost`.
pub struct Folder(tempfile::TempDir);

/// Killed on drop.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn prefix() -> Option<PathBuf> {
    std::env::var_os("CURVET_OPENSSL_PREFIX").map(PathBuf::from)
}

impl Folder {
    pub fn new() -> Self {
        let system_file = prefix().map_or(SYSTEM_FILE.into(), |prefix| prefix.join("ssl/openssl.cnf"));
        Self::with_system_settings(&fs::read_to_string(system_file).unwrap())
    }

    pub fn with_system_settings(settings: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        let module = std::env::current_exe().unwrap().with_file_name("libcurvet_openssl.so");
        let shipped = include_str!("../../openssl.cnf")
            .replace(SYSTEM_FILE, folder.path("plain.cnf").to_str().unwrap())
            .replace("/usr/local/lib/libcurvet_openssl.so", module.to_str().unwrap())
            .replace("#log = /var/log/curvet.log", &format!("log = {}", folder.path("curvet.log").display()));
        folder.save("curvet.cnf", shipped);
        folder.save("curvet.log", "");
        folder.save("plain.cnf", "");
        folder.plain(
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj \
             /CN=localhost -addext subjectAltName=IP:127.0.0.1",
        );
        folder.save("plain.cnf", settings);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn save(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, content)).unwrap();
    }

    pub fn command(&self, line: &str, has_provider: bool) -> Command {
        let mut words = line.split(' ');
        let program = words.next().unwrap();
        let own_program = prefix().filter(|_| program == "openssl").map(|prefix| prefix.join("bin/openssl"));
        let mut command = Command::new(own_program.unwrap_or(program.into()));
        command.args(words).current_dir(&self.0).stdin(Stdio::null());
        command.env("OPENSSL_CONF", self.path(if has_provider { "curvet.cnf" } else { "plain.cnf" }));
        if let Some(prefix) = prefix() {
            command.env("CPATH", prefix.join("include"));
            command.envs(["LIBRARY_PATH", "LD_LIBRARY_PATH"].map(|name| (name, prefix.join("lib"))));
        }
        command
    }

    /// What a command prints without the provider. It must succeed.
    #[track_caller]
    pub fn plain(&self, line: &str) -> String {
        succeeded(self.command(line, false).output().unwrap())
    }

    /// What it prints with the provider.
    #[track_caller]
    pub fn ours(&self, line: &str) -> String {
        succeeded(self.command(line, true).output().unwrap())
    }

    /// Gives the program's path. Binding its calls early keeps the loader from saving registers on its stack.
    #[track_caller]
    pub fn compile(&self, source: &str) -> String {
        self.save("program.c", source);
        self.plain("cc -Wall -Werror -Wl,-z,now program.c -o program -lcrypto");
        self.path("program").display().to_string()
    }

    /// The systems of the provider's exchanges since the last call.
    pub fn derived(&self) -> Vec<String> {
        let log = fs::read_to_string(self.path("curvet.log")).unwrap();
        self.save("curvet.log", "");
        log.lines().map(|line| line.split(' ').next().unwrap().to_uppercase()).collect()
    }

    /// With its address.
    pub fn s_server(&self, flags: &str, has_provider: bool) -> (Running, String) {
        let line = format!("openssl s_server -accept 127.0.0.1:0 -cert cert.pem -key key.pem -www {flags}");
        let mut server =
            Running(self.command(&line, has_provider).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let address = lines.find_map(|line| line.strip_prefix("ACCEPT ").map(String::from)).unwrap();
        (server, address)
    }

    /// The group that `s_client` negotiates.
    #[track_caller]
    pub fn negotiate(&self, address: &str, flags: &str, has_provider: bool) -> String {
        let line = format!("openssl s_client -connect {address} {flags}");
        let report = succeeded(self.command(&line, has_provider).output().unwrap());
        // A curve is reported as `Temp Key: X25519, 253 bits`, and a KEM as `group: X25519MLKEM768`.
        let rest = report.split_once("Temp Key: ").or(report.split_once("Negotiated TLS1.3 group: "));
        rest.expect(&report).1.split([',', '\n']).next().unwrap().into()
    }
}

#[track_caller]
pub fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
