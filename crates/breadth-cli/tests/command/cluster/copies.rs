//! Each process reads its own copy of the input, and all copies have to be the same.

use super::hosts::Hosts;
use super::{parts, star};

/// So many edges fill several blocks of the checksum.
const LEAVES: usize = 50_000;

/// Rank 0 reads the first of `inputs`, and rank 1 the second. Both have to say where they differ.
#[track_caller]
fn assert_differ(files: &[(&str, &str)], inputs: [&str; 2], places: [&str; 2]) {
    let hosts = Hosts::new(2, files);
    let processes = [0, 1].map(|rank| hosts.start(rank, &format!("{} 0 -o out", inputs[rank])));
    let cause = format!("({}) has a copy of the input that differs", hosts.addresses[1]);
    for process in processes {
        let (status, said) = process.finish();
        assert!(status == Some(2) && said.contains(&cause), "{status:?}: {said}");
        assert!(places.iter().any(|place| said.trim_end().ends_with(place)), "{said}");
    }
    assert_eq!(hosts.listing("out"), [""; 0]);
}

#[test]
fn copies_that_differ_in_one_byte_are_refused() {
    let edges = star(LEAVES);
    for row in ["0 20000\n", "0 50000\n"] {
        let changed = edges.replace(row, &row.replacen('0', "1", 1));
        let names = ["a.txt", "b.txt"];
        assert_differ(&[("a.txt", &edges), ("b.txt", &changed)], names, names);
    }
}

#[test]
fn a_copy_that_was_cut_short_is_not_blamed_on_its_last_row() {
    let edges = star(LEAVES);
    let cut = edges.strip_suffix(" 50000\n").unwrap();
    assert_differ(&[("a.txt", &edges), ("b.txt", cut)], ["a.txt", "b.txt"], ["a.txt", "b.txt"]);
}

#[test]
fn folders_that_differ_in_a_part_are_refused() {
    let edges = star(LEAVES);
    let changed = edges.replace("0 50000\n", "1 50000\n");
    let mut files = vec![("a/1.txt", &*edges), ("b/1.txt", &edges), ("a/2.txt", &edges)];
    assert_differ(&files, ["a", "b"], ["the number of its parts"; 2]);
    files.push(("b/2.txt", &changed));
    assert_differ(&files, ["a", "b"], ["2.txt"; 2]);
}

#[test]
fn copies_whose_names_give_different_formats_are_refused() {
    let rows = "0 1 2\n1 3 4\n2 5 6\n";
    let files = [("a.txt", rows), ("a.adjlist", rows)];
    assert_differ(&files, ["a.txt", "a.adjlist"], ["the extension of its name"; 2]);
}

#[test]
fn equal_copies_may_lie_in_different_places() {
    let edges = star(LEAVES);
    let hosts = Hosts::new(2, &[("a.txt", &edges), ("far/b.txt", &edges)]);
    for process in [hosts.start(0, "a.txt 0 -o out"), hosts.start(1, "far/b.txt 0 -o out")] {
        process.assert_succeeds();
    }
    assert_eq!(parts(&hosts.path("out"), 2).len(), LEAVES + 1);
}
