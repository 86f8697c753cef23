//! An output folder gets the result of one job.

use std::fs::File;
use std::thread;
use std::time::{Duration, SystemTime};

use super::hosts::{Hosts, Process};
use super::relay::{Fault, Relay};
use super::{parts, star};

const LEAVES: usize = 50_000;
const RESULT: [&str; 3] = ["_SUCCESS", "part-0.tsv", "part-1.tsv"];

/// The folder `out` has to hold the search from a star's leaf `source`, and nothing else.
#[track_caller]
fn assert_result(hosts: &Hosts, out: &str, source: usize) {
    assert_eq!(hosts.listing(out), RESULT);
    for (vertex, row) in parts(&hosts.path(out), 2) {
        let distance = match vertex.parse().unwrap() {
            0usize => "1",
            leaf if leaf == source => "0",
            _ => "2",
        };
        assert_eq!(row[0], distance, "{vertex}");
    }
}

#[test]
fn of_jobs_started_together_exactly_one_succeeds() {
    let hosts = Hosts::new(0, &[("edges.txt", &star(100))]);
    for round in 0..5 {
        let out = format!("out-{round}");
        let jobs = [1, 2, 3].map(|source| {
            let mut command = hosts.search(&format!("edges.txt {source} --local 2 -o {out}"));
            (source, Process::start(&mut command))
        });
        let mut winners = Vec::new();
        for (source, job) in jobs {
            match job.finish() {
                (Some(0), _) => winners.push(source),
                (status, said) => {
                    assert!(status == Some(2) && said.contains("another run's output"), "{said}");
                }
            }
        }
        assert_eq!(winners.len(), 1, "{winners:?}");
        assert_result(&hosts, &out, winners[0]);
    }
}

#[test]
fn a_job_that_is_overtaken_fails_whichever_of_its_processes_share_the_folder() {
    for outputs in [["out", "out"], ["out", "private"], ["private", "out"]] {
        let hosts = Hosts::new(2, &[("edges.txt", &star(LEAVES))]);
        let relay = Relay::insert(&hosts, Fault::Trickle);
        let slow =
            [0, 1].map(|rank| hosts.start(rank, &format!("edges.txt 1 -o {}", outputs[rank])));
        relay.await_fault();
        Process::start(&mut hosts.search("edges.txt 2 --local 2 -o out")).assert_succeeds();
        relay.mend();

        for process in slow {
            process.assert_fails("out holds another run's output");
        }
        assert_result(&hosts, "out", 2);
        if outputs.contains(&"private") {
            assert_eq!(hosts.listing("private"), [""; 0]);
        }
    }
}

#[test]
fn the_claim_of_a_dead_job_holds_up_a_rerun_until_it_expires() {
    const CLAIM: &str = "out/.claim-0000000000000000-0";
    let hosts = Hosts::new(0, &[("edges.txt", &star(100)), (CLAIM, "")]);
    let rerun = Process::start(&mut hosts.search("edges.txt 1 --local 2 -o out"));
    thread::sleep(Duration::from_secs(1));
    assert!(!hosts.path("out/part-0.tsv").exists());

    let claim = File::options().write(true).open(hosts.path(CLAIM)).unwrap();
    claim.set_modified(SystemTime::now() - Duration::from_secs(90)).unwrap();
    rerun.assert_succeeds();
    assert_result(&hosts, "out", 1);
}
