//! Finds what each word is in an ACL's specification or script.

use syntax::acl_lexer::{Lexeme, SECTIONS, Token, tokens};
use syntax::{FileId, Span};

use super::glossary;
use super::kinds::{Dialect, Slot, Sort};
use super::mention::Mention;

const RULES: &str = SECTIONS[0];
const PROTOCOLS: &str = SECTIONS[1];
const CONSTRAINTS: &str = SECTIONS[3];

/// What the tokens so far say of the next.
#[derive(Default)]
struct Context<'a> {
    section: Option<&'a str>,
    /// For each open bracket, whether it groups statements.
    brackets: Vec<bool>,
    is_in_condition: bool,
    /// In a script, how many fields of the line are complete.
    field: usize,
    item: usize,
}

pub(super) fn read(file: FileId, text: &str, dialect: Dialect, mentions: &mut Vec<Mention>) {
    let tokens = Vec::from_iter(tokens(text).filter(|token| token.lexeme != Lexeme::Comment));
    let mut context = Context { item: mentions.len(), ..Context::default() };
    for (position, token) in tokens.iter().enumerate() {
        let (before, after) = (&tokens[..position], &tokens[position + 1..]);
        if token.is("[") || (token.starts_line && dialect == Dialect::Acts) {
            context = Context { section: context.section, item: mentions.len(), ..Context::default() };
        }
        let (slot, is_definition) = match token.lexeme {
            Lexeme::Variable => (Slot::Name(Sort::Social), false),
            Lexeme::Pattern => (Slot::Name(Sort::Variable), false),
            _ if token.starts_line && dialect == Dialect::Acts => (Slot::Item, false),
            _ => context.slot(dialect, before, after),
        };
        let arity = usize::from(is(after.first(), "("));
        let find = |slot| glossary::find(dialect, slot, token.text, if token.is("said") { 2 } else { 0 });
        let entry = match (token.lexeme, slot) {
            (Lexeme::Symbol, _) => find(Slot::Joiner),
            (Lexeme::Variable, _) | (Lexeme::Word, Slot::Name(Sort::Social)) => find(slot),
            (Lexeme::Word, _) => {
                [slot, Slot::Joiner, Slot::Value, Slot::Rule, Slot::Statement].into_iter().find_map(find)
            }
            _ => None,
        };
        if entry.is_some() || matches!(token.lexeme, Lexeme::Word | Lexeme::Variable | Lexeme::Pattern) {
            let sort = match slot {
                Slot::Name(Sort::Social) if token.lexeme != Lexeme::Symbol => Sort::Social,
                _ if entry.is_some() => Sort::Word,
                Slot::Name(sort) => sort,
                Slot::Item if dialect == Dialect::Acts => Sort::Agent,
                _ => Sort::Data,
            };
            let mark = usize::from(matches!(token.lexeme, Lexeme::Variable | Lexeme::Pattern));
            let span = Span::new(file, token.range.start + mark, token.range.end);
            let mention = Mention::new(span, token.text.into(), sort, slot, context.item);
            mentions.push(Mention { entry, is_definition, arity, ..mention });
        }
        context.pass(token, slot);
    }
}

fn is(token: Option<&Token>, text: &str) -> bool {
    token.is_some_and(|token| token.is(text))
}

impl Context<'_> {
    fn is_among_statements(&self) -> bool {
        self.brackets.last().is_none_or(|is_group| *is_group)
    }

    /// The slot between these tokens, and whether a name there is being defined.
    fn slot(&self, dialect: Dialect, before: &[Token], after: &[Token]) -> (Slot, bool) {
        let (previous, next) = (before.last(), after.first());
        let follows = |texts: &[&str]| texts.iter().any(|text| is(previous, text));
        let is_bound = follows(&["{", ",", "("]) && is(next, "=") && !self.is_in_condition;
        let sort = match self.section {
            _ if is_bound || is(next, ":=") => return (Slot::Name(Sort::Social), true),
            _ if follows(&["=", ":="]) && is(before.iter().nth_back(1), "protocol") => Sort::Protocol,
            _ if dialect == Dialect::Acts => return (self.slot_in_act(before), false),
            None => return (Slot::Item, false),
            Some(CONSTRAINTS) if follows(&["["]) => return (Slot::Name(Sort::Title), true),
            Some(section) if follows(&["["]) => {
                let is_protocol = section == RULES || (section == PROTOCOLS && is(after.get(1), "["));
                return (Slot::Name(if is_protocol { Sort::Protocol } else { Sort::Message }), true);
            }
            Some(section) if self.is_among_statements() && follows(&["]", ";", "then", "else", "("]) => {
                return (if section == RULES { Slot::Rule } else { Slot::Statement }, false);
            }
            Some(RULES) if self.is_among_statements() && !self.is_in_condition && follows(&[":", ",", "or"]) => {
                Sort::Message
            }
            _ if follows(&[")", "}"])
                || previous.is_some_and(|it| matches!(it.lexeme, Lexeme::Variable | Lexeme::Number)) =>
            {
                return (Slot::Joiner, false);
            }
            _ => return (Slot::Value, false),
        };
        (Slot::Name(sort), false)
    }

    fn slot_in_act(&self, before: &[Token]) -> Slot {
        match self.field {
            0 if before.last().is_some_and(|previous| previous.starts_line) => Slot::Joiner,
            1 => Slot::Name(Sort::Agent),
            2 => Slot::Name(Sort::Message),
            _ => Slot::Value,
        }
    }

    fn pass(&mut self, token: &Token, slot: Slot) {
        match token.text {
            _ if !token.is(token.text) => {}
            "(" | "{" => self.brackets.push(matches!(slot, Slot::Rule | Slot::Statement)),
            ")" | "}" => drop(self.brackets.pop()),
            "," if self.brackets.is_empty() => self.field += 1,
            "if" => self.is_in_condition = true,
            "then" if self.is_among_statements() => self.is_in_condition = false,
            ";" => {
                while self.brackets.pop_if(|is_group| !*is_group).is_some() {}
                self.is_in_condition = false;
            }
            word => self.section = SECTIONS.into_iter().find(|section| *section == word).or(self.section),
        }
    }
}
