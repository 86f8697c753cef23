//! The `breadth` command. It converts arguments and results; the library does the rest.
#![forbid(unsafe_code)]

mod args;
mod console;
mod destination;
mod verbs;

use std::io::ErrorKind;
use std::process::ExitCode;

use breadth::Error;
use clap::Parser;

use console::Console;
use verbs::Outcome;

fn main() -> ExitCode {
    let cli = args::Cli::parse();
    match verbs::run(&cli, &Console::new(cli.quiet)) {
        Ok(Outcome::Answered) => ExitCode::SUCCESS,
        Ok(Outcome::NoPath(message)) => {
            console::say(message);
            ExitCode::from(1)
        }
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            console::say(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}
