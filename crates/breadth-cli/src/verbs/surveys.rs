//! The verbs that take many searches.

use std::path::PathBuf;

use breadth::Error;

use crate::args::{Matrix, Pairs, Stats};
use crate::context::Context;
use crate::destination::Drawing;
use crate::job::Job;
use crate::options::Common;
use crate::outcome::Outcome;
use crate::tables;

pub fn pairs(context: &Context, args: &Pairs) -> Result<Outcome, Error> {
    let job = Job::start_with_lists(context, &args.common, Drawing::NONE, &[&args.file])?;
    let pairs = job.world.read_pairs(&args.file, job.encoding())?;
    let answers = if args.paths {
        job.world.paths(&pairs, &job.query)?
    } else {
        job.world.pairs(&pairs, &job.query)?
    };
    job.write(|output| tables::pairs(output, &pairs, &answers))?;
    Ok(Outcome::Answered)
}

pub fn matrix(context: &Context, args: &Matrix) -> Result<Outcome, Error> {
    let lists: Vec<_> = args.from_file.iter().chain(&args.to_file).collect();
    let job = Job::start_with_lists(context, &args.common, Drawing::NONE, &lists)?;
    let read = |file: &PathBuf| job.world.read_vertices(file, job.encoding());
    let sources = args.from_file.as_ref().map(read).transpose()?;
    let targets = args.to_file.as_ref().map(read).transpose()?;
    let matrix = job.world.matrix(sources.as_deref(), targets.as_deref(), &job.query)?;
    job.write(|output| tables::matrix(output, matrix))?;
    Ok(Outcome::Answered)
}

pub fn stats(context: &Context, args: &Stats) -> Result<Outcome, Error> {
    let job = Job::start(context, &args.common, Drawing::NONE)?;
    let stats = job.world.census(&job.query)?.stats(args.diameter, args.histogram)?;
    job.write(|output| tables::stats(output, &stats))?;
    Ok(Outcome::Answered)
}

pub fn components(context: &Context, args: &Common) -> Result<Outcome, Error> {
    let job = Job::start(context, args, Drawing::NONE)?;
    let census = job.world.census(&job.query)?;
    let components = census.survey().components()?;
    job.write(|output| tables::components(output, &census, &components))?;
    Ok(Outcome::Answered)
}

pub fn centrality(context: &Context, args: &Common) -> Result<Outcome, Error> {
    let job = Job::start(context, args, Drawing::NONE)?;
    let census = job.world.census(&job.query)?;
    let centrality = census.survey().centrality()?;
    job.write(|output| tables::centrality(output, &census, &centrality))?;
    Ok(Outcome::Answered)
}
