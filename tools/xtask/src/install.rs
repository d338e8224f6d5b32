//! Lays out the C library as a Linux system expects it.

use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::cargo::{Tables, root, scratch_dir};
use crate::process::Run;

const VERSION: &str = env!("CARGO_PKG_VERSION");
pub const SONAME: &str = "libcurvet.so.1";

#[derive(clap::Args)]
pub struct Options {
    /// Where the files will be used from
    #[arg(long, value_name = "DIR")]
    pub prefix: PathBuf,
    /// The folder for libraries, under the prefix
    #[arg(long, value_name = "DIR", default_value = "lib")]
    pub libdir: PathBuf,
    /// Writes under this folder instead of /, to stage a package
    #[arg(long, value_name = "DIR")]
    pub destdir: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(cfg!(target_os = "linux"), "this task knows only Linux; docs/c-api.md names the files to copy");
    let prefix = path::absolute(&options.prefix)?;
    let built = Tables::Default.c_library()?;
    let scratch = scratch_dir("install")?;
    fs::write(scratch.join("curvet.pc"), pkg_config(&prefix, &options.libdir, &system_libraries(&scratch)?))?;

    let staged = |dir: PathBuf| match &options.destdir {
        Some(destdir) => destdir.join(dir.strip_prefix("/").unwrap_or(&dir)),
        None => dir,
    };
    let (lib, include) = (staged(prefix.join(&options.libdir)), staged(prefix.join("include")));
    for dir in [&lib.join("pkgconfig"), &include] {
        fs::create_dir_all(dir).with_context(|| format!("cannot create {}", dir.display()))?;
    }
    place(&include.join("curvet.h"), |to| copy(&root().join("crates/curvet-capi/include/curvet.h"), to))?;
    place(&lib.join("libcurvet.a"), |to| copy(&built.join("libcurvet.a"), to))?;
    place(&lib.join(SONAME), |to| copy(&built.join("libcurvet.so"), to))?;
    place(&lib.join("libcurvet.so"), |to| Command::new("ln").args(["-sf", SONAME]).arg(to).run())?;
    place(&lib.join("pkgconfig/curvet.pc"), |to| copy(&scratch.join("curvet.pc"), to))
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    Ok(fs::copy(from, to).map(drop)?)
}

/// Has `write` make the file beside `path`, then renames it, so that no running program sees it half-written.
fn place(path: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    let partial = path.with_added_extension("partial");
    let outcome = write(&partial).and_then(|()| Ok(fs::rename(&partial, path)?));
    if outcome.is_err() {
        // It may never have been made, and the first error is the one to report.
        let _ = fs::remove_file(&partial);
    }
    outcome.with_context(|| format!("cannot write {}", path.display()))?;
    println!("installed {}", path.display());
    Ok(())
}

/// What Rust's standard library needs from the system in a static link.
fn system_libraries(scratch: &Path) -> Result<String> {
    let list = scratch.join("libraries");
    let mut rustc = Command::new("rustc");
    rustc.current_dir(root()).args(["-", "--crate-type=staticlib", "--out-dir"]).arg(scratch).stdin(Stdio::null());
    rustc.arg(format!("--print=native-static-libs={}", list.display())).stderr(Stdio::null()).run()?;
    // The C compiler adds these two itself, and has no static `gcc_s`.
    let list = fs::read_to_string(list)?;
    Ok(list.split_whitespace().filter(|flag| !["-lc", "-lgcc_s"].contains(flag)).collect::<Vec<_>>().join(" "))
}

fn pkg_config(prefix: &Path, libdir: &Path, system_libraries: &str) -> String {
    let escaped = |path: &Path| path.display().to_string().replace(' ', "\\ ");
    include_str!("../../../crates/curvet-capi/curvet.pc.in")
        .replace("@version@", VERSION)
        .replace("@system_libraries@", system_libraries)
        .replace("@libdir@", &escaped(&Path::new("${prefix}").join(libdir)))
        .replace("@prefix@", &escaped(prefix))
}

#[test]
fn the_pkg_config_file_follows_the_prefix_unless_libdir_is_absolute() {
    let file = |libdir| pkg_config(Path::new("/opt/my keys"), Path::new(libdir), "-lm");
    assert!(file("lib64").starts_with("prefix=/opt/my\\ keys\nlibdir=${prefix}/lib64\n"));
    assert!(file("/usr/lib").contains("\nlibdir=/usr/lib\n"));
    assert!(!file("lib").contains('@'));
}
