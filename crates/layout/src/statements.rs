//! The layout of an ACL's specifications and scripts.

use syntax::acl_lexer::{Lexeme, MODALITIES, RESERVED, SECTIONS, Token, tokens};

use crate::Language;
use crate::word::{Bracket, Joint, Lead, Part, Seam, Word};

/// Words that a value follows, though they could be names.
const OPERATORS: [&str; 6] = ["U", "in", "of", "by", "keeps", "breaks"];
const ORDERINGS: [&str; 4] = [">=", "<=", ">", "<"];

pub(crate) fn words(source: &str, language: Language) -> Vec<Word<'_>> {
    let mut tokens = Vec::from_iter(tokens(source));
    let mut words = Word::all(source, tokens.iter().map(|it| (it.range.clone(), it.lexeme == Lexeme::Comment)));
    tokens.retain(|token| token.lexeme != Lexeme::Comment);
    let mut text = Text { tokens: &tokens, is_script: language == Language::Acts, open: Vec::new() };
    for index in 0..tokens.len() {
        let part = text.part(index);
        words[index].part = part;
        if index == 0 || (words[index].starts_line() && text.may_start_act(index)) {
            words[index].lead = Lead::Heading;
        } else {
            words[index].spaces = usize::from(text.has_space(index, &words));
            let (lead, joint) = text.stance(index);
            words[index].lead = lead;
            words[index].seam = joint.map(|joint| Seam { depth: text.open.len(), joint });
        }
        if index > 0 && text.needs_own_line(index) {
            words[index].break_before(1 + usize::from(text.is_any(index, &SECTIONS)));
        }
        match part {
            Part::Opener(bracket) => text.open.push((bracket, index)),
            Part::Closer => drop(text.open.pop()),
            _ => {}
        }
    }
    words
}

struct Text<'a> {
    tokens: &'a [Token<'a>],
    is_script: bool,
    /// Each bracket that is open, and its position.
    open: Vec<(Bracket, usize)>,
}

impl Text<'_> {
    fn is_any(&self, index: usize, texts: &[&str]) -> bool {
        self.tokens.get(index).is_some_and(|token| texts.iter().any(|text| token.is(text)))
    }

    fn follows(&self, index: usize, texts: &[&str]) -> bool {
        index > 0 && self.is_any(index - 1, texts)
    }

    fn is_among_statements(&self) -> bool {
        !self.is_script && self.open.last().is_none_or(|(bracket, _)| *bracket == Bracket::Statements)
    }

    /// An act goes on over a line break that is inside brackets, or beside a comma or `=`.
    fn may_start_act(&self, index: usize) -> bool {
        self.is_script && self.open.is_empty() && !self.follows(index, &[",", "="]) && !self.is_any(index, &[",", "="])
    }

    fn follows_value(&self, index: usize) -> bool {
        match index.checked_sub(1).map(|last| self.tokens[last].lexeme) {
            None => false,
            Some(Lexeme::Symbol) => self.follows(index, &[")", "}"]),
            Some(_) => !self.follows(index, &RESERVED) && !self.follows(index, &OPERATORS),
        }
    }

    fn part(&self, index: usize) -> Part {
        let is_call = || {
            // In `intend S (a then b)`, `S` is who intends.
            let is_holder = MODALITIES.iter().any(|(word, _)| self.follows(index - 1, &[word]));
            self.tokens[index - 1].lexeme == Lexeme::Word && !is_holder
        };
        if self.is_any(index, &[")", "}", "]"]) {
            Part::Closer
        } else if self.is_any(index, &["{", "["]) {
            Part::Opener(Bracket::Other)
        } else if !self.tokens[index].is("(") {
            Part::Plain
        } else if self.is_among_statements() && self.follows(index, &["then", "else", ";", "]", "("]) {
            Part::Opener(Bracket::Statements)
        } else {
            Part::Opener(if self.follows_value(index) && is_call() { Bracket::Call } else { Bracket::Other })
        }
    }

    /// Whether the innermost bracket holds arguments or the members of a set.
    fn is_among_values(&self) -> bool {
        let holds_values = |(bracket, at): &(Bracket, usize)| *bracket == Bracket::Call || self.tokens[*at].is("{");
        self.is_script || self.open.last().is_some_and(holds_values)
    }

    fn has_space(&self, index: usize, words: &[Word]) -> bool {
        // Bindings are written as Table 1 prints them: `price=#price+3`. But `a-b` would be one word.
        let is_tight = |index: usize| {
            let touches = words[index].touches() && words[index + 1].touches();
            self.is_among_values() && (self.tokens[index].is("=") || self.is_any(index, &["+", "-", "*"]) && touches)
        };
        let is_prefix = self.follows(index, &["-"]) || self.follows(index, &ORDERINGS) && self.is_among_values();
        let is_set = |(_, at): &(Bracket, usize)| self.tokens[*at].is("{") && !self.is_any(at + 2, &["="]);
        let is_joined = self.follows(index, &["(", "[", "{"])
            || self.is_any(index, &[")", "]", "}", ",", ";", ":"])
            || words[index].part == Part::Opener(Bracket::Call)
            || (is_prefix && !self.follows_value(index - 1))
            || (self.follows(index, &[","]) && self.is_script && self.open.last().is_some_and(is_set))
            || is_tight(index - 1)
            || is_tight(index);
        !is_joined
    }

    fn needs_own_line(&self, index: usize) -> bool {
        let is_heading = self.tokens[index].is("[") && !self.follows(index, &["]"]);
        !self.is_script && (is_heading || self.is_any(index, &SECTIONS))
    }

    /// How a line that starts at this token is indented, and what a break there would part.
    fn stance(&self, index: usize) -> (Lead, Option<Joint>) {
        let is_any = |texts: &[&str]| self.is_any(index, texts);
        let follows = |texts: &[&str]| self.follows(index, texts);
        if !self.is_among_statements() {
            return match () {
                () if self.open.is_empty() => (Lead::Continuation, None),
                () if follows(&["(", "{", "["]) => (Lead::Element, None),
                () if follows(&[",", "then"]) => (Lead::Sibling, Some(Joint::Filled(0))),
                () if is_any(&["and", "or", "U"]) => (Lead::Sibling, Some(Joint::Filled(1))),
                () if follows(&["and", "or"]) || is_any(&["then"]) => (Lead::Sibling, None),
                () => (Lead::Continuation, None),
            };
        }
        match () {
            () if is_any(&SECTIONS) || is_any(&["["]) => (Lead::Heading, None),
            () if is_any(&[";", ")"]) => (Lead::Continuation, None),
            () if is_any(&["else"]) && follows(&[")"]) => (Lead::Element, None),
            () if is_any(&["then", "else"]) => (Lead::Element, Some(Joint::Neck)),
            () if follows(&[";", "]", "("]) => (Lead::Element, Some(Joint::Items)),
            () if follows(&["then", "else"]) && is_any(&["if"]) => (Lead::Element, None),
            () if is_any(&["by"]) || follows(&[","]) => (Lead::Continuation, Some(Joint::Filled(1))),
            () if is_any(&["and", "or"]) => (Lead::Continuation, Some(Joint::Filled(2))),
            () if is_any(&["U", "+"]) => (Lead::Continuation, Some(Joint::Filled(3))),
            () => (Lead::Continuation, None),
        }
    }
}
