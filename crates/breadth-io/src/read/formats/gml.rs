//! GML (Himsolt, 1997): nested lists of keys and values.

use std::borrow::Cow;

use breadth_core::NONE;

use super::tokens::{DEEPEST, Tokens};
use crate::message::quoted;
use crate::names::{Interner, Texts};
use crate::read::fault::{Fault, Result, save_each_apart};
use crate::read::input::check_name;
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::Sink;

/// How many lists are open around a value.
const IN_GRAPH: usize = 1;
const IN_NODE_OR_EDGE: usize = 2;

#[derive(Default)]
struct Graph {
    directed: Option<bool>,
    ids: Texts,
    labels: Texts,
    /// The two ends of each edge, by id.
    ends: Texts,
    /// Where each node and each edge starts in the text.
    node_places: Vec<usize>,
    edge_places: Vec<usize>,
}

pub(in crate::read) fn read(text: &str) -> Result<Reading> {
    let mut tokens = Tokens::new(text);
    let mut graph = None;
    while !tokens.skip_space().is_empty() {
        match key(&mut tokens)? {
            "graph" if graph.is_some() => {
                return Err(tokens.fault("a second graph starts here").with(save_each_apart()));
            }
            "graph" => graph = Some(read_graph(&mut tokens)?),
            _ => _ = value(&mut tokens, 0)?,
        }
    }
    let Graph { directed, ids, labels, ends, node_places, edge_places } =
        graph.ok_or_else(|| Fault::whole("a GML file needs a graph [ ... ]"))?;
    let ids = Interner::of_distinct(ids)
        .map_err(|at| tokens.fault_at(node_places[at], "an earlier node has this id"))?;
    let mut edges = vec![[NONE; 2]; ends.len() / 2];
    ids.find_all(&ends, edges.as_flattened_mut());
    if let Some(at) = edges.as_flattened().iter().position(|&end| end == NONE) {
        return Err(tokens.fault_at(
            edge_places[at / 2],
            format!("no node has the id {}", quoted(ends.get(at))),
        ));
    }
    let mut sink = Sink::of_named(ids, edges);
    let kind = if sink.rename(labels) { "GML, by label" } else { "GML, by id" };
    Ok(Reading::new(
        kind,
        sink,
        directed.map(|directed| (directed, "its directed key")),
        Tally::default(),
    ))
}

fn read_graph(tokens: &mut Tokens) -> Result<Graph> {
    let mut graph = Graph::default();
    list(tokens, |tokens, key| {
        let place = tokens.at;
        match key {
            "node" => {
                let [id, label] = pick(tokens, ["id", "label"])?;
                let id = id.ok_or_else(|| tokens.fault_at(place, "this node has no id"))?;
                graph.ids.push("", &id);
                graph.labels.push("", &label.unwrap_or_default());
                graph.node_places.push(place);
            }
            "edge" => {
                let [Some(from), Some(to)] = pick(tokens, ["source", "target"])? else {
                    return Err(tokens.fault_at(place, "this edge lacks a source or a target"));
                };
                graph.ends.push("", &from);
                graph.ends.push("", &to);
                graph.edge_places.push(place);
            }
            "directed" => {
                graph.directed =
                    value(tokens, IN_GRAPH)?.map(|flag| !matches!(flag, "0" | "false" | "False"))
            }
            _ => _ = value(tokens, IN_GRAPH)?,
        }
        Ok(())
    })?;
    Ok(graph)
}

/// The values of two keys in a list.
#[inline(always)]
fn pick<'t>(tokens: &mut Tokens<'t>, keys: [&str; 2]) -> Result<[Option<Cow<'t, str>>; 2]> {
    let mut found = [None, None];
    list(tokens, |tokens, key| {
        if let Some(text) = value(tokens, IN_NODE_OR_EDGE)?
            && let Some(at) = keys.iter().position(|wanted| *wanted == key)
        {
            check_name(text).map_err(|problem| tokens.fault(problem.about("this line")))?;
            // Writers leave a bare & in a string, which then stands for itself.
            found[at] = Some(if text.bytes().any(|byte| byte == b'&') {
                quick_xml::escape::unescape(text).unwrap_or(text.into())
            } else {
                text.into()
            });
        }
        Ok(())
    })?;
    Ok(found)
}

/// Reads `[`, then has `entry` read the value of each key, then reads `]`.
#[inline(always)]
fn list<'t>(
    tokens: &mut Tokens<'t>,
    mut entry: impl FnMut(&mut Tokens<'t>, &'t str) -> Result<()>,
) -> Result<()> {
    if !tokens.skip_space().starts_with(b"[") {
        return Err(tokens.expected("["));
    }
    tokens.at += 1;
    while !tokens.skip_space().starts_with(b"]") {
        let key = key(tokens)?;
        entry(tokens, key)?;
    }
    tokens.at += 1;
    Ok(())
}

#[inline(always)]
fn word<'t>(tokens: &mut Tokens<'t>) -> &'t str {
    tokens.take_while(|byte| byte > b' ' && !matches!(byte, b'[' | b']' | b'"'))
}

#[inline(always)]
fn key<'t>(tokens: &mut Tokens<'t>) -> Result<&'t str> {
    match tokens.rest().first() {
        Some(b'a'..=b'z' | b'A'..=b'Z' | b'_' | 0x80..) => Ok(word(tokens)),
        _ => Err(tokens.expected("a key or ]")),
    }
}

/// The text of a number or a string. A list is skipped.
#[inline(always)]
fn value<'t>(tokens: &mut Tokens<'t>, depth: usize) -> Result<Option<&'t str>> {
    match tokens.skip_space() {
        [b'[', ..] => skip_list(tokens, depth).map(|()| None),
        [b'"', rest @ ..] => {
            let length = memchr::memchr(b'"', rest)
                .ok_or_else(|| tokens.fault("a quote opens here and is not closed"))?;
            Ok(Some(&tokens.take(length + 2)[1..=length]))
        }
        [] | [b']', ..] => Err(tokens.expected("a value")),
        _ => Ok(Some(word(tokens))),
    }
}

fn skip_list(tokens: &mut Tokens, depth: usize) -> Result<()> {
    if depth >= DEEPEST {
        return Err(tokens.too_deep());
    }
    list(tokens, |tokens, _| value(tokens, depth + 1).map(drop))
}
