//! The numbers that a paper prints beside its clauses, which come along when those are pasted.

use crate::{Diagnostic, Edit, FileId, Lexeme, Span, Token};

/// Takes them out, so that the rest is read as it was meant, and gives one error that offers to remove them all.
pub(super) fn take_numbers(file: FileId, tokens: &mut Vec<Token>) -> Option<Diagnostic> {
    let (mut depth, mut found) = (0, Vec::new());
    for (position, run) in tokens.windows(5).enumerate() {
        depth += run[0].nesting();
        if depth == 0 && is_numbered(run) {
            found.push(position + 1..position + 4);
        }
    }
    let span_of = |first: usize| Span::new(file, tokens[first].range.start, tokens[first + 2].range.end);
    let (first, number) = found.first().map(|first| (span_of(first.start), &tokens[first.start + 1].text))?;
    let error = Diagnostic::error(first, format!("`({number})` looks like the number of an equation in a paper."));
    let title = if found.len() == 1 { "Remove it".into() } else { format!("Remove all {} numbers", found.len()) };
    let error = error.with_fix(title, Vec::from_iter(found.iter().map(|it| Edit::replace(span_of(it.start), ""))));
    let (mut positions, mut numbers) = (0.., found.into_iter().flatten().peekable());
    tokens.retain(|_| positions.next().and_then(|position| numbers.next_if_eq(&position)).is_none());
    Some(error)
}

/// A number in brackets ends a line, where it could be neither an argument nor an operand.
fn is_numbered(run: &[Token]) -> bool {
    let [before, open, number, close, after] = run else { return false };
    let is_whole = || !before.is_bare() || [")", "]", "}", "null", "::", "then", "or"].iter().any(|it| before.is(it));
    let is_apart = before.range.end < open.range.start && after.indent.is_some();
    number.lexeme == Lexeme::Number && open.is("(") && close.is(")") && is_apart && is_whole()
}
