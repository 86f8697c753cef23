//! The verbs of the command line, and their arguments.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use breadth::Direction;
use breadth_draw::Language;
use clap::{Args, Parser, Subcommand};

use crate::options::{Common, Reading, one_of};

/// How few steps, and which way? Breadth-first search on graph files, boards and mazes.
#[derive(Parser)]
#[command(name = "breadth", version, after_help = "Exit status: 0 answered, 1 no path, 2 error.")]
pub struct Cli {
    #[command(subcommand)]
    pub verb: Verb,
    /// The number of threads [default: one a core]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    pub threads: Option<NonZeroUsize>,
    /// Print no notes and no progress
    #[arg(short, long, global = true, display_order = 100)]
    pub quiet: bool,
    /// What starts another copy of the command.
    #[arg(skip)]
    pub launcher: Vec<OsString>,
    /// The arguments as they were given, for that copy.
    #[arg(skip)]
    pub args: Vec<OsString>,
}

impl Cli {
    /// Parses the command line. Clap would take a cell such as `-3,5` for options, so it is given
    /// a leading blank, which names may have.
    pub fn new(launcher: &[OsString], args: Vec<OsString>) -> Self {
        let guarded = args.iter().map(|arg| match arg.as_encoded_bytes() {
            cell @ [b'-', b'0'..=b'9', ..] if cell.contains(&b',') => {
                format!(" {}", arg.display()).into()
            }
            _ => arg.clone(),
        });
        let parsed = Self::parse_from(["breadth".into()].into_iter().chain(guarded));
        Self { launcher: launcher.to_vec(), args, ..parsed }
    }
}

#[derive(Subcommand)]
pub enum Verb {
    /// The distance and parent of every vertex that the sources reach
    #[command(after_help = "Example: breadth search examples/ferries.csv Harbour --max-depth 2")]
    Search(Search),
    /// A shortest path, one vertex a line
    #[command(after_help = "Example: breadth path examples/ferries.csv Harbour Lighthouse")]
    Path(Path),
    /// The number of steps on a shortest path
    #[command(after_help = "Example: breadth distance examples/ferries.csv Harbour Lighthouse")]
    Distance(Pair),
    /// The distance between each pair of vertices in a file
    #[command(
        after_help = "Example: breadth pairs examples/ferries.csv examples/trips.csv --paths"
    )]
    Pairs(Pairs),
    /// A table of distances, one row a source
    #[command(after_help = "Example: breadth matrix examples/ferries.csv")]
    Matrix(Matrix),
    /// The size and shape of a world
    #[command(after_help = "Example: breadth stats examples/ferries.csv --diameter")]
    Stats(Stats),
    /// The component of each vertex, the largest being 0
    #[command(after_help = "Example: breadth components board:3x3 --moves knight")]
    Components(Common),
    /// The closeness, harmonic centrality and eccentricity of each vertex
    #[command(after_help = "Example: breadth centrality examples/ferries.csv")]
    Centrality(Common),
    /// The shortest round trip that calls at every stop
    #[command(after_help = "Example: breadth tour board:8x8 a1 h8 a8 h1 --moves knight")]
    Tour(Tour),
    /// The textbook search, step by step: as a narration, a table, or with -o FILE.html a page
    #[command(after_help = "Example: breadth explain examples/ferries.csv Harbour --to Lighthouse")]
    Explain(Explain),
    /// Save a world in a form that opens without parsing
    #[command(after_help = "Example: breadth save examples/ferries.csv -o ferries.breadth")]
    Save(Save),
    /// Knight Moves: the fewest moves between two squares of a chessboard
    #[command(after_help = "Example: breadth knight e2 e4")]
    Knight {
        /// A square from a1 to h8. Without one, pairs of squares are read from standard input
        #[arg(requires = "to")]
        from: Option<String>,
        /// The square to reach
        to: Option<String>,
    },
    /// Search a graph that several processes or machines hold between them
    #[command(subcommand, after_help = CLUSTER_EXAMPLE)]
    Cluster(ClusterVerb),
    /// Print a completion script for a shell
    #[command(after_help = "Example: breadth completions bash")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    pub common: Common,
    /// The vertices to start from
    #[arg(required = true, value_name = "SOURCE", allow_negative_numbers = true)]
    pub sources: Vec<String>,
    /// Also list the vertices that were not reached, with empty cells
    #[arg(long, help_heading = "Writing")]
    pub unreached: bool,
    /// List only the number of vertices at each distance
    #[arg(long, conflicts_with = "unreached", help_heading = "Writing")]
    pub levels: bool,
}

#[derive(Args)]
pub struct Pair {
    #[command(flatten)]
    pub common: Common,
    /// The vertex to start from
    #[arg(allow_negative_numbers = true, help_heading = None)]
    pub from: String,
    /// The vertex to reach
    #[arg(allow_negative_numbers = true, help_heading = None)]
    pub to: String,
}

#[derive(Args)]
pub struct Path {
    #[command(flatten)]
    pub pair: Pair,
    /// List every shortest path, one a line
    #[arg(long, conflicts_with = "draw", help_heading = "Writing")]
    pub all: bool,
    /// Print the exact number of shortest paths
    #[arg(long, conflicts_with_all = ["all", "draw"], help_heading = "Writing")]
    pub count: bool,
}

#[derive(Args)]
pub struct Pairs {
    #[command(flatten)]
    pub common: Common,
    /// A table with a pair of vertices in each row, or - for standard input
    pub file: PathBuf,
    /// Add a shortest path to each row
    #[arg(long, help_heading = "Writing")]
    pub paths: bool,
}

#[derive(Args)]
pub struct Matrix {
    #[command(flatten)]
    pub common: Common,
    /// The vertices of the rows, one a line [default: all]
    #[arg(long, value_name = "FILE", help_heading = "Searching")]
    pub from_file: Option<PathBuf>,
    /// The vertices of the columns, one a line [default: all]
    #[arg(long, value_name = "FILE", help_heading = "Searching")]
    pub to_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct Stats {
    #[command(flatten)]
    pub common: Common,
    /// Add the largest finite distance
    #[arg(long, help_heading = "Writing")]
    pub diameter: bool,
    /// Add the mean distance, and the number of pairs at each distance
    #[arg(long, help_heading = "Writing")]
    pub histogram: bool,
}

#[derive(Args)]
pub struct Tour {
    #[command(flatten)]
    pub common: Common,
    /// At most 20 vertices. The trip starts and ends at the first
    #[arg(required = true, value_name = "STOP", allow_negative_numbers = true)]
    pub stops: Vec<String>,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub common: Common,
    /// The vertex to start from
    #[arg(allow_negative_numbers = true, help_heading = None)]
    pub source: String,
    /// End by walking the parents back from this vertex
    #[arg(long, value_name = "VERTEX", allow_hyphen_values = true, help_heading = "Searching")]
    pub to: Option<String>,
    /// The language of the narration or the page
    #[arg(long, default_value = "en", value_parser = one_of(Language::ALL), help_heading = "Writing")]
    pub lang: Language,
}

#[derive(Args)]
pub struct Save {
    /// A graph, map or maze file, or - for standard input
    pub world: PathBuf,
    /// The file to write, best named with .breadth
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub reading: Reading,
}

const CLUSTER_EXAMPLE: &str =
    "Example: breadth cluster search examples/ferries.csv Harbour --local 2 -o reached";

#[derive(Subcommand)]
pub enum ClusterVerb {
    /// The distance and parent of every vertex that the sources reach, in one file a process
    #[command(after_help = CLUSTER_EXAMPLE)]
    Search(ClusterSearch),
}

#[derive(Args)]
pub struct ClusterSearch {
    /// A graph file or a folder of parts, which every process can read
    pub graph: PathBuf,
    /// The vertices to start from
    #[arg(required = true, value_name = "SOURCE", allow_negative_numbers = true)]
    pub sources: Vec<String>,
    /// The folder for part-N.tsv and _SUCCESS
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Run this many processes on this machine
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    #[arg(required_unless_present = "hosts", conflicts_with_all = ["hosts", "rank"])]
    pub local: Option<u8>,
    /// The host:port of each process, one a line. All need the same BREADTH_CLUSTER_SECRET
    #[arg(long, value_name = "FILE")]
    pub hosts: Option<PathBuf>,
    /// This process's line in the hosts file, from 0 [default: as Slurm or MPI says]
    #[arg(long, value_name = "N")]
    pub rank: Option<usize>,
    /// How long to wait for the other processes to arrive
    #[arg(long, value_name = "SECONDS", default_value_t = 20)]
    pub wait: u32,
    /// Stop after this distance; 0 is the sources alone
    #[arg(long, value_name = "N", help_heading = "Searching")]
    pub max_depth: Option<u32>,
    /// Which way to follow one-way edges [default: out]
    #[arg(long, value_parser = one_of(Direction::ALL), help_heading = "Searching")]
    pub direction: Option<Direction>,
    #[command(flatten)]
    pub reading: Reading,
}
