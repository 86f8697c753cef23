//! How a graph is divided among the processes.
//!
//! A process *owns* the vertices that [`owner`] gives it. It reads a piece of the input, and sends
//! each arc to the owner of its start. What it is sent makes its [`LocalArcs`].

mod arc_batch;
mod owner;
mod route;

pub(crate) use arc_batch::LocalArcs;
pub(crate) use owner::{Rank, owner};
pub(crate) use route::read_and_route;
