//! Works out expressions and conditions in a conversation.

use syntax::order;
use syntax::{MAX_NESTING, Span};

use crate::read::ast::{Condition, Doer, Expr, ExprKind};
use crate::read::value::{Kind, Piece, Value};
use crate::run::input::Act;
use crate::run::relations::Relations;
use crate::run::state::{Conversation, State};

/// A value may be as long as a project's text.
const MAX_VALUE_BYTES: usize = 2 * 1024 * 1024;

/// Why a specification cannot go on. It ends the run.
pub(crate) struct Failure {
    pub(crate) text: String,
    pub(crate) span: Span,
    pub(crate) is_limit: bool,
}

impl Failure {
    pub(crate) fn limit(text: String, span: Span) -> Failure {
        Failure { text, span, is_limit: true }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    setting: Option<(&'a State, &'a Conversation)>,
    act: Option<&'a Act>,
    /// The values of pattern variables, under their names with the `?`.
    pub(crate) patterns: &'a [(String, Value)],
}

impl<'a> Evaluator<'a> {
    /// For a script's values, which mention no state.
    pub(crate) const CONSTANTS: Evaluator<'static> = Evaluator { setting: None, act: None, patterns: &[] };

    pub(crate) fn new(state: &'a State, conversation: &'a Conversation, act: Option<&'a Act>) -> Evaluator<'a> {
        Evaluator { setting: Some((state, conversation)), act, patterns: &[] }
    }

    pub(crate) fn holds(&self, condition: &Condition) -> Result<bool, Failure> {
        Ok(match condition {
            Condition::All(parts) => parts.iter().try_fold(true, |all, part| Ok(all && self.holds(part)?))?,
            Condition::Any(parts) => parts.iter().try_fold(false, |any, part| Ok(any || self.holds(part)?))?,
            Condition::Not(inner) => !self.holds(inner)?,
            Condition::Compare(left, comparison, right) => {
                compare(&self.operand(left, right)?, comparison, &self.operand(right, left)?)
            }
            Condition::Member(member, set) => {
                let member = self.value(member)?;
                !member.is_null() && member.without(&self.value(set)?).is_null()
            }
            Condition::Said(who, performative) => {
                let (who, said) = (self.value(who)?, self.setting.map(|(_, conversation)| &conversation.said));
                let has_said = |agent: &Value| {
                    said.is_some_and(|said| said.get(&format!("{} {performative}", agent.key())).is_some())
                };
                !who.is_null() && who.members().iter().all(has_said)
            }
            Condition::Related(call, relations) => !self.related(call, relations)?.is_empty(),
            Condition::Holds(proposition) => {
                let proposition = self.value(proposition)?;
                self.setting.is_some_and(|(_, conversation)| conversation.propositions.get(proposition.key()).is_some())
            }
        })
    }

    /// Each way in which a relation holds, spelt as its call is.
    pub(crate) fn related(&self, call: &Expr, relations: &Relations) -> Result<Vec<Value>, Failure> {
        let ExprKind::Call(name, arguments) = &call.kind else { return Ok(Vec::new()) };
        let [one, other] = &self.values(arguments)?[..] else { return Ok(Vec::new()) };
        let pairs = relations.pairs(name, [one, other], *self);
        Ok(pairs.iter().map(|pair| Value::bracketed(&format!("{name}("), pair, ",")).collect())
    }

    /// One side of a comparison. A reputation is a count only beside a number or another such, and otherwise a term like any other.
    pub(crate) fn operand(&self, expr: &Expr, other: &Expr) -> Result<Value, Failure> {
        match expr.reputation().zip(self.setting) {
            Some(((who, measure), (state, _)))
                if other.reputation().is_some() || self.value(other)?.as_number().is_some() =>
            {
                let counts = Vec::from_iter(
                    self.value(who)?.members().iter().map(|it| state.reputation(it.key()).count(measure)),
                );
                Ok(Value::number(counts.into_iter().sum::<u32>().into()))
            }
            _ => self.value(expr),
        }
    }

    pub(crate) fn value(&self, expr: &Expr) -> Result<Value, Failure> {
        let of_act = |field: fn(&Act) -> &Value| self.act.map_or_else(Value::null, |act| field(act).clone());
        let value = match &expr.kind {
            ExprKind::Null => Value::null(),
            ExprKind::Number(number) => Value::number(*number),
            ExprKind::Name(name) => Value::name(name),
            ExprKind::Text(text) => Value::text(text),
            ExprKind::Variable(name) => self.variable(name),
            ExprKind::Pattern(name) => self
                .patterns
                .iter()
                .find(|(bound, _)| bound[1..] == *name)
                .map_or_else(|| Value::hole(name), |(_, value)| value.clone()),
            ExprKind::Sender => of_act(|act| &act.sender),
            ExprKind::Receivers => of_act(|act| &act.receivers),
            ExprKind::Content => of_act(|act| &act.content),
            ExprKind::Set(members) => self.in_order(&Value::set(&self.values(members)?)),
            ExprKind::Bindings { pairs, has_braces } => {
                let values = self.values(pairs.iter().map(|(_, value)| value))?;
                Value::bindings(pairs.iter().map(|(name, _)| name.clone()).zip(values).collect(), *has_braces)
            }
            ExprKind::Call(name, arguments) => Value::bracketed(&format!("{name}("), &self.values(arguments)?, ","),
            ExprKind::Described(words, inner) => {
                Value::written(&[Piece::Text(words), Piece::Value(&self.value(inner)?)], Kind::Other)
            }
            ExprKind::Sequence(actions) => Value::bracketed("(", &self.values(actions)?, " then "),
            ExprKind::Chain(operands, operators) => self.chain(operands, operators, expr.span)?,
            ExprKind::Attitude { letter, holder, doer, object } => self.attitude(letter, holder, doer, object)?,
        };
        within_limits(value, expr.span)
    }

    /// A run of unions, or of differences, is worked out as one, so that the set is not rebuilt for each.
    fn chain(&self, operands: &[Expr], operators: &[&str], span: Span) -> Result<Value, Failure> {
        let (mut left, mut rest) = (self.value(&operands[0])?, &operands[1..]);
        for run in operators.chunk_by(|one, next| one == next && matches!(*one, "U" | "\\")) {
            let right;
            (right, rest) = rest.split_at(run.len());
            let right = if let [only] = right { self.value(only)? } else { Value::set(&self.values(right)?) };
            left = within_limits(self.operate(&left, run[0], &right, span)?, span)?;
        }
        Ok(left)
    }

    /// The parts of one value, whose length together is limited as its own is.
    fn values<'e>(&self, exprs: impl IntoIterator<Item = &'e Expr>) -> Result<Vec<Value>, Failure> {
        let mut length = 0;
        let counted = |expr: &Expr| {
            let value = self.value(expr)?;
            length += value.shown().len();
            if length > MAX_VALUE_BYTES { Err(too_long(expr.span)) } else { Ok(value) }
        };
        exprs.into_iter().map(counted).collect()
    }

    pub(crate) fn variable(&self, name: &str) -> Value {
        match self.setting.map(|(state, conversation)| (state.time, conversation.variables.get(name))) {
            Some((_, Some(variable))) => variable.value.clone(),
            Some((time, None)) if name == "time" => Value::number(time.into()),
            _ => Value::null(),
        }
    }

    fn attitude(&self, letter: &str, holder: &Expr, doer: &Doer, object: &Expr) -> Result<Value, Failure> {
        let (holder, object) = (self.value(holder)?, self.value(object)?);
        let doer = match doer {
            Doer::None => None,
            Doer::Holder => Some(holder.clone()),
            Doer::Named(doer) => Some(self.value(doer)?),
        };
        let mut pieces = vec![Piece::Text(letter), Piece::Text(" "), Piece::Value(&holder), Piece::Text(" ")];
        pieces.extend(doer.iter().flat_map(|doer| [Piece::Value(doer), Piece::Text(", ")]));
        pieces.push(Piece::Value(&object));
        Ok(Value::built(&pieces))
    }

    fn operate(&self, left: &Value, operator: &str, right: &Value, span: Span) -> Result<Value, Failure> {
        let number = match (operator, left.as_number().zip(right.as_number())) {
            ("U", _) => return Ok(self.in_order(&Value::set([left, right]))),
            ("\\", _) => return Ok(self.in_order(&left.without(right))),
            ("+", Some((a, b))) => a.checked_add(b),
            ("-", Some((a, b))) => a.checked_sub(b),
            (_, Some((a, b))) => a.checked_mul(b),
            (_, None) => {
                let operand = |value: &Value, may_stand_bare: bool| match value.kind() {
                    Kind::Unworked if !may_stand_bare => Value::bracketed("(", std::slice::from_ref(value), ""),
                    _ => value.clone(),
                };
                let (left, right) = (operand(left, operator != "*"), operand(right, false));
                return Ok(Value::written(
                    &[Piece::Value(&left), Piece::Text(operator), Piece::Value(&right)],
                    Kind::Unworked,
                ));
            }
        };
        number.map(Value::number).ok_or_else(|| Failure {
            text: format!("`{left}{operator}{right}` overflows 28 digits."),
            span,
            is_limit: false,
        })
    }

    /// A set with its agents in the order in which they first appeared in the run.
    fn in_order(&self, set: &Value) -> Value {
        let Some((state, _)) = self.setting else { return set.clone() };
        let rank = |member: &Value| state.agents.rank(member.key()).unwrap_or(usize::MAX);
        let mut ranked = Vec::from_iter(set.members().iter().map(|member| (rank(member), member)));
        order::sort_by_key(&mut ranked, |(rank, _)| *rank);
        Value::set(ranked.into_iter().map(|(_, member)| member))
    }
}

fn compare(left: &Value, comparison: &str, right: &Value) -> bool {
    match (comparison, left.as_number().zip(right.as_number())) {
        ("=", _) => left == right,
        ("!=", _) => left != right,
        (">", Some((a, b))) => a > b,
        ("<", Some((a, b))) => a < b,
        (">=", Some((a, b))) => a >= b,
        ("<=", Some((a, b))) => a <= b,
        _ => false,
    }
}

fn within_limits(value: Value, span: Span) -> Result<Value, Failure> {
    if value.depth() > MAX_NESTING {
        Err(Failure::limit(format!("This value is nested more than {MAX_NESTING} deep, which is the limit."), span))
    } else if value.shown().len() > MAX_VALUE_BYTES {
        Err(too_long(span))
    } else {
        Ok(value)
    }
}

fn too_long(span: Span) -> Failure {
    Failure::limit("This value is longer than 2 MB, which is the limit.".into(), span)
}
