//! A tree or a route in Graphviz's language.

use std::collections::HashSet;

use crate::diagram::{Diagram, label};

pub(crate) fn graph(diagram: &Diagram) -> String {
    let names: Vec<_> = diagram.visits.iter().map(|visit| visit.name.to_string()).collect();
    let mut text = "digraph {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n".to_owned();
    let mut declared = HashSet::new();
    for (visit, name) in
        diagram.visits.iter().zip(&names).filter(|(_, name)| declared.insert(*name))
    {
        // Graphviz reads HTML's entities in a label.
        let shown = label(visit.name).replace('&', "&amp;");
        let shown = if shown == *name { String::new() } else { format!(", label={}", id(&shown)) };
        text += &format!("  {} [distance={}{shown}];\n", id(name), visit.distance);
    }
    for [from, to] in diagram.links() {
        let number = if diagram.is_route { format!(" [label={to}]") } else { String::new() };
        text += &format!("  {} -> {}{number};\n", id(&names[from]), id(&names[to]));
    }
    text + "}\n"
}

/// A quoted string. Graphviz shows a doubled backslash as one.
fn id(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}
