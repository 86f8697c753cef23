//! The coordinates of a figure.

/// A point, in pixels from the top left. The size of a figure is its bottom right corner.
pub(super) type Pixel = [i64; 2];
