//! Words and numbers, line by line, for the formats that are made of those.

use std::ops::ControlFlow;

use breadth_core::graph::Vertex;

use super::fault::{Fault, Result};
use super::input::{Input, line_ending, split_line};
use super::scan::Tally;
use crate::message::quoted;
use crate::problem::Problem;

/// A place in a line. It holds the later lines too, which spares a search for each line's end.
pub(super) struct Cursor<'t>(&'t [u8]);

#[inline(always)]
fn is_blank(byte: u8) -> bool {
    // DOS ends a file with Ctrl-Z.
    matches!(byte, b' ' | b'\t' | 0x1a)
}

impl<'t> Cursor<'t> {
    /// The next byte of the line that is no blank.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<u8> {
        while let [first, rest @ ..] = self.0
            && is_blank(*first)
        {
            self.0 = rest;
        }
        self.0.first().copied().filter(|byte| !matches!(byte, b'\n' | b'\r'))
    }

    /// The next word, which is empty at the end of the line.
    #[inline(always)]
    pub(super) fn word(&mut self) -> &'t [u8] {
        self.peek();
        let length = self
            .0
            .iter()
            .take_while(|&&byte| !is_blank(byte) && !matches!(byte, b'\n' | b'\r'))
            .count();
        self.0.split_off(..length).unwrap_or_default()
    }

    /// The next word, or all between the next two quotes.
    pub(super) fn label(&mut self) -> Result<&'t [u8], Problem> {
        if self.peek() != Some(b'"') {
            return Ok(self.word());
        }
        let length = memchr::memchr(b'"', &split_line(self.0).0[1..])
            .ok_or("opens a quote that it never closes")?;
        Ok(&self.0.split_off(..length + 2).unwrap_or_default()[1..=length])
    }

    #[inline(always)]
    pub(super) fn count(&mut self) -> Result<u64, Problem> {
        self.peek();
        match atoi_simd::parse_prefix_pos::<u64, false>(self.0) {
            Ok((number, length)) if self.0.get(length).is_none_or(|&byte| byte <= b' ') => {
                self.0 = &self.0[length..];
                Ok(number)
            }
            _ => self.unusual_count(),
        }
    }

    #[cold]
    fn unusual_count(&mut self) -> Result<u64, Problem> {
        let word = String::from_utf8_lossy(self.word());
        match word.parse::<u128>() {
            Ok(number) => Ok(number.try_into().unwrap_or(u64::MAX)),
            Err(_) if word.is_empty() => Err("lacks a number".into()),
            Err(_) => Err(format!("has {} where a whole number belongs", quoted(&*word)).into()),
        }
    }

    /// The vertex that the next number, from 1 to `count`, stands for.
    #[inline(always)]
    pub(super) fn vertex(&mut self, count: u64) -> Result<Vertex, Problem> {
        match self.count()? {
            number if (1..=count).contains(&number) => Ok((number - 1) as Vertex),
            number => {
                Err(format!("mentions {number}, but the header has vertices run from 1 to {count}")
                    .into())
            }
        }
    }

    /// Whether the next word, which must be a number, is other than zero.
    #[inline(always)]
    pub(super) fn nonzero(&mut self) -> Result<bool, Problem> {
        let word = self.word();
        is_nonzero(word)
            .ok_or_else(|| format!("has {} where a number belongs", quoted(word)).into())
    }

    /// Refuses a last line that stops before a value that it should have, and so perhaps inside
    /// the number before that.
    #[inline(always)]
    pub(super) fn expect_value(&self) -> Result<(), Problem> {
        if self.0.is_empty() { Err("is cut off".into()) } else { Ok(()) }
    }
}

/// `None` if `word` is no number. Fortran writes an exponent with `D`.
#[inline(always)]
pub(super) fn is_nonzero(word: &[u8]) -> Option<bool> {
    match word {
        [digit @ b'0'..=b'9'] => Some(*digit != b'0'),
        _ => {
            let text = str::from_utf8(word).ok()?;
            text.parse()
                .or_else(|_| text.replace(['D', 'd'], "e").replace(',', ".").parse())
                .ok()
                .map(|value: f64| value != 0.0)
        }
    }
}

/// What a reader made of a line.
pub(super) enum Line {
    Used,
    PassedOver,
    /// It belongs to the next stage of reading.
    Left,
}

/// Shows `read` each line of `text`. It breaks with the length of the text that is left.
#[inline(always)]
pub(super) fn each_line_of(
    mut text: &[u8],
    tally: &mut Tally,
    skip_bad_rows: bool,
    mut read: impl FnMut(&mut Cursor) -> Result<Line, Problem>,
) -> Result<ControlFlow<usize>> {
    while !text.is_empty() {
        let mut cursor = Cursor(text);
        match read(&mut cursor) {
            Ok(Line::Used) => {}
            Ok(Line::PassedOver) => tally.passed_over += 1,
            Ok(Line::Left) => return Ok(ControlFlow::Break(text.len())),
            Err(_) if skip_bad_rows => tally.bad_rows += 1,
            Err(problem) => {
                return Err(Fault::at(
                    tally.lines + 1,
                    problem.about(quoted(split_line(text).0.trim_ascii())),
                ));
            }
        }
        tally.lines += 1;
        text = match line_ending(cursor.0) {
            0 => split_line(cursor.0).1,
            ending => &cursor.0[ending..],
        };
    }
    Ok(ControlFlow::Continue(()))
}

/// Shows `read` each line of `input` in turn, until it leaves one.
#[inline(always)]
pub(super) fn each_line(
    input: &mut Input,
    tally: &mut Tally,
    mut read: impl FnMut(&mut Cursor) -> Result<Line, Problem>,
) -> Result<()> {
    let mut block = Vec::new();
    loop {
        input.next_block(&mut block)?;
        if let ControlFlow::Break(left) = each_line_of(&block, tally, false, &mut read)? {
            input.put_back(&block[block.len() - left..]);
            return Ok(());
        } else if block.is_empty() {
            return Ok(());
        }
    }
}

/// What `read` makes of the first line for which it has something.
pub(super) fn first_line<T>(
    input: &mut Input,
    tally: &mut Tally,
    mut read: impl FnMut(&mut Cursor) -> Result<Option<T>, Problem>,
) -> Result<Option<T>> {
    let mut found = None;
    each_line(input, tally, |line| {
        if found.is_some() {
            return Ok(Line::Left);
        }
        found = read(line)?;
        Ok(if found.is_some() { Line::Used } else { Line::PassedOver })
    })?;
    Ok(found)
}
