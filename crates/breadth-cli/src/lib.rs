//! The `breadth` command. It converts arguments and results; the library does the rest.

pub mod allocator;
mod args;
mod console;
mod context;
mod destination;
mod job;
mod mapped;
mod options;
mod outcome;
pub mod spawn;
mod tables;
mod target;
mod verbs;
mod wording;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::panic;
use std::sync::Mutex;

use breadth::Error;

use context::Context;
use outcome::Outcome;

// The exit statuses.
const ANSWERED: u8 = 0;
const NO_PATH: u8 = 1;
const FAILED: u8 = 2;

/// The library turns a panic in the Parquet decoder into an error about the file, so a panic is
/// kept here, and shown only once it has come as far as [`run`].
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

/// Runs the command with `args`, and returns its exit status. It takes over the process's panic
/// hook and thread pool. `launcher` is the program, with any arguments, that starts another copy.
pub fn run(launcher: &[OsString], args: Vec<OsString>) -> u8 {
    let cli = args::Cli::new(launcher, args);
    panic::set_hook(Box::new(|panic| {
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = panic.to_string();
        }
    }));
    let outcome = panic::catch_unwind(|| verbs::run(&Context::new(&cli)));
    mapped::exit_if_changed();
    let Ok(outcome) = outcome else {
        if let Ok(last) = LAST_PANIC.lock() {
            console::say(format_args!("error: this is a fault in Breadth: {last}"));
        }
        return FAILED;
    };
    match outcome {
        Ok(Outcome::Answered) => ANSWERED,
        Ok(Outcome::NoPath(message)) => {
            console::say(message);
            NO_PATH
        }
        // The reader of the output has seen enough.
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => ANSWERED,
        Err(error) => {
            console::say(format_args!("error: {}", wording::message(&error)));
            FAILED
        }
    }
}
