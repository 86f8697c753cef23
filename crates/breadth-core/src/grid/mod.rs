//! Boards and mazes, searched without an edge list.
//!
//! ```
//! use breadth_core::grid::{Grid, Moves, Searcher};
//!
//! let maze = Grid::from_cells(3, &b"..#...".map(|cell| cell == b'.'));
//! let field = Searcher::new(&maze, Moves::FOUR).field(&[[0, 0]])?;
//! assert_eq!(field.distances(), [0, 1, breadth_core::NONE, 1, 2, 3]);
//!
//! let plane = Grid::infinite();
//! let far = Searcher::new(&plane, Moves::KNIGHT).distance(&[[0, 0]], &[[1 << 60, 0]])?;
//! assert_eq!(far, Some(1 << 59));
//! # Ok::<(), breadth_core::Stop>(())
//! ```

mod blocks;
mod board;
mod coordinates;
mod depth_planes;
mod field;
mod kernel;
mod knight;
mod move_table;
mod moves;
mod queue;
mod reached;
mod searcher;
mod space;
mod state;
mod stencil;
mod tiled_bits;

pub use board::Grid;
pub use coordinates::Point;
pub use field::Field;
pub use moves::Moves;
pub use reached::{Reached, Visit};
pub use searcher::{Route, Searcher};
