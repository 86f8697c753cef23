//! Every kernel against a naive search, on seeded inputs.

mod graph;
mod grid;
mod naive;
mod states;
mod survey;
mod textbook;

/// Runs `work` on a pool of `threads` threads.
fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
