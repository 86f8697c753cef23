//! `cluster search`: who this process is, and where the others are.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::num::NonZeroU32;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs, thread};

use breadth::Error;
use breadth_cluster::{Cause, Cluster, Job, Secret};

use crate::args::{Cli, ClusterSearch};
use crate::context::{Context, start_pool};
use crate::outcome::Outcome;
use crate::wording::{option, usage};

const SECRET: &str = "BREADTH_CLUSTER_SECRET";
const HOW_TO_MAKE_A_SECRET: &str = "`openssl rand -hex 32` makes one";
/// The seconds for which a connection may be silent.
const TIMEOUT: &str = "BREADTH_CLUSTER_TIMEOUT";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);
/// The rank of a process that `--local` has started.
const LOCAL_RANK: &str = "BREADTH_LOCAL_RANK";
/// MPI's come first, because its processes inherit Slurm's from the one that starts them.
const RANKS: [&str; 4] = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"];
/// A host without a port has this one, plus its rank.
const FIRST_PORT: usize = 7450;

/// Where the processes are, and which of them this one is.
struct Placement {
    hosts: Vec<String>,
    rank: usize,
    listener: TcpListener,
}

pub fn search(context: &Context, args: &ClusterSearch) -> Result<Outcome, Error> {
    let Context { cli, console } = context;
    let job = Job {
        graph: args.graph.clone(),
        reading: args.reading.options(),
        sources: args.sources.clone(),
        max_depth: args.max_depth,
        direction: args.direction,
        output: args.output.clone(),
    };
    let local_count = usize::from(args.local.unwrap_or(1));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let threads = cli.threads.map_or(cores.div_ceil(local_count), usize::from);
    start_pool(rayon::ThreadPoolBuilder::new().num_threads(threads))?;

    let silence_limit = silence_limit()?;
    let mut children = Children(Vec::new());
    let (secret, placement) = if let Some(hosts) = &args.hosts {
        let secret = given_secret()?;
        let placement = among_hosts(hosts, args.rank)?;
        job.check().map_err(worded)?;
        (secret, placement)
    } else if let Some(rank) = rank_in(LOCAL_RANK) {
        (given_secret()?, join_parent(rank, local_count).map_err(local_failure)?)
    } else {
        job.check().map_err(worded)?;
        let secret = Secret::generate().map_err(local_failure)?;
        let placement = children.start(cli, local_count, &secret).map_err(local_failure)?;
        (Secret::new(&secret).map_err(worded)?, placement)
    };
    let Placement { hosts, rank, listener } = placement;
    let wait = Duration::from_secs(args.wait.into());
    let cluster = Cluster { hosts, rank, listener, secret, wait, silence_limit, spelling: option };
    let report = job.run(cluster).map_err(worded)?;
    children.wait();

    let skipped = if report.bad_rows > 0 {
        format!(", bad rows skipped {}", report.bad_rows)
    } else {
        String::new()
    };
    console.note(format_args!(
        "edges read {}{skipped}, vertices reached {}, bytes exchanged {}",
        report.rows, report.reached, report.bytes
    ));
    Ok(Outcome::Answered)
}

/// Adds what the user of the command can do about `error`.
fn worded(error: breadth_cluster::Error) -> Error {
    use breadth_cluster::Error::{Local, OutputInInput, OutputInUse, Peer, ShortSecret};
    usage(match error {
        Local(error) => return error,
        ShortSecret { .. } => format!("{SECRET}: {error}; {HOW_TO_MAKE_A_SECRET}"),
        OutputInInput(_) | OutputInUse(_) => format!("{error}; give -o another folder"),
        Peer { cause: Cause::NeverArrived { .. }, .. } => format!("{error}; --wait allows longer"),
        Peer { cause: Cause::Silent { .. }, .. } => format!("{error}; {TIMEOUT} allows longer"),
        _ => error.to_string(),
    })
}

/// It is no [`Error::Io`], whose broken pipe would pass for a reader that has seen enough.
fn local_failure(error: io::Error) -> Error {
    usage(format!("cannot start the local processes: {error}"))
}

fn given_secret() -> Result<Secret, Error> {
    match env::var(SECRET) {
        Ok(text) => Secret::new(&text).map_err(worded),
        Err(_) => Err(usage(format!(
            "--hosts needs a secret: set {SECRET} to the same text on every machine; {HOW_TO_MAKE_A_SECRET}"
        ))),
    }
}

fn silence_limit() -> Result<Duration, Error> {
    let Some(text) = env::var_os(TIMEOUT) else { return Ok(DEFAULT_TIMEOUT) };
    match text.to_string_lossy().parse::<NonZeroU32>() {
        Ok(seconds) => Ok(Duration::from_secs(seconds.get().into())),
        Err(_) => Err(usage(format!("{TIMEOUT} must be a number of seconds, from 1"))),
    }
}

fn rank_in(variable: &str) -> Option<usize> {
    env::var(variable).ok()?.parse().ok()
}

fn among_hosts(file: &Path, rank: Option<usize>) -> Result<Placement, Error> {
    let Some(rank) = rank.or_else(|| RANKS.into_iter().find_map(rank_in)) else {
        let cause = "--hosts needs --rank, unless Slurm or MPI starts the process";
        return Err(usage(cause));
    };
    let hosts = read_hosts(file)?;
    let Some(own) = hosts.get(rank) else {
        let cause = format!("{} has no host of rank {rank}; ranks count from 0", file.display());
        return Err(usage(cause));
    };
    let listener = TcpListener::bind(own)
        .map_err(|error| usage(format!("cannot listen on {own}: {error}")))?;
    Ok(Placement { hosts, rank, listener })
}

fn read_hosts(file: &Path) -> Result<Vec<String>, Error> {
    let text = fs::read_to_string(file)
        .map_err(|source| Error::Io { file: file.display().to_string(), source })?;
    let lines = text.trim_start_matches('\u{feff}').lines();
    let names = lines.filter_map(|line| line.split('#').next()?.split_whitespace().next());
    let with_port = |(rank, host): (usize, &str)| match host.rsplit_once(':') {
        Some((_, port)) if !port.ends_with(']') => host.to_owned(),
        _ => format!("{host}:{}", FIRST_PORT + rank),
    };
    Ok(names.enumerate().map(with_port).collect())
}

fn listen_on_loopback() -> io::Result<TcpListener> {
    TcpListener::bind("127.0.0.1:0")
}

/// A process that `--local` has started prints its address, and is then told those of all.
fn join_parent(rank: usize, count: usize) -> io::Result<Placement> {
    let listener = listen_on_loopback()?;
    writeln!(io::stdout(), "{}", listener.local_addr()?)?;
    let hosts = io::stdin().lines().collect::<io::Result<Vec<_>>>()?;
    if hosts.len() != count || rank >= count {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok(Placement { hosts, rank, listener })
}

/// The processes that this one has started. None outlives it.
struct Children(Vec<Child>);

impl Children {
    /// Starts the other processes of `count`, among which this one has rank 0.
    fn start(&mut self, cli: &Cli, count: usize, secret: &str) -> io::Result<Placement> {
        let listener = listen_on_loopback()?;
        for rank in 1..count {
            let child = Command::new(&cli.launcher[0])
                .args(&cli.launcher[1..])
                .args(&cli.args)
                .env(SECRET, secret)
                .env(LOCAL_RANK, rank.to_string())
                .stdin(Stdio::piped())
                .stdout(Stdio::piped())
                // The cause of any failure reaches this process, which says it once.
                .stderr(Stdio::null())
                .spawn()?;
            self.0.push(child);
        }
        let mut hosts = vec![listener.local_addr()?.to_string()];
        for stdout in self.0.iter_mut().filter_map(|child| child.stdout.take()) {
            let address = BufReader::new(stdout).lines().next();
            hosts.push(address.ok_or(io::ErrorKind::UnexpectedEof)??);
        }
        for mut stdin in self.0.iter_mut().filter_map(|child| child.stdin.take()) {
            stdin.write_all(hosts.join("\n").as_bytes())?;
        }
        Ok(Placement { hosts, rank: 0, listener })
    }

    fn wait(&mut self) {
        for child in &mut self.0 {
            _ = child.wait();
        }
    }
}

impl Drop for Children {
    fn drop(&mut self) {
        for child in &mut self.0 {
            _ = child.kill();
        }
        self.wait();
    }
}
