//! What every suite needs: the chosen rows, a place for inputs, and the programs to time.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result};

use crate::process::output_of;

const HOME: &str = env!("CARGO_MANIFEST_DIR");

pub struct Bench {
    pub only: Option<String>,
    data: Option<PathBuf>,
    /// Generated inputs are 2^shrink times smaller than their names say.
    pub shrink: u32,
    /// Generated inputs and the peers' environment, kept between runs.
    folder: PathBuf,
    has_package: Cell<bool>,
}

impl Bench {
    pub fn new(only: Option<String>, data: Option<PathBuf>, shrink: u32) -> Result<Self> {
        let folder = Path::new(HOME).join("../../target/bench");
        fs::create_dir_all(&folder)?;
        Ok(Self { only, data, shrink, folder, has_package: Cell::new(false) })
    }

    pub fn wants(&self, row: &str) -> bool {
        self.only.as_ref().is_none_or(|text| row.contains(text))
    }

    /// The real inputs of one kind, with their names.
    pub fn real(&self, kind: &str) -> Result<Vec<(String, PathBuf)>> {
        let Some(data) = &self.data else {
            println!("No real {kind}: give --data to add them.");
            return Ok(Vec::new());
        };
        let mut files = Vec::new();
        for entry in fs::read_dir(data.join(kind)).context("--data lacks a folder")? {
            let entry = entry?;
            files.push((entry.file_name().to_string_lossy().into_owned(), entry.path()));
        }
        files.retain(|(name, _)| self.wants(name));
        files.sort();
        Ok(files)
    }

    /// The path for a generated input called `name`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{}-{}", self.shrink, name.replace([' ', ','], "_")))
    }

    /// A generated input, which `write` makes unless an earlier run has.
    pub fn input(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<PathBuf> {
        let (path, partial) = (self.path(name), self.path("partial"));
        if !path.exists() {
            let mut file = BufWriter::with_capacity(1 << 20, File::create(&partial)?);
            write(&mut file)?;
            file.into_inner()?.sync_all()?;
            fs::rename(partial, &path)?;
        }
        Ok(path)
    }

    /// The `breadth` command, freshly built.
    pub fn breadth(&self) -> Result<Command> {
        output_of(
            Command::new(env!("CARGO"))
                .args(["build", "--release", "--bin", "breadth", "--workspace"])
                .current_dir(HOME),
        )?;
        Ok(Command::new(std::env::current_exe()?.with_file_name("../breadth").canonicalize()?))
    }

    /// A script in `peers/`, run in an environment that has its libraries.
    pub fn python(&self, script: &str) -> Result<Command> {
        let (peers, environment) = (Path::new(HOME).join("peers"), self.folder.join("python"));
        let python = environment.join("bin/python");
        if !python.exists() {
            output_of(Command::new("python3").args(["-m", "venv"]).arg(&environment))?;
        }
        output_of(
            Command::new(&python)
                .args(["-m", "pip", "install", "-r", "requirements.txt"])
                .current_dir(&peers),
        )?;
        let mut command = Command::new(python);
        command.arg(peers.join(script));
        Ok(command)
    }

    /// As [`Self::python`], with Breadth's own package freshly built.
    pub fn python_with_package(&self, script: &str) -> Result<Command> {
        let command = self.python(script)?;
        if !self.has_package.replace(true) {
            let install = ["-m", "pip", "install", "--force-reinstall", "--no-deps", "../.."];
            output_of(Command::new(command.get_program()).args(install).current_dir(HOME))?;
        }
        Ok(command)
    }
}

/// The result of `work`, and the seconds that it took.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The last result of `work` and its shortest time, over three runs or a third of a second.
pub fn fastest<T>(work: impl FnMut() -> T) -> (T, f64) {
    side_by_side(work, || ()).0
}

/// As [`fastest`] for two pieces of work. They take turns, so that both meet the same noise.
pub fn side_by_side<A, B>(
    mut ours: impl FnMut() -> A,
    mut theirs: impl FnMut() -> B,
) -> ((A, f64), (B, f64)) {
    /// A turn is several runs of short work, which leave the caches and the allocator as a loop would.
    fn turn<T>(work: &mut impl FnMut() -> T, best: &mut f64) -> T {
        let start = Instant::now();
        loop {
            let (result, seconds) = timed(&mut *work);
            *best = best.min(seconds);
            if start.elapsed().as_secs_f64() > 0.01 {
                return result;
            }
        }
    }
    let (start, mut turns, mut best) = (Instant::now(), 0, [f64::INFINITY; 2]);
    loop {
        let results = (turn(&mut ours, &mut best[0]), turn(&mut theirs, &mut best[1]));
        turns += 1;
        if turns >= 3 && start.elapsed().as_secs_f64() > 0.33 {
            return ((results.0, best[0]), (results.1, best[1]));
        }
    }
}
