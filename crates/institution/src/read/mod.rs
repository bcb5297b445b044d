//! From text to a charter.

pub(crate) mod ast;
pub(crate) mod parse;
