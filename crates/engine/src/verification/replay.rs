//! One particular run, in a form that a link can hold.

use explore::{Marker, Settings, departures};
use serde::{Deserialize, Serialize};
use verify::Verifiable;

use crate::layers::{Step, Subject};
use crate::{Choice, Options};

/// With the project's files, it makes one particular run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub options: Options,
    pub choices: Vec<Choice>,
}

impl Replay {
    pub(crate) fn of(subject: &Subject, steps: &[Step], marker: Marker) -> Replay {
        let max_steps = Options::default().max_steps.max(steps.len() + 1);
        let mut choices = departures(subject.model(), Settings { seed: None, max_steps }, steps);
        choices.push(Choice { at: steps.len(), chosen: marker.record() });
        Replay { options: Options { max_steps, ..Options::default() }, choices }
    }

    /// What it is meant to show.
    pub fn marker(&self) -> Option<Marker> {
        Marker::of(&self.choices.last()?.chosen)
    }
}
