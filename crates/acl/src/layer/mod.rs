//! An ACL as a layer. It refuses nothing, and hears each message as a speech act.

mod audit;
mod cells;
mod doubts;
mod extract;
mod movers;
mod report;
mod search;
mod show;
mod tasks;
pub(crate) mod translate;

use std::rc::Rc;

use layer::{Language, Layer, LayerStep, Reaction, Reading, Ticked, Utterance};
use logic::{Functor, Term};
use model::{Actor, Due, Event, Model, Move, MoveKind, Note, Offer, Refusal, Relay, Visitor};
use syntax::{Diagnostic, Span, has_errors};

use crate::run::relations::Relations;
use crate::{Acl, State, Step};

pub const LANGUAGE: Language = Language { extension: "acl", read, inspect: layer::inspect::<AclLayer> };

struct Rules {
    acl: Acl,
    /// Of its specifications and the project's scripts. Any word in them may come to be a name.
    texts: Vec<String>,
    leads: bool,
    /// If so, only the script can open a conversation.
    is_alone: bool,
}

#[derive(Clone)]
struct AclLayer {
    rules: Rc<Rules>,
    state: State,
}

struct AclStep {
    rules: Rc<Rules>,
    step: Step,
}

fn read(reading: &Reading, diagnostics: &mut Vec<Diagnostic>) -> Rc<dyn Layer> {
    let (mut acl, before) = (Acl::default(), diagnostics.len());
    acl.specification.relations = Relations::new(reading.scenario).into();
    if reading.leads {
        acl.specification.ontology = reading.scenario.ontology.clone();
    }
    diagnostics.extend(reading.parts.iter().flat_map(|part| acl.read_part(*part)));
    diagnostics.extend(reading.files.iter().flat_map(|(file, text)| acl.read_specification(*file, text)));
    let scripts = reading.scripts.iter().filter(|_| reading.leads);
    diagnostics.extend(scripts.flat_map(|(file, text)| acl.read_script(*file, text)));
    diagnostics.extend(acl.check(has_errors(&diagnostics[before..])));
    acl.specification.sentinel = reading.scenario.sentinel;
    acl.specification.reads_reputation = acl.specification.rules_read_reputation || reading.scenario.asks_reputation;
    let texts = reading.files.iter().chain(reading.scripts).map(|(_, text)| *text);
    let texts = texts.chain(reading.parts.iter().map(|it| it.text)).map(|text| syntax::as_typed(text).into()).collect();
    let rules = Rules { acl, texts, leads: reading.leads, is_alone: reading.leads && !reading.has_programs };
    Rc::new(AclLayer { rules: rules.into(), state: State::default() })
}

impl AclLayer {
    fn at(&self, state: State) -> Rc<dyn Layer> {
        Rc::new(AclLayer { rules: self.rules.clone(), state })
    }

    fn reaction(&self, step: Step) -> Reaction {
        Reaction { after: self.at(step.after.clone()), step: Rc::new(AclStep { rules: self.rules.clone(), step }) }
    }

    fn apply(&self, chosen: &Move) -> Result<Reaction, Note> {
        self.rules.acl.apply(&self.state, chosen).map(|step| self.reaction(step))
    }
}

impl Layer for AclLayer {
    fn noun(&self) -> (&'static str, &'static str) {
        ("an", "ACL")
    }

    fn agents_from(&self, first: usize) -> Vec<String> {
        if first < self.state.agent_count() { self.rules.acl.agents(&self.state).split_off(first) } else { Vec::new() }
    }

    fn time(&self) -> u64 {
        self.state.time()
    }

    fn scripted(&self, line: usize) -> Option<Result<Reaction, Note>> {
        Some(self.rules.acl.scripted(&self.state, line)?.map(|step| self.reaction(step)))
    }

    fn offers(&self, agent: &str, visitor: &mut dyn Visitor<Reaction>) {
        if let Some(rank) = self.state.agents.rank(agent) {
            let change = |offer: Offer<Step>| offer.and_then(|step| Ok(self.reaction(step)));
            self.rules.acl.offers(&self.state, Actor::Agent(rank), &mut Relay { visitor, change });
        }
    }

    fn idle_rules(&self) -> Vec<Note> {
        self.rules.acl.specification.all_idle_rules(&self.state).collect()
    }

    fn resolve(&self, chosen: &Move) -> Option<Result<Reaction, Refusal>> {
        let is_own = chosen.kind == MoveKind::Deed || chosen.kind == MoveKind::Act && self.rules.leads;
        is_own.then(|| self.rules.acl.resolve(&self.state, chosen).map(|step| self.reaction(step)))
    }

    fn observe(&self, utterance: &Utterance) -> Result<Option<Reaction>, Note> {
        self.apply(&translate::act(utterance)).map(Some)
    }

    fn tick(&self, time: u64) -> Result<Option<Ticked>, Note> {
        self.apply(&Move::tick(&time.to_string())).map(|Reaction { after, step }| Some((after, Some(step))))
    }

    fn next_due(&self, has_clock: bool) -> Due {
        self.rules.acl.next_change(&self.state, has_clock)
    }

    fn provides(&self, Functor(name, arity): Functor) -> bool {
        matches!((name.as_str(), arity), ("obliged" | "permitted", 2) | ("reputation", 3))
    }

    fn answers_for(&self, _: &Term, goal: &Term) -> Vec<Term> {
        match goal.parts() {
            Some(("reputation", [who, ..])) => self.state.reputations(who),
            Some(("expressed", _)) => self.state.attitudes(),
            _ => self.state.relations(goal),
        }
    }

    fn loose_ends(&self) -> Vec<Note> {
        self.state.loose_ends()
    }
}

impl LayerStep for AclStep {
    fn record(&self) -> Move {
        self.rules.acl.record(&self.step)
    }

    fn actor(&self) -> Option<String> {
        self.step.input.doer().map(|agent| agent.key().to_string())
    }

    fn tell(&self, width: usize) -> (Event, Vec<String>) {
        let receivers = self.step.input.as_act().into_iter().flat_map(|act| act.receivers.members());
        (self.rules.acl.event(&self.step, width), receivers.map(|receiver| receiver.key().to_string()).collect())
    }

    fn message(&self) -> Option<Term> {
        let act = self.step.input.as_act()?;
        Some(crate::inspect::words::Teller(&Default::default()).message(act.performative.shown(), Some(&act.content)))
    }

    fn plain_sentence(&self, words: layer::Words) -> Option<String> {
        let crate::Input::Deed(deed) = &self.step.input else { return None };
        Some(deed.sentence(&crate::inspect::words::Teller(words?).clause(&deed.action)))
    }

    fn conversation(&self) -> Option<String> {
        Some(self.step.input.as_act()?.conversation.to_string())
    }

    fn is_violation(&self) -> bool {
        self.step.violation().is_some()
    }

    fn complaint(&self) -> Option<(&'static str, &str)> {
        Some(("The ACL found a violation", self.step.violation()?))
    }

    fn has_protocol(&self) -> bool {
        self.step.has_protocol()
    }

    fn spans_used(&self) -> Vec<Span> {
        self.step.spans_used().collect()
    }

    fn ends_row(&self) -> bool {
        self.step.ends_row()
    }
}
