use std::fmt::Write as _;
use std::io::Write;

use breadth::{Query, ReadOptions};

use crate::{assert_reads, assert_refuses, outline, read};

const ABC: &str = "a:b b:a,c c:b";
const NUMBERS: &str = "1:2 2:1,30 30:2";

#[test]
fn untidy_tables_read_as_clean_ones() {
    for text in [
        "a b\nb c",
        "a\tb\r\nb\tc\r\n",
        "a;b\rb;c\r",
        "\u{feff}a|b\n\n b | c \n",
        "# a note\na   b\n% another\nb c 2.5\n",
        "\"a\",\"b\"\n\"b\",c\n,\n",
        "sep=;\nsource;target\na;b\nb;c\n",
        "weight,target,source\n1,b,a\n2,c,b\n",
        "My friends,,\n,from,to\n0,a,b\n1,b,c\n",
        "a b {'weight': 1, 'x': 2}\nb c {}\n",
        "2024-01-01,a,b\n2024-01-02,b,c\n",
        "People,,Measures\nsource,target,weight\na,b,1\nb,c,2\n",
        "from,to\na,b\nfrom,to\nb,c\n",
    ] {
        assert_reads("x.txt", text, ABC);
    }
    for text in [
        "30 2\n2 1\n1 1\n1 2\n",
        "#x y\n1\t2\n2\t30\n",
        "left,right\n1,2\n2,30\n",
        "1 2 0,5\n2 30 1,5\n",
    ] {
        assert_reads("x.txt", text, NUMBERS);
    }
}

#[test]
fn names_come_back_as_typed() {
    assert_reads("x", "007 7\n7 NA\n", "007:7 7:007,NA NA:7");
    assert_reads("x", "C#,#tea\n#tea,5\" disk\n", "C#:#tea #tea:C#,5\" disk 5\" disk:#tea");
    assert_reads("x", "\"a,\"\"b\",\"c\nd\"\n", "a,\"b:c\nd c\nd:a,\"b");
    assert_reads(
        "x",
        "100000000000000000000 -3\n-3 9\n",
        "-3:9,100000000000000000000 9:-3 100000000000000000000:-3",
    );
}

#[test]
fn a_delimiter_inside_a_late_name_does_not_make_a_title_of_the_rows_above() {
    assert_reads("x", "from,to\nx,y\ny,\"a\tb\"\n", "x:y y:x,a\tb a\tb:y");
    assert_reads("x", "Air routes\nNew York,Reno\n", "New York:Reno Reno:New York");
}

#[test]
fn direction_is_what_the_file_declares() {
    assert_reads("x", "# Directed graph: x\n1 2\n", "1:2 2:");
    assert_reads("x", "% asym unweighted\n1 2\n", "1:2 2:");
    assert_reads("x", "% bip unweighted\n1 1\n", "r1:c1 c1:r1");
    assert_reads("x", "Source,Target,Type\na,b,Directed\nb,c,Undirected\n", "a:b b:c c:b");
}

#[test]
fn a_first_row_of_a_csv_is_a_header_unless_its_names_recur() {
    assert_reads("x.csv", "hero,friend\na,b\nb,c\n", ABC);
    assert_reads("x.csv", "a,b\nb,c\n", ABC);
    let far =
        (0..5000).fold("a,b\n".to_owned(), |text, at| text + &format!("x{at},y{at}\n")) + "b,c\n";
    let world = read("x.csv", far, &ReadOptions::default()).unwrap();
    assert_eq!(world.distance("a", "c", &Query::default()).unwrap(), Some(2));
    assert_eq!(world.network().unwrap().vertex("a").unwrap(), 0);
}

#[test]
fn broken_or_ambiguous_tables_name_the_cause() {
    assert_refuses("x", "1 2\n2 3\n4\n5 6\n", "line 3");
    assert_refuses("x", "a,b\nb,\"c\nc,d\n", "line 2: a quote opens");
    assert_refuses("x", "a likes b\nb knows c\n", "`columns`");
    assert_refuses("x", "3 2\n1 2\n2 3\n", "`format` judge");
    assert_refuses("x", b"a b\nb caf\xe9\n", "`encoding`");
    assert_refuses("x", ",2\n2,3\n3,4\n", "line 1");
    assert_refuses("x", "1,2\n#N/A,3\n3,4\n", "spreadsheet");
    assert_refuses("x", "from,to\n1,2.0\n2,3.0\n", "7.0");
    assert_refuses("x", "source,weight,date\na,1,2024-01-01\n", "`columns`");
    assert_refuses("x", "n/a,1,0\n1,0,1\n0,1,0\n", "line 1: this looks like an adjacency matrix");
    assert_refuses("x", "0 1 0\n1 0 1\n0 ? 0\n", "line 3: this looks like an adjacency matrix");
    assert_refuses("x", "# nothing\n", "empty");
    assert_refuses("x", "<!DOCTYPE html>\n<html>", "HTML");
}

#[test]
fn options_settle_what_the_file_does_not() {
    let with = |text: &[u8], options| outline(&read("x", text, &options).unwrap());
    let default = ReadOptions::default;
    assert_eq!(
        with(
            b"a likes b\nb knows c\n",
            ReadOptions { columns: Some(["1".into(), "3".into()]), ..default() }
        ),
        ABC
    );
    assert_eq!(with(b"a b\nx\nb c\n", ReadOptions { skip_bad_rows: true, ..default() }), ABC);
    assert_eq!(
        with(b"a \xe9\n", ReadOptions { encoding: Some("latin1".into()), ..default() }),
        "a:é é:a"
    );
    assert_eq!(
        with(b"3 1\n1 2\n", ReadOptions { format: "judge".parse().ok(), ..default() }),
        "1:2 2:1 3:"
    );
}

#[test]
fn compressed_files_read_whole_or_not_at_all() {
    let text = b"a b\nb c\n";
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    gzip.write_all(text).and(bzip2.write_all(text)).unwrap();
    let packed = [
        gzip.finish(),
        bzip2.finish(),
        zstd::encode_all(&text[..], 1),
        liblzma::encode_all(&text[..], 1),
    ];
    for bytes in packed.map(Result::unwrap) {
        assert_reads("x", &bytes, ABC);
        assert_reads("x", bytes.repeat(2), ABC);
        assert_refuses("x", &bytes[..bytes.len() - 3], "cut off");
    }
}

#[test]
fn a_file_of_many_blocks_keeps_every_row_and_its_line_numbers() {
    let styles: [fn(u32) -> String; 4] = [
        |at| (at * 7).to_string(),
        |at| format!("v{at}"),
        |at| format!("\"line\n{at}\""),
        |at| if at < 90_000 { at.to_string() } else { format!("v{at}") },
    ];
    for name in styles {
        let mut text = "source,target\n".to_owned();
        (0..100_000).for_each(|at| writeln!(text, "{},{}", name(at), name(at + 1)).unwrap());
        let world = read("x", &text, &ReadOptions::default()).unwrap();
        let ends = [0, 100_000].map(|at| name(at).replace('"', ""));
        assert_eq!(world.distance(&ends[0], &ends[1], &Query::default()).unwrap(), Some(100_000));
        assert_eq!(world.network().unwrap().vertex(&ends[1]).unwrap(), 100_000);
        assert_refuses(
            "x",
            text.clone() + "oops\n",
            &format!("line {}:", text.lines().count() + 1),
        );
    }
}

#[test]
fn a_folder_of_text_parts_is_one_table() {
    let open = |second: &str| {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("a.csv", "who,whom\na,b\n"), ("b.csv", second), ("_SUCCESS", "x")] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        let world = breadth::World::open(folder.path(), &ReadOptions::default());
        world
            .map(|world| (world.levels(&["a"], &Default::default()).unwrap(), world.vertex_count()))
    };
    for second in ["who,whom\nb,c\n", "\u{feff}# more\r\nwho,whom\r\nb,c\r\n", "b,c\n"] {
        assert_eq!(open(second).unwrap(), (vec![1, 1, 1], Some(3)), "{second:?}");
    }
    assert!(open("whom,who\nc,b\n").unwrap_err().to_string().contains("b.csv: its columns"));
    assert!(open("b,c\nbroken\n").unwrap_err().to_string().contains("b.csv, line 2"));
}

#[test]
fn an_empty_column_does_not_shift_the_ends() {
    for text in ["a,b,kg\n1,,5\n2,,6\n", "a,b,weight\n1,,5\n2,,6\n", "weight,a,b\n5,1,\n6,2,\n"] {
        assert_refuses("x.csv", text, "the column \"b\" is empty");
    }
    assert_reads("x.csv", "a,b,note\n1,2,\n2,3,\n", "1:2 2:1,3 3:2");
    assert_reads("x.csv", "source,note,target\n1,,2\n", "1:2 2:1");
}
