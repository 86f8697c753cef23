//! The `breadth` command as a whole process.

mod boards;
mod cluster;
mod formats;
mod graphs;
mod manual;
mod output;
mod pictures;
#[cfg(unix)]
mod saved;
mod surveys;
#[cfg(target_os = "linux")]
mod targets;

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

struct Run {
    status: i32,
    out: String,
    err: String,
}

/// Runs the command at the top of the repository, with `input` on standard input.
fn breadth(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    breadth_in(Path::new(ROOT), args, input)
}

fn breadth_in(folder: &Path, args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).and_then(|()| stdin.rewind()).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_breadth"))
        .args(args)
        .current_dir(folder)
        .stdin(stdin)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// What a command that succeeds prints.
#[track_caller]
fn answer(line: &str, input: impl AsRef<[u8]>) -> String {
    let run = breadth(&words(line), input);
    assert_eq!(run.status, 0, "{line}: {}", run.err);
    run.out
}

#[track_caller]
fn assert_fails(line: &str, input: impl AsRef<[u8]>, status: i32, cause: &str) {
    let run = breadth(&words(line), input);
    assert_eq!((run.status, run.out.as_str()), (status, ""), "{line}: {}", run.err);
    assert!(run.err.contains(cause), "{line}: {}", run.err);
}
