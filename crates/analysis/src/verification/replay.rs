//! One particular run, in a form that a link can hold.

use api::{Choice, Marker, Options, Replay};
use explore::{Settings, departures};
use model::Decision;
use project::{Composed, Step};

/// The run that makes these steps, and that the marker then ends.
pub fn replay_of(model: &Composed, steps: &[Step], marker: Marker) -> Replay {
    let max_steps = Options::default().max_steps.max(steps.len() + 1);
    let mut choices = departures(model, Settings { seed: None, max_steps }, steps);
    choices.push(Choice { at: steps.len(), chosen: Decision::Mark(marker) });
    Replay { options: Options { max_steps, ..Options::default() }, choices }
}
