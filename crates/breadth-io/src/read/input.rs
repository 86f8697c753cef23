//! The bytes of a file, decompressed, as blocks of whole lines.

use std::io::{self, Cursor, Read};

use breadth_core::Stop;
use breadth_core::memory::reserve;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::codec::Codec;
use super::fault::{Fault, Result};
use crate::memory::afford;
use crate::message::quoted;
use crate::problem::Problem;
use crate::remedy::{Remedy, Setting};

/// The longest line or quoted row.
pub(crate) const LONGEST_ROW: usize = 64 << 20;
/// The longest name, in bytes.
pub(crate) const LONGEST_NAME: usize = 1 << 20;
pub(crate) const NAME_TOO_LONG: &str = "has a name past the limit of 1 MiB";
/// A block and its edges fit in a second-level cache.
const BLOCK: usize = 256 << 10;
/// The first look for rows, which nearly always finds enough.
const FIRST_PEEK: usize = 32 << 10;
/// The first size of a buffer: one page.
const FIRST_READ: usize = 4096;
/// The factor by which either of those grows when it falls short.
const GROWTH: usize = 4;

pub(crate) type Bytes<'r> = Box<dyn Read + Send + 'r>;

pub(crate) struct Input<'r> {
    bytes: Bytes<'r>,
    /// Read from `bytes`, but not yet handed out.
    pending: Vec<u8>,
    ended: bool,
    compressed: bool,
}

impl<'r> Input<'r> {
    pub(super) fn new(bytes: impl Read + Send + 'r) -> Self {
        Self { bytes: Box::new(bytes), pending: Vec::new(), ended: false, compressed: false }
    }

    /// Undoes the compression that the first bytes announce, if any.
    pub(crate) fn decompressed(bytes: impl Read + Send + 'r) -> Result<Self> {
        let mut input = Self::new(bytes);
        let Some(codec) = Codec::of_bytes(input.peek(Codec::SIGNATURE_LENGTH)?) else {
            return Ok(input);
        };
        let bytes = codec.decoder(input.into_bytes())?;
        Ok(Self { bytes, pending: Vec::new(), ended: false, compressed: true })
    }

    pub(crate) fn was_compressed(&self) -> bool {
        self.compressed
    }

    /// The input in UTF-8, without a byte-order mark.
    pub(crate) fn into_text(self, label: Option<&str>) -> Result<Self> {
        let known = |label: &str| {
            Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                let known =
                    [Setting::Encoding(Some("windows-1252")), Setting::Encoding(Some("gbk"))];
                Fault::whole(format!("the encoding {} is unknown", quoted(label)))
                    .with(Remedy::give_when("for example", known))
            })
        };
        Ok(Self::new(decoded(self.into_bytes(), label.map(known).transpose()?)))
    }

    pub(crate) fn into_bytes(self) -> impl Read + Send + 'r {
        Cursor::new(self.pending).chain(self.bytes)
    }

    /// All that is still to come.
    pub(crate) fn into_whole(mut self) -> Result<Vec<u8>> {
        while !self.ended {
            afford(self.pending.len() as u64)?;
            self.peek(BLOCK.max(self.pending.len() * 2))?;
        }
        Ok(self.pending)
    }

    /// All that is still to come, which must be text.
    pub(crate) fn into_string(self) -> Result<String> {
        String::from_utf8(self.into_whole()?).map_err(|error| {
            Fault::at(
                line_at(error.as_bytes(), error.utf8_error().valid_up_to()),
                not_utf8().about("this line"),
            )
        })
    }

    /// At least `wanted` bytes of what is still to come, or all of it.
    pub(crate) fn peek(&mut self, wanted: usize) -> Result<&[u8]> {
        let mut pending = std::mem::take(&mut self.pending);
        let filled = pending.len();
        self.fill(&mut pending, filled, wanted.max(filled))?;
        self.pending = pending;
        Ok(&self.pending)
    }

    /// The whole lines among at least `wanted` bytes to come, and whether they are all there is.
    pub(crate) fn peek_lines(&mut self, wanted: usize) -> Result<(&[u8], bool)> {
        self.peek(wanted)?;
        let end = if self.ended { self.pending.len() } else { end_of_lines(&self.pending) };
        Ok((&self.pending[..end], self.ended))
    }

    /// As [`Self::peek_lines`], with enough bytes for `rows` rows that are no comments.
    pub(crate) fn peek_rows(&mut self, rows: usize) -> Result<(&[u8], bool)> {
        let mut wanted = FIRST_PEEK;
        loop {
            let (text, whole) = self.peek_lines(wanted)?;
            let filled = lines(text)
                .filter(|line| !matches!(line.trim_ascii_start(), [] | [b'#' | b'%', ..]))
                .take(rows)
                .count();
            if whole || wanted >= LONGEST_ROW || filled == rows {
                return self.peek_lines(wanted);
            }
            wanted *= GROWTH;
        }
    }

    /// Undoes the reading of the last `bytes`.
    pub(crate) fn put_back(&mut self, bytes: &[u8]) {
        self.pending.splice(..0, bytes.iter().copied());
    }

    /// Drops bytes that have been peeked at.
    pub(crate) fn skip(&mut self, bytes: usize) {
        self.pending.drain(..bytes);
    }

    /// Replaces `block` with the next lines. It comes back empty at the end of the input.
    pub(crate) fn next_block(&mut self, block: &mut Vec<u8>) -> Result<()> {
        let mut filled = self.pending.len();
        block.resize(block.len().max(filled), 0);
        block[..filled].copy_from_slice(&self.pending);
        self.pending.clear();
        loop {
            self.fill(block, filled, BLOCK.max(filled * 2))?;
            let end = if self.ended { block.len() } else { end_of_lines(block) };
            if end > 0 || self.ended {
                self.pending.extend(block.drain(end..));
                return Ok(());
            }
            filled = block.len();
            if filled >= LONGEST_ROW {
                return Err(Fault::whole("a line is longer than the limit of 64 MiB"));
            }
        }
    }

    /// Reads into `buffer` after its first `filled` bytes, until it is `wanted` long or the input ends.
    fn fill(&mut self, buffer: &mut Vec<u8>, mut filled: usize, wanted: usize) -> Result<()> {
        while filled < wanted && !self.ended {
            // Growing in steps keeps a tiny file from paying for a whole block.
            let length = buffer.len().max(filled * GROWTH).max(FIRST_READ).min(wanted);
            reserve(buffer, length.saturating_sub(buffer.len()));
            buffer.resize(length, 0);
            match self.bytes.read(&mut buffer[filled..]) {
                Ok(0) => self.ended = true,
                Ok(read) => filled += read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
        buffer.truncate(filled);
        Ok(())
    }
}

/// Text in UTF-8, from text in what its byte-order mark or else `encoding` says.
pub(crate) fn decoded<R: Read>(
    bytes: R,
    encoding: Option<&'static Encoding>,
) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(bytes)
}

/// Text in UTF-8, without the byte-order mark that may say that it is in UTF-16.
pub fn text_stream<R: Read>(bytes: R) -> impl Read + use<R> {
    decoded(bytes, None)
}

/// The length of the whole lines of `text`. A last `\r` may be half of a `\r\n`, so it ends none.
fn end_of_lines(text: &[u8]) -> usize {
    let text = text.strip_suffix(b"\r").unwrap_or(text);
    memchr::memrchr2(b'\n', b'\r', text).map_or(0, |at| at + 1)
}

/// The length of the line ending at the start of `text`, which is 0 if there is none.
#[inline(always)]
pub(crate) fn line_ending(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\n' | b'\r', ..] => 1,
        _ => 0,
    }
}

/// The first line of `text` without its ending, and the text after that.
#[inline]
pub(crate) fn split_line(text: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = text.split_at(memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len()));
    (line, &rest[line_ending(rest)..])
}

/// The lines of `text`, without their endings.
pub(crate) fn lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) = split_line(text);
        text = rest;
        Some(line)
    })
}

/// What is wrong with a line whose bytes are no text.
#[cold]
pub(crate) fn not_utf8() -> Problem {
    let likeliest = Setting::Encoding(Some("windows-1252"));
    Problem::from("is not UTF-8 text").with(Remedy::give_when("to name its encoding", [likeliest]))
}

/// The error says what is wrong with the line that holds the name.
#[inline(always)]
pub(crate) fn check_name(name: &str) -> Result<(), Problem> {
    if name.len() > LONGEST_NAME { Err(NAME_TOO_LONG.into()) } else { Ok(()) }
}

/// The number of the line that holds byte `at`.
pub(crate) fn line_at(text: &[u8], at: usize) -> u64 {
    lines(&text[..text.len().min(at + 1)]).count().max(1) as u64
}

/// As [`check_name`], for what may not be UTF-8.
#[inline(always)]
pub(crate) fn name_text(bytes: &[u8]) -> Result<&str, Problem> {
    let name = str::from_utf8(bytes).map_err(|_| not_utf8())?;
    check_name(name)?;
    Ok(name)
}

/// Reports how many bytes have passed through it.
pub(crate) struct Counted<R, F> {
    pub(crate) bytes: R,
    pub(crate) report: F,
}

impl<R: Read, F: FnMut(usize) -> Result<(), Stop>> Read for Counted<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.bytes.read(buffer)?;
        (self.report)(read).map_err(io::Error::other)?;
        Ok(read)
    }
}
