//! A board as text. Colour only repeats what the characters say.

use anstyle::{AnsiColor, Style};
use breadth::{Depth, Name};

use crate::view::{Mark, View};

/// A board with a longer side is cut down to the part that holds the result.
pub(crate) const LONGEST_WHOLE_SIDE: u32 = 200;
/// A drawing wider than this gives each cell one character.
const COLUMNS: usize = 120;
/// From near to far.
const HUES: [AnsiColor; 5] =
    [AnsiColor::Green, AnsiColor::Cyan, AnsiColor::Blue, AnsiColor::Magenta, AnsiColor::Red];

pub(crate) fn text(view: &View, is_route: bool) -> String {
    let digits = view.highest.to_string().len();
    let cell = if view.width() * (digits + 1) <= COLUMNS { digits + 1 } else { 1 };
    let name = |x, y| view.board.name([x, y]);
    let rank = |y| match name(0, y) {
        Name::Square { rank, .. } => rank.to_string(),
        _ => String::new(),
    };
    let gutter = rank(view.rows.start).len();
    let is_whole = view.board.grid().size() == Some([view.width() as u32, view.height() as u32]);

    let mut text = String::new();
    if gutter == 0 && !is_whole {
        let first = name(view.columns.start, view.rows.start);
        let last = name(view.columns.end - 1, view.rows.end - 1);
        text += &format!("from {first} to {last}\n");
    }
    for (row, y) in view.rows.clone().enumerate() {
        text += &format!("{:>gutter$}", rank(y));
        for run in view.marks(row).chunk_by(|a, b| a == b) {
            let (style, glyph) = glyph(run[0], cell, view.highest, is_route);
            text += &format!("{style}{}{style:#}", format!("{glyph:>cell$}").repeat(run.len()));
        }
        text.push('\n');
    }
    if gutter > 0 {
        text += &" ".repeat(gutter);
        text.extend(view.columns.clone().map(|x| format!("{:>cell$}", char::from(b'a' + x as u8))));
        text.push('\n');
    }
    text
}

/// What shows `mark` in a cell that is `cell` characters wide.
fn glyph(mark: Mark, cell: usize, highest: Depth, is_route: bool) -> (Style, String) {
    let hue = |number: Depth| {
        HUES[number as usize * HUES.len() / (highest as usize + 1)].on_default().bold()
    };
    match mark {
        Mark::Open => (Style::new().dimmed(), ".".to_owned()),
        Mark::Wall => (Style::new(), "#".repeat(cell)),
        Mark::Obstacle => (AnsiColor::Yellow.on_default(), "x".to_owned()),
        Mark::Number(number) if cell > 1 => (hue(number), number.to_string()),
        Mark::Number(0) => (hue(0), "S".to_owned()),
        Mark::Number(number) if !is_route => (hue(number), (number % 10).to_string()),
        Mark::Number(number) => (hue(number), if number == highest { "E" } else { "*" }.to_owned()),
    }
}
