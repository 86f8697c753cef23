//! The columns and rows of each result.

use std::io;

use breadth::survey::{Centrality, Components};
use breadth::write::{Cell, Figure, Kind, Output};
use breadth::{Answers, Census, Depth, Matrix, NONE, Name, Pairs, Stats, Trace, Tree, Visit};
use breadth_core::memory::zeroed;

/// `vertex, distance, parent`, and with several sources `source`, the nearest one. The vertices
/// among the first `positions_to_list` that were not reached follow, with empty cells.
pub fn tree(output: &mut Output, tree: &Tree, positions_to_list: usize) -> io::Result<()> {
    let has_several_sources = tree.widths().first() > Some(&1);
    let nearest_source = has_several_sources.then(|| tree.nearest_sources());
    let mut table = output.tree(has_several_sources)?;
    table.rows(
        tree.row_count(),
        #[inline(always)]
        |at| {
            let row = tree.row(at);
            let source = nearest_source.as_ref().map(|source_of| source_of(at));
            Some([
                Cell::Name(row.vertex),
                Cell::Count(row.distance.into()),
                row.parent.into(),
                source.into(),
            ])
        },
    )?;
    table.rows(positions_to_list, |position| {
        tree.unreached(position as u32).map(|name| [Cell::Name(name)])
    })?;
    table.finish()
}

/// `from, to, distance`, and `path` if the answers have paths.
pub fn pairs(output: &mut Output, pairs: &Pairs, answers: &Answers) -> io::Result<()> {
    let mut columns = vec![("from", Kind::Name), ("to", Kind::Name), ("distance", Kind::Count)];
    if answers.paths.is_some() {
        columns.push(("path", Kind::Name));
    }
    let mut table = output.table(&columns)?;
    table.rows(pairs.len(), |at| {
        let [from, to] = pairs.get(at).map(Cell::Name);
        let distance = answers.distances[at].map_or(Cell::Empty, Cell::Count);
        let path =
            answers.paths.as_ref().map(|paths| &paths[at][..]).filter(|path| !path.is_empty());
        Some([from, to, distance, path.map_or(Cell::Empty, Cell::Path)])
    })?;
    table.finish()
}

/// A row for each source: its name, then a column for each target. The rows are worked out as they
/// are written, and an error of the search comes wrapped in the [`io::Error`].
pub fn matrix(output: &mut Output, mut matrix: Matrix) -> io::Result<()> {
    const CELLS_AT_A_TIME: usize = 1 << 22;
    /// The first rows come soon, for a reader that wants no more.
    const FIRST_ROWS: usize = 16;
    let [height, width] = matrix.shape();
    let headings: Vec<_> = matrix.targets().iter().map(|name| name.to_string()).collect();
    let mut corner = "vertex".to_owned();
    while headings.contains(&corner) {
        corner.push('_');
    }
    let mut columns = vec![(corner.as_str(), Kind::Name)];
    columns.extend(headings.iter().map(|heading| (heading.as_str(), Kind::Count)));
    let mut table = output.table(&columns)?;

    let most_rows = (CELLS_AT_A_TIME / width.max(1)).max(rayon::current_num_threads()).min(height);
    let mut cells = zeroed(most_rows * width);
    let mut written = 0;
    while written < height {
        let rows = (written + FIRST_ROWS).min(most_rows).min(height - written);
        matrix.fill(&mut cells[..rows * width]).map_err(io::Error::other)?;
        let sources = matrix.sources();
        table.rows(rows, |row| {
            let distances = cells[row * width..][..width].iter().map(distance_cell);
            Some([Cell::Name(sources.name(written + row))].into_iter().chain(distances))
        })?;
        written += rows;
    }
    table.finish()
}

#[inline(always)]
fn distance_cell<'w>(&distance: &Depth) -> Cell<'w> {
    if distance == NONE { Cell::Empty } else { Cell::Count(distance.into()) }
}

pub fn stats(output: &mut Output, stats: &Stats) -> io::Result<()> {
    let mut figures = vec![
        Figure::count("vertices", stats.vertices),
        Figure::count("edges", stats.edges),
        Figure::flag("directed", stats.directed),
        Figure::count("components", stats.components),
        Figure::count("largest_component", stats.largest_component),
        Figure::flag("bipartite", stats.bipartite),
    ];
    if let Some(diameter) = stats.diameter {
        figures.push(Figure::count("diameter", diameter.into()));
    }
    if stats.histogram.is_some() {
        figures.push(Figure::real("mean_distance", stats.mean_distance()));
    }
    output.figures(&figures, stats.histogram.as_deref())
}

/// `vertex, component`.
pub fn components(output: &mut Output, census: &Census, components: &Components) -> io::Result<()> {
    let vertices = census.vertices();
    let mut table = output.table(&[("vertex", Kind::Name), ("component", Kind::Count)])?;
    table.rows(vertices.len(), |at| {
        Some([Cell::Name(vertices.name(at)), Cell::Count(components.labels[at].into())])
    })?;
    table.finish()
}

/// `vertex, closeness, harmonic, eccentricity`.
pub fn centrality(
    output: &mut Output,
    census: &Census,
    centrality: &[Centrality],
) -> io::Result<()> {
    let vertices = census.vertices();
    let mut table = output.table(&[
        ("vertex", Kind::Name),
        ("closeness", Kind::Real),
        ("harmonic", Kind::Real),
        ("eccentricity", Kind::Count),
    ])?;
    table.rows(vertices.len(), |at| {
        Some([
            Cell::Name(vertices.name(at)),
            Cell::Real(centrality[at].closeness(vertices.len())),
            Cell::Real(centrality[at].harmonic()),
            Cell::Count(centrality[at].eccentricity.into()),
        ])
    })?;
    table.finish()
}

/// `step, event, vertex, parent, distance, queue`. After the events of the search comes an event
/// `path` for each vertex on the path to the goal.
pub fn trace(output: &mut Output, trace: &Trace) -> io::Result<()> {
    /// A row is as long as the queue, so only so many are formatted at a time.
    const ROWS_AT_A_TIME: usize = 1 << 12;
    let mut table = output.table(&[
        ("step", Kind::Count),
        ("event", Kind::Name),
        ("vertex", Kind::Name),
        ("parent", Kind::Name),
        ("distance", Kind::Count),
        ("queue", Kind::Name),
    ])?;
    let names: Vec<_> = trace.reached.iter().map(|visit| visit.name).collect();
    let path = trace.path();
    let row = |at: usize| {
        let (event, vertex, queue) = match trace.steps.get(at) {
            Some(step) => (step.event.name(), step.vertex.into(), step.queue()),
            None => ("path", path[at - trace.steps.len()], trace.waiting()),
        };
        let Visit { name, distance, parent } = trace.reached[vertex];
        Some([
            Cell::Count(at as u64 + 1),
            Cell::Name(Name::Text(event)),
            Cell::Name(name),
            parent.map(|parent| names[parent]).into(),
            Cell::Count(distance.into()),
            Cell::Path(&names[queue]),
        ])
    };
    let count = trace.steps.len() + path.len();
    for first in (0..count).step_by(ROWS_AT_A_TIME) {
        table.rows(ROWS_AT_A_TIME.min(count - first), |at| row(first + at))?;
    }
    table.finish()
}
