use breadth::{Query, ReadOptions, World};

use crate::formats::SAMPLES;
use crate::mutation::survive;
use crate::{assert_reads, assert_refuses, outline, read};

fn saved(name: &str, text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    read(name, text, &ReadOptions::default()).unwrap().save(&mut bytes).unwrap();
    bytes
}

#[test]
fn every_graph_comes_back_as_it_was_saved() {
    SAMPLES
        .iter()
        .for_each(|&(name, text, expected)| assert_reads("x", saved(name, text), expected));
}

#[test]
fn files_of_version_1_open() {
    let open = |name: &str| {
        World::open(
            format!("{}/tests/version-1/{name}.breadth", env!("CARGO_MANIFEST_DIR")),
            &ReadOptions::default(),
        )
        .unwrap()
    };
    assert_eq!(outline(&open("named")), "ash:birch birch:cédar cédar:");
    assert_eq!(outline(&open("numbered")), "3:10 10:3,200 200:10");
    assert_eq!(open("maze").distance("S", "E", &Query::default()).unwrap(), Some(2));
}

#[test]
fn any_flipped_bit_or_cut_is_noticed() {
    let bytes = saved("x", "digraph { a -> b -> c }");
    for bit in 0..bytes.len() * 8 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        assert_refuses("x.breadth", flipped, "saved file is damaged in");
    }
    (8..bytes.len()).for_each(|length| assert_refuses("x", &bytes[..length], "cut off at byte"));
}

/// Recomputes the checksums, as the manual lays them out, as far as the table leads to them.
fn seal(bytes: &mut [u8]) {
    let number = |bytes: &[u8], at: usize| {
        u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize
    };
    let sections = number(bytes, 16);
    let first = (32 + 24 * sections).next_multiple_of(64);
    if first > bytes.len() {
        return;
    }
    let mut start = first;
    for entry in (32..).step_by(24).take(sections) {
        let end = start + number(bytes, entry + 16).next_multiple_of(64);
        let Some(section) = bytes.get(start..end) else { break };
        let checksum = crc32fast::hash(section);
        bytes[entry + 12..entry + 16].copy_from_slice(&checksum.to_le_bytes());
        start = end;
    }
    let checksum = crc32fast::hash(&bytes[12..first]);
    bytes[8..12].copy_from_slice(&checksum.to_le_bytes());
}

#[test]
fn every_byte_is_checked_even_where_the_checksums_hold() {
    for (name, text) in
        [("x", "digraph { a -> {b c é} -> d }"), ("x", "1 2\n2 30\n1 4\n"), ("x.maze", "S#\n.E")]
    {
        let bytes = saved(name, text);
        for (at, &byte) in bytes.iter().enumerate() {
            for value in [0, 1, 2, 3, 64, 255, byte.wrapping_add(1), byte.wrapping_sub(1)] {
                let mut changed = bytes.clone();
                changed[at] = value;
                seal(&mut changed);
                survive("x", &changed, &ReadOptions::default());
            }
        }
    }
}

#[test]
fn a_row_out_of_order_or_out_of_range_is_refused() {
    let mut bytes = saved("x", "1 2\n1 3\n");
    let targets = 128 + 64 + 64;
    for row in [[1, 0, 0, 0, 3], [2, 0, 0, 0, 1]] {
        bytes[targets..targets + 5].copy_from_slice(&row);
        seal(&mut bytes);
        assert_refuses("x", &bytes, "section TARGETS");
    }
}

#[test]
fn sections_in_small_letters_are_optional_and_newer_files_are_refused() {
    let renamed = |old: &[u8], new: &[u8]| {
        let mut bytes = saved("x", "digraph { a -> b }");
        let at = bytes.windows(old.len()).position(|window| window == old).unwrap();
        bytes[at..at + new.len()].copy_from_slice(new);
        seal(&mut bytes);
        bytes
    };
    let world = read("x", renamed(b"in_offsets", b"unknown"), &ReadOptions::default()).unwrap();
    assert_eq!(world.distance("a", "b", &Query::default()).unwrap(), Some(1));
    assert_refuses("x", renamed(b"in_offsets", b"UNKNOWN"), "newer Breadth");
    assert_refuses("x", renamed(b"\x01\0\0\0\x07", b"\x02"), "version 2");
}

#[test]
fn an_open_graph_stays_whole_when_its_file_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("x.breadth");
    std::fs::write(&file, saved("x", "1 2\n2 3\n3 4\n")).unwrap();
    let world = World::open(&file, &ReadOptions::default()).unwrap();
    for other in [saved("x", "1 4\n2 3\n3 4\n"), Vec::new()] {
        std::fs::write(&file, other).unwrap();
        assert_eq!(outline(&world), "1:2 2:1,3 3:2,4 4:3");
    }
}

#[test]
fn saved_bytes_open_at_any_address() {
    struct Shifted(Vec<u8>);
    impl AsRef<[u8]> for Shifted {
        fn as_ref(&self) -> &[u8] {
            &self.0[1..]
        }
    }
    let bytes = Shifted([vec![0], saved("x", "1 2\n")].concat());
    let world = World::from_saved("x", bytes, &ReadOptions::default()).unwrap();
    assert_eq!(outline(&world), "1:2 2:1");
}

#[test]
fn a_saved_copy_answers_as_its_source_does_in_any_direction_or_refuses() {
    let mixed = [
        ("x.csv", "Source,Target,Type\na,b,Directed\nb,c,Undirected\n"),
        ("x", "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n"),
        (
            "x.graphml",
            r#"<graphml><graph edgedefault="directed"><node id="a"/><node id="b"/><node id="c"/>
            <edge source="a" target="b"/><edge source="b" target="c" directed="false"/></graph></graphml>"#,
        ),
    ];
    for (name, text) in SAMPLES.iter().map(|&(name, text, _)| (name, text)).chain(mixed) {
        for directed in [true, false] {
            let options = ReadOptions { directed: Some(directed), ..ReadOptions::default() };
            match read("x", saved(name, text), &options) {
                Ok(copy) => assert_eq!(
                    outline(&copy),
                    outline(&read(name, text, &options).unwrap()),
                    "{text}"
                ),
                Err(message) => assert!(directed && message.contains("save it again"), "{message}"),
            }
        }
    }
    let directed = ReadOptions { directed: Some(true), ..ReadOptions::default() };
    assert!(read("x", saved("x", "digraph { a -> b -> a }"), &directed).is_ok());
}
