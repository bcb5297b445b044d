//! Errors and warnings, found from the text alone.

pub(crate) mod errors;
pub(crate) mod lint;
pub(crate) mod traffic;
