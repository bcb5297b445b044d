//! What other interpreters' files ask of the reader.

use super::Reader;
use crate::{Kind, Lexeme, Span, Tree};

/// The `key: value` pairs between a pair of braces, of which the value is a name or is quoted.
pub type Record = Vec<(String, Tree)>;

impl Reader<'_> {
    /// From here on, `f (x)` is `f(x)`.
    pub fn allow_space_before_arguments(&mut self) {
        self.allows_space = true;
    }

    /// Whether the file has one of these symbols, spelled just so.
    pub fn has_symbol(&self, spellings: &[&str]) -> bool {
        let mut symbols = self.tokens.iter().filter(|token| token.lexeme == Lexeme::Symbol);
        symbols.any(|token| spellings.contains(&&self.source[token.range.clone()]))
    }

    pub fn after_full_stop(&self) -> bool {
        self.tokens[self.position.saturating_sub(1)].lexeme == Lexeme::FullStop
    }

    /// Like [`Reader::end_item`], for an item that needs no full stop.
    pub fn end_item_loosely(&mut self) -> Option<Span> {
        if self.starts_term() || self.peek().lexeme == Lexeme::EndOfFile {
            return self.finish_item();
        }
        self.end_item()
    }

    /// Reads `name([{key: value, …}, …])` if it starts here. Only its round brackets need to match.
    pub fn records(&mut self, name: &str) -> Option<Vec<Record>> {
        let first = if self.peek_at(2).is("[") { 3 } else { 2 };
        let has_key = self.peek_at(first).is("{") && self.peek_at(first + 2).is(":");
        if !(self.peek().is(name) && self.peek_at(1).is("(") && has_key) {
            return None;
        }
        let (opener, mut records, mut depth) = (self.position + 1, Vec::<Record>::new(), 1);
        self.position += 2;
        while depth > 0 {
            if self.peek().lexeme == Lexeme::EndOfFile || self.at_role_head() {
                self.unclosed(opener, ")");
                break;
            }
            let token = self.advance().clone();
            depth += token.nesting();
            records.extend(token.is("{").then(Vec::new));
            let value = self.peek_at(1);
            let has_value = self.peek().is(":") && matches!(value.lexeme, Lexeme::Name | Lexeme::Quoted | Lexeme::Text);
            if let Some(record) = records.last_mut().filter(|_| has_value) {
                let value = Tree::new(Kind::Atom(value.text.to_string()), self.span_at(self.position + 1));
                record.push((token.text.into(), value));
            }
        }
        (opener..self.position).for_each(|position| self.note(position, |it| it.role = super::Role::Verbatim));
        Some(records)
    }
}
