//! Notes and progress on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// Prints a line on standard error. If that is closed, there is nobody left to tell.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

pub struct Console {
    quiet: bool,
}

impl Console {
    pub fn new(quiet: bool) -> Self {
        Self { quiet }
    }

    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            say(message);
        }
    }

    /// A function that shows how many bytes have been read. Dropping it clears the display.
    pub fn reading(&self) -> impl Fn(u64, Option<u64>) + Sync + use<> {
        let (quiet, started, bar) = (self.quiet, Instant::now(), OnceLock::new());
        move |read, size| {
            if !quiet && started.elapsed() >= PATIENCE {
                bar.get_or_init(|| reading_bar(size)).set_position(read);
            }
        }
    }
}

/// It draws only on a terminal.
fn reading_bar(size: Option<u64>) -> ProgressBar {
    let template = match size {
        Some(_) => "{spinner} reading {wide_bar} {bytes} of {total_bytes}",
        None => "{spinner} reading {bytes}",
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = size.map_or_else(ProgressBar::no_length, ProgressBar::new);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
