//! The edge sink that every reader feeds. It turns names into vertices, in vertex order.
//!
//! Readers fill batches, on any thread, and the sink takes them in file order. While every name is
//! a plain 32-bit number the edges hold those numbers. After any other name they hold the numbers
//! that an interner gave out. A format that declares its vertices gives their positions instead.

use std::fmt::NumBuffer;
use std::hash::BuildHasher;
use std::ops::Range;

use breadth_core::NONE;
use breadth_core::graph::{Edge, Graph, Vertex};
use breadth_core::memory::{reserve, zeroed};
use rayon::prelude::*;

use super::batch::{Batch, mark};
use super::fault::{Fault, Result};
use super::ranks::{rank_numbers, relabel};
use super::scan::Absorb;
use crate::memory::afford;
use crate::name::{compare_integers, is_plain_integer};
use crate::names::{Interner, Names, Texts};

/// Edges in a batch that the sink fills itself.
const BATCH_EDGES: usize = 1 << 15;

#[derive(Default)]
pub(crate) struct Sink {
    edges: Vec<Edge>,
    /// Present from the first name that is no plain number.
    interner: Option<Interner>,
    two_sided: bool,
    /// The positions of the edges that the file calls undirected, in runs.
    two_way: Vec<Range<usize>>,
    /// The vertices, if the file declares them.
    declared: Option<Names>,
    /// What [`Self::push_names`] has gathered.
    pending: Batch,
    /// The bytes held at which free memory is next looked at.
    next_watch: usize,
}

/// What a declared vertex takes by the end of a search, however short the file is.
const BYTES_PER_VERTEX: u64 = 40;
/// What an interned name takes besides its text: its bound, and its place in the index.
const BYTES_PER_NAME: usize = 24;
/// Asking for free memory is slow, so it waits until the sink has grown by one part in this many.
const WATCH_STEP: usize = 8;

impl Sink {
    pub(crate) fn new(two_sided: bool) -> Self {
        Self { two_sided, interner: two_sided.then(Interner::default), ..Self::default() }
    }

    /// A sink for edges between vertices that are named 1 to `count`.
    pub(crate) fn of_numbered(count: u64) -> Result<Self> {
        check_vertex_count(count)?;
        afford(count * BYTES_PER_VERTEX)?;
        Ok(Self {
            declared: Some(Names::Numbers((1..count as u32 + 1).collect())),
            ..Self::default()
        })
    }

    /// A sink for edges between vertices that are named `r1...`, and then `c1...`.
    pub(crate) fn of_two_sides(rows: u64, columns: u64) -> Result<Self> {
        check_vertex_count(rows.saturating_add(columns))?;
        afford((rows + columns) * 2 * BYTES_PER_VERTEX)?;
        let mut texts = Texts::default();
        for (side, count) in [("r", rows), ("c", columns)] {
            for number in 1..=count {
                texts.push(side, number.format_into(&mut NumBuffer::new()));
            }
        }
        Ok(Self::of_named(Interner::of_distinct(texts).expect("the numbers differ"), Vec::new()))
    }

    /// The ends of `edges` are names.
    pub(crate) fn of_numbers(edges: Vec<Edge>) -> Self {
        Self { edges, ..Self::default() }
    }

    pub(crate) fn of_named(names: Interner, edges: Vec<Edge>) -> Self {
        Self { declared: Some(Names::Texts(names)), edges, ..Self::default() }
    }

    /// Gives the declared vertices these labels, if none is empty or repeated, and says whether it did.
    pub(crate) fn rename(&mut self, labels: Texts) -> bool {
        let is_one_each = self.declared.as_ref().is_some_and(|names| names.len() == labels.len());
        if !is_one_each || labels.iter().any(str::is_empty) {
            return false;
        }
        let Ok(names) = Interner::of_distinct(labels) else { return false };
        self.declared = Some(Names::Texts(names));
        true
    }

    /// Adds an edge between declared vertices.
    #[inline(always)]
    pub(crate) fn push_vertices(&mut self, edge: Edge) {
        reserve(&mut self.edges, 1);
        self.edges.push(edge);
    }

    /// Adds an edge, for a reader that works on one thread. A loop only declares its vertex.
    #[inline(always)]
    pub(crate) fn push_names(&mut self, from: &str, to: &str) {
        if self.pending.len().is_multiple_of(BATCH_EDGES) {
            self.flush();
        }
        self.pending.push(from, to);
    }

    /// Lets the last edge that was pushed go both ways, even in a directed graph.
    #[inline(always)]
    pub(crate) fn mark_two_way(&mut self) {
        match self.pending.len() {
            0 => mark(&mut self.two_way, self.edges.len() - 1),
            _ => self.pending.mark_two_way(),
        }
    }

    fn flush(&mut self) {
        let mut batch = std::mem::take(&mut self.pending);
        if !batch.is_empty() {
            self.resolve(&mut batch);
            self.take(&mut batch).expect("a text that fits in memory has fewer than 2^32 names");
        }
        self.reset(&mut batch);
        self.pending = batch;
    }

    /// Adds the reverse of every edge.
    pub(crate) fn mirror(&mut self) {
        let count = self.edges.len();
        self.edges.extend_from_within(..);
        for edge in &mut self.edges[count..] {
            edge.reverse();
        }
    }

    /// Whether each edge between declared vertices has its reverse, as far as a checksum tells.
    pub(crate) fn looks_symmetric(&self) -> bool {
        let hash = |edge: (u32, u32)| foldhash::quality::FixedState::default().hash_one(edge);
        let mut sum = 0u64;
        for &[from, to] in &self.edges {
            sum = sum.wrapping_add(hash((from, to))).wrapping_sub(hash((to, from)));
        }
        sum == 0
    }

    /// Appends a batch whose known names are resolved.
    fn take(&mut self, batch: &mut Batch) -> Result<()> {
        if batch.named && self.interner.is_none() {
            self.spell_out()?;
        }
        if let Some(interner) = &mut self.interner {
            if !batch.named {
                batch.spell_out();
            }
            check_vertex_count((interner.texts.len() + batch.names.len()) as u64)?;
            batch.edges.resize(batch.len(), [NONE; 2]);
            interner.add_missing(&batch.names, batch.edges.as_flattened_mut());
        }
        let first = self.edges.len();
        self.two_way.extend(batch.two_way.iter().map(|run| first + run.start..first + run.end));
        reserve(&mut self.edges, batch.edges.len());
        self.edges.extend_from_slice(&batch.edges);
        Ok(())
    }

    /// Absorbs a batch that `fill` makes.
    pub(crate) fn add(&mut self, fill: impl FnOnce(&mut Batch)) -> Result<()> {
        let mut batch = Batch::default();
        self.reset(&mut batch);
        fill(&mut batch);
        self.resolve(&mut batch);
        self.absorb(&mut batch)
    }

    /// Goes over from numbers to interned names.
    fn spell_out(&mut self) -> Result<()> {
        let numbered = std::mem::take(&mut self.edges);
        self.interner = Some(Interner::default());
        for edges in numbered.chunks(BATCH_EDGES) {
            self.add(|batch| {
                for &[from, to] in edges {
                    batch.push_numbers(from, to);
                }
            })?;
        }
        Ok(())
    }

    /// The edges so far, if all their ends are plain numbers.
    pub(crate) fn numbers(&self) -> Option<&[Edge]> {
        if self.interner.is_none() { Some(&self.edges) } else { None }
    }

    /// The number of edges so far, with repeats.
    pub(crate) fn len(&self) -> usize {
        self.edges.len()
    }

    /// The number of those that go one way.
    pub(crate) fn one_way(&self) -> usize {
        self.len() - self.two_way.iter().map(Range::len).sum::<usize>()
    }

    pub(crate) fn knows(&self, name: &str) -> bool {
        self.interner.as_ref().is_some_and(|interner| interner.find(name).is_some())
    }

    /// Adds an edge between text names as if it had come before all others.
    pub(crate) fn prepend(&mut self, from: &str, to: &str) -> Result<()> {
        self.add(|batch| batch.push(from, to))?;
        let first = self.edges[self.len() - 1];
        self.reorder(|texts| {
            let mut order: Vec<Vertex> = (0..texts.len() as Vertex).collect();
            // The sort is stable, so the other vertices keep their order after these two.
            order.sort_by_key(|vertex| {
                first.iter().position(|end| end == vertex).unwrap_or(first.len())
            });
            order
        });
        Ok(())
    }

    /// Renumbers interned names. `order` lists the present numbers in their new order.
    fn reorder(&mut self, order: impl FnOnce(&Texts) -> Vec<Vertex>) {
        let Some(old) = self.interner.take().map(|interner| interner.texts) else { return };
        let mut texts = Texts::default();
        let mut renumbered = zeroed(old.len());
        for (new, vertex) in (0..).zip(order(&old)) {
            texts.push("", old.get(vertex as usize));
            renumbered[vertex as usize] = new;
        }
        drop(old);
        self.interner = Interner::of_distinct(texts).ok();
        relabel(&mut self.edges, |vertex| renumbered[vertex as usize]);
    }

    /// The edges in the order of the file, and the names of their ends.
    pub(crate) fn into_parts(mut self) -> Result<(Vec<Edge>, Names)> {
        self.flush();
        let names = self.finish_names()?;
        check_vertex_count(names.len() as u64)?;
        Ok((self.edges, names))
    }

    /// Adds the reverse of each edge that was marked as going both ways, and says whether any was.
    pub(crate) fn reverse_two_way(&mut self) -> bool {
        self.flush();
        let runs = std::mem::take(&mut self.two_way);
        for at in runs.iter().cloned().flatten() {
            let [from, to] = self.edges[at];
            self.edges.push([to, from]);
        }
        !runs.is_empty()
    }

    /// Puts the names in vertex order, and renumbers the edges to match.
    fn finish_names(&mut self) -> Result<Names> {
        match self.declared.take() {
            Some(Names::Texts(interner)) => self.interner = Some(interner),
            Some(numbers) => return Ok(numbers),
            None => {}
        }
        if self.interner.is_none() {
            if let Some(numbers) = rank_numbers(&mut self.edges) {
                return Ok(Names::Numbers(numbers));
            }
            // The numbers are too sparse to rank.
            self.spell_out()?;
        }
        if let Some(interner) = &self.interner
            && interner.texts.iter().all(|name| is_plain_integer(name.as_bytes()))
        {
            self.reorder(order_by_value);
        }
        Ok(Names::Texts(self.interner.take().unwrap_or_default()))
    }
}

/// The positions of plain `integers`, from the smallest up.
fn order_by_value(integers: &Texts) -> Vec<Vertex> {
    // A float orders nearly all pairs, and comparing it misses no cache.
    let keyed = |at| (integers.get(at).parse::<f64>().unwrap_or_default(), at as Vertex);
    let mut order: Vec<_> = (0..integers.len()).into_par_iter().map(keyed).collect();
    order.par_sort_unstable_by(|&(a_value, a), &(b_value, b)| {
        let exactly = || compare_integers(integers.get(a as usize), integers.get(b as usize));
        a_value.total_cmp(&b_value).then_with(exactly)
    });
    order.into_iter().map(|(_, vertex)| vertex).collect()
}

impl Absorb for Sink {
    fn reset(&self, batch: &mut Batch) {
        batch.clear(self.interner.is_some(), self.two_sided);
    }

    /// Looks up the names that are already known. Threads do this side by side, which leaves only
    /// new names to [`Self::absorb`].
    fn resolve(&self, batch: &mut Batch) {
        if let Some(interner) = &self.interner
            && batch.named
        {
            batch.edges.resize(batch.len(), [NONE; 2]);
            interner.find_all(&batch.names, batch.edges.as_flattened_mut());
        }
    }

    /// Stops while there is still room for what it holds to grow, which the graph needs too.
    fn absorb(&mut self, batch: &mut Batch) -> Result<()> {
        let texts = self.interner.as_ref().map(|interner| &interner.texts);
        let held = size_of_val(&self.edges[..])
            + texts.map_or(0, |texts| texts.size() + BYTES_PER_NAME * texts.len());
        if held > self.next_watch {
            self.next_watch = held + held / WATCH_STEP;
            afford(held as u64)?;
        }
        self.take(batch)
    }
}

pub(crate) fn check_vertex_count(count: u64) -> Result<()> {
    if count > Graph::MAX_VERTICES as u64 {
        return Err(Fault::whole(format!(
            "too many vertices: the limit is {}",
            Graph::MAX_VERTICES
        )));
    }
    Ok(())
}
