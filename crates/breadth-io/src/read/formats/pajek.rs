//! Pajek networks (Batagelj and Mrvar): numbered vertices with labels, then sections of edges.

use breadth_core::graph::Vertex;

use crate::names::Texts;
use crate::problem::Problem;
use crate::read::cursor::{Cursor, Line, each_line};
use crate::read::fault::{Fault, Result, save_each_apart};
use crate::read::input::{Input, name_text};
use crate::read::reading::{Reading, check_count};
use crate::read::scan::Tally;
use crate::read::sink::Sink;

#[derive(Clone, Copy, Default, PartialEq)]
enum Section {
    /// One that says nothing about edges, such as a partition.
    #[default]
    Other,
    Vertices,
    Pairs {
        one_way: bool,
    },
    Lists {
        one_way: bool,
    },
    Matrix,
}

#[derive(Default)]
struct Pajek {
    section: Section,
    /// From `*Vertices` on.
    sink: Option<Sink>,
    vertices: u64,
    /// In a network of two modes, the number of vertices in the first.
    first_mode: u64,
    labels: Texts,
    labelled: Vec<Vertex>,
    /// The values of the last matrix, if there is one.
    values: Option<u64>,
    /// In a project file, what follows a network has `*Vertices` lines of its own.
    past_network: bool,
}

pub(in crate::read) fn read(mut input: Input) -> Result<Reading> {
    let mut pajek = Pajek::default();
    let mut tally = Tally::default();
    each_line(&mut input, &mut tally, |line| match line.peek() {
        None | Some(b'%') => Ok(Line::PassedOver),
        Some(b'*') => pajek.start_section(line),
        _ => pajek.take(line),
    })?;
    let [rows, columns] = pajek.matrix_size();
    if let Some(values) = pajek.values {
        check_count(tally.lines, rows * columns, values, ["matrix value", "matrix values"])?;
    }
    if pajek.section == Section::Vertices {
        return Err(Fault::at(
            tally.lines,
            "the file is cut off: it ends before any *Arcs or *Edges",
        ));
    }
    let Pajek { sink, labels, labelled, vertices, .. } = pajek;
    let mut sink = sink.ok_or_else(|| Fault::whole("a Pajek file needs a *Vertices line"))?;
    let by_label = match in_vertex_order(&labels, &labelled, vertices) {
        Some(labels) => sink.rename(labels),
        None => false,
    };
    let kind = if by_label { "Pajek, by label" } else { "Pajek, by id" };
    let directed = sink.one_way() > 0;
    let reason = if directed { "its *Arcs" } else { "its *Edges" };
    Ok(Reading::new(kind, sink, Some((directed, reason)), tally))
}

/// The `labels` of the vertices `labelled`, in order, if each of all `vertices` has exactly one.
fn in_vertex_order(labels: &Texts, labelled: &[Vertex], vertices: u64) -> Option<Texts> {
    let mut order: Vec<_> = (0..labelled.len()).collect();
    order.sort_unstable_by_key(|&at| labelled[at]);
    let is_one_each = order.len() as u64 == vertices
        && (0..).zip(&order).all(|(vertex, &at)| labelled[at] == vertex);
    if is_one_each { Some(order.iter().map(|&at| labels.get(at)).collect()) } else { None }
}

impl Pajek {
    fn matrix_size(&self) -> [u64; 2] {
        if self.first_mode == 0 {
            [self.vertices; 2]
        } else {
            [self.first_mode, self.vertices - self.first_mode]
        }
    }

    fn start_section(&mut self, line: &mut Cursor) -> Result<Line, Problem> {
        self.section = match &line.word().to_ascii_lowercase()[1..] {
            b"vertices" if self.past_network => Section::Other,
            b"network" | b"vertices" if self.sink.is_some() => {
                return Err(Problem::from("starts a second network").with(save_each_apart()));
            }
            b"network" => Section::Other,
            b"vertices" => {
                self.vertices = line.count()?;
                self.first_mode = line.count().unwrap_or(0).min(self.vertices);
                self.sink = Some(
                    Sink::of_numbered(self.vertices)
                        .map_err(|fault| fault.into_problem().about("gives"))?,
                );
                Section::Vertices
            }
            b"arcs" => Section::Pairs { one_way: true },
            b"edges" => Section::Pairs { one_way: false },
            b"arcslist" => Section::Lists { one_way: true },
            b"edgeslist" => Section::Lists { one_way: false },
            b"matrix" => {
                self.values = Some(0);
                Section::Matrix
            }
            b"partition" | b"vector" | b"permutation" | b"cluster" | b"hierarchy" => {
                self.past_network = true;
                Section::Other
            }
            _ => return Err("starts no section that Pajek has".into()),
        };
        Ok(Line::Used)
    }

    #[inline(always)]
    fn take(&mut self, line: &mut Cursor) -> Result<Line, Problem> {
        let [rows, columns] = self.matrix_size();
        let sink = self.sink.as_mut().ok_or("comes before *Vertices")?;
        let mut push = |edge, one_way: bool| {
            sink.push_vertices(edge);
            if !one_way {
                sink.mark_two_way();
            }
        };
        match self.section {
            Section::Other => return Ok(Line::PassedOver),
            Section::Vertices => {
                self.labelled.push(line.vertex(self.vertices)?);
                self.labels.push("", name_text(line.label()?)?);
            }
            Section::Pairs { one_way } => {
                push([line.vertex(self.vertices)?, line.vertex(self.vertices)?], one_way)
            }
            Section::Lists { one_way } => {
                let from = line.vertex(self.vertices)?;
                while line.peek().is_some() {
                    push([from, line.vertex(self.vertices)?], one_way);
                }
            }
            Section::Matrix => {
                let at = self.values.get_or_insert(0);
                while line.peek().is_some() {
                    if line.nonzero()? && *at < rows * columns {
                        let row = *at / columns;
                        let column = self.first_mode + *at % columns;
                        push([row as Vertex, column as Vertex], self.first_mode == 0);
                    }
                    *at += 1;
                }
            }
        }
        Ok(Line::Used)
    }
}
