//! What the lines ahead look like, which says where an item ends when its punctuation does not.

use super::Reader;
use crate::{Lexeme, Token};

/// How far to look for a sign of what a line is.
const LOOKAHEAD: usize = 200;

impl<'a> Reader<'a> {
    pub fn continues_with_a_step(&self) -> bool {
        self.starts_term() && !self.at_next_item() && self.step_follows()
    }

    /// Whether the next line starts as this item did, from the same column, and holds no step.
    pub fn continues_with_its_like(&self) -> bool {
        let (first, next) = (&self.tokens[self.item_start], self.peek());
        next.is(&first.text) && next.indent == first.indent && self.next_landmark().is_none()
    }

    pub fn continues_with_a_name(&self) -> bool {
        self.peek().lexeme == Lexeme::Name && self.peek().indent.is_none()
    }

    pub(super) fn agent_at(&self, offset: usize) -> bool {
        self.peek_at(offset).is("a") && self.peek_at(offset + 1).is("(")
    }

    /// The first token ahead that tells a head, a step and a fact apart.
    fn next_landmark(&self) -> Option<&Token<'a>> {
        const LANDMARKS: [&str; 9] = ["::", ":-", "=>", "<=", "<-", "then", "or", "else", "par"];
        let line = self.tokens[self.position..].iter().take(LOOKAHEAD).enumerate();
        line.take_while(|(offset, token)| token.lexeme != Lexeme::FullStop && (*offset == 0 || token.indent.is_none()))
            .map(|(_, token)| token)
            .find(|token| LANDMARKS.iter().any(|landmark| token.is(landmark)))
    }

    pub(super) fn at_head(&self) -> bool {
        let is_neck = |token: &Token| token.is("::") || token.is(":-");
        let starts_line = self.peek().indent.is_some() && !self.is_in_a_captions_goal();
        self.at_role_head()
            || (starts_line && self.next_landmark().is_some_and(is_neck) && !self.closes_before(is_neck))
    }

    /// It is the one head that may go on after a comma, outside any bracket.
    fn is_in_a_captions_goal(&self) -> bool {
        let so_far = &self.tokens[self.item_start.min(self.position)..self.position];
        matches!(so_far, [first, .., last] if first.is("caption") && last.is(","))
    }

    /// Whether a bracket that is already open closes before such a token, as on the last line of a long head.
    fn closes_before(&self, is_end: impl Fn(&Token) -> bool) -> bool {
        let mut depth = 0;
        self.tokens[self.position..].iter().take_while(|token| !is_end(token)).any(|token| {
            depth += token.nesting();
            depth < 0
        })
    }

    /// `a(Role, Id) ::`, however it is laid out.
    pub(super) fn at_role_head(&self) -> bool {
        let (mut depth, mut has_comma) = (0, false);
        let closes = |offset: &usize| {
            let token = self.peek_at(*offset);
            depth += token.nesting();
            has_comma |= depth == 1 && token.is(",");
            depth == 0
        };
        self.agent_at(0) && (1..LOOKAHEAD).find(closes).is_some_and(|end| self.peek_at(end + 1).is("::")) && has_comma
    }

    pub(super) fn step_follows(&self) -> bool {
        let arrow_follows = self.next_landmark().is_some_and(|token| token.lexeme == Lexeme::Symbol);
        self.agent_at(0) || ["null", "(", "{"].iter().any(|start| self.peek().is(start)) || arrow_follows
    }

    /// Whether the layout says that the item is over, whatever it left open.
    pub(super) fn at_next_item(&self) -> bool {
        let is_outdented = self.peek().indent.is_some_and(|indent| Some(indent) <= self.tokens[self.item_start].indent);
        let at_cast_line = [("agent", "plays"), ("agents", "play")]
            .iter()
            .any(|(noun, verb)| self.peek().is(noun) && self.peek_at(2).is(verb));
        let looks_like_item =
            self.at_head() || at_cast_line || (is_outdented && self.starts_term() && !self.step_follows());
        self.peek().lexeme == Lexeme::EndOfFile || (self.position > self.item_start && looks_like_item)
    }
}
