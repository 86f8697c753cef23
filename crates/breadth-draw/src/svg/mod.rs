//! A diagram as SVG. The templates escape all text.
//!
//! Vertex `n` is the group `vn`, and the edge from its parent is the path `en`. A lesson's script
//! finds them by those ids.

mod board;
mod graph;

use breadth::{Error, Query, World};
use maud::{Markup, PreEscaped, html};

use crate::diagram::Diagram;
use crate::palette::shade;

const STYLE: &str = include_str!("../../page/figure.css");

/// A point, in pixels from the top left.
type Place = [i64; 2];

/// What a lesson adds to its tree.
pub(crate) struct Extras<'e> {
    /// Edges between the diagram's vertices, to be drawn faintly.
    pub(crate) edges: &'e [[usize; 2]],
    pub(crate) directed: bool,
    /// Over the column of a distance.
    pub(crate) heading: &'e dyn Fn(u32) -> String,
}

pub(crate) fn picture(world: &World, query: &Query, diagram: &Diagram) -> Result<String, Error> {
    Ok(figure(world, query, diagram, None)? + "\n")
}

/// With `lesson`, the vertices are left white for a script to colour.
pub(crate) fn figure(
    world: &World,
    query: &Query,
    diagram: &Diagram,
    lesson: Option<&Extras>,
) -> Result<String, Error> {
    let farthest = diagram.visits.last().map_or(0, |visit| visit.distance).max(1);
    let fill = |distance: u32| {
        lesson.is_none().then(|| format!("#{:x}", shade(f64::from(distance) / f64::from(farthest))))
    };
    let ([width, height], body): (Place, Markup) = match world.board() {
        Some(board) => board::draw(board, query, diagram, fill)?,
        None => graph::draw(diagram, lesson, fill),
    };
    let svg = html! {
        svg.figure.route[diagram.is_route] xmlns="http://www.w3.org/2000/svg" role="img"
            width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } {
            style { (PreEscaped(STYLE)) }
            marker #arrow viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8"
                markerUnits="userSpaceOnUse" orient="auto" { path d="M0 0L8 4L0 8z" {} }
            rect.paper width="100%" height="100%" {}
            (body)
        }
    };
    Ok(svg.into_string())
}
