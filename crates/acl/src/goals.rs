//! The goals with which a property asks about a social state, and what else a verifier needs to know.

use logic::{Symbol, Term};
use syntax::Span;

use crate::ast::{Statement, StatementKind};
use crate::input::{Act, Input};
use crate::parse::read_value;
use crate::value::{Kind, Value};
use crate::{Acl, State, Step};

impl Acl {
    pub const GOALS: &[(&str, usize)] =
        &[("variable", 3), ("obliged", 2), ("permitted", 2), ("committed", 2), ("violator", 1), ("now", 1)];

    /// Where each rule of the converse function, and each statement that has an effect, is written.
    pub fn rule_spans(&self) -> impl Iterator<Item = Span> {
        let specification = &self.specification;
        let rules = specification.converse.values().flatten();
        let rules = rules.filter(|rule| !matches!(rule.kind, StatementKind::Initiator(_)));
        let blocks = specification.protocols.values().chain(specification.speech_acts.values());
        let statements = blocks.chain(specification.constraints.values()).flatten().flat_map(Statement::with_inner);
        let effects = statements.filter(|it| !matches!(it.kind, StatementKind::Group(_) | StatementKind::If { .. }));
        rules.chain(effects).map(|statement| statement.span)
    }

    fn scripted_acts(&self) -> impl Iterator<Item = &Act> {
        self.script.iter().filter_map(|line| line.input.as_act())
    }

    /// Everyone whom the script's acts name as sender or receiver.
    pub fn scripted_agents(&self) -> impl Iterator<Item = &str> {
        let agents = self.scripted_acts().flat_map(|act| act.sender.members().iter().chain(act.receivers.members()));
        agents.map(|agent| &**agent.key())
    }

    pub fn scripted_conversations(&self) -> impl Iterator<Item = Term> {
        self.scripted_acts().map(|act| term(&act.conversation))
    }
}

impl Step {
    pub fn is_deed(&self) -> bool {
        matches!(self.input, Input::Deed(_))
    }

    /// The statements that it ran, and the rules that give a relation after it.
    pub fn spans_used(&self) -> impl Iterator<Item = Span> {
        let relations = self.after.conversations.by_key().flat_map(|(_, it)| it.contingent.by_key());
        self.spans.iter().copied().chain(relations.filter_map(|(_, made)| made.by))
    }
}

impl State {
    /// Whether there has been a conversation, and all have terminated.
    pub fn is_over(&self) -> bool {
        self.conversations.len() > 0 && self.conversations.by_key().all(|(_, it)| it.is_terminated())
    }

    /// Everything that holds of the goal with this name.
    pub fn answers(&self, goal: &str) -> Vec<Term> {
        let name = Symbol::new(goal);
        let named = |key: &str| read_value(key).map_or_else(|_| Term::atom(key), |value| term(&value));
        let mut answers = Vec::new();
        match goal {
            "variable" => {
                for (id, conversation) in self.conversations.by_key() {
                    let own = conversation.variables.by_key().map(|(name, made)| (&**name, term(&made.value)));
                    let clock =
                        conversation.variables.get("time").is_none().then_some(("time", Term::Int(self.time as i64)));
                    let id = named(id);
                    answers.extend(
                        own.chain(clock).map(|(it, value)| Term::compound(name, [id.clone(), Term::atom(it), value])),
                    );
                }
            }
            "obliged" | "permitted" => {
                let held = self.turns().filter(|(.., is_obliged)| *is_obliged == (goal == "obliged"));
                answers.extend(
                    held.map(|(holder, performative, _)| {
                        Term::compound(name, [named(holder), Term::atom(performative)])
                    }),
                );
            }
            "committed" => {
                for commitment in self.persistent.by_key().map(|(_, made)| &made.value) {
                    let nobody = commitment.holder.is_null().then_some(&commitment.holder);
                    let holders = commitment.holder.members().iter().chain(nobody);
                    answers
                        .extend(holders.map(|holder| Term::compound(name, [term(holder), term(&commitment.action)])));
                }
            }
            "violator" => {
                let offenders = self.reputations.by_key().filter(|(_, it)| it.offences() > 0);
                answers.extend(offenders.map(|(agent, _)| Term::compound(name, [named(agent)])));
            }
            _ => {}
        }
        answers.sort();
        answers.dedup();
        answers
    }
}

/// A set is a list in the standard order, or its only member. What has no form as a term is a string.
fn term(value: &Value) -> Term {
    let sorted = |mut items: Vec<Term>| {
        items.sort();
        Term::list(items, Term::NIL)
    };
    let text = || Term::Text(Symbol::new(value.key().trim_matches('"')));
    match value.kind() {
        Kind::Null | Kind::Name => Term::atom(value.key()),
        Kind::Number(_) => {
            value.key().parse().map(Term::Int).or_else(|_| logic::read_value(value.key())).unwrap_or_else(|_| text())
        }
        Kind::Set(members) if members.len() == 1 => term(&members[0]),
        Kind::Set(members) => sorted(members.iter().map(term).collect()),
        Kind::Bindings(pairs) => {
            sorted(pairs.iter().map(|(name, it)| Term::named("=", [Term::atom(name), term(it)])).collect())
        }
        Kind::Built(outline, parts) => match outline.split_once('(') {
            Some((name, _)) if !name.is_empty() => Term::compound(Symbol::new(name), parts.iter().map(term)),
            _ => text(),
        },
        Kind::Unworked | Kind::Hole | Kind::Other => text(),
    }
}
