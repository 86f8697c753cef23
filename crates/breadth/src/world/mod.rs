//! What can be searched. `kind` says what a kind of world must do, `network` and `board` are the
//! kinds, and `any` holds one of them as a [`World`].

mod any;
mod board;
mod kind;
mod network;
mod places;
mod reached;
mod scope;
mod vertex_list;

pub(crate) use any::AnyKind;
pub use any::World;
pub(crate) use any::with_kind;
pub use board::Board;
pub(crate) use board::FILES;
pub(crate) use kind::{FillRows, Kind};
pub use network::Network;
pub(crate) use reached::Reached;
pub(crate) use scope::Scope;
pub use vertex_list::VertexList;
