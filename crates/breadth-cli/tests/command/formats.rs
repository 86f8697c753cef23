//! The table of a search in each format.

use breadth::Name;
use breadth::write::{Format, Output};

use crate::answer;

fn table(edges: &str, sources: &str, format: &str) -> String {
    answer(&format!("search - {sources} --unreached --format {format}"), edges)
}

#[test]
fn unreached_cells_are_empty_or_null() {
    let edges = "1 2\n8 9\n";
    assert_eq!(
        table(edges, "2", "tsv"),
        "vertex\tdistance\tparent\n2\t0\t\n1\t1\t2\n8\t\t\n9\t\t\n"
    );
    let rows: serde_json::Value = serde_json::from_str(&table(edges, "2", "json")).unwrap();
    assert_eq!(rows[1], serde_json::json!({"vertex": "1", "distance": 1, "parent": "2"}));
    assert_eq!(rows[3], serde_json::json!({"vertex": "9", "distance": null, "parent": null}));
}

#[test]
fn several_sources_add_the_nearest_one() {
    let expected = "vertex,distance,parent,source\na,0,,a\nd,0,,d\nb,1,a,a\nc,1,d,d\n";
    assert_eq!(table("a b\nb c\nc d\n", "d a", "csv"), expected);
}

#[test]
fn names_stay_text_in_every_format() {
    let edges = "from,to\n-5,=1+1\n-5,\"a\tb\u{1b}\"\n";
    assert!(table(edges, "-5", "csv").contains("\n'=1+1,1,-5\n"));
    assert!(table(edges, "-5", "tsv").contains("\n=1+1\t1\t-5\n\"a\tb\u{1b}\"\t1"));
    let mut aligned = Vec::new();
    Output::new(&mut aligned, Format::Aligned)
        .path([Name::Text("a\tb\u{1b}")].into_iter())
        .unwrap();
    assert_eq!(aligned, b"a\\tb\\u{1b}\n");
}
