//! The DOT language of Graphviz. Attributes and ports are ignored.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::tokens::{DEEPEST, Tokens};
use crate::memory::afford;
use crate::read::fault::Result;
use crate::read::input::check_name;
use crate::read::reading::Reading;
use crate::read::scan::Tally;
use crate::read::sink::Sink;

/// The most edges that one statement between two subgraphs may stand for.
const MOST_EDGES: u64 = 1 << 28;
/// What an edge takes in the sink, and then in the graph.
const BYTES_PER_EDGE: u64 = 16;
/// Setting this bit puts an ASCII letter in lower case.
const LOWER_CASE_BIT: u8 = 0x20;

type Id<'t> = Cow<'t, str>;

/// The nodes on one side of an edge.
enum Operand<'t> {
    Node(Id<'t>),
    /// Ranges of [`Parser::members`].
    Group(Vec<Range<usize>>),
}

struct Parser<'t> {
    tokens: Tokens<'t>,
    sink: Sink,
    directed: bool,
    /// The nodes mentioned inside subgraphs and lists, in order.
    members: Vec<Id<'t>>,
    /// A subgraph that is opened again keeps the nodes that it had.
    subgraphs: HashMap<Id<'t>, Vec<Range<usize>>>,
}

pub(in crate::read) fn read(text: &str) -> Result<Reading> {
    let mut parser = Parser {
        tokens: Tokens::new(text),
        sink: Sink::default(),
        directed: false,
        members: Vec::new(),
        subgraphs: HashMap::default(),
    };
    parser.keyword("strict");
    parser.directed = parser.keyword("digraph");
    if !parser.directed && !parser.keyword("graph") {
        return Err(parser.tokens.expected("graph or digraph"));
    }
    if !parser.peek().starts_with(b"{") {
        parser.id()?;
    }
    parser.body(0)?;
    parser.eat(";");
    if !parser.peek().is_empty() {
        return Err(parser.tokens.expected("the end of the file after one graph"));
    }
    let reason = if parser.directed { "the word digraph" } else { "the word graph" };
    Ok(Reading::new("DOT", parser.sink, Some((parser.directed, reason)), Tally::default()))
}

#[inline(always)]
fn is_letter(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

impl<'t> Parser<'t> {
    /// Skips white space and comments, and returns what follows.
    #[inline(always)]
    fn peek(&mut self) -> &'t [u8] {
        loop {
            match self.tokens.skip_space() {
                [b'/', b'/', ..] => self.tokens.skip_line(),
                [b'/', b'*', rest @ ..] => {
                    let length = memchr::memmem::find(rest, b"*/")
                        .map_or(rest.len(), |end| end + "*/".len());
                    self.tokens.at += "/*".len() + length;
                }
                rest => return rest,
            }
        }
    }

    /// Passes `mark` if it comes next, and says whether it did.
    #[inline(always)]
    fn eat(&mut self, mark: &str) -> bool {
        let found = self.peek().starts_with(mark.as_bytes());
        if found {
            self.tokens.at += mark.len();
        }
        found
    }

    /// As [`Self::eat`], for a whole word in any case.
    #[inline(always)]
    fn keyword(&mut self, word: &str) -> bool {
        let is_next = |(start, rest): (&[u8], &[u8])| {
            start.eq_ignore_ascii_case(word.as_bytes())
                && !rest.first().copied().is_some_and(is_letter)
        };
        let rest = self.peek();
        let found = rest.first().is_some_and(|first| first | LOWER_CASE_BIT == word.as_bytes()[0])
            && rest.split_at_checked(word.len()).is_some_and(is_next);
        if found {
            self.tokens.at += word.len();
        }
        found
    }

    #[inline(always)]
    fn id(&mut self) -> Result<Id<'t>> {
        match self.peek() {
            [b'"', ..] => {
                let mut text = self.quoted()?;
                while self.eat("+") {
                    text.to_mut().push_str(&self.quoted()?);
                }
                Ok(text)
            }
            [b'<', ..] => self.html(),
            // Graphviz splits a name such as 2nd in two, with a warning. Nobody means that.
            rest @ ([b'-', b'0'..=b'9' | b'.', ..] | [b'0'..=b'9' | b'.', ..]) => {
                let in_name = |byte: u8| is_letter(byte) || byte == b'.';
                let length = 1 + rest[1..].iter().take_while(|&&byte| in_name(byte)).count();
                Ok(self.tokens.take(length).into())
            }
            [first, ..] if is_letter(*first) => Ok(self.tokens.take_while(is_letter).into()),
            _ => Err(self.tokens.expected("a name")),
        }
    }

    /// Only `\"` and a backslash that ends a line are escapes.
    #[inline(always)]
    fn quoted(&mut self) -> Result<Id<'t>> {
        let [b'"', inside @ ..] = self.peek() else {
            return Err(self.tokens.expected("a quoted string"));
        };
        let mut length = 0;
        let mut escaped = false;
        loop {
            let step = inside.get(length..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest));
            length +=
                step.ok_or_else(|| self.tokens.fault("a quote opens here and is not closed"))?;
            if inside[length] == b'"' {
                break;
            }
            // A backslash, and the byte after it.
            length += 2;
            escaped = true;
        }
        let text = &self.tokens.take(length + 2)[1..=length];
        let unescape =
            |part: &str| part.replace("\\\"", "\"").replace("\\\r\n", "").replace("\\\n", "");
        Ok(if escaped {
            text.split(r"\\").map(unescape).collect::<Vec<_>>().join(r"\\").into()
        } else {
            text.into()
        })
    }

    fn html(&mut self) -> Result<Id<'t>> {
        let mut depth = 0;
        let end = self.tokens.rest().iter().position(|&byte| {
            depth += i64::from(byte == b'<') - i64::from(byte == b'>');
            depth == 0
        });
        let end = end.ok_or_else(|| self.tokens.fault("a < opens here and is not closed"))?;
        Ok(self.tokens.take(end + 1)[1..end].into())
    }

    #[inline(always)]
    fn attributes(&mut self) -> Result<()> {
        while self.eat("[") {
            while !self.eat("]") {
                self.id()?;
                if self.eat("=") {
                    self.id()?;
                }
                if !self.eat(",") {
                    self.eat(";");
                }
            }
        }
        Ok(())
    }

    fn body(&mut self, depth: usize) -> Result<()> {
        if depth >= DEEPEST {
            return Err(self.tokens.too_deep());
        }
        if !self.eat("{") {
            return Err(self.tokens.expected("{"));
        }
        while !self.eat("}") {
            if self.eat(";") {
                self.attributes()?;
                continue;
            }
            let sets_defaults =
                self.keyword("node") || self.keyword("edge") || self.keyword("graph");
            if !sets_defaults {
                self.statement(depth)?;
            }
            self.attributes()?;
        }
        Ok(())
    }

    #[inline(always)]
    fn statement(&mut self, depth: usize) -> Result<()> {
        let Some(mut from) = self.operand(depth, None)? else { return Ok(()) };
        let mut alone = true;
        while let [b'-', head @ (b'>' | b'-'), ..] = self.peek() {
            if *head == b'>' && !self.directed {
                return Err(self
                    .tokens
                    .fault("-> is a one-way edge, but the file starts with graph, not digraph"));
            }
            self.tokens.at += 2;
            let to = self
                .operand(depth, Some(&from))?
                .ok_or_else(|| self.tokens.fault("an edge leads to a setting"))?;
            self.join(&from, &to, *head == b'-')?;
            from = to;
            alone = false;
        }
        if let Operand::Node(node) = &from
            && alone
        {
            self.sink.push_names(node, node);
        }
        Ok(())
    }

    /// `None` stands for a setting such as `rankdir = LR`.
    #[inline(always)]
    fn operand(&mut self, depth: usize, before: Option<&Operand>) -> Result<Option<Operand<'t>>> {
        // A group declares its nodes at once, and the node before it has to keep its place in the order.
        let declare_before = |sink: &mut Sink| {
            if let Some(Operand::Node(node)) = before {
                sink.push_names(node, node);
            }
        };
        if self.keyword("subgraph") || self.peek().starts_with(b"{") {
            declare_before(&mut self.sink);
            return self.subgraph(depth).map(Some);
        }
        let node = self.node()?;
        if self.eat("=") {
            self.id()?;
            return Ok(None);
        }
        let first = self.members.len();
        if depth > 0 || self.peek().starts_with(b",") {
            self.members.push(node.clone());
        }
        if !self.peek().starts_with(b",") {
            return Ok(Some(Operand::Node(node)));
        }
        while self.eat(",") {
            let node = self.node()?;
            self.members.push(node);
        }
        declare_before(&mut self.sink);
        for node in &self.members[first..] {
            self.sink.push_names(node, node);
        }
        Ok(Some(Operand::Group(std::iter::once(first..self.members.len()).collect())))
    }

    #[inline(always)]
    fn node(&mut self) -> Result<Id<'t>> {
        let node = self.id()?;
        check_name(&node).map_err(|problem| self.tokens.fault(problem.about("this line")))?;
        while self.eat(":") {
            self.id()?;
        }
        Ok(node)
    }

    fn subgraph(&mut self, depth: usize) -> Result<Operand<'t>> {
        let name = if self.peek().starts_with(b"{") { None } else { Some(self.id()?) };
        let first = self.members.len();
        if name.is_none() || self.peek().starts_with(b"{") {
            self.body(depth + 1)?;
        }
        let mut unnamed = Vec::new();
        let ranges = name.map_or(&mut unnamed, |name| self.subgraphs.entry(name).or_default());
        if self.members.len() > first {
            ranges.push(first..self.members.len());
        }
        Ok(Operand::Group(ranges.clone()))
    }

    #[inline(always)]
    fn join(&mut self, from: &Operand<'t>, to: &Operand<'t>, two_way: bool) -> Result<()> {
        let mut push = |from: &str, to: &str| {
            self.sink.push_names(from, to);
            if two_way && self.directed {
                self.sink.mark_two_way();
            }
        };
        if let (Operand::Node(from), Operand::Node(to)) = (from, to) {
            push(from, to);
            return Ok(());
        }
        let [froms, tos] = [from, to].map(|operand| match operand {
            Operand::Node(node) => vec![node],
            Operand::Group(ranges) => {
                let mut seen = HashSet::default();
                ranges
                    .iter()
                    .flat_map(|range| &self.members[range.clone()])
                    .filter(|&node| seen.insert(node))
                    .collect()
            }
        });
        let edges = froms.len() as u64 * tos.len() as u64;
        if edges > MOST_EDGES {
            return Err(self.tokens.fault(format!(
                "this statement stands for more than the limit of {MOST_EDGES} edges"
            )));
        }
        afford(BYTES_PER_EDGE * edges)?;
        for from in &froms {
            for to in &tos {
                push(from, to);
            }
        }
        Ok(())
    }
}
