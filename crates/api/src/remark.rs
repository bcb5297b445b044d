//! What we say about a project, located for a person to find.

use model::Note;
use serde::{Deserialize, Serialize};
use syntax::{Diagnostic, Fix, Severity, Span};

use crate::File;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Place {
    pub file: String,
    /// From 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    pub span: Span,
}

/// An error or a warning about the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    /// Plain sentences, with source text in backticks.
    pub message: String,
    pub fixes: Vec<Fix>,
}

impl Problem {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// A sentence about a run, with source text in backticks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Remark {
    pub agent: Option<usize>,
    pub text: String,
    pub place: Option<Place>,
}

/// A project's files, indexed by line.
pub struct Sources {
    files: Vec<(File, Vec<usize>)>,
}

impl Sources {
    pub fn new(files: &[File]) -> Sources {
        let line_starts = |text: &str| [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Sources { files: files.iter().map(|file| (file.clone(), line_starts(&file.text))).collect() }
    }

    pub fn files(&self) -> impl DoubleEndedIterator<Item = &File> {
        self.files.iter().map(|(file, _)| file)
    }

    pub fn problem(&self, diagnostic: Diagnostic) -> Problem {
        let Diagnostic { severity, span, message, fixes, respelling } = diagnostic;
        let respelt = respelling.and_then(|it| it.fix(&self.files.get(span.file.0 as usize)?.0.text));
        Problem { severity, place: self.place(span), message, fixes: respelt.into_iter().chain(fixes).collect() }
    }

    pub fn remark(&self, Note { agent, text, span, .. }: Note) -> Remark {
        Remark { agent, text, place: span.map(|span| self.place(span)) }
    }

    pub fn place(&self, span: Span) -> Place {
        let Some((file, line_starts)) = self.files.get(span.file.0 as usize) else {
            return Place { file: String::new(), line: 1, column: 1, span };
        };
        let start = span.start as usize;
        let line = line_starts.partition_point(|line_start| *line_start <= start);
        let column = file.text[line_starts[line - 1]..start].trim_start_matches('\u{feff}').chars().count() + 1;
        Place { file: file.name.clone(), line, column, span }
    }
}
