//! The layout of files of terms: LCC, scenarios, institutions and their scripts.

mod clause;
mod roles;

use syntax::{Lexeme, Lexer, Token};

use crate::Language;
use crate::word::{INDENT, Joint, Lead, Seam, Word};
use roles::Role;

/// Facts that are no agent's own, wherever they stand.
const SETTINGS: [&str; 6] = ["clock", "faults", "may_wait", "network", "param", "sentinel"];

pub(crate) fn words(source: &str, language: Language) -> Vec<Word<'_>> {
    let mut tokens = with_whole_headers(Vec::from_iter(Lexer::new(source)));
    let mut words = Word::all(source, tokens.iter().map(|it| (it.range.clone(), it.lexeme == Lexeme::Comment)));
    tokens.retain(|token| token.lexeme != Lexeme::Comment);
    let (mut outline, mut start) = (Outline { language, heading: None, last: None }, 0);
    while start < tokens.len() {
        let roles = roles::of_item(&tokens[start..], &words[start..], language);
        let range = start..start + roles.len();
        start = range.end;
        let item = Item::new(&tokens[range.clone()], roles);
        clause::arrange(&item, &mut words[range.clone()]);
        outline.place(&item, &mut words[range.start]);
    }
    words
}

/// XLCC's `head([{key: value, …}])` is not a term, and its punctuation is loose. As one token it stays as it is.
fn with_whole_headers(tokens: Vec<Token>) -> Vec<Token> {
    let (mut kept, mut rest) = (Vec::new(), &tokens[..]);
    while let Some(first) = rest.first() {
        let (header, others) = rest.split_at(header_length(rest).unwrap_or(1));
        kept.push(Token { range: first.range.start..header[header.len() - 1].range.end, ..first.clone() });
        rest = others;
    }
    kept
}

fn header_length(tokens: &[Token]) -> Option<usize> {
    tokens.first().filter(|name| name.is("head") || name.is("header"))?;
    let start = Vec::from_iter(tokens.iter().filter(|token| token.lexeme != Lexeme::Comment).take(6));
    let is = |index: usize, text| start.get(index).is_some_and(|token| token.is(text));
    let (brace, mut depth) = (if is(2, "[") { 3 } else { 2 }, 0);
    let closes = |token: &Token| {
        depth += token.nesting();
        depth == 0 && token.is(")")
    };
    (is(1, "(") && is(brace, "{") && is(brace + 2, ":")).then(|| tokens.iter().position(closes))?.map(|last| last + 1)
}

/// A clause or a declaration.
struct Item<'a> {
    tokens: &'a [Token<'a>],
    roles: Vec<Role>,
    keyword: Option<&'a str>,
    /// The position of its `::` or `:-`.
    neck: Option<usize>,
    shape: Shape,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// It has others under it.
    Heading,
    /// Of a role, with its steps.
    Definition,
    /// Anything else with a body.
    Rule,
    Fact,
}

impl<'a> Item<'a> {
    fn new(tokens: &'a [Token<'a>], roles: Vec<Role>) -> Item<'a> {
        let keyword = (roles[0] == Role::Keyword).then_some(&*tokens[0].text);
        let neck = roles.iter().position(|role| *role == Role::Neck);
        let shape = match (keyword, neck) {
            (Some("agent" | "agents" | "scene" | "transition"), _) => Shape::Heading,
            (None, Some(neck)) if tokens[neck].is("::") && !tokens[..neck].iter().any(|it| it.is("->")) => {
                Shape::Definition
            }
            (_, Some(_)) => Shape::Rule,
            (_, None) => Shape::Fact,
        };
        Item { tokens, roles, keyword, neck, shape }
    }
}

/// Decides which items stand under a heading, and which may share a line.
struct Outline<'a> {
    language: Language,
    /// The keyword of the heading that the next item may stand under.
    heading: Option<&'a str>,
    /// The shape and indentation of the last item.
    last: Option<(Shape, usize)>,
}

impl<'a> Outline<'a> {
    fn place(&mut self, item: &Item<'a>, first: &mut Word) {
        let name = &*item.tokens[0].text;
        let is_under = match (self.heading, item.keyword) {
            (Some("scene"), Some("property")) => true,
            (None, _) | (_, Some(_)) => false,
            (Some("scene" | "transition"), None) => name != "separate" || item.shape != Shape::Fact,
            (Some(_), None) => item.shape != Shape::Definition && !SETTINGS.contains(&name),
        };
        let indent = if is_under { INDENT } else { 0 };
        first.lead = Lead::Item(indent);
        match self.last.replace((item.shape, indent)) {
            None => {}
            Some(_) if self.language == Language::Operations => first.break_before(1),
            Some((Shape::Fact, last)) if item.shape == Shape::Fact && last == indent => {
                (first.spaces, first.seam) = (2, Some(Seam { depth: 0, joint: Joint::Items }));
            }
            Some((shape, last)) => {
                let is_apart = [shape, item.shape].contains(&Shape::Definition) || last > indent;
                first.break_before(1 + usize::from(is_apart));
            }
        }
        // With no full stop, only the indentation of the next item shows that it is one.
        let is_closed = item.roles.last() == Some(&Role::FullStop);
        if item.shape == Shape::Heading && is_closed {
            self.heading = item.keyword;
        } else if !is_under && (self.language == Language::Clauses || !is_closed) {
            self.heading = None;
        }
    }
}
