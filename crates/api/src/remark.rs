//! What we say about a project, located for a person to find.

use line_index::{LineIndex, WideEncoding};
use model::Note;
use serde::{Deserialize, Serialize};
use syntax::{Diagnostic, Fix, Severity, Span};

use crate::File;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Place {
    pub file: String,
    /// Lines are counted from 1.
    pub line: usize,
    /// Columns are counted in characters, from 1.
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
    files: Vec<(File, LineIndex)>,
}

impl Sources {
    pub fn new(files: &[File]) -> Sources {
        Sources { files: files.iter().map(|file| (file.clone(), LineIndex::new(&file.text))).collect() }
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
        let Some((file, lines)) = self.files.get(span.file.0 as usize) else {
            return Place { file: String::new(), line: 1, column: 1, span };
        };
        let place = lines.line_col(span.start.into());
        let characters = lines.to_wide(WideEncoding::Utf32, place).map_or(0, |wide| wide.col as usize);
        let mark = usize::from(place.line == 0 && characters > 0 && file.text.starts_with('\u{feff}'));
        Place { file: file.name.clone(), line: place.line as usize + 1, column: characters - mark + 1, span }
    }
}
