//! What can be shown of an institution in a state.

use api::view::Label;
use logic::{Printer, Term};
use model::Note;
use syntax::Span;

use crate::read::ast::{ENTRY, EXIT};
use crate::run::guard::Sight;
use crate::run::state::{LOBBY, Obligation};
use crate::run::work::Work;
use crate::{Code, Institution, State};

pub struct Owed {
    pub agent: usize,
    pub message: Term,
    /// The obligation in words, with its scene and its deadline.
    pub text: String,
    pub span: Span,
}

impl Institution {
    /// An instance, as a sentence names it.
    pub(crate) fn title(&self, state: &State, id: u64) -> String {
        match state.instances.get(&id).and_then(|instance| instance.scene) {
            Some(scene) => format!("`{}` {id}", self.charter.scenes[scene].name.text),
            None if id == LOBBY => format!("`{ENTRY}`"),
            None => format!("any live instance {id}"),
        }
    }

    /// Each instance but `entry`: its scene and its id, and the agent's role if it is in it.
    pub fn instances<'a>(
        &'a self,
        state: &'a State,
        agent: Option<usize>,
    ) -> impl Iterator<Item = (&'static str, u64, Option<&'static str>)> {
        let role = move |it: &crate::run::state::Instance| it.role_of(agent?);
        state
            .instances
            .iter()
            .filter_map(move |(id, it)| Some((self.charter.scenes[it.scene?].name.text, *id, role(it))))
    }

    /// Where each of the agent's processes is, and in what role.
    pub fn whereabouts(&self, state: &State, agent: usize) -> Vec<Label> {
        let seats = state.seats_of(agent).map(|(id, instance, role)| {
            let scene = instance.scene.map_or(ENTRY, |scene| self.charter.scenes[scene].name.text);
            let text = if id == LOBBY { format!("{role} in {scene}") } else { format!("{role} in {scene} {id}") };
            Label { text, about: vec![role.into(), scene.into()] }
        });
        let transitions = state.parties_of(agent).map(|party| self.charter.transitions[party.transition].name.text);
        let places = transitions.chain(state.exited.contains(&agent).then_some(EXIT));
        seats.chain(places.map(|name| Label { text: format!("at {name}"), about: vec![name.into()] })).collect()
    }

    pub fn allowed<'a>(&self, state: &'a State, agent: usize) -> &'a [&'static str] {
        state.allowed.get(&agent).map_or(&[], Vec::as_slice)
    }

    /// The institution's own properties, each term cut to about `width` bytes.
    pub fn properties<'a>(&'a self, state: &'a State, width: usize) -> impl Iterator<Item = (String, String)> {
        let print = move |term: &Term| Printer::new(width).print(term);
        Sight { institution: self, state, instance: None }
            .values(false)
            .map(move |(key, value)| (print(key), print(value)))
    }

    /// A sentence for each value of the properties of this name, in the institution and in each instance.
    pub fn values_of(&self, state: &State, name: &str, width: usize) -> Vec<String> {
        let print = |term: &Term| Printer::new(width).print(term);
        let instances = state.instances.iter().filter(|(id, _)| **id != LOBBY);
        let owners = instances.map(|(id, instance)| (Some(instance), format!(" in {}", self.title(state, *id))));
        let mut sentences = Vec::new();
        for (instance, owner) in [(None, String::new())].into_iter().chain(owners) {
            let values = Sight { institution: self, state, instance }.values(instance.is_some());
            let named = values.filter(|(key, _)| key.name().is_some_and(|it| it.as_str() == name));
            sentences.extend(named.map(|(key, value)| format!("`{}` is `{}`{owner}.", print(key), print(value))));
        }
        sentences
    }

    /// Each live instance of the scene, and the place that it is at.
    pub fn places(&self, state: &State, scene: &str) -> Vec<(u64, &'static str)> {
        let is_wanted = |number: usize| self.charter.scenes[number].name.text == scene;
        let instances = state.instances.iter().filter(|(_, instance)| instance.scene.is_some_and(is_wanted));
        instances.map(|(id, instance)| (*id, instance.place)).collect()
    }

    /// An obligation names none, so it is taken to be the one agent to whom its message could now be said.
    pub(crate) fn creditor(&self, state: &State, debtor: usize, owed: &Obligation) -> Option<usize> {
        let moves = self.charter.scene(owed.scene)?.moves.iter().filter_map(|it| it.scheme());
        let role = moves.into_iter().find(|it| logic::could_unify(&it.message, &owed.message))?.hearer_role.text;
        let instances = state
            .instances
            .values()
            .filter(|it| it.scene.is_some_and(|it| self.charter.scenes[it].name.text == owed.scene));
        let mut hearers = instances
            .flat_map(|it| it.everyone())
            .filter(|(it, own)| *it != debtor && self.charter.includes(own, role));
        hearers.next().filter(|_| hearers.next().is_none()).map(|(agent, _)| agent)
    }

    /// One agent's, or everyone's.
    pub fn obligations<'a>(&self, state: &'a State, agent: Option<usize>) -> impl Iterator<Item = Owed> + 'a {
        let agents = agent.map_or(0..state.agents.len(), |agent| agent..agent + 1);
        state.obligations.range((agents.start, 0)..(agents.end, 0)).map(|((agent, _), owed)| {
            let by = owed.due.map(|due| format!(" by time {due}")).unwrap_or_default();
            let text = format!("{} must say `{}` in `{}`{by}.", state.name(*agent), owed.message, owed.scene);
            Owed { agent: *agent, message: owed.message.clone(), text, span: owed.span }
        })
    }

    /// Why the agent has not moved on, at each transition where it waits.
    pub fn waits(&self, state: &State, agent: usize) -> Vec<(Code, Note)> {
        let note = |number: usize, why: &str, span: Option<Span>| {
            let at = self.charter.transitions[number].name;
            let text = format!("{} waits at `{}`: {why}.", state.name(agent), at.text);
            Note::new(text).about(agent).at(span.or(Some(at.span)))
        };
        let exiting =
            state.seats_of(agent).flat_map(|(_, instance, _)| &instance.exiting).filter(|it| it.agent == agent);
        let exiting = exiting.map(|it| {
            (Code::AwaitingPartners, note(it.transition, "the rest of its arc's label has yet to come", None))
        });
        let crossed = state.parties_of(agent).map(|party| {
            let refused = Work::new(self, state).why_waiting(party);
            (refused.code, note(party.transition, &refused.why, refused.span))
        });
        exiting.chain(crossed).collect()
    }

    /// Why agents wait, and what they owe.
    pub(crate) fn loose_ends<'a>(&'a self, state: &'a State) -> impl Iterator<Item = Note> {
        let waits = (0..state.agents.len()).flat_map(|agent| self.waits(state, agent)).map(|(_, note)| note);
        waits.chain(self.obligations(state, None).map(|it| Note::new(it.text).about(it.agent).at(it.span)))
    }
}
