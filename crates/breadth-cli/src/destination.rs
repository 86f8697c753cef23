//! Where a result goes: standard output, or the file that `-o` names.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use breadth::Error;
use breadth::write::{AtomicFile, Format, Output, close_standard_output, follow_links};
use same_file::Handle;

use crate::console::Console;
use crate::mapped::{WhileUnchanged, exit_if_changed};
use crate::options::Common;
use crate::wording::usage;

/// A file, or else standard output.
pub struct Target<'a>(Option<&'a Path>);

impl<'a> Target<'a> {
    /// Checks the file, so that a mistake shows before the work is done.
    pub fn new<'i>(
        file: &'a Path,
        inputs: impl IntoIterator<Item = &'i PathBuf>,
    ) -> Result<Self, Error> {
        if file == Path::new("-") {
            return Ok(Self(None));
        }
        if inputs.into_iter().any(|input| overwrites(file, input)) {
            return Err(usage(format!("{} is an input; give -o another name", file.display())));
        }
        let target = Self(Some(file));
        AtomicFile::check(file).map_err(|error| target.failed(error))?;
        Ok(target)
    }

    pub fn file(&self) -> Option<&Path> {
        self.0
    }

    pub fn write<T>(
        &self,
        write: impl FnOnce(&mut (dyn Write + Send)) -> io::Result<T>,
    ) -> Result<T, Error> {
        let written = match self.0 {
            None => write(&mut WhileUnchanged(io::stdout()))
                .and_then(|result| close_standard_output().map(|()| result)),
            Some(path) => AtomicFile::create(path).and_then(|mut file| {
                let result = write(&mut WhileUnchanged(&mut file))?;
                exit_if_changed();
                file.commit().map(|()| result)
            }),
        };
        written.map_err(|error| error.downcast().unwrap_or_else(|error| self.failed(error)))
    }

    fn failed(&self, source: io::Error) -> Error {
        Error::Io {
            file: self.0.map_or("standard output".to_owned(), |file| file.display().to_string()),
            source,
        }
    }
}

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
    pub const PICTURES: &[Self] = &[Self::Terminal, Self::Svg, Self::Dot, Self::Png];

    fn of_file(file: &Path) -> Option<Self> {
        match file.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "dot" | "gv" => Some(Self::Dot),
            "png" => Some(Self::Png),
            "html" | "htm" => Some(Self::Page),
            _ => None,
        }
    }

    fn misplaced(self) -> &'static str {
        match self {
            Self::Terminal => "--draw shows the result of search, path, distance or tour",
            Self::Page => "only explain writes a page",
            _ => "a picture shows a plain search, one path or a tour",
        }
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
        let refuse = |cause: String| Err(usage(cause));
        let drawing = target.0.and_then(Drawing::of_file).filter(|_| args.format.is_none());
        let mut asked = drawing.into_iter().chain(args.draw.then_some(Drawing::Terminal));
        if let Some(other) = asked.find(|asked| !drawings.contains(asked)) {
            return refuse(other.misplaced().to_owned());
        }
        let format = match (target.0, args.format.or(target.0.and_then(Format::of_file))) {
            (None, None | Some(Format::Tsv)) if io::stdout().is_terminal() => Format::Aligned,
            (None, Some(Format::Parquet)) if io::stdout().is_terminal() => {
                return refuse("Parquet is binary; name a file with -o".to_owned());
            }
            (_, Some(format)) => format,
            (Some(file), None)
                if drawing.is_none()
                    && file.extension().is_some_and(|extension| extension != "txt") =>
            {
                return refuse(format!(
                    "the extension of {} names no output format; give --format",
                    file.display()
                ));
            }
            (_, None) => Format::Tsv,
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
            result(&mut output).map(|()| output.guarded())
        })?;
        if guarded > 0 {
            console.note(format_args!("names given a leading apostrophe, so that a spreadsheet does not run them: {guarded}"));
        }
        Ok(())
    }
}

/// Writes to standard output, without the colours if it is no terminal that shows them.
pub fn print(text: &[u8]) -> Result<(), Error> {
    WhileUnchanged(anstream::stdout())
        .write_all(text)
        .map_err(|source| Error::Io { file: "standard output".to_owned(), source })
}

/// Whether writing to `output` would change `input`, by whatever links the two are reached.
fn overwrites(output: &Path, input: &Path) -> bool {
    if !input.is_dir() {
        return is_same_file(input, output);
    }
    if breadth_io::read::parts_of(input).iter().any(|part| is_same_file(part, output)) {
        return true;
    }
    // A new file in a folder of parts would be one of them on the next run.
    let Ok(folder) = input.canonicalize() else { return false };
    let holder_of_name = std::path::absolute(output).ok();
    let holder_of_name = holder_of_name.and_then(|name| name.parent()?.canonicalize().ok());
    holder_of_name.is_some_and(|holder| holder.starts_with(&folder))
        || follow_links(output).is_ok_and(|target| target.starts_with(&folder))
}

/// Only regular files are compared, because opening a pipe would disturb it.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(output)
}
