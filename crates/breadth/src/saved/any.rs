//! Saves and opens a world of any kind.

use std::io::{self, Write};

use breadth_io::read::{Fault, ReadOptions, SavedBytes};

use super::sections::Sections;
use super::{board, network};
use crate::world::{AnyKind, World};

impl World {
    /// Writes the world in the form that [`Self::open`] reads without parsing.
    ///
    /// ```
    /// use breadth::World;
    ///
    /// let mut bytes = Vec::new();
    /// World::open("board:8x8", &Default::default())?.save(&mut bytes)?;
    /// assert_eq!(World::from_saved("copy", bytes, &Default::default())?.vertex_count(), Some(64));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.kind() {
            AnyKind::Network(network) => network::write(network, out),
            AnyKind::Board(board) => board::write(board, out),
        }
    }
}

pub(crate) fn open(bytes: SavedBytes, options: &ReadOptions) -> Result<World, Fault> {
    let sections = Sections::verify(bytes, &[network::SECTIONS, board::SECTIONS].concat())?;
    if sections.has("GRID") {
        board::open(&sections, options).map(World::from)
    } else {
        network::open(&sections, options).map(World::from)
    }
}
