//! How a run ends where a [`Marker`] stops it.

use model::{Ending, Limit, Marker, Model, Outcome, Shows};

use crate::Runner;

/// How the run would end here by itself. If it would go on, it has reached a limit.
pub(crate) fn ending<M: Model>(marker: &Marker, model: &M, runner: &Runner<M>) -> Ending {
    if let Some(error) = (marker.shows == Shows::Error).then(|| model.first_error(runner.state())).flatten() {
        return Ending::new(Outcome::Error, vec![error]);
    }
    if let Shows::CutOff(limit) = marker.shows {
        let own = runner.clone().advance(model).err().filter(|ending| ending.limit == Some(limit));
        return own.unwrap_or(Ending::cut_off(limit, Vec::new()));
    }
    // A search that sets the rest of the script aside can end where the script would go on.
    let mut unscripted = runner.clone();
    unscripted.leave_script();
    let is_over = |ending: &Ending| ending.outcome == Outcome::Deadlock || marker.shows == Shows::End;
    let unscripted = unscripted.advance(model).err().filter(is_over);
    runner
        .clone()
        .advance(model)
        .err()
        .filter(|_| marker.shows != Shows::End)
        .or(unscripted)
        .unwrap_or(Ending::cut_off(Limit::Steps, Vec::new()))
}
