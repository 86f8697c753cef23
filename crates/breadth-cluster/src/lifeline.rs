//! Ends every process soon after one fails, with the cause, however busy they are.
//!
//! Timely can only panic at a broken connection. So beside each of its connections runs another,
//! which carries lines of text: an empty one as a heartbeat, then `done` or the cause of a failure.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use breadth::Error;

use crate::meeting::Sockets;
use crate::{Cluster, Report};

const HEARTBEAT: Duration = Duration::from_secs(1);
/// A process that is silent for this long is taken for lost.
const SILENCE: Duration = Duration::from_secs(20);
const DONE: &str = "done";

enum News {
    Own(Result<Report, Error>),
    /// The last line from another process, or what became of it.
    Other(String),
}

/// The result of `work`, unless another process fails first.
pub(crate) fn watch(
    cluster: &Cluster,
    lifelines: Sockets,
    work: impl FnOnce() -> Result<Report, Error> + Send + 'static,
) -> Result<Report, Error> {
    let (sender, news) = mpsc::channel();
    for (rank, line) in lifelines.iter().enumerate() {
        if let Some(line) = line.as_ref().map(TcpStream::try_clone) {
            let (sender, lost) = (sender.clone(), format!("{} was lost", cluster.describe(rank)));
            thread::spawn(move || {
                sender.send(News::Other(line.ok().and_then(last_line).unwrap_or(lost)))
            });
        }
    }
    let fault =
        |_| Err(Error::BadQuery("this is a fault in Breadth: a thread panicked".to_owned()));
    thread::spawn(move || {
        sender.send(News::Own(catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(fault)))
    });

    let tell = |text: &str| {
        lifelines
            .iter()
            .flatten()
            .for_each(|mut line| _ = line.write_all(format!("{text}\n").as_bytes()));
    };
    // A process stays until all are done, because what it sent last may still be on its way.
    let (mut report, mut working) = (Report::default(), lifelines.len());
    while working > 0 {
        match news.recv_timeout(HEARTBEAT) {
            Err(_) => tell(""),
            Ok(News::Other(line)) if line == DONE => working -= 1,
            Ok(News::Other(cause)) => {
                // Passing the cause on lets it reach a process that sees this one end first.
                tell(&cause);
                return Err(Error::BadQuery(cause));
            }
            Ok(News::Own(outcome)) => {
                let failure = |error| format!("{} failed: {error}", cluster.describe(cluster.rank));
                tell(&outcome.as_ref().map_or_else(failure, |_| DONE.to_owned()));
                (report, working) = (outcome?, working - 1);
            }
        }
    }
    Ok(report)
}

fn last_line(line: TcpStream) -> Option<String> {
    line.set_read_timeout(Some(SILENCE)).ok()?;
    BufReader::new(line).lines().map_while(Result::ok).find(|line| !line.is_empty())
}
