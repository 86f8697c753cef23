//! A trace, told as a lesson.

mod captions;
mod narration;
mod page;

use breadth::{Query, Trace, World};
use captions::Captions;
pub use captions::Language;

use crate::diagram::label;

/// The textbook search of a world, in words and pictures.
pub struct Lesson<'l> {
    world: &'l World,
    trace: &'l Trace<'l>,
    query: &'l Query,
    captions: Captions,
    /// Of the vertices that were reached.
    names: Vec<String>,
}

impl<'l> Lesson<'l> {
    /// `trace` is what [`World::explain`] gave for `query`.
    pub fn new(world: &'l World, trace: &'l Trace, query: &'l Query, language: Language) -> Self {
        let names = trace.reached.iter().map(|visit| label(visit.name)).collect();
        Self { world, trace, query, captions: Captions::new(language), names }
    }

    /// What is said when the search is over: why it ended, and then how the goal is reached.
    fn ending(&self) -> Vec<String> {
        let (trace, say) = (self.trace, |key, values: &[_]| self.captions.say(key, values));
        let is_cut_short = !trace.waiting().is_empty();
        let farthest = trace.reached.last().map_or(0, |visit| visit.distance).to_string();
        let figures = [("count", self.names.len().to_string()), ("d", farthest)];
        let mut lines = vec![say(if is_cut_short { "limit" } else { "done" }, &figures)];
        if let Some(goal) = trace.goal {
            let path: Vec<_> = trace.path().iter().map(|&at| self.names[at].as_str()).collect();
            let key = match (path.is_empty(), is_cut_short) {
                (false, _) => "path",
                (true, false) => "no_path",
                (true, true) => "too_far",
            };
            let steps = path.len().saturating_sub(1).to_string();
            lines.push(say(key, &[("v", label(goal)), ("d", steps), ("path", path.join(" → "))]));
        }
        lines
    }
}
