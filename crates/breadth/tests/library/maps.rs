use breadth::{Query, ReadOptions};
use png::{BitDepth, ColorType};

use crate::{assert_refuses, read};

const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n";

/// The open cells as `.` and the walls as `#`, with `/` after each row.
fn picture(name: &str, bytes: impl AsRef<[u8]>) -> String {
    let world = read(name, bytes, &ReadOptions::default()).unwrap();
    let grid = world.board().unwrap().grid();
    let [width, height] = grid.size().unwrap().map(i128::from);
    (0..height)
        .flat_map(|y| {
            (0..width).map(move |x| if grid.is_open([x, y]) { '.' } else { '#' }).chain(['/'])
        })
        .collect()
}

fn png(colour: ColorType, depth: BitDepth, pixels: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == ColorType::Indexed {
        encoder.set_palette(&[255, 255, 255, 0, 0, 0, 255, 255, 255]);
        encoder.set_trns(&[255, 255, 0]);
    }
    encoder.write_header().unwrap().write_image_data(pixels).unwrap();
    bytes
}

#[test]
fn maps_and_mazes_survive_editors() {
    for (name, text) in [("x", MAP), ("x.maze", "a#\n. b")] {
        for text in [text.to_owned(), text.replace('\n', "  \r\n"), format!("\u{feff}\n{text}\n\n")]
        {
            assert_eq!(picture(name, text), ".#./.../");
        }
    }
}

#[test]
fn dark_or_transparent_pixels_are_walls() {
    assert_eq!(picture("x", png(ColorType::Grayscale, BitDepth::One, &[0b1010_0000])), ".#./");
    assert_eq!(
        picture("x", png(ColorType::Grayscale, BitDepth::Sixteen, &[200, 0, 100, 255, 128, 0])),
        ".#./"
    );
    assert_eq!(
        picture("x", png(ColorType::Rgb, BitDepth::Eight, &[0, 255, 0, 0, 0, 255, 250, 250, 0])),
        ".#./"
    );
    assert_eq!(picture("x", png(ColorType::Indexed, BitDepth::Eight, &[0, 1, 2])), ".##/");
}

#[test]
fn broken_maps_name_the_cause() {
    assert_refuses("x", MAP.replace("height 2", "height 3"), "2 of the 3 rows");
    assert_refuses("x", MAP.replace("height 2", "height 1"), "line 6");
    assert_refuses("x", MAP.replace(".T.", ".T"), "line 5");
    assert_refuses("x", MAP.replace(".T.", ".?."), "'?'");
    assert_refuses("x", MAP.replace("height 2", "height 99999999999"), "too large");
    assert_refuses("x.maze", "#S#\n#1#\n", "line 2: '1' in column 2");
    assert_refuses("x.txt", "#####\n#S E#\n#####\n", "`format` maze");
    assert_refuses("x", &png(ColorType::Grayscale, BitDepth::Eight, &[255; 3])[..45], "cut off");
}

#[test]
fn a_letter_used_twice_is_several_sources_or_goals() {
    let world = read("x.maze", "S....E..S.....E", &ReadOptions::default()).unwrap();
    assert_eq!(world.distance("S", "E", &Query::default()).unwrap(), Some(3));
    assert_eq!(world.levels(&["S"], &Query::default()).unwrap()[0], 2);
}
