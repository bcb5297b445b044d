//! Comments: keeping them, and making them of what has no other form.

use syntax::{Lexeme, Lexer, Span};

/// Each line of `text` after a `%`.
pub(super) fn commented(text: &str) -> String {
    text.lines().map(|line| format!("% {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// A comment of any kind, or an annotation, as `%` lines.
pub(super) fn respelled(comment: &str) -> String {
    let Some(block) = comment.strip_prefix("/*").and_then(|rest| rest.strip_suffix("*/")) else {
        return match comment.strip_prefix("//") {
            Some(line) => format!("%{line}"),
            None if comment.starts_with('%') => comment.into(),
            None => commented(comment),
        };
    };
    let margin = |line: &str| {
        let line = line.trim_start();
        line.strip_prefix('*').map_or(line, |rest| rest.strip_prefix(' ').unwrap_or(rest)).to_owned()
    };
    let lines: Vec<_> = block.lines().map(margin).collect();
    let text = lines.join("\n");
    if text.trim().is_empty() { "%".into() } else { commented(text.trim()) }
}

/// The comments in a piece of text that is about to be replaced, each with a line break after it.
pub(super) fn inside(text: &str) -> String {
    let comments = Lexer::new(text).filter(|token| token.lexeme == Lexeme::Comment);
    comments.map(|token| format!(" {}\n", &text[token.range])).collect()
}

/// What is left of the line after a span.
pub(super) fn rest_of_line(text: &str, span: Span) -> &str {
    text[span.end as usize..].split(['\n', '\r']).next().unwrap_or_default()
}

/// Whether a line comment may end at the end of this span.
pub(super) fn ends_line(text: &str, span: Span) -> bool {
    text[span.end as usize..].trim_start_matches([' ', '\t']).chars().next().is_none_or(|c| matches!(c, '\n' | '\r'))
}
