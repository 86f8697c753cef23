use crate::{answer, assert_fails, words};

#[test]
fn narrow_boards_print_chess_names_and_accept_both_kinds() {
    assert_eq!(answer("path board:8x8 0,7 B3 --moves knight", ""), "a1\nb3\n");
    assert_eq!(answer("path board:27x1 0,0 1,0 --format csv", ""), "\"0,0\"\n\"1,0\"\n");
    assert_eq!(answer("distance board:1x30 a1 a30", ""), "29\n");
    assert_fails("path board:3x3 a1 b2 --moves knight", "", 1, "no path from a1 to b2 exists");
}

#[test]
fn the_horse_is_stopped_by_its_leg_one_way_only() {
    assert_eq!(answer("distance board:2x3 b3 a1 --moves horse --avoid a2", ""), "1\n");
    assert_fails("distance board:2x3 a1 b3 --moves horse --avoid a2", "", 1, "no path");
    assert_eq!(
        answer("distance board:2x3 a1 b3 --moves horse --avoid a2 --direction in", ""),
        "1\n"
    );
}

#[test]
fn walls_are_not_vertices() {
    let expected = "vertex\tdistance\tparent\n0,0\t0\t\n1,0\t1\t0,0\n3,0\t\t\n";
    assert_eq!(answer("search - S --input-format maze --unreached", "S.#."), expected);
    assert_eq!(
        answer("search board:200x200 5,5 --max-depth 1 --unreached", "").lines().count(),
        40_001
    );
}

#[test]
fn the_infinite_board_answers_or_refuses_at_once() {
    let levels = answer("search board:infinite 0,0 --moves knight --max-depth 6 --levels", "");
    assert_eq!(
        levels.lines().skip(1).map(|row| words(row)[1]).collect::<Vec<_>>(),
        ["1", "8", "32", "68", "96", "120", "148"]
    );
    let corners = format!("{0},{0} {1},{1}", i64::MIN, i64::MAX);
    assert_eq!(
        answer(&format!("distance board:infinite {corners} --moves knight"), ""),
        "12297829382473034410\n"
    );
    assert_fails("search board:infinite 0,0", "", 2, "--max-depth");
    assert_fails("path board:infinite 0,0 -1,0 --moves 1,3", "", 1, "no path from 0,0 to -1,0");
    assert_fails("path board:infinite 0,0 999,0 --max-states 500", "", 2, "--max-states");
}

#[test]
fn mistakes_on_boards_name_the_cause() {
    assert_fails("path board:8x8 a1 a9", "", 2, "off the board, which runs from a1 to h8");
    assert_fails("path examples/garden.maze S 0,0", "", 2, "wall");
    assert_fails("search board:9999999x9999999 0,0", "", 2, "too large");
    assert_fails("search board:0x3 0,0", "", 2, "no cells");
    assert_fails("search examples/ferries.csv Chapel --moves 8", "", 2, "--moves");
    assert_fails("search examples/ferries.csv Chapel --draw", "", 2, "shows boards");
}
