//! What the verbs that search a world have in common.

use std::io;
use std::path::PathBuf;

use breadth::write::Output;
use breadth::{Control, Error, OwnedName, Query, ReadOptions, World};
use breadth_draw::Picture;

use crate::console::Console;
use crate::context::Context;
use crate::destination::{Destination, Drawing, print, require_table, writes_table};
use crate::options::Common;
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
    /// Checks the destination, and reads the world. `drawings` are what the verb can draw.
    pub fn start(
        context: &'a Context,
        args: &'a Common,
        drawings: &[Drawing],
    ) -> Result<Self, Error> {
        Self::start_with_lists(context, args, drawings, &[])
    }

    /// As [`Self::start`], for a verb whose table any picture can replace.
    pub fn start_with_pictures(context: &'a Context, args: &'a Common) -> Result<Self, Error> {
        if args.format.is_some() {
            require_table(args, "--format")?;
        }
        Self::start(context, args, Drawing::PICTURES)
    }

    /// As [`Self::start`], for a verb that will also read vertices from the files `lists`.
    pub fn start_with_lists(
        context: &'a Context,
        args: &'a Common,
        drawings: &[Drawing],
        lists: &[&PathBuf],
    ) -> Result<Self, Error> {
        let console = &context.console;
        let inputs = [&args.world].into_iter().chain(&args.avoid_file).chain(lists.iter().copied());
        if inputs.clone().filter(|input| input.as_os_str() == "-").count() > 1 {
            return Err(usage("only one input can be standard input"));
        }
        let destination = Destination::new(args, inputs, drawings)?;
        let has_lists = !lists.is_empty() || !args.avoid_file.is_empty();
        let options = ReadOptions { has_lists, ..args.reading.options() };
        let world = context.open(&args.world, options)?;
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

    pub fn writes_table(&self) -> bool {
        writes_table(self.args)
    }

    /// Puts the picture on the terminal, in the file, or both, as the options ask.
    pub fn draw(&self, picture: &Picture) -> Result<(), Error> {
        if self.args.draw {
            print(picture.text()?.as_bytes())?;
        }
        let bytes = match self.destination.drawing {
            Some(Drawing::Png) => picture.png()?,
            Some(Drawing::Dot) => picture.dot()?.into_bytes(),
            Some(Drawing::Svg) => picture.svg()?.into_bytes(),
            Some(Drawing::Terminal | Drawing::Page) | None => return Ok(()),
        };
        self.destination.target.write(|file| file.write_all(&bytes))
    }
}
