//! GraphML. Nested graphs are flattened, and data are ignored.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tokens::{DEEPEST, Tokens};
use crate::read::fault::{Fault, Result};
use crate::read::input::check_name;
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::Sink;

#[derive(Clone, Copy, PartialEq)]
enum Element {
    Root,
    /// With whether its edges are directed, unless they say otherwise.
    Graph(Option<bool>),
    NodeOrEdge,
    /// Whatever it holds is no part of the graph.
    Data,
}

#[derive(Default)]
struct Document {
    sink: Sink,
    open: Vec<Element>,
    graphs: usize,
    /// Whether any edge is directed, once anything has said so or not.
    directed: Option<bool>,
}

pub(in crate::read) fn read(text: &str) -> Result<Reading> {
    let (mut reader, mut document, places) =
        (Reader::from_str(text), Document::default(), Tokens::new(text));
    loop {
        let place = reader.buffer_position() as usize;
        let fault = |cause| places.fault_at(place, cause);
        match reader.read_event() {
            Ok(Event::Start(tag)) => {
                let element = document.enter(&tag).map_err(fault)?;
                document.open.push(element);
            }
            Ok(Event::Empty(tag)) => _ = document.enter(&tag).map_err(fault)?,
            Ok(Event::End(_)) => _ = document.open.pop(),
            Ok(Event::Eof) if document.open.is_empty() => break,
            Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_))
                if reader.buffer_position() as usize >= text.len() =>
            {
                return Err(fault("the file is cut off: an element is not closed".to_owned()));
            }
            Err(error) => return Err(fault(format!("this is not well-formed XML: {error}"))),
            Ok(_) => {}
        }
    }
    if document.graphs == 0 {
        return Err(Fault::whole("this XML file holds no GraphML graph"));
    }
    let directed = document.directed.map(|directed| (directed, "its edgedefault or edges"));
    Ok(Reading::new("GraphML", document.sink, directed, Tally::default()))
}

impl Document {
    #[inline(always)]
    fn enter(&mut self, tag: &BytesStart) -> Result<Element, String> {
        if self.open.len() >= DEEPEST {
            return Err(format!("the nesting is deeper than the limit of {DEEPEST}"));
        }
        let name = tag.local_name().into_inner();
        Ok(match (self.open.last(), name) {
            (Some(&Element::Graph(default)), "edge") => {
                let [Some(from), Some(to), own] =
                    attributes(tag, ["source", "target", "directed"])?
                else {
                    return Err("this edge lacks a source or a target".to_owned());
                };
                let directed = own.map(|own| matches!(&*own, "true" | "True" | "1")).or(default);
                self.directed = self.directed.max(directed);
                self.sink.push_names(&from, &to);
                if directed != Some(true) {
                    self.sink.mark_two_way();
                }
                Element::NodeOrEdge
            }
            (Some(Element::Graph(_)), "node") => {
                let [Some(id)] = attributes(tag, ["id"])? else {
                    return Err("this node has no id".to_owned());
                };
                self.sink.push_names(&id, &id);
                Element::NodeOrEdge
            }
            (Some(Element::Graph(_)), "hyperedge") => {
                return Err(
                    "a hyperedge joins many nodes, and cannot be read as an edge".to_owned()
                );
            }
            (Some(&parent @ (Element::Root | Element::NodeOrEdge)), "graph") => {
                self.graphs += usize::from(parent == Element::Root);
                if self.graphs > 1 {
                    return Err(
                        "a second graph starts here; save each in a file of its own".to_owned()
                    );
                }
                let [default] = attributes(tag, ["edgedefault"])?;
                let outer = self.open.iter().rev().find_map(|element| {
                    if let Element::Graph(outer) = element { *outer } else { None }
                });
                let directed =
                    default.map(|default| default.eq_ignore_ascii_case("directed")).or(outer);
                self.directed = self.directed.max(directed);
                Element::Graph(directed)
            }
            (None, "graphml") => Element::Root,
            (None, _) => {
                return Err(format!(
                    "this is XML that starts with <{name}>, not GraphML; export the graph as GraphML or CSV"
                ));
            }
            _ => Element::Data,
        })
    }
}

#[inline(always)]
fn attributes<'t, const N: usize>(
    tag: &'t BytesStart,
    names: [&str; N],
) -> Result<[Option<Cow<'t, str>>; N], String> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute =
            attribute.map_err(|error| format!("this is not well-formed XML: {error}"))?;
        if let Some(at) = names.iter().position(|name| *name == attribute.key.into_inner()) {
            let value = attribute
                .normalized_value(XmlVersion::Explicit1_0)
                .map_err(|error| format!("this is not well-formed XML: {error}"))?;
            check_name(&value).map_err(|flaw| flaw.about("this line").cause)?;
            values[at] = Some(value);
        }
    }
    Ok(values)
}
