//! The `breadth` command. It converts arguments and results; the library does the rest.
#![forbid(unsafe_code)]

mod args;
mod console;
mod destination;
mod job;
mod verbs;

use std::io::ErrorKind;
use std::process::ExitCode;

use breadth::{Error, Stop};

use console::Console;
use verbs::Outcome;

fn main() -> ExitCode {
    let cli = args::Cli::from_env();
    match verbs::run(&cli, &Console::new(cli.quiet)) {
        Ok(Outcome::Answered) => ExitCode::SUCCESS,
        Ok(Outcome::NoPath(message)) => {
            console::say(message);
            ExitCode::from(1)
        }
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(Error::Stopped(Stop::MaxStates)) => {
            console::say(
                "error: the search is too large: it stopped at --max-states, which can be raised",
            );
            ExitCode::from(2)
        }
        Err(error) => {
            console::say(format_args!("error: {error}"));
            ExitCode::from(2)
        }
    }
}
