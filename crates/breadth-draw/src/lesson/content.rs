//! What a lesson holds, and the ending that its narration and its page share.

use std::fmt;

use breadth::{Query, Trace, World};

use super::captions::{Captions, Language};
use crate::diagram::label;

/// The textbook search of a world, in words and pictures.
pub struct Lesson<'l> {
    pub(super) world: &'l World,
    pub(super) trace: &'l Trace<'l>,
    pub(super) query: &'l Query,
    pub(super) captions: Captions,
    /// Of the vertices that were reached.
    pub(super) names: Vec<String>,
}

impl<'l> Lesson<'l> {
    /// `trace` is what [`World::explain`] gave for `query`.
    pub fn new(world: &'l World, trace: &'l Trace, query: &'l Query, language: Language) -> Self {
        let names = trace.reached.iter().map(|visit| label(visit.name)).collect();
        Self { world, trace, query, captions: Captions::new(language), names }
    }

    /// What is said when the search is over: why it ended, and then how the goal is reached.
    pub(super) fn ending(&self) -> Vec<String> {
        let trace = self.trace;
        let say = |key, values: &[_]| self.captions.say(key, values);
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

impl fmt::Debug for Lesson<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Lesson")
            .field("vertices", &self.names.len())
            .field("steps", &self.trace.steps.len())
            .finish_non_exhaustive()
    }
}
