//! What the verbs that search a world have in common.

use std::io;
use std::path::{Path, PathBuf};

use breadth::write::Output;
use breadth::{Control, Error, OwnedName, Query, ReadOptions, World};
use breadth_draw::Picture;
use rayon::ThreadPoolBuilder;

use crate::args::Cli;
use crate::console::Console;
use crate::destination::{Destination, Drawing, print};
use crate::mapped::map_saved;
use crate::options::Common;
use crate::spawn::spawn;
use crate::wording::usage;

/// A world that has been read, the query to put to it, and the place for the answer.
pub struct Job<'a> {
    pub world: World,
    pub query: Query,
    args: &'a Common,
    pub destination: Destination<'a>,
    console: &'a Console,
}

impl<'a> Job<'a> {
    /// `lists` are the further files that the verb reads, and `drawings` what it can draw.
    pub fn start(
        cli: &Cli,
        args: &'a Common,
        lists: &[&PathBuf],
        drawings: &[Drawing],
        console: &'a Console,
    ) -> Result<Self, Error> {
        let inputs = [&args.world].into_iter().chain(&args.avoid_file).chain(lists.iter().copied());
        if inputs.clone().filter(|input| input.as_os_str() == "-").count() > 1 {
            return Err(usage("only one input can be standard input".to_owned()));
        }
        let destination = Destination::new(args, inputs, drawings)?;
        let has_lists = !lists.is_empty() || !args.avoid_file.is_empty();
        let options = ReadOptions { has_lists, ..args.reading.options() };
        let world = open(cli, &args.world, options, console)?;
        let mut avoid = Vec::from_iter(args.avoid.iter().map(OwnedName::from));
        for file in &args.avoid_file {
            avoid.extend(world.read_vertices(file, args.reading.encoding.as_deref())?);
        }
        let query = Query {
            direction: args.direction,
            avoid,
            max_depth: args.max_depth,
            max_states: args.max_states,
        };
        let control = Control { progress: Some(console.progress.clone()), ..Control::default() };
        Ok(Self { world: world.with_control(control), query, args, destination, console })
    }

    pub fn encoding(&self) -> Option<&str> {
        self.args.reading.encoding.as_deref()
    }

    pub fn write(&self, result: impl FnOnce(&mut Output) -> io::Result<()>) -> Result<(), Error> {
        self.destination.write(self.console, result)
    }

    pub fn draws(&self) -> bool {
        self.args.draw || self.destination.drawing.is_some()
    }

    /// Shows a result as the picture that was asked for, as a table, or as both: `--draw` takes the
    /// place of a table on standard output, but not of one in a file.
    pub fn show<'p>(
        &self,
        picture: impl FnOnce() -> Result<Picture<'p>, Error>,
        table: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        if !self.draws() {
            return table();
        }
        let picture = picture()?;
        if self.args.draw {
            print(picture.text()?.as_bytes())?;
        }
        let bytes = match self.destination.drawing {
            Some(Drawing::Png) => picture.png()?,
            Some(Drawing::Dot) => picture.dot()?.into_bytes(),
            Some(_) => picture.svg()?.into_bytes(),
            None => return if self.args.output.is_some() { table() } else { Ok(()) },
        };
        self.destination.target.write(|file| file.write_all(&bytes))
    }
}

/// Reads a world, and says what was read.
pub fn open(
    cli: &Cli,
    path: &Path,
    options: ReadOptions,
    console: &Console,
) -> Result<World, Error> {
    start_threads(cli)?;
    let options = ReadOptions { progress: Some(&*console.progress), ..options };
    let world = match map_saved(path) {
        Some(bytes) => World::from_saved(&path.display().to_string(), bytes, &options)?,
        None => World::open(path, &options)?,
    };
    console.note(format_args!("read {}", world.summary()));
    Ok(world)
}

/// Makes this thread one of the pool, so that starting a parallel step costs no hand-over.
fn start_threads(cli: &Cli) -> Result<(), Error> {
    let threads = cli.threads.map_or(0, |threads| threads.get());
    start_pool(ThreadPoolBuilder::new().num_threads(threads).use_current_thread())
}

pub fn start_pool(pool: ThreadPoolBuilder) -> Result<(), Error> {
    let pool = pool.spawn_handler(|worker| spawn(|| worker.run()));
    pool.build_global().map_err(|error| {
        usage(format!("cannot start the threads ({error}); try fewer with --threads"))
    })
}
