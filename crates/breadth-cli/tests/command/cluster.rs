//! Real processes on loopback.

mod copies;
mod faults;
mod folder;
mod hosts;
mod relay;
mod secrets;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use tempfile::TempDir;

use crate::{breadth_in, words};

fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    }
    folder
}

fn random_edges(seed: u64, count: usize, name: impl Fn(u32) -> String) -> Vec<[String; 2]> {
    let mut rng = Rng::with_seed(seed);
    let any = std::iter::repeat_with(|| [0; 2].map(|_| name(rng.u32(..count as u32 / 2))));
    [[name(0), name(1)], [name(1), name(2)]].into_iter().chain(any.take(count)).collect()
}

fn lines(edges: &[[String; 2]], delimiter: &str) -> String {
    edges.iter().map(|edge| edge.join(delimiter) + "\n").collect()
}

fn chain(length: usize) -> String {
    (0..length).map(|at| format!("{at} {}\n", at + 1)).collect()
}

/// The vertices `0` to `leaves`, of which the first is joined to all.
fn star(leaves: usize) -> String {
    (1..=leaves).map(|leaf| format!("0 {leaf}\n")).collect()
}

/// The other cells of each vertex's row.
fn rows(table: &str) -> BTreeMap<String, Vec<String>> {
    let row = |line: &str| {
        let mut cells = line.split('\t').map(str::to_owned);
        (cells.next().unwrap(), cells.collect())
    };
    table.lines().filter(|line| !line.starts_with("vertex\t")).map(row).collect()
}

fn parts(output: &Path, count: usize) -> BTreeMap<String, Vec<String>> {
    assert!(output.join("_SUCCESS").exists());
    let part = |rank| fs::read_to_string(output.join(format!("part-{rank}.tsv"))).unwrap();
    let table: String = (0..count).map(part).collect();
    assert_eq!(rows(&table).len(), table.lines().count() - count, "a vertex is in two parts");
    rows(&table)
}

/// The rows that 1, 2 and 3 processes all give, whose distances are those of `search`.
fn agreed(folder: &TempDir, arguments: &str) -> BTreeMap<String, Vec<String>> {
    let single = breadth_in(folder.path(), &words(&format!("search {arguments}")), "");
    assert_eq!(single.status, 0, "{}", single.err);
    let [one, two, three] = [1, 2, 3].map(|count| {
        let output = tempfile::tempdir().unwrap();
        let line =
            format!("cluster search {arguments} --local {count} -o {}", output.path().display());
        let run = breadth_in(folder.path(), &words(&line), "");
        assert_eq!(run.status, 0, "{line}: {}", run.err);
        parts(output.path(), count)
    });
    let distances = |rows: &BTreeMap<String, Vec<String>>| {
        rows.iter().map(|(vertex, row)| (vertex.clone(), row[0].clone())).collect::<Vec<_>>()
    };
    assert_eq!(distances(&one), distances(&rows(&single.out)), "{arguments}");
    assert!(one == two && one == three, "{arguments}");
    one
}

#[test]
fn a_parent_is_the_bytewise_smallest_name_one_level_nearer() {
    let mixed = |id: u32| if id % 500 == 499 { format!("v{id}") } else { id.to_string() };
    let namings: [&dyn Fn(u32) -> String; 3] =
        [&|id| id.to_string(), &|id| format!("né{id}"), &mixed];
    for (name, flag) in namings.iter().flat_map(|name| [(name, "--directed"), (name, "")]) {
        let edges = random_edges(1, 40_000, name);
        let folder = folder_with(&[("edges.txt", &lines(&edges, " "))]);
        let found = agreed(&folder, &format!("edges.txt {} {flag}", name(0)));
        let depth = |vertex: &String| found.get(vertex).map(|row| row[0].parse::<u32>().unwrap());
        let mut smallest = BTreeMap::new();
        let backwards = edges.iter().filter(|_| flag.is_empty()).map(|[from, to]| [to, from]);
        for [from, to] in edges.iter().map(<[_; 2]>::each_ref).chain(backwards) {
            if depth(from).is_some_and(|near| depth(to) == Some(near + 1)) {
                smallest.entry(to).and_modify(|best| *best = from.min(*best)).or_insert(from);
            }
        }
        assert!(smallest.len() > 10_000);
        assert!(smallest.iter().all(|(&vertex, &parent)| found[vertex][1] == *parent));
    }
}

#[test]
fn every_way_to_share_an_input_gives_the_same_answer() {
    let edges = random_edges(2, 600, |id| format!("n{id}"));
    let quoted: Vec<_> =
        edges.iter().map(|edge| edge.clone().map(|end| format!("\"{end}\""))).collect();
    let part = |at: usize| format!("who,whom\n{}", lines(&edges[at * 301..][..301], ","));
    let dot = format!("graph {{\nalone\n{}}}", lines(&edges, " -- "));
    let folder = folder_with(&[
        (
            "plain.tsv",
            &format!(
                "\u{feff}# made by hand\r\nfrom\tto\r\n{}",
                lines(&edges, "\t").replace('\n', "\r\n")
            ),
        ),
        ("quoted.csv", &lines(&quoted, ",")),
        ("bare.csv", lines(&edges, ",").trim_end()),
        ("parts/a.csv", &part(0)),
        ("parts/b.csv", &part(1)),
        ("parts/_SUCCESS", ""),
        ("whole.dot", &dot),
        ("pairs.txt", &lines(&edges, " ")),
    ]);
    let made = breadth_in(folder.path(), &words("pairs plain.tsv pairs.txt -o table.parquet"), "");
    assert_eq!(made.status, 0, "{}", made.err);
    let expected = agreed(&folder, "plain.tsv n0");
    for input in ["quoted.csv", "bare.csv", "parts", "whole.dot", "table.parquet"] {
        assert_eq!(agreed(&folder, &format!("{input} n0")), expected, "{input}");
    }
    assert_eq!(agreed(&folder, "whole.dot alone").len(), 1);
}

#[test]
fn each_parquet_row_group_is_read_by_one_process() {
    // The chain from 0 to 40, in five row groups of eight edges.
    let table = include_bytes!("cluster/chain.parquet");
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("twice")).unwrap();
    for name in ["chain.parquet", "twice/a.parquet", "twice/b.parquet"] {
        fs::write(folder.path().join(name), table).unwrap();
    }
    for (input, edges) in [("chain.parquet", 40), ("twice", 80)] {
        assert_eq!(agreed(&folder, &format!("{input} 0"))["40"], ["40", "39"]);
        let line = format!("cluster search {input} 0 --local 3 -o out-{edges}");
        let run = breadth_in(folder.path(), &words(&line), "");
        assert!(run.err.contains(&format!("edges read {edges},")), "{}", run.err);
    }
}

#[test]
fn the_options_of_a_search_apply() {
    let typed = "Source,Target,Type\na,b,Directed\nc,b,Undirected\nd,c,Directed\nc,e,Directed\n";
    let folder = folder_with(&[("typed.csv", typed), ("chain.txt", "1 2\n2 3\n3 4\n4 5\n5 6\n")]);
    assert_eq!(agreed(&folder, "typed.csv a").len(), 4);
    assert_eq!(agreed(&folder, "typed.csv e --direction in").len(), 5);
    assert_eq!(agreed(&folder, "typed.csv e").len(), 1);
    assert_eq!(agreed(&folder, "chain.txt r1 --two-sided").len(), 2);
    let found = agreed(&folder, "chain.txt 6 1 --max-depth 1 --no-header");
    assert_eq!((found.len(), &found["5"][..]), (4, &["1", "6", "6"].map(String::from)[..]));
}

#[test]
fn what_one_machine_refuses_is_refused() {
    let files =
        [("judge.txt", "3 3\n1 2\n2 3\n3 1\n"), ("edges.txt", "7 8\n"), ("used/part-7.tsv", "")];
    let folder = folder_with(&files);
    for (arguments, cause) in [
        ("judge.txt 1 --local 3 -o out", "--input-format judge"),
        ("edges.txt 9 --local 2 -o out", "no vertex \"9\""),
        ("edges.txt 7 --local 2 -o out --direction in", "--directed"),
        ("edges.txt 7 --local 2 -o used", "another run's output"),
        ("edges.txt 7 --hosts edges.txt --rank 0 -o out", "BREADTH_CLUSTER_SECRET"),
    ] {
        let run = breadth_in(folder.path(), &words(&format!("cluster search {arguments}")), "");
        assert!(run.status == 2 && run.err.contains(cause), "{arguments}: {}", run.err);
        assert!(!folder.path().join("out/_SUCCESS").exists());
    }
}
