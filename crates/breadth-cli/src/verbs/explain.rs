//! `explain`: the textbook search, as a page, a narration or a table.

use breadth::Error;
use breadth::write::Format;
use breadth_draw::{Language, Lesson};

use crate::args::Explain;
use crate::context::Context;
use crate::destination::{Drawing, print};
use crate::job::Job;
use crate::outcome::Outcome;
use crate::tables;
use crate::wording::usage;

pub fn explain(context: &Context, args: &Explain) -> Result<Outcome, Error> {
    let job = Job::start(context, &args.common, &[Drawing::Page])?;
    let is_page = job.destination.drawing.is_some();
    let is_narration = job.destination.format == Format::Aligned && args.common.format.is_none();
    if !is_page && !is_narration && args.lang != Language::English {
        return Err(usage(
            "--lang is for the narration on a terminal and for the page, and this is the table; leave out --lang, or give -o FILE.html",
        ));
    }

    let trace = job.world.explain(&args.source, args.to.as_deref(), &job.query)?;
    let lesson = Lesson::new(&job.world, &trace, &job.query, args.lang);
    if is_page {
        let page = lesson.page()?;
        job.destination.target.write(|file| file.write_all(page.as_bytes()))?;
    } else if is_narration {
        print(lesson.narration().as_bytes())?;
    } else {
        job.write(|output| tables::trace(output, &trace))?;
    }

    if let Some(to) = &args.to
        && trace.path().is_empty()
    {
        let is_cut_short = !trace.waiting().is_empty();
        let limit = if is_cut_short { args.common.max_depth } else { None };
        return Ok(Outcome::no_path(&args.source, to, limit));
    }
    Ok(Outcome::Answered)
}
