//! A lesson for a terminal: a few lines for each vertex that leaves the queue.

use anstyle::{AnsiColor, Style};
use breadth::states::Event;

use super::content::Lesson;

/// The textbook's gray and black, in colours that show on any background.
const GRAY: Style = AnsiColor::Yellow.on_default();
const BLACK: Style = AnsiColor::Blue.on_default();
const ASIDE: Style = Style::new().dimmed();
const LEAD: Style = Style::new().bold();

impl Lesson<'_> {
    /// The lesson in lines of text, with ANSI colours.
    pub fn narration(&self) -> String {
        let mut text = String::new();
        let mut line = |style: Style, indent: usize, words: String| {
            text += &format!("{:indent$}{style}{words}{style:#}\n", "");
        };
        let list = |vertices: &[usize]| {
            self.captions.list(vertices.iter().map(|&at| self.names[at].clone()), vertices.len())
        };
        for turn in self.trace.steps.chunk_by(|_, next| next.event != Event::Dequeue) {
            let first = turn[0];
            let last = turn[turn.len() - 1];
            let distance = self.trace.reached[usize::from(first.vertex)].distance;
            let tell = |key, event, distance: u32| {
                let vertices = turn.iter().filter(|step| step.event == event);
                let vertices: Vec<_> = vertices.map(|step| step.vertex.into()).collect();
                if vertices.is_empty() {
                    return None;
                }
                let values = [
                    ("v", list(&vertices)),
                    ("d", distance.to_string()),
                    ("queue", list(&last.queue().collect::<Vec<_>>())),
                ];
                Some(self.captions.say(key, &values))
            };
            if first.event == Event::Discover {
                line(GRAY, 0, tell("told_source", Event::Discover, 0).unwrap_or_default());
                continue;
            }
            for (key, event, distance, style, indent) in [
                ("told_dequeue", Event::Dequeue, distance, LEAD, 0),
                ("told_discover", Event::Discover, distance + 1, GRAY, 2),
                ("told_skip", Event::Skip, distance, ASIDE, 2),
                ("told_finish", Event::Finish, distance, BLACK, 2),
            ] {
                if let Some(words) = tell(key, event, distance) {
                    line(style, indent, words);
                }
            }
        }
        for words in self.ending() {
            line(LEAD, 0, words);
        }
        text
    }
}
