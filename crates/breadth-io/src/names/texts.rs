//! Strings laid end to end.

use std::ops::Range;

use breadth_core::memory::{prefetch, reserve};

/// Many strings in one allocation.
pub(crate) struct Texts {
    text: String,
    /// Where each string starts, then where the last one ends.
    bounds: Vec<usize>,
}

impl Default for Texts {
    fn default() -> Self {
        Self { text: String::new(), bounds: vec![0] }
    }
}

impl<'t> FromIterator<&'t str> for Texts {
    fn from_iter<I: IntoIterator<Item = &'t str>>(strings: I) -> Self {
        let mut texts = Self::default();
        for text in strings {
            texts.push("", text);
        }
        texts
    }
}

impl Texts {
    /// The strings of `text` that end at `ends`, if those ascend to its end between characters.
    pub(crate) fn of_parts(text: &str, ends: &[u64]) -> Option<Self> {
        let bounds: Vec<_> = [0].iter().chain(ends).map(|&end| end as usize).collect();
        let fits = bounds.is_sorted()
            && bounds.last() == Some(&text.len())
            && bounds.iter().all(|&end| text.is_char_boundary(end));
        fits.then(|| Self { text: text.to_owned(), bounds })
    }

    /// The inverse of [`Self::of_parts`].
    pub(crate) fn parts(&self) -> (&str, Vec<u64>) {
        (&self.text, self.bounds[1..].iter().map(|&end| end as u64).collect())
    }

    pub(crate) fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The bytes of all strings together.
    pub(crate) fn size(&self) -> usize {
        self.text.len()
    }

    #[inline(always)]
    fn span(&self, at: usize) -> Range<usize> {
        self.bounds[at]..self.bounds[at + 1]
    }

    #[inline(always)]
    pub(crate) fn get(&self, at: usize) -> &str {
        &self.text[self.span(at)]
    }

    #[inline(always)]
    pub(super) fn bytes(&self, at: usize) -> &[u8] {
        &self.text.as_bytes()[self.span(at)]
    }

    /// Starts to load where a string lies. There need be none `at` that position.
    #[inline(always)]
    pub(super) fn prefetch_bounds(&self, at: usize) {
        prefetch(&self.bounds, at);
    }

    /// Starts to load a string, if there is one `at` that position.
    #[inline(always)]
    pub(super) fn prefetch_text(&self, at: usize) {
        if let Some(&start) = self.bounds.get(at) {
            prefetch(self.text.as_bytes(), start);
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|at| self.get(at))
    }

    /// Adds one string, made of `prefix` and `text`.
    #[inline(always)]
    pub(crate) fn push(&mut self, prefix: &str, text: &str) {
        if !prefix.is_empty() {
            self.text.push_str(prefix);
        }
        self.text.push_str(text);
        reserve(&mut self.bounds, 1);
        self.bounds.push(self.text.len());
    }

    pub(crate) fn clear(&mut self) {
        self.text.clear();
        self.bounds.truncate(1);
    }
}
