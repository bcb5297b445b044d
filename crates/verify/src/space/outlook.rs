//! Everything that could happen next in one state, worked out by the model itself.

use api::Gap;
use model::{End, Flow, Model, Note, Offer};

use super::{CLOCK, FAULT, Mover, Signs};
use crate::subject::{State, Step, Verifiable};

pub(crate) struct Outlook<V: Verifiable> {
    pub(crate) moves: Vec<(Mover, Step<V>)>,
    pub(crate) error: Option<Note>,
    /// Why there may be other moves.
    pub(crate) gaps: Vec<(Gap, Note)>,
    pub(crate) end: Option<End>,
    pub(crate) signs: Signs,
}

impl<V: Verifiable> Outlook<V> {
    pub(crate) fn of(subject: &V, state: &State<V>, ticks_after_the_end: bool) -> Self {
        let mut outlook = Outlook { moves: Vec::new(), error: None, gaps: Vec::new(), end: None, signs: Signs::NONE };
        for mover in 0..subject.movers(state) {
            subject.moves(state, mover, &mut |offer| outlook.add(mover as Mover, offer));
        }
        outlook.take_gaps(subject);
        let can_anyone_move = !outlook.moves.is_empty() || outlook.signs.has_attempt();
        if !can_anyone_move {
            outlook.end = subject.end(state);
        }
        if let Some(clock) = subject.clock() {
            if subject.waits_for_time(state, can_anyone_move) {
                outlook.signs.add(Signs::WAITS);
            }
            let ticks = outlook.signs.let_tick(clock, subject.time(state), can_anyone_move);
            if ticks && (ticks_after_the_end || outlook.end.is_none()) {
                outlook.add(CLOCK, subject.tick(state));
            }
        }
        subject.model().faults(state, &mut |_, offer| {
            outlook.add(FAULT, offer);
            Flow::More
        });
        outlook.take_gaps(subject);
        outlook
    }

    fn take_gaps(&mut self, subject: &V) {
        while let Some(gap) = subject.take_gap() {
            self.signs.add(Signs::HIDDEN);
            self.gaps.push(gap);
        }
    }

    fn add(&mut self, mover: Mover, offer: Offer<Step<V>>) {
        self.signs.add(Signs::of(&offer));
        self.gaps.extend(Gap::behind(&offer).map(|(gap, note)| (gap, note.clone())));
        match offer {
            Offer::Ready(step) => self.moves.push((mover, step)),
            Offer::Error(note) => drop(self.error.get_or_insert(*note)),
            Offer::Question(_) | Offer::Blocked(_) => {}
        }
    }
}
