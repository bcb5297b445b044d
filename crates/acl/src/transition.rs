//! The evaluation function: what an act or a tick does to the social state.

use std::rc::Rc;

use model::{MAX_AGENTS, Note};
use syntax::Span;

use crate::ast::{Specification, Statement, StatementKind};
use crate::converse::Compliance;
use crate::evaluate::{Evaluator, Failure};
use crate::input::{Act, Input};
use crate::state::{Commitment, Conversation, Ledger, Made, State};
use crate::value::Value;

/// An input with the state that it leads to.
#[derive(Clone)]
pub struct Step {
    pub(crate) input: Input,
    pub(crate) after: State,
    pub(crate) violation: Option<String>,
    /// The conversation of an act; for a tick, those whose relations it changed.
    pub(crate) conversations: Vec<Rc<str>>,
    /// The script's line, and the statements that ran.
    pub(crate) spans: Vec<Span>,
}

impl From<Failure> for Note {
    fn from(failure: Failure) -> Note {
        Note { agent: None, text: failure.text, span: Some(failure.span) }
    }
}

impl Specification {
    /// `line` is where the script gave the input, if it did.
    pub(crate) fn step(&self, state: &State, input: &Input, line: Option<Span>) -> Result<Step, Note> {
        match input {
            Input::Tick(time) if *time < state.time => Err(Note {
                agent: None,
                text: format!("The clock is already at {}, and never goes back.", state.time),
                span: line,
            }),
            Input::Tick(time) => self.tick(state, *time, line),
            Input::Act(act) => self.act(state, act, line),
        }
    }

    fn tick(&self, before: &State, time: u64, line: Option<Span>) -> Result<Step, Note> {
        let mut after = State { time, ..before.clone() };
        let (mut conversations, mut spans) = (Vec::new(), Vec::from_iter(line));
        for (id, old) in before.conversations.in_order() {
            let mut new = old.clone();
            new.variables.remove("time");
            new.contingent = self.ruling(new.protocol(), &after, &new)?.relations;
            let is_changed = !new.contingent.has_keys_of(&old.contingent);
            if is_changed {
                conversations.push(id.clone());
                spans.extend(
                    new.contingent
                        .by_key()
                        .filter(|(key, _)| old.contingent.get(key).is_none())
                        .flat_map(|(_, made)| made.by),
                );
            }
            if is_changed || old.variables.get("time").is_some() {
                after.conversations.set(id.clone(), new);
            }
        }
        Ok(Step { input: Input::Tick(time), after, violation: None, conversations, spans })
    }

    fn act(&self, before: &State, act: &Act, line: Option<Span>) -> Result<Step, Note> {
        let id = act.conversation.key();
        let conversation = before.conversations.get(id).cloned().unwrap_or_default();
        let act = &Act { sequence: act.sequence.or(Some(conversation.acts + 1)), ..act.clone() };
        let mut effects = Effects { state: before.clone(), conversation, act, spans: Vec::from_iter(line) };
        for agent in std::iter::once(&act.sender).chain(act.receivers.members()) {
            effects.state.agents.keep_first(agent.key().clone(), ());
        }
        let refuse = |text| Note { agent: None, text, span: line };
        if effects.state.agents.len() > MAX_AGENTS {
            return Err(refuse(format!(
                "This act brings the run to more than {MAX_AGENTS} agents, which is the limit."
            )));
        }
        let violation = match self.compliance(act, &effects.state, &effects.conversation)? {
            Compliance::Violation(reason) => {
                effects.violate(line);
                Some(reason)
            }
            Compliance::Complies(rule) => {
                effects.spans.extend(rule);
                let performative = act.performative.shown();
                effects.run_all(self.speech_acts.get(performative).map_or(&[], Vec::as_slice))?;
                if let Some(protocol) = effects.conversation.protocol() {
                    let missing = || {
                        refuse(format!("`protocol-semantics` has no block `[{performative}]` under `[{protocol}]`."))
                    };
                    effects
                        .run_all(self.protocols.get(&(protocol.into(), performative.into())).ok_or_else(missing)?)?;
                }
                let Effects { state, conversation, .. } = &mut effects;
                conversation.last_compliant = Some(act.clone());
                conversation.contingent = self.ruling(conversation.protocol(), state, conversation)?.relations;
                None
            }
        };
        let Effects { state: mut after, mut conversation, spans, .. } = effects;
        conversation.acts += 1;
        after.violations += usize::from(violation.is_some());
        after.conversations.set(id.clone(), conversation);
        after.latest = Some(id.clone());
        Ok(Step { input: Input::Act(act.clone()), after, violation, conversations: vec![id.clone()], spans })
    }
}

/// The state while an act's statements run.
struct Effects<'a> {
    state: State,
    conversation: Conversation,
    act: &'a Act,
    spans: Vec<Span>,
}

impl Effects<'_> {
    fn violate(&mut self, line: Option<Span>) {
        self.conversation.variables.set("violator".into(), Made { value: self.act.sender.clone(), by: line });
        self.conversation.add(Value::name("violation"), line);
        self.conversation.contingent = Ledger::default();
    }

    fn run_all(&mut self, statements: &[Statement]) -> Result<(), Failure> {
        statements.iter().try_for_each(|statement| self.run(statement))
    }

    fn run(&mut self, statement: &Statement) -> Result<(), Failure> {
        let evaluator = Evaluator::new(&self.state, &self.conversation, Some(self.act));
        let by = Some(statement.span);
        match &statement.kind {
            StatementKind::Group(statements) => return self.run_all(statements),
            StatementKind::If { condition, then, otherwise, .. } => {
                let branch = if evaluator.holds(condition)? { Some(then) } else { otherwise.as_ref() };
                return branch.map_or(Ok(()), |branch| self.run(branch));
            }
            StatementKind::Content => match self.act.content.pairs() {
                [] if self.act.content.is_null() => {}
                [] => self.conversation.add(self.act.content.clone(), by),
                pairs => {
                    for (name, value) in pairs {
                        self.conversation.variables.set(name.as_str().into(), Made { value: value.clone(), by });
                    }
                }
            },
            StatementKind::Terminate => self.conversation.add(Value::name("terminate"), by),
            StatementKind::Assign(name, expr) => {
                let value = evaluator.value(expr)?;
                self.conversation.variables.set(name.as_str().into(), Made { value, by });
            }
            StatementKind::Add(proposition) => self.conversation.add(evaluator.value(proposition)?, by),
            StatementKind::Remove(proposition) => {
                self.conversation.propositions.remove(evaluator.value(proposition)?.key())
            }
            StatementKind::Persistent { holder, action } => {
                let value = Commitment { holder: evaluator.value(holder)?, action: evaluator.value(action)? };
                let key = format!("{} {}", value.holder.key(), value.action.key());
                self.state.persistent.keep_first(key.into(), Made { value, by });
            }
            StatementKind::Initiator(_) | StatementKind::Contingent { .. } => {
                unreachable!("the parser keeps rules in the converse function")
            }
        }
        self.spans.push(statement.span);
        Ok(())
    }
}
