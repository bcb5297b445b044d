//! The edits that write out what other interpreters' steps and goals were taken for.

use scenario::Translation;
use syntax::{Edit, FileId, Lexeme, Lexer, Span};

use super::comments;

pub(super) fn edits(translations: &[Translation], file: FileId, text: &str) -> Vec<Edit> {
    // Of two insertions before one term, the outer is found later and must be written first.
    let (mut openings, mut edits) = (Vec::new(), Vec::<Edit>::new());
    let replace = |span: Span, new: &str| Edit::replace(span, new.to_owned() + &comments::inside(&text[span.range()]));
    let brackets = |are_needed| if are_needed { ("(", ")") } else { ("", "") };
    for translation in translations {
        match *translation {
            Translation::Respelled(span, ref new) if span.file == file => edits.push(replace(span, new)),
            Translation::Unwrapped { whole, goal, needs_brackets } if whole.file == file => {
                let ((open, close), rest) = (brackets(needs_brackets), Span { start: goal.end, ..whole });
                let close = close.to_owned() + &ignored_argument(&text[rest.range()]);
                edits.extend([replace(whole.until(goal), open), replace(rest, &close)]);
            }
            Translation::Asked(goal) if goal.file == file => {
                openings.push(Edit::before(goal, "call("));
                edits.push(Edit::after(goal, ")"));
            }
            Translation::BareGoal { goal, constraint: None, .. } if goal.file == file => {
                openings.push(Edit::before(goal, "null <- "));
            }
            Translation::BareGoal { goal, constraint: Some(constraint), needs_brackets } if goal.file == file => {
                let is_inside = |edit: &&Edit| goal.start <= edit.span.start && edit.span.end <= goal.end;
                let inner = edits.split_off(edits.len() - edits.iter().rev().take_while(is_inside).count());
                let (open, close) = brackets(needs_brackets);
                openings.push(Edit::before(constraint, open));
                edits.push(Edit::replace(goal, "null"));
                edits.push(Edit::after(constraint, format!("{close} and {}", edited(goal, inner, text))));
            }
            Translation::Repeated { head, body, needs_brackets } if head.file == file => {
                let (open, close) = brackets(needs_brackets);
                openings.push(Edit::before(body, open));
                edits.push(Edit::after(body, format!("{close} then\n    {}", &text[head.range()])));
            }
            _ => {}
        }
    }
    openings.into_iter().rev().chain(edits).collect()
}

/// The text of a span, after edits that are all inside it.
fn edited(span: Span, mut edits: Vec<Edit>, text: &str) -> String {
    for Edit { span: inner, .. } in &mut edits {
        (inner.start, inner.end) = (inner.start - span.start, inner.end - span.start);
    }
    Edit::apply(&edits, span.file, &text[span.range()])
}

/// The `P` of `e(G, P)`, as a comment, from the text that follows `G`.
fn ignored_argument(rest: &str) -> String {
    let mut tokens = Lexer::new(rest).filter(|token| token.lexeme != Lexeme::Comment);
    let start = tokens.next().filter(|comma| comma.is(",")).map(|comma| comma.range.end);
    match start.zip(tokens.last()).map(|(start, closer)| rest[start..closer.range.start].trim()) {
        None | Some("_") => String::new(),
        Some(argument) => format!(" {}\n", comments::commented(argument)),
    }
}
