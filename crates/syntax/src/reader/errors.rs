//! What the reader says when it cannot go on, and how to mend it.

use super::{Reader, Sequence};
use crate::{Diagnostic, Edit, Fixity, Kind, Lexeme, Span, Tree, abbreviate, infix, near_miss};

/// An error this few tokens after another is taken for its echo.
const ECHO_DISTANCE: usize = 3;

impl Reader<'_> {
    /// Marks the item as broken, and keeps the error unless it echoes the last.
    pub fn report(&mut self, diagnostic: Diagnostic) {
        if self.last_error_at.is_none_or(|last| self.position >= last + ECHO_DISTANCE) {
            self.diagnostics.push(diagnostic);
        }
        self.last_error_at = Some(self.position);
        self.item_is_broken = true;
    }

    pub(super) fn error(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }

    /// Reports that `what` should come next. Each of `words` would do, so one may be misspelt here or left out.
    pub(super) fn expected(&mut self, what: &str, words: &[&str]) {
        if self.peek().lexeme == Lexeme::Invalid {
            return self.report(self.invalid_token());
        }
        let (here, error) = (self.span_at(self.position), self.expectation(what));
        let written = &*self.peek().text;
        let is_alone = !self.at_next_item() && !["(", "=>", "<=", "<-"].iter().any(|next| self.peek_at(1).is(next));
        let meant = match written {
            ":" | ":-" | "=" => words.iter().copied().find(|word| *word == "::"),
            _ => near_miss(written, words.iter().copied()).filter(|_| is_alone),
        };
        self.report(match meant {
            Some(word) => error.with_spelling(here, word),
            None => words.iter().fold(error, |error, word| self.with_addition(error, self.position, word)),
        });
    }

    fn expectation(&self, what: &str) -> Diagnostic {
        let span = if self.at_next_item() { self.previous_span() } else { self.span_at(self.position) };
        Diagnostic::error(span, format!("Expected {what} before {}.", self.describe_next()))
    }

    /// Offers `mark` after the token that comes before this position.
    fn with_addition(&self, error: Diagnostic, position: usize, mark: &str) -> Diagnostic {
        let title = if mark == "." { "Add a full stop".into() } else { format!("Add `{mark}`") };
        let space = if [".", ",", ")", "]", "}"].contains(&mark) { "" } else { " " };
        error.with_fix(title, [Edit::after(self.span_at(position.saturating_sub(1)), format!("{space}{mark}"))])
    }

    /// Offers to take out a token, with any spaces before it.
    fn with_removal(&self, error: Diagnostic, position: usize) -> Diagnostic {
        let (token, span) = (&self.tokens[position], self.span_at(position));
        let is_followed = self.source[token.range.end..].starts_with(unicode_ident::is_xid_continue);
        let start =
            if is_followed { token.range.start } else { self.source[..token.range.start].trim_end_matches(' ').len() };
        let title = if token.lexeme == Lexeme::FullStop {
            "Remove the full stop".into()
        } else {
            format!("Remove `{}`", token.text)
        };
        error.with_fix(title, [Edit::replace(Span { start: start as u32, ..span }, "")])
    }

    pub(super) fn missing_full_stop(&mut self) {
        let error = Diagnostic::error(self.previous_span(), "Expected a full stop after this.");
        self.report(self.with_addition(error, self.position, "."));
    }

    pub(super) fn missing_joiner(&mut self) {
        match self.sequence {
            Sequence::Steps if self.step_follows() => self.expected("`then`, `or` or `par`", &["then", "or", "par"]),
            Sequence::Steps => self.expected("`and` or `then`", &["and", "then"]),
            Sequence::Goals => self.expected("`,` or a full stop", &[",", "."]),
        }
    }

    /// The likeliest cause is a joiner with nothing after it, or a full stop before one.
    pub(super) fn missing_operand(&mut self, what: &str) {
        if self.peek().lexeme == Lexeme::Invalid {
            return self.report(self.invalid_token());
        }
        let joins = |position: usize| {
            let token = &self.tokens[position];
            token.is_bare() && infix(&token.text).is_some_and(|operator| operator.fixity == Fixity::Chain)
        };
        let is_spare = |before: &usize| {
            joins(*before) || (self.tokens[*before].lexeme == Lexeme::FullStop && joins(self.position))
        };
        let error = self.expectation(what);
        self.report(match self.position.checked_sub(1).filter(is_spare) {
            Some(before) => self.with_removal(error, before),
            None => error,
        });
    }

    pub(super) fn stray_closer(&mut self) {
        let message = format!("This `{}` closes nothing: expected an operator or a full stop.", self.peek().text);
        self.report(self.with_removal(Diagnostic::error(self.span_at(self.position), message), self.position));
    }

    /// `opener` is the position of a bracket whose partner should have come next.
    pub(super) fn unclosed(&mut self, opener: usize, closer: &str) {
        if let Some(error) = self.unclosed_call(opener).filter(|_| closer == ")") {
            return self.report(error);
        }
        let (opened, next) = (&self.tokens[opener].text, self.describe_next());
        let message = format!("This `{opened}` is never closed: expected `{closer}` before {next}.");
        let error = Diagnostic::error(self.span_at(opener), message);
        if self.at_closer() && !self.closers.iter().any(|outer| self.peek().is(outer)) {
            self.report(error.with_spelling(self.span_at(self.position), closer));
            self.advance();
            return;
        }
        // Arguments hold no arrow, so they should have ended before the first.
        let is_functor = |name| self.is_applied(name) && infix(&self.tokens[name].text).is_none();
        let holds_arguments = closer == "]" || opener.checked_sub(1).is_some_and(is_functor);
        let is_arrow = |position: &usize| ["=>", "<=", "<-"].iter().any(|arrow| self.tokens[*position].is(arrow));
        let end = (opener..self.position).filter(|_| holds_arguments).find(is_arrow);
        self.report(self.with_addition(error, end.unwrap_or(self.position), closer));
    }

    /// A role's call, from this bracket on, that lacks a `)` of its own and has taken that of a group around it.
    fn unclosed_call(&self, opener: usize) -> Option<Diagnostic> {
        // For each bracket that is open: its position, the indent of its line, and its latest comma.
        let (mut open, mut indent) = (Vec::<(usize, Option<_>, Option<usize>)>::new(), None);
        let mut inner_comma = None;
        let is_call = |bracket: usize| bracket > 0 && self.tokens[bracket - 1].is("a") && self.is_applied(bracket - 1);
        let error = |bracket: usize, closes_at: usize| {
            let call = self.span_at(bracket - 1).to(self.span_at(closes_at - 1));
            self.with_addition(Diagnostic::error(call, "This `a(Role, Id)` lacks a `)`."), closes_at, ")")
        };
        for position in opener..self.position {
            let token = &self.tokens[position];
            indent = token.indent.or(indent);
            match token.nesting() {
                1.. => open.push((position, indent, None)),
                0 => open.last_mut().filter(|_| token.is(",")).into_iter().for_each(|it| it.2 = Some(position)),
                _ => match open.pop()? {
                    (bracket, _, None) if is_call(bracket) && self.tokens[position - 1].is(")") => {
                        return inner_comma.map(|comma| error(bracket, comma));
                    }
                    (bracket, own, _) if is_call(bracket) && token.indent.is_some() && token.indent < own => {
                        return Some(error(bracket, position));
                    }
                    (.., comma) => inner_comma = comma,
                },
            }
        }
        let &(bracket, _, None) = open.last()? else { return None };
        inner_comma
            .filter(|_| is_call(bracket) && self.tokens[self.position - 1].is(")"))
            .map(|comma| error(bracket, comma))
    }

    /// A bracket follows the tree on its line, and was not read as its arguments.
    pub(super) fn misplaced_arguments(&mut self, tree: &Tree) {
        let gap = Span { start: tree.span.end, end: self.span_at(self.position).start, ..tree.span };
        self.report(match tree.kind {
            Kind::Atom(_) => Diagnostic::error(tree.span, "Expected no space between this name and its `(`.")
                .with_fix("Remove the space", [Edit::replace(gap, "")]),
            Kind::Variable(_) => {
                Diagnostic::error(tree.span, "Expected a name before `(`: one starts with a small letter.")
                    .with_small_letter(tree)
            }
            _ => return,
        });
    }

    fn invalid_token(&self) -> Diagnostic {
        let (token, span) = (self.peek(), self.span_at(self.position));
        let (error, rest) = (Diagnostic::error(span, token.text.to_string()), &self.source[token.range.end..]);
        let close_at = |error: Diagnostic, stops: &[char], closer: &str| {
            let end = token.range.end + rest[..rest.find(stops).unwrap_or(rest.len())].trim_end().len();
            error.with_fix(format!("Add `{}`", closer.trim()), [Edit::replace(Span::new(self.file, end, end), closer)])
        };
        let meant: &[&str] = match &self.source[token.range.clone()] {
            "/*" => return close_at(error, &['\n'], " */"),
            "'" | "‘" | "’" => return close_at(error, &['\n', ',', ')', ']'], "'"),
            "\"" | "“" | "”" | "„" => return close_at(error, &['\n', ')', ']'], "\""),
            "." => return error.with_fix("Add a space", [Edit::after(span, " ")]),
            "//" => &["div", "%"],
            "&" | "\\wedge" | "\\land" => &["and"],
            "\\Rightarrow" => &["=>"],
            "\\Leftarrow" => &["<="],
            "\\leftarrow" | "\\gets" => &["<-"],
            "→" => &["=>", "->"],
            "#" => &["%"],
            "#<=" => &["#=<"],
            "#=>" => &["#>="],
            "#==" => &["#="],
            _ => &[],
        };
        let pad = |touches: bool| if touches { " " } else { "" };
        let before = pad(!self.source[..token.range.start].ends_with(char::is_whitespace) && token.indent.is_none());
        let after = pad(!rest.starts_with(char::is_whitespace));
        meant.iter().fold(error, |error, word| {
            error.with_fix(format!("Write `{word}`"), [Edit::replace(span, format!("{before}{word}{after}"))])
        })
    }

    fn describe_next(&self) -> String {
        match self.peek().lexeme {
            Lexeme::EndOfFile => self.end.into(),
            Lexeme::FullStop => "the full stop".into(),
            Lexeme::Invalid => "the end of the term".into(),
            _ if self.at_next_item() => "the next clause".into(),
            _ => format!("`{}`", abbreviate(self.peek().text.to_string(), 40)),
        }
    }
}
