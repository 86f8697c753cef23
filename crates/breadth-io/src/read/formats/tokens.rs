//! A place in a text that is held whole, for the formats that nest.

use crate::message::quoted;
use crate::problem::Problem;
use crate::read::fault::Fault;
use crate::read::input::{line_at, split_line};

/// The deepest nesting of any format.
pub(super) const DEEPEST: usize = 200;

pub(super) struct Tokens<'t> {
    text: &'t str,
    pub(super) at: usize,
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        Self { text, at: 0 }
    }

    #[inline(always)]
    pub(super) fn rest(&self) -> &'t [u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// The next `length` bytes, which end on a character.
    #[inline(always)]
    pub(super) fn take(&mut self, length: usize) -> &'t str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    /// `test` must treat all bytes beyond ASCII alike.
    #[inline(always)]
    pub(super) fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'t str {
        self.take(self.rest().iter().take_while(|&&byte| test(byte)).count())
    }

    /// Skips white space and `#` comments, and returns what follows.
    #[inline(always)]
    pub(super) fn skip_space(&mut self) -> &'t [u8] {
        loop {
            self.at += self.rest().iter().take_while(|&&byte| byte <= b' ').count();
            if self.rest().first() != Some(&b'#') {
                return self.rest();
            }
            self.skip_line();
        }
    }

    pub(super) fn skip_line(&mut self) {
        self.at += split_line(self.rest()).0.len();
    }

    #[cold]
    pub(super) fn fault_at(&self, at: usize, cause: impl Into<Problem>) -> Fault {
        Fault::at(line_at(self.text.as_bytes(), at), cause)
    }

    #[cold]
    pub(super) fn fault(&self, cause: impl Into<Problem>) -> Fault {
        self.fault_at(self.at, cause)
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Fault {
        match self.rest() {
            [] => self.fault(format!("the file is cut off where {what} belongs")),
            rest => self.fault(format!("expected {what}, not {}", quoted(split_line(rest).0))),
        }
    }

    #[cold]
    pub(super) fn too_deep(&self) -> Fault {
        self.fault(format!("the nesting is deeper than the limit of {DEEPEST}"))
    }
}
