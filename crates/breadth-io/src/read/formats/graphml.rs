//! GraphML. Nested graphs are flattened, and data are ignored.

use std::borrow::Cow;
use std::fmt::Display;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::tokens::{DEEPEST, Tokens};
use crate::problem::Problem;
use crate::read::fault::{Fault, Result, save_each_apart};
use crate::read::input::check_name;
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::Sink;
use crate::remedy::Remedy;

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
    has_graph: bool,
    /// Whether any edge is directed, once anything has said so or not.
    directed: Option<bool>,
}

pub(in crate::read) fn read(text: &str) -> Result<Reading> {
    let mut reader = Reader::from_str(text);
    let mut document = Document::default();
    let places = Tokens::new(text);
    loop {
        let place = reader.buffer_position() as usize;
        let fault = |problem: Problem| places.fault_at(place, problem);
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
                return Err(fault("the file is cut off: an element is not closed".into()));
            }
            Err(error) => return Err(fault(malformed(error))),
            Ok(_) => {}
        }
    }
    if !document.has_graph {
        return Err(Fault::whole("this XML file holds no GraphML graph"));
    }
    let directed = document.directed.map(|directed| (directed, "its edgedefault or edges"));
    Ok(Reading::new("GraphML", document.sink, directed, Tally::default()))
}

impl Document {
    #[inline(always)]
    fn enter(&mut self, tag: &BytesStart) -> Result<Element, Problem> {
        if self.open.len() >= DEEPEST {
            return Err(format!("the nesting is deeper than the limit of {DEEPEST}").into());
        }
        let name = tag.local_name().into_inner();
        match (self.open.last(), name) {
            (Some(&Element::Graph(default)), "edge") => self.enter_edge(tag, default),
            (Some(Element::Graph(_)), "node") => self.enter_node(tag),
            (Some(Element::Graph(_)), "hyperedge") => {
                Err("a hyperedge joins many nodes, and cannot be read as an edge".into())
            }
            (Some(Element::Root), "graph") => {
                if self.has_graph {
                    return Err(Problem::from("a second graph starts here").with(save_each_apart()));
                }
                self.has_graph = true;
                self.enter_graph(tag)
            }
            (Some(Element::NodeOrEdge), "graph") => self.enter_graph(tag),
            (None, "graphml") => Ok(Element::Root),
            (None, _) => {
                let cause = format!("this is XML that starts with <{name}>, not GraphML");
                Err(Problem::from(cause).with(Remedy::Do("export the graph as GraphML or CSV")))
            }
            _ => Ok(Element::Data),
        }
    }

    #[inline(always)]
    fn enter_edge(&mut self, tag: &BytesStart, default: Option<bool>) -> Result<Element, Problem> {
        let [Some(from), Some(to), own] = attributes(tag, ["source", "target", "directed"])? else {
            return Err("this edge lacks a source or a target".into());
        };
        let directed = own.map(|own| matches!(&*own, "true" | "True" | "1")).or(default);
        self.directed = self.directed.max(directed);
        self.sink.push_names(&from, &to);
        if directed != Some(true) {
            self.sink.mark_two_way();
        }
        Ok(Element::NodeOrEdge)
    }

    #[inline(always)]
    fn enter_node(&mut self, tag: &BytesStart) -> Result<Element, Problem> {
        let [Some(id)] = attributes(tag, ["id"])? else {
            return Err("this node has no id".into());
        };
        self.sink.push_names(&id, &id);
        Ok(Element::NodeOrEdge)
    }

    /// A nested graph without an `edgedefault` has that of the graph around it.
    fn enter_graph(&mut self, tag: &BytesStart) -> Result<Element, Problem> {
        let [default] = attributes(tag, ["edgedefault"])?;
        let outer = self.open.iter().rev().find_map(|element| match element {
            Element::Graph(outer) => *outer,
            _ => None,
        });
        let directed = default.map(|default| default.eq_ignore_ascii_case("directed")).or(outer);
        self.directed = self.directed.max(directed);
        Ok(Element::Graph(directed))
    }
}

fn malformed(error: impl Display) -> Problem {
    format!("this is not well-formed XML: {error}").into()
}

/// The values of the attributes that have these `names`.
#[inline(always)]
fn attributes<'t, const N: usize>(
    tag: &'t BytesStart,
    names: [&str; N],
) -> Result<[Option<Cow<'t, str>>; N], Problem> {
    let mut values = [const { None }; N];
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(malformed)?;
        if let Some(at) = names.iter().position(|name| *name == attribute.key.into_inner()) {
            let value = attribute.normalized_value(XmlVersion::Explicit1_0).map_err(malformed)?;
            check_name(&value).map_err(|problem| problem.about("this line"))?;
            values[at] = Some(value);
        }
    }
    Ok(values)
}
