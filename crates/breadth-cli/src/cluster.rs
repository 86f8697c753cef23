//! `cluster search`: who this process is, and where the others are.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use breadth::Error;
use breadth_cluster::{Cluster, Job, new_secret};

use crate::args::{Cli, ClusterSearch};
use crate::console::Console;
use crate::verbs::Outcome;

const SECRET: &str = "BREADTH_CLUSTER_SECRET";
/// The rank of a process that `--local` has started.
const LOCAL_RANK: &str = "BREADTH_LOCAL_RANK";
/// MPI's come first, because its processes inherit Slurm's from the one that starts them.
const RANKS: [&str; 4] = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "SLURM_PROCID"];
/// A host without a port has this one, plus its rank.
const FIRST_PORT: usize = 7450;

pub fn search(cli: &Cli, args: &ClusterSearch, console: &Console) -> Result<Outcome, Error> {
    let job = Job {
        graph: args.graph.clone(),
        reading: args.reading.options(),
        sources: args.sources.clone(),
        max_depth: args.max_depth,
        direction: args.direction,
        output: args.output.clone(),
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = cli.threads.map_or(cores.div_ceil(args.local.unwrap_or(1).into()), usize::from);
    crate::job::start_pool(rayon::ThreadPoolBuilder::new().num_threads(threads))?;

    let (patience, mut started) = (Duration::from_secs(args.wait.into()), Started(Vec::new()));
    let cluster = match (&args.hosts, args.local) {
        (Some(hosts), _) => among_hosts(hosts, args.rank, patience)?,
        (None, count) => {
            job.check()?;
            let failed = |source| Error::Io { file: "the local processes".to_owned(), source };
            locally(cli, count.unwrap_or(1).into(), patience, &mut started).map_err(failed)?
        }
    };
    let report = job.run(cluster)?;
    started.0.iter_mut().for_each(|child| _ = child.wait());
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

fn among_hosts(file: &Path, rank: Option<usize>, patience: Duration) -> Result<Cluster, Error> {
    let refuse = |cause: String| Error::BadQuery(cause);
    let secret = env::var(SECRET).ok().filter(|secret| !secret.is_empty());
    let secret = secret.ok_or_else(|| {
        refuse(format!("--hosts needs a secret: set {SECRET} to the same text on every machine"))
    })?;
    let rank = rank.or_else(|| RANKS.iter().find_map(|name| env::var(name).ok()?.parse().ok()));
    let rank = rank.ok_or_else(|| {
        refuse("--hosts needs --rank, unless Slurm or MPI starts the process".to_owned())
    })?;
    let text = fs::read_to_string(file)
        .map_err(|source| Error::Io { file: file.display().to_string(), source })?;
    let lines = text.trim_start_matches('\u{feff}').lines();
    let names = lines.filter_map(|line| line.split('#').next()?.split_whitespace().next());
    let with_port = |(rank, host): (usize, &str)| match host.rsplit_once(':') {
        Some((_, port)) if !port.ends_with(']') => host.to_owned(),
        _ => format!("{host}:{}", FIRST_PORT + rank),
    };
    let hosts: Vec<_> = names.enumerate().map(with_port).collect();
    let beyond =
        || refuse(format!("{} has no host of rank {rank}; ranks count from 0", file.display()));
    let own = hosts.get(rank).ok_or_else(beyond)?;
    let listener = TcpListener::bind(own)
        .map_err(|error| refuse(format!("cannot listen on {own}: {error}")))?;
    Ok(Cluster { hosts, rank, listener, secret, patience })
}

/// The processes that this one has started. None outlives it.
struct Started(Vec<Child>);

impl Drop for Started {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(|child| _ = child.kill().and_then(|()| child.wait()));
    }
}

/// The first process starts the others. Each binds a free port and prints it, and is then told
/// the addresses of all.
fn locally(
    cli: &Cli,
    count: usize,
    patience: Duration,
    started: &mut Started,
) -> io::Result<Cluster> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let mut hosts = vec![listener.local_addr()?.to_string()];
    if let (Some(rank), Ok(secret)) =
        (env::var(LOCAL_RANK).ok().and_then(|rank| rank.parse().ok()), env::var(SECRET))
    {
        writeln!(io::stdout(), "{}", hosts[0])?;
        let hosts = io::stdin().lines().collect::<io::Result<Vec<_>>>()?;
        let cluster =
            (hosts.len() == count).then_some(Cluster { hosts, rank, listener, secret, patience });
        return cluster.ok_or(io::ErrorKind::UnexpectedEof.into());
    }
    let secret = new_secret()?;
    for rank in 1..count {
        let mut command = Command::new(&cli.launcher[0]);
        command
            .args(&cli.launcher[1..])
            .args(&cli.args)
            .env(SECRET, &secret)
            .env(LOCAL_RANK, rank.to_string());
        // The cause of any failure reaches this process, which says it once.
        started.0.push(
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?,
        );
    }
    for printed in started.0.iter_mut().filter_map(|child| child.stdout.take()) {
        hosts.push(BufReader::new(printed).lines().next().ok_or(io::ErrorKind::UnexpectedEof)??);
    }
    for mut told in started.0.iter_mut().filter_map(|child| child.stdin.take()) {
        told.write_all(hosts.join("\n").as_bytes())?;
    }
    Ok(Cluster { hosts, rank: 0, listener, secret, patience })
}
