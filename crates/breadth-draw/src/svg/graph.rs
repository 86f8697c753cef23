//! A graph in layers, from left to right, with each name in a box of its own.

use maud::{Markup, html};
use unicode_width::UnicodeWidthStr;

use super::extras::Extras;
use super::pixel::Pixel;
use crate::diagram::{Diagram, label};
use crate::layers::arrange;

/// In pixels. A character of the figure's font is about this wide.
const CHARACTER: i64 = 8;
const BOX_HEIGHT: i64 = 22;
const BOX_PADDING: i64 = 16;
const MARGIN: i64 = 14;
const HEADINGS: i64 = 44;
/// A longer name is cut short. Pointing at it shows it whole.
const LONGEST_NAME: usize = 32;
/// In characters.
const NARROWEST_BOX: usize = 3;
/// Few rows can have air between them, so they are spread over this height, within limits.
const PREFERRED_HEIGHT: i64 = 400;
const LEAST_PITCH: i64 = 26;
const MOST_PITCH: i64 = 56;
/// Many rows need a wide gap between columns for their edges to fan out.
const GAP_PER_ROW: i64 = 3;
const LEAST_GAP: i64 = 48;
const MOST_GAP: i64 = 160;

struct Layout {
    /// The middle of the left side of each box, and its width.
    boxes: Vec<(Pixel, i64)>,
    /// The space between two columns.
    gap: i64,
}

pub(super) fn draw(
    diagram: &Diagram,
    lesson: Option<&Extras>,
    fill: impl Fn(u32) -> Option<String>,
) -> (Pixel, Markup) {
    let visits = &diagram.visits;
    let names: Vec<_> = visits.iter().map(|visit| label(visit.name)).collect();
    let shown: Vec<_> = names.iter().map(|name| shortened(name)).collect();
    let (columns, rows) = arrange(visits);
    let tallest = columns.iter().map(Vec::len).max().unwrap_or(0) as i64;
    let pitch = (PREFERRED_HEIGHT / tallest.max(1)).clamp(LEAST_PITCH, MOST_PITCH);
    let gap = (GAP_PER_ROW * tallest).clamp(LEAST_GAP, MOST_GAP);
    let heading = |distance| match lesson {
        Some(lesson) => (lesson.heading)(distance),
        None => distance.to_string(),
    };

    let mut layout = Layout { boxes: vec![([0; 2], 0); visits.len()], gap };
    let mut left = MARGIN;
    for column in &columns {
        let characters =
            column.iter().map(|&at| shown[at].width()).max().unwrap_or(0).max(NARROWEST_BOX);
        let width = characters as i64 * CHARACTER + BOX_PADDING;
        for &at in column {
            layout.boxes[at] = ([left, HEADINGS + (rows[at] * pitch as f64) as i64], width);
        }
        left += width + gap;
    }
    let bottom = layout.boxes.iter().map(|([_, y], _)| y + BOX_HEIGHT).max().unwrap_or(0);
    let body = html! {
        @for column in &columns {
            @let ([x, _], width) = layout.boxes[column[0]];
            text.heading x=(x + width / 2) y="14" { (heading(visits[column[0]].distance)) }
        }
        @if let Some(lesson) = lesson {
            @for &edge in lesson.edges {
                path.edge.directed[lesson.directed] d=(layout.curve(edge))
                    id={ "e" (edge[0]) "-" (edge[1]) } {}
            }
        }
        @for link in diagram.links() {
            path.link.directed id={ "e" (link[1]) } d=(layout.curve(link)) {}
        }
        @for (at, &([x, y], width)) in layout.boxes.iter().enumerate() {
            g.vertex id={ "v" (at) } fill=[fill(visits[at].distance)] {
                title { (names[at]) }
                rect x=(x) y=(y - BOX_HEIGHT / 2) width=(width) height=(BOX_HEIGHT) rx="11" {}
                text x=(x + width / 2) y=(y) { (shown[at]) }
            }
        }
    };
    // In a lesson, edges within the last column bow out to its right.
    let unused_gap = if lesson.is_some() { gap / 4 } else { gap - MARGIN };
    ([left - unused_gap, bottom], body)
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(LONGEST_NAME) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

impl Layout {
    /// The path of an edge. One within a column bows out to its right, and one that leads back
    /// sags, which keeps it off the edge that leads forth.
    fn curve(&self, edge: [usize; 2]) -> String {
        let [([x1, y1], from_width), ([x2, y2], to_width)] = edge.map(|at| self.boxes[at]);
        let half = self.gap / 2;
        let (x1, x2, [pull1, pull2], sag) = match x1.cmp(&x2) {
            std::cmp::Ordering::Less => (x1 + from_width, x2, [half, -half], 0),
            std::cmp::Ordering::Greater => (x1, x2 + to_width, [-half, half], 2 * BOX_HEIGHT),
            std::cmp::Ordering::Equal => {
                let bow = (16 + (y1 - y2).abs() / 6).min(self.gap * 3 / 4);
                (x1 + from_width, x2 + to_width, [bow; 2], 0)
            }
        };
        format!("M{x1} {y1}C{} {} {} {} {x2} {y2}", x1 + pull1, y1 + sag, x2 + pull2, y2 + sag)
    }
}
