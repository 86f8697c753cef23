//! A scene as text. Colour only repeats what the characters say.

use anstyle::{AnsiColor, Style};
use breadth::{Depth, Error, Name};

use crate::scene::{Mark, Scene, View};

/// A drawing wider than this gives each cell one character.
const COLUMNS: usize = 120;
/// A board with a longer side is cut down to the part that holds the result.
const WHOLE: u32 = 200;
/// From near to far.
const HUES: [AnsiColor; 5] =
    [AnsiColor::Green, AnsiColor::Cyan, AnsiColor::Blue, AnsiColor::Magenta, AnsiColor::Red];

impl Scene<'_> {
    /// The scene in lines of text, with ANSI colours.
    pub fn text(&self) -> Result<String, Error> {
        let view = self.view(WHOLE)?;
        let digits = view.highest.to_string().len();
        let cell = if view.width() * (digits + 1) <= COLUMNS { digits + 1 } else { 1 };
        let name = |x, y| self.board.name([x, y]);
        let rank = |y| {
            if let Name::Square { rank, .. } = name(0, y) {
                rank.to_string()
            } else {
                String::new()
            }
        };
        let gutter = rank(view.rows.start).len();

        let mut text = String::new();
        if gutter == 0
            && self.board.grid().size().is_none_or(|[width, height]| {
                view.marks.len() as u64 != u64::from(width) * u64::from(height)
            })
        {
            text += &format!(
                "from {} to {}\n",
                name(view.columns.start, view.rows.start),
                name(view.columns.end - 1, view.rows.end - 1)
            );
        }
        for (y, marks) in view.rows.clone().zip(view.marks.chunks(view.width())) {
            text += &format!("{:>gutter$}", rank(y));
            for run in marks.chunk_by(|a, b| a == b) {
                let (style, glyph) = self.glyph(&view, run[0], cell);
                text += &format!("{style}{}{style:#}", format!("{glyph:>cell$}").repeat(run.len()));
            }
            text.push('\n');
        }
        if gutter > 0 {
            text += &" ".repeat(gutter);
            text.extend(
                view.columns.clone().map(|x| format!("{:>cell$}", char::from(b'a' + x as u8))),
            );
            text.push('\n');
        }
        Ok(text)
    }

    /// What shows `mark` in a cell that is `cell` characters wide.
    fn glyph(&self, view: &View, mark: Mark, cell: usize) -> (Style, String) {
        let hue = |number: Depth| {
            HUES[number as usize * HUES.len() / (view.highest as usize + 1)].on_default().bold()
        };
        match mark {
            Mark::Open => (Style::new().dimmed(), ".".to_owned()),
            Mark::Wall => (Style::new(), "#".repeat(cell)),
            Mark::Obstacle => (AnsiColor::Yellow.on_default(), "x".to_owned()),
            Mark::Number(number) if cell > 1 => (hue(number), number.to_string()),
            Mark::Number(0) => (hue(0), "S".to_owned()),
            Mark::Number(number) if !self.is_route => (hue(number), (number % 10).to_string()),
            Mark::Number(number) => {
                (hue(number), if number == view.highest { "E" } else { "*" }.to_owned())
            }
        }
    }
}
