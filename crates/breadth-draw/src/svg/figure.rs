//! The `<svg>` element round a board or a graph.

use breadth::{Error, Query, World};
use maud::{PreEscaped, html};

use super::extras::Extras;
use super::{board, graph};
use crate::diagram::Diagram;
use crate::palette::shade;

const STYLE: &str = include_str!("../../page/figure.css");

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
        if lesson.is_some() {
            return None;
        }
        Some(format!("#{:x}", shade(f64::from(distance) / f64::from(farthest))))
    };
    let ([width, height], body) = match world.board() {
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
