//! Grids in PNG images. A pixel is a wall if it is darker than mid-gray, or more than half
//! transparent.

use std::io::Cursor;

use breadth_core::memory::zeroed;
use png::{ColorType, Transformations};

use super::content::Cells;
use super::fault::{Fault, Result};
use crate::memory::afford;

/// The least brightness and the least opacity of an open cell.
const HALF: u8 = 128;

pub(super) fn read(bytes: &[u8]) -> Result<Cells> {
    let damaged = |error| Fault::whole(format!("the PNG image is damaged or cut off ({error})"));
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(damaged)?;
    let sides = [reader.info().width, reader.info().height].map(u64::from);
    let [width, height] = Cells::check_size(sides).map_err(Fault::whole)?;
    let size = reader.output_buffer_size().unwrap_or(usize::MAX);
    afford((size as u64).saturating_add(u64::from(width) * u64::from(height)))?;
    let mut pixels = zeroed(size);
    let frame = reader.next_frame(&mut pixels).map_err(damaged)?;
    if [frame.width, frame.height] != [width, height] {
        return Err(Fault::whole("the first frame of this animation does not fill the image"));
    }
    let open = open_cells(&pixels, frame.color_type);
    if !open.contains(&true) {
        return Err(Fault::whole("every pixel is dark or transparent, so every cell is a wall"));
    }
    Ok(Cells::new(width, open))
}

fn open_cells(pixels: &[u8], color_type: ColorType) -> Vec<bool> {
    match color_type {
        ColorType::Rgb => {
            let is_open = |&[red, green, blue]: &[u8; 3]| is_light(red, green, blue);
            pixels.as_chunks().0.iter().map(is_open).collect()
        }
        ColorType::Rgba => {
            let is_open =
                |&[red, green, blue, alpha]: &[u8; 4]| is_light(red, green, blue) & (alpha >= HALF);
            pixels.as_chunks().0.iter().map(is_open).collect()
        }
        ColorType::GrayscaleAlpha => {
            pixels.as_chunks().0.iter().map(|&[gray, alpha]| gray.min(alpha) >= HALF).collect()
        }
        ColorType::Grayscale | ColorType::Indexed => {
            pixels.iter().map(|&gray| gray >= HALF).collect()
        }
    }
}

/// The weights are those of ITU-R BT.601, in thousandths.
#[inline]
fn is_light(red: u8, green: u8, blue: u8) -> bool {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue) >= 1000 * u32::from(HALF)
}
