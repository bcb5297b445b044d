//! Reads terms, and goes on after an error.
//!
//! A language drives the [`Reader`] one item at a time, so its keywords are keywords only where an item starts.

use crate::lexer::{Lexeme, Lexer, Token};
use crate::{Diagnostic, FileId, Fixity, Kind, MAX_NESTING, Operator, Span, Tree, abbreviate, infix, prefix};

/// Loose enough for everything but `:-`.
const BODY_PRIORITY: u16 = 1199;
/// Loose enough for `or` in an argument, as in `not(p or q)`, but not for `then`.
const LOOSEST_ARGUMENT: u16 = 1160;
/// An error this few tokens after another is taken for its echo.
const ECHO_DISTANCE: usize = 3;
/// How far to look for a sign of what a line is.
const LOOKAHEAD: usize = 200;

/// What the terms of a body are, which decides what a gap between two of them is missing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequence {
    Steps,
    Goals,
}

pub struct Reader<'a> {
    file: FileId,
    tokens: Vec<Token<'a>>,
    position: usize,
    diagnostics: Vec<Diagnostic>,
    last_error_at: Option<usize>,
    item_start: usize,
    item_is_broken: bool,
    sequence: Sequence,
    depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(file: FileId, source: &'a str) -> Reader<'a> {
        let mut tokens: Vec<_> = Lexer::new(source).filter(|token| token.lexeme != Lexeme::Comment).collect();
        let end = tokens.last().map_or(0, |token| token.range.end);
        tokens.push(Token { lexeme: Lexeme::EndOfFile, text: "".into(), range: end..end, indent: Some(0) });
        Reader {
            file,
            tokens,
            position: 0,
            diagnostics: Vec::new(),
            last_error_at: None,
            item_start: 0,
            item_is_broken: false,
            sequence: Sequence::Goals,
            depth: 0,
        }
    }

    pub fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    /// Starts the next item, or returns false at the end of the file.
    pub fn begin_item(&mut self) -> bool {
        self.item_start = self.position;
        self.item_is_broken = false;
        self.last_error_at = None;
        self.sequence = Sequence::Goals;
        self.peek().lexeme != Lexeme::EndOfFile
    }

    /// Reads the item's full stop, or skips to where the next item starts. Returns its span if it had no error.
    pub fn end_item(&mut self) -> Option<Span> {
        let starts_line = self.position > self.item_start && self.peek().indent.is_some();
        if starts_line && (self.peek().lexeme == Lexeme::EndOfFile || self.starts_term()) {
            self.error(self.previous_span(), "Expected a full stop after this.");
        } else if self.peek().lexeme == Lexeme::FullStop {
            self.advance();
        } else {
            self.expected("an operator or a full stop");
            self.skip_item();
        }
        (!self.item_is_broken).then(|| self.item_span())
    }

    /// Skips the rest of the item, and returns the span of all of it.
    pub fn skip_item(&mut self) -> Span {
        while !self.at_next_item() && self.advance().lexeme != Lexeme::FullStop {}
        self.item_span()
    }

    fn item_span(&self) -> Span {
        self.span_at(self.item_start).to(self.previous_span())
    }

    pub fn continues_with_a_step(&self) -> bool {
        self.starts_term() && !self.at_next_item() && self.step_follows()
    }

    pub fn continues_with_a_name(&self) -> bool {
        self.peek().lexeme == Lexeme::Name && self.peek().indent.is_none()
    }

    /// Takes `word` if it starts a declaration here, rather than a term of that name.
    pub fn declaration(&mut self, word: &str) -> bool {
        let next = self.peek_at(1);
        let operand_follows =
            matches!(next.lexeme, Lexeme::Name | Lexeme::Quoted | Lexeme::Variable | Lexeme::Number | Lexeme::Text);
        (operand_follows || next.is("::")) && self.eat(word)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().is(text);
        self.position += usize::from(found);
        found
    }

    pub fn expect(&mut self, text: &str) {
        if !self.eat(text) {
            self.expected(&format!("`{text}`"));
        }
    }

    /// Reads a term of at most this priority.
    pub fn term(&mut self, priority: u16) -> Tree {
        self.operation(priority, true)
    }

    /// Reads what follows `::` or `:-`.
    pub fn body(&mut self, sequence: Sequence) -> Tree {
        self.sequence = sequence;
        loop {
            let tree = self.group();
            if !(self.peek().is(")") || self.peek().is("]")) {
                return tree;
            }
            let message = format!("This `{}` closes nothing: expected an operator or a full stop.", self.peek().text);
            self.error(self.span_at(self.position), message);
            self.advance();
            if self.operator(true).is_some() {
                self.advance();
            } else if !self.starts_term() || self.at_next_item() {
                return tree;
            }
        }
    }

    /// Reads as much as one term can be, and then anything that follows it with no operator between.
    fn group(&mut self) -> Tree {
        let tree = self.operation(BODY_PRIORITY, true);
        while (self.starts_term() || self.peek().lexeme == Lexeme::Invalid) && !self.at_next_item() {
            if self.peek().lexeme == Lexeme::Invalid {
                self.expected("an operator");
                self.advance();
                continue;
            }
            let joiner = match self.sequence {
                Sequence::Steps if self.step_follows() => "`then`, `or` or `par`",
                Sequence::Steps => "`and` or `then`",
                Sequence::Goals => "`,` or a full stop",
            };
            self.expected(joiner);
            self.operation(BODY_PRIORITY, true);
        }
        tree
    }

    fn operation(&mut self, max: u16, commas: bool) -> Tree {
        let outer_depth = self.depth;
        let (mut left, mut left_priority) = self.operand(max, commas);
        while let Some((name, Operator { priority, fixity })) = self.operator(commas).filter(|op| op.1.priority <= max)
        {
            if left_priority == priority && fixity != Fixity::Left {
                self.error(self.span_at(self.position), format!("Expected brackets to show what this `{name}` joins."));
            }
            if left_priority == priority && !self.descend() {
                break;
            }
            let start = left.span;
            let mut operands = vec![left];
            self.advance();
            operands.push(match fixity {
                Fixity::Right => self.nested(|reader| reader.operation(priority, commas)),
                _ => self.operation(priority - 1, commas),
            });
            while fixity == Fixity::Chain && self.operator(commas).is_some_and(|op| op.1.priority == priority) {
                self.advance();
                operands.push(self.operation(priority - 1, commas));
            }
            let kind =
                if fixity == Fixity::Chain { Kind::Chain(name, operands) } else { Kind::Compound(name, operands) };
            (left, left_priority) = (Tree::new(kind, start.to(self.previous_span())), priority);
        }
        self.depth = outer_depth;
        left
    }

    /// The infix operator that comes next.
    fn operator(&self, commas: bool) -> Option<(String, Operator)> {
        let token = self.peek();
        if !token.is(&token.text) || (token.is(",") && !commas) {
            return None;
        }
        let compares = token.is("<=") && !self.agent_at(1);
        let name = if compares { "=<" } else { &token.text };
        infix(name).map(|operator| (name.to_owned(), operator))
    }

    /// A term with no infix operator outside brackets, and its priority.
    fn operand(&mut self, max: u16, commas: bool) -> (Tree, u16) {
        let start = self.span_at(self.position);
        if !(self.starts_term() || self.at_operator_as_atom()) || (self.position > self.item_start && self.at_head()) {
            self.expected(if self.sequence == Sequence::Steps && max > 1150 { "a step" } else { "a term" });
            self.position += usize::from(self.peek().lexeme == Lexeme::Invalid);
            return (Tree::new(Kind::Missing, start), 0);
        }
        let token = self.advance().clone();
        let text = token.text.to_string();
        let touches_next = token.range.end == self.peek().range.start;
        let mut priority = 0;
        let kind = match token.lexeme {
            Lexeme::Variable => Kind::Variable(text),
            Lexeme::Text => Kind::Text(text),
            Lexeme::Number => self.number(&text),
            Lexeme::Punctuation if text == "(" => {
                let inner = self.nested(Self::group);
                self.close(start, ")");
                return (Tree { kind: inner.kind, span: start.to(self.previous_span()), bracketed: true }, 0);
            }
            Lexeme::Punctuation => self.list(start),
            _ if touches_next && self.eat("(") => self.compound(text),
            Lexeme::Symbol if text == "-" && touches_next && self.peek().lexeme == Lexeme::Number => {
                let digits = format!("-{}", self.advance().text);
                self.number(&digits)
            }
            Lexeme::Name | Lexeme::Symbol if prefix(&text).is_some() && self.starts_term() => {
                priority = prefix(&text).map_or(0, |priority| priority.min(max));
                Kind::Compound(text, vec![self.nested(|reader| reader.operation(priority, commas))])
            }
            _ => Kind::Atom(text),
        };
        if self.peek().is("(") && self.peek().indent.is_none() {
            match kind {
                Kind::Atom(_) => self.error(start, "Expected no space between this name and its `(`."),
                Kind::Variable(_) => self.error(start, "Expected a name before `(`: one starts with a small letter."),
                _ => {}
            }
        }
        (Tree::new(kind, start.to(self.previous_span())), priority)
    }

    fn number(&mut self, digits: &str) -> Kind {
        let parsed = if digits.contains(['.', 'e', 'E']) {
            digits.parse().ok().filter(|value: &f64| value.is_finite()).map(Kind::Float)
        } else {
            digits.parse().ok().map(Kind::Integer)
        };
        parsed.unwrap_or_else(|| {
            self.error(self.previous_span(), "Expected a number that fits in 64 bits.");
            Kind::Missing
        })
    }

    fn compound(&mut self, name: String) -> Kind {
        let opener = self.previous_span();
        if self.eat(")") {
            return Kind::Atom(name);
        }
        let arguments = self.arguments(")");
        self.close(opener, ")");
        Kind::Compound(name, arguments)
    }

    fn list(&mut self, opener: Span) -> Kind {
        if self.eat("]") {
            return Kind::Atom("[]".into());
        }
        let items = self.arguments("]");
        let tail = self.eat("|").then(|| Box::new(self.argument()));
        self.close(opener, "]");
        Kind::List(items, tail)
    }

    fn argument(&mut self) -> Tree {
        let sequence = std::mem::replace(&mut self.sequence, Sequence::Goals);
        let tree = self.nested(|reader| reader.operation(LOOSEST_ARGUMENT, false));
        self.sequence = sequence;
        tree
    }

    fn arguments(&mut self, closer: &str) -> Vec<Tree> {
        let mut arguments = vec![self.argument()];
        loop {
            if !self.eat(",") {
                let has_gap = self.starts_term() || self.peek().lexeme == Lexeme::Invalid;
                if !has_gap || self.at_next_item() {
                    return arguments;
                }
                self.expected(&format!("`,` or `{closer}`"));
            }
            arguments.push(self.argument());
        }
    }

    fn close(&mut self, opener: Span, closer: &str) {
        if self.eat(closer) {
            return;
        }
        let opened = if closer == ")" { "(" } else { "[" };
        let message = format!("This `{opened}` is never closed: expected `{closer}` before {}.", self.describe_next());
        self.error(opener, message);
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Tree) -> Tree {
        if !self.descend() {
            return Tree::new(Kind::Missing, self.previous_span());
        }
        let tree = read(self);
        self.depth -= 1;
        tree
    }

    /// Goes one level deeper. Past the limit it gives up on the item, whose brackets can no longer be matched.
    fn descend(&mut self) -> bool {
        if self.depth < MAX_NESTING {
            self.depth += 1;
            return true;
        }
        self.error(self.previous_span(), format!("This is nested more than {MAX_NESTING} deep, which is the limit."));
        while !matches!(self.peek().lexeme, Lexeme::FullStop | Lexeme::EndOfFile) {
            self.advance();
        }
        self.last_error_at = Some(self.position);
        false
    }

    fn starts_term(&self) -> bool {
        let token = self.peek();
        match token.lexeme {
            Lexeme::Quoted | Lexeme::Variable | Lexeme::Number | Lexeme::Text => true,
            Lexeme::Name => infix(&token.text).is_none_or(|operator| operator.fixity != Fixity::Chain),
            Lexeme::Symbol => prefix(&token.text).is_some() || token.is("!"),
            Lexeme::Punctuation => token.is("(") || token.is("["),
            _ => false,
        }
    }

    /// An operator that is a whole argument, as in `sign(<)`, or that is applied as a name, as in `=(X, 1)`.
    fn at_operator_as_atom(&self) -> bool {
        let Some(before) = self.position.checked_sub(1).map(|position| &self.tokens[position]) else { return false };
        let (token, after) = (self.peek(), self.peek_at(1));
        let is_argument = ["(", "[", ","].iter().any(|mark| before.is(mark))
            && [")", "]", ",", "|"].iter().any(|mark| after.is(mark));
        let is_applied = token.lexeme == Lexeme::Symbol && after.is("(") && token.range.end == after.range.start;
        matches!(token.lexeme, Lexeme::Name | Lexeme::Symbol) && (is_argument || is_applied)
    }

    fn agent_at(&self, offset: usize) -> bool {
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

    fn at_head(&self) -> bool {
        self.peek().indent.is_some() && self.next_landmark().is_some_and(|token| token.is("::") || token.is(":-"))
    }

    fn step_follows(&self) -> bool {
        let arrow_follows = self.next_landmark().is_some_and(|token| token.lexeme == Lexeme::Symbol);
        self.agent_at(0) || self.peek().is("null") || self.peek().is("(") || arrow_follows
    }

    /// Whether the layout says that the item is over, whatever it left open.
    fn at_next_item(&self) -> bool {
        let is_outdented = self.peek().indent.is_some_and(|indent| Some(indent) <= self.tokens[self.item_start].indent);
        let looks_like_item = self.at_head() || (is_outdented && self.starts_term() && !self.step_follows());
        self.peek().lexeme == Lexeme::EndOfFile || (self.position > self.item_start && looks_like_item)
    }

    fn expected(&mut self, what: &str) {
        let token = self.peek();
        if token.lexeme == Lexeme::Invalid {
            return self.error(self.span_at(self.position), token.text.to_string());
        }
        let span = if self.at_next_item() { self.previous_span() } else { self.span_at(self.position) };
        self.error(span, format!("Expected {what} before {}.", self.describe_next()));
    }

    fn describe_next(&self) -> String {
        match self.peek().lexeme {
            Lexeme::EndOfFile => "the end of the file".into(),
            Lexeme::FullStop => "the full stop".into(),
            Lexeme::Invalid => "the end of the term".into(),
            _ if self.at_next_item() => "the next clause".into(),
            _ => format!("`{}`", abbreviate(self.peek().text.to_string(), 40)),
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        if self.last_error_at.is_none_or(|last| self.position >= last + ECHO_DISTANCE) {
            self.diagnostics.push(Diagnostic::error(span, message));
        }
        self.last_error_at = Some(self.position);
        self.item_is_broken = true;
    }

    fn peek(&self) -> &Token<'a> {
        self.peek_at(0)
    }

    fn peek_at(&self, offset: usize) -> &Token<'a> {
        &self.tokens[(self.position + offset).min(self.tokens.len() - 1)]
    }

    fn advance(&mut self) -> &Token<'a> {
        let position = self.position;
        self.position = (position + 1).min(self.tokens.len() - 1);
        &self.tokens[position]
    }

    fn span_at(&self, position: usize) -> Span {
        let range = &self.tokens[position].range;
        Span::new(self.file, range.start, range.end)
    }

    fn previous_span(&self) -> Span {
        self.span_at(self.position.saturating_sub(1))
    }
}
