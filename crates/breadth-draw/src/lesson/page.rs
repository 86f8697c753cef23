//! A lesson as one page. Its script replays the trace, and searches nothing itself.

use std::collections::{BTreeSet, HashSet};

use breadth::states::Event;
use breadth::{Direction, Error, Visit};
use maud::html;
use serde_json::json;

use super::captions::fill;
use super::content::Lesson;
use crate::diagram::{Diagram, label};
use crate::svg::{Extras, figure};

/// More edges than this would only blacken the picture, so then it shows the tree alone.
const MOST_EDGES: usize = 3000;

impl Lesson<'_> {
    /// The lesson as HTML that needs no other file and no network.
    pub fn page(&self) -> Result<String, Error> {
        let figure = self.figure()?;
        let captions = &self.captions;
        let title = captions.say("title", &[("v", self.names[0].clone())]);
        Ok(fill(include_str!("../../page/lesson.html"), |blank| match blank {
            "style" => include_str!("../../page/lesson.css").to_owned(),
            "script" => include_str!("../../page/lesson.js").to_owned(),
            "figure" => figure.clone(),
            // Inside a script element only `<` can end the text.
            "data" => self.data().to_string().replace('<', "\\u003c"),
            "title" => html! { (title) }.into_string(),
            "unreached" => html! { (self.unreached()) }.into_string(),
            key => html! { (captions.0[key]) }.into_string(),
        }))
    }

    fn figure(&self) -> Result<String, Error> {
        let graph = self.world.network().map(|network| network.graph());
        let directed = graph.is_some_and(|graph| graph.is_directed())
            && self.query.direction != Some(Direction::Both);
        let mut edges = BTreeSet::new();
        for step in &self.trace.steps {
            if matches!(step.event, Event::Discover | Event::Skip)
                // The vertex that left the queue last is the one being looked at.
&& let Some(from) = step.queue().start.checked_sub(1)
                && edges.len() <= MOST_EDGES
            {
                let to = usize::from(step.vertex);
                edges.insert(if directed { [from, to] } else { [from.min(to), from.max(to)] });
            }
        }
        let edges = if edges.len() > MOST_EDGES { Vec::new() } else { Vec::from_iter(edges) };
        let heading = |distance: u32| self.captions.say("layer", &[("d", distance.to_string())]);
        let diagram = Diagram { visits: self.trace.reached.clone(), is_route: false };
        let extras = Extras { edges: &edges, directed, heading: &heading };
        figure(self.world, self.query, &diagram, Some(&extras))
    }

    /// A sentence on the vertices of a graph that the picture leaves out.
    fn unreached(&self) -> String {
        let Some(network) = self.world.network() else { return String::new() };
        let all = network.graph().vertex_count();
        let reached: HashSet<_> = self.trace.reached.iter().map(|visit| visit.name).collect();
        let others = (0..all as u32).map(|vertex| network.name(vertex));
        let others = others.filter(|name| !reached.contains(name)).map(label);
        match all - reached.len() {
            0 => String::new(),
            count => self.captions.say("unreached", &[("v", self.captions.list(others, count))]),
        }
    }

    /// The vertex of each step, and for each vertex the steps at which it is discovered, leaves
    /// the queue and is finished. Any other step is a skip.
    fn data(&self) -> serde_json::Value {
        let trace = self.trace;
        let steps_of = |event| {
            let numbered = (1..).zip(&trace.steps).filter(|(_, step)| step.event == event);
            numbered.map(|(number, _)| number).collect::<Vec<u32>>()
        };
        let column = |of: fn(&Visit) -> Option<usize>| Vec::from_iter(trace.reached.iter().map(of));
        json!({
            "names": self.names,
            "distances": column(|visit| Some(visit.distance as usize)),
            "parents": column(|visit| visit.parent),
            "discovered": steps_of(Event::Discover),
            "dequeued": steps_of(Event::Dequeue),
            "finished": steps_of(Event::Finish),
            "steps": differences(trace.steps.iter().map(|step| step.vertex.into())),
            "goal": trace.path().last(),
            "ending": self.ending(),
            "captions": self.captions.0,
        })
    }
}

/// Each number as its difference from the last, in letters of five bits from `?` on, the lowest
/// first. The first bit is the sign, and a sixth says that more letters follow.
///
/// In a dense graph neighbours follow one another closely, so a step takes one letter.
fn differences(numbers: impl Iterator<Item = i32>) -> String {
    const FIRST_LETTER: u8 = b'?';
    /// The sixth bit, which is also the number of values in the five below it.
    const MORE: u32 = 1 << 5;
    let mut text = String::new();
    let mut last = 0;
    for number in numbers {
        let mut bits = (number - last).unsigned_abs() << 1 | u32::from(number < last);
        while bits >= MORE {
            text.push(char::from(FIRST_LETTER + (MORE + bits % MORE) as u8));
            bits /= MORE;
        }
        text.push(char::from(FIRST_LETTER + bits as u8));
        last = number;
    }
    text
}
