//! What each verb does.

use std::io;

use breadth::{Error, Printable, Stop};
use clap::CommandFactory;

use crate::args::{Cli, Pair, Save, Search, Verb};
use crate::console::Console;
use crate::destination::{Target, print};
use crate::job::{Job, open};

pub enum Outcome {
    Answered,
    /// With the message that says so.
    NoPath(String),
}

pub fn run(cli: &Cli, console: &Console) -> Result<Outcome, Error> {
    match &cli.verb {
        Verb::Search(args) => search(args, &Job::start(cli, &args.common, console)?),
        Verb::Path(pair) => path(pair, &Job::start(cli, &pair.common, console)?),
        Verb::Distance(pair) => distance(pair, &Job::start(cli, &pair.common, console)?),
        Verb::Save(args) => save(cli, args, console),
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
            print(&script).map(|()| Outcome::Answered)
        }
    }
}

fn search(args: &Search, job: &Job) -> Result<Outcome, Error> {
    if args.unreached && !job.world.is_finite() {
        return Err(Error::BadQuery(
            "the infinite board has no end of cells for --unreached to list".to_owned(),
        ));
    }
    let tree = || job.world.search(&args.sources, &job.query);
    job.draw(|scene| scene.distances(&tree()?))?;
    if job.wants_table() && args.levels {
        let widths = job.world.levels(&args.sources, &job.query)?;
        job.write(|output| output.levels(&widths))?;
    } else if job.wants_table() {
        let tree = tree()?;
        job.write(|output| tree.write(output, args.unreached))?;
    }
    Ok(Outcome::Answered)
}

fn path(pair: &Pair, job: &Job) -> Result<Outcome, Error> {
    between(pair, job, job.world.path(&pair.from, &pair.to, &job.query), |path| {
        if job.wants_table() { job.write(|output| output.path(path)) } else { Ok(()) }
    })
}

fn distance(pair: &Pair, job: &Job) -> Result<Outcome, Error> {
    between(pair, job, job.world.distance(&pair.from, &pair.to, &job.query), |distance| {
        job.write(|output| output.number("distance", distance))
    })
}

fn save(cli: &Cli, args: &Save, console: &Console) -> Result<Outcome, Error> {
    let target = Target::new(&args.output, [&args.world])?;
    let world = open(cli, &args.world, &args.reading, console)?;
    target.write(|bytes| world.save(bytes)).map(|()| Outcome::Answered)
}

/// Shows what was found between a pair of vertices, or says why nothing was.
fn between<T>(
    pair: &Pair,
    job: &Job,
    found: Result<Option<T>, Error>,
    write: impl FnOnce(T) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    let (from, to) = (Printable(pair.from.trim()), Printable(pair.to.trim()));
    match (found, pair.common.max_depth) {
        (Ok(Some(found)), _) => {
            job.draw(|scene| {
                scene.route(job.world.path(&pair.from, &pair.to, &job.query)?.into_iter().flatten())
            })?;
            write(found).map(|()| Outcome::Answered)
        }
        (Ok(None), _) => Ok(Outcome::NoPath(format!("no path from {from} to {to} exists"))),
        (Err(Error::Stopped(Stop::MaxDepth)), Some(depth)) => {
            Ok(Outcome::NoPath(format!("{to} is not within --max-depth {depth} of {from}")))
        }
        (Err(error), _) => Err(error),
    }
}
