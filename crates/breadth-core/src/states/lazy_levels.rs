//! A kernel's levels as an iterator.

use super::failure::{KeepsFailure, Outcome};
use crate::levels::{self, Advance};
use crate::{Depth, Limits, Stop};

/// What `show` makes of each level and its width, worked out when asked for. It ends after an error.
pub(super) fn lazy_levels<R: Outcome, K: Advance + KeepsFailure<R>, T>(
    mut kernel: K,
    limits: Limits,
    show: impl Fn(&K, u64) -> T,
) -> impl Iterator<Item = Result<T, R::Error>> {
    let mut next_depth: Option<Depth> = Some(0);
    std::iter::from_fn(move || {
        let depth = next_depth.take()?;
        let width = match depth {
            0 => Ok(kernel.held()),
            _ => levels::step(&mut kernel, depth - 1, &limits),
        };
        match width {
            Ok(0) | Err(Stop::MaxDepth) => None,
            Ok(width) => {
                next_depth = Some(depth + 1);
                Some(Ok(show(&kernel, width)))
            }
            Err(stop) => Some(Err(R::error(stop, kernel.take_failure()))),
        }
    })
}
