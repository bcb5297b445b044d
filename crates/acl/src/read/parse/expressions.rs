//! Expressions, propositions and conditions.

use rust_decimal::Decimal;
use syntax::acl_lexer::{Lexeme, MODALITIES, Token};
use syntax::{Diagnostic, Edit, Span};

use super::{Parsed, Parser};
use crate::read::ast::{Condition, Doer, Expr, ExprKind};

const ORDERINGS: [&str; 4] = [">=", "<=", ">", "<"];
const SUMS: [&str; 4] = ["U", "\\", "+", "-"];

impl Parser<'_> {
    fn finish(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: start.to(self.previous_span()) }
    }

    pub(crate) fn expression(&mut self) -> Parsed<Expr> {
        if self.modality().is_some() {
            return self.proposition();
        }
        let sum = self.chain(&SUMS, |parser| parser.chain(&["*"], Self::atom))?;
        if self.peek().lexeme != Lexeme::Text && self.peek().text == "/" {
            return Err(Diagnostic::error(
                self.next_span(),
                "There is no division. Multiply instead, as in `#x * 0.5`.",
            ));
        }
        Ok(sum)
    }

    fn chain(&mut self, allowed: &[&'static str], operand: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.next_span();
        let (mut operands, mut operators) = (vec![operand(self)?], Vec::new());
        while let Some(operator) = self.eat_any(allowed) {
            operators.push(operator);
            operands.push(operand(self)?);
        }
        Ok(if operators.is_empty() {
            operands.remove(0)
        } else {
            self.finish(start, ExprKind::Chain(operands, operators))
        })
    }

    pub(crate) fn atom(&mut self) -> Parsed<Expr> {
        let start = self.next_span();
        let kind = if self.eat("(") {
            let mut parts = self.nested(|parser| parser.separated("then", Self::expression))?;
            self.expect(")")?;
            if parts.len() == 1 { parts.remove(0).kind } else { ExprKind::Sequence(parts) }
        } else if self.at_name() && self.peek_at(1).is("(") && self.special().is_none() {
            let name = self.name("a name")?;
            self.reads_reputation |= name == "reputation";
            ExprKind::Call(name, self.arguments()?)
        } else {
            return self.simple("a value");
        };
        Ok(self.finish(start, kind))
    }

    /// An atom that is not a call, so that a bracket after it starts something else.
    fn simple(&mut self, what: &str) -> Parsed<Expr> {
        let start = self.next_span();
        let lexeme = self.peek().lexeme;
        let kind = match lexeme {
            Lexeme::Variable if self.in_script => {
                return Err(Diagnostic::error(start, "Expected a value: an act cannot read a `#variable`."));
            }
            Lexeme::Variable => ExprKind::Variable(self.advance().into()),
            Lexeme::Pattern if self.in_constraints => ExprKind::Pattern(self.advance().into()),
            Lexeme::Pattern => {
                return Err(Diagnostic::error(start, "A `?pattern` belongs under `domain-constraints`."));
            }
            Lexeme::Text => ExprKind::Text(self.advance().into()),
            Lexeme::Number => ExprKind::Number(self.number()?),
            _ if self.peek_at(1).lexeme == Lexeme::Number && self.eat("-") => ExprKind::Number(-self.number()?),
            _ if self.eat("{") => self.nested(Self::braces)?,
            _ => match self.special() {
                Some(kind) => {
                    self.advance();
                    kind
                }
                None => ExprKind::Name(self.name(what)?),
            },
        };
        Ok(self.finish(start, kind))
    }

    fn special(&self) -> Option<ExprKind> {
        match self.peek().text {
            _ if self.peek().lexeme != Lexeme::Word => None,
            "null" => Some(ExprKind::Null),
            _ if self.in_script => None,
            "S" => Some(ExprKind::Sender),
            "R" => Some(ExprKind::Receivers),
            "C" => Some(ExprKind::Content),
            _ => None,
        }
    }

    fn number(&mut self) -> Parsed<Decimal> {
        Decimal::from_str_exact(self.advance())
            .map_err(|_| Diagnostic::error(self.previous_span(), "Expected a number of at most 28 digits."))
    }

    fn at_binding(&self) -> bool {
        self.at_name() && self.peek_at(1).is("=")
    }

    fn binding(&mut self) -> Parsed<(String, Expr)> {
        let name = self.name("a variable's name")?;
        self.expect("=")?;
        Ok((name, self.expression()?))
    }

    fn braces(&mut self) -> Parsed<ExprKind> {
        let kind = if self.at_binding() {
            ExprKind::Bindings { pairs: self.separated(",", Self::binding)?, has_braces: true }
        } else if self.peek().is("}") {
            ExprKind::Null
        } else {
            ExprKind::Set(self.separated(",", Self::expression)?)
        };
        if self.eat("}") { Ok(kind) } else { Err(self.lacks("}", "`,` or `}`")) }
    }

    pub(crate) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        self.expect("(")?;
        let arguments =
            if self.peek().is(")") { Vec::new() } else { self.nested(|parser| parser.separated(",", Self::argument))? };
        if self.eat(")") { Ok(arguments) } else { Err(self.lacks(")", "`,` or `)`")) }
    }

    pub(crate) fn argument(&mut self) -> Parsed<Expr> {
        let start = self.next_span();
        let kind = if self.eat_member_of() {
            ExprKind::Described("member of ", Box::new(self.expression()?))
        } else if let Some(ordering) = self.eat_any(&ORDERINGS) {
            ExprKind::Described(ordering, Box::new(self.expression()?))
        } else if self.at_binding() {
            ExprKind::Bindings { pairs: vec![self.binding()?], has_braces: false }
        } else {
            return self.expression();
        };
        Ok(self.finish(start, kind))
    }

    fn eat_member_of(&mut self) -> bool {
        self.peek_at(1).is("of") && self.eat("member") && self.eat("of")
    }

    /// The letter of the modality that comes next. A script may give the letter itself, as Table 1 prints it.
    pub(crate) fn modality(&self) -> Option<&'static str> {
        let (token, next) = (self.peek(), self.peek_at(1));
        let found = MODALITIES.iter().find(|(word, letter)| token.is(word) || (self.in_script && token.is(letter)));
        found.filter(|_| starts_actor(next)).map(|(_, letter)| *letter)
    }

    fn misspelt_modality(&self) -> Option<Diagnostic> {
        let is_before_agent = matches!(self.peek_at(1).lexeme, Lexeme::Variable | Lexeme::Pattern)
            || self.peek_at(1).is("S")
            || self.peek_at(1).is("R");
        is_before_agent.then(|| self.misspelt(&MODALITIES.map(|(word, _)| word))).flatten()
    }

    pub(crate) fn proposition(&mut self) -> Parsed<Expr> {
        let start = self.next_span();
        let letter = self.modality().ok_or_else(|| {
            self.misspelt_modality()
                .unwrap_or_else(|| self.expected("`believe`, `desire`, `intend` or `know`, and an agent"))
        })?;
        self.advance();
        let holder = Box::new(self.simple("an agent")?);
        // What is intended or desired is an action, which someone does; what is believed or known need not be.
        let is_action = matches!(letter, "I" | "D") && !matches!(self.special(), Some(ExprKind::Content));
        let (doer, object) = if self.modality().is_some() {
            (Doer::None, self.nested(Self::proposition)?)
        } else if self.eat(",") {
            (Doer::Holder, self.atom()?)
        } else {
            let first = self.atom()?;
            // In a script, a comma before a number ends the content.
            if self.peek_at(1).lexeme != Lexeme::Number && self.eat(",") {
                (Doer::Named(Box::new(first)), self.atom()?)
            } else {
                (if is_action { Doer::Holder } else { Doer::None }, first)
            }
        };
        Ok(self.finish(start, ExprKind::Attitude { letter, holder, doer, object: Box::new(object) }))
    }

    pub(crate) fn condition(&mut self) -> Parsed<Condition> {
        let all = |parser: &mut Self| parser.separated("and", Self::test).map(|parts| joined(parts, Condition::All));
        self.separated("or", all).map(|parts| joined(parts, Condition::Any))
    }

    fn test(&mut self) -> Parsed<Condition> {
        if self.eat("not") {
            return Ok(Condition::Not(Box::new(self.nested(Self::test)?)));
        }
        if self.peek().is("(") && !self.bracket_is_an_operand() {
            self.advance();
            let inner = self.nested(Self::condition)?;
            return self.expect(")").map(|()| inner);
        }
        if let Some(error) = self.misspelt_modality().filter(|_| self.at_name() && self.modality().is_none()) {
            return Err(error);
        }
        let mut left = self.expression()?;
        if self.peek().is(":=") {
            let error = Diagnostic::error(self.next_span(), "Expected `=` to compare: `:=` sets a variable.");
            return Err(error.with_spelling(self.next_span(), "="));
        }
        if let Some(comparison) = self.eat_any(&["=", "!="]).or_else(|| self.eat_any(&ORDERINGS)) {
            if self.peek().is("=") {
                let error = Diagnostic::error(self.next_span(), "Expected a value. Equality is one `=`.");
                return Err(error.with_fix("Remove this `=`", [Edit::replace(self.next_span(), "")]));
            }
            return Ok(Condition::Compare(left, comparison, self.expression()?));
        }
        if self.eat("in") || self.eat_member_of() {
            return Ok(Condition::Member(left, self.expression()?));
        }
        match left.kind {
            ExprKind::Call(ref name, ref mut arguments) if name == "said" => {
                match (arguments.pop(), arguments.pop(), arguments.pop()) {
                    (Some(Expr { kind: ExprKind::Name(performative), .. }), Some(who), None) => {
                        self.has_memory = true;
                        Ok(Condition::Said(who, performative))
                    }
                    _ => Err(Diagnostic::error(left.span, "Expected `said(Who, performative)`.")),
                }
            }
            ExprKind::Call(ref name, ref arguments) if arguments.len() == 2 && self.relations.has(name) => {
                Ok(Condition::Related(left, self.relations.clone()))
            }
            ExprKind::Attitude { .. } | ExprKind::Name(_) | ExprKind::Call(..) | ExprKind::Content => {
                Ok(Condition::Holds(left))
            }
            _ => Err(self.expected("a comparison, such as `=` or `>`,")),
        }
    }

    /// Tells `(#a + 1) > 2` from `(#a > 1 or #b > 1)` by what follows the closing bracket.
    fn bracket_is_an_operand(&self) -> bool {
        const LOOKAHEAD: usize = 2_000;
        let mut depth = 0;
        let closer = self.tokens[self.position..].iter().take(LOOKAHEAD).position(|token| {
            depth += i32::from(token.is("(")) - i32::from(token.is(")"));
            depth == 0
        });
        let others = ["*", "=", "!=", "in", "member"];
        closer.is_some_and(|closer| {
            SUMS.iter().chain(&ORDERINGS).chain(&others).any(|text| self.peek_at(closer + 1).is(text))
        })
    }
}

fn starts_actor(token: &Token) -> bool {
    matches!(token.lexeme, Lexeme::Variable | Lexeme::Pattern)
        || token.is("{")
        || (token.lexeme == Lexeme::Word && !token.is("then") && !token.is("U"))
}

fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Condition {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}
