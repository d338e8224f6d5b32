//! `curvet completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Outcome;
use crate::output::Output;

/// Print a shell's completion script
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(curvet completions bash)
  curvet completions fish > ~/.config/fish/completions/curvet.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Outcome {
        // The generator panics if a write fails, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "curvet", &mut script);
        Output::standard()?.write(&script)
    }
}
