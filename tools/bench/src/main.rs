//! Times libcurvet against other implementations. `cargo xtask bench` builds both, and runs this.
//!
//! Usage: `bench LIBRARY SECONDS [--write | SYSTEM...]`.

mod chains;
mod chart;
mod contestant;
mod curvet;
mod groups;
mod library;
mod markdown;
mod race;
mod results;
mod rivals;
mod systems;
mod workload;

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use contestant::Contestant;
use library::Library;
use race::Runner;
use results::{Results, Times};
use systems::{SYSTEMS, System};

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [library, seconds, rest @ ..] = &arguments[..] else { bail!("run this through `cargo xtask bench`") };
    let (library, duration) = (Library::open(library)?, Duration::from_secs(seconds.parse()?));
    let write = rest == ["--write"];
    if rest == [groups::methods::NAME] {
        print!("{}", groups::methods::report(duration)?);
        return Ok(());
    }
    let is_wanted = |name: &str| write || rest.is_empty() || rest.iter().any(|wanted| wanted == name);
    let is_known = |name: &str| {
        [groups::NAME, groups::ristretto::NAME].contains(&name)
            || SYSTEMS.iter().any(|system| system.function.name == name)
    };
    if let Some(name) = rest.iter().find(|name| !write && !is_known(name)) {
        bail!("no system is named {name}");
    }

    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let page_with = |report: &str| {
        let page = fs::read_to_string(docs.join("performance.md")).context("cannot read docs/performance.md")?;
        markdown::splice(&page, report).context("cannot rewrite docs/performance.md")
    };
    if write {
        // Any complaint comes before the long wait.
        page_with("")?;
    }

    let backend = curvet::backend(library).context("that library is not curvet")?;
    let machine = format!("{}; back end {backend}", processor().unwrap_or(env::consts::ARCH.into()));
    let systems = SYSTEMS.iter().filter(|system| is_wanted(system.function.name));
    let mut all = systems.map(|system| measure(library, system, duration)).collect::<Result<Vec<_>>>()?;
    all.extend(is_wanted(groups::ristretto::NAME).then(|| groups::ristretto::measure(duration)).transpose()?);
    all.extend(is_wanted(groups::NAME).then(|| groups::measure(duration)).transpose()?);
    let report = markdown::report(&machine, &all);
    print!("{report}");
    if write {
        fs::write(docs.join("performance.md"), page_with(&report)?)?;
        fs::write(docs.join("performance.svg"), chart::draw(&machine, &all))?;
        fs::write(docs.join("headline.svg"), chart::draw(&machine, &all[..1]))?;
    }
    Ok(())
}

/// With its family and model, since a virtual machine may hide the rest of its name.
fn processor() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let mut fields = info.lines().filter_map(|line| line.split_once(':'));
    let mut field = |name| fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim());
    let (family, model) = (field("cpu family")?, field("model")?);
    Some(format!("{} (family {family}, model {model})", field("model name")?))
}

fn measure(library: Library, system: &System, duration: Duration) -> Result<Results> {
    let name = system.function.name;
    let mut contestants: Vec<Contestant> = (system.rivals)().into_iter().flatten().collect();
    let against = contestants.first().map_or(name, |rival| rival.function.name);
    let curvet = curvet::contestant(library, system.function).with_context(|| format!("curvet lacks {name}"))?;
    contestants.push((system.own_rows)(curvet));
    eprintln!("{name}: checking and timing {} libraries", contestants.len());

    // The first to compute a function is its referee, so that is a rival wherever there is one.
    let mut workloads = HashMap::new();
    for contestant in &contestants {
        if !workloads.contains_key(contestant.function.name) {
            workloads.insert(contestant.function.name, workload::refereed_by(contestant)?);
        }
    }
    let mut runners = Vec::new();
    for Contestant { name: library, function, calls, .. } in &contestants {
        let workload = &workloads[function.name];
        for (row, call) in calls {
            ensure!(
                workload.is_answered_by(call, *row),
                "{library} gives a wrong answer for {} {}",
                function.name,
                row.name()
            );
            runners.push(Runner { call, cases: workload.cases(*row), items_per_call: row.items() });
        }
    }

    let mut micros = race::race(&runners, duration).into_iter();
    let times = |Contestant { name, version, calls, .. }: &Contestant| Times {
        name,
        release: format!("{name} {version}"),
        micros: calls.iter().map(|(row, _)| *row).zip(&mut micros).collect(),
    };
    let mut rivals: Vec<_> = contestants.iter().map(times).collect();
    Ok(Results { system: name, against, curvet: rivals.pop().context("curvet was not timed")?, rivals })
}
