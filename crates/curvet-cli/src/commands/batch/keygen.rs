//! `curvet batch keygen`

use curvet::Algorithm;
use curvet::keyfile::front_end::{Digits, Role};

use super::BLOCK_ITEMS;
use super::memory::{BUFFER_BYTES, Wiped, check_room};
use crate::arguments::{DEFAULT_ALGORITHM, LineFormat, algorithm_parser};
use crate::failure::Outcome;
use crate::output::Destination;
use crate::progress::Progress;

/// Make key pairs, as lines of SECRET PUBLIC
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet batch keygen 1000000 -o pairs.txt
  curvet batch keygen 10 --alg x448 --format base64")]
pub struct Keygen {
    /// How many pairs
    count: u64,
    /// The algorithm
    #[arg(long, default_value = DEFAULT_ALGORITHM, ignore_case = true, value_parser = algorithm_parser())]
    alg: Algorithm,
    /// The form of the output
    #[arg(long, default_value = "hex")]
    format: LineFormat,
    #[command(flatten)]
    destination: Destination,
}

impl Keygen {
    pub fn run(self) -> Outcome {
        let output = self.destination.open(Role::Secret)?;
        let mut progress = Progress::new(Some(self.count), output.is_terminal());
        let (digits, secret_bytes, public_bytes) =
            (Digits::from(self.format), self.alg.secret_bytes(), self.alg.public_bytes());
        let line_bytes = digits.length(secret_bytes) + digits.length(public_bytes) + 2;
        check_room(BLOCK_ITEMS * (secret_bytes + public_bytes + line_bytes) + BUFFER_BYTES)?;
        let (mut secrets, mut publics) =
            (Wiped::new(vec![0; BLOCK_ITEMS * secret_bytes]), vec![0; BLOCK_ITEMS * public_bytes]);
        let mut text = Wiped::new(Vec::with_capacity(BLOCK_ITEMS * line_bytes));

        let mut made = 0;
        while made < self.count {
            let items = (self.count - made).min(BLOCK_ITEMS as u64) as usize;
            let (secrets, publics) = (&mut secrets[..items * secret_bytes], &mut publics[..items * public_bytes]);
            self.alg.generate_secrets(secrets)?;
            self.alg.public_keys_into(publics, secrets)?;
            text.clear();
            for (secret, public) in secrets.chunks_exact(secret_bytes).zip(publics.chunks_exact(public_bytes)) {
                digits.append(&mut text, secret);
                text.push(b' ');
                digits.append(&mut text, public);
                text.push(b'\n');
            }
            output.write(&text)?;
            made += items as u64;
            progress.update(made, format_args!("{made} lines"));
        }
        output.finish()
    }
}
