//! Files that list vertices.

use breadth::{ReadOptions, World};

use crate::read;

fn graph(edges: &str) -> World {
    read("x", edges, &ReadOptions { header: Some(false), ..ReadOptions::default() }).unwrap()
}

fn listed(world: &World, text: &str) -> Result<String, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let names = world.read_vertices(&file, None).map_err(|error| error.to_string())?;
    Ok(names.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_misspelt_first_name_is_no_header() {
    let world = graph("Chapel Market\nMarket Harbour\n");
    for text in ["Chapl\nMarket\n", "# closed today\n\nChapl\nMarket\n", "Chapl", "Harbour id\n"] {
        let message = listed(&world, text).unwrap_err();
        assert!(message.contains("no vertex") && message.contains("delete it"), "{message}");
    }
    let message = listed(&world, "Market\nname\n").unwrap_err();
    assert!(message.contains("line 2") && !message.contains("delete it"), "{message}");
}

#[test]
fn a_known_heading_is_a_header_unless_it_is_a_vertex() {
    let world = graph("a b\nb label\n");
    for heading in ["vertex", "ID", "node_id", "NodeName", "\"name\"", "\u{feff}# list\r\nid"] {
        assert_eq!(listed(&world, &format!("{heading}\na\nb\n")).as_deref(), Ok("a b"));
    }
    assert_eq!(listed(&world, "vertex\n").as_deref(), Ok(""));
    assert_eq!(listed(&world, "label\na\n").as_deref(), Ok("label a"));
}

#[test]
fn a_misspelt_hashtag_is_no_comment() {
    let world = graph("tea #tea\ntea #\n");
    assert_eq!(listed(&world, "# drinks\n%note\n#tea\n#\n").as_deref(), Ok("#tea #"));
    assert!(listed(&world, "tea\n#tee\n").unwrap_err().contains("line 2"));
    assert_eq!(listed(&graph("a b\n"), "a\n#b\n").as_deref(), Ok("a"));
}
