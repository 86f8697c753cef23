use std::fmt::Write;

use crate::{answer, assert_fails, breadth};

const SQUARE: &str = "a b\nb c\na d\nd e\ne c\nx y\n";

#[test]
fn options_shape_the_search() {
    assert_eq!(answer("path - a c", SQUARE), "a\nb\nc\n");
    assert_eq!(answer("path - a a", SQUARE), "a\n");
    assert_eq!(answer("distance - a c --avoid b", SQUARE), "3\n");
    assert_eq!(answer("distance - c a --directed --direction in", SQUARE), "2\n");
    assert_eq!(
        answer("search - a x --levels --max-depth 1", SQUARE),
        "distance\tcount\n0\t2\n1\t3\n"
    );
    assert_eq!(answer("distance - -1 -2", "-1 -2\n"), "1\n");
}

#[test]
fn no_path_exits_1() {
    assert_fails("path - a x", SQUARE, 1, "no path from a to x exists");
    assert_fails("distance - c a --directed", SQUARE, 1, "no path from c to a exists");
    assert_fails("path - a c --max-depth 1", SQUARE, 1, "--max-depth 1");
}

#[test]
fn mistakes_exit_2_with_the_cause() {
    assert_fails("path missing.txt a b", "", 2, "missing.txt");
    assert_fails("path examples/ferries.csv harbor Chapel", "", 2, "did you mean \"Harbour\"");
    assert_fails("path examples/ferries.csv from Chapel", "", 2, "--no-header");
    assert_fails("path - a b --direction in", SQUARE, 2, "--directed");
    assert_fails("path - a b", "a b\nb c\nd\n", 2, "line 3");
    assert_fails("knight a1 z9", "", 2, "z9");
}

#[test]
fn one_line_says_what_was_read() {
    let said = breadth(&["distance", "-", "a", "b"], "# note\nsrc dst\na b\n").err;
    let expected = "read 2 vertices, 1 edge, undirected (no direction declared), a header, columns \"src\" and \"dst\", 1 line passed over\n";
    assert_eq!(said, expected);
    assert_eq!(breadth(&["distance", "-", "a", "b", "--quiet"], SQUARE).err, "");
}

#[test]
fn any_thread_count_gives_the_same_bytes() {
    let (mut rng, mut edges) = (fastrand::Rng::with_seed(1), String::new());
    (0..300_000)
        .for_each(|_| writeln!(edges, "v{} v{}", rng.u32(..50_000), rng.u32(..50_000)).unwrap());
    let first = answer("search - v1 v2 --threads 1", &edges);
    assert!(first.lines().count() > 49_000);
    for threads in [2, 2, 7] {
        assert!(answer(&format!("search - v1 v2 --threads {threads}"), &edges) == first);
    }
}

#[test]
fn an_option_that_the_format_cannot_honour_is_an_error() {
    assert_fails("stats - --input-format adjlist --header", "from to\na b\n", 2, "--header");
    assert_fails("stats - --delimiter ;", "graph { a -- b }", 2, "--delimiter");
    assert_fails("stats board:3x3 --input-format maze", "", 2, "--input-format");
    assert_fails("stats board:3x3 --columns 1,2", "", 2, "--columns");
}
