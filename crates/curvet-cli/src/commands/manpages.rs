//! `curvet manpages`

use std::fs;
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use curvet::keyfile::front_end::Role;

use crate::failure::{Failure, Outcome};
use crate::output::Output;
use crate::{Cli, shown};

/// Write a manual page for each command
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  curvet manpages ~/.local/share/man/man1 && man curvet-derive")]
pub struct Manpages {
    /// Their folder, which is made if need be; older pages there are replaced
    folder: PathBuf,
}

impl Manpages {
    pub fn run(self) -> Outcome {
        fs::create_dir_all(&self.folder)
            .map_err(|error| Failure::about(shown::name(self.folder.as_os_str()), error))?;
        let mut command = Cli::command().disable_help_subcommand(true);
        command.build();
        write_pages(&self.folder, &command)
    }
}

fn write_pages(folder: &Path, command: &clap::Command) -> Outcome {
    let manual = clap_mangen::Man::new(command.clone()).source(concat!("curvet ", env!("CARGO_PKG_VERSION")));
    let (name, mut page) = (manual.get_filename(), Vec::new());
    manual.render(&mut page).map_err(|error| Failure::about(&name, error))?;
    let output = Output::file(&folder.join(name), Role::Public, true)?;
    output.write(&page)?;
    output.finish()?;
    command.get_subcommands().try_for_each(|command| write_pages(folder, command))
}
