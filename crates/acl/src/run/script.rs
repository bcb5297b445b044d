//! Scripts: one tick, act or deed to a line. The fields of a stored move are read in the same way.

use model::{Move, MoveKind, Refusal};
use syntax::acl_lexer::{Lexeme, Retyped, Token};
use syntax::{Diagnostic, FileId, Span};

use crate::read::ast::Expr;
use crate::read::parse::{Parsed, Parser, code_tokens, lookalike_warnings};
use crate::read::value::Value;
use crate::run::evaluate::Evaluator;
use crate::run::input::{Act, Deed, Input};

pub(crate) struct ScriptLine {
    pub(crate) input: Input,
    pub(crate) span: Span,
}

/// Adds a file's lines to the script.
pub(crate) fn read_script(file: FileId, source: &str, script: &mut Vec<ScriptLine>) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::from_iter(lookalike_warnings(file, source));
    let mut now = script.iter().rev().find_map(|line| line.input.time()).unwrap_or(0);
    for (span, input) in inputs(file, source) {
        match input {
            Ok(Input::Tick(time)) if time < now => {
                diagnostics
                    .push(Diagnostic::error(span, format!("The clock is already at {now}, and never goes back.")));
            }
            Ok(input) => {
                now = input.time().unwrap_or(now);
                script.push(ScriptLine { input, span });
            }
            Err(diagnostic) => diagnostics.push(diagnostic),
        }
    }
    diagnostics
}

/// What is wrong with each line of a script by itself.
pub fn script_syntax_errors(file: FileId, source: &str) -> Vec<Diagnostic> {
    inputs(file, source).into_iter().filter_map(|(_, input)| input.err()).collect()
}

fn inputs(file: FileId, source: &str) -> Vec<(Span, Parsed<Input>)> {
    let retyped = Retyped::new(source);
    let read = |tokens: &[Token]| {
        let mut parser = Parser::new(file, source, tokens.to_vec(), true);
        (parser.next_span().to(parser.span_at(tokens.len() - 1)), parser.input())
    };
    let mut inputs = Vec::new();
    for wrapped in code_tokens(source, &retyped).chunk_by(|last, next| !next.starts_line || wraps(last, next)) {
        match read(wrapped) {
            whole @ (_, Ok(_)) => inputs.push(whole),
            _ => inputs.extend(wrapped.chunk_by(|_, next| !next.starts_line).map(read)),
        }
    }
    inputs
}

/// Whether an act goes on over a line break, as it does in a narrow column of a table.
fn wraps(last: &Token, next: &Token) -> bool {
    [",", "=", "{", "("].iter().any(|mark| last.is(mark)) || [",", "=", "}", ")"].iter().any(|mark| next.is(mark))
}

/// Reads one field of an act. Several values with commas between them are read as if in braces.
pub(crate) fn read_value(text: &str) -> Result<Value, String> {
    let read = |text: &str| {
        let retyped = Retyped::new(text);
        let mut parser = Parser::new(FileId::default(), text, code_tokens(text, &retyped), true);
        let value = parser.value(Parser::argument)?;
        if parser.at_end() { Ok(value) } else { Err(parser.expected("`,` or the end")) }
    };
    read(text).or_else(|diagnostic| read(&format!("{{{text}}}")).map_err(|_| diagnostic.message))
}

impl Input {
    pub(crate) fn read(chosen: &Move) -> Result<Input, Refusal> {
        let field =
            |label: &str, text: &str| read_value(text).map_err(|why| Refusal::BadValue { field: label.into(), why });
        // An actor is an agent's name, which needs no quotes.
        let actor = |label, name: &str| {
            if Value::is_bare_id(name) { Ok(Value::of_id(name.trim())) } else { field(label, name) }
        };
        match (chosen.kind, &chosen.actor, &chosen.terms[..]) {
            (MoveKind::Tick, None, [time]) => time.trim().parse().map(Input::Tick).map_err(|_| Refusal::BadTime),
            (MoveKind::Act, Some(sender), [receivers, performative, content, conversation]) => {
                let fields = [
                    actor("Sender", sender)?,
                    field("Receivers", receivers)?,
                    field("Performative", performative)?,
                    field("Content", content)?,
                    field("Conversation", conversation)?,
                ];
                Act::new(fields, None).map(Input::Act).map_err(Refusal::ByRules)
            }
            (MoveKind::Deed, Some(doer), [action]) => Ok(Input::Deed(Deed {
                doer: actor("Doer", doer)?,
                action: field("Action", action)?,
                is_kept: chosen.path == "keeps",
            })),
            _ => Err(Refusal::NoSuchKind),
        }
    }
}

impl Parser<'_> {
    fn input(&mut self) -> Parsed<Input> {
        let input = if !self.peek_at(1).is(",") && self.eat("time") {
            self.eat("=");
            Input::Tick(self.count("a time, which is a whole number,")?)
        } else if self.peek_at(1).is("keeps") || self.peek_at(1).is("breaks") {
            let (doer, is_kept) = (self.value(Self::atom)?.with_quoted_ids(), self.advance() == "keeps");
            Input::Deed(Deed { doer, action: self.value(Self::atom)?, is_kept })
        } else {
            Input::Act(self.act()?)
        };
        if self.at_end() { Ok(input) } else { Err(self.expected("the end of the line")) }
    }

    fn act(&mut self) -> Parsed<Act> {
        let start = self.next_span();
        if !self.peek_at(1).is(",") {
            let message = "Expected `time 34`, or an act: `sender, receivers, performative, content, conversation`.";
            return Err(Diagnostic::error(start.to(self.span_at(self.tokens.len() - 1)), message));
        }
        let sender = self.value(Self::atom)?;
        let receivers = self.field("the receivers", Self::atom)?;
        let performative = self.field("a performative", Self::atom)?;
        let content = self.field("the content, or `null`,", Self::argument)?;
        if self.peek_at(2).is("=") {
            return Err(Diagnostic::error(self.next_span(), "Expected `{ }` around content with several bindings."));
        }
        let conversation = self.field("the conversation's number", Self::atom)?;
        let sequence = if self.eat(",") { Some(self.count("the act's sequence number")?) } else { None };
        let act = Act::new([sender, receivers, performative, content, conversation], sequence);
        act.map_err(|message| Diagnostic::error(start.to(self.previous_span()), message))
    }

    fn field(&mut self, what: &str, read: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Value> {
        if !self.eat(",") {
            return Err(self.expected(&format!("`,` and {what}")));
        }
        if self.at_end() || self.peek().is(",") {
            return Err(self.expected(what));
        }
        self.value(read)
    }

    fn value(&mut self, read: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Value> {
        let expr = read(self)?;
        Evaluator::CONSTANTS.value(&expr).map_err(|failure| Diagnostic::error(failure.span, failure.text))
    }

    fn count(&mut self, what: &str) -> Parsed<u64> {
        let count = self.peek().text.parse().ok().filter(|_| self.peek().lexeme == Lexeme::Number);
        let count = count.ok_or_else(|| self.expected(what))?;
        self.advance();
        Ok(count)
    }
}
