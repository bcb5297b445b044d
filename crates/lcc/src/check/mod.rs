//! Errors and warnings, found from the text alone.

pub(crate) mod errors;
pub(crate) mod lint;
pub(crate) mod sieve;
pub(crate) mod traffic;
pub(crate) mod vocabulary;
