//! The `breadth` command. It converts arguments and results; the library does the rest.

pub mod allocator;
mod args;
mod cluster;
mod console;
mod destination;
mod job;
mod mapped;
mod options;
mod outcome;
pub mod spawn;
mod surveys;
mod tables;
mod verbs;
mod wording;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::panic;
use std::sync::Mutex;

use breadth::Error;

use console::Console;
use outcome::Outcome;

/// Runs the command with `args`, and returns its exit status. It takes over the process's panic
/// hook and thread pool. `launcher` is the program, with any arguments, that starts another copy.
pub fn run(launcher: &[OsString], args: Vec<OsString>) -> u8 {
    let cli = args::Cli::new(launcher, args);
    // The library turns a panic in the Parquet decoder into an error about the file, so a panic
    // is shown only once it has come this far.
    static PANIC: Mutex<String> = Mutex::new(String::new());
    panic::set_hook(Box::new(|panic| _ = PANIC.lock().map(|mut last| *last = panic.to_string())));
    let outcome = panic::catch_unwind(|| verbs::run(&cli, &Console::new(cli.quiet)));
    mapped::exit_if_changed();
    let Ok(outcome) = outcome else {
        _ = PANIC
            .lock()
            .map(|last| console::say(format_args!("error: this is a fault in Breadth: {last}")));
        return 2;
    };
    match outcome {
        Ok(Outcome::Answered) => 0,
        Ok(Outcome::NoPath(message)) => {
            console::say(message);
            1
        }
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(error) => {
            console::say(format_args!("error: {}", wording::message(&error)));
            2
        }
    }
}
