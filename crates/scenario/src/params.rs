//! `param(name, value)`: a fact that settings can name, and that the command and the page can change.

use logic::{Term, Variables};
use syntax::{Diagnostic, Kind, Span, Tree, near_miss};

pub struct Param {
    pub name: String,
    pub value: Term,
    /// Where the param's value is written.
    pub span: Span,
}

impl Param {
    pub(crate) fn of(head: &Tree) -> Option<Param> {
        let (name, value) = head.pair("param")?;
        let param = Param { name: name.atom()?.into(), value: Variables::default().template(value), span: value.span };
        param.value.is_ground().then_some(param)
    }
}

/// A whole number, written out or as the name of a param. `what` says what it is for.
pub(crate) fn whole_number(tree: &Tree, params: &[Param], what: &str) -> Result<u64, Diagnostic> {
    let message = match (&tree.kind, params.iter().find(|param| tree.atom() == Some(&param.name))) {
        (Kind::Integer(number @ 0..), _) | (_, Some(Param { value: Term::Int(number @ 0..), .. })) => {
            return Ok(*number as u64);
        }
        (_, Some(Param { name, value, .. })) => format!("Expected {what}, a whole number, but `{name}` is `{value}`."),
        (Kind::Atom(name), None) => match near_miss(name, params.iter().map(|param| param.name.as_str())) {
            Some(near) => format!("Expected {what}, which is a whole number or a param. Did you mean `{near}`?"),
            None => {
                format!("Expected {what}, which is a whole number or a param, declared once as `param({name}, 3).`")
            }
        },
        _ => format!("Expected {what}, which is a whole number."),
    };
    Err(Diagnostic::error(tree.span, message).with_nearest(tree, params.iter().map(|param| param.name.as_str())))
}
