//! An array of bools, where vertices are asked for, stands for those at which it is true.

use breadth::{OwnedName, World};
use numpy::{PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyList};

use crate::errors::{InputError, exception};
use crate::interpreter::poll_interpreter;
use crate::memory;

/// Whether `list`, which an array has made of itself, holds bools.
pub fn holds_bools(list: &Bound<PyAny>) -> bool {
    match list.cast::<PyList>() {
        Ok(list) => list.get_item(0).is_ok_and(|first| holds_bools(&first)),
        Err(_) => list.is_instance_of::<PyBool>(),
    }
}

/// The names at which `mask` is true. It is in vertex order, or has the shape of a grid, whose walls
/// it then passes over.
pub fn selected(world: &World, mask: &Bound<PyAny>) -> PyResult<Vec<OwnedName>> {
    let flags = mask.py().import("breadth._masks")?.call_method1("flags_of", (mask,))?;
    let flags: PyReadonlyArrayDyn<bool> = flags.extract()?;
    let shape = flags.shape();
    let flags = flags.as_slice()?;
    let vertices = world.vertices().map_err(exception)?;
    let world_shape = world.shape().unwrap_or_default();
    let is_in_vertex_order = shape == [vertices.len()];
    if !is_in_vertex_order && shape != world_shape {
        let expected = match world_shape[..] {
            [count] => format!("a bool for each of the {count} vertices"),
            _ => format!("the grid's shape, {world_shape:?}"),
        };
        return Err(InputError::new_err(format!(
            "a mask has {expected}, and this has the shape {shape:?}"
        )));
    }
    let is_selected =
        |&at: &usize| flags[if is_in_vertex_order { at } else { vertices.position(at) as usize }];
    let selected = (0..vertices.len()).filter(is_selected);
    memory::collect(selected.map(|at| {
        poll_interpreter(mask.py())?;
        Ok(vertices.name(at).into())
    }))
}
