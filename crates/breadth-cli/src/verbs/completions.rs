//! `completions`: a script for a shell.

use breadth::Error;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::args::Cli;
use crate::destination::print;
use crate::outcome::Outcome;

pub fn completions(shell: Shell) -> Result<Outcome, Error> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "breadth", &mut script);
    print(&script)?;
    Ok(Outcome::Answered)
}
