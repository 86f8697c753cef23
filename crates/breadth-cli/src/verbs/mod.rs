//! What each verb does.
//!
//! A verb is a variant of [`Verb`](crate::args::Verb), an arm of [`run`], and a function that
//! starts a [`Job`](crate::job::Job), asks its world and writes the answer.

mod cluster;
mod completions;
mod dispatch;
mod explain;
mod knight;
mod paths;
mod save;
mod search;
mod surveys;

pub use dispatch::run;
