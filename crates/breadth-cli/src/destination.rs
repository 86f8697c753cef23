//! Where a result goes: standard output, or the file that `-o` names.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use breadth::Error;
use breadth::write::{AtomicFile, Format, Output};
use same_file::Handle;

use crate::args::Common;
use crate::console::Console;

pub struct Destination<'a> {
    file: Option<&'a Path>,
    format: Format,
}

impl<'a> Destination<'a> {
    /// Checks the destination, so that a mistake shows before the work is done.
    pub fn new(args: &'a Common) -> Result<Self, Error> {
        let Some(file) = args.output.as_deref().filter(|&file| file != Path::new("-")) else {
            let format = match args.format {
                None | Some(Format::Tsv) if io::stdout().is_terminal() => Format::Aligned,
                format => format.unwrap_or(Format::Tsv),
            };
            return Ok(Self { file: None, format });
        };
        if [&args.world].into_iter().chain(&args.avoid_file).any(|input| is_same_file(input, file))
        {
            return Err(Error::BadQuery(format!(
                "{} is an input; give -o another name",
                file.display()
            )));
        }
        let is_text = file.extension().is_none_or(|extension| extension == "txt");
        let format =
            args.format.or(Format::of_file(file)).or(is_text.then_some(Format::Tsv)).ok_or_else(
                || {
                    Error::BadQuery(format!(
                        "the extension of {} names no output format; give --format",
                        file.display()
                    ))
                },
            )?;
        let destination = Self { file: Some(file), format };
        if !file.exists() {
            AtomicFile::create(file).map_err(|error| destination.failed(error))?;
        }
        Ok(destination)
    }

    pub fn write(
        &self,
        console: &Console,
        result: impl FnOnce(&mut Output) -> io::Result<()>,
    ) -> Result<(), Error> {
        let write = |bytes: &mut (dyn Write + Send)| {
            let mut output = Output::new(bytes, self.format);
            result(&mut output)?;
            let guarded = output.guarded();
            bytes.flush().map(|()| guarded)
        };
        let guarded = match self.file {
            None => write(&mut io::stdout()),
            Some(path) => AtomicFile::create(path).and_then(|mut file| {
                let guarded = write(&mut file)?;
                file.commit().map(|()| guarded)
            }),
        };
        let guarded = guarded.map_err(|error| self.failed(error))?;
        if guarded > 0 {
            console.note(format_args!(
                "names given a leading apostrophe, so that a spreadsheet does not run them: {guarded}"
            ));
        }
        Ok(())
    }

    fn failed(&self, source: io::Error) -> Error {
        let file =
            self.file.map_or("standard output".to_owned(), |file| file.display().to_string());
        Error::Io { file, source }
    }
}

/// Writes to standard output, without the colours if it is no terminal that shows them.
pub fn print(text: &[u8]) -> Result<(), Error> {
    anstream::stdout()
        .write_all(text)
        .map_err(|source| Error::Io { file: "standard output".to_owned(), source })
}

/// Only regular files are compared, because opening a pipe would disturb it.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let input = if input == Path::new("-") { Handle::stdin().ok() } else { open(input) };
    input.is_some() && input == open(output)
}
