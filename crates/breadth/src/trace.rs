//! The textbook search of a world, step by step.

use std::hash::Hash;
use std::io;
use std::ops::Range;

use breadth_core::graph::Vertex;
use breadth_core::states::{Event, Textbook};
use breadth_core::{Depth, Limits, Space};

use crate::error::counted;
use crate::write::{Cell, Kind, Output};
use crate::{Board, Error, Name, Network, Query};

/// The result of [`crate::World::explain`]. It refers to a vertex by its position in `reached`.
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
    /// The position of the vertex that discovered it.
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

impl<'w> Trace<'w> {
    /// The most vertices that a trace can reach. Nobody follows more by eye, and the page of a
    /// lesson stays under 5 MB even if all of them are neighbours.
    pub const MOST_VERTICES: usize = 2000;

    pub(crate) fn of_network(
        network: &'w Network,
        source: &str,
        query: &Query,
    ) -> Result<Self, Error> {
        let (sources, avoid) =
            (network.sources(&[source], query)?, network.vertices(&query.avoid)?);
        let direction = network.direction(query)?;
        let neighbours = |&vertex: &Vertex| {
            let row = network.graph().neighbours(vertex, direction).iter().copied();
            row.filter(|other| avoid.binary_search(other).is_err())
        };
        Self::record(sources, neighbours, |vertex| network.name(vertex), query)
    }

    pub(crate) fn of_board(board: &'w Board, source: &str, query: &Query) -> Result<Self, Error> {
        let (sources, searcher) = (board.sources(&[source], query)?, board.searcher(query)?);
        Self::record(sources, searcher.space(), |point| board.name(point), query)
    }

    fn record<S: Hash + Eq + Copy>(
        sources: Vec<S>,
        space: impl Space<S>,
        name: impl Fn(S) -> Name<'w>,
        query: &Query,
    ) -> Result<Self, Error> {
        let (mut steps, mut parents, mut queue) = (Vec::new(), Vec::new(), 0..0usize);
        let mut search = Textbook::observed(sources, space, |event, vertex| {
            match event {
                Event::Discover => {
                    parents.push(queue.start.checked_sub(1));
                    queue.end += 1;
                }
                Event::Dequeue => queue.start += 1,
                Event::Skip | Event::Finish => {}
            }
            // A position that does not fit lies past the limit, so its trace is never returned.
            let [vertex, front, back] = [vertex, queue.start, queue.end].map(|at| at as u16);
            steps.push(Step { event, vertex, queue: [front, back] });
        });
        let outcome =
            search.run(&Limits { max_states: Some(Self::MOST_VERTICES as u64), ..query.limits });
        let found: Vec<_> =
            search.discovered().iter().map(|(&state, distance, _)| (state, distance)).collect();
        drop(search);
        if let Some(&(_, too_far)) = found.get(Self::MOST_VERTICES) {
            return Err(Error::BadQuery(format!(
                "the search reaches over {}, too many for a lesson; give --max-depth {}",
                counted(Self::MOST_VERTICES as u64, "vertex", "vertices"),
                too_far.saturating_sub(1)
            )));
        }
        let visit = |((state, distance), parent)| Visit { name: name(state), distance, parent };
        outcome?;
        Ok(Self { reached: found.into_iter().zip(parents).map(visit).collect(), steps, goal: None })
    }

    /// Aims at the nearest of `goals`.
    pub(crate) fn towards(self, goals: &[Name<'w>]) -> Self {
        let nearest = self.reached.iter().map(|visit| visit.name).find(|name| goals.contains(name));
        Self { goal: nearest.or(goals.first().copied()), ..self }
    }

    /// The path from the source to the goal. It is empty if no goal was reached.
    pub fn path(&self) -> Vec<usize> {
        let end = self.reached.iter().position(|visit| Some(visit.name) == self.goal);
        let mut path: Vec<_> = std::iter::successors(end, |&at| self.reached[at].parent).collect();
        path.reverse();
        path
    }

    /// What is left in the queue at the end. Only the depth limit leaves anything.
    pub fn waiting(&self) -> Range<usize> {
        self.steps.last().map_or(0..0, Step::queue)
    }

    /// Writes the table `step, event, vertex, parent, distance, queue`. After the events of the
    /// search comes an event `path` for each vertex of [`Self::path`].
    pub fn write(&self, output: &mut Output) -> io::Result<()> {
        /// A row is as long as the queue, so only so many are formatted at a time.
        const ROWS: usize = 1 << 12;
        let mut table = output.table(&[
            ("step", Kind::Count),
            ("event", Kind::Name),
            ("vertex", Kind::Name),
            ("parent", Kind::Name),
            ("distance", Kind::Count),
            ("queue", Kind::Name),
        ])?;
        let names: Vec<_> = self.reached.iter().map(|visit| visit.name).collect();
        let path = self.path();
        let row = |at: usize| {
            let (event, vertex, queue) = match self.steps.get(at) {
                Some(step) => (step.event.name(), step.vertex.into(), step.queue()),
                None => ("path", path[at - self.steps.len()], self.waiting()),
            };
            let Visit { name, distance, parent } = self.reached[vertex];
            Some([
                Cell::Count(at as u64 + 1),
                Cell::Name(Name::Text(event)),
                Cell::Name(name),
                parent.map(|parent| names[parent]).into(),
                Cell::Count(distance.into()),
                Cell::Path(&names[queue]),
            ])
        };
        let count = self.steps.len() + path.len();
        for first in (0..count).step_by(ROWS) {
            table.rows(ROWS.min(count - first), |at| row(first + at))?;
        }
        table.finish()
    }
}
