//! What the stage shows of mail and timers.

use std::cell::Cell;

use logic::Term;
use model::Flow;

use crate::run::agent::Agent;
use crate::run::mail::Envelope;
use crate::run::step::{Effect, Mishap, WorkedStep};
use crate::run::turn;
use crate::{Lcc, Probe, State};

/// A letter that nobody has taken.
pub struct Posted {
    pub from: usize,
    pub to: usize,
    pub message: Term,
    pub sent_at: usize,
    pub ticks_left: u64,
}

fn posted(envelope: &Envelope, to: usize, sent_at: u64, ticks_left: u64) -> Posted {
    Posted { from: envelope.sender, to, message: envelope.shown(), sent_at: sent_at as usize, ticks_left }
}

impl WorkedStep {
    pub fn message(&self) -> Option<&Term> {
        match &self.effect {
            Effect::Send { envelope, .. } => Some(&envelope.message),
            Effect::Receive { message, .. } => Some(message),
            _ => None,
        }
    }

    /// The letter that this step has the network lose.
    pub fn loss(&self) -> Option<Posted> {
        let Mishap::Lose(stray) = self.mishap()? else { return None };
        Some(posted(&stray.envelope, self.agent, stray.sent_at, 0))
    }
}

impl State {
    /// The newest in the agent's mail, and the first that are on their way to it.
    pub fn posted_to(&self, agent: usize, most: usize) -> impl Iterator<Item = Posted> {
        const MOST_SEARCHED: usize = 1_000;
        let mail =
            self.agents[agent].mail.letters.iter().rev().map(move |it| posted(&it.envelope, agent, it.sent_at, 0));
        let coming = self.transit.iter().take(MOST_SEARCHED).filter(move |(_, (to, _))| *to == agent);
        let coming = coming.map(move |((due, sent_at, _), (_, it))| posted(it, agent, *sent_at, due - self.now()));
        mail.take(most).chain(coming.take(most))
    }
}

impl Lcc {
    /// Until the agent's next `after` or `deadline` is up.
    pub fn ticks_left(&self, state: &State, agent: usize) -> Option<u64> {
        let (seat, outside) = (&state.agents[agent], state.outside.as_deref().filter(|_| self.has_timeouts)?);
        let probe = Probe { outside, time: outside.now(), next: Cell::new(None), was_read: Cell::new(false) };
        if self.is_timed(agent, seat.local()) {
            turn::offers(Agent { outside: Some(&probe), ..self.agent(agent) }, seat, &mut |_, _| Flow::NextStep);
        }
        probe.next.get().map(|due| due - outside.now())
    }
}
