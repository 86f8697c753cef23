//! Every kernel against a naive search, on seeded inputs.

mod build;
mod graph;
mod grid;
mod index;
mod naive;
mod routes;
mod states;
mod survey;
mod textbook;
mod tour;

use std::sync::{Arc, Mutex};

use breadth_core::{Control, Direction, Limits, Progress, Unit, Vectors};

const DIRECTIONS: [Direction; 3] = [Direction::Out, Direction::In, Direction::Both];
/// Every width that the processor has. One that it lacks stands for the next narrower.
const VECTORS: [Vectors; 3] = [Vectors::Baseline, Vectors::Avx2, Vectors::Widest];

/// Runs `work` on a pool of `threads` threads.
fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// What `search` reports to [`Limits::progress`].
fn progress_of(search: impl FnOnce(Limits)) -> Vec<Progress> {
    let reports = Mutex::new(Vec::new());
    let watch = |progress| reports.lock().unwrap().push(progress);
    search(Limits { progress: Some(&watch), ..Limits::default() });
    reports.into_inner().unwrap()
}

/// What `job` reports to its control: the searches done, and all searches.
fn steps_of(job: impl FnOnce(&Control)) -> Vec<(u64, u64)> {
    let reports = Arc::new(Mutex::new(Vec::new()));
    let shared = reports.clone();
    let watch = move |progress: Progress| {
        if progress.unit == Unit::Steps {
            shared.lock().unwrap().push((progress.done, progress.total.unwrap()));
        }
    };
    job(&Control { progress: Some(Arc::new(watch)), ..Control::default() });
    reports.lock().unwrap().clone()
}

fn to_depth(depth: u32) -> Limits<'static> {
    Limits { max_depth: Some(depth), ..Limits::default() }
}
