//! Guerin and Pitt's specifications of agent communication languages as a [`Model`].
//!
//! `read` parses a specification, and `check` finds its mistakes. In `run`, `converse` says whether an act complies and
//! `transition` what it does. `inspect` lays the result out, and `layer` lets it all stand beside other languages.

mod check;
mod inspect;
mod layer;
mod read;
mod run;

use std::cell::OnceCell;
use std::collections::BTreeSet;

use model::{Actor, Due, Ending, Event, Model, Move, MoveKind, Note, Outcome, Refusal, Visitor};
use syntax::order;
use syntax::{Diagnostic, FileId, abbreviate};

pub use self::layer::LANGUAGE;
use read::ast::Specification;
use read::value::Value;
use run::contents::Contents;
use run::input::Input;
use run::script::ScriptLine;
pub use run::script::script_syntax_errors;
pub use run::state::State;
pub use run::transition::Step;

/// A specification with its script. Several files of either kind add up to one.
#[derive(Default)]
pub struct Acl {
    specification: Specification,
    script: Vec<ScriptLine>,
    reads_time: OnceCell<bool>,
    acts_read_time: OnceCell<bool>,
}

impl Acl {
    pub fn read_specification(&mut self, file: FileId, text: &str) -> Vec<Diagnostic> {
        read::parse::read_specification(file, text, None, &mut self.specification)
    }

    fn read_part(&mut self, part: ::layer::Part) -> Vec<Diagnostic> {
        self.specification.parts.push(part);
        read::parse::read_specification(part.span.file, part.text, Some(part.span), &mut self.specification)
    }

    /// The published part that a place stands for, if it does for one.
    fn part_at(&self, span: syntax::Span) -> Option<&'static str> {
        self.specification.parts.iter().rfind(|part| part.span == span).map(|part| part.name)
    }

    pub fn read_script(&mut self, file: FileId, text: &str) -> Vec<Diagnostic> {
        run::script::read_script(file, text, &mut self.script)
    }

    /// Warnings that need every file to have been read. If some text was unreadable, nothing is said to be missing.
    pub fn check(&self, has_gaps: bool) -> Vec<Diagnostic> {
        let mut diagnostics = check::errors::variables(&self.specification, &self.script);
        self.specification
            .constraints
            .values()
            .flatten()
            .for_each(|rule| check::errors::patterns(rule, &BTreeSet::new(), &mut diagnostics));
        if !has_gaps {
            diagnostics.extend(check::errors::acts(&self.specification));
        }
        diagnostics
    }

    /// When a tick would next change a relation. One that only undoes a violation counts if the project has any use
    /// for time: a clock, a tick in its script, or a rule that reads it.
    pub fn next_change(&self, state: &State, has_clock: bool) -> Due {
        let uses_time = has_clock || self.reads_time() || self.script.iter().any(|line| line.input.time().is_some());
        self.specification.next_change(state, uses_time)
    }

    pub fn reads_time(&self) -> bool {
        *self.reads_time.get_or_init(|| self.specification.rules_read_time() || self.acts_read_time())
    }

    /// Whether what an act does depends on when it is made.
    pub fn acts_read_time(&self) -> bool {
        *self.acts_read_time.get_or_init(|| self.specification.acts_read_time())
    }

    /// Like [`Model::resolve`], but an error keeps its place.
    pub fn apply(&self, state: &State, chosen: &Move) -> Result<Step, Note> {
        self.specification.step(state, &Input::read(chosen)?, None)
    }

    /// Every performative that has a meaning.
    pub fn performatives(&self) -> Vec<String> {
        let in_protocols = self.specification.protocols.keys().map(|(_, performative)| performative);
        order::distinct(
            in_protocols.chain(self.specification.speech_acts.keys()).chain(&self.specification.pledged).cloned(),
        )
    }
}

impl Model for Acl {
    type State = State;
    type Step = Step;

    fn start(&self) -> State {
        State::default()
    }

    fn agents(&self, state: &State) -> Vec<String> {
        state.agents.in_order().map(|(name, ())| name.to_string()).collect()
    }

    fn programs(&self) -> usize {
        0
    }

    fn scripted(&self, state: &State, line: usize) -> Option<Result<Step, Note>> {
        self.script.get(line).map(|line| self.specification.checked_step(state, &line.input, Some(line.span)))
    }

    fn offers(&self, state: &State, actor: Actor, visitor: &mut impl Visitor<Step>) {
        let offers = match actor {
            Actor::Agent(agent) => self.specification.acts_of(state, agent, Contents::ByForm),
            Actor::Environment => self.specification.ticks_and_idle_rules(state),
        };
        run::offers::show(offers, visitor);
    }

    fn resolve(&self, state: &State, chosen: &Move) -> Result<Step, Refusal> {
        Ok(self.specification.checked_step(state, &Input::read(&self.specification.filled_in(chosen)?)?, None)?)
    }

    fn commit(&self, state: &mut State, step: &Step) {
        *state = step.after.clone();
    }

    fn ending(&self, state: &State) -> Ending {
        let stalled = if self.specification.has_acts(state) || self.next_change(state, false) != Due::Never {
            Vec::new()
        } else {
            self.specification.stalled(state)
        };
        let outcome = if stalled.is_empty() { Outcome::Completed } else { Outcome::Deadlock };
        Ending::new(outcome, [stalled, state.loose_ends()].concat())
    }

    fn key(&self, state: &State) -> String {
        self.specification.key(state, &[logic::Term::Anonymous])
    }

    fn actor(&self, step: &Step) -> Actor {
        step.input.doer().and_then(|agent| step.after.agents.rank(agent.key())).map_or(Actor::Environment, Actor::Agent)
    }

    fn path(&self, step: &Step) -> String {
        step.input.record().path
    }

    fn record(&self, step: &Step) -> Move {
        step.input.record()
    }

    fn event(&self, step: &Step, width: usize) -> Event {
        let (kind, peers, subject, sentence) = match &step.input {
            Input::Tick(time) => (MoveKind::Tick, Vec::new(), time.to_string(), format!("The clock moves to {time}")),
            Input::Deed(deed) => {
                let (verb, action) = (deed.verb(), abbreviate(deed.action.to_string(), width));
                (MoveKind::Deed, Vec::new(), format!("{verb} {action}"), deed.sentence(&format!("`{action}`")))
            }
            Input::Act(act) => {
                let receivers = act.receivers.members();
                let content = if act.content.is_null() { String::new() } else { format!(" {}", act.content) };
                let subject = abbreviate(format!("{}{content}", act.performative), width);
                let mut sentence =
                    format!("{} says `{subject}` to {}", act.sender, model::list(receivers.iter().map(Value::shown)));
                if step.after.conversations.len() > 1 {
                    sentence += &format!(" in conversation {}", act.conversation);
                }
                let peers = receivers.iter().filter_map(|receiver| step.after.agents.rank(receiver.key())).collect();
                (MoveKind::Act, peers, subject, sentence)
            }
        };
        let name = step.input.as_act().map(|act| act.performative.to_string());
        Event {
            name,
            violation: step.violation.clone(),
            ..Event::new(kind, peers, subject, sentence, step.spans.clone())
        }
    }
}
