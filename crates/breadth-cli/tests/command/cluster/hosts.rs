//! Processes that are started one by one, as on several machines.

use std::io::Read;
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::process::{self, Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

use tempfile::TempDir;

use super::folder_with;
use crate::words;

pub const SECRET: &str = "the thirty-two characters needed";

/// Polls until `attempt` gives a value, so that a hang fails its test.
#[track_caller]
pub fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(60);
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A connection to `address`, as soon as that listens.
pub fn connect(address: &str) -> TcpStream {
    eventually(|| TcpStream::connect(address).ok())
}

/// Each run of the tests has a block of ports, below those that the system hands out.
fn free_address() -> String {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let first = 21_000 + process::id() % 100 * 100;
    loop {
        let address = format!("127.0.0.1:{}", first + TAKEN.fetch_add(1, Ordering::Relaxed));
        if TcpListener::bind(&address).is_ok() {
            return address;
        }
    }
}

pub struct Hosts {
    folder: TempDir,
    pub addresses: Vec<String>,
}

impl Hosts {
    /// `count` hosts, which share a folder that holds `files`.
    pub fn new(count: usize, files: &[(&str, &str)]) -> Self {
        let addresses: Vec<_> = (0..count).map(|_| free_address()).collect();
        let hosts = Self { folder: folder_with(files), addresses };
        for rank in 0..count {
            hosts.tell(rank, &hosts.addresses);
        }
        hosts
    }

    /// Writes the list of hosts that `rank` reads.
    pub fn tell(&self, rank: usize, addresses: &[String]) {
        fs::write(self.path(&format!("hosts-{rank}")), addresses.join("\n")).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// `cluster search` with `arguments`, in the shared folder.
    pub fn search(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_breadth"));
        command.args(["cluster", "search"]).args(words(arguments)).current_dir(&self.folder);
        command
    }

    pub fn command(&self, rank: usize, arguments: &str) -> Command {
        let mut command = self.search(&format!("{arguments} --hosts hosts-{rank}"));
        command.env("BREADTH_CLUSTER_SECRET", SECRET).env("SLURM_PROCID", rank.to_string());
        command
    }

    pub fn start(&self, rank: usize, arguments: &str) -> Process {
        Process::start(&mut self.command(rank, arguments))
    }

    /// The names in the folder `name`, sorted.
    pub fn listing(&self, name: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(name)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// Each process has to fail with `cause`, and `out` to stay empty.
    #[track_caller]
    pub fn assert_all_fail(&self, processes: impl IntoIterator<Item = Process>, cause: &str) {
        for process in processes {
            process.assert_fails(cause);
        }
        assert_eq!(self.listing("out"), [""; 0]);
    }
}

/// A running command, which is killed when this is dropped.
pub struct Process(Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(command.stderr(Stdio::piped()).spawn().unwrap())
    }

    /// Its exit status, and what it said.
    #[track_caller]
    pub fn finish(mut self) -> (Option<i32>, String) {
        let status = eventually(|| self.0.try_wait().unwrap());
        let mut said = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut said).unwrap();
        (status.code(), said)
    }

    #[track_caller]
    pub fn assert_succeeds(self) {
        let (status, said) = self.finish();
        assert_eq!(status, Some(0), "{said}");
    }

    #[track_caller]
    pub fn assert_fails(self, cause: &str) {
        let (status, said) = self.finish();
        assert!(status == Some(2) && said.contains(cause), "{status:?}: {said}");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
