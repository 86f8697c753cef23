//! Times whole processes, and finds their peak memory.

use std::ffi::OsString;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

use crate::report::Cost;
use crate::timing::timed;

/// Runs `command`, which has to succeed.
pub fn output_of(command: &mut Command) -> Result<Output> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output)
}

/// This program again, in one of its roles.
pub fn myself(role: &str) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(role);
    Ok(command)
}

/// What the fastest of `runs` runs of `command` prints, and its cost.
///
/// A child's peak memory starts from its parent's, so a small watcher starts it.
pub fn measure(command: &Command, input: Option<&Path>, runs: usize) -> Result<(String, Cost)> {
    let printed = std::env::temp_dir().join(format!("breadth-bench-{}", std::process::id()));
    let mut best = Cost::from(f64::INFINITY);
    let mut text = String::new();
    for _ in 0..runs {
        let mut watcher = myself("watch")?;
        watcher.arg(command.get_program()).args(command.get_args()).stdout(File::create(&printed)?);
        watcher.stdin(input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
        let said = String::from_utf8(output_of(&mut watcher)?.stderr)?;
        let (seconds, bytes) =
            said.lines().last().and_then(|line| line.split_once(' ')).context("no cost")?;
        if seconds.parse::<f64>()? < best.seconds {
            best = Cost { seconds: seconds.parse()?, bytes: Some(bytes.parse()?) };
            text = std::fs::read_to_string(&printed)?;
        }
    }
    std::fs::remove_file(printed)?;
    Ok((text, best))
}

/// Runs `command`, then prints its seconds and peak bytes on standard error.
pub fn watch(command: &[OsString]) -> Result<()> {
    let (usage, seconds) = timed(|| Command::new(&command[0]).args(&command[1..]).spawn()?.wait4());
    let usage = usage?;
    ensure!(usage.status.success(), "{}", usage.status);
    eprintln!("{seconds} {}", usage.rusage.maxrss);
    Ok(())
}
