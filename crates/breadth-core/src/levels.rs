//! The level loop that every search runs on.
//!
//! Logic is shared per level, not per edge, so a kernel is free to take its step bottom-up or
//! with bit operations. A kernel arrives here holding its sources as level 0.

use crate::parents::walk_back;
use crate::{Depth, Limits, Progress, Stop, path_by_parents};

/// Something that grows one level at a time.
pub(crate) trait Advance {
    /// Finds the next level and returns its width. After a width of 0 the search is over.
    /// A kernel whose levels have no bound consults `limits` on the way.
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop>;

    /// The number of states in memory.
    fn held(&self) -> u64;

    /// The number of levels that the last advance took at once, within [`Limits::max_depth`].
    /// Its width is then their sum.
    fn stride(&self) -> Depth {
        1
    }
}

/// A search that can also say what it has reached, and from where.
pub(crate) trait Kernel: Advance {
    type State: Clone;

    /// The likely cost of the next level, comparable between two kernels of one type.
    fn effort(&self) -> u64;

    /// Whether `state`, which the search is allowed to enter, has been reached.
    fn contains(&self, state: &Self::State) -> bool;

    /// A state of the newest level that passes `test`: the same one at any thread count.
    fn find(&self, test: impl FnMut(&Self::State) -> bool) -> Option<Self::State>;

    /// Advances, and returns the width with what [`Self::find`] then would. A kernel may leave
    /// the level unfinished once it has found that.
    fn seek(
        &mut self,
        limits: &Limits,
        test: impl FnMut(&Self::State) -> bool,
    ) -> Result<(u64, Option<Self::State>), Stop>;

    /// The state that leads to `state`, whose depth is `depth` and not 0.
    fn parent(&self, state: &Self::State, depth: Depth) -> Self::State;
}

/// Takes the step from `depth` to the next level, within `limits`, and returns its width.
#[inline(always)]
pub(crate) fn step(search: &mut impl Advance, depth: Depth, limits: &Limits) -> Result<u64, Stop> {
    if limits.max_depth.is_some_and(|most| depth >= most) {
        return Err(Stop::MaxDepth);
    }
    let width = search.advance(limits)?;
    if width > 0 {
        let held = search.held();
        if let Some(report) = limits.progress {
            report(Progress::of_level(depth + search.stride(), width, held));
        }
        limits.allow(held)?;
    }
    Ok(width)
}

/// Shows `look` each level until it finds something. `Ok(None)` means that the levels ran out.
#[inline(always)]
pub(crate) fn run<A: Advance, T>(
    search: &mut A,
    limits: &Limits,
    mut look: impl FnMut(&A, Depth) -> Option<T>,
) -> Result<Option<T>, Stop> {
    let mut depth = 0;
    loop {
        if let Some(found) = look(search, depth) {
            return Ok(Some(found));
        }
        if step(search, depth, limits)? == 0 {
            return Ok(None);
        }
        depth += search.stride();
    }
}

/// Reaches everything within the depth limit, which here bounds the question and is no failure.
#[inline(always)]
pub(crate) fn exhaust(search: &mut impl Advance, limits: &Limits) -> Result<(), Stop> {
    match run(search, limits, |_, _| None::<()>) {
        Ok(_) | Err(Stop::MaxDepth) => Ok(()),
        Err(stop) => Err(stop),
    }
}

/// A shortest path from a source to the nearest state that passes `goal`.
pub(crate) fn path_to<K: Kernel>(
    kernel: &mut K,
    limits: &Limits,
    mut goal: impl FnMut(&K::State) -> bool,
) -> Result<Option<Vec<K::State>>, Stop> {
    let found = kernel.find(&mut goal);
    let mut search = OneEnd { kernel, goal, found };
    run(&mut search, limits, |search, depth| {
        let end = search.found.clone()?;
        Some(path(search.kernel, end, depth))
    })
}

/// A search from the sources alone, which looks for a goal in each new level.
struct OneEnd<'k, K: Kernel, G> {
    kernel: &'k mut K,
    goal: G,
    /// A goal in the newest level.
    found: Option<K::State>,
}

impl<K: Kernel, G: FnMut(&K::State) -> bool> Advance for OneEnd<'_, K, G> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let (width, found) = self.kernel.seek(limits, &mut self.goal)?;
        self.found = found;
        Ok(width)
    }

    fn held(&self) -> u64 {
        self.kernel.held()
    }

    fn stride(&self) -> Depth {
        self.kernel.stride()
    }
}

/// The states from a source to `state`, which lies at `depth`.
fn path<K: Kernel>(kernel: &K, state: K::State, depth: Depth) -> Vec<K::State> {
    path_by_parents(state, parents_from(kernel, depth))
}

/// Gives the parent of a state at `depth`, then that one's, and so on up to a source.
fn parents_from<K: Kernel>(kernel: &K, depth: Depth) -> impl FnMut(&K::State) -> Option<K::State> {
    let mut depths = (1..=depth).rev();
    move |state| depths.next().map(|depth| kernel.parent(state, depth))
}

/// A search from both ends, which always grows the cheaper one.
///
/// The ends share no state until they meet, so the first shared state lies in the newest level
/// of both, and the distance is the sum of their depths.
pub(crate) struct TwoEnds<'k, F: Kernel, B> {
    forward: &'k mut F,
    backward: &'k mut B,
    forward_depth: Depth,
    backward_depth: Depth,
    /// The levels that the last advance took, at either end.
    stride: Depth,
    /// A state that both ends have reached.
    meeting: Option<F::State>,
}

impl<'k, F: Kernel, B: Kernel<State = F::State>> TwoEnds<'k, F, B> {
    pub(crate) fn new(forward: &'k mut F, backward: &'k mut B) -> Self {
        let meeting = forward.find(|state| backward.contains(state));
        Self { forward, backward, forward_depth: 0, backward_depth: 0, stride: 1, meeting }
    }

    pub(crate) fn distance(mut self, limits: &Limits) -> Result<Option<Depth>, Stop> {
        run(&mut self, limits, |ends, depth| ends.meeting.as_ref().map(|_| depth))
    }

    pub(crate) fn path(mut self, limits: &Limits) -> Result<Option<Vec<F::State>>, Stop> {
        run(&mut self, limits, |ends, _| {
            let meeting = ends.meeting.clone()?;
            let mut path = path(ends.forward, meeting, ends.forward_depth);
            walk_back(&mut path, parents_from(ends.backward, ends.backward_depth));
            Some(path)
        })
    }
}

impl<F: Kernel, B: Kernel<State = F::State>> Advance for TwoEnds<'_, F, B> {
    fn advance(&mut self, limits: &Limits) -> Result<u64, Stop> {
        let forward = &mut *self.forward;
        let backward = &mut *self.backward;
        // Ties go to the shallower end, so that a dead end is found even beside an endless line.
        if (forward.effort(), self.forward_depth) <= (backward.effort(), self.backward_depth) {
            let left = limits.less(backward.held(), self.backward_depth);
            let (width, meeting) = forward.seek(&left, |state| backward.contains(state))?;
            self.meeting = meeting;
            self.stride = forward.stride();
            self.forward_depth += self.stride;
            Ok(width)
        } else {
            let left = limits.less(forward.held(), self.forward_depth);
            let (width, meeting) = backward.seek(&left, |state| forward.contains(state))?;
            self.meeting = meeting;
            self.stride = backward.stride();
            self.backward_depth += self.stride;
            Ok(width)
        }
    }

    fn held(&self) -> u64 {
        self.forward.held() + self.backward.held()
    }

    fn stride(&self) -> Depth {
        self.stride
    }
}
