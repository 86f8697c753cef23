//! The edge sink that every reader feeds. It turns names into vertices, in vertex order.
//!
//! Readers fill batches, on any thread, and the sink takes them in file order. While every name is
//! a plain 32-bit number the edges hold those numbers. After any other name they hold the numbers
//! that an interner gave out.

use std::ops::Range;

use breadth_core::NONE;
use breadth_core::graph::{Edge, Graph, Vertex};
use breadth_core::memory::{reserve, zeroed};
use rayon::prelude::*;

use super::fault::{Fault, Result};
use crate::name::{compare_integers, is_plain_integer, plain_number};
use crate::names::{Interner, Names, Texts};

/// Edges that one task handles.
const TASK: usize = 1 << 15;

/// Consecutive edges of a file.
#[derive(Default)]
pub(crate) struct Batch {
    /// The edges as numbers, until `named`. From then on it is filled when names are looked up.
    edges: Vec<Edge>,
    /// The two ends of every edge, once `named`.
    names: Texts,
    named: bool,
    two_sided: bool,
    /// The positions of the edges that the file calls undirected.
    two_way: Vec<Range<usize>>,
}

impl Batch {
    pub(crate) fn len(&self) -> usize {
        if self.named { self.names.len() / 2 } else { self.edges.len() }
    }

    /// The list to push an edge between plain numbers to, as long as there is one.
    #[inline(always)]
    pub(crate) fn numbers(&mut self) -> Option<&mut Vec<Edge>> {
        (!self.named).then_some(&mut self.edges)
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, from: &str, to: &str) {
        if !self.named {
            if let (Some(from), Some(to)) =
                (plain_number(from.as_bytes()), plain_number(to.as_bytes()))
            {
                return self.edges.push([from, to]);
            }
            self.spell_out();
        }
        let sides = if self.two_sided { ["r", "c"] } else { ["", ""] };
        self.names.push(sides[0], from);
        self.names.push(sides[1], to);
    }

    pub(crate) fn push_numbers(&mut self, from: u32, to: u32) {
        match self.numbers() {
            Some(edges) => edges.push([from, to]),
            None => self.push(itoa::Buffer::new().format(from), itoa::Buffer::new().format(to)),
        }
    }

    /// Lets the last edge go both ways, even in a directed graph.
    pub(crate) fn mark_two_way(&mut self) {
        let end = self.len();
        match self.two_way.last_mut() {
            Some(run) if run.end + 1 == end => run.end = end,
            _ => self.two_way.push(end - 1..end),
        }
    }

    #[cold]
    fn spell_out(&mut self) {
        self.named = true;
        for [from, to] in std::mem::take(&mut self.edges) {
            self.push_numbers(from, to);
        }
    }
}

#[derive(Default)]
pub(crate) struct Sink {
    edges: Vec<Edge>,
    interner: Option<Interner>,
    two_sided: bool,
    two_way: Vec<Range<usize>>,
}

impl Sink {
    pub(crate) fn new(two_sided: bool) -> Self {
        Self { two_sided, interner: two_sided.then(Interner::default), ..Self::default() }
    }

    /// Empties `batch` for this sink's next edges.
    pub(crate) fn reset(&self, batch: &mut Batch) {
        batch.edges.clear();
        batch.names.clear();
        batch.two_way.clear();
        batch.named = self.interner.is_some();
        batch.two_sided = self.two_sided;
    }

    /// Looks up the names that are already known. Threads do this side by side, which leaves only
    /// new names to [`Self::absorb`].
    pub(crate) fn resolve(&self, batch: &mut Batch) {
        if let Some(interner) = &self.interner
            && batch.named
        {
            batch.edges.resize(batch.len(), [NONE; 2]);
            interner.find_all(&batch.names, batch.edges.as_flattened_mut());
        }
    }

    pub(crate) fn absorb(&mut self, batch: &mut Batch) -> Result<()> {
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
        numbered.chunks(TASK).try_for_each(|edges| {
            self.add(|batch| edges.iter().for_each(|&[from, to]| batch.push_numbers(from, to)))
        })
    }

    /// The edges so far, if all their ends are plain numbers.
    pub(crate) fn numbers(&self) -> Option<&[Edge]> {
        self.interner.is_none().then_some(&self.edges)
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
            order.sort_by_key(|vertex| first.iter().position(|end| end == vertex).unwrap_or(2));
            order
        });
        Ok(())
    }

    /// Renumbers interned names. `order` lists the present numbers in their new order.
    fn reorder(&mut self, order: impl FnOnce(&Texts) -> Vec<Vertex>) {
        let Some(old) = self.interner.take().map(|interner| interner.texts) else { return };
        let (mut texts, mut renumbered) = (Texts::default(), zeroed(old.len()));
        for (new, vertex) in (0..).zip(order(&old)) {
            texts.push("", old.get(vertex as usize));
            renumbered[vertex as usize] = new;
        }
        drop(old);
        self.interner.insert(Interner::default()).add_missing(&texts, &mut vec![NONE; texts.len()]);
        self.relabel(|vertex| renumbered[vertex as usize]);
    }

    fn relabel(&mut self, new: impl Fn(u32) -> Vertex + Sync) {
        let ends = self.edges.as_flattened_mut();
        ends.par_chunks_mut(TASK).for_each(|ends| ends.iter_mut().for_each(|end| *end = new(*end)));
    }

    /// Numbers the vertices by rank, if the numbers are dense enough for a bitmap to be small.
    fn rank_numbers(&mut self) -> Option<Vec<u32>> {
        let ends = self.edges.as_flattened();
        let largest = ends.par_chunks(TASK).filter_map(|ends| ends.iter().copied().max()).max();
        let words = largest.unwrap_or(0) as usize / 64 + 1;
        if words > ends.len() + 1024 {
            return None;
        }
        let mark = |ends: &[u32]| {
            let mut used = zeroed::<u64>(words);
            ends.iter().for_each(|&end| used[end as usize / 64] |= 1 << (end % 64));
            used
        };
        let join = |mut used: Vec<u64>, more: Vec<u64>| {
            used.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
            used
        };
        let share = ends.len().div_ceil(rayon::current_num_threads()).max(TASK).max(words * 8);
        let used = ends.par_chunks(share).map(mark).reduce_with(join).unwrap_or_default();

        let mut numbers = Vec::new();
        let mut ranks = zeroed::<Vertex>(words * 64 * usize::from(words * 64 <= ends.len()));
        let mut before = Vec::with_capacity(words);
        for (first, mut word) in (0..=u32::MAX).step_by(64).zip(used.iter().copied()) {
            before.push(numbers.len() as Vertex);
            while word != 0 {
                numbers.push(first + word.trailing_zeros());
                word &= word - 1;
            }
        }
        if largest.is_some_and(|largest| largest as usize + 1 == numbers.len()) {
            return Some(numbers);
        }
        if ranks.is_empty() {
            self.relabel(|end| {
                before[end as usize / 64]
                    + (used[end as usize / 64] & !(u64::MAX << (end % 64))).count_ones()
            });
        } else {
            (0..).zip(&numbers).for_each(|(rank, &number)| ranks[number as usize] = rank);
            self.relabel(|end| ranks[end as usize]);
        }
        Some(numbers)
    }

    /// The graph and its names. With `keep_two_way`, edges marked so are added in reverse too.
    pub(crate) fn finish(mut self, directed: bool, keep_two_way: bool) -> Result<(Graph, Names)> {
        let names = match self.interner.is_none().then(|| self.rank_numbers()).flatten() {
            Some(numbers) => Names::Numbers(numbers),
            None => Names::Texts(self.finish_texts()?),
        };
        check_vertex_count(names.len() as u64)?;
        if !directed {
            return Ok((Graph::undirected(names.len(), self.edges), names));
        }
        for at in self.two_way.into_iter().flatten().filter(|_| keep_two_way) {
            let [from, to] = self.edges[at];
            self.edges.push([to, from]);
        }
        Ok((Graph::directed(names.len(), self.edges), names))
    }

    fn finish_texts(&mut self) -> Result<Interner> {
        if self.interner.is_none() {
            self.spell_out()?;
        }
        let integers = |interner: &Interner| {
            interner.texts.iter().all(|name| is_plain_integer(name.as_bytes()))
        };
        if self.interner.as_ref().is_some_and(integers) {
            self.reorder(|texts| {
                // A float orders nearly all pairs, and comparing it misses no cache.
                let keyed = |at| (texts.get(at).parse::<f64>().unwrap_or_default(), at as Vertex);
                let mut order: Vec<_> = (0..texts.len()).into_par_iter().map(keyed).collect();
                order.par_sort_unstable_by(|a, b| {
                    a.0.total_cmp(&b.0).then_with(|| {
                        compare_integers(texts.get(a.1 as usize), texts.get(b.1 as usize))
                    })
                });
                order.into_iter().map(|(_, vertex)| vertex).collect()
            });
        }
        Ok(self.interner.take().unwrap_or_default())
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
