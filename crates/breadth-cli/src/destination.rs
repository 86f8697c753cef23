//! The form that a result takes: a table in some format, or a drawing.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use breadth::Error;
use breadth::write::{Format, Output};

use crate::console::Console;
use crate::mapped::WhileUnchanged;
use crate::options::Common;
use crate::target::Target;
use crate::wording::usage;

const DEFAULT_FORMAT: Format = Format::Tsv;

/// What a result can be besides a table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drawing {
    /// What `--draw` prints.
    Terminal,
    Svg,
    Dot,
    Png,
    Page,
}

impl Drawing {
    pub const NONE: &[Self] = &[];
    pub const PICTURES: &[Self] = &[Self::Terminal, Self::Svg, Self::Dot, Self::Png];

    /// What the extension of the output file asks for, unless `--format` makes it a table.
    fn of_output(args: &Common) -> Option<Self> {
        if args.format.is_some() {
            return None;
        }
        match args.output.as_ref()?.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "dot" | "gv" => Some(Self::Dot),
            "png" => Some(Self::Png),
            "html" | "htm" => Some(Self::Page),
            _ => None,
        }
    }

    /// Fails unless this is among the drawings that the verb can make.
    fn check_among(self, drawings: &[Self]) -> Result<(), Error> {
        if drawings.contains(&self) {
            return Ok(());
        }
        Err(usage(match self {
            Self::Terminal => "--draw shows the result of search, path, distance or tour",
            Self::Page => "only explain writes a page",
            Self::Svg | Self::Dot | Self::Png => {
                "a picture shows a plain search, one path or a tour"
            }
        }))
    }
}

/// A target, and the form of what goes there.
pub struct Destination<'a> {
    pub target: Target<'a>,
    pub format: Format,
    /// What the file is to hold instead of a table.
    pub drawing: Option<Drawing>,
}

impl<'a> Destination<'a> {
    /// `drawings` are those that the verb can make.
    pub fn new<'i>(
        args: &'a Common,
        inputs: impl Iterator<Item = &'i PathBuf>,
        drawings: &[Drawing],
    ) -> Result<Self, Error> {
        let target = Target::new(args.output.as_deref().unwrap_or(Path::new("-")), inputs)?;
        let drawing = Drawing::of_output(args);
        if let Some(drawing) = drawing {
            drawing.check_among(drawings)?;
        }
        if args.draw {
            Drawing::Terminal.check_among(drawings)?;
        }
        let format = match target.file() {
            None => format_of_standard_output(args.format)?,
            Some(_) if drawing.is_some() => DEFAULT_FORMAT,
            Some(file) => format_of_file(file, args.format)?,
        };
        Ok(Self { target, format, drawing })
    }

    pub fn write(
        &self,
        console: &Console,
        result: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> Result<(), Error> {
        console.clear();
        let guarded = self.target.write(|bytes| {
            let mut output = Output::new(bytes, self.format);
            result(&mut output)?;
            Ok(output.guarded())
        })?;
        if guarded > 0 {
            console.note(format_args!("names given a leading apostrophe, so that a spreadsheet does not run them: {guarded}"));
        }
        Ok(())
    }
}

fn format_of_standard_output(given: Option<Format>) -> Result<Format, Error> {
    let format = given.unwrap_or(DEFAULT_FORMAT);
    if !io::stdout().is_terminal() {
        return Ok(format);
    }
    match format {
        Format::Tsv => Ok(Format::Aligned),
        Format::Parquet => Err(usage("Parquet is binary; name a file with -o")),
        _ => Ok(format),
    }
}

fn format_of_file(file: &Path, given: Option<Format>) -> Result<Format, Error> {
    if let Some(format) = given.or(Format::of_file(file)) {
        return Ok(format);
    }
    if file.extension().is_some_and(|extension| extension != "txt") {
        let file = file.display();
        return Err(usage(format!(
            "the extension of {file} names no output format; give --format"
        )));
    }
    Ok(DEFAULT_FORMAT)
}

/// Whether a verb that can draw still writes its table. `--draw` takes the place of a table on
/// standard output, but not of one in a file.
pub fn writes_table(args: &Common) -> bool {
    match args.output {
        Some(_) => Drawing::of_output(args).is_none(),
        None => !args.draw,
    }
}

/// Refuses `option`, which shapes the table, if a picture takes the table's place.
pub fn require_table(args: &Common, option: &str) -> Result<(), Error> {
    if writes_table(args) {
        return Ok(());
    }
    Err(usage(format!(
        "{option} is for a table, and the picture takes its place; leave out {option}, or name a file for the table with -o"
    )))
}

/// Writes to standard output, without the colours if it is no terminal that shows them.
pub fn print(text: &[u8]) -> Result<(), Error> {
    WhileUnchanged(anstream::stdout())
        .write_all(text)
        .map_err(|source| Error::Io { file: "standard output".to_owned(), source })
}
