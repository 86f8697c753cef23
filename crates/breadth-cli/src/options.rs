//! The options that verbs share, and their conversion to the library's.

use std::path::PathBuf;

use breadth::grid::Moves;
use breadth::write::Format;
use breadth::{Column, Delimiter, Direction, InputFormat, ReadOptions};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// What every verb that searches a world takes.
#[derive(Args)]
pub struct Common {
    /// A graph, map or maze file, - for standard input, board:WxH or board:infinite
    pub world: PathBuf,

    /// Stop after this distance; 0 is the sources alone
    #[arg(long, value_name = "N", help_heading = "Searching")]
    pub max_depth: Option<u32>,
    /// Give up on the infinite board after this many cells [default: 10000000]
    #[arg(long, value_name = "N", help_heading = "Searching")]
    pub max_states: Option<u64>,
    /// Never enter this vertex; may be repeated
    #[arg(long, value_name = "VERTEX", allow_hyphen_values = true, help_heading = "Searching")]
    pub avoid: Vec<String>,
    /// Never enter the vertices in this file, one a line
    #[arg(long, value_name = "FILE", help_heading = "Searching")]
    pub avoid_file: Vec<PathBuf>,
    /// Which way to follow one-way edges [default: out]
    #[arg(long, value_parser = one_of(Direction::ALL), help_heading = "Searching")]
    pub direction: Option<Direction>,

    #[command(flatten)]
    pub reading: Reading,

    /// The form of the result [default: tsv, aligned on a terminal]
    #[arg(long, value_parser = one_of(Format::FOR_FILES), help_heading = "Writing")]
    pub format: Option<Format>,
    /// Write the result to this file, in the format of its extension: a table, or .svg, .dot, .png or .html
    #[arg(short, long, value_name = "FILE", help_heading = "Writing")]
    pub output: Option<PathBuf>,
    /// Show the board or map with the result on it
    #[arg(long, help_heading = "Writing")]
    pub draw: bool,
}

#[derive(Args)]
pub struct Reading {
    /// The moves on a grid: 4, 8 (cuts no corner), king, knight, horse, or a leap A,B [default: 4]
    #[arg(long, help_heading = "Searching")]
    moves: Option<Moves>,
    /// Edges go one way, whatever the file declares
    #[arg(long, conflicts_with = "undirected", help_heading = "Reading")]
    directed: bool,
    /// Edges go both ways, whatever the file declares
    #[arg(long, help_heading = "Reading")]
    undirected: bool,
    /// The first row is a header
    #[arg(long, conflicts_with = "no_header", help_heading = "Reading")]
    header: bool,
    /// The first row is an edge
    #[arg(long, help_heading = "Reading")]
    no_header: bool,
    /// The columns of the two ends: headings, or numbers from 1
    #[arg(long, value_name = "A,B", value_parser = Column::pair, help_heading = "Reading")]
    columns: Option<[Column; 2]>,
    /// What separates cells: one character, tab or space
    #[arg(long, value_name = "CHAR", help_heading = "Reading")]
    delimiter: Option<Delimiter>,
    /// The encoding of text that is not UTF-8, such as windows-1252 or gbk
    #[arg(long, value_name = "NAME", help_heading = "Reading")]
    pub encoding: Option<String>,
    /// The kind of file, where its content and extension do not tell
    #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL), help_heading = "Reading")]
    input_format: Option<InputFormat>,
    /// The two ends are different kinds of thing, to be named r... and c...
    #[arg(long, help_heading = "Reading")]
    two_sided: bool,
    /// Pass over rows that are not edges
    #[arg(long, help_heading = "Reading")]
    skip_bad_rows: bool,
}

impl Reading {
    pub fn options(&self) -> ReadOptions<'static> {
        ReadOptions {
            directed: yes_or_no(self.directed, self.undirected),
            header: yes_or_no(self.header, self.no_header),
            columns: self.columns.clone(),
            delimiter: self.delimiter,
            encoding: self.encoding.clone(),
            format: self.input_format,
            two_sided: self.two_sided,
            skip_bad_rows: self.skip_bad_rows,
            moves: self.moves,
            ..ReadOptions::default()
        }
    }
}

/// What a pair of opposite flags says, if either is given.
fn yes_or_no(yes: bool, no: bool) -> Option<bool> {
    if yes || no { Some(yes) } else { None }
}

/// Accepts the names in `table`, and gives the value beside the name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    table: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).map(|given| {
        table.iter().find(|(name, _)| *name == given).expect("clap checked the name").1
    })
}
