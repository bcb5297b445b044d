//! An institution that is held against a log. Only what is said is logged, so every other operation is silent.

use api::MOST_CHOICES;
use layer::{Audited, LoggedAct, Movers, Obligation, Reaction, Sayable};
use logic::{ClockUse, Term, could_unify};
use model::Note;
use syntax::order;

use super::InstitutionLayer;
use crate::read::ast::{EXIT, Scene};
use crate::run::offers::{Breadth, Unlisted};
use crate::{Code, Operation, Refused, Step};

/// How far from a scene an agent is, once it has done nothing, asked for its roles, come in, left a scene, and chosen where to go.
const OUTSIDE: usize = 5;
const ALLOWED: usize = 4;
const ELSEWHERE: usize = 3;
const WAITING: usize = 2;
const ON_ITS_WAY: usize = 1;

fn id_of(name: &str) -> Term {
    name.parse().map_or_else(|_| Term::atom(name), Term::Int)
}

impl InstitutionLayer {
    /// To one agent by name, or to all in a role if that is exactly who hears it.
    fn speeches(&self, act: &LoggedAct, instance: u64) -> impl Iterator<Item = Result<Step, Refused>> {
        let (institution, speaker, hearers) = (self.institution(), id_of(&act.said.speaker), &act.said.hearers);
        let named = hearers.first().filter(|_| hearers.len() == 1).map(|name| id_of(name));
        let roles = order::distinct(institution.broadcasts(&self.state, &speaker, instance));
        let audiences = named.into_iter().chain(roles.into_iter().map(|role| Term::named("all", [Term::atom(role)])));
        let speak =
            move |to| Term::named("speak", [speaker.clone(), Term::Int(instance as i64), act.said.message.clone(), to]);
        audiences.filter_map(move |to| Operation::from_term(speak(to)).ok()).map(|operation| {
            let step = institution.apply(&self.state, &operation);
            let heard = order::distinct(step.hearers().iter().map(|hearer| step.after.name(*hearer)));
            match step.refused.clone() {
                Some(refused) => Err(refused),
                None if heard == order::distinct(hearers.iter().cloned()) => Ok(step),
                None => {
                    let why = format!("it would be heard by {}", model::list(heard.iter().map(String::as_str)));
                    Err(Refused { code: Code::NoReceiver, why, span: None })
                }
            }
        })
    }

    fn steps_from(&self, id: &Term, instance: Option<u64>, scene: &str) -> usize {
        let state = &self.state;
        let Some(agent) = state.rank(id).filter(|agent| state.allowed.contains_key(agent)) else { return OUTSIDE };
        match state.parties_of(agent).next() {
            _ if state.seats_of(agent).any(|(number, ..)| Some(number) == instance) => 0,
            Some(party) => {
                let arcs = &self.institution().charter.transitions[party.transition].outs;
                let leads_there = |arc: usize| arcs[arc].1.scene.text == scene;
                match state.targets.get(&(party.transition, agent)) {
                    Some(targets) if targets.iter().any(|it| leads_there(it.arc)) => ON_ITS_WAY,
                    None if (0..arcs.len()).any(leads_there) => WAITING,
                    _ => ELSEWHERE,
                }
            }
            None if state.seats_of(agent).next().is_some() => ELSEWHERE,
            None => ALLOWED,
        }
    }

    fn inside(&self) -> impl Iterator<Item = &Term> {
        self.state.agents.iter().filter(|id| self.state.is_present(id))
    }
}

impl Audited for InstitutionLayer {
    fn hear_logged(&self, act: &LoggedAct) -> Result<Vec<Reaction>, Note> {
        let own = self.institution().instances(&self.state, self.state.rank_of_name(&act.said.speaker));
        // Only a number can name an instance.
        let named = if let (true, Term::Int(number)) = (act.has_conversation, &act.said.conversation) {
            Some(*number)
        } else {
            None
        };
        let instances = own.filter(|(_, number, role)| role.is_some() && named.is_none_or(|it| it == *number as i64));
        let (mut reactions, mut nearest) = (Vec::new(), None::<Refused>);
        for result in instances.flat_map(|(_, instance, _)| self.speeches(act, instance)) {
            match result {
                Ok(step) => reactions.push(self.reaction(step)),
                Err(refused) if nearest.as_ref().is_none_or(|it| it.code == Code::NoSuchMove) => {
                    nearest = Some(refused)
                }
                Err(_) => {}
            }
        }
        match nearest {
            _ if !reactions.is_empty() => Ok(reactions),
            Some(Refused { why, span, .. }) => Err(Note::new(format!("The institution refuses it: {why}.")).at(span)),
            None => Err(Note::new(format!("{} is in no scene where it can be said.", act.said.speaker))),
        }
    }

    fn bystanders(&self) -> Vec<Term> {
        order::distinct(self.guests().iter().map(|guest| &guest.id).chain(self.state.agents.iter()).cloned())
    }

    fn silent_moves(&self, id: &Term, parties: &[Term]) -> (Vec<Reaction>, bool) {
        let (institution, state) = (self.institution(), &self.state);
        let (operations, unlisted) = if state.is_started() {
            let role = self.guests().iter().find(|guest| guest.id == *id).and_then(|guest| guest.role);
            let breadth = Breadth { most_tried: MOST_CHOICES, combines: true, messages: &[], described: &[], role };
            institution.candidates(state, id, breadth)
        } else if self.movers() > 0 {
            (self.operations_of(state, 0).0, None)
        } else {
            // With no cast and no script to name the staff, they may be any of those who first speak.
            let staff = Term::list(parties.iter().cloned(), Term::NIL);
            (Vec::from_iter(Operation::from_term(Term::named("start", [staff])).ok()), None)
        };
        let silent = operations.iter().filter(|it| it.speech().is_none()).map(|it| institution.apply(state, it));
        let reactions = silent.filter(|step| step.refused.is_none()).map(|step| self.reaction(step));
        (reactions.collect(), !matches!(unlisted, Some(Unlisted::Choices(_))))
    }

    fn distance(&self, parties: &[Term], message: Option<&Term>) -> usize {
        let Some(message) = message else { return self.inside().map(|id| self.steps_from(id, None, EXIT)).sum() };
        let scenes = self.institution().charter.scenes.iter().enumerate();
        let has_move =
            |scene: &Scene| scene.moves.iter().filter_map(|it| it.scheme()).any(|it| could_unify(&it.message, message));
        let places = scenes.filter(|(_, scene)| has_move(scene)).flat_map(|(number, scene)| {
            let live = self.state.instances.iter().filter(move |(_, it)| it.scene == Some(number));
            live.map(|(id, _)| Some(*id)).chain([None]).map(|instance| (instance, scene.name.text))
        });
        places
            .map(|(instance, scene)| parties.iter().map(|id| self.steps_from(id, instance, scene)).sum())
            .min()
            .unwrap_or(0)
    }

    fn uses_time(&self) -> bool {
        let (charter, reads_time) = (&self.institution().charter, *self.institution().clock_use() != ClockUse::Unread);
        let mut actions = charter.tails().flat_map(|(tail, _)| &tail.actions);
        let mut moves = charter.scenes.iter().flat_map(|scene| &scene.moves);
        reads_time
            || moves.any(|it| it.scheme().is_none())
            || actions.any(|it| matches!(it.term.parts(), Some(("oblige", [_, _, _, _, ..]))))
    }

    fn sayable(&self, agent: &str) -> Vec<Sayable> {
        let seats = self.state.rank_of_name(agent).into_iter().flat_map(|agent| self.state.seats_of(agent));
        let speeches = seats.flat_map(|(_, instance, role)| self.institution().speeches(instance, role));
        let sayable = speeches.map(|(speech, scheme)| Sayable {
            message: scheme.message.to_string(),
            to: format!("{} {}", if scheme.hearer.is_some() { "one" } else { "every" }, scheme.hearer_role.text),
            span: Some(speech.span),
        });
        sayable.collect()
    }

    fn obligations(&self) -> Vec<Obligation> {
        let all = self.institution().obligations(&self.state, None).zip(self.state.obligations.values());
        let obligations = all.map(|(told, owed)| Obligation {
            debtor: self.state.name(told.agent),
            sentence: told.text,
            last_time: owed.due.map(|due| due.saturating_sub(1)),
            span: Some(told.span),
        });
        obligations.collect()
    }

    fn unfinished(&self) -> Vec<Note> {
        let inside = Vec::from_iter(self.inside().filter_map(Term::agent_name));
        let text = format!("Still inside the institution: {}.", model::list(inside.iter().map(String::as_str)));
        Vec::from_iter((!inside.is_empty()).then(|| Note::new(text)))
    }
}
