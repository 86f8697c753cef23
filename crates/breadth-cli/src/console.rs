//! Notes and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// Prints a line on standard error. If that is closed, there is nobody left to tell.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub struct Console {
    display: Arc<Progress>,
    /// Takes the bytes read, and the size of the file.
    pub reading: Box<dyn Fn(u64, Option<u64>) + Sync>,
    /// Takes the steps done, and the steps in all.
    pub working: Box<dyn Fn(u64, u64) + Sync>,
}

/// A bar, which draws only on a terminal.
struct Progress {
    quiet: bool,
    started: Instant,
    bar: Mutex<Option<ProgressBar>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let display = Arc::new(Progress { quiet, started: Instant::now(), bar: Mutex::default() });
        let (reader, worker) = (display.clone(), display.clone());
        let reading = move |read, size: Option<u64>| match size {
            Some(_) => {
                reader.show("{spinner} reading {wide_bar} {bytes} of {total_bytes}", read, size)
            }
            None => reader.show("{spinner} reading {bytes}", read, size),
        };
        let working = move |done, total| {
            worker.show("{spinner} searching {wide_bar} {percent}%, {eta} left", done, Some(total))
        };
        Self { display, reading: Box::new(reading), working: Box::new(working) }
    }

    pub fn note(&self, message: impl Display) {
        self.clear();
        if !self.display.quiet {
            say(message);
        }
    }

    /// Takes the bar off the screen, until there is more progress.
    pub fn clear(&self) {
        _ = self.display.bar.lock().map(|mut bar| bar.take());
    }
}

impl Progress {
    fn show(&self, template: &str, done: u64, total: Option<u64>) {
        if self.quiet || self.started.elapsed() < PATIENCE {
            return;
        }
        // A thread that finds the bar in use has nothing to add.
        let Ok(mut bar) = self.bar.try_lock() else { return };
        let start = || {
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
        };
        let bar = bar.get_or_insert_with(start);
        total.inspect(|&total| bar.set_length(total));
        bar.set_position(done);
    }
}
