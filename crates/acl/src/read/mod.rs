//! From text to a specification and a script.

pub(crate) mod ast;
pub(crate) mod parse;
pub(crate) mod value;
