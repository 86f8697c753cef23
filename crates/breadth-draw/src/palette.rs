//! The colours of distance, which darken steadily so that they also read in gray.

/// The colour at `share` of the way from the source to the farthest vertex. Black text stays
/// legible on all of them.
pub(crate) fn shade(share: f64) -> colorous::Color {
    colorous::YELLOW_GREEN_BLUE.eval_continuous(0.04 + 0.56 * share)
}
