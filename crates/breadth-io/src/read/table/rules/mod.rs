//! The rules that settle a table's delimiter, header and ends from its first rows.
//!
//! Where two readings would give different graphs and no rule picks one, the file is refused with
//! the option that settles it. `docs/reading.md` states the same rules for users.

mod delimiter;
mod ends;
mod header;
mod matrix;
mod title;

pub(super) use delimiter::delimiter;
pub(super) use ends::{check_number_styles, chosen_ends, ends, may_be_adjacency_list, type_column};
pub(super) use header::{FirstRow, first_row};
pub(super) use matrix::{Frame, is_adjacency_matrix, matrix_frame};
pub(super) use title::title_rows;
