//! A certificate from OpenSSL, and handshakes in memory.

use std::process::Command;
use std::sync::Arc;

use rustls::crypto::CryptoProvider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, Connection, RootCertStore, ServerConfig, ServerConnection};

/// For `localhost`, as `cert.pem` and `key.pem`.
pub struct Identity(tempfile::TempDir);

impl Identity {
    pub fn new() -> Self {
        let identity = Self(tempfile::tempdir().unwrap());
        let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem -subj \
                       /CN=localhost -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE";
        assert!(identity.openssl(request).output().unwrap().status.success());
        identity
    }

    /// With an empty configuration, so that it has OpenSSL's own groups whatever the system sets.
    pub fn openssl(&self, arguments: &str) -> Command {
        let mut command = Command::new("openssl");
        command.args(arguments.split(' ')).current_dir(&self.0).env("OPENSSL_CONF", "");
        command
    }

    fn certificate(&self) -> CertificateDer<'static> {
        CertificateDer::from_pem_file(self.0.path().join("cert.pem")).unwrap()
    }

    /// It never resumes, so each handshake is whole.
    pub fn client(&self, provider: CryptoProvider) -> Arc<ClientConfig> {
        let mut roots = RootCertStore::empty();
        roots.add(self.certificate()).unwrap();
        let builder = ClientConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
        let mut config = builder.unwrap().with_root_certificates(roots).with_no_client_auth();
        config.resumption = rustls::client::Resumption::disabled();
        config.into()
    }

    pub fn server(&self, provider: CryptoProvider) -> Arc<ServerConfig> {
        let key = PrivateKeyDer::from_pem_file(self.0.path().join("key.pem")).unwrap();
        let builder = ServerConfig::builder_with_provider(provider.into()).with_safe_default_protocol_versions();
        let mut config =
            builder.unwrap().with_no_client_auth().with_single_cert(vec![self.certificate()], key).unwrap();
        config.send_tls13_tickets = 0;
        config.into()
    }
}

pub fn connect(client: &Arc<ClientConfig>) -> ClientConnection {
    ClientConnection::new(client.clone(), "localhost".try_into().unwrap()).unwrap()
}

/// Gives the client's end. `tamper` sees each flight.
pub fn handshake(
    client: &Arc<ClientConfig>,
    server: &Arc<ServerConfig>,
    mut tamper: impl FnMut(&mut [u8]),
) -> Result<Connection, rustls::Error> {
    let mut ends = [Connection::from(connect(client)), ServerConnection::new(server.clone())?.into()];
    for from in [0, 1].into_iter().cycle() {
        if !ends.iter().any(|end| end.is_handshaking()) {
            break;
        }
        let mut flight = Vec::new();
        while ends[from].wants_write() {
            ends[from].write_tls(&mut flight).unwrap();
        }
        tamper(&mut flight);
        let mut rest = &flight[..];
        while !rest.is_empty() {
            ends[1 - from].read_tls(&mut rest).unwrap();
            ends[1 - from].process_new_packets()?;
        }
    }
    let [client, _] = ends;
    Ok(client)
}
