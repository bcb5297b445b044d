//! An institution as a layer. It governs: what it refuses is no move, and it decides who hears a message.

mod audit;
mod cells;
mod doubts;
mod errands;
mod extract;
mod govern;
mod guests;
mod movers;
mod report;
mod search;
mod show;
mod tasks;

use std::rc::Rc;

use layer::{Attempt, Language, Layer, LayerStep, News, Reaction, Reading, Ticked, Utterance};
use logic::{Functor, Term};
use model::{Actor, Due, Event, Model, Move, Note, Offer, Refusal, Relay, Visitor};
use scenario::Scenario;
use syntax::{Diagnostic, Span};

use self::guests::Guests;
use crate::{Institution, Operation, State, Step, Surroundings};

pub const LANGUAGE: Language = Language { extension: "ei", read, inspect: layer::inspect::<InstitutionLayer> };

struct Rules {
    institution: Institution,
    /// None where LCC's agents make the moves.
    guests: Option<Guests>,
}

#[derive(Clone)]
struct InstitutionLayer {
    rules: Rc<Rules>,
    state: State,
}

struct InstitutionStep {
    rules: Rc<Rules>,
    step: Step,
}

fn read(reading: &Reading, diagnostics: &mut Vec<Diagnostic>) -> Rc<dyn Layer> {
    let scripts = if reading.leads { reading.scripts } else { &[] };
    let Scenario { common, ontology, relations, cast, .. } = reading.scenario;
    let (common, ontology, relations) = (common.clone(), ontology.clone(), relations.clone());
    let surroundings = Surroundings { common, ontology, relations, has_reputations: reading.is_observed };
    let institution = Institution::new(reading.files, scripts, surroundings, diagnostics);
    institution.ontology.add_players(|role| institution.players_of(role, cast));
    let guests = (!reading.has_programs).then(|| Guests::new(&institution, cast, reading.property_rules));
    Rc::new(InstitutionLayer { rules: Rules { institution, guests }.into(), state: State::default() })
}

impl InstitutionLayer {
    fn institution(&self) -> &Institution {
        &self.rules.institution
    }

    fn at(&self, state: State) -> Rc<dyn Layer> {
        Rc::new(InstitutionLayer { rules: self.rules.clone(), state })
    }

    fn reaction(&self, step: Step) -> Reaction {
        Reaction {
            after: self.at(step.after.clone()),
            step: Rc::new(InstitutionStep { rules: self.rules.clone(), step }),
        }
    }

    fn apply(&self, chosen: &Move) -> Result<Reaction, Refusal> {
        self.institution().resolve(&self.state, chosen).map(|step| self.reaction(step))
    }
}

impl Layer for InstitutionLayer {
    fn noun(&self) -> (&'static str, &'static str) {
        ("an", "institution")
    }

    fn agents_from(&self, first: usize) -> Vec<String> {
        (first..self.state.agent_count()).map(|agent| self.state.name(agent)).collect()
    }

    fn time(&self) -> u64 {
        self.state.clock()
    }

    fn scripted(&self, line: usize) -> Option<Result<Reaction, Note>> {
        Some(self.institution().scripted(&self.state, line)?.map(|step| self.reaction(step)))
    }

    fn offers(&self, agent: &str, visitor: &mut dyn Visitor<Reaction>) {
        if let Some(rank) = self.state.rank_of_name(agent) {
            let change = |offer: Offer<Step>| offer.and_then(|step| Ok(self.reaction(step)));
            self.institution().offers(&self.state, Actor::Agent(rank), &mut Relay { visitor, change });
        }
    }

    fn resolve(&self, chosen: &Move) -> Option<Result<Reaction, Refusal>> {
        (chosen.kind == model::MoveKind::Operation).then(|| self.apply(chosen))
    }

    fn governs(&self) -> bool {
        true
    }

    fn govern(&self, attempt: &Attempt, cast: &[Term]) -> Result<Vec<Reaction>, String> {
        let steps = govern::operations(self.institution(), &self.state, attempt, cast)?;
        Ok(steps.into_iter().map(|step| self.reaction(step)).collect())
    }

    fn tick(&self, time: u64) -> Result<Option<Ticked>, Note> {
        if self.state.is_started() {
            let Reaction { after, step } = self.apply(&Operation::time(time).record())?;
            return Ok(Some((after, Some(step))));
        }
        let mut state = self.state.clone();
        state.wait_to_start(time);
        Ok(Some((self.at(state), None)))
    }

    fn next_due(&self, _: bool) -> Due {
        self.institution().next_due(&self.state).map_or(Due::Never, Due::At)
    }

    fn next_guard_change(&self) -> Due {
        self.institution().next_guard_change(&self.state)
    }

    fn provides(&self, Functor(name, arity): Functor) -> bool {
        matches!((name.as_str(), arity), ("do" | "inside", 1) | ("instance", 2))
    }

    fn answers_for(&self, agent: &Term, goal: &Term) -> Vec<Term> {
        let instances = self.institution().instances(&self.state, self.state.rank(agent));
        let number = |id: u64| Term::Int(id as i64);
        match goal.parts().unwrap_or_default().0 {
            "instance" => {
                instances.map(|(scene, id, _)| Term::named("instance", [Term::atom(scene), number(id)])).collect()
            }
            "inside" => instances
                .filter(|(.., role)| role.is_some())
                .map(|(_, id, _)| Term::named("inside", [number(id)]))
                .collect(),
            // A `do` is carried out, or refused, with the step that it is part of.
            _ => vec![Term::named("do", [Term::Anonymous])],
        }
    }

    fn consults(&self) -> Option<Term> {
        self.institution().reads_reputation.then(|| Term::named("reputation", [const { Term::Anonymous }; 3]))
    }

    fn informed(&self, answers: Vec<Term>) -> Option<Rc<dyn Layer>> {
        Some(self.at(State { reputations: Some(answers.into()), ..self.state.clone() }))
    }

    fn loose_ends(&self) -> Vec<Note> {
        if !self.state.is_started() && self.rules.guests.is_some() {
            return vec![self.how_to_begin()];
        }
        self.institution().ending(&self.state).notes
    }
}

impl LayerStep for InstitutionStep {
    fn record(&self) -> Move {
        self.step.operation.record()
    }

    fn actor(&self) -> Option<String> {
        self.step.agent().map(|agent| self.step.after.name(agent))
    }

    fn tell(&self, width: usize) -> (Event, Vec<String>) {
        let event = self.rules.institution.event(&self.step, width);
        let peers = event.peers.iter().map(|peer| self.step.after.name(*peer)).collect();
        (event, peers)
    }

    fn message(&self) -> Option<Term> {
        Some(self.step.operation.speech()?.1.clone())
    }

    fn deed(&self) -> Option<Term> {
        self.step.operation.agent().map(|_| self.step.operation.term.clone())
    }

    fn plain_parts(&self, words: layer::Words) -> Vec<(String, String)> {
        let owed = self.step.effects.owed.iter().filter_map(|message| {
            Some((format!("must say `{message}`"), format!("must say “{}”", words?.of(message)?)))
        });
        let audience = self.step.operation.audience().and_then(|to| match to.parts()? {
            ("all", [role]) => Some((format!("to `{to}`"), format!("to every {role}"))),
            _ => None,
        });
        owed.chain(audience).collect()
    }

    fn consequences(&self) -> String {
        self.step.consequences()
    }

    /// Each instance of a scene is a conversation.
    fn news(&self) -> Option<News> {
        let step = Some(&self.step).filter(|step| step.refused.is_none())?;
        let Some(((conversation, message), speaker)) = step.operation.speech().zip(self.actor()) else {
            return step.operation.new_time().map(News::Time);
        };
        let hearers = step.hearers().iter().map(|hearer| step.after.name(*hearer)).collect();
        Some(News::Said(Utterance {
            speaker,
            hearers,
            message: message.clone(),
            conversation: Term::Int(conversation as i64),
        }))
    }

    fn is_violation(&self) -> bool {
        self.step.is_violation()
    }

    fn utterances(&self) -> Vec<Term> {
        self.step.utterances()
    }

    fn spans_used(&self) -> Vec<Span> {
        self.step.spans_used().to_vec()
    }
}
