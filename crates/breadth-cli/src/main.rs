//! The `breadth` command as a program of its own. Python's package runs the same library.

mod allocator;

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    let myself = env::current_exe().unwrap_or_else(|_| "breadth".into());
    breadth_cli::run(&[myself.into()], env::args_os().skip(1).collect()).into()
}
