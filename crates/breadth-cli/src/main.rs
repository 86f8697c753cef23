//! The `breadth` command as a program of its own. Python's package runs the same library.

use std::env;
use std::process::ExitCode;

use breadth_cli::allocator::{Allocator, exit_out_of_memory};

#[global_allocator]
static ALLOCATOR: Allocator = Allocator { on_refusal: exit_out_of_memory };

fn main() -> ExitCode {
    let myself = env::current_exe().unwrap_or_else(|_| "breadth".into());
    breadth_cli::run(&[myself.into()], env::args_os().skip(1).collect()).into()
}
