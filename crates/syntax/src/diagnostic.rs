//! Places in a project's text, and what we say about them.

use serde::{Deserialize, Serialize};

use crate::{Edit, Fix, Kind, Respelling, Tree};

/// A file's position in its project.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct FileId(pub u32);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, start: usize, end: usize) -> Span {
        Span { file, start: start as u32, end: end as u32 }
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.end), ..self }
    }

    /// From the start of this span to the start of a later one.
    pub fn until(self, next: Span) -> Span {
        Span { end: next.start.max(self.start), ..self }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub span: Span,
    /// Plain sentences, with source text in backticks.
    pub message: String,
    /// The likeliest first.
    pub fixes: Vec<Fix>,
    /// A fix that goes before those, once its place is found.
    pub respelling: Option<Box<Respelling>>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic { severity, span, message: message.into(), fixes: Vec::new(), respelling: None }
    }

    pub fn error(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Error, span, message)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(Severity::Warning, span, message)
    }

    pub fn with_fix(mut self, title: impl Into<String>, edits: impl Into<Vec<Edit>>) -> Diagnostic {
        self.fixes.push(Fix { title: title.into(), edits: edits.into() });
        self
    }

    /// Offers to write `text` in place of `span`.
    pub fn with_spelling(self, span: Span, text: &str) -> Diagnostic {
        self.with_fix(format!("Write `{text}`"), [Edit::replace(span, text)])
    }

    pub fn with_respelling(self, respelling: Respelling) -> Diagnostic {
        Diagnostic { respelling: Some(respelling.into()), ..self }
    }

    /// Asks whether the new spelling was meant, and offers it.
    pub fn with_near_miss(mut self, respelling: Respelling) -> Diagnostic {
        self.message += &format!(" Did you mean `{}`?", respelling.text);
        self.with_respelling(respelling)
    }

    /// The same, if `word` stands in this diagnostic's place and is a misspelling of one of the candidates.
    pub fn suggesting<'a>(self, word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let respelling = near_miss(word, candidates).map(|meant| Respelling::new(self.span, word, meant));
        respelling.into_iter().fold(self, Diagnostic::with_near_miss)
    }

    /// Offers a small letter, if the tree is a variable where a name belongs.
    pub fn with_small_letter(self, tree: &Tree) -> Diagnostic {
        match &tree.kind {
            Kind::Variable(name) if name.starts_with(char::is_uppercase) => {
                self.with_spelling(tree.span, &small_letter_first(name))
            }
            _ => self,
        }
    }

    /// Offers the candidate, if any, that the tree's name is a misspelling of.
    pub fn with_nearest<'a>(self, tree: &Tree, candidates: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        let (Kind::Variable(name) | Kind::Atom(name) | Kind::Compound(name, _)) = &tree.kind else { return self };
        let Some(near) = near_miss(name, candidates) else { return self };
        let edit = match &tree.kind {
            Kind::Compound(_, arguments) if arguments[0].span.start == tree.span.start || tree.bracketed => {
                return self;
            }
            Kind::Compound(_, arguments) => Edit::replace(tree.span.until(arguments[0].span), format!("{near}(")),
            _ => Edit::replace(tree.span, near),
        };
        self.with_fix(format!("Write `{near}`"), [edit])
    }
}

/// The name that a variable would be without its capital: `soldOut` for `SoldOut`, and `ok` for `OK`.
pub fn small_letter_first(variable: &str) -> String {
    if !variable.contains(char::is_lowercase) {
        return variable.to_lowercase();
    }
    variable.chars().take(1).flat_map(char::to_lowercase).chain(variable.chars().skip(1)).collect()
}

pub fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
}

/// How an editor colours a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum TokenClass {
    Comment,
    Heading,
    Keyword,
    Literal,
    Name,
    Operator,
    Variable,
}

/// The candidate that `word` is most likely a misspelling of.
pub fn near_miss<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST_WORD: usize = 64;
    const MOST_CANDIDATES: usize = 500;
    if word.len() > LONGEST_WORD {
        return None;
    }
    let lowered = word.to_lowercase();
    let tolerance = word.chars().count() / 3;
    candidates
        .into_iter()
        .take(MOST_CANDIDATES)
        .filter(|candidate| *candidate != word && candidate.len().abs_diff(word.len()) <= tolerance)
        .map(|candidate| (strsim::osa_distance(&lowered, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= tolerance)
        .min()
        .map(|(_, candidate)| candidate)
}

/// Cuts `text` to about `width` bytes, marking the cut.
pub fn abbreviate(mut text: String, width: usize) -> String {
    if text.len() > width {
        let end = (0..=width).rfind(|&end| text.is_char_boundary(end)).unwrap_or(0);
        text.truncate(end);
        text.push('…');
    }
    text
}
