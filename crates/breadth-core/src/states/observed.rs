//! The textbook search with someone watching. A search without an observer has none of this code.

use std::hash::Hash;
use std::ops::Range;

use super::discovered::Discovered;
use super::expand::{Expand, Expanded};
use super::lookup::{Hashed, Lookup, Position};
use super::space::Space;
use super::textbook::Textbook;
use crate::{Limits, Stop};

/// What happens to a state in one step of the textbook search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It turns gray, and joins the back of the queue.
    Discover,
    /// It leaves the front of the queue.
    Dequeue,
    /// It is a neighbour of the state that left the queue last, and is not white.
    Skip,
    /// It turns black.
    Finish,
}

impl Event {
    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Discover => "discover",
            Self::Dequeue => "dequeue",
            Self::Skip => "skip",
            Self::Finish => "finish",
        }
    }
}

/// Expands one state at a time, and tells an observer.
#[derive(Debug)]
pub struct ObservedExpander<X, O> {
    space: X,
    observer: O,
}

impl<S: Hash + Eq + Clone, X: Space<S>, O: FnMut(Event, usize)>
    Textbook<S, ObservedExpander<X, O>>
{
    /// As [`Self::new`]. `observer` is given each event, with the position of its state in order
    /// of discovery.
    ///
    /// ```
    /// use breadth_core::states::{Event::*, Textbook};
    ///
    /// let mut seen = Vec::new();
    /// Textbook::observed(['a'], |_: &char| ['a'], |event, _| seen.push(event)).run(&Default::default())?;
    /// assert_eq!(seen, [Discover, Dequeue, Skip, Finish]);
    /// # Ok::<(), breadth_core::Stop>(())
    /// ```
    pub fn observed(sources: impl IntoIterator<Item = S>, space: X, mut observer: O) -> Self {
        let found = Discovered::new(sources, Hashed::default());
        for source in 0..found.states.len() {
            observer(Event::Discover, source);
        }
        Self::from_sources(found, ObservedExpander { space, observer })
    }
}

impl<S: Eq + Clone, X: Space<S>, O: FnMut(Event, usize), L: Lookup<S>> Expand<S, L, ()>
    for ObservedExpander<X, O>
{
    fn expand(
        &mut self,
        found: &mut Discovered<S, L>,
        queue: Range<usize>,
        _: &Limits,
    ) -> Result<Expanded<!>, Stop> {
        let Self { space, observer } = self;
        let head = queue.start;
        let state = found.states[head].clone();
        observer(Event::Dequeue, head);
        space.successors(&state, |successor| match found.position(&successor) {
            Some(known) => observer(Event::Skip, known as usize),
            None => {
                observer(Event::Discover, found.states.len());
                found.add_state(successor, head as Position);
            }
        });
        observer(Event::Finish, head);
        Ok(Expanded { taken: 1, failure: None })
    }
}
