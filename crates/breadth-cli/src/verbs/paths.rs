//! `path`, `distance` and `tour`: the way from one vertex to others.

use breadth::{Error, Name, Stop};
use breadth_draw::Picture;

use crate::args::{Pair, Path, Tour};
use crate::context::Context;
use crate::destination::Drawing;
use crate::job::Job;
use crate::outcome::Outcome;

pub fn path(context: &Context, args: &Path) -> Result<Outcome, Error> {
    if args.all || args.count {
        return every_path(context, args);
    }
    let pair = &args.pair;
    let job = Job::start_with_pictures(context, &pair.common)?;
    let found = job.world.path(&pair.from, &pair.to, &job.query);
    show_if_found(pair, found, |path| show_route(&job, path))
}

fn every_path(context: &Context, args: &Path) -> Result<Outcome, Error> {
    let pair = &args.pair;
    let job = Job::start(context, &pair.common, Drawing::NONE)?;
    let found = job.world.routes(&pair.from, &pair.to, &job.query);
    show_if_found(pair, found, |routes| {
        if args.all {
            let paths = routes.paths()?;
            job.write(|output| output.paths(paths))
        } else {
            let count = routes.count()?;
            job.write(|output| output.number("count", count))
        }
    })
}

pub fn distance(context: &Context, pair: &Pair) -> Result<Outcome, Error> {
    let job = Job::start(context, &pair.common, &[Drawing::Terminal])?;
    let found = job.world.distance(&pair.from, &pair.to, &job.query);
    show_if_found(pair, found, |distance| {
        if job.draws() {
            let path = job.world.path(&pair.from, &pair.to, &job.query)?;
            draw_route(&job, path.into_iter().flatten())?;
        }
        job.write(|output| output.number("distance", distance))
    })
}

pub fn tour(context: &Context, args: &Tour) -> Result<Outcome, Error> {
    let job = Job::start_with_pictures(context, &args.common)?;
    match job.world.tour(&args.stops, &job.query)? {
        breadth::Tour::Walk(walk) => {
            show_route(&job, walk)?;
            Ok(Outcome::Answered)
        }
        breadth::Tour::Impossible(from, to) => {
            Ok(Outcome::no_path(&from, &to, args.common.max_depth))
        }
    }
}

/// Shows what was found between a pair of vertices, or says why nothing was.
fn show_if_found<T>(
    pair: &Pair,
    found: Result<Option<T>, Error>,
    show: impl FnOnce(T) -> Result<(), Error>,
) -> Result<Outcome, Error> {
    match found {
        Ok(Some(found)) => {
            show(found)?;
            Ok(Outcome::Answered)
        }
        Ok(None) => Ok(Outcome::no_path(&pair.from, &pair.to, None)),
        Err(Error::Stopped(Stop::MaxDepth)) => {
            Ok(Outcome::no_path(&pair.from, &pair.to, pair.common.max_depth))
        }
        Err(error) => Err(error),
    }
}

/// A route streams, unless it is drawn.
fn show_route(job: &Job, route: breadth::Path) -> Result<(), Error> {
    if !job.draws() {
        return job.write(|output| output.path(route));
    }
    let names = draw_route(job, route)?;
    if job.writes_table() {
        job.write(|output| output.path(names.into_iter()))?;
    }
    Ok(())
}

/// Draws the route, and returns all its vertices.
fn draw_route<'w>(
    job: &Job,
    route: impl Iterator<Item = Name<'w>>,
) -> Result<Vec<Name<'w>>, Error> {
    // One vertex too many is enough for the picture to refuse the route.
    let names: Vec<_> = route.take(Picture::LONGEST_ROUTE + 1).collect();
    job.draw(&Picture::of_route(&job.world, &names, &job.query)?)?;
    Ok(names)
}
