//! The recipe for nginx under systemd.

use std::fs;
use std::net::TcpListener;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::folder::{Folder, SYSTEMS, succeeded};

/// It runs as a daemon, since one in the foreground ignores the signal to upgrade. It stops on drop.
pub struct Nginx<'a> {
    folder: &'a Folder,
    pub address: String,
}

/// The variable and value that systemd would give nginx's service, with the shipped drop-in.
fn service_environment(folder: &Folder) -> (String, String) {
    let drop_in = include_str!("../../systemd.conf")
        .replace("/usr/local/etc/curvet/openssl.cnf", folder.path("curvet.cnf").to_str().unwrap());
    folder.save("units/nginx.service.d/curvet.conf", drop_in);
    // This loads the installed unit and starts nothing. A last colon keeps the usual folders of units.
    let mut verify = Command::new("systemd-analyze");
    verify.args(["verify", "--man=no", "nginx.service"]).env("SYSTEMD_LOG_LEVEL", "debug");
    let unit = succeeded(verify.env("SYSTEMD_UNIT_PATH", folder.path("units:")).output().unwrap());
    let setting = unit.lines().find_map(|line| line.trim().strip_prefix("Environment: ")?.split_once('='));
    setting.map(|(name, value)| (name.into(), value.into())).expect(&unit)
}

#[track_caller]
fn wait_until(is_done: impl Fn() -> bool) {
    let poll = |_| is_done().then_some(()).ok_or_else(|| std::thread::sleep(Duration::from_millis(50))).is_ok();
    assert!((0..1200).any(poll));
}

impl<'a> Nginx<'a> {
    pub fn start(folder: &'a Folder, top_level: &str, groups: &str) -> Self {
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        let scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"))
            .concat();
        // LD_LIBRARY_PATH chooses the OpenSSL under test.
        let configuration = format!(
            "{top_level}
            env LD_LIBRARY_PATH; pid pid; error_log errors; events {{}}
            http {{ access_log off; {scratch} server {{
                listen {address} ssl; ssl_protocols TLSv1.2 TLSv1.3; ssl_ecdh_curve {groups};
                ssl_certificate cert.pem; ssl_certificate_key key.pem; return 200 'by $ssl_curve';
            }} }}"
        );
        folder.save("nginx.conf", configuration);
        let mut command = folder.command("/usr/sbin/nginx -e errors -c nginx.conf -p", false);
        command.arg(folder.path("")).env_remove("OPENSSL_CONF").envs([service_environment(folder)]);
        assert!(command.stdout(Stdio::null()).status().unwrap().success());
        let nginx = Self { folder, address };
        wait_until(|| nginx.master("pid").is_some());
        nginx
    }

    fn master(&self, pid_file: &str) -> Option<u32> {
        fs::read_to_string(self.folder.path(pid_file)).ok()?.strip_suffix('\n')?.parse().ok()
    }

    fn signal(&self, pid_file: &str, signal: &str) {
        if let Some(master) = self.master(pid_file) {
            let _ = Command::new("sh").args(["-c", &format!("kill -s {signal} {master}")]).status();
        }
    }

    /// Does what Debian's package does when it is updated, and waits until only the new processes serve.
    pub fn upgrade(&self) {
        let old = self.master("pid");
        self.signal("pid", "USR2");
        wait_until(|| self.master("pid").is_some_and(|new| Some(new) != old));
        self.signal("pid.oldbin", "QUIT");
        wait_until(|| self.master("pid.oldbin").is_none());
    }

    /// What the server says that it negotiated with curl.
    fn fetch(&self, group: &str, has_provider: bool) -> String {
        let line = format!("curl -sS --noproxy * --cacert cert.pem --curves {group} https://{}/", self.address);
        succeeded(self.folder.command(&line, has_provider).output().unwrap())
    }
}

impl Drop for Nginx<'_> {
    fn drop(&mut self) {
        self.signal("pid.oldbin", "TERM");
        self.signal("pid", "TERM");
    }
}

#[test]
#[ignore = "needs nginx, curl and systemd-analyze"]
fn nginx_and_curl_use_the_provider_before_and_after_a_binary_upgrade() {
    let folder = Folder::new();
    let nginx = Nginx::start(&folder, include_str!("../../nginx.conf"), "X25519:X448");
    let fetch_with_each_system = || {
        for (system, _) in SYSTEMS {
            for (at_client, exchanges) in [(false, 1), (true, 2)] {
                assert_eq!(nginx.fetch(system, at_client), format!("by {system}"));
                assert_eq!(folder.derived(), vec![system; exchanges]);
            }
        }
    };
    fetch_with_each_system();
    nginx.upgrade();
    fetch_with_each_system();
}

#[test]
#[ignore = "needs nginx, curl and systemd-analyze"]
fn without_its_env_line_nginx_loses_the_provider_in_an_upgrade() {
    let folder = Folder::new();
    let nginx = Nginx::start(&folder, "", "X25519");
    assert_eq!((nginx.fetch("X25519", false), folder.derived().len()), ("by X25519".into(), 1));
    nginx.upgrade();
    assert_eq!((nginx.fetch("X25519", false), folder.derived().len()), ("by X25519".into(), 0));
}
