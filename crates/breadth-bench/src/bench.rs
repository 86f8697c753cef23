//! What every suite needs: the chosen rows, a place for inputs, and the programs to time.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::output_of;

const HOME: &str = env!("CARGO_MANIFEST_DIR");
const WRITE_BUFFER_BYTES: usize = 1 << 20;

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
        let path = self.path(name);
        let partial = self.path("partial");
        if !path.exists() {
            let mut file = BufWriter::with_capacity(WRITE_BUFFER_BYTES, File::create(&partial)?);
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
        let peers = Path::new(HOME).join("peers");
        let environment = self.folder.join("python");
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
