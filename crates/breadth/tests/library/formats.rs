use breadth::ReadOptions;

use crate::{assert_reads, assert_refuses, outline, read};

const CHAIN: &str = "1:2 2:1,3 3:2 4:";
const ARROWS: &str = "1:2 2:3 3: 4:";
const NAMED: &str = "a:b b:a,c c:b d:";

/// A file's name, its text, and the outline of its graph.
pub const SAMPLES: &[(&str, &str, &str)] = &[
    (
        "x",
        "%%MatrixMarket matrix coordinate real general\n% note\n4 4 2\n1 2 0\n2 3 -1e3\n",
        ARROWS,
    ),
    ("x", "%MatrixMarket matrix coordinate pattern symmetric\n4 4 2\n2 1\n3 2\n", CHAIN),
    ("x.mtx", "4 4 2\n1 2\n2 3\n", CHAIN),
    ("x", "%%MatrixMarket matrix coordinate pattern general\n1 2 1\n1 2\n", "r1:c2 c1: c2:r1"),
    ("x", "%%MatrixMarket matrix array real general\n2 2\n0\n0.0\n.5\n0\n", "1:2 2:"),
    ("x", "%%MatrixMarket matrix array complex hermitian\n2 2\n0 0\n0 1\n0 0\n", "1:2 2:1"),
    ("x", "%%MatrixMarket matrix array integer skew-symmetric\n4 4\n1\n0\n0\n1\n0\n0\n", CHAIN),
    ("x", "c note\np sp 4 2\na 1 2 7\na 2 3 7\n", ARROWS),
    ("x", "p edge 4 2\nn 1 5\ne 1 2\ne 3 2\n", CHAIN),
    ("x", "p tw 4 2\n1 2\n3 2\n", CHAIN),
    ("x.gr", "a 0 5000000000 1\ne 7 0\n", "0:7,5000000000 7:0 5000000000:"),
    ("x.graph", "% note\n4 2\n2\n1 3\n2\n", CHAIN),
    ("x.metis", "4 2 111 2\n9 8 8 2 5\n9 8 8 1 5 3 5\n9 8 8 2 5\n9 8 8\n", CHAIN),
    ("x", "*Vertices 4\n1 \"a\" 0.1\n3 c\n2 \"b\"\n4 d\n*Arcs\n*Edges\n1 2 1.0\n2 3\n", NAMED),
    ("x", "% note\n*network n\n*vertices 4\n1 a\n2 a\n*arcslist\n1 2\n2 3\n", ARROWS),
    ("x", "*Vertices 2\n*Matrix\n0 1\n0 0\n*Partition p\n*Vertices 2\n1\n1\n", "1:2 2:"),
    (
        "x",
        "Creator \"me\"\ngraph [ edge [ source 7 target 8 ] directed 1\nnode [ id 7 label \"a&amp;b\" graphics [ id 9 ] ] node [ id 8 label \"]\" ] ]\n",
        "a&b:] ]:",
    ),
    (
        "x",
        "graph\n[\nnode [ id 2 label \"a\" ]\nnode [ id 1 label \"a\" ]\nedge [ source 1 target 2 ]\n]\n",
        "1:2 2:1",
    ),
    (
        "x",
        "<graphml><graph edgedefault='directed'><node id='a'/><edge source='a' target='b&lt;'><data><node id='z'/></data></edge>\n<edge source='b&lt;' target='c' directed='false'/></graph></graphml>\n",
        "a:b< b<:c c:b<",
    ),
    (
        "x",
        "/* note */ strict graph \"g\" {\nnode [shape=box]; rankdir=LR\na -- b:p:n -- \"\" + \"c\" [label=<<b>--</b>>] // x -- y\nd\n}\n",
        NAMED,
    ),
    (
        "x",
        "digraph { a -> {b c} -> d; subgraph s { e } subgraph s { f } -> \"q\\\"\" }\n",
        "a:b,c b:d c:d d: e:q\" f:q\" q\":",
    ),
    ("x.adjlist", "#make.py\n# GMT\na b\nb c\nd\n", NAMED),
    ("x.adjlist", "a: b\nb: a, c\nd:\n", NAMED),
    ("x", "0 1 0 0\n1 0 1 0\n0 1 0 0\n0 0 0 0\n", CHAIN),
    ("x.csv", ",a,b,c,d\na,0,1,0,0\nb,1,0,1,0\nc,0,1,0,0\nd,0,0,0,0\n", NAMED),
    ("x.csv", "who;a;b;c;d\na;;2,5;;\nb;2,5;;1;\nc;;1;;\nd;;;;\n", NAMED),
    ("x.csv", "0,1,2\n0.0,1.0,0.0\n1.0,0.0,0.0\n0.0,0.0,0.0\n", "0:1 1:0 2:"),
    ("x.csv", "source,target,weight\n0,1,1\n1,0,1\n1,1,1\n", "0:1 1:0"),
    ("x", "graph theory {}\ntheory x {}\n", "graph:theory theory:graph,x x:theory"),
];

#[test]
fn every_format_reads_however_an_editor_saves_it() {
    for &(name, text, expected) in SAMPLES {
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_reads(name, utf16, expected);
        for text in [
            text.to_owned(),
            text.replace('\n', " \r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}\n{}", text.trim_end()),
        ] {
            assert_reads(name, text, expected);
        }
    }
}

#[test]
fn a_symmetric_matrix_keeps_both_halves_when_read_as_directed() {
    let options = ReadOptions { directed: Some(true), ..ReadOptions::default() };
    assert_eq!(outline(&read("x", SAMPLES[1].1, &options).unwrap()), CHAIN);
}

#[test]
fn a_file_that_is_cut_off_or_contradicts_itself_is_refused() {
    let market = "%%MatrixMarket matrix coordinate real general\n";
    assert_refuses("x", format!("{market}4 4 3\n1 2 1\n"), "line 2: the header promises 3 entries");
    assert_refuses("x", format!("{market}40 40 1\n1 2"), "line 3: \"1 2\" is cut off");
    assert_refuses("x", format!("{market}4 4 1\n0 2 1\n"), "line 3");
    assert_refuses("x", "p edge 4 4\ne 1 2\ne 2 3\n", "promises 4 edges");
    assert_refuses("x.graph", "3 2\n2\n1 3\n", "cut off");
    assert_refuses("x.graph", "4 2\n2\n\n1 3\n2\n", "out of place");
    assert_refuses("x", "*Vertices 2\n*Edges\n1 3\n", "line 3");
    assert_refuses("x", "*Vertices 3\n1 a\n2 b\n", "cut off");
    assert_refuses(
        "x",
        "graph [\nnode [ id 1 ]\nedge [ source 1 target 2 ]\n]",
        "line 3: no node has the id \"2\"",
    );
    assert_refuses("x", "graph [\nnode [ id 1 ]\n", "cut off");
    assert_refuses(
        "x",
        "<graphml><graph>\n<node id='a'/>\n<edge sou",
        "line 3: the file is cut off",
    );
    assert_refuses("x", "digraph {\na -> b\n", "cut off");
    assert_refuses("x", "graph {\na -> b }", "line 2");
    assert_refuses("x", "0 1 0 0 1\n1 0 0 0 0\n", "cut off");
    let matrix = ReadOptions { format: "matrix".parse().ok(), ..ReadOptions::default() };
    assert!(
        read("x", "a b\n0 1 1 0", &matrix).is_err_and(|message| message.contains("2 headings"))
    );
    assert_refuses("x", "0 2 3\n2 0 4\n3 4 0\n", "`format` matrix");
}

#[test]
fn input_past_a_limit_is_refused_at_once() {
    for header in [
        "%%MatrixMarket matrix coordinate real general\n1000000000000 1 1\n",
        "p sp 1000000000000 1\n",
        "*Vertices 1000000000000\n",
    ] {
        assert_refuses("x", header, "limit");
    }
    assert_refuses("x", "digraph ".to_owned() + &"{".repeat(100_000), "limit");
    assert_refuses("x", "graph [ ".repeat(100_000), "limit");
    assert_refuses("x", "<graphml>".repeat(100_000), "limit");
    assert_refuses("x", format!("graph {{ {} }}", "a".repeat(2 << 20)), "limit");
}

#[test]
fn other_kinds_of_file_are_named() {
    assert_refuses("x.zip", b"PK\x03\x04", "zip archive; unpack");
    assert_refuses("x.xlsx", b"PK\x03\x04", "workbook");
    assert_refuses("x", "{\"nodes\": [1, 2]}", "JSON");
    assert_refuses("x", "<?xml version='1.0'?><gexf/>", "<gexf>, not GraphML");
}
