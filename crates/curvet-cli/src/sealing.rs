//! What `seal` and `open` share: their options, and a message in memory.

use std::io::{Read, Seek};
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use curvet::hpke::front_end::Keys;
use curvet::hpke::{Aead, Kdf, Options};
use curvet::keyfile::front_end::Role;
use zeroize::Zeroizing;

use crate::failure::{Failure, Outcome};
use crate::input::Input;
use crate::keys::{Choice, KeyFile, KeyFlags};

/// The longest plaintext. One tag covers all of it, so none can be written until all has been read.
pub const MAX_PLAINTEXT_BYTES: usize = 1 << 30;

pub const HELP: &str = "\
This is HPKE (RFC 9180) in its base mode, for keys of x25519, x448, xwing, mlkem768 and mlkem1024.
It does not show who sealed a message. The options do not travel with it: give both commands
the same. A message is held in memory, and may have up to 1 GiB.";

#[derive(clap::Args)]
pub struct SealFlags {
    /// Bind the keys to an application and a purpose
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    info: Option<String>,
    /// Bind the message to text that is not encrypted
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    aad: Option<String>,
    /// The key derivation function
    #[arg(long, default_value = Kdf::default().name(), ignore_case = true,
        value_parser = PossibleValuesParser::new(Kdf::ALL.iter().map(|kdf| kdf.name())).try_map(|name| name.parse::<Kdf>()))]
    kdf: Kdf,
    /// The cipher
    #[arg(long, default_value = Aead::default().name(), ignore_case = true,
        value_parser = PossibleValuesParser::new(Aead::ALL.iter().map(|aead| aead.name())).try_map(|name| name.parse::<Aead>()))]
    aead: Aead,
}

impl SealFlags {
    pub fn options(&self) -> Options<'_> {
        let [info, aad] = [&self.info, &self.aad].map(|text| text.as_deref().unwrap_or_default().as_bytes());
        Options::new().info(info).aad(aad).kdf(self.kdf).aead(self.aead)
    }
}

/// The key of a file that HPKE can use, and how to make it into one of HPKE's.
pub fn load_key(flags: &KeyFlags, path: &Path, role: Role) -> Outcome<(KeyFile, Choice, Keys)> {
    let file = flags.read(path, Some(role), |algorithm| Keys::of(algorithm).is_ok())?;
    let choice = flags.settle(&[&file])?;
    let keys = Keys::of(choice.algorithm)
        .map_err(|error| choice.refusal(format_args!("it is for {}, and {error}", choice.algorithm)))?;
    Ok((file, choice, keys))
}

/// All of an input of up to `limit` bytes, between so many zeros before and after it. No copy is left unwiped.
pub fn hold(input: &mut Input, limit: usize, [before, after]: [usize; 2]) -> Outcome<Zeroizing<Vec<u8>>> {
    const FIRST_ROOM: usize = 64 << 10;
    let too_long = |name| Failure::about(name, "the message is over 1 GiB, which is the most that is held in memory");
    // Standard input may be a file whose start another program has already taken.
    let taken = input.file.stream_position().unwrap_or(0);
    let expected = input.size().map_or(0, |size| size.saturating_sub(taken));
    if expected > limit as u64 {
        return Err(too_long(&input.name));
    }

    let mut buffer = Zeroizing::new(vec![0; before]);
    // One byte more than fits shows whether the input goes on.
    let mut room = (expected as usize).max(FIRST_ROOM).min(limit) + 1;
    loop {
        let mut larger = Zeroizing::new(Vec::new());
        larger.try_reserve_exact(before + room + after).map_err(|_| Failure::about(&input.name, "out of memory"))?;
        larger.extend_from_slice(&buffer);
        buffer = larger;
        let wanted = before + room - buffer.len();
        let count = (&input.file)
            .take(wanted as u64)
            .read_to_end(&mut buffer)
            .map_err(|error| Failure::about(&input.name, error))?;
        if count < wanted {
            let length = buffer.len() + after;
            buffer.resize(length, 0);
            return Ok(buffer);
        }
        if room > limit {
            return Err(too_long(&input.name));
        }
        room = room.saturating_mul(4).min(limit + 1);
    }
}

#[test]
fn a_message_is_held_whole_up_to_the_limit_from_a_file_or_a_pipe() {
    use std::io::Write;

    const LIMIT: usize = 300_000;
    for length in [0, 65_536, 65_537, 262_149, LIMIT, LIMIT + 1] {
        let content = Vec::from_iter((1..=250).cycle().take(length));
        let expected = (length <= LIMIT).then(|| [&[0; 3], &content[..], &[0; 2]].concat());
        let held =
            |file| hold(&mut Input { name: "input".into(), file }, LIMIT, [3, 2]).ok().map(|bytes| bytes.to_vec());

        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&content).and_then(|()| file.rewind()).unwrap();
        assert!(held(file) == expected, "{length}");
        let (reader, mut writer) = std::io::pipe().unwrap();
        let feeding = std::thread::spawn(move || writer.write_all(&content));
        assert!(held(crate::output::unbuffered(reader).unwrap()) == expected, "{length}");
        feeding.join().unwrap().unwrap();
    }
}
