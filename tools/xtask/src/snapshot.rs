//! What programs depend on changes only on purpose: the Rust API, the C header and the command line.

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};
use similar::TextDiff;

use crate::cargo::{cargo, root, target_dir};
use crate::process::Run;

#[derive(clap::Args)]
pub struct Options {
    /// Rewrites the committed files instead
    #[arg(long)]
    write: bool,
}

pub fn run(options: &Options) -> Result<()> {
    // The C library generates its header in a test, which compares or rewrites it. With no package named, the
    // build is that of a plain `cargo test`.
    let mut header = cargo("test --quiet --lib the_committed_header");
    let report = header.envs(options.write.then_some(("CURVET_WRITE_HEADER", "1"))).read()?;
    ensure!(report.contains("ok. 1 passed"), "the test of the C header did not run");

    let mut stale = Vec::new();
    for (name, found) in [("snapshots/api.txt", rust_api()?), ("snapshots/help.txt", command_line()?)] {
        let path = root().join(name);
        let committed = fs::read_to_string(&path).unwrap_or_default();
        if options.write {
            fs::write(&path, found).with_context(|| format!("cannot write {name}"))?;
        } else if found != committed {
            print!("{}", TextDiff::from_lines(&committed, &found).unified_diff().header(name, "this build"));
            stale.push(name);
        }
    }
    ensure!(stale.is_empty(), "{} changed; if that is meant, run `cargo xtask snapshot --write`", stale.join(" and "));
    println!("the Rust API, the C header and the command line are as their files say");
    Ok(())
}

/// Rustdoc's JSON names an item of another crate by its private path, and does not list its members. So those that `curvet`
/// takes from `curvet-arith` are read there, and renamed.
fn rust_api() -> Result<String> {
    let (ours, theirs) = (public_items("curvet", "--all-features")?, public_items("curvet-arith", "--features=std")?);
    let exported = Vec::from_iter(ours.iter().filter_map(|line| line.strip_prefix("pub use ")));
    let shared = Regex::new(r"curvet_arith::(?:[a-z_]+::)*(\w+)")?;
    let public_path = |name: &str| exported.iter().copied().find(|path| path.rsplit("::").next() == Some(name));
    let renamed = |line: &str| {
        shared.replace_all(line, |found: &Captures| public_path(&found[1]).unwrap_or(&found[0]).to_owned()).into_owned()
    };
    let is_exported = |line: &String| !line.contains("curvet_arith") && line.contains("curvet::");
    let own = ours.iter().filter(|line| !line.starts_with("pub use ")).map(|line| renamed(line));
    let lines = Vec::from_iter(own.chain(theirs.iter().map(|line| renamed(line)).filter(is_exported)));
    Ok(lines.join("\n") + "\n")
}

fn public_items(package: &str, features: &str) -> Result<Vec<String>> {
    // A folder of its own, since build scripts rerun when `RUSTC_BOOTSTRAP` changes.
    let dir = target_dir()?.join("rustdoc-json");
    cargo(&format!("rustdoc --quiet --package {package} --lib {features} -- -Z unstable-options --output-format json"))
        .env("RUSTC_BOOTSTRAP", "curvet,curvet_arith")
        .env("CARGO_TARGET_DIR", &dir)
        .run()?;
    let json = dir.join(format!("doc/{}.json", package.replace('-', "_")));
    let api = public_api::Builder::from_rustdoc_json(json).omit_blanket_impls(true).build();
    let api = api.context("cannot read rustdoc's JSON: use the Rust version of .github/workflows/ci.yml")?;
    // Of the automatic traits, only `Send` and `Sync` are promised. The rest come and go with the compiler.
    let incidental = ["Freeze for ", "Unpin for ", "UnwindSafe for "];
    let lines = api.items().map(|item| item.to_string());
    Ok(lines.filter(|line| !incidental.iter().any(|name| line.contains(name))).collect())
}

fn command_line() -> Result<String> {
    // This builds the command as a plain `cargo test` does.
    cargo("test --quiet --no-run --test cli").run()?;
    help_tree(&target_dir()?.join(format!("debug/curvet{}", env::consts::EXE_SUFFIX)), &["curvet"])
}

/// The help of the command that `words` name, then that of each command under it.
fn help_tree(program: &Path, words: &[&str]) -> Result<String> {
    let help = Command::new(program).args(&words[1..]).arg("--help").env_clear().read()?;
    let mut tree = format!("$ {} --help\n{help}\n", words.join(" "));
    for command in subcommands(&help) {
        tree += &help_tree(program, &[words, &[command]].concat())?;
    }
    Ok(tree)
}

fn subcommands(help: &str) -> impl Iterator<Item = &str> {
    let section = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = section.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    names.filter(|name| !["", "help"].contains(name))
}

#[test]
fn subcommands_are_read_from_their_own_section() {
    let help = "Usage: x\n\nCommands:\n  list  Lists\n        more\n  batch  Runs\n  help  Helps\n\nOptions:\n  -h\n";
    assert_eq!(subcommands(help).collect::<Vec<_>>(), ["list", "batch"]);
}
