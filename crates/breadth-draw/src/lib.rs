//! Pictures and lessons of a breadth-first search.
//!
//! ```
//! use breadth::{Query, World};
//! use breadth_draw::{Language, Lesson, Picture};
//!
//! let world = World::open("board:3x1", &Default::default())?;
//! let query = Query::default();
//! let sources = ["a1".to_owned()];
//! let picture = Picture::of_search(&world, &sources, &query);
//! assert!(picture.text()?.ends_with("a b c\n"));
//! assert!(picture.svg()?.starts_with("<svg"));
//!
//! let trace = world.explain("a1", None, &query)?;
//! let page = Lesson::new(&world, &trace, &query, Language::English).page()?;
//! assert!(page.contains("Breadth-first search from a1"));
//! # Ok::<(), breadth::Error>(())
//! ```
#![forbid(unsafe_code)]

mod diagram;
mod dot;
mod layers;
mod lesson;
mod palette;
mod picture;
mod png;
mod svg;
mod terminal;
mod view;

pub use lesson::{Language, Lesson};
pub use picture::Picture;
