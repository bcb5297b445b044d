//! How fast the whole room goes.
//!
//! No tab keeps the time for the rest. Whichever first finds a beat due tells the others, so one whose timers are slowed
//! keeps up. A beat names the step that it allows, so two tabs that both give it allow only one.

use api::room::Pace;

use crate::wire::{Control, TabId};

pub(crate) struct Pacer {
    pub(crate) control: Control,
    steps: usize,
    /// When the latest step was heard of. None until the run has started.
    since: Option<u64>,
}

impl Pacer {
    pub(crate) fn new(pace: Pace) -> Pacer {
        Pacer { control: Control { revision: 0, by: TabId::new(), pace, until: 0 }, steps: 0, since: None }
    }

    pub(crate) fn hear(&mut self, control: Control) {
        if control > self.control {
            self.control = control;
        }
    }

    pub(crate) fn set(&mut self, by: &TabId, pace: Pace) {
        let revision = self.control.revision.saturating_add(1);
        self.control = Control { revision, by: by.clone(), pace, until: self.steps };
    }

    /// Steps that are asked for faster than they are made add up.
    pub(crate) fn step(&mut self, by: &TabId) {
        let Control { pace, until, .. } = self.control;
        self.set(by, Pace { is_paused: true, ..pace });
        self.control.until = self.steps.max(if pace.is_paused { until } else { 0 }).saturating_add(1);
    }

    /// Returns whether it has given a beat.
    pub(crate) fn tend(&mut self, now: u64, steps: usize) -> bool {
        if self.since.is_none() || steps != self.steps {
            (self.steps, self.since) = (steps, Some(now));
        }
        let is_due = self.next_beat().is_some_and(|due| due <= now);
        if is_due {
            self.control.until = steps + 1;
        }
        is_due
    }

    pub(crate) fn next_beat(&self) -> Option<u64> {
        let Pace { is_paused, beat_ms } = self.control.pace;
        self.since.filter(|_| !is_paused && !self.allows_a_step()).map(|since| since + u64::from(beat_ms))
    }

    pub(crate) fn is_unpaced(&self) -> bool {
        self.control.pace == Pace { is_paused: false, beat_ms: 0 }
    }

    pub(crate) fn allows_a_step(&self) -> bool {
        self.since.is_some() && (self.is_unpaced() || self.steps < self.control.until)
    }
}
