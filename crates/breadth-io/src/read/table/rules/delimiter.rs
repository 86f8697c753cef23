//! What separates the cells.

use super::title::title_rows;
use crate::read::options::Delimiter;
use crate::read::table::sample::{self, Row};
use crate::read::table::words::is_integer;

const TAB: Delimiter = Delimiter::Byte(b'\t');
/// In order of preference: the later ones are likelier to occur inside a name.
const DELIMITERS: [Delimiter; 5] =
    [TAB, Delimiter::Byte(b';'), Delimiter::Byte(b'|'), Delimiter::Byte(b','), Delimiter::Blanks];
/// Where none splits the rows evenly, a preferred delimiter need only split this part of what the
/// best one does.
const NEARLY_BEST: f64 = 0.6;

/// How well one delimiter splits the first rows.
struct Trial {
    delimiter: Delimiter,
    /// The part of the rows that it splits, from 0 to 1.
    share: f64,
    /// Whether it splits them all, into equally many cells.
    is_even: bool,
    has_title: bool,
}

impl Trial {
    fn new(text: &[u8], delimiter: Delimiter) -> Self {
        let rows = sample::rows(text, delimiter);
        let title_rows = title_rows(&rows);
        let rows = sample::certain(&rows[title_rows..]);
        let is_split = |row: &Row| row.filled() >= 2 && !splits_inside_a_cell(row, delimiter);
        let split = rows.iter().filter(|row| is_split(row)).count();
        let is_even = split > 0
            && split == rows.len()
            && rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
        let share = split as f64 / rows.len().max(1) as f64;
        Self { delimiter, share, is_even, has_title: title_rows > 0 }
    }

    /// Blanks also occur inside names, so they yield to punctuation that splits most rows.
    fn outranks_blanks(&self) -> bool {
        self.delimiter != TAB && self.share > 0.5
    }
}

/// The first delimiter that splits the rows evenly, or else the first that splits most of them.
pub(in crate::read) fn delimiter(text: &[u8]) -> Delimiter {
    let mut trials = Vec::new();
    let mut even_below_title = None;
    for delimiter in DELIMITERS {
        if matches!(delimiter, Delimiter::Byte(byte) if !text.contains(&byte)) {
            continue;
        }
        let trial = Trial::new(text, delimiter);
        let is_outranked = delimiter == Delimiter::Blanks
            && (even_below_title.is_some() || trials.iter().any(Trial::outranks_blanks));
        if trial.is_even && !is_outranked {
            if !trial.has_title {
                return delimiter;
            }
            // What looks like a title may be rows that a later delimiter splits.
            even_below_title.get_or_insert(delimiter);
        }
        trials.push(trial);
    }
    even_below_title.or(likeliest(&trials)).unwrap_or(Delimiter::Blanks)
}

fn likeliest(trials: &[Trial]) -> Option<Delimiter> {
    let best = trials.iter().map(|trial| trial.share).fold(0.0, f64::max);
    trials.iter().find(|trial| trial.share > best * NEARLY_BEST).map(|trial| trial.delimiter)
}

/// Whether the row is really split by blanks, as are `1 2 0,5` and `a b {'x': 1, 'y': 2}`.
fn splits_inside_a_cell(row: &Row, delimiter: Delimiter) -> bool {
    if delimiter == Delimiter::Blanks {
        return false;
    }
    let words: Vec<_> = row.cell(0).split_ascii_whitespace().collect();
    let are_integers = words.len() >= 2 && words.iter().all(|word| is_integer(word));
    let has_dictionary = words.get(2).is_some_and(|word| word.starts_with('{'));
    has_dictionary || (are_integers && !row.starts_with_quote())
}
