//! The textbook search of a world, step by step.

use std::ops::Range;

use breadth_core::states::{Event, Textbook};
use breadth_core::{Control, Depth, Limits, path_by_parents};
use breadth_io::{AsName, Name, Remedy, Setting, counted};

use crate::error::Error;
use crate::query::Query;
use crate::world::{Kind, World, with_kind};

/// The result of [`World::explain`]. It refers to a vertex by its index in `reached`.
///
/// ```
/// use breadth::states::Event;
///
/// let world = breadth::World::open("board:2x1", &Default::default())?;
/// let trace = world.explain("a1", Some("b1"), &Default::default())?;
/// assert_eq!((trace.steps[2].event, trace.steps[2].vertex), (Event::Discover, 1));
/// assert_eq!(trace.path(), [0, 1]);
/// # Ok::<(), breadth::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace<'w> {
    /// The vertices in order of discovery.
    pub reached: Vec<Visit<'w>>,
    /// All that happened, in order.
    pub steps: Vec<Step>,
    /// The vertex that was asked for, if any. Of a letter's cells it is the nearest.
    pub goal: Option<Name<'w>>,
}

/// What a search learnt of one vertex.
#[derive(Clone, Copy, Debug)]
pub struct Visit<'w> {
    /// Its name.
    pub name: Name<'w>,
    /// Its distance from the source.
    pub distance: Depth,
    /// The index of the vertex that discovered it.
    pub parent: Option<usize>,
}

/// One event of a [`Trace`].
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// What happened.
    pub event: Event,
    /// To which vertex.
    pub vertex: u16,
    queue: [u16; 2],
}

impl Step {
    /// The vertices in the queue after this step, front first.
    pub fn queue(&self) -> Range<usize> {
        self.queue[0].into()..self.queue[1].into()
    }
}

impl World {
    /// The textbook search from `source`, step by step, and its path to `goal` if one is given.
    /// Neighbours come in vertex order, and on a grid in the order of the moves.
    pub fn explain(
        &self,
        source: impl AsName,
        goal: Option<&str>,
        query: &Query,
    ) -> Result<Trace<'_>, Error> {
        let goals = match goal {
            Some(goal) => self.resolve(goal)?,
            None => Vec::new(),
        };
        let mut trace =
            with_kind!(self, kind => record(kind, source.as_name(), query, self.control()))?;
        let nearest =
            trace.reached.iter().map(|visit| visit.name).find(|name| goals.contains(name));
        trace.goal = nearest.or(goals.first().copied());
        Ok(trace)
    }
}

fn record<'w, K: Kind>(
    kind: &'w K,
    source: Name,
    query: &Query,
    control: &Control,
) -> Result<Trace<'w>, Error> {
    let scope = kind.scope(query, control)?;
    let sources = kind.sources(&[source], &scope)?;
    let mut steps = Vec::new();
    let mut parents = Vec::new();
    let mut queue = 0..0usize;
    let mut search = Textbook::observed(sources, kind.space(&scope), |event, vertex| {
        match event {
            Event::Discover => {
                parents.push(queue.start.checked_sub(1));
                queue.end += 1;
            }
            Event::Dequeue => queue.start += 1,
            Event::Skip | Event::Finish => {}
        }
        // An index that does not fit lies past the limit, so its trace is never returned.
        steps.push(Step {
            event,
            vertex: vertex as u16,
            queue: [queue.start as u16, queue.end as u16],
        });
    });
    let max_states = scope.limits.max_states.unwrap_or(u64::MAX).min(Trace::MOST_VERTICES as u64);
    let outcome = search.run(&Limits { max_states: Some(max_states), ..scope.limits });
    let found: Vec<_> =
        search.discovered().iter().map(|(&place, distance, _)| (place, distance)).collect();
    drop(search);

    if let Some(&(_, too_far)) = found.get(Trace::MOST_VERTICES) {
        let most = counted(Trace::MOST_VERTICES as u64, "vertex", "vertices");
        let remedy = match too_far.checked_sub(1) {
            Some(depth) => Remedy::give([Setting::MaxDepth(Some(depth))]),
            None => Remedy::Do("start from one cell"),
        };
        return Err(Error::bad_query(
            format!("the search reaches over {most}, too many for a lesson"),
            remedy,
        ));
    }
    outcome?;
    let visit = |((place, distance), parent)| Visit { name: kind.name(place), distance, parent };
    Ok(Trace { reached: found.into_iter().zip(parents).map(visit).collect(), steps, goal: None })
}

impl Trace<'_> {
    /// The most vertices that a trace can reach. Nobody follows more by eye, and the page of a
    /// lesson stays under 5 MB even if all of them are neighbours.
    pub const MOST_VERTICES: usize = 2000;

    /// The path from the source to the goal. It is empty if no goal was reached.
    pub fn path(&self) -> Vec<usize> {
        match self.reached.iter().position(|visit| Some(visit.name) == self.goal) {
            Some(goal) => path_by_parents(goal, |&at| self.reached[at].parent),
            None => Vec::new(),
        }
    }

    /// What is left in the queue at the end. Only the depth limit leaves anything.
    pub fn waiting(&self) -> Range<usize> {
        self.steps.last().map_or(0..0, Step::queue)
    }
}
