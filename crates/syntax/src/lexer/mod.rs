//! Splits LCC and scenario text into tokens.

mod division;
mod foreign;

use std::borrow::Cow;
use std::ops::Range;

use crate::{TokenClass, as_typed, digits_length, is_invisible, is_layout, operators, spelling_length};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lexeme {
    Name,
    Quoted,
    Variable,
    Number,
    Text,
    Symbol,
    /// A bracket, a comma or a bar.
    Punctuation,
    FullStop,
    /// An `@annotation(…)` counts as a comment too.
    Comment,
    /// The token's text says what is wrong with it.
    Invalid,
    EndOfFile,
}

#[derive(Clone, Debug)]
pub struct Token<'a> {
    pub lexeme: Lexeme,
    /// In canonical spelling, with quotes and escapes removed.
    pub text: Cow<'a, str>,
    pub range: Range<usize>,
    /// The token's indentation, if it is the first of its line.
    pub indent: Option<usize>,
}

impl Token<'_> {
    /// Whether this is the given word, symbol or punctuation mark, unquoted.
    pub fn is(&self, text: &str) -> bool {
        self.is_bare() && self.text == text
    }

    /// Whether this is any unquoted word, symbol or punctuation mark.
    pub fn is_bare(&self) -> bool {
        matches!(self.lexeme, Lexeme::Name | Lexeme::Symbol | Lexeme::Punctuation)
    }

    /// What it adds to the number of round brackets that are open.
    pub fn nesting(&self) -> i32 {
        i32::from(self.is("(")) - i32::from(self.is(")"))
    }
}

/// Whether `name` reads back as an atom without quotes.
pub fn is_plain_atom(name: &str) -> bool {
    let mut chars = name.chars();
    let is_word = chars.next().is_some_and(starts_name) && chars.all(unicode_ident::is_xid_continue);
    (is_word && as_typed(name) == name) || name == "[]" || name == "!"
}

fn starts_name(c: char) -> bool {
    unicode_ident::is_xid_start(c) && !c.is_uppercase()
}

fn is_symbol_char(c: char) -> bool {
    "+-*/\\^<>=~:.?@#&$".contains(c)
}

pub struct Lexer<'a> {
    source: &'a str,
    position: usize,
    line_is_fresh: bool,
    starts_argument: bool,
    arithmetic: division::Arithmetic,
}

impl<'a> Lexer<'a> {
    pub fn new(source: &'a str) -> Lexer<'a> {
        Lexer { source, position: 0, line_is_fresh: true, starts_argument: false, arithmetic: Default::default() }
    }

    fn rest(&self) -> &'a str {
        &self.source[self.position..]
    }

    fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.position += length;
        taken
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !keep(c)).unwrap_or(self.rest().len()))
    }

    fn lexeme(&mut self, first: char) -> (Lexeme, Cow<'a, str>) {
        let rest = self.rest();
        let address = self.starts_argument.then(|| foreign::address_length(&self.source[..self.position], rest));
        if let Some(length) = address.flatten().filter(|_| first.is_alphanumeric()) {
            return (Lexeme::Quoted, self.take(length).into());
        }
        match first {
            '%' => self.line_comment(),
            '/' if rest.starts_with("/*") => match rest[2..].find("*/") {
                Some(length) => (Lexeme::Comment, self.take(length + 4).into()),
                None => self.invalid(2, "This comment is never closed: expected `*/`."),
            },
            '/' if rest.starts_with("//") => {
                if self.arithmetic.after_operand && division::is_divisor(&rest[2..]) {
                    self.invalid(2, "`//` starts a comment. For integer division write `div`; for a comment, `%`.")
                } else {
                    self.line_comment()
                }
            }
            '\'' | '‘' | '’' => self.quoted(first, Lexeme::Quoted),
            '"' | '“' | '”' | '„' => self.quoted(first, Lexeme::Text),
            '0'..='9' => self.number(),
            '.' if self.at_full_stop() => (Lexeme::FullStop, self.take(1).into()),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | '|' if spelling_length(rest, "||").is_none() => {
                (Lexeme::Punctuation, self.take(1).into())
            }
            '@' if rest.strip_prefix("@annotation").is_some_and(|after| after.trim_start().starts_with('(')) => {
                match foreign::annotation_length(rest) {
                    Some(length) => (Lexeme::Comment, self.take(length).into()),
                    None => self.invalid(rest.len(), "This annotation is never closed: expected `)`."),
                }
            }
            c if c == '_' || unicode_ident::is_xid_start(c) => {
                let word = as_typed(self.take_while(|c| unicode_ident::is_xid_continue(c) || is_invisible(c)));
                let is_name = starts_name(c) || (word == "_findPeers" && self.rest().starts_with('('));
                (if is_name { Lexeme::Name } else { Lexeme::Variable }, word)
            }
            _ => self.symbol(first),
        }
    }

    fn at_full_stop(&self) -> bool {
        let after_bracket = self.source[..self.position].ends_with([')', '}']);
        let ends = |c: char| is_layout(c) || matches!(c, '%' | '/') || (after_bracket && starts_name(c));
        let after = &self.rest()[1..];
        spelling_length(self.rest(), "..").is_none() && after.chars().next().is_none_or(ends)
    }

    fn invalid(&mut self, length: usize, message: impl Into<Cow<'a, str>>) -> (Lexeme, Cow<'a, str>) {
        self.position += length;
        (Lexeme::Invalid, message.into())
    }

    fn line_comment(&mut self) -> (Lexeme, Cow<'a, str>) {
        (Lexeme::Comment, self.take_while(|c| c != '\n' && c != '\r').into())
    }

    fn number(&mut self) -> (Lexeme, Cow<'a, str>) {
        let start = self.position;
        self.take(digits_length(self.rest()));
        for leads in [&["."][..], &["e", "E", "e+", "E+", "e-", "E-"]] {
            let rest = self.rest();
            let mut lengths = leads.iter().filter_map(|lead| spelling_length(rest, lead));
            if let Some(lead) = lengths.find(|lead| rest[*lead..].starts_with(|c: char| c.is_ascii_digit())) {
                self.take(lead + digits_length(&rest[lead..]));
            }
        }
        (Lexeme::Number, as_typed(&self.source[start..self.position]))
    }

    /// The longest known symbol, so that `X=-1` needs no space.
    fn symbol(&mut self, first: char) -> (Lexeme, Cow<'a, str>) {
        const LONGEST: usize = 3;
        let rest = self.rest();
        let visible = rest.char_indices().filter(|(_, c)| !is_invisible(*c));
        let ends = visible.map(|(start, _)| start).chain([rest.len()]).skip(1).take(LONGEST);
        let known = ends.filter_map(|end| Some((end, self.known_symbol(end)?))).last();
        // `#<=` and clpfd's connectives would otherwise be read as a comparison and a stray symbol.
        let is_foreign = ["#<=", "#=>", "#=="].iter().any(|start| rest.starts_with(start));
        if let Some((length, canonical)) = known.filter(|_| !is_foreign) {
            self.take(length);
            return (Lexeme::Symbol, canonical);
        }
        let length = rest.find(|c| !is_symbol_char(c)).unwrap_or(rest.len()).max(first.len_utf8());
        if let Some(length) = foreign::latex_length(rest) {
            return self.invalid(
                length,
                format!("`{}` looks like LaTeX. Use the symbols that it would print.", &rest[..length]),
            );
        }
        let message = match &rest[..length] {
            "." => "Expected a space or a new line after this full stop.".into(),
            text if text.starts_with('#') && length > 1 => {
                "Expected a finite-domain comparison: `#=`, `#\\=`, `#<`, `#=<`, `#>` or `#>=`.".into()
            }
            text => {
                let visible = if first.is_ascii_graphic() { text.into() } else { text.escape_debug().to_string() };
                format!("Expected a term or an operator, but `{visible}` is neither.")
            }
        };
        self.invalid(length, message)
    }

    /// The canonical spelling of the next bytes.
    fn known_symbol(&self, length: usize) -> Option<Cow<'a, str>> {
        let (written, after) = self.rest().split_at(length);
        if written.is_ascii() {
            return operators::symbol(written).map(Cow::Borrowed);
        }
        // In `X<−1` the minus sign belongs to the number.
        let is_sign = written.starts_with('<') && written.ends_with('−') && !after.starts_with(is_layout);
        let typed = as_typed(written);
        let canonical = operators::symbol(&typed).filter(|_| !(is_sign && self.arithmetic.after_operand));
        canonical.map(|canonical| canonical.to_owned().into())
    }

    fn quoted(&mut self, opener: char, lexeme: Lexeme) -> (Lexeme, Cow<'a, str>) {
        let closers: &[char] = match opener {
            '\'' => &['\''],
            '"' => &['"'],
            '‘' | '’' => &['’', '\''],
            '„' => &['“', '”', '"'],
            _ => &['”', '"'],
        };
        self.take(opener.len_utf8());
        let mut text = String::new();
        let mut problem = None;
        let mut chars = self.rest().chars();
        while let Some(c) = chars.next().filter(|c| !matches!(c, '\n' | '\r')) {
            if c == '\\' {
                match chars.next() {
                    Some('n') => text.push('\n'),
                    Some('r') => text.push('\r'),
                    Some('t') => text.push('\t'),
                    Some(c @ ('\\' | '\'' | '"')) => text.push(c),
                    _ => problem = Some("Expected `n`, `t`, a quote or a second `\\` after the `\\` in this text."),
                }
            } else if closers.contains(&c) && !chars.as_str().starts_with(c) {
                self.position = self.source.len() - chars.as_str().len();
                return problem.map_or((lexeme, text.into()), |problem| (Lexeme::Invalid, problem.into()));
            } else {
                if closers.contains(&c) {
                    chars.next();
                }
                text.push(c);
            }
        }
        self.invalid(0, format!("This quote is never closed: expected `{}` before the end of the line.", closers[0]))
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let layout = self.take_while(is_layout);
        let last_line = layout.rsplit(['\n', '\r']).next().unwrap_or(layout);
        if last_line.len() < layout.len() {
            self.line_is_fresh = true;
            self.arithmetic.after_operand = false;
        }
        let indent = self.line_is_fresh.then(|| last_line.chars().filter(|c| c.is_whitespace()).count());
        let start = self.position;
        let (lexeme, text) = self.lexeme(self.rest().chars().next()?);
        self.line_is_fresh &= lexeme == Lexeme::Comment;
        self.starts_argument = lexeme == Lexeme::Punctuation && matches!(&*text, "(" | "[" | ",");
        self.arithmetic.follow(lexeme, &text);
        Some(Token { lexeme, text, range: start..self.position, indent })
    }
}

/// The byte ranges of `source` to colour.
pub fn highlight(source: &str, declarations: &[&str], keywords: &[&str]) -> Vec<(Range<usize>, TokenClass)> {
    const OPERATORS: [&str; 6] = ["or", "and", "not", "is", "in", "ins"];
    let class = |token: &Token| {
        let is_call = source[token.range.end..].starts_with('(');
        Some(match token.lexeme {
            Lexeme::Comment => TokenClass::Comment,
            Lexeme::Variable => TokenClass::Variable,
            Lexeme::Number | Lexeme::Quoted | Lexeme::Text => TokenClass::Literal,
            Lexeme::Symbol => TokenClass::Operator,
            Lexeme::Name if OPERATORS.iter().chain(keywords).any(|word| *word == token.text) => TokenClass::Keyword,
            Lexeme::Name if is_call && token.text == "a" => TokenClass::Heading,
            Lexeme::Name if is_call => TokenClass::Name,
            Lexeme::Name if token.indent.is_some() && declarations.contains(&&*token.text) => TokenClass::Keyword,
            _ => return None,
        })
    };
    Lexer::new(source).filter_map(|token| Some((token.range.clone(), class(&token)?))).collect()
}
