//! The verbs that take many searches.

use std::path::PathBuf;

use breadth::Error;

use crate::args::{Matrix, Pairs, Stats};
use crate::job::Job;
use crate::outcome::Outcome;
use crate::tables;

pub fn pairs(args: &Pairs, job: &Job) -> Result<Outcome, Error> {
    let pairs = job.world.read_pairs(&args.file, job.encoding())?;
    let answers = if args.paths {
        job.world.paths(&pairs, &job.query)
    } else {
        job.world.pairs(&pairs, &job.query)
    }?;
    job.write(|output| tables::pairs(output, &pairs, &answers)).map(|()| Outcome::Answered)
}

pub fn matrix(args: &Matrix, job: &Job) -> Result<Outcome, Error> {
    let list = |file: &Option<PathBuf>| {
        file.as_ref().map(|file| job.world.read_vertices(file, job.encoding())).transpose()
    };
    let matrix = job.world.matrix(
        list(&args.from_file)?.as_deref(),
        list(&args.to_file)?.as_deref(),
        &job.query,
    )?;
    job.write(|output| tables::matrix(output, matrix)).map(|()| Outcome::Answered)
}

pub fn stats(args: &Stats, job: &Job) -> Result<Outcome, Error> {
    let stats = job.world.census(&job.query)?.stats(args.diameter, args.histogram)?;
    job.write(|output| tables::stats(output, &stats)).map(|()| Outcome::Answered)
}

pub fn components(job: &Job) -> Result<Outcome, Error> {
    let census = job.world.census(&job.query)?;
    let components = census.survey().components()?;
    job.write(|output| tables::components(output, &census, &components)).map(|()| Outcome::Answered)
}

pub fn centrality(job: &Job) -> Result<Outcome, Error> {
    let census = job.world.census(&job.query)?;
    let centrality = census.survey().centrality()?;
    job.write(|output| tables::centrality(output, &census, &centrality)).map(|()| Outcome::Answered)
}
