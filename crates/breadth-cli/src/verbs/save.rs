//! `save`: a world in a form that opens without parsing.

use breadth::Error;

use crate::args::Save;
use crate::context::Context;
use crate::outcome::Outcome;
use crate::target::Target;

pub fn save(context: &Context, args: &Save) -> Result<Outcome, Error> {
    let target = Target::new(&args.output, [&args.world])?;
    if let Some(file) = target.file() {
        breadth::check_save_target(file)?;
    }
    let world = context.open(&args.world, args.reading.options())?;
    target.write(|bytes| world.save(bytes))?;
    Ok(Outcome::Answered)
}
