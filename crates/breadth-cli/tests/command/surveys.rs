use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::{answer, assert_fails, words};

const FERRIES: &str = "examples/ferries.csv";

fn parsed(line: &str, input: &str) -> Value {
    serde_json::from_str(&answer(&format!("{line} --format json"), input)).unwrap()
}

#[test]
fn a_pairs_file_is_read_as_leniently_as_a_table_of_edges() {
    let expected = "from\tto\tdistance\nHarbour\tOld Mill\t1\nChapel\tChapel\t0\n";
    for pairs in [
        "Harbour,Old Mill\nChapel,Chapel",
        "\u{feff}here;there\r\nHarbour; Old Mill\r\n\r\nChapel;Chapel\r\n",
        "# note\ncost\ttarget\tsource\n1\tOld Mill\tHarbour\n2\tChapel\tChapel\n",
    ] {
        assert_eq!(answer(&format!("pairs {FERRIES} -"), pairs), expected);
    }
    assert_eq!(answer(&format!("pairs {FERRIES} -"), ""), "from\tto\tdistance\n");
    for pairs in ["0,0 2,1\n", "x1,y1,x2,y2\n0,0,2,1\n", "from,to\n\"0,0\",\"2,1\"\n"] {
        assert_eq!(
            answer("pairs board:infinite - --moves knight", pairs),
            "from\tto\tdistance\n0,0\t2,1\t1\n"
        );
    }
}

#[test]
fn an_unreachable_pair_is_an_empty_cell() {
    let rows = parsed("pairs board:3x3 - --moves knight --paths", "a1 b2\na1 c2\n");
    assert_eq!(
        rows,
        json!([{"from": "a1", "to": "b2", "distance": null, "path": null}, {"from": "a1", "to": "c2", "distance": 1, "path": ["a1", "c2"]}])
    );
}

#[test]
fn an_unknown_vertex_in_a_list_is_refused_with_its_line() {
    assert_fails(
        &format!("pairs {FERRIES} -"),
        "from,to\nChapel,Market\n\nChapel,Mill\n",
        2,
        "line 4: there is no vertex \"Mill\"",
    );
    assert_fails(&format!("pairs {FERRIES} -"), "Chapel,Mill\nChapel,Market\n", 2, "line 1");
    assert_fails(&format!("matrix {FERRIES} --to-file -"), "name\nChapel\nMill\n", 2, "line 3");
    assert_fails("matrix board:3x3 --to-file -", "z9\na1\n", 2, "line 1");
}

#[test]
fn a_matrix_has_a_row_for_each_source() {
    assert_eq!(
        answer("matrix - --directed", "a b\nb vertex\n"),
        "vertex_\ta\tb\tvertex\na\t0\t1\t2\nb\t\t0\t1\nvertex\t\t\t0\n"
    );
    assert_eq!(
        answer("matrix board:3x1 --from-file - --avoid b1", "c1\n"),
        "vertex\ta1\tb1\tc1\nc1\t\t\t0\n"
    );
}

#[test]
fn whole_worlds_are_summed_up() {
    let expected = json!({
        "vertices": 9, "edges": 8, "directed": false, "components": 2, "largest_component": 8, "bipartite": true,
        "diameter": 4, "mean_distance": 16.0 / 7.0,
        "histogram": [{"distance": 1, "count": 16}, {"distance": 2, "count": 16}, {"distance": 3, "count": 16}, {"distance": 4, "count": 8}],
    });
    assert_eq!(parsed("stats board:3x3 --moves knight --diameter --histogram", ""), expected);
    assert_eq!(parsed("stats board:1x1 --diameter --histogram", "")["mean_distance"], Value::Null);
    assert_eq!(
        answer("components - --avoid x", "a x\nx b\nb c\n"),
        "vertex\tcomponent\na\t1\nb\t0\nc\t0\n"
    );
    let first = &parsed("centrality - --directed", "a b\nb c\nd d\ne e\n")[0];
    assert_eq!(
        *first,
        json!({"vertex": "a", "closeness": 1.0 / 3.0, "harmonic": 1.5, "eccentricity": 2})
    );
    assert_fails("stats board:infinite", "", 2, "infinite");
}

#[test]
fn shortest_paths_are_counted_and_streamed() {
    assert_eq!(answer("path board:20x20 a1 t20 --count", ""), "35345263800\n");
    assert_eq!(answer("path board:infinite 0,0 3,3 --count --moves knight", ""), "2\n");
    assert_eq!(answer("path - a d --all", "a b\na c\nb d\nc d\n"), "a\tb\td\na\tc\td\n");
    let mut command = Command::new(env!("CARGO_BIN_EXE_breadth"));
    let mut child = command
        .args(words("path board:20x20 a1 t20 --all -q"))
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(words(&first).len() == 39 && child.wait().unwrap().success());
}

#[test]
fn a_tour_returns_to_its_first_stop() {
    let walk = answer("tour board:8x8 a1 h8 h1 a8 a1", "");
    assert_eq!((words(&walk).len(), words(&walk)[0], words(&walk)[28]), (29, "a1", "a1"));
    assert_eq!(answer("tour board:8x8 c3", ""), "c3\n");
    assert_fails("tour - a b --directed", "a b\n", 1, "no path from b to a exists");
    let stops: Vec<_> = (0..21).map(|x| format!("{x},0")).collect();
    assert_fails(&format!("tour board:30x1 {}", stops.join(" ")), "", 2, "20 stops");
}
