//! When a process or a connection fails, every process ends with the cause.

use std::thread;
use std::time::Duration;

use super::hosts::{Hosts, Process};
use super::relay::{Fault, Relay};
use super::{chain, parts, star};

const SEARCH: &str = "edges.txt 0 -o out";
const LEAVES: usize = 50_000;
const SILENCE_LIMIT: Duration = Duration::from_secs(3);

fn three_hosts() -> Hosts {
    Hosts::new(3, &[("edges.txt", &star(LEAVES))])
}

fn start_impatient(hosts: &Hosts) -> [Process; 3] {
    let seconds = SILENCE_LIMIT.as_secs().to_string();
    [0, 1, 2].map(|rank| {
        Process::start(hosts.command(rank, SEARCH).env("BREADTH_CLUSTER_TIMEOUT", &seconds))
    })
}

#[test]
fn a_bad_row_ends_every_process_with_its_line() {
    let hosts = Hosts::new(3, &[("edges.txt", &(chain(50_000) + "broken\n"))]);
    hosts.assert_all_fail([0, 1, 2].map(|rank| hosts.start(rank, SEARCH)), "line 50001");
}

#[test]
fn a_killed_process_ends_the_others() {
    let hosts = three_hosts();
    let relay = Relay::insert(&hosts, Fault::Trickle);
    let [first, second, third] = [0, 1, 2].map(|rank| hosts.start(rank, SEARCH));
    relay.await_fault();
    drop(third);
    hosts.assert_all_fail([first, second], &format!("rank 2 ({}) was lost", hosts.addresses[2]));
}

#[test]
fn a_process_that_never_arrives_ends_the_others() {
    let hosts = three_hosts();
    let processes = [0, 2].map(|rank| hosts.start(rank, "edges.txt 0 -o out --wait 2"));
    hosts.assert_all_fail(processes, "never arrived, in 2 s; --wait allows longer");
}

#[test]
fn another_job_is_refused_by_both_ends() {
    let hosts = Hosts::new(2, &[("edges.txt", &chain(5))]);
    let processes = [hosts.start(0, SEARCH), hosts.start(1, "edges.txt 3 -o out")];
    hosts.assert_all_fail(processes, "different job");
}

#[test]
fn a_cut_data_connection_ends_every_process() {
    let hosts = three_hosts();
    Relay::insert(&hosts, Fault::Cut);
    hosts.assert_all_fail([0, 1, 2].map(|rank| hosts.start(rank, SEARCH)), " broke");

    hosts.tell(1, &hosts.addresses);
    for process in [0, 1, 2].map(|rank| hosts.start(rank, SEARCH)) {
        process.assert_succeeds();
    }
}

#[test]
fn a_stalled_data_connection_ends_every_process() {
    let hosts = three_hosts();
    Relay::insert(&hosts, Fault::Stall);
    let cause = format!("({}) was lost: its connection to rank 0 was silent", hosts.addresses[1]);
    hosts.assert_all_fail(start_impatient(&hosts), &cause);
}

#[test]
fn a_process_that_falls_silent_ends_every_process() {
    let hosts = three_hosts();
    Relay::insert(&hosts, Fault::Blackout);
    hosts.assert_all_fail(start_impatient(&hosts), "silent for 3 s; BREADTH_CLUSTER_TIMEOUT");
}

#[test]
fn an_idle_connection_outlasts_the_silence_limit() {
    let hosts = three_hosts();
    let relay = Relay::insert(&hosts, Fault::Trickle);
    let processes = start_impatient(&hosts);
    relay.await_fault();
    thread::sleep(SILENCE_LIMIT + Duration::from_secs(1));
    relay.mend();
    for process in processes {
        process.assert_succeeds();
    }
    assert_eq!(parts(&hosts.path("out"), 3).len(), LEAVES + 1);
}

#[test]
fn a_silence_limit_is_a_positive_number() {
    let hosts = Hosts::new(1, &[("edges.txt", &chain(5))]);
    for limit in ["0", "soon"] {
        let process =
            Process::start(hosts.command(0, SEARCH).env("BREADTH_CLUSTER_TIMEOUT", limit));
        process.assert_fails("BREADTH_CLUSTER_TIMEOUT must be");
    }
}

#[test]
fn a_flipped_bit_ends_every_process() {
    let hosts = three_hosts();
    Relay::insert(&hosts, Fault::Flip);
    let cause = format!("rank 1 ({}) sent data that reached rank 0 damaged", hosts.addresses[1]);
    hosts.assert_all_fail([0, 1, 2].map(|rank| hosts.start(rank, SEARCH)), &cause);
}
