//! A project's params. Setting one rewrites its value in the text, so a link or a download of the result needs nothing more.

use logic::{Printer, Term, read_value};
use serde::{Deserialize, Serialize};
use syntax::{ARGUMENT_PRIORITY, near_miss};

use crate::project::read_terms;
use crate::{File, Span};

/// How many values a sweep may have.
pub const LONGEST_SWEEP: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Param {
    pub name: String,
    pub value: String,
    /// Of the value.
    pub span: Span,
}

pub fn params(files: &[File]) -> Vec<Param> {
    let params = read_terms(files, &mut Vec::new()).0.params.into_iter();
    params.map(|scenario::Param { name, value, span }| Param { name, value: spell(&value), span }).collect()
}

/// The files with another value for one param.
pub fn with_param(files: &[File], name: &str, value: &str) -> Result<Vec<File>, String> {
    let params = params(files);
    let Some(Param { span, .. }) = params.iter().find(|param| param.name == name) else {
        return Err(match near_miss(name, params.iter().map(|param| &*param.name)) {
            Some(near) => format!("The project has no param `{name}`. Did you mean `{near}`?"),
            None => format!("The project has no param `{name}`. Declare it, once, as `param({name}, 3).`"),
        });
    };
    let value = read_value(value).map_err(|why| format!("`{name}`: {why}"))?;
    if !value.is_ground() {
        return Err(format!("`{name}`: a param's value cannot hold `_`."));
    }
    let mut files = files.to_vec();
    files[span.file.0 as usize].text.replace_range(span.range(), &spell(&value));
    Ok(files)
}

fn spell(value: &Term) -> String {
    Printer::new(usize::MAX).print_within(value, ARGUMENT_PRIORITY)
}

/// The values of a range such as `2..10`. None if the text is no range.
pub fn sweep(text: &str) -> Option<Result<Vec<i64>, String>> {
    let (first, last) = text.split_once("..")?;
    let (first, last) = (first.trim().parse::<i64>().ok()?, last.trim().parse::<i64>().ok()?);
    Some(match (first..=last).take(LONGEST_SWEEP + 1).collect::<Vec<_>>() {
        values if values.is_empty() => Err(format!("`{text}` is empty. Put the smaller number first.")),
        values if values.len() > LONGEST_SWEEP => {
            Err(format!("`{text}` has more than {LONGEST_SWEEP} values, which is the limit."))
        }
        values => Ok(values),
    })
}
