//! Sentences about the source, with their places and fixes.

use serde::Serialize;

use crate::{Edit, File, FileId, Fix, Lack, Place, Problem, Remark, Remedy, Severity, Sources, Span};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct JsonNote {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    column: Option<usize>,
    message: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct JsonDiagnostic {
    #[serde(flatten)]
    note: JsonNote,
    severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    fixes: Option<Vec<JsonFix>>,
}

/// Why there is nothing to try.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct JsonLack {
    #[serde(flatten)]
    note: JsonNote,
    fixes: Vec<JsonFix>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct JsonFix {
    title: String,
    edits: Vec<JsonEdit>,
}

/// An edit to a file that does not exist makes that file.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(super) struct JsonEdit {
    file: String,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    text: String,
}

pub(super) fn located(message: &str, place: Option<&Place>) -> JsonNote {
    JsonNote {
        file: place.map(|it| it.file.clone()),
        line: place.map(|it| it.line),
        column: place.map(|it| it.column),
        message: message.into(),
    }
}

pub(super) fn remark(remark: &Remark) -> JsonNote {
    located(&remark.text, remark.place.as_ref())
}

pub(super) fn problem(Problem { severity, place, message, .. }: &Problem) -> JsonDiagnostic {
    JsonDiagnostic { note: located(message, Some(place)), severity: *severity, fixes: None }
}

pub(super) fn fix(Fix { title, edits }: &Fix, sources: &Sources) -> JsonFix {
    let edit = |Edit { span, text }: &Edit| {
        let (from, to) = (sources.place(*span), sources.place(Span { start: span.end, ..*span }));
        JsonEdit {
            file: from.file,
            line: from.line,
            column: from.column,
            end_line: to.line,
            end_column: to.column,
            text: text.clone(),
        }
    };
    JsonFix { title: title.clone(), edits: edits.iter().map(edit).collect() }
}

pub(super) fn remedies(remedy: Option<&Remedy>, files: &[File]) -> Vec<JsonFix> {
    let as_fix = |Remedy { title, file, replaces, text }: &Remedy| {
        let old = files.iter().find(|it| it.name == *file).map(|it| it.text.clone()).unwrap_or_default();
        let edits = vec![Edit { span: Span::new(FileId(0), replaces.start, replaces.end), text: text.clone() }];
        fix(&Fix { title: title.clone(), edits }, &Sources::new(&[File { name: file.clone(), text: old }]))
    };
    remedy.into_iter().map(as_fix).collect()
}

pub(super) fn lack(Lack { remark: why, remedy }: &Lack, files: &[File]) -> JsonLack {
    JsonLack { note: remark(why), fixes: remedies(remedy.as_ref(), files) }
}
