//! Messages that take time. A send gives each of its letters a delay, and they reach the mail when the clock gets there.

use std::collections::BTreeMap;
use std::rc::Rc;

use logic::could_unify;
use model::Delays;
use scenario::Network;

use crate::run::mail::{Envelope, Letter};
use crate::run::step::{Change, Effect, WorkedStep};
use crate::{Lcc, State, Step};

/// The letters that are on their way, by when they are due, the position of their send, and their place among its recipients.
pub(crate) type Transit = BTreeMap<(u64, u64, usize), (usize, Rc<Envelope>)>;

impl WorkedStep {
    /// None if each letter takes the least time that it can.
    pub(crate) fn chosen_delays(&self) -> Option<&[u64]> {
        if let Some(Change::Delays(ticks)) = self.changes.first() { Some(ticks) } else { None }
    }
}

impl Lcc {
    pub fn has_delays(&self) -> bool {
        !self.delays.is_empty()
    }

    /// None unless the step sends something that takes time.
    pub(crate) fn delays_of(&self, step: &WorkedStep) -> Option<Delays> {
        let Effect::Send { to, envelope } = &step.effect else { return None };
        let delay = self.delays.iter().find(|delay| could_unify(&delay.message, &envelope.message))?;
        Some(Delays { letters: to.len(), least: *delay.ticks.start(), most: *delay.ticks.end() })
    }

    pub(crate) fn with_delays(&self, step: &Step, ticks: &[u64]) -> Step {
        let Some(Delays { letters, least, most }) = self.delays_of(step) else { return step.clone() };
        // A stored move outlives an edit to the range.
        let ticks =
            Vec::from_iter((0..letters).map(|letter| ticks.get(letter).map_or(least, |it| least.max(most.min(*it)))));
        let own = ticks.iter().any(|it| *it != least).then(|| Change::Delays(ticks.into()));
        let others = step.changes.iter().filter(|it| !matches!(it, Change::Delays(_))).cloned();
        Rc::new(WorkedStep { changes: own.into_iter().chain(others).collect(), ..WorkedStep::clone(step) })
    }

    /// How long each letter of a send takes.
    pub(crate) fn ticks_of(&self, step: &WorkedStep) -> impl Iterator<Item = u64> {
        let least = self.delays_of(step).map_or(0, |it| it.least);
        step.chosen_delays().unwrap_or_default().to_vec().into_iter().chain(std::iter::repeat(least))
    }

    #[cold]
    pub(crate) fn dispatch(&self, state: &mut State, step: &WorkedStep, to: &[usize], envelope: &Rc<Envelope>) {
        for (place, (recipient, ticks)) in to.iter().zip(self.ticks_of(step)).enumerate() {
            let mut due = state.now().saturating_add(ticks);
            if self.network == Network::Fifo {
                let mut later = state.transit.range((due, 0, 0)..).rev();
                let ahead = later.find(|(_, (to, other))| to == recipient && other.sender == envelope.sender);
                due = ahead.map_or(due, |((due, ..), _)| *due);
            }
            state.transit.insert((due, state.steps, place), (*recipient, envelope.clone()));
        }
        state.land();
    }
}

impl State {
    pub(crate) fn now(&self) -> u64 {
        self.outside.as_ref().map_or(0, |outside| outside.now())
    }

    pub fn has_letters_on_their_way(&self) -> bool {
        !self.transit.is_empty()
    }

    /// Delivers what is due.
    pub(crate) fn land(&mut self) {
        let now = self.now();
        while let Some(entry) = self.transit.first_entry().filter(|entry| entry.key().0 <= now) {
            let ((_, sent_at, _), (recipient, envelope)) = entry.remove_entry();
            if !self.agents[recipient].has_crashed() {
                self.agents[recipient].mail.insert(Letter { sent_at, envelope });
            }
        }
    }

    /// A line for each letter on its way, given what to write for its envelope.
    pub(crate) fn transit_key(&self, network: Network, spell: impl Fn(&Rc<Envelope>) -> String) -> Vec<String> {
        let line = |((due, ..), (to, envelope)): (&(u64, u64, usize), &(usize, Rc<Envelope>))| {
            let route = to * self.agents.len() + envelope.sender;
            (route, format!("route {route} in {} {}", due - self.now(), spell(envelope)))
        };
        let mut lines = Vec::from_iter(self.transit.iter().map(line));
        crate::run::key::sort_mail(&mut lines, network);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}
