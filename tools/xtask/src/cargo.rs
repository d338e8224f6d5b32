//! The builds that tasks share, and where their files go.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::process::Run;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is two folders down")
}

/// `cargo` at the root of the workspace, with `arguments` split at spaces.
pub fn cargo(arguments: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // `cargo run` describes xtask in these, and a build script that watches one would rebuild on seeing it.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"].iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            command.env_remove(name);
        }
    }
    command.current_dir(root()).args(arguments.split(' '));
    command
}

pub fn metadata() -> Result<Value> {
    Ok(serde_json::from_str(&cargo("metadata --no-deps --format-version 1").read()?)?)
}

/// The names of the packages in `kernels`.
pub fn kernels() -> Result<Vec<String>> {
    let metadata = metadata()?;
    let packages = metadata["packages"].as_array().context("cargo listed no packages")?.iter();
    let is_kernel = |manifest: &str| Path::new(manifest).starts_with(root().join("kernels"));
    let kernels = packages.filter(|package| package["manifest_path"].as_str().is_some_and(is_kernel));
    Ok(kernels.filter_map(|package| package["name"].as_str().map(String::from)).collect())
}

/// The packages that make up the library: the kernels, and `curvet`.
pub fn library() -> Result<Vec<String>> {
    Ok([kernels()?, vec!["curvet".into()]].concat())
}

/// The arguments that choose these packages.
pub fn selecting(packages: &[String]) -> String {
    Vec::from_iter(packages.iter().map(|name| format!("--package={name}"))).join(" ")
}

pub fn target_dir() -> Result<PathBuf> {
    Ok(metadata()?["target_directory"].as_str().context("cargo named no target directory")?.into())
}

/// An empty folder for one task's files.
pub fn scratch_dir(task: &str) -> Result<PathBuf> {
    let dir = target_dir()?.join("xtask").join(task);
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    fs::create_dir_all(&dir)?;
    Ok(dir)
}

/// Adds to the flags that the user has asked for, or else to those of `.cargo/config.toml`, which the variable replaces.
pub fn add_rustflags<'a>(command: &'a mut Command, flags: &str) -> &'a mut Command {
    let usual = env::var("RUSTFLAGS").unwrap_or("-Csymbol-mangling-version=v0".into());
    command.env("RUSTFLAGS", format!("{usual} {flags}"))
}

/// The two builds of the library.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Tables {
    Default,
    Small,
}

impl Tables {
    /// Both, if none is named.
    pub fn chosen(named: Option<Self>) -> Vec<Self> {
        named.map_or(vec![Self::Default, Self::Small], |tables| vec![tables])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default tables",
            Self::Small => "small tables",
        }
    }

    /// Each build has its own, so that neither evicts the other.
    fn target_dir(self) -> Result<PathBuf> {
        Ok(match self {
            Self::Default => target_dir()?,
            Self::Small => target_dir()?.join("small-tables"),
        })
    }

    pub fn cargo(self, arguments: &str) -> Result<Command> {
        let mut command = cargo(arguments);
        if let Self::Small = self {
            add_rustflags(&mut command, "--cfg curvet_small_tables").env("CARGO_TARGET_DIR", self.target_dir()?);
        }
        Ok(command)
    }

    /// `cargo build --release` of the targets that `arguments` choose.
    ///
    /// With these two packages selected, the library's dependencies have the features that they have in a plain
    /// `cargo build --release`, so that one build of the library serves all. Only the chosen targets are built.
    pub fn release(self, arguments: &str) -> Result<Command> {
        self.cargo(&format!("build --release --package curvet-cli --package curvet-openssl {arguments}"))
    }

    /// Builds one of the probes for release, and returns its path.
    pub fn probe(self, name: &str) -> Result<PathBuf> {
        self.release("--package probes --bin")?.arg(name).run()?;
        Ok(self.target_dir()?.join("release").join(name))
    }

    /// Builds the C library for release, and returns the folder of its files.
    pub fn c_library(self) -> Result<PathBuf> {
        self.release("--package curvet-capi --lib")?.run()?;
        Ok(self.target_dir()?.join("release"))
    }
}

/// The file of the crate `name` whose path ends so, if this line of cargo's JSON messages announces it.
fn artifact(message: &str, name: &str, ending: &str) -> Option<PathBuf> {
    let message: Value = serde_json::from_str(message).ok()?;
    let mut files = message["filenames"].as_array()?.iter().filter_map(Value::as_str);
    files.find(|file| message["target"]["name"] == name && file.ends_with(ending)).map(PathBuf::from)
}

/// Runs a build, and returns that file of each of these crates.
pub fn build_artifacts(build: &mut Command, names: &[String], ending: &str) -> Result<Vec<PathBuf>> {
    let messages = build.arg("--message-format=json-render-diagnostics").read()?;
    let find = |name: &String| {
        let is_library = ending.starts_with('.');
        let name = if is_library { name.replace('-', "_") } else { name.clone() };
        let found = messages.lines().find_map(|message| artifact(message, &name, ending));
        found.with_context(|| format!("cargo did not build {name}"))
    };
    names.iter().map(find).collect()
}

pub fn build_artifact(build: &mut Command, name: &str, ending: &str) -> Result<PathBuf> {
    Ok(build_artifacts(build, &[name.into()], ending)?.remove(0))
}

/// A crate's emitted file with this extension. It lies beside the crate's metadata, under the same hash.
pub fn emitted_beside(metadata: &Path, extension: &str) -> Result<PathBuf> {
    let stem = metadata.file_stem().and_then(|stem| stem.to_str()?.strip_prefix("lib"));
    Ok(metadata.with_file_name(format!("{}.{extension}", stem.context("cargo's names changed")?)))
}

/// Runs a build that emits assembly, and returns that of each of these crates.
pub fn build_assembly(build: &mut Command, names: &[String]) -> Result<Vec<String>> {
    let read = |metadata: &PathBuf| Ok(fs::read_to_string(emitted_beside(metadata, "s")?)?);
    build_artifacts(build, names, ".rmeta")?.iter().map(read).collect()
}
