//! The textbook search (Moore 1959; Lee 1961; Cormen, Leiserson, Rivest and Stein).
//!
//! A state is white until it is discovered, gray while it waits in a first-in, first-out queue,
//! and black once its neighbours have been looked at. The queue holds the rest of one level
//! followed by the start of the next, which is why each distance is a shortest one.
//!
//! One list in order of discovery is both the queue and the result: black states lie before
//! `head`, gray ones from there on, and white ones are absent.
//!
//! ```
//! use breadth_core::textbook::{Colour, Textbook};
//!
//! let mut search = Textbook::new([1], |n: &u32| [n * 2 % 11, n * 3 % 11]);
//! assert_eq!(search.colour(&1), Colour::Gray);
//! search.run(&Default::default())?;
//! assert_eq!(search.distance(&7), Some(3));
//! assert_eq!(search.path(&7), Some(vec![1, 2, 6, 7]));
//! assert_eq!(search.colour(&0), Colour::White);
//! # Ok::<(), breadth_core::Stop>(())
//! ```

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;

use crate::index::Index;
use crate::levels::{self, Advance, Kernel};
use crate::{Depth, Limits, NONE, Space, Stop, memory};

/// How far the search has come with one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colour {
    /// Not discovered.
    White,
    /// Discovered, and in the queue.
    Gray,
    /// Finished: none of its neighbours is white.
    Black,
}

/// States between two looks at free memory.
const WATCH: usize = 1 << 17;

struct Node<S> {
    state: S,
    /// A position in the list, or [`NONE`] for a source.
    parent: u32,
    distance: Depth,
}

/// A textbook search over the space `X`, whose states are `S`.
pub struct Textbook<S, X> {
    space: X,
    nodes: Vec<Node<S>>,
    head: usize,
    index: Index,
    hasher: RandomState,
    /// The number of states at which to look at free memory again.
    next_watch: usize,
}

impl<S: Hash + Eq + Clone, X: Space<S>> Textbook<S, X> {
    /// A search in which the sources are gray and everything else is white.
    pub fn new(sources: impl IntoIterator<Item = S>, space: X) -> Self {
        let (index, hasher) = Default::default();
        let mut search =
            Self { space, nodes: Vec::new(), head: 0, index, hasher, next_watch: WATCH };
        for source in sources {
            search.discover(source, NONE, 0);
        }
        search
    }

    /// Empties the queue, or goes as far as [`Limits::max_depth`].
    pub fn run(&mut self, limits: &Limits) -> Result<(), Stop> {
        levels::exhaust(self, limits)
    }

    /// The colour of `state` now.
    pub fn colour(&self, state: &S) -> Colour {
        match self.position(state) {
            None => Colour::White,
            Some(position) if position >= self.head => Colour::Gray,
            Some(_) => Colour::Black,
        }
    }

    /// The distance of `state` from the nearest source, unless it is white.
    pub fn distance(&self, state: &S) -> Option<Depth> {
        Some(self.nodes[self.position(state)?].distance)
    }

    /// The state that discovered `state`. Sources and white states have none.
    pub fn parent(&self, state: &S) -> Option<&S> {
        let parent = self.nodes[self.position(state)?].parent;
        self.nodes.get(parent as usize).map(|node| &node.state)
    }

    /// A shortest path from a source to `state`, unless it is white.
    pub fn path(&self, state: &S) -> Option<Vec<S>> {
        Some(levels::path(self, state.clone(), self.distance(state)?))
    }

    /// The gray and black states in order of discovery, each with its distance and parent.
    pub fn discovered(&self) -> impl ExactSizeIterator<Item = (&S, Depth, Option<&S>)> {
        self.nodes.iter().map(|node| {
            (
                &node.state,
                node.distance,
                self.nodes.get(node.parent as usize).map(|parent| &parent.state),
            )
        })
    }

    fn position(&self, state: &S) -> Option<usize> {
        let matches = |position| self.nodes[position as usize].state == *state;
        Some(self.index.find(self.hasher.hash_one(state), matches)? as usize)
    }

    /// Stops while there is still room for the list and the index to double, and for what the next
    /// states own.
    #[inline(always)]
    fn watch_memory(&mut self) -> Result<(), Stop> {
        if self.nodes.len() < self.next_watch {
            return Ok(());
        }
        self.next_watch = self.nodes.len() + WATCH;
        memory::afford((self.nodes.len() * (size_of::<Node<S>>() + 32) + WATCH * 512) as u64)
    }

    /// Turns `state` gray if it is white.
    fn discover(&mut self, state: S, parent: u32, distance: Depth) {
        let matches = |position| self.nodes[position as usize].state == state;
        if self.index.find_or_add(self.hasher.hash_one(&state), matches).is_none() {
            self.nodes.push(Node { state, parent, distance });
        }
    }
}

impl<S: Hash + Eq + Clone, X: Space<S>> Advance for Textbook<S, X> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let level_end = self.nodes.len();
        let mut neighbours = Vec::new();
        while self.head < level_end {
            let node = &self.nodes[self.head];
            let distance = node.distance + 1;
            self.space.successors(&node.state, |next| neighbours.push(next));
            for next in neighbours.drain(..) {
                self.discover(next, self.head as u32, distance);
            }
            self.head += 1;
            limits.allow(self.held())?;
            self.watch_memory()?;
        }
        Ok(self.effort())
    }

    fn held(&self) -> u64 {
        self.nodes.len() as u64
    }
}

impl<S: Hash + Eq + Clone, X: Space<S>> Kernel for Textbook<S, X> {
    type State = S;

    fn effort(&self) -> u64 {
        (self.nodes.len() - self.head) as u64
    }

    fn contains(&self, state: &S) -> bool {
        self.position(state).is_some()
    }

    fn find(&self, mut test: impl FnMut(&S) -> bool) -> Option<S> {
        self.nodes[self.head..].iter().map(|node| &node.state).find(|state| test(state)).cloned()
    }

    fn parent(&self, state: &S, _: Depth) -> S {
        self.parent(state).expect("a reached state beyond the sources has a parent").clone()
    }
}
