//! `explain`, and results as pictures. A browser drives the page in `python/tests/test_lesson.py`.

use std::fs;

use breadth::{ReadOptions, World};

use crate::{ROOT, answer, assert_fails, breadth, breadth_in, words};

const AWKWARD: &str = "from\tto\n</script><b>\t\"a\"\"b\\\"\n\"a\"\"b\\\"\t&amp;{data}\n";

/// What a command writes to a file with this extension.
fn drawn(line: &str, input: &str, extension: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(format!("picture.{extension}"));
    answer(&format!("{line} -o {}", file.display()), input);
    fs::read(file).unwrap()
}

#[test]
fn the_table_has_every_event_with_the_queue_after_it() {
    let expected = "step,event,vertex,parent,distance,queue
1,discover,a,,0,a
2,dequeue,a,,0,
3,discover,c,a,1,c
4,discover,b,a,1,c b
5,finish,a,,0,c b
6,dequeue,c,a,1,b
7,skip,b,a,1,b
8,finish,c,a,1,b
9,dequeue,b,a,1,
10,finish,b,a,1,
11,path,a,,0,
12,path,b,a,1,
";
    assert_eq!(answer("explain - a --to b --directed --format csv", "a c\na b\nc b\n"), expected);
}

#[test]
fn a_goal_that_stays_white_exits_with_1_after_the_steps() {
    for (line, cause) in
        [("explain - 1 --to 9", "no path"), ("explain - 1 --to 3 --max-depth 1", "--max-depth 1")]
    {
        let run = breadth(&words(line), "1 2\n2 3\n8 9\n5 6\n");
        assert!(
            run.status == 1 && run.err.contains(cause) && run.out.contains("finish"),
            "{}",
            run.err
        );
    }
}

#[test]
fn a_lesson_takes_2000_vertices_and_names_the_depth_that_fits() {
    assert_eq!(answer("explain board:50x40 0,0", "").matches("discover").count(), 2000);
    assert_fails("explain board:2001x1 0,0", "", 2, "--max-depth 1999");
    assert_fails("explain board:infinite 0,0", "", 2, "--max-depth 31");
}

#[test]
fn the_page_of_a_complete_graph_at_the_limit_is_under_5_mb() {
    let edges: String = (1..2000).flat_map(|a| (0..a).map(move |b| format!("{a} {b}\n"))).collect();
    assert!(drawn("explain - 0", &edges, "html").len() < 5_000_000);
}

#[test]
fn names_stay_text_in_pages_and_pictures() {
    for (line, extension) in [("explain - </script><b>", "html"), ("search - </script><b>", "svg")]
    {
        let text = String::from_utf8(drawn(line, AWKWARD, extension)).unwrap();
        assert!(!text.contains("<b>") && text.contains("&lt;/script&gt;&lt;b&gt;"), "{extension}");
        assert!(text.contains(">a&quot;b\\<") && text.contains(">&amp;amp;{data}<"), "{extension}");
    }
    let dot = String::from_utf8(drawn("path - </script><b> &amp;{data}", AWKWARD, "dot")).unwrap();
    assert!(dot.contains(r#""</script><b>" -> "a\"b\\" [label=1]"#), "{dot}");
    assert!(dot.contains(r#"label="&amp;amp;{data}""#), "{dot}");
}

#[test]
fn a_tree_in_dot_reads_back_with_the_same_distances() {
    let dot = drawn("search examples/ferries.csv Harbour", "", "dot");
    let tree = World::read("tree.dot", &dot[..], &ReadOptions::default()).unwrap();
    assert_eq!(tree.levels(&["Harbour"], &Default::default()).unwrap(), [1, 2, 2, 2, 1]);
    assert_eq!(tree.network().unwrap().graph().edge_count(), 7);
}

#[test]
fn a_route_on_a_board_has_its_moves_numbered() {
    let svg = String::from_utf8(drawn("path board:8x8 a1 h8 --moves knight", "", "svg")).unwrap();
    assert_eq!(svg.matches("<circle").count(), 7);
    assert!(svg.contains("<title>h8</title>") && svg.contains(">6</text></g>"));
}

#[test]
fn a_png_shows_walls_distances_and_the_route() {
    let bytes = drawn("path examples/garden.maze S E", "", "png");
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let scale = width / 11;
    let [corner, middle] = [0, scale / 2].map(|inset| {
        let pixels = &pixels;
        move |x: usize, y: usize| pixels[(y * scale + inset) * width + x * scale + inset]
    });
    assert!(corner(1, 1) == 0 && corner(1, 1) < corner(1, 3) && corner(1, 3) < corner(1, 5));
    assert_eq!(middle(0, 0), middle(10, 6), "walls");
    assert_eq!(middle(1, 1), middle(9, 5), "the ends of the route");
    assert_eq!(middle(1, 5), corner(1, 5), "off the route");
    assert_ne!(middle(9, 5), corner(9, 5));
}

#[test]
fn a_picture_that_makes_no_sense_is_refused() {
    assert_fails("search examples/ferries.csv Harbour -o x.png", "", 2, "this is a graph");
    assert_fails("search board:8x8 a1 -o x.html", "", 2, "only explain");
    assert_fails("stats board:8x8 -o x.svg", "", 2, "a picture shows");
    assert_fails("search board:600x600 0,0 -o x.svg", "", 2, ".png");
}

#[test]
fn an_option_of_the_table_is_refused_where_a_picture_replaces_it() {
    let folder = tempfile::tempdir().unwrap();
    for (line, option) in [
        ("search board:3x3 a1 --draw --format json", "--format"),
        ("path board:3x3 a1 c3 --draw --format csv", "--format"),
        ("tour board:3x3 a1 c3 --draw --format csv", "--format"),
        ("search board:3x3 a1 --draw --levels", "--levels"),
        ("search board:3x3 a1 --levels -o x.svg", "--levels"),
        ("search board:3x3 a1 --draw --unreached", "--unreached"),
        ("search board:3x3 a1 --unreached -o x.dot", "--unreached"),
    ] {
        let run = breadth_in(folder.path(), &words(line), "");
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{line}");
        assert!(run.err.contains(&format!("leave out {option}")), "{line}: {}", run.err);
    }
}

#[test]
fn an_option_of_the_table_is_honoured_beside_a_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let line = "search board:2x1 a1 --draw --levels --format csv -o levels";
    let run = breadth_in(folder.path(), &words(line), "");
    assert_eq!(run.out, answer("search board:2x1 a1 --draw", ""));
    let table = fs::read_to_string(folder.path().join("levels")).unwrap();
    assert_eq!(table, answer("search board:2x1 a1 --levels --format csv", ""));

    let number = answer("distance board:2x1 a1 b1 --format json", "");
    assert!(answer("distance board:2x1 a1 b1 --format json --draw", "").ends_with(&number));
}

#[test]
fn the_table_of_a_lesson_is_only_in_english() {
    assert_fails("explain board:2x1 a1 --lang zh", "", 2, "leave out --lang");
    assert_eq!(answer("explain board:2x1 a1 --lang en", ""), answer("explain board:2x1 a1", ""));
}

#[test]
fn the_picture_in_the_readme_is_what_its_command_draws() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let (before, _) = readme.split_once(" -o docs/knight.svg").unwrap();
    let command = before.rsplit_once("breadth ").unwrap().1;
    assert!(drawn(command, "", "svg") == fs::read(format!("{ROOT}/docs/knight.svg")).unwrap());
}
