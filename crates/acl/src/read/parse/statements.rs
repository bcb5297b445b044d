//! Sections, blocks, rules and statements.

use std::collections::BTreeMap;

use syntax::acl_lexer::{Lexeme, MODALITIES, SECTIONS, Token};
use syntax::{Diagnostic, Edit, FileId, Span, abbreviate, near_miss};

use super::{Parsed, Parser, code_tokens};
use crate::read::ast::{
    ActPattern, Expr, ExprKind, Force, Heading, Names, Promise, Specification, Statement, StatementKind,
};

/// What the statements of a section are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sort {
    Rules,
    Effects,
}

/// Adds a file's blocks to the specification.
pub(crate) fn read_specification(
    file: FileId,
    source: &str,
    alias: Option<Span>,
    specification: &mut Specification,
) -> Vec<Diagnostic> {
    let retyped = super::Retyped::new(source);
    let mut parser = Parser::new(file, source, code_tokens(source, &retyped), false);
    (parser.alias, parser.relations) = (alias, specification.relations.clone());
    parser.diagnostics.extend(super::lookalike_warnings(file, source));
    parser.mend_section_names();
    while !parser.at_end() {
        match parser.eat_any(&SECTIONS) {
            Some(section) => parser.section(section, specification),
            None if scenario::DECLARATIONS.contains(&parser.peek().text) => {
                let message = format!("A `{}` line goes in a `.scenario` file.", parser.peek().text);
                parser.diagnostics.push(Diagnostic::error(parser.next_span(), message));
                parser.skip_until(Parser::at_section);
            }
            None => {
                let expected = parser.expected(
                    "`converse-function`, `protocol-semantics`, `speech-act-semantics` or `domain-constraints`",
                );
                parser.diagnostics.push(expected);
                parser.skip_until(Parser::at_section);
            }
        }
    }
    specification.end = parser.previous_span();
    specification.has_memory |= parser.has_memory;
    specification.has_deadlines |= parser.has_deadlines;
    specification.pledged.extend(std::mem::take(&mut parser.pledged));
    specification.nests |= parser.nests;
    specification.rules_read_reputation |= parser.reads_reputation;
    parser.diagnostics
}

impl Parser<'_> {
    fn skip_until(&mut self, stop: fn(&Self) -> bool) {
        while !self.at_end() && !stop(self) {
            self.advance();
        }
    }

    /// Reports each misspelt name of a section and then reads it as meant, so that its blocks draw no more errors.
    fn mend_section_names(&mut self) {
        for position in 0..self.tokens.len() - 1 {
            self.position = position;
            let awaits_value = |before: &Token| before.lexeme == Lexeme::Symbol && !";)]}".contains(before.text);
            let stands_alone = self.peek().starts_line && !self.tokens[..position].last().is_some_and(awaits_value);
            if stands_alone
                && self.peek_at(1).is("[")
                && !self.at_section()
                && let Some(meant) = near_miss(self.peek().text, SECTIONS)
                && let Some(error) = self.misspelt(&[meant])
            {
                self.diagnostics.push(error);
                self.tokens[position].text = meant;
            }
        }
        self.position = 0;
    }

    fn section(&mut self, section: &str, specification: &mut Specification) {
        let mut protocol = None;
        self.in_constraints = section == "domain-constraints";
        while !self.at_end() && !self.at_section() {
            let (name, span) = match self.header() {
                Ok(header) => header,
                Err(diagnostic) => {
                    self.diagnostics.push(diagnostic);
                    self.skip_until(Self::at_block_end);
                    continue;
                }
            };
            let mut note = |names| specification.headings.push(Heading { names, name: name.clone(), span });
            if section == "converse-function" {
                note(Names::Converse);
                self.block(Sort::Rules, name, span, &mut specification.converse);
            } else if section == "speech-act-semantics" {
                note(Names::SpeechAct);
                self.block(Sort::Effects, name, span, &mut specification.speech_acts);
            } else if self.in_constraints {
                note(Names::Constraint);
                self.block(Sort::Effects, name, span, &mut specification.constraints);
            } else if self.peek().is("[") {
                note(Names::Protocol);
                protocol = Some(name);
            } else {
                if protocol.is_none() {
                    let message = format!("Expected a protocol's heading before this one, as in `[auction] [{name}]`.");
                    self.diagnostics.push(Diagnostic::error(span, message));
                }
                note(Names::Act(protocol.clone().unwrap_or_default()));
                let key = (protocol.get_or_insert_default().clone(), name);
                self.block(Sort::Effects, key, span, &mut specification.protocols);
            }
        }
    }

    fn header(&mut self) -> Parsed<(String, Span)> {
        let start = self.next_span();
        if !self.eat("[") {
            return Err(self.expected("a name in square brackets"));
        }
        let name = self.name("a name")?;
        if !self.eat("]") {
            self.diagnostics.push(self.lacks("]", "`]`"));
        }
        Ok((name, start.to(self.previous_span())))
    }

    fn block<K: Ord>(&mut self, sort: Sort, key: K, header: Span, blocks: &mut BTreeMap<K, Vec<Statement>>) {
        let mut statements = self.statements(sort);
        while self.eat(")") {
            let error = Diagnostic::error(self.previous_span(), "This `)` closes nothing. Remove it.");
            self.diagnostics.push(error.with_fix("Remove `)`", [Edit::replace(self.previous_span(), "")]));
            statements.extend(self.statements(sort));
        }
        // A lint tells of one that replaces another file's, since it can name both files.
        if blocks
            .insert(key, statements)
            .is_some_and(|earlier| earlier.first().is_none_or(|it| it.span.file == header.file))
        {
            self.diagnostics
                .push(Diagnostic::warning(header, "This block replaces an earlier one with the same heading."));
        }
    }

    /// Reads up to a heading or a closing bracket.
    fn statements(&mut self, sort: Sort) -> Vec<Statement> {
        let mut statements = Vec::new();
        loop {
            while self.eat(";") {}
            if self.at_block_end() || self.peek().is(")") {
                return statements;
            }
            let start = self.position;
            match self.statement(sort).and_then(|statement| self.separator().map(|()| statement)) {
                Ok(statement) => statements.push(statement),
                Err(diagnostic) => {
                    self.diagnostics.push(diagnostic);
                    self.skip_statement(start);
                }
            }
        }
    }

    /// Whether what comes next could be nothing but the start of a statement.
    pub(super) fn at_statement(&self) -> bool {
        const STARTERS: [&str; 7] = ["if", "C", "terminate", "p.obliged", "obliged", "permitted", "Initiator"];
        self.at_commit()
            || self.at_name() && self.peek_at(1).is(":=")
            || STARTERS.iter().any(|word| self.peek().is(word))
    }

    fn separator(&mut self) -> Parsed<()> {
        if self.peek().is(";") || self.peek().is(")") || self.at_block_end() {
            return Ok(());
        }
        if self.at_statement()
            || self.peek().is("not")
            || self.modality().is_some()
            || self.at_name() && self.peek_at(1).is("=")
        {
            let error = Diagnostic::error(self.previous_span(), "Expected `;` after this, to end the statement.");
            self.diagnostics.push(error.with_fix("Add `;`", [Edit::after(self.previous_span(), ";")]));
            return Ok(());
        }
        Err(self.misspelt(&[&SECTIONS[..], &["else"]].concat()).unwrap_or_else(|| self.expected("`;`")))
    }

    /// Moves to the `;`, or the line, that starts the next statement. A group may hold either; a call left open cannot.
    fn skip_statement(&mut self, start: usize) {
        let error = std::mem::replace(&mut self.position, start);
        let mut open_brackets: Vec<bool> = Vec::new();
        let mut opens_group = true;
        while !self.at_block_end() {
            let is_past_error = self.position >= error && self.position > start;
            if self.peek().is("(") {
                open_brackets.push(opens_group);
            } else if self.peek().is(")") {
                if open_brackets.pop().is_none() && is_past_error && self.depth > 0 {
                    return;
                }
            } else if is_past_error && open_brackets.first() != Some(&true) {
                let starts_anew = self.peek().starts_line && !opens_group && self.at_statement();
                if starts_anew || self.peek().is(";") {
                    return;
                }
            }
            opens_group = self.peek().is("then") || self.peek().is("else");
            self.advance();
        }
        self.position = self.position.max(error);
    }

    fn statement(&mut self, sort: Sort) -> Parsed<Statement> {
        let start = self.next_span();
        let kind = if self.eat("if") {
            self.nested(|parser| parser.conditional(sort))?
        } else if self.eat("(") {
            let errors = self.diagnostics.len();
            let statements = self.nested(|parser| Ok(parser.statements(sort)))?;
            if !self.eat(")") && self.diagnostics.len() == errors {
                let error = Diagnostic::error(start, "This `(` is never closed: expected `)` before the next heading.");
                self.diagnostics
                    .push(error.with_fix("Add `)` at the end of the block", [Edit::after(self.previous_span(), ")")]));
            }
            StatementKind::Group(statements)
        } else if sort == Sort::Rules {
            self.rule()?
        } else {
            self.effect()?
        };
        Ok(Statement { kind, span: start.to(self.previous_span()) })
    }

    fn conditional(&mut self, sort: Sort) -> Parsed<StatementKind> {
        let start = self.peek().range.start;
        let condition = self.condition()?;
        let words: Vec<_> = self.source[start..self.tokens[self.position - 1].range.end].split_whitespace().collect();
        let written = abbreviate(words.join(" "), 160);
        self.expect("then")?;
        let then = Box::new(self.statement(sort)?);
        if self.peek_at(1).is("else") {
            self.eat(";");
        }
        let otherwise = if self.eat("else") { Some(Box::new(self.statement(sort)?)) } else { None };
        Ok(StatementKind::If { condition, written, then, otherwise })
    }

    fn rule(&mut self) -> Parsed<StatementKind> {
        if self.eat("Initiator") {
            self.expect(":")?;
            return Ok(StatementKind::Initiator(self.act_pattern()?));
        }
        let Some(force) = [Force::Obliged, Force::Permitted].into_iter().find(|force| self.eat(force.word())) else {
            let misspelt = self.misspelt(&["Initiator", "obliged", "permitted", "else", SECTIONS[1], SECTIONS[2]]);
            return Err(
                misspelt.unwrap_or_else(|| self.expected("a rule (`Initiator:`, `if`, `obliged` or `permitted`)"))
            );
        };
        let holders = self.expression()?;
        self.expect(",")?;
        let acts = self.separated("or", Self::act_pattern)?;
        if self.peek().is(",") && self.peek_at(2).is("(") {
            let error = Diagnostic::error(self.next_span(), "Expected `or` between the acts of one rule, not `,`.");
            let word = if self.peek().range.end == self.peek_at(1).range.start { " or " } else { " or" };
            return Err(error.with_fix("Write `or`", [Edit::replace(self.next_span(), word)]));
        }
        if force == Force::Permitted && self.peek().is("by") {
            return Err(Diagnostic::error(
                self.next_span(),
                "Only an obligation has a deadline. A permission can follow `if #time <= …`.",
            ));
        }
        let deadline = if self.eat("by") { Some(self.expression()?) } else { None };
        self.has_deadlines |= deadline.is_some();
        Ok(StatementKind::Contingent { force, holders, acts, deadline })
    }

    fn act_pattern(&mut self) -> Parsed<ActPattern> {
        let start = self.next_span();
        let performative = self.name("a performative")?;
        let mut arguments = self.arguments()?.into_iter();
        match (arguments.next(), arguments.next(), arguments.next()) {
            (Some(receivers), content, None) => {
                let opens = if self.eat("opens") { Some(self.name("a protocol's name")?) } else { None };
                self.nests |= opens.is_some();
                Ok(ActPattern { performative, span: start, receivers, content, opens })
            }
            _ => {
                let message = format!(
                    "Expected `{performative}(receivers)` or `{performative}(receivers, content)`. Several bindings go in `{{ }}`."
                );
                Err(Diagnostic::error(start.to(self.previous_span()), message))
            }
        }
    }

    fn effect(&mut self) -> Parsed<StatementKind> {
        let is_target = self.at_name() || self.peek().lexeme == Lexeme::Variable;
        if is_target && (self.peek_at(1).is(":=") || self.peek_at(1).is("=")) {
            self.assignment()
        } else if self.eat("C") {
            Ok(StatementKind::Content)
        } else if self.eat("terminate") {
            Ok(StatementKind::Terminate)
        } else if self.eat("p.obliged") {
            self.persistent(false)
        } else if self.eat("commit") {
            self.promise()
        } else if self.eat("not") {
            if self.eat("p.obliged") { self.persistent(true) } else { self.removed().map(StatementKind::Remove) }
        } else if MODALITIES.iter().any(|(word, _)| self.peek().is(word)) {
            self.proposition().map(StatementKind::Add)
        } else if self.peek().is("obliged") || self.peek().is("permitted") {
            let message = "This rule belongs under `converse-function`. Here, `p.obliged` makes a lasting obligation.";
            let error = Diagnostic::error(self.next_span(), message);
            Err(if self.peek().is("obliged") { error.with_spelling(self.next_span(), "p.obliged") } else { error })
        } else if self.peek().is("p") && self.peek_at(1).text == "." && self.peek_at(2).lexeme == Lexeme::Word {
            let span = self.next_span().to(self.span_at(self.position + 2));
            Err(Diagnostic::error(span, "Expected `p.obliged`.").with_spelling(span, "p.obliged"))
        } else if self.peek().is("c") {
            let error = Diagnostic::error(self.next_span(), "Expected `C`, with a capital, for the act's content.");
            Err(error.with_spelling(self.next_span(), "C"))
        } else {
            let keywords = ["believe", "desire", "intend", "know", "terminate", "p.obliged", "commit", "not", "else"];
            let misspelt = self.misspelt(&[&keywords[..], &SECTIONS].concat());
            Err(misspelt.unwrap_or_else(|| {
                self.expected("a statement (`name := …`, `if`, a proposition, `p.obliged`, `C` or `terminate`)")
            }))
        }
    }

    fn assignment(&mut self) -> Parsed<StatementKind> {
        let is_marked = self.peek().lexeme == Lexeme::Variable;
        let (target, name) = (self.next_span(), self.advance());
        let (sign, compares) = (self.next_span(), self.advance() == "=");
        if is_marked {
            let error = Diagnostic::error(target, format!("`#` reads a variable. To set it, write `{name}:=`."));
            let edits = [Edit::replace(target, name), Edit::replace(sign, ":=")];
            self.diagnostics.push(error.with_fix(format!("Write `{name}:=`"), edits));
        } else if compares {
            let error = Diagnostic::error(sign, format!("Expected `:=` to set `{name}`: `=` compares."));
            self.diagnostics.push(error.with_spelling(sign, ":="));
        }
        Ok(StatementKind::Assign(name.into(), self.expression()?))
    }

    fn persistent(&mut self, is_release: bool) -> Parsed<StatementKind> {
        let holder = self.expression()?;
        self.expect(",")?;
        Ok(StatementKind::Persistent { holder, action: self.atom()?, is_release })
    }

    /// `commit` may also be a performative, a variable or a value.
    fn at_commit(&self) -> bool {
        self.peek().is("commit") && self.peek_at(2).is("to")
    }

    fn promise(&mut self) -> Parsed<StatementKind> {
        let debtor = self.expression()?;
        self.expect("to")?;
        let creditor = self.expression()?;
        let condition = if self.eat("if") { Some(self.promised_act()?) } else { None };
        self.expect(if condition.is_some() { "then" } else { "," })?;
        let consequence = self.promised_act()?;
        let ticks = if self.eat("within") { Some(self.expression()?) } else { None };
        self.has_deadlines |= ticks.is_some();
        self.pledged.extend(["release", "cancel"].map(String::from));
        Ok(StatementKind::Commit(Promise { debtor, creditor, condition, consequence, ticks }.into()))
    }

    fn promised_act(&mut self) -> Parsed<Expr> {
        let act = self.atom()?;
        let (ExprKind::Name(performative) | ExprKind::Call(performative, _)) = &act.kind else {
            return Err(Diagnostic::error(
                act.span,
                "Expected a performative, perhaps with its content, as in `pay(#price)`.",
            ));
        };
        self.pledged.push(performative.clone());
        Ok(act)
    }

    fn removed(&mut self) -> Parsed<Expr> {
        if self.eat("C") {
            return Ok(Expr { kind: ExprKind::Content, span: self.previous_span() });
        }
        self.proposition()
    }
}
