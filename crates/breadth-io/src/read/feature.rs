//! The fault of a file whose reader was left out of the build.

use super::fault::Fault;

/// The fault of a file that only a build with the Cargo `feature` can read.
#[allow(dead_code, reason = "a build with every feature lacks none")]
pub(super) fn lacking(feature: &str) -> Fault {
    Fault::whole(format!("reading this needs the feature `{feature}` of the crate `breadth`"))
}
