//! Tells operators from operands as the reader does, and finds where an item ends.

use syntax::{Fixity, Lexeme, Operator, Token, infix, prefix};

use crate::Language;
use crate::word::Word;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Operand,
    Prefix,
    Infix,
    /// A word of a declaration, such as `agent` or `plays`.
    Keyword,
    /// `::` or `:-`.
    Neck,
    Opener,
    Closer,
    FullStop,
}

/// The words that start a declaration, and those that may follow each.
const SCENARIO: [(&str, &[&str]); 8] = [
    ("agent", &["plays"]),
    ("agents", &["play"]),
    ("always", &[]),
    ("bound", &[]),
    ("eventually", &[]),
    ("measure", &[]),
    ("sometimes", &[]),
    ("whenever", &["leads_to"]),
];
const INSTITUTION: [(&str, &[&str]); 6] = [
    ("institution", &[]),
    ("norm", MOVE),
    ("property", &[]),
    ("role", &["extends"]),
    ("scene", &[]),
    ("transition", &[]),
];
const MOVE: &[&str] = &["says", "to", "if", "do"];

/// The role of each token of the first item.
pub(super) fn of_item(tokens: &[Token], words: &[Word], language: Language) -> Vec<Role> {
    let (declarations, otherwise): (&[_], &[_]) = match language {
        Language::Clauses => (&SCENARIO, &[]),
        Language::Institution => (&INSTITUTION, MOVE),
        _ => (&[], &[]),
    };
    let declares = tokens.get(1).is_some_and(|next| is_simple(next) || next.is("::"));
    let declaration = declarations.iter().find(|(keyword, _)| declares && tokens[0].is(keyword));
    let mut keywords = declaration.map_or(otherwise, |(_, keywords)| keywords);
    let (mut roles, mut depth) = (Vec::from_iter(declaration.map(|_| Role::Keyword)), 0_usize);
    while let Some(token) = tokens.get(roles.len()).filter(|_| roles.last() != Some(&Role::FullStop)) {
        let (last, next) = (roles.last(), tokens.get(roles.len() + 1));
        let follows_operand = matches!(last, Some(Role::Operand | Role::Closer));
        let keyword = keywords.iter().position(|keyword| token.is(keyword)).filter(|_| depth == 0 && follows_operand);
        let role = match token.lexeme {
            Lexeme::FullStop => Role::FullStop,
            _ if token.is("::") || (token.is(":-") && depth == 0 && follows_operand) => Role::Neck,
            _ if keyword.is_some() => Role::Keyword,
            _ if token.is("after") && language == Language::Institution && last == Some(&Role::Neck) => Role::Prefix,
            _ if [")", "]", "}"].iter().any(|closer| token.is(closer)) => Role::Closer,
            _ if token.is(",") || token.is("|") => Role::Infix,
            _ if follows_operand && token.is_bare() && operator(&token.text).is_some() => Role::Infix,
            _ if token.is("(") && last == Some(&Role::Operand) && !words[roles.len()].starts_line() => Role::Opener,
            // Other interpreters need no full stop.
            _ if follows_operand && depth == 0 => break,
            _ if is_opener(token) => Role::Opener,
            _ if token.is_bare() && prefix(&token.text).is_some() && next.is_some_and(starts_term) => Role::Prefix,
            _ => Role::Operand,
        };
        depth = (depth + usize::from(role == Role::Opener)).saturating_sub(usize::from(role == Role::Closer));
        keywords = &keywords[keyword.map_or(0, |position| position + 1)..];
        roles.push(role);
    }
    roles
}

pub(super) fn operator(name: &str) -> Option<Operator> {
    infix(if name == "niob" { "par" } else { name })
}

fn is_simple(token: &Token) -> bool {
    matches!(token.lexeme, Lexeme::Name | Lexeme::Quoted | Lexeme::Variable | Lexeme::Number | Lexeme::Text)
}

fn is_opener(token: &Token) -> bool {
    ["(", "[", "{"].iter().any(|opener| token.is(opener))
}

fn starts_term(token: &Token) -> bool {
    match token.lexeme {
        Lexeme::Name => operator(&token.text).is_none_or(|operator| operator.fixity != Fixity::Chain),
        Lexeme::Symbol if prefix(&token.text).is_some() || token.is("!") => true,
        _ => is_simple(token) || is_opener(token),
    }
}
