//! Options that a format cannot honour. One that might have changed the graph must not be ignored.

use super::fault::{Fault, Result};
use super::format::InputFormat::{self, *};
use super::options::ReadOptions;
use crate::remedy::{Remedy, Setting};

impl ReadOptions<'_> {
    /// Fails if an option is given that `format` cannot honour.
    pub fn refuse_unused(&self, format: InputFormat) -> Result<(), Fault> {
        match format {
            Saved => self.refuse_for_saved(),
            Map | Maze | Png => self.refuse_for_source(format).and(self.refuse_direction_of_grid()),
            _ => self.refuse_for_source(format),
        }
    }

    /// Fails if a direction is given, for a world that has turned out to be a grid.
    pub fn refuse_direction_of_grid(&self) -> Result<(), Fault> {
        let Some(directed) = self.directed else { return Ok(()) };
        let instead = Remedy::give_when("in its place", [Setting::Moves, Setting::Direction]);
        Err(unused("on a grid the moves decide which way edges go", Setting::Directed(directed))
            .with(instead))
    }

    /// Fails if moves are given, for a world that has turned out to be a graph.
    pub fn refuse_moves_of_graph(&self) -> Result<(), Fault> {
        match self.moves {
            Some(_) => Err(unused(
                "this is a graph, and only boards, maps and mazes have moves",
                Setting::Moves,
            )),
            None => Ok(()),
        }
    }

    fn refuse_for_source(&self, format: InputFormat) -> Result<()> {
        let has_columns = matches!(format, Edges | Judge | Parquet);
        let has_delimiter = matches!(format, Edges | Judge | AdjacencyList | Matrix);
        let can_have_two_sides =
            has_columns || matches!(format, AdjacencyList | Matrix | MatrixMarket);
        let can_have_header = has_columns || format == Matrix;
        let as_a_table = Edges.remedy("if this is one");

        if !matches!(format, Map | Maze | Png) {
            self.refuse_moves_of_graph()?;
        }
        if self.columns.is_some() && !has_columns {
            Err(unused("only a table of edges has columns", Setting::Columns).with(as_a_table))
        } else if self.two_sided && !can_have_two_sides {
            Err(unused("only tables and matrices can have two sides", Setting::TwoSided))
        } else if self.delimiter.is_some() && !has_delimiter {
            Err(unused("only a table in text has a delimiter", Setting::Delimiter).with(as_a_table))
        } else if self.header == Some(true) && !can_have_header {
            Err(unused("only tables of edges and matrices have a header", Setting::Header(true)))
        } else if self.header == Some(false) && format == Parquet {
            Err(unused("the columns of Parquet always have names", Setting::Header(false)))
        } else {
            Ok(())
        }
    }

    fn refuse_for_saved(&self) -> Result<()> {
        let given = [
            (Setting::Columns, self.columns.is_some()),
            (Setting::Delimiter, self.delimiter.is_some()),
            (Setting::Encoding(None), self.encoding.is_some() && !self.has_lists),
            (Setting::Header(true), self.header == Some(true)),
            (Setting::Header(false), self.header == Some(false)),
            (Setting::InputFormat(None), self.format.is_some_and(|format| format != Saved)),
            (Setting::TwoSided, self.two_sided),
        ];
        match given.into_iter().find(|&(_, is_given)| is_given) {
            Some((setting, _)) => Err(unused("how a saved file was read is settled", setting)
                .with(Remedy::Do("to read it another way, save it again from its source"))),
            None => Ok(()),
        }
    }
}

fn unused(cause: &str, setting: Setting) -> Fault {
    Fault::whole(cause).with(Remedy::LeaveOut(setting))
}
