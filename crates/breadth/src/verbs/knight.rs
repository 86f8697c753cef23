//! The judge problem Knight Moves (HDU 1372, UVa 439).
//!
//! ```
//! let mut answers = Vec::new();
//! breadth::knight::answer("input", &b"e2 e4"[..], &mut answers)?;
//! assert_eq!(answers, b"To get from e2 to e4 takes 2 knight moves.\n");
//! # Ok::<(), breadth::Error>(())
//! ```

use std::io::{self, BufRead, BufReader, Read, Write};

use breadth_core::grid::{Grid, Moves, Searcher};
use breadth_io::quoted;
use breadth_io::read::text_stream;

use crate::error::Error;

/// The letters mark where the squares and the count go. No answer on this board reaches 10.
const ANSWER: [u8; 43] = *b"To get from xx to yy takes n knight moves.\n";
const FROM_AT: usize = 12;
const TO_AT: usize = 18;
const MOVES_AT: usize = 27;
/// Enough of a bad word to show in a message.
const LONGEST_WORD: usize = 20;

/// Writes one answer for each pair of squares in `input`, which is called `name` in messages.
///
/// It streams: answers are written before more input is awaited, and before any error.
pub fn answer(name: &str, input: impl Read, mut output: impl Write) -> Result<(), Error> {
    let mut input = BufReader::with_capacity(1 << 15, text_stream(input));
    let mut judge = Judge { line: 1, ..Judge::default() };
    loop {
        let text = input.fill_buf().map_err(|error| failed(name, error))?;
        let read = text.len();
        let outcome = if read == 0 { judge.finish() } else { judge.read(text) };
        output
            .write_all(&judge.answers)
            .and_then(|()| output.flush())
            .map_err(|error| failed("output", error))?;
        judge.answers.clear();
        outcome.map_err(|(line, cause)| Error::BadInput {
            file: name.to_owned(),
            line: Some(line),
            problem: cause.into(),
        })?;
        if read == 0 {
            return Ok(());
        }
        input.consume(read);
    }
}

/// Writes the answer for one pair of squares.
pub fn answer_pair(from: &str, to: &str, mut output: impl Write) -> Result<(), Error> {
    let mut judge = Judge::default();
    for word in [from, to] {
        judge.take(
            square(word.as_bytes()).ok_or_else(|| Error::BadQuery(not_a_square(word).into()))?,
        );
    }
    output.write_all(&judge.answers).map_err(|error| failed("output", error))
}

fn failed(file: &str, source: io::Error) -> Error {
    Error::Io { file: file.to_owned(), source }
}

#[inline(always)]
fn square(word: &[u8]) -> Option<Square> {
    match *word {
        [file @ (b'a'..=b'h' | b'A'..=b'H'), rank @ b'1'..=b'8'] => {
            Some([file.to_ascii_lowercase(), rank])
        }
        _ => None,
    }
}

fn not_a_square(word: &str) -> String {
    format!("{} is not a square: those run from a1 to h8", quoted(word))
}

/// The name of a square, in lower case.
type Square = [u8; 2];
/// A line number, and what is wrong there.
type BadInput = (u64, String);

#[derive(Default)]
struct Judge {
    word: Vec<u8>,
    /// The first square of a pair, and its line.
    from: Option<(Square, u64)>,
    line: u64,
    previous: u8,
    /// For each square that has been a start, the moves from it to every square.
    moves: Vec<Option<[u8; 64]>>,
    answers: Vec<u8>,
}

impl Judge {
    fn read(&mut self, mut text: &[u8]) -> Result<(), BadInput> {
        while let [byte, rest @ ..] = text {
            // Nearly all input is lines of one shape, which need no look at each byte.
            if let [a, b, b' ', c, d, b'\n', rest @ ..] = text
                && self.word.is_empty()
                && self.from.is_none()
                && let (Some(from), Some(to)) = (square(&[*a, *b]), square(&[*c, *d]))
            {
                self.answer(from, to);
                (self.line, self.previous, text) = (self.line + 1, b'\n', rest);
            } else {
                self.read_byte(*byte)?;
                text = rest;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn read_byte(&mut self, byte: u8) -> Result<(), BadInput> {
        let previous = std::mem::replace(&mut self.previous, byte);
        // A judge's file from DOS ends with Ctrl-Z.
        if matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a) {
            self.end_word()?;
            self.line += u64::from(byte == b'\r' || byte == b'\n' && previous != b'\r');
        } else {
            self.word.push(byte);
            if self.word.len() > LONGEST_WORD {
                self.end_word()?;
            }
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), BadInput> {
        self.end_word()?;
        self.from.map_or(Ok(()), |(from, line)| {
            Err((line, format!("the square {} has no partner", quoted(from))))
        })
    }

    #[inline(always)]
    fn end_word(&mut self) -> Result<(), BadInput> {
        match square(&self.word) {
            Some(square) => self.take(square),
            None if self.word.is_empty() => {}
            None => self.split_unusual_word()?,
        }
        self.word.clear();
        Ok(())
    }

    /// Takes the squares of a word that holds white space beyond ASCII, or refuses it.
    #[cold]
    fn split_unusual_word(&mut self) -> Result<(), BadInput> {
        let word = String::from_utf8_lossy(&self.word).into_owned();
        if !word.contains(char::is_whitespace) {
            return Err((self.line, not_a_square(&word)));
        }
        word.split_whitespace().try_for_each(|part| {
            self.word = part.into();
            self.end_word()
        })
    }

    #[inline(always)]
    fn take(&mut self, square: Square) {
        match self.from.take() {
            Some((from, _)) => self.answer(from, square),
            None => self.from = Some((square, self.line)),
        }
    }

    #[inline(always)]
    fn answer(&mut self, from: Square, to: Square) {
        let index = |[file, rank]: Square| usize::from((rank - b'1') * 8 + file - b'a');
        if self.moves.is_empty() {
            self.moves.resize(64, None);
        }
        let moves =
            self.moves[index(from)].get_or_insert_with(|| moves_from(index(from)))[index(to)];
        self.answers.extend_from_slice(&ANSWER);
        let answer = self.answers.last_chunk_mut::<{ ANSWER.len() }>().expect("it was just added");
        answer[FROM_AT..][..2].copy_from_slice(&from);
        answer[TO_AT..][..2].copy_from_slice(&to);
        answer[MOVES_AT] = b'0' + moves;
    }
}

/// The fewest moves from one square to each, all numbered rank by rank.
fn moves_from(start: usize) -> [u8; 64] {
    let board = Grid::board(8, 8);
    let start = [start % 8, start / 8].map(|part| part as i128);
    let field = Searcher::new(&board, Moves::KNIGHT).field(&[start]).expect("no limit was set");
    std::array::from_fn(|to| field.distances()[to] as u8)
}
