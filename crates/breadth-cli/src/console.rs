//! Notes and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use breadth::{Progress, Unit};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no progress.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);

/// Prints a line on standard error. If that is closed, there is nobody left to tell.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub struct Console {
    bar: Arc<Bar>,
    /// What the library reports to.
    pub progress: Arc<dyn Fn(Progress) + Send + Sync>,
}

/// It draws only on a terminal.
struct Bar {
    quiet: bool,
    started: Instant,
    shown: Mutex<Option<ProgressBar>>,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        let bar = Arc::new(Bar { quiet, started: Instant::now(), shown: Mutex::default() });
        Self { bar: bar.clone(), progress: Arc::new(move |progress| bar.show(progress)) }
    }

    pub fn note(&self, message: impl Display) {
        self.clear();
        if !self.bar.quiet {
            say(message);
        }
    }

    /// Takes the bar off the screen, until there is more progress.
    pub fn clear(&self) {
        if let Ok(mut shown) = self.bar.shown.lock() {
            *shown = None;
        }
    }
}

impl Bar {
    fn show(&self, progress: Progress) {
        let template = match (progress.unit, progress.total) {
            (Unit::Bytes, Some(_)) => "{spinner} reading {wide_bar} {bytes} of {total_bytes}",
            (Unit::Bytes, None) => "{spinner} reading {bytes}",
            (Unit::Steps, _) => "{spinner} searching {wide_bar} {percent}%, {eta} left",
            _ => return,
        };
        if self.quiet || self.started.elapsed() < PROGRESS_DELAY {
            return;
        }
        // A thread that finds the bar in use has nothing to add.
        let Ok(mut shown) = self.shown.try_lock() else { return };
        let bar = shown.get_or_insert_with(|| {
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
        });
        if let Some(total) = progress.total {
            bar.set_length(total);
        }
        bar.set_position(progress.done);
    }
}
