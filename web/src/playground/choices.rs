//! The person's choices: making one, bringing back those that were dropped, and what a stored run claims to show.

use api::{Choice, Decision, Marker, Moment, Move, Replay, Seating, Shows};

use super::Playground;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Claim {
    Unchecked,
    BeingChecked,
    Unconfirmed,
}

impl Claim {
    pub(super) fn in_choices(choices: &[Choice]) -> Option<Claim> {
        choices.last()?.chosen.marker().filter(|marker| !marker.property.is_empty()).map(|_| Claim::Unchecked)
    }
}

/// The marker still ends the run, but says nothing of it.
pub(super) fn drop_claim(marker: &mut Marker) {
    *marker = Marker { property: String::new(), shows: Shows::State };
}

/// Whether a person plays some agent once all the choices are made.
pub(super) fn seats_a_person(choices: &[Choice]) -> bool {
    let mut people = Vec::new();
    for Choice { chosen, .. } in choices {
        match chosen.seating() {
            Some(Seating::Person) => people.push(chosen.agent()),
            Some(Seating::Program) => people.retain(|name| *name != chosen.agent()),
            _ => {}
        }
    }
    !people.is_empty()
}

impl Playground {
    /// Someone who is taking part sees the others reply. Someone who is exploring stays at their move.
    pub(super) fn choose(&mut self, chosen: Decision) {
        let Some(view) = self.conductor.view().cloned() else { return };
        let is_over = view.cursor == view.length && view.verdict.outcome != api::Outcome::NeedsInput;
        match chosen.seating() {
            Some(Seating::Program) => {}
            // Playing an agent in a run that is over starts it again.
            Some(Seating::Person) if is_over => self.note_dropping_from(0),
            _ => self.note_dropping_from(view.cursor),
        }
        self.is_playing = !view.people.is_empty() || chosen.as_move().is_none_or(Move::is_answer);
        self.chosen_span = None;
        self.conductor.choose(chosen);
    }

    pub(super) fn replace_choices(&mut self, choices: Vec<Choice>) {
        self.note_dropping_from(0);
        self.conductor.replace_choices(choices);
    }

    /// Keeps the person's own moves, if any at this step or later is about to go. A found run can be found again.
    pub(super) fn note_dropping_from(&mut self, step: usize) {
        let choices = self.choices();
        let is_found = choices.iter().any(|choice| choice.chosen.marker().is_some());
        if !is_found && choices.iter().any(|choice| choice.at >= step && choice.chosen.as_move().is_some()) {
            self.former_choices = Some(choices.into());
        }
    }

    /// The run to check now, if there is one.
    pub fn take_claim(&mut self) -> Option<Replay> {
        self.conductor
            .view()?
            .marker
            .as_ref()
            .filter(|_| self.claim == Some(Claim::Unchecked) && self.room.is_none())?;
        self.claim = Some(Claim::BeingChecked);
        Some(Replay { options: self.project.options, choices: self.choices().into() })
    }

    pub fn settle_claim(&mut self, is_borne_out: bool) {
        if self.claim == Some(Claim::BeingChecked) {
            self.claim = (!is_borne_out).then_some(Claim::Unconfirmed);
            self.conductor.look_again();
        }
    }

    /// A verdict that did not pass its check is not passed on.
    pub(super) fn moment_for_others(&self) -> Moment {
        let mut moment = self.moment();
        if let (Some(Claim::Unconfirmed), Some(Choice { chosen: Decision::Mark(marker), .. })) =
            (self.claim, moment.choices.last_mut())
        {
            drop_claim(marker);
        }
        moment
    }
}
