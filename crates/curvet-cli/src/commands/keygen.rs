//! `curvet keygen`

use curvet::Algorithm;
use curvet::keyfile::front_end::Role;
use zeroize::Zeroizing;

use crate::arguments::{DEFAULT_ALGORITHM, KeyFormat, algorithm_parser};
use crate::failure::Outcome;
use crate::output::Destination;

/// Make a secret key
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet keygen -o alice.pem
  curvet keygen x448 --format der -o alice.der
  curvet keygen xwing -o post-quantum.pem
  curvet keygen ed25519 -o signer.pem
  curvet keygen --format base64        # as `wg genkey` does")]
pub struct Keygen {
    /// The algorithm
    #[arg(value_name = "ALG", default_value = DEFAULT_ALGORITHM, ignore_case = true, value_parser = algorithm_parser())]
    algorithm: Algorithm,
    /// The form of the output
    #[arg(long, default_value = "pem")]
    format: KeyFormat,
    #[command(flatten)]
    destination: Destination,
}

impl Keygen {
    pub fn run(self) -> Outcome {
        let output = self.destination.open(Role::Secret)?.accepting(self.format.into())?;
        let mut secret = Zeroizing::new(vec![0; self.algorithm.secret_bytes()]);
        self.algorithm.generate_secrets(&mut secret)?;
        output.finish_with_key(self.format.into(), self.algorithm, Role::Secret, &secret)
    }
}
