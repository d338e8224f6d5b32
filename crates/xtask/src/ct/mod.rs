//! The constant-time check of the release build.
//!
//! - **Disassembly** covers all of the library's code, even what this processor cannot run, for divisions and for
//!   intrinsics that were not inlined.
//! - **Valgrind** covers every value of the secret, for branches and addresses, but hides ADX and AVX-512.
//! - **Tracing** covers whatever the processor can run, for branches, addresses, masks and divisions, on a few secrets.
//!
//! Each must first catch the faults in `probes::planted`.

mod disassembly;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::cargo::{Tables, root};
use crate::process::Run;

#[derive(clap::Args)]
pub struct Options {
    /// Checks only operations whose names start so, such as x448 or x25519.agree
    operations: Vec<String>,
    /// Checks only this back end
    #[arg(long, value_name = "NAME")]
    backend: Option<String>,
    /// Checks only this build
    #[arg(long)]
    tables: Option<Tables>,
    /// Traces every back end, and not just those that valgrind cannot run
    #[arg(long)]
    trace_all: bool,
    /// Stops a trace at every instruction, which is far slower and needs no writable code
    #[arg(long)]
    single_step: bool,
    /// Prints a line for each operation
    #[arg(long)]
    verbose: bool,
}

/// One method on one back end of one build.
struct Job {
    title: String,
    command: Command,
}

pub fn run(options: &Options) -> Result<()> {
    ensure!(cfg!(all(target_arch = "x86_64", target_os = "linux")), "this check needs Linux on x86-64");
    let (mut verdicts, mut jobs) = (Vec::new(), Vec::new());
    for tables in options.tables.map_or(Tables::BOTH.into(), |tables| vec![tables]) {
        let probe = tables.build("probes")?.join("constant_time");
        verdicts.push(disassembly::check(tables)?);
        jobs.extend(plan(options, tables, probe)?);
    }

    let queue = Mutex::new(jobs.into_iter());
    let next = || queue.lock().ok()?.next();
    let work = || std::iter::from_fn(next).map(|job| job.run(options.verbose)).collect::<Result<Vec<_>>>();
    thread::scope(|scope| {
        let workers: Vec<_> = (0..thread::available_parallelism()?.get()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| {
            verdicts.extend(worker.join().expect("a worker panicked")?);
            anyhow::Ok(())
        })
    })?;

    let failed = verdicts.iter().filter(|passed| !**passed).count();
    println!("{} passed, {failed} failed", verdicts.len() - failed);
    ensure!(failed == 0, "the constant-time check failed");
    Ok(())
}

fn valgrind(probe: &Path) -> Command {
    let mut command = Command::new("valgrind");
    let suppressions = root().join("crates/xtask/src/ct/declassify.supp");
    command.args(["--quiet", "--error-limit=no"]).arg(format!("--suppressions={}", suppressions.display())).arg(probe);
    command
}

fn plan(options: &Options, tables: Tables, probe: PathBuf) -> Result<Vec<Job>> {
    let runnable = Command::new(&probe).arg("backends").read()?;
    let under_valgrind = valgrind(&probe).arg("backends").read()?;
    let mut jobs = Vec::new();
    for backend in runnable.lines().filter(|name| options.backend.as_ref().is_none_or(|only| only == name)) {
        let mut add = |name: &str, mut command: Command, method: &str| {
            command.args([method, backend]).args(&options.operations);
            jobs.push(Job { title: format!("{}, {backend}, {name}", tables.name()), command });
        };
        let valgrind_can = under_valgrind.lines().any(|name| name == backend);
        if valgrind_can {
            add("valgrind", valgrind(&probe), "poison");
        }
        if !valgrind_can || options.trace_all {
            add("trace", Command::new(&probe), if options.single_step { "single-step" } else { "trace" });
        }
    }
    ensure!(!jobs.is_empty(), "this processor runs only the back ends {}", runnable.trim().replace('\n', ", "));
    Ok(jobs)
}

impl Job {
    /// Whether it passed.
    fn run(mut self, verbose: bool) -> Result<bool> {
        let start = Instant::now();
        let output = self.command.output().with_context(|| self.command.missing())?;
        let (lines, log) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let (title, seconds) = (self.title, start.elapsed().as_secs());
        if output.status.success() {
            let planted = lines.lines().filter(|line| line.starts_with("planted.")).count();
            let clean = lines.lines().count() - planted;
            let detail = if verbose { &lines } else { "" };
            print!("{title}: {clean} operations clean, {planted} planted leaks caught ({seconds} s)\n{detail}");
        } else {
            print!("{title}: FAILED ({})\n{lines}{log}", output.status);
        }
        Ok(output.status.success())
    }
}
