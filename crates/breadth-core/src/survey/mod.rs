//! Many searches of one graph at once. Every answer is exact, and the same at any thread count.
//!
//! ```
//! use breadth_core::graph::Graph;
//! use breadth_core::survey::Survey;
//!
//! let graph = Graph::undirected(4, [[0, 1], [1, 2]]);
//! let survey = Survey::new(&graph);
//! assert_eq!(survey.distances(&[[0, 2], [0, 3]])?, [2, breadth_core::NONE]);
//! assert_eq!(survey.diameter()?, 2);
//! assert_eq!(survey.components()?.sizes, [3, 1]);
//! # Ok::<(), breadth_core::Stop>(())
//! ```

mod all_pairs;
mod bounded;
mod centrality;
mod components;
mod cost_model;
mod distance_planes;
mod eccentricity;
mod matrix;
mod multi_source;
mod pairs;
mod settings;
mod source_set;

pub use bounded::BoundedSurvey;
pub use centrality::Centrality;
pub use components::Components;
pub use matrix::Matrix;
pub use settings::Survey;
