//! `search`: all that some sources reach.

use breadth::Error;
use breadth_draw::Picture;

use crate::args::Search;
use crate::context::Context;
use crate::destination::require_table;
use crate::job::Job;
use crate::outcome::Outcome;
use crate::tables;
use crate::wording::usage;

pub fn search(context: &Context, args: &Search) -> Result<Outcome, Error> {
    if args.levels {
        require_table(&args.common, "--levels")?;
    }
    if args.unreached {
        require_table(&args.common, "--unreached")?;
    }
    let job = Job::start_with_pictures(context, &args.common)?;
    let positions_to_list = if args.unreached { all_positions(&job)? } else { 0 };
    if job.draws() {
        job.draw(&Picture::of_search(&job.world, &args.sources, &job.query))?;
    }
    if !job.writes_table() {
        return Ok(Outcome::Answered);
    }
    if args.levels {
        let widths = job.world.levels(&args.sources, &job.query)?;
        job.write(|output| output.levels(&widths))?;
    } else {
        let tree = job.world.search(&args.sources, &job.query)?;
        job.write(|output| tables::tree(output, &tree, positions_to_list))?;
    }
    Ok(Outcome::Answered)
}

fn all_positions(job: &Job) -> Result<usize, Error> {
    match job.world.position_count() {
        Some(count) => Ok(count as usize),
        None => Err(usage("the infinite board has no end of cells for --unreached to list")),
    }
}
