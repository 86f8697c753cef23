//! An array of bools, where vertices are asked for, stands for those at which it is true.

use breadth::{Name, World};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList};

use crate::errors::{InputError, exception};
use crate::memory;
use crate::threads::attend;

/// Whether `list`, which an array has made of itself, holds bools.
pub fn holds_bools(list: &Bound<PyAny>) -> bool {
    match list.cast::<PyList>() {
        Ok(list) => list.get_item(0).is_ok_and(|first| holds_bools(&first)),
        Err(_) => list.is_instance_of::<PyBool>(),
    }
}

/// The names at which `mask` is true. It is in vertex order, or has the shape of a grid, whose walls
/// it then passes over.
pub fn selected(world: &World, mask: &Bound<PyAny>) -> PyResult<Vec<String>> {
    let flags = mask.py().import("breadth._masks")?.call_method1("flags_of", (mask,))?;
    let flags: PyReadonlyArrayDyn<bool> = flags.extract()?;
    let shape = flags.shape();
    let flags = flags.as_slice()?;
    let text = |name: Name| attend(mask.py()).map(|()| name.to_string());
    let vertices = world.vertices().map_err(exception)?;
    let count = vertices.len();
    let grid_size = world.board().and_then(|board| board.grid().size());
    let grid_shape = grid_size.map(|[width, height]| [height as usize, width as usize]);

    if shape == [count] {
        let chosen = vertices.zip(flags).filter(|&(_, &flag)| flag);
        return memory::collect(chosen.map(|(name, _)| text(name)));
    }
    match grid_shape {
        Some([height, width]) if shape == [height, width] => {
            let is_chosen = |name: &Name| matches!(*name, Name::Cell([row, column]) if flags[row as usize * width + column as usize]);
            memory::collect(vertices.filter(is_chosen).map(text))
        }
        Some([height, width]) => Err(InputError::new_err(format!(
            "a mask has the grid's shape, ({height}, {width}), and this has {shape:?}"
        ))),
        None => Err(InputError::new_err(format!(
            "a mask has a bool for each of the {count} vertices, and this has the shape {shape:?}"
        ))),
    }
}
