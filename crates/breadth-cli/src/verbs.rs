//! What each verb does.

use std::io;
use std::path::PathBuf;

use breadth::write::Format;
use breadth::{Error, Stop};
use breadth_draw::{Lesson, Picture};
use clap::CommandFactory;

use crate::args::{Cli, ClusterVerb, Explain, Pair, Path, Save, Search, Tour, Verb};
use crate::console::Console;
use crate::destination::{Drawing, Target, print};
use crate::job::{Job, open};
use crate::options::Common;
use crate::outcome::Outcome;
use crate::wording::usage;
use crate::{cluster, surveys, tables};

pub fn run<'a>(cli: &'a Cli, console: &'a Console) -> Result<Outcome, Error> {
    let start = |common, drawings| Job::start(cli, common, &[], drawings, console);
    let survey =
        |common: &'a Common, lists: &[&PathBuf]| Job::start(cli, common, lists, &[], console);
    let pictures_unless =
        |plain: bool| if plain { &[Drawing::Terminal] } else { Drawing::PICTURES };
    match &cli.verb {
        Verb::Search(args) => search(args, &start(&args.common, pictures_unless(args.levels))?),
        Verb::Path(args) => {
            path(args, &start(&args.pair.common, pictures_unless(args.all || args.count))?)
        }
        Verb::Distance(pair) => distance(pair, &start(&pair.common, &[Drawing::Terminal])?),
        Verb::Tour(args) => tour(args, &start(&args.common, Drawing::PICTURES)?),
        Verb::Explain(args) => explain(args, &start(&args.common, &[Drawing::Page])?),
        Verb::Pairs(args) => surveys::pairs(args, &survey(&args.common, &[&args.file])?),
        Verb::Matrix(args) => {
            let lists: Vec<_> = args.from_file.iter().chain(&args.to_file).collect();
            surveys::matrix(args, &survey(&args.common, &lists)?)
        }
        Verb::Stats(args) => surveys::stats(args, &survey(&args.common, &[])?),
        Verb::Components(common) => surveys::components(&survey(common, &[])?),
        Verb::Centrality(common) => surveys::centrality(&survey(common, &[])?),
        Verb::Cluster(ClusterVerb::Search(args)) => cluster::search(cli, args, console),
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
    let positions_to_list = match job.world.position_count() {
        _ if !args.unreached => 0,
        Some(count) => count as usize,
        None => {
            return Err(usage("the infinite board has no end of cells for --unreached to list"));
        }
    };
    let table = || {
        if args.levels {
            let widths = job.world.levels(&args.sources, &job.query)?;
            job.write(|output| output.levels(&widths))
        } else {
            let tree = job.world.search(&args.sources, &job.query)?;
            job.write(|output| tables::tree(output, &tree, positions_to_list))
        }
    };
    job.show(|| Ok(Picture::of_search(&job.world, &args.sources, &job.query)), table)?;
    Ok(Outcome::Answered)
}

fn path(args: &Path, job: &Job) -> Result<Outcome, Error> {
    let pair = &args.pair;
    if args.all || args.count {
        return between(pair, job.world.routes(&pair.from, &pair.to, &job.query), |routes| {
            if args.all {
                routes.paths().and_then(|paths| job.write(|output| output.paths(paths)))
            } else {
                routes.count().and_then(|count| job.write(|output| output.number("count", count)))
            }
        });
    }
    between(pair, job.world.path(&pair.from, &pair.to, &job.query), |path| show_route(path, job))
}

fn tour(args: &Tour, job: &Job) -> Result<Outcome, Error> {
    match job.world.tour(&args.stops, &job.query)? {
        breadth::Tour::Walk(walk) => show_route(walk, job).map(|()| Outcome::Answered),
        breadth::Tour::Impossible(from, to) => {
            Ok(Outcome::no_path(&from, &to, args.common.max_depth))
        }
    }
}

/// A route streams, unless it is drawn.
fn show_route<'j>(mut route: breadth::Path<'j>, job: &'j Job) -> Result<(), Error> {
    let held: Vec<_> =
        route.by_ref().take(if job.draws() { Picture::LONGEST_ROUTE + 1 } else { 0 }).collect();
    job.show(
        || Picture::of_route(&job.world, &held, &job.query),
        || job.write(|output| output.path(held.iter().copied().chain(route))),
    )
}

fn explain(args: &Explain, job: &Job) -> Result<Outcome, Error> {
    let trace = job.world.explain(&args.source, args.to.as_deref(), &job.query)?;
    let lesson = Lesson::new(&job.world, &trace, &job.query, args.lang);
    if job.destination.drawing.is_some() {
        let page = lesson.page()?;
        job.destination.target.write(|file| file.write_all(page.as_bytes()))?;
    } else if job.destination.format == Format::Aligned && args.common.format.is_none() {
        print(lesson.narration().as_bytes())?;
    } else {
        job.write(|output| tables::trace(output, &trace))?;
    }
    let limit = args.common.max_depth.filter(|_| !trace.waiting().is_empty());
    Ok(match &args.to {
        Some(to) if trace.path().is_empty() => Outcome::no_path(&args.source, to, limit),
        _ => Outcome::Answered,
    })
}

fn distance(pair: &Pair, job: &Job) -> Result<Outcome, Error> {
    between(pair, job.world.distance(&pair.from, &pair.to, &job.query), |distance| {
        if job.draws() {
            let route = job.world.path(&pair.from, &pair.to, &job.query)?.into_iter().flatten();
            let route: Vec<_> = route.take(Picture::LONGEST_ROUTE + 1).collect();
            job.show(|| Picture::of_route(&job.world, &route, &job.query), || Ok(()))?;
        }
        job.write(|output| output.number("distance", distance))
    })
}

fn save(cli: &Cli, args: &Save, console: &Console) -> Result<Outcome, Error> {
    let target = Target::new(&args.output, [&args.world])?;
    target.file().map_or(Ok(()), breadth::check_save_target)?;
    let world = open(cli, &args.world, args.reading.options(), console)?;
    target.write(|bytes| world.save(bytes)).map(|()| Outcome::Answered)
}

/// Shows what was found between a pair of vertices, or says why nothing was.
fn between<T>(
    pair: &Pair,
    found: Result<Option<T>, Error>,
    write: impl FnOnce(T) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    match found {
        Ok(Some(found)) => write(found).map(|()| Outcome::Answered),
        Ok(None) => Ok(Outcome::no_path(&pair.from, &pair.to, None)),
        Err(Error::Stopped(Stop::MaxDepth)) => {
            Ok(Outcome::no_path(&pair.from, &pair.to, pair.common.max_depth))
        }
        Err(error) => Err(error),
    }
}
