//! The secret keeps strangers out, and the traffic private.

use std::io::{Read, Write};
use std::time::Duration;

use super::hosts::{Hosts, Process, SECRET, connect};
use super::relay::{Fault, Relay};
use super::{chain, parts};

const SEARCH: &str = "edges.txt 0 -o out";

fn start_with_secret(hosts: &Hosts, rank: usize, secret: &str) -> Process {
    Process::start(hosts.command(rank, SEARCH).env("BREADTH_CLUSTER_SECRET", secret))
}

#[test]
fn a_short_secret_is_refused_with_a_way_to_make_one() {
    let hosts = Hosts::new(1, &[("edges.txt", &chain(5))]);
    for short in ["", &SECRET[1..], &"é".repeat(31)] {
        start_with_secret(&hosts, 0, short).assert_fails("openssl rand -hex 32");
    }
    assert_eq!(SECRET.len(), 32);
    start_with_secret(&hosts, 0, SECRET).assert_succeeds();
}

#[test]
fn a_connection_with_the_wrong_secret_is_dropped_and_the_job_goes_on() {
    let hosts = Hosts::new(2, &[("edges.txt", &chain(5))]);
    let first = hosts.start(0, SEARCH);
    let _silent = connect(&hosts.addresses[0]);

    let mut noisy = connect(&hosts.addresses[0]);
    noisy.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
    noisy.write_all(&[7; 100]).unwrap();
    assert_eq!(noisy.read(&mut [0]).unwrap_or(0), 0, "a stranger is told nothing");
    start_with_secret(&hosts, 1, &format!("{SECRET}!")).assert_fails("another secret");

    hosts.start(1, SEARCH).assert_succeeds();
    first.assert_succeeds();
    assert_eq!(parts(&hosts.path("out"), 2).len(), 6);
}

#[test]
fn no_name_crosses_the_network_in_the_clear() {
    const NAME: &str = "confidential";
    let edges: String = (0..1000).map(|leaf| format!("{NAME} {NAME}-{leaf}\n")).collect();
    // A failure's cause, which here quotes the source, takes the control connection.
    for (source, status) in [(NAME.to_owned(), 0), (format!("{NAME}-absent"), 2)] {
        let hosts = Hosts::new(2, &[("edges.txt", &edges)]);
        let relay = Relay::insert(&hosts, Fault::None);
        let search = format!("edges.txt {source} --no-header -o out");
        for process in [0, 1].map(|rank| hosts.start(rank, &search)) {
            let (ended, said) = process.finish();
            assert_eq!(ended, Some(status), "{said}");
        }
        let traffic = relay.traffic();
        assert!(traffic.len() > edges.len() / 2);
        assert!(!traffic.windows(NAME.len()).any(|bytes| bytes == NAME.as_bytes()));
    }
}
