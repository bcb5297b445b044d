//! Changes to a project's text, as a fix or a rename makes them.

use serde::{Deserialize, Serialize};

use crate::{FileId, Span, order};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// A way to mend a diagnostic in one click.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fix {
    /// A few words that start with a verb, with source text in backticks.
    pub title: String,
    /// They do not overlap, and may be in any order and any file.
    pub edits: Vec<Edit>,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Edit {
        Edit { span, text: text.into() }
    }

    pub fn before(span: Span, text: impl Into<String>) -> Edit {
        Edit::replace(Span { end: span.start, ..span }, text)
    }

    pub fn after(span: Span, text: impl Into<String>) -> Edit {
        Edit::replace(Span { start: span.end, ..span }, text)
    }

    /// The file's text after those of the edits that are in it. A new line ends as the file's first does.
    pub fn apply(edits: &[Edit], file: FileId, source: &str) -> String {
        let mut here: Vec<_> = edits.iter().filter(|edit| edit.span.file == file).collect();
        order::sort_by_key(&mut here, |edit| edit.span);
        let has_crlf = source.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
        let (mut changed, mut position) = (String::new(), 0);
        for Edit { span, text } in here {
            changed += &source[position..position.max(span.start as usize)];
            changed += &if has_crlf { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text.clone() };
            position = position.max(span.end as usize);
        }
        changed + &source[position..]
    }
}
