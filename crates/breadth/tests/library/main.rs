//! The library as its users call it.

mod formats;
mod knight;
mod lists;
mod maps;
mod mutation;
mod own_graph;
#[cfg(feature = "parquet")]
mod parquet;
mod questions;
mod saved;
mod tables;

use breadth::{Direction, ReadOptions, World};

fn read(name: &str, bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<World, String> {
    World::read(name, bytes.as_ref(), options).map_err(|error| error.to_string())
}

/// Each vertex in order, with its neighbours: `a:b,c b:a c:a`.
fn outline(world: &World) -> String {
    let network = world.network().unwrap();
    let row = |vertex| {
        let neighbours = network.graph().neighbours(vertex, Direction::Out).iter();
        let names: Vec<_> = neighbours.map(|&other| network.name(other).to_string()).collect();
        format!("{}:{}", network.name(vertex), names.join(","))
    };
    (0..network.graph().vertex_count() as u32).map(row).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_reads(name: &str, bytes: impl AsRef<[u8]>, expected: &str) {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let found = read(name, bytes, &ReadOptions::default()).map(|world| outline(&world));
    assert_eq!(found.as_deref(), Ok(expected), "from {shown:?}");
}

#[track_caller]
fn assert_refuses(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let found = read(name, bytes, &ReadOptions::default()).map(|world| outline(&world));
    assert!(
        found.as_ref().is_err_and(|message| message.contains(cause)),
        "wanted {cause:?}, got {found:?}"
    );
}
