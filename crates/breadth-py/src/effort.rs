//! Which thread answers a question, by the effort that it may take.
//!
//! A small question runs on its caller's thread. A local one is tried there, and starts again in a
//! pool if it proves not to be quick. The rest go to a pool at once.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use breadth::{Control, Error, OwnedName, Progress, Query, Stop, World};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::{catching, exception};
use crate::handle::Handle;
use crate::interpreter::poll_interpreter;
use crate::naming::Naming;
use crate::options::Options;
use crate::threads;

/// A search of this many vertices and edges ends sooner than another thread would wake.
const QUICK: u64 = 1 << 16;

/// How much work a question may be.
#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// One search, which often stays near its ends.
    Local,
    /// This many searches of the whole world.
    Searches(u64),
}

impl Handle {
    /// Whether one search of the whole world is so quick that it runs on this thread.
    #[inline]
    pub fn is_quick(&self) -> bool {
        self.size < QUICK && threads::may_run_here()
    }

    /// The answer of `work`, from the thread that suits its effort.
    #[inline]
    pub fn ask<T: Send + 'static>(
        &self,
        py: Python,
        effort: Effort,
        keywords: Option<&Bound<PyDict>>,
        work: impl Fn(&World, &Query) -> Result<T, Error> + Send + Sync + 'static,
    ) -> PyResult<T> {
        poll_interpreter(py)?;
        let Options { query, progress } = Options::new(keywords, |avoid| self.names(avoid))?;
        let searches = if let Effort::Searches(searches) = effort { searches } else { 1 };
        let may_stay = progress.is_none() && threads::may_run_here();
        if may_stay && self.size.saturating_mul(searches) < QUICK {
            return catching(|| work(&self.world, &query))?
                .map_err(|error| self.exception(py, error));
        }
        if may_stay && effort == Effort::Local && self.is_warm.load(Relaxed) {
            match catching(|| {
                py.detach(|| work(&self.world.with_control(cancel_unless_quick()), &query))
            })? {
                Err(Error::Stopped(Stop::Cancelled)) => {}
                answer => return answer.map_err(|error| self.exception(py, error)),
            }
        }
        let world = self.world.clone();
        let answer = threads::run(py, progress.as_ref(), move |watch| {
            work(&world.with_control(watch.control()), &query)
        })?;
        if effort == Effort::Local {
            self.is_warm.store(true, Relaxed);
        }
        answer.map_err(|error| self.exception(py, error))
    }

    /// The exception for `error`, with a label in place of its position.
    #[cold]
    fn exception(&self, py: Python, mut error: Error) -> PyErr {
        if let (Error::AvoidedSource(name), Naming::Labels(_)) = (&mut error, &self.naming)
            && let Ok(label) = self.naming.object(py, &OwnedName::Number(name.parse().unwrap_or(0)))
        {
            *name = label.to_string();
        }
        exception(error)
    }
}

/// A control that cancels a search once it proves not to be quick.
fn cancel_unless_quick() -> Control {
    let cancel = Arc::new(AtomicBool::new(false));
    let flag = cancel.clone();
    let progress = move |so_far: Progress| flag.store(so_far.held > QUICK, Relaxed);
    Control { cancel: Some(cancel), progress: Some(Arc::new(progress)), memory: None }
}
