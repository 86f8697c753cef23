//! What the one timely worker of a process does: load, search, write.

mod copies;
mod frames;
mod gather;
mod load;
mod publish;
mod search;
mod steps;
mod totals;
mod wire;

pub(crate) use steps::run;
