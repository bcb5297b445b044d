//! Reads specifications and scripts, and goes on after an error.

mod expressions;
mod statements;

use syntax::acl_lexer::{Lexeme, RESERVED, Retyped, SECTIONS, Token, tokens};
use syntax::{Diagnostic, Edit, FileId, MAX_NESTING, Span, abbreviate, near_miss};

pub(crate) use statements::read_specification;

pub(crate) type Parsed<T> = Result<T, Diagnostic>;

pub(crate) struct Parser<'a> {
    file: FileId,
    source: &'a str,
    /// Ends with [`Lexeme::End`].
    pub(crate) tokens: Vec<Token<'a>>,
    position: usize,
    depth: usize,
    /// In a script there is no act to speak of, so `S`, `R` and `C` are names like any other.
    in_script: bool,
    in_constraints: bool,
    has_memory: bool,
    has_deadlines: bool,
    pledged: Vec<String>,
    nests: bool,
    reads_reputation: bool,
    relations: std::rc::Rc<crate::run::relations::Relations>,
    /// In a published part, the one place that stands for all of its text.
    alias: Option<Span>,
    diagnostics: Vec<Diagnostic>,
}

pub(crate) fn code_tokens<'a>(source: &'a str, retyped: &'a Retyped) -> Vec<Token<'a>> {
    tokens(source).filter(|token| token.lexeme != Lexeme::Comment).map(|token| retyped.respell(token)).collect()
}

pub(crate) fn lookalike_warnings(file: FileId, source: &str) -> impl Iterator<Item = Diagnostic> {
    let texts = tokens(if source.is_ascii() { "" } else { source }).filter(|token| token.lexeme == Lexeme::Text);
    texts.filter_map(move |Token { range, .. }| {
        syntax::lookalike_warning(Span::new(file, range.start, range.end), &source[range])
    })
}

impl<'a> Parser<'a> {
    pub(crate) fn new(file: FileId, source: &'a str, mut tokens: Vec<Token<'a>>, in_script: bool) -> Parser<'a> {
        let end = tokens.last().map_or(0, |token| token.range.end);
        tokens.push(Token { lexeme: Lexeme::End, text: "", range: end..end, starts_line: true });
        Parser {
            file,
            source,
            tokens,
            position: 0,
            depth: 0,
            in_script,
            in_constraints: false,
            has_memory: false,
            has_deadlines: false,
            pledged: Vec::new(),
            nests: false,
            reads_reputation: false,
            relations: Default::default(),
            alias: None,
            diagnostics: Vec::new(),
        }
    }

    pub(crate) fn peek(&self) -> &Token<'a> {
        self.peek_at(0)
    }

    pub(crate) fn peek_at(&self, offset: usize) -> &Token<'a> {
        &self.tokens[(self.position + offset).min(self.tokens.len() - 1)]
    }

    pub(crate) fn advance(&mut self) -> &'a str {
        let text = self.peek().text;
        self.position = (self.position + 1).min(self.tokens.len() - 1);
        text
    }

    pub(crate) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.position += usize::from(found);
        found
    }

    fn eat_any(&mut self, texts: &[&'static str]) -> Option<&'static str> {
        texts.iter().copied().find(|text| self.eat(text))
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.lacks(text, &format!("`{text}`"))) }
    }

    /// `text` should come next. It is offered if it seems to be misspelt, or just left out.
    fn lacks(&self, text: &str, what: &str) -> Diagnostic {
        let next = self.peek();
        let starts_value = self.at_name() || next.lexeme == Lexeme::Variable;
        let is_left_out = match text {
            ")" | "}" => next.is(";") || self.at_block_end(),
            "then" => self.at_statement() || self.modality().is_some() || next.is("("),
            "," | ":" => starts_value,
            _ => false,
        };
        if text == "]" && next.starts_line {
            let error = Diagnostic::error(self.previous_span(), "Expected `]` after this, to end the heading.");
            return error.with_fix("Add `]`", [Edit::after(self.previous_span(), "]")]);
        }
        if is_left_out {
            let added = Edit::after(self.previous_span(), if text == "then" { " then" } else { text });
            return self.expected(what).with_fix(format!("Add `{text}`"), [added]);
        }
        self.misspelt(&[text]).unwrap_or_else(|| self.expected(what))
    }

    fn misspelt(&self, keywords: &[&str]) -> Option<Diagnostic> {
        let (word, span) = (self.peek().text, self.next_span());
        let keyword = near_miss(word, keywords.iter().copied()).filter(|_| self.peek().lexeme == Lexeme::Word)?;
        Some(Diagnostic::error(span, format!("Expected `{keyword}`, not `{word}`.")).with_spelling(span, keyword))
    }

    fn at_name(&self) -> bool {
        let token = self.peek();
        token.lexeme == Lexeme::Word && !RESERVED.contains(&token.text) && !SECTIONS.contains(&token.text)
    }

    fn name(&mut self, what: &str) -> Parsed<String> {
        if self.at_name() { Ok(self.advance().into()) } else { Err(self.expected(what)) }
    }

    pub(crate) fn at_end(&self) -> bool {
        self.peek().lexeme == Lexeme::End
    }

    fn at_section(&self) -> bool {
        SECTIONS.iter().any(|section| self.peek().is(section))
    }

    fn at_block_end(&self) -> bool {
        self.at_end() || self.at_section() || self.peek().is("[")
    }

    pub(crate) fn span_at(&self, position: usize) -> Span {
        let range = &self.tokens[position].range;
        self.alias.unwrap_or(Span::new(self.file, range.start, range.end))
    }

    pub(crate) fn next_span(&self) -> Span {
        self.span_at(self.position)
    }

    pub(crate) fn previous_span(&self) -> Span {
        self.span_at(self.position.saturating_sub(1))
    }

    pub(crate) fn expected(&self, what: &str) -> Diagnostic {
        let token = self.peek();
        let found = abbreviate(self.source[token.range.clone()].to_owned(), 40);
        match token.lexeme {
            Lexeme::UnclosedText => Diagnostic::error(
                self.next_span(),
                "This quote is never closed: expected `\"` before the end of the line.",
            ),
            Lexeme::End if self.in_script => {
                Diagnostic::error(self.previous_span(), format!("Expected {what} before the end of the line."))
            }
            Lexeme::End => {
                Diagnostic::error(self.previous_span(), format!("Expected {what} before the end of the file."))
            }
            _ if self.at_block_end() && !self.in_script && token.starts_line && self.position > 0 => {
                Diagnostic::error(self.previous_span(), format!("Expected {what} before the next heading."))
            }
            _ => Diagnostic::error(self.next_span(), format!("Expected {what} before `{found}`.")),
        }
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= MAX_NESTING {
            let span = self.previous_span();
            while !self.at_block_end() {
                self.advance();
            }
            return Err(Diagnostic::error(
                span,
                format!("This is nested more than {MAX_NESTING} deep, which is the limit."),
            ));
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// One or more items with `separator` between them.
    fn separated<T>(&mut self, separator: &str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
