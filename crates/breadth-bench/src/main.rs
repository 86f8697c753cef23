//! Times Breadth beside its peers in one run, checks that they agree, and prints the ratios.
#![forbid(unsafe_code)]

mod bench;
mod cluster;
mod files;
mod gap;
mod generate;
mod graphs;
mod grids;
mod knight;
mod naive_graph;
mod naive_grid;
mod path_check;
mod pictures;
mod process;
mod python;
mod report;
mod states;
mod surveys;
mod timing;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, Subcommand, ValueEnum};

use bench::Bench;

/// Times Breadth beside its peers. The variable GAP_BFS names the `bfs` program of the GAP suite.
#[derive(Parser)]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    /// The suites to run [default: all]
    suites: Vec<Suite>,
    /// Run only the rows whose name holds this text
    #[arg(long, value_name = "TEXT")]
    only: Option<String>,
    /// A folder with real inputs in `graphs/` and `maps/`
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Make the generated inputs 2^N times smaller
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=12))]
    shrink: u32,
    #[command(subcommand)]
    role: Option<Role>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Suite {
    /// One search of a graph in memory, against GAP
    Graphs,
    /// From a file to a printed path, against Python libraries
    Files,
    /// Knight Moves, against a search for each query
    Knight,
    /// A distance field, against a queue over an array
    Grids,
    /// Sliding puzzles, against a hand-written loop and the pathfinding crate
    States,
    /// Pairs, matrices, closeness and the diameter, against Python's graph libraries
    Surveys,
    /// A distance field as PNG, against its search alone
    Pictures,
    /// The Python package, against SciPy, NetworKit, igraph, tcod and NetworkX
    Python,
    /// Several processes on loopback, against one
    Cluster,
    /// Every verb and method on odd shapes of graph, at two sizes
    Corners,
}

/// What this program does when it runs itself as a child process.
#[derive(Subcommand)]
enum Role {
    #[command(hide = true)]
    Watch {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        command: Vec<OsString>,
    },
    #[command(hide = true)]
    PlainKnight,
    #[command(hide = true)]
    CountPuzzle { solver: states::Solver, rows: u32, columns: u32 },
}

fn main() -> Result<()> {
    let cli = Cli::parse();
    match &cli.role {
        Some(Role::Watch { command }) => return process::watch(command),
        Some(Role::PlainKnight) => return knight::plain_solution(),
        &Some(Role::CountPuzzle { solver, rows, columns }) => {
            return states::print_counts(solver, rows, columns);
        }
        None => {}
    }
    let bench = Bench::new(cli.only, cli.data, cli.shrink)?;
    for suite in Suite::value_variants() {
        if !cli.suites.is_empty() && !cli.suites.contains(suite) {
            continue;
        }
        match suite {
            Suite::Graphs => graphs::run(&bench)?,
            Suite::Files => files::run(&bench)?,
            Suite::Grids => grids::run(&bench)?,
            Suite::States => states::run(&bench)?,
            Suite::Surveys => surveys::run(&bench)?,
            Suite::Pictures => pictures::run(&bench)?,
            Suite::Python => python::run(&bench)?,
            Suite::Cluster => cluster::run(&bench)?,
            Suite::Corners => python::corners(&bench)?,
            Suite::Knight => knight::run(&bench)?,
        }
    }
    Ok(())
}
