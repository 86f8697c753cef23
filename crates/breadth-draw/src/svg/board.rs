//! The board or maze itself, with a number on each cell of the tree or the route.

use breadth::{Board, Error, Name, Query};
use maud::{Markup, html};

use super::pixel::Pixel;
use crate::diagram::Diagram;
use crate::view::{Mark, View};

/// A board with a longer side is cut down to the part that holds the result.
const LONGEST_WHOLE_SIDE: u32 = 64;
/// In pixels.
const CELL: i64 = 40;
const RULER: i64 = 28;
/// A larger number needs a smaller font to fit its cell.
const LARGEST_SHORT_NUMBER: u32 = 999;

pub(super) fn draw(
    board: &Board,
    query: &Query,
    diagram: &Diagram,
    fill: impl Fn(u32) -> Option<String>,
) -> Result<(Pixel, Markup), Error> {
    let numbers = diagram.visits.iter().map(|visit| (visit.name, visit.distance));
    let view = View::of_names(board, query, numbers, LONGEST_WHOLE_SIDE)?;
    let [width, height] = [view.width(), view.height()].map(|cells| cells as i64 * CELL);
    let positions: Vec<usize> =
        diagram.visits.iter().filter_map(|visit| view.position(board.point(visit.name)?)).collect();
    let middle = |at: usize| {
        [positions[at] % view.width(), positions[at] / view.width()]
            .map(|cell| cell as i64 * CELL + CELL / 2)
    };
    // A tour comes back to some cells, which keep their first number.
    let is_first = |&at: &usize| view.numbers[positions[at]] == diagram.visits[at].distance;
    let body = html! {
        pattern #squares width=(2 * CELL) height=(2 * CELL) patternUnits="userSpaceOnUse"
            y=((view.rows.end & 1) as i64 * CELL) {
            path.dark d={ "M" (CELL) " 0h" (CELL) "v" (CELL) "H0v" (CELL) "h" (CELL) "z" } {}
        }
        g transform={ "translate(" (RULER) " " (RULER) ")" } {
            (rulers(&view))
            rect.board width=(width) height=(height) {}
            path.wall d=(runs(&view, Mark::Wall)) {}
            path.obstacle d=(runs(&view, Mark::Obstacle)) {}
            @for link in diagram.links() {
                @let [[x1, y1], [x2, y2]] = link.map(middle);
                path.link id={ "e" (link[1]) } d={ "M" (x1) " " (y1) "L" (x2) " " (y2) } {}
            }
            @for at in (0..positions.len()).filter(is_first) {
                @let [x, y] = middle(at);
                @let visit = &diagram.visits[at];
                g.vertex.cell.long[visit.distance > LARGEST_SHORT_NUMBER] id={ "v" (at) } fill=[fill(visit.distance)] {
                    title { (visit.name) }
                    circle cx=(x) cy=(y) r="14" {}
                    text x=(x) y=(y) { (visit.distance) }
                }
            }
        }
    };
    Ok(([width + RULER * 3 / 2, height + RULER * 3 / 2], body))
}

/// The names of the columns along the top, and of the rows down the left.
fn rulers(view: &View) -> Markup {
    let along = |(at, _): (usize, i128)| at as i64 * CELL + CELL / 2;
    let part = |point: [i128; 2], axis: usize| match view.board.name(point) {
        Name::Square { file, .. } if axis == 0 => char::from(file).to_string(),
        Name::Square { rank, .. } => rank.to_string(),
        // The last digits tell neighbours apart, and more would not fit.
        _ => (point[axis] % 1000).to_string(),
    };
    html! {
        @for column in view.columns.clone().enumerate() {
            text.heading x=(along(column)) y=(-RULER / 2) { (part([column.1, view.rows.start], 0)) }
        }
        @for row in view.rows.clone().enumerate() {
            text.heading x=(-RULER / 2) y=(along(row)) { (part([view.columns.start, row.1], 1)) }
        }
    }
}

/// One path for all the cells with `mark`, as a rectangle for each run in a row.
fn runs(view: &View, mark: Mark) -> String {
    let mut path = String::new();
    for row in 0..view.height() {
        let y = row as i64 * CELL;
        let mut x = 0;
        for run in view.marks(row).chunk_by(|a, b| a == b) {
            let length = run.len() as i64 * CELL;
            if run[0] == mark {
                path += &format!("M{x} {y}h{length}v{CELL}H{x}z");
            }
            x += length;
        }
    }
    path
}
