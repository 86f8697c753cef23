//! What each verb does.

use std::io;
use std::path::PathBuf;

use breadth::{Error, Printable, Stop};
use clap::CommandFactory;

use crate::args::{Cli, Pair, Path, Save, Search, Tour, Verb};
use crate::console::Console;
use crate::destination::{Target, print};
use crate::job::{Job, open};
use crate::options::Common;
use crate::surveys;

pub enum Outcome {
    Answered,
    /// With the message that says so.
    NoPath(String),
}

pub fn run<'a>(cli: &'a Cli, console: &'a Console) -> Result<Outcome, Error> {
    let start = |common| Job::start(cli, common, &[], console);
    let survey = |common: &'a Common, lists: &[&PathBuf]| match common.draw {
        true => Err(Error::BadQuery(
            "--draw shows the result of search, path, distance or tour".to_owned(),
        )),
        false => Job::start(cli, common, lists, console),
    };
    match &cli.verb {
        Verb::Search(args) => search(args, &start(&args.common)?),
        Verb::Path(args) => path(args, &start(&args.pair.common)?),
        Verb::Distance(pair) => distance(pair, &start(&pair.common)?),
        Verb::Tour(args) => tour(args, &start(&args.common)?),
        Verb::Pairs(args) => surveys::pairs(args, &survey(&args.common, &[&args.file])?),
        Verb::Matrix(args) => {
            let lists: Vec<_> = args.from_file.iter().chain(&args.to_file).collect();
            surveys::matrix(args, &survey(&args.common, &lists)?)
        }
        Verb::Stats(args) => surveys::stats(args, &survey(&args.common, &[])?),
        Verb::Components(common) => surveys::components(&survey(common, &[])?),
        Verb::Centrality(common) => surveys::centrality(&survey(common, &[])?),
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

fn path(args: &Path, job: &Job) -> Result<Outcome, Error> {
    let pair = &args.pair;
    if args.all || args.count {
        return between(pair, job, job.world.routes(&pair.from, &pair.to, &job.query), |routes| {
            if args.all {
                routes.paths().and_then(|paths| job.write(|output| output.paths(paths)))
            } else {
                routes.count().and_then(|count| job.write(|output| output.number("count", count)))
            }
        });
    }
    between(pair, job, job.world.path(&pair.from, &pair.to, &job.query), |path| {
        if job.wants_table() { job.write(|output| output.path(path)) } else { Ok(()) }
    })
}

fn tour(args: &Tour, job: &Job) -> Result<Outcome, Error> {
    let walk = match job.world.tour(&args.stops, &job.query)? {
        breadth::Tour::Walk(walk) => walk,
        breadth::Tour::Impossible(from, to) => {
            return Ok(no_path(&from, &to, args.common.max_depth));
        }
    };
    if args.common.draw {
        let names: Vec<_> = walk.take(breadth_draw::MOST_CELLS + 1).collect();
        job.draw(|scene| scene.route(names.iter().copied()))?;
        if job.wants_table() {
            job.write(|output| output.path(names.into_iter()))?;
        }
    } else {
        job.write(|output| output.path(walk))?;
    }
    Ok(Outcome::Answered)
}

/// `depth` is the limit that stopped the search, if one did.
fn no_path(from: &str, to: &str, depth: Option<u32>) -> Outcome {
    let (from, to) = (Printable(from.trim()), Printable(to.trim()));
    Outcome::NoPath(match depth {
        Some(depth) => format!("{to} is not within --max-depth {depth} of {from}"),
        None => format!("no path from {from} to {to} exists"),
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
    match found {
        Ok(Some(found)) => {
            job.draw(|scene| {
                scene.route(job.world.path(&pair.from, &pair.to, &job.query)?.into_iter().flatten())
            })?;
            write(found).map(|()| Outcome::Answered)
        }
        Ok(None) => Ok(no_path(&pair.from, &pair.to, None)),
        Err(Error::Stopped(Stop::MaxDepth)) => {
            Ok(no_path(&pair.from, &pair.to, pair.common.max_depth))
        }
        Err(error) => Err(error),
    }
}
