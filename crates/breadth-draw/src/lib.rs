//! Pictures of a breadth-first search.
//!
//! ```
//! use breadth::{Query, World};
//! use breadth_draw::Scene;
//!
//! let (world, query) = (World::open("board:3x1", &Default::default())?, Query::default());
//! let scene = Scene::new(world.board().expect("it is a board"), &query)?;
//! let text = scene.distances(&world.search(&["a1"], &query)?)?.text()?;
//! assert!(text.ends_with("a b c\n"));
//! # Ok::<(), breadth::Error>(())
//! ```
#![forbid(unsafe_code)]

mod scene;
mod terminal;

pub use scene::{MOST_CELLS, Scene};
