//! What the reader has taken each token for. The formatter and the editor work from this, so neither reads terms itself.

use super::Reader;
use crate::{Diagnostic, Lexeme, Token, infix};

/// A file as its language has read it, with or without errors.
pub struct Outline<'a> {
    /// All but the comments.
    pub tokens: Vec<Token<'a>>,
    /// One for each token.
    pub readings: Vec<TokenReading>,
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Default)]
pub struct TokenReading {
    pub role: Role,
    pub starts_item: bool,
    /// For a name with arguments: how many it has, and how many tokens they take with their brackets.
    pub arity: usize,
    pub argument_tokens: usize,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Operand,
    Prefix,
    Infix,
    /// A word of a declaration, such as `agent` or `plays`.
    Keyword,
    /// `::`, or the `:-` of a rule.
    Neck,
    Opener,
    Closer,
    FullStop,
    /// It goes on from the token before it in something that is no term, such as another interpreter's header.
    Verbatim,
}

impl TokenReading {
    /// What a token is unless the grammar makes something else of it.
    pub(super) fn by_itself(token: &Token) -> TokenReading {
        let role = match token.lexeme {
            Lexeme::FullStop => Role::FullStop,
            _ if ["(", "[", "{"].iter().any(|opener| token.is(opener)) => Role::Opener,
            _ if [")", "]", "}"].iter().any(|closer| token.is(closer)) => Role::Closer,
            _ if token.is("::") => Role::Neck,
            Lexeme::Symbol | Lexeme::Punctuation => Role::Infix,
            _ => Role::Operand,
        };
        TokenReading { role, ..TokenReading::default() }
    }
}

impl<'a> Reader<'a> {
    /// The same reader, which also notes what it takes each token for. Call this before reading.
    pub fn with_outline(mut self) -> Reader<'a> {
        self.readings = self.tokens.iter().map(TokenReading::by_itself).collect();
        self
    }

    pub fn into_outline(mut self) -> Outline<'a> {
        // A language may give up on a file, as it does past a limit.
        while self.begin_item() {
            self.skip_item();
        }
        self.tokens.pop();
        self.readings.truncate(self.tokens.len());
        Outline { tokens: self.tokens, readings: self.readings, diagnostics: self.diagnostics }
    }

    pub(super) fn note(&mut self, position: usize, change: impl FnOnce(&mut TokenReading)) {
        self.readings.get_mut(position).map(change);
    }

    /// Sets the role of the token that was taken last.
    pub(super) fn note_role(&mut self, role: Role) {
        self.note(self.position.saturating_sub(1), |reading| reading.role = role);
    }

    /// Reads, for the outline alone, whatever terms there are among the tokens that have just been skipped.
    pub(super) fn outline_skipped(&mut self, start: usize) {
        if self.readings.is_empty() {
            return;
        }
        let (end, before) = (self.position, (self.diagnostics.len(), self.last_error_at, self.item_is_broken));
        let last = self.tokens[self.tokens.len() - 1].clone();
        let next = std::mem::replace(&mut self.tokens[end], last);
        self.position = start;
        while self.position < end {
            let from = self.position;
            if self.starts_term() {
                self.term(1200);
            }
            if self.position == from {
                let token = self.advance();
                if token.lexeme == Lexeme::Name && infix(&token.text).is_some() {
                    self.note_role(Role::Infix);
                }
            }
        }
        self.diagnostics.truncate(before.0);
        (self.tokens[end], self.position, self.last_error_at, self.item_is_broken) = (next, end, before.1, before.2);
    }
}
