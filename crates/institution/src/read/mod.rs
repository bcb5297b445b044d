//! From text to a charter.

pub(crate) mod ast;
pub(crate) mod parse;

/// Names as a sentence lists them, each in backticks.
pub(crate) fn quoted<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().map(|name| format!("`{name}`")).collect();
    model::list(names.iter().map(String::as_str))
}
