//! What each verb does.

use std::io::{self, Write};

use breadth::{Error, Limits, Query, ReadOptions, Stop, World};
use clap::CommandFactory;

use crate::args::{Cli, Common, Pair, Search, Verb};
use crate::console::Console;
use crate::destination::Destination;

pub enum Outcome {
    Answered,
    /// With the message that says so.
    NoPath(String),
}

pub fn run(cli: &Cli, console: &Console) -> Result<Outcome, Error> {
    match &cli.verb {
        Verb::Search(args) => search(args, &Job::start(cli, &args.common, console)?),
        Verb::Path(pair) => {
            let job = Job::start(cli, &pair.common, console)?;
            let path = job.world.path(&pair.from, &pair.to, &job.query);
            job.answer_pair(pair, path, |output, path| output.path(path))
        }
        Verb::Distance(pair) => {
            let job = Job::start(cli, &pair.common, console)?;
            let distance = job.world.distance(&pair.from, &pair.to, &job.query);
            job.answer_pair(pair, distance, |output, distance| output.number(distance))
        }
        Verb::Knight { from: Some(from), to: Some(to) } => {
            breadth::knight::answer_pair(from, to, io::stdout()).map(|()| Outcome::Answered)
        }
        Verb::Knight { .. } => {
            breadth::knight::answer("standard input", io::stdin().lock(), io::stdout().lock())
                .map(|()| Outcome::Answered)
        }
        Verb::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Cli::command(), "breadth", &mut script);
            let failed = |source| Error::Io { file: "standard output".to_owned(), source };
            io::stdout().write_all(&script).map(|()| Outcome::Answered).map_err(failed)
        }
    }
}

fn search(args: &Search, job: &Job) -> Result<Outcome, Error> {
    if args.levels {
        let widths = job.world.levels(&args.sources, &job.query)?;
        job.destination.write(job.console, |output| output.levels(&widths))?;
    } else {
        let tree = job.world.search(&args.sources, &job.query)?;
        job.destination.write(job.console, |output| tree.write(output, args.unreached))?;
    }
    Ok(Outcome::Answered)
}

/// A world that has been read, the query to put to it, and the place for the answer.
struct Job<'a> {
    world: World,
    query: Query<'a>,
    destination: Destination<'a>,
    console: &'a Console,
}

impl<'a> Job<'a> {
    fn start(cli: &Cli, args: &'a Common, console: &'a Console) -> Result<Self, Error> {
        let destination = Destination::new(args)?;
        start_threads(cli)?;
        let world = World::open(
            &args.world,
            &ReadOptions { progress: Some(&console.reading()), ..args.reading.options() },
        )?;
        console.note(format_args!("read {}", world.summary()));
        let mut avoid = args.avoid.clone();
        for file in &args.avoid_file {
            avoid.extend(world.read_vertices(file, args.reading.encoding.as_deref())?);
        }
        let limits = Limits { max_depth: args.max_depth, ..Limits::default() };
        Ok(Self {
            world,
            query: Query { direction: args.direction, avoid, limits },
            destination,
            console,
        })
    }

    /// Writes what was found between a pair of vertices, or says why nothing was.
    fn answer_pair<T>(
        &self,
        pair: &Pair,
        found: Result<Option<T>, Error>,
        write: impl FnOnce(&mut breadth::write::Output, T) -> io::Result<()>,
    ) -> Result<Outcome, Error> {
        let (from, to) = (breadth::Printable(&pair.from), breadth::Printable(&pair.to));
        match (found, pair.common.max_depth) {
            (Ok(Some(found)), _) => self
                .destination
                .write(self.console, |output| write(output, found))
                .map(|()| Outcome::Answered),
            (Ok(None), _) => Ok(Outcome::NoPath(format!("no path from {from} to {to} exists"))),
            (Err(Error::Stopped(Stop::MaxDepth)), Some(depth)) => {
                Ok(Outcome::NoPath(format!("{to} is not within --max-depth {depth} of {from}")))
            }
            (Err(error), _) => Err(error),
        }
    }
}

/// Makes this thread one of the pool, so that starting a parallel step costs no hand-over.
fn start_threads(cli: &Cli) -> Result<(), Error> {
    let threads = cli.threads.map_or(0, |threads| threads.get());
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global();
    pool.map_err(|error| {
        Error::BadQuery(format!("cannot start the threads ({error}); try fewer with --threads"))
    })
}
