//! What every verb is given: the command line and the console.

use std::path::Path;

use breadth::{Error, ReadOptions, World};
use rayon::ThreadPoolBuilder;

use crate::args::Cli;
use crate::console::Console;
use crate::mapped::map_saved;
use crate::spawn::spawn;
use crate::wording::usage;

/// Rayon takes this number of threads to mean one a core.
const ONE_THREAD_A_CORE: usize = 0;

pub struct Context<'a> {
    pub cli: &'a Cli,
    pub console: Console,
}

impl<'a> Context<'a> {
    pub fn new(cli: &'a Cli) -> Self {
        Self { cli, console: Console::new(cli.quiet) }
    }

    /// Starts the threads, reads a world, and says what was read.
    pub fn open(&self, path: &Path, options: ReadOptions) -> Result<World, Error> {
        let threads = self.cli.threads.map_or(ONE_THREAD_A_CORE, usize::from);
        // With this thread in the pool, starting a parallel step costs no hand-over.
        start_pool(ThreadPoolBuilder::new().num_threads(threads).use_current_thread())?;

        let options = ReadOptions { progress: Some(&*self.console.progress), ..options };
        let world = match map_saved(path) {
            Some(bytes) => World::from_saved(&path.display().to_string(), bytes, &options)?,
            None => World::open(path, &options)?,
        };
        self.console.note(format_args!("read {}", world.summary()));
        Ok(world)
    }
}

pub fn start_pool(pool: ThreadPoolBuilder) -> Result<(), Error> {
    let pool = pool.spawn_handler(|worker| spawn(|| worker.run()));
    pool.build_global().map_err(|error| {
        usage(format!("cannot start the threads ({error}); try fewer with --threads"))
    })
}
