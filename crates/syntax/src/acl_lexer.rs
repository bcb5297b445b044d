//! Splits an ACL's specifications and scripts into tokens.

use std::ops::Range;

use crate::{TokenClass, digits_length, is_dash, is_invisible, is_layout, spelling_length};

pub const SECTIONS: [&str; 4] =
    ["converse-function", "protocol-semantics", "speech-act-semantics", "domain-constraints"];
pub const MODALITIES: [(&str, &str); 4] = [("believe", "B"), ("desire", "D"), ("intend", "I"), ("know", "K")];
/// Words that cannot be names.
pub const RESERVED: [&str; 9] = ["if", "then", "else", "and", "or", "not", "obliged", "permitted", "p.obliged"];

/// Each symbol as it may be written, longest first, and its canonical spelling.
const SYMBOLS: [(&str, &str); 25] = [
    (":=", ":="),
    ("!=", "!="),
    (">=", ">="),
    ("<=", "<="),
    ("≠", "!="),
    ("≥", ">="),
    ("≤", "<="),
    ("∪", "U"),
    ("∈", "in"),
    ("=", "="),
    (">", ">"),
    ("<", "<"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("\\", "\\"),
    (":", ":"),
    (";", ";"),
    (",", ","),
    ("(", "("),
    (")", ")"),
    ("[", "["),
    ("]", "]"),
    ("{", "{"),
    ("}", "}"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Word,
    /// `#name`; the token's text is the name.
    Variable,
    /// `?Name`, in a domain constraint. Its text is the name too.
    Pattern,
    Number,
    /// The token's text is what stands between the quotes.
    Text,
    Symbol,
    Comment,
    UnclosedText,
    Unknown,
    End,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub lexeme: Lexeme,
    pub text: &'a str,
    pub range: Range<usize>,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn is(&self, text: &str) -> bool {
        matches!(self.lexeme, Lexeme::Word | Lexeme::Symbol) && self.text == text
    }
}

/// The words and numbers of a text that are not written as they would be typed, each after its place.
pub struct Retyped(Vec<(usize, String)>);

impl Retyped {
    pub fn new(source: &str) -> Retyped {
        let words = tokens(if source.is_ascii() { "" } else { source }).filter(|token| {
            !token.text.is_ascii() && !matches!(token.lexeme, Lexeme::Text | Lexeme::Comment | Lexeme::Unknown)
        });
        Retyped(words.map(|token| (token.range.start, crate::as_typed(token.text).into())).collect())
    }

    pub fn respell<'a>(&'a self, token: Token<'a>) -> Token<'a> {
        let found = self.0.binary_search_by_key(&token.range.start, |(start, _)| *start);
        Token { text: found.map_or(token.text, |position| &self.0[position].1), ..token }
    }
}

pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let rest = source[position..].trim_start_matches(is_layout);
        let start = source.len() - rest.len();
        let starts_line = position == 0 || source[position..start].contains(['\n', '\r']);
        let (lexeme, text, length) = lexeme(rest, rest.chars().next()?);
        position = start + length;
        Some(Token { lexeme, text, range: start..position, starts_line })
    })
}

fn lexeme(rest: &str, first: char) -> (Lexeme, &str, usize) {
    let whole = |lexeme, length| (lexeme, &rest[..length], length);
    let line_end = || rest.find(['\n', '\r']).unwrap_or(rest.len());
    match first {
        _ if first == '%' || rest.starts_with("//") => whole(Lexeme::Comment, line_end()),
        '"' | '“' | '”' => {
            let inside = &rest[first.len_utf8()..];
            match inside.match_indices(['"', '”', '\n', '\r']).next() {
                Some((end, closer @ ("\"" | "”"))) => {
                    (Lexeme::Text, &inside[..end], first.len_utf8() + end + closer.len())
                }
                _ => whole(Lexeme::UnclosedText, first.len_utf8()),
            }
        }
        '\'' if rest[1..line_end()].contains('\'') => {
            let inside = rest[1..].split('\'').next().unwrap_or_default();
            (Lexeme::Text, inside, inside.len() + 2)
        }
        '0'..='9' => {
            let integer = digits_length(rest);
            let fraction = rest[integer..].strip_prefix('.').map_or(0, digits_length);
            whole(Lexeme::Number, integer + if fraction > 0 { 1 + fraction } else { 0 })
        }
        '#' | '?' if word_length(&rest[1..]) > 0 => {
            let length = 1 + word_length(&rest[1..]);
            (if first == '#' { Lexeme::Variable } else { Lexeme::Pattern }, &rest[1..length], length)
        }
        _ if word_length(rest) > 0 => {
            whole(Lexeme::Word, spelling_length(rest, "p.obliged").unwrap_or_else(|| word_length(rest)))
        }
        _ => match SYMBOLS.iter().find_map(|(written, canonical)| Some((spelling_length(rest, written)?, canonical))) {
            Some((length, canonical)) => (Lexeme::Symbol, canonical, length),
            None => whole(Lexeme::Unknown, first.len_utf8()),
        },
    }
}

pub fn is_word(text: &str) -> bool {
    !text.is_empty() && word_length(text) == text.len()
}

/// A hyphen before a letter is part of a word, as in `query-if`.
fn word_length(text: &str) -> usize {
    let starts_word =
        |text: &str| text.trim_start_matches(is_invisible).starts_with(|c| c == '_' || unicode_ident::is_xid_start(c));
    let is_inside = |(position, c): &(usize, char)| {
        let is_hyphen = is_dash(*c) && starts_word(&text[position + c.len_utf8()..]);
        unicode_ident::is_xid_continue(*c) || is_invisible(*c) || is_hyphen
    };
    if !starts_word(text) {
        return 0;
    }
    text.char_indices().find(|next| !is_inside(next)).map_or(text.len(), |(end, _)| end)
}

/// The byte ranges of a specification or a script to colour.
pub fn highlight(source: &str) -> Vec<(Range<usize>, TokenClass)> {
    const OTHER_KEYWORDS: [&str; 13] = [
        "Initiator",
        "commit",
        "within",
        "opens",
        "terminate",
        "member",
        "of",
        "in",
        "null",
        "time",
        "by",
        "keeps",
        "breaks",
    ];
    let class = |token: &Token| {
        let is_keyword = |word| {
            RESERVED.contains(&word)
                || OTHER_KEYWORDS.contains(&word)
                || MODALITIES.iter().any(|(name, _)| *name == word)
        };
        let after = source[token.range.end..].trim_start();
        Some(match token.lexeme {
            Lexeme::Comment => TokenClass::Comment,
            Lexeme::Variable | Lexeme::Pattern => TokenClass::Variable,
            Lexeme::Number | Lexeme::Text => TokenClass::Literal,
            Lexeme::Word if SECTIONS.contains(&token.text) || after.starts_with(']') => TokenClass::Heading,
            Lexeme::Word if after.starts_with(":=") || ["S", "R", "C"].contains(&token.text) => TokenClass::Variable,
            Lexeme::Word if is_keyword(token.text) => TokenClass::Keyword,
            Lexeme::Word if token.text == "U" => TokenClass::Operator,
            Lexeme::Word if after.starts_with('(') => TokenClass::Name,
            Lexeme::Symbol if token.is("[") || token.is("]") => TokenClass::Heading,
            Lexeme::Symbol if !"(){},;".contains(token.text) => TokenClass::Operator,
            _ => return None,
        })
    };
    tokens(source).filter_map(|token| Some((token.range.clone(), class(&token)?))).collect()
}
