//! Pipes that trickle, close or fill up.

use std::io::{BufRead, BufReader, Write};

use crate::harness::*;

#[test]
fn each_line_is_answered_before_the_next_however_it_is_cut() {
    let folder = Folder::new();
    let mut child = folder.start("batch pubkey --alg x25519 --threads 2");
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let text: Vec<u8> =
        format!("\u{feff}{}", format!("{ALICE}\n").repeat(3)).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let mut answers = output.lines();
    // The first two pieces end half-way through the next line's first unit.
    for piece in [&text[..133], &text[133..263], &text[263..]] {
        piece.iter().for_each(|&byte| input.write_all(&[byte]).unwrap());
        assert_eq!(answers.next().unwrap().unwrap(), ALICE_PUBLIC);
    }
    drop(input);
    assert!(answers.next().is_none());
    Run::from(child.wait_with_output().unwrap()).ok();
}

#[test]
fn a_closed_pipe_ends_a_batch_whose_input_is_still_open() {
    let folder = Folder::new();
    let mut child = folder.start("batch pubkey --threads 2");
    let mut input = child.stdin.take().unwrap();
    drop(child.stdout.take());
    // Another test's child holds the pipe too, for the moment that it takes to start.
    while writeln!(input, "# more").is_ok() {}
    Run::from(child.wait_with_output().unwrap()).ok();
}

const COMMANDS: [&str; 8] = [
    "--help",
    "list",
    "keygen",
    "pubkey alice.pem",
    "derive --key alice.pem --peer bob.pub",
    "batch keygen 2",
    "speed x25519",
    "completions bash",
];

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in COMMANDS {
        let (_, writer) = std::io::pipe().unwrap();
        Run::of(Folder::new().command(BINARY, arguments).stdout(writer)).ok();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    folder.save("secrets", ALICE);
    for arguments in COMMANDS.into_iter().chain(["batch pubkey secrets --alg x25519"]) {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        Run::of(folder.command(BINARY, arguments).stdout(full)).refuses(&["standard output", "No space"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_stays_under_64_mebibytes_for_a_larger_input() {
    let folder = Folder::new();
    let mut child = folder.start("batch pubkey --alg x25519 --threads 1000");
    let (mut input, output) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    let round = format!("{ALICE}\n{}#{}\n", "!\n".repeat(98), "a".repeat(65_000));
    std::thread::scope(|scope| {
        scope.spawn(|| (0..1100).for_each(|_| input.write_all(round.as_bytes()).unwrap()));
        assert_eq!(output.lines().take(110_000).filter(|line| line.as_ref().unwrap() == ALICE_PUBLIC).count(), 1100);
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    assert!(peak.trim().parse::<u32>().unwrap() < 64 << 10, "{peak} KiB");
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[cfg(target_os = "linux")]
#[test]
fn short_of_address_space_a_batch_gives_its_result_or_an_error() {
    let folder = Folder::new();
    folder.save("secrets", format!("{ALICE}\n{}", "#\n".repeat(1023)).repeat(40));
    let under = |mebibytes: usize, arguments: &str| {
        let script = format!("ulimit -c 0; ulimit -v {}; exec \"$0\" {arguments}", mebibytes << 10);
        Run::of(folder.command("/bin/sh", "-c").arg(script).arg(BINARY))
    };
    // Below this the program cannot even be loaded.
    let least = (4..).step_by(2).find(|&mebibytes| under(mebibytes, "--version").code == Some(0)).unwrap();
    let mut codes = Vec::new();
    for mebibytes in [2, 6, 12, 24, 48, 72, 80, 96, 140, 200, 500, 1000].map(|spare| least + spare) {
        let run = under(mebibytes, "batch pubkey secrets --alg x25519 --threads 32");
        match run.code {
            Some(0) => assert_eq!(run.lines().iter().filter(|&&line| line == ALICE_PUBLIC).count(), 40),
            _ => run.refuses(&["out of memory"]),
        }
        codes.push(run.code);
    }
    assert_eq!((codes[0], codes[4]), (Some(1), Some(0)));
}

#[cfg(target_os = "linux")]
#[test]
fn binary_is_kept_off_a_terminal() {
    use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY;
    let controller = openpt(flags).unwrap();
    unlockpt(&controller).unwrap();
    let terminal = || ioctl_tiocgptpeer(&controller, flags).unwrap();
    for (arguments, code) in [
        ("keygen --format der", 2),
        ("pubkey alice.pem --format raw", 2),
        ("convert alice.pem --format der", 2),
        ("derive --key alice.pem --peer bob.pub --format raw", 2),
        ("keygen --format der -o key", 0),
        ("pubkey alice.pem", 0),
    ] {
        let words: &[_] = if code == 2 { &["terminal"] } else { &[] };
        Run::of(Folder::new().command(BINARY, arguments).stdout(terminal())).ends(code, words);
    }
}
