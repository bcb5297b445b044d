//! A run whose agents share nothing: Robertson's two methods. No tab coordinates.
//!
//! `players` are this tab's own agents. `trace` is what it has heard of everyone's, from which it tells whose step a beat
//! allows and how the run has ended.

mod players;
mod trace;

use std::collections::VecDeque;
use std::rc::Rc;

use api::room::Method;
use explore::{History, Runner, Settings, departures, own_move};
use model::{Choice, Decision, Ending, Model, Move, MoveKind, Note, Offer, Outcome, Refusal, Seating};

use self::players::{Players, seed_for};
use self::trace::Trace;
use crate::RoomConfig;
use crate::coordination::{Context, Coordination, Outlook};
use crate::wire::{Envelope, Record, RecordItem};

/// How many moves an unpaced agent puts in one transaction, so that one which never waits still hears a pause.
const LONGEST_BATCH: usize = 64;
const SENTENCE_WIDTH: usize = 120;

pub(crate) struct Mailed<M: Model> {
    model: Rc<M>,
    players: Players<M>,
    trace: Trace<M>,
    /// For each agent: whether a person plays it, whether one ever has, and how many moves it has made.
    people: Vec<bool>,
    ever_people: Vec<bool>,
    moves_made: Vec<u64>,
    chosen: VecDeque<Decision>,
    /// Under Method 2, the agent that starts with the clause store.
    first_holder: Option<usize>,
    halt: Option<Move>,
    /// The agent whose step the next beat allows, once that has been worked out.
    mover: Option<Option<usize>>,
}

impl<M: Model> Mailed<M> {
    pub(crate) fn new(model: Rc<M>, terms: &RoomConfig) -> Self {
        let people = Vec::from_iter(terms.cast.iter().map(|name| terms.people.contains(name)));
        Mailed {
            players: Players::new(model.clone(), terms.clone()),
            trace: Trace::new(&model),
            ever_people: people.clone(),
            people,
            moves_made: vec![0; terms.cast.len()],
            chosen: VecDeque::new(),
            first_holder: (terms.method == Method::ClausesTravel).then(|| first_speaker(&*model)),
            halt: None,
            mover: None,
            model,
        }
    }

    fn latest_envelope(&self, cursor: usize) -> Option<&Envelope> {
        self.trace.moves[..cursor].iter().rev().find_map(|(_, stamped)| stamped.envelope.as_ref())
    }

    /// What each agent comes to first, in the order of their turns.
    fn offers<'a>(&'a self, terms: &'a RoomConfig) -> impl Iterator<Item = (usize, Offer<M::Step>)> + 'a {
        let first = self.trace.moves.last().map_or(0, |(agent, latest)| agent + usize::from(!latest.made.is_answer()));
        (first..terms.cast.len()).chain(0..first).filter_map(move |agent| {
            let seed = seed_for(terms, agent, self.moves_made[agent]);
            Some((agent, own_move(&*self.model, &self.trace.state, agent, seed)?))
        })
    }

    fn find_mover(&mut self, context: &Context) -> Option<usize> {
        self.trace.catch_up(&self.model);
        let holder = self.holder(self.length());
        let may_move =
            |agent: usize| !self.people[agent] && context.is_present(agent) && holder.is_none_or(|it| it == agent);
        let mut offers = self.trace.is_whole().then(|| self.offers(&context.terms)).into_iter().flatten();
        offers.find(|(agent, offer)| matches!(offer, Offer::Ready(_)) && may_move(*agent)).map(|(agent, _)| agent)
    }

    fn steps_left(&self, context: &Context) -> usize {
        if self.halt.is_some() { 0 } else { context.terms.settings.max_steps.saturating_sub(self.length()) }
    }

    fn next_stamp(&self) -> u64 {
        self.trace.latest_stamp().saturating_add(1)
    }

    fn play_person(&mut self, context: &mut Context) {
        let Some(chosen) = self.chosen.pop_front() else { return };
        let agent = chosen.agent().and_then(|name| context.stream_of(name));
        let Some(agent) = agent.filter(|agent| context.seats.is_held(*agent)) else { return };
        if !context.seats.is_free(agent) {
            return self.chosen.push_front(chosen);
        }
        let deed = match &chosen {
            Decision::Seat { seating, .. } => Ok(RecordItem::Person(*seating != Seating::Program)),
            Decision::Move(made) if self.steps_left(context) > 0 => self.players.make(agent, made, self.next_stamp()),
            Decision::Move(_) | Decision::Mark(_) => Err(Refusal::RunOver),
        };
        match deed {
            Ok(deed) => context.seats.append(agent, vec![deed], &context.logs),
            Err(why) => context.refusal = Some((chosen, why)),
        }
    }

    fn play_program(&mut self, agent: usize, most: usize, context: &mut Context) {
        let mut deeds = Vec::new();
        while deeds.len() < most.min(self.steps_left(context))
            && !matches!(deeds.last(), Some(RecordItem::Halt(_)))
            && let Some(deed) = self.players.play(agent, self.next_stamp().saturating_add(deeds.len() as u64))
        {
            deeds.push(deed);
        }
        if !deeds.is_empty() {
            context.seats.append(agent, deeds, &context.logs);
        }
    }

    /// A note on a step that cannot be made.
    fn objection(&self, step: &M::Step, why: &str) -> Note {
        let event = self.model.event(step, SENTENCE_WIDTH);
        let (agent, span) = (self.model.actor(step).agent(), event.spans.first().copied());
        Note::new(format!("The next step would be that {}. {why}", event.sentence)).about(agent).at(span)
    }

    fn halt_note(&self, refused: &Move) -> Option<Note> {
        let step = self.model.resolve(&self.trace.state, refused).ok()?;
        Some(self.objection(
            &step,
            match self.model.event(&step, 0).peers.len() {
                1 => "That is a second send before a receive, and there is only one clause store to send.",
                _ => "That goes to several agents, and there is only one clause store to send.",
            },
        ))
    }
}

/// The store starts with the agent that a single page would have speak first.
fn first_speaker<M: Model>(model: &M) -> usize {
    const STEPS_TRIED: usize = 1_000;
    let (mut runner, mut first_mover) = (Runner::new(model, Settings { seed: None, max_steps: STEPS_TRIED }), None);
    let speaker = loop {
        match runner.advance(model) {
            Ok(step) if model.event(&step, 0).kind == MoveKind::Send => break model.actor(&step).agent(),
            Ok(step) => first_mover = first_mover.or(model.actor(&step).agent()),
            Err(ending) => break ending.notes.first().and_then(|note| note.agent),
        }
    };
    speaker.or(first_mover).unwrap_or(0)
}

impl<M: Model> Coordination<M> for Mailed<M> {
    fn absorb(&mut self, record: &Record, context: &mut Context) {
        let agent = record.stream;
        self.mover = None;
        for deed in record.deeds.iter().filter(|_| agent < context.order()) {
            match deed {
                RecordItem::Step(stamped) => {
                    self.moves_made[agent] += 1;
                    self.trace.insert(agent, stamped.clone());
                    self.players.deliver(stamped, |_| true);
                }
                RecordItem::Person(is_person) => {
                    self.people[agent] = *is_person;
                    self.ever_people[agent] |= is_person;
                }
                RecordItem::Halt(refused) => self.halt = Some(refused.clone()),
                RecordItem::Act(..) | RecordItem::Looked(_) => {}
            }
        }
    }

    fn resume(&mut self, agent: usize, _: &Context) {
        self.players.resume(agent, self.first_holder == Some(agent), &self.trace.moves);
        self.mover = None;
    }

    /// Who is present may have changed.
    fn repeat(&mut self) {
        self.mover = None;
    }

    fn choose(&mut self, chosen: Decision) {
        self.chosen.push_back(chosen);
    }

    fn play(&mut self, context: &mut Context) {
        self.players.retain(|agent| context.seats.is_held(agent));
        self.play_person(context);
        let (agents, most) = if !context.pacer.allows_a_step() || self.players.agents().is_empty() {
            return;
        } else if context.pacer.is_unpaced() {
            (self.players.agents(), LONGEST_BATCH)
        } else {
            let mover = self.mover.unwrap_or_else(|| self.find_mover(context));
            self.mover = Some(mover);
            (Vec::from_iter(mover), 1)
        };
        for agent in agents {
            if !self.people[agent] && context.seats.is_free(agent) {
                self.play_program(agent, most, context);
            }
        }
    }

    fn length(&self) -> usize {
        self.trace.moves.len()
    }

    fn catch_up(&mut self) {
        self.trace.catch_up(&self.model);
    }

    fn trace(&self) -> (&History<M>, &M::State) {
        (&self.trace.history, &self.trace.state)
    }

    fn outlook(&self, context: &Context) -> Outlook<M::Step> {
        let holder = self.holder(self.length());
        let mut outlook = Outlook { goes_on: !self.trace.is_whole(), ..Outlook::default() };
        if outlook.goes_on {
            return outlook;
        }
        let (mut fault, mut storeless) = (None, None);
        for (agent, offer) in self.offers(&context.terms) {
            match offer {
                offer if holder.is_some_and(|holder| holder != agent) => storeless = storeless.or(Some(offer)),
                Offer::Error(note) | Offer::Blocked(note) => fault = fault.or(Some(*note)),
                _ if !context.is_present(agent) => outlook.missed.push(agent),
                Offer::Ready(_) if !self.people[agent] => outlook.goes_on = true,
                _ => outlook.turns.push(agent),
            }
        }
        let could_go_on = outlook.goes_on || !outlook.turns.is_empty() || !outlook.missed.is_empty();
        let error = |note: Option<Note>| Ending::new(Outcome::Error, Vec::from_iter(note));
        let (ending, is_not_linear) = match (&self.halt, storeless) {
            (Some(refused), _) => (error(self.halt_note(refused)), true),
            _ if could_go_on && self.steps_left(context) > 0 => return outlook,
            _ if could_go_on => (Ending::cut_off(model::Limit::Steps, Vec::new()), false),
            _ if fault.is_some() => (error(fault), false),
            (None, Some(offer)) => {
                let why = "But no message has brought it the clause store.";
                (error(Some(offer.into_step().map_or_else(|note| note, |step| self.objection(&step, why)))), true)
            }
            (None, None) => (self.model.ending(&self.trace.state), false),
        };
        Outlook { ending: Some(ending), is_not_linear, ..Outlook::default() }
    }

    fn is_person(&self, agent: usize, _: &Context) -> bool {
        self.people[agent]
    }

    fn has_been_person(&self, agent: usize, _: &Context) -> bool {
        self.ever_people[agent]
    }

    fn choices(&self, context: &Context) -> Vec<Choice> {
        let steps = self.trace.history.steps();
        let people = context.terms.cast.iter().zip(&self.people).filter(|(_, is_person)| **is_person);
        let seats = people.map(|(name, _)| Choice { at: steps.len(), chosen: Seating::Person.for_agent(name) });
        let mut choices = departures(&*self.model, context.terms.settings, steps);
        // A run that is over is shown whole.
        choices.extend(self.outlook(context).ending.is_none().then_some(seats).into_iter().flatten());
        choices
    }

    fn envelope(&self, position: usize) -> Option<&Envelope> {
        self.trace.moves.get(position)?.1.envelope.as_ref()
    }

    fn holder(&self, cursor: usize) -> Option<usize> {
        let first = self.first_holder?;
        Some(
            self.latest_envelope(cursor)
                .and_then(|envelope| envelope.letter.recipients.first().copied())
                .unwrap_or(first),
        )
    }

    fn is_faithful(&self, context: &Context) -> bool {
        let store = self.first_holder.and_then(|_| self.latest_envelope(self.length())?.store.as_ref());
        // Under Method 2, a letter that waits for the store is already in the trace's mail.
        let mut turn = self.trace.moves.iter().rev().take_while(|(_, stamped)| stamped.envelope.is_none());
        let is_sending = self.first_holder.is_some() && turn.any(|(_, stamped)| stamped.made.kind == MoveKind::Send);
        let can_compare = self.trace.is_whole() && !is_sending;
        let mut settled =
            self.players.agents().into_iter().filter(|agent| can_compare && context.seats.is_free(*agent));
        settled.all(|agent| self.players.stands_as_in(&self.trace.state, agent, store))
    }
}
