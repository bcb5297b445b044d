//! Errors and warnings, found from the text alone.

pub(crate) mod errors;
mod layers;
pub(crate) mod lint;
pub(crate) mod traffic;
