//! What an edit has changed in a run.

use api::stage::EditEffect;
use api::view::TERM_WIDTH;
use api::{counted, figures};
use model::Outcome;

use crate::show::Show;

/// A run is compared after every key, so only this much of it is.
const MOST_STEPS: usize = 500;
const MOST_ROWS: usize = 60;
const MOST_VALUES_TOLD: usize = 3;

/// All that is compared of a run, as the person who plays in it could see that.
pub(crate) struct Digest {
    /// Each one's sentence, violation and refusal.
    steps: Vec<[Option<String>; 3]>,
    rows: Vec<String>,
    length: usize,
    outcome: Outcome,
    /// What the stage's gauges say at the end, each with its name.
    values: Vec<(String, String)>,
}

impl Digest {
    pub(crate) fn of(show: &Show) -> Digest {
        let (director, all) = (show.director(), show.history.steps());
        let end = show.history.state_at(show.model, all.len());
        let step = |position: usize| {
            let mut step = show.model.show_step(&all[position], position, &end, TERM_WIDTH);
            step.narrow_to(show.viewers, show.agents);
            [Some(step.sentence), step.violation, step.refusal]
        };
        let ranges = show.row_ranges.map_or(&[][..], |it| &it[..it.len().min(MOST_ROWS)]);
        let row = |row: api::view::Row| {
            let entries = row.cells.iter().flatten().map(|it| format!("{} {}", it.change as u8, it.text));
            row.act.into_iter().chain(row.violation).chain(entries).collect()
        };
        let value = |gauge: api::stage::Gauge| {
            let owner = gauge.agent.map(|agent| format!(" of {}", show.agents[agent])).unwrap_or_default();
            (
                format!("“{}”{owner}", gauge.label),
                if gauge.value == stage::NO_VALUE { "nothing".into() } else { gauge.value },
            )
        };
        Digest {
            steps: (0..all.len().min(MOST_STEPS)).map(step).collect(),
            rows: show.model.rows(all, ranges, 1, false, None).into_iter().map(row).collect(),
            length: all.len(),
            outcome: show.ending.outcome,
            values: director.gauges_unplotted(&end, all.len()).into_iter().map(value).collect(),
        }
    }

    /// `show` is the run after the edit.
    pub(crate) fn effect(&self, show: &Show) -> EditEffect {
        let now = Digest::of(show);
        let (steps, rows) = (differing(&self.steps, &now.steps), differing(&self.rows, &now.rows));
        let row_ends = rows.iter().filter_map(|row| Some(show.row_ranges?[*row].end));
        let is_shorter =
            (now.length < self.length && steps.is_empty() && now.length <= MOST_STEPS).then_some(now.length);
        let first = steps.iter().map(|step| step + 1).chain(row_ends).chain(is_shorter).min();
        let mut changes = Vec::new();
        let counts = [(steps.len(), "step"), (rows.len(), "row")].into_iter().filter(|(count, _)| *count > 0);
        let counts = Vec::from_iter(counts.map(|(count, noun)| counted(count, noun)));
        let is_whole = now.length <= MOST_STEPS && show.row_ranges.is_none_or(|it| it.len() <= MOST_ROWS);
        if let Some(first) = first.filter(|_| !counts.is_empty()) {
            changes.push(format!(
                "Your edit changed {}{}, from step {}{}.",
                if is_whole { "" } else { "at least " },
                counts.join(" and "),
                figures(first as u64),
                rows.first().map(|row| format!(" and row {}", row + 1)).unwrap_or_default()
            ));
        }
        let changed = now.values.iter().filter_map(|(name, value)| {
            let (_, old) = self.values.iter().find(|(own, _)| own == name).filter(|(_, old)| old != value)?;
            Some(format!("{name} ends as {value}, not {old}."))
        });
        changes.extend(changed.take(MOST_VALUES_TOLD));
        changes.extend(
            (now.length != self.length)
                .then(|| format!("The run has {}, not {}.", counted(now.length, "step"), figures(self.length as u64))),
        );
        changes.extend(
            (now.outcome != self.outcome)
                .then(|| format!("Its outcome is `{}`, not `{}`.", now.outcome.words(), self.outcome.words())),
        );
        let unchanged = if is_whole {
            "Your edit changed nothing that happens in this run."
        } else {
            "Your edit changed nothing near the start of this long run, nor how it ends."
        };
        let sentence = if changes.is_empty() { unchanged.into() } else { changes.join(" ") };
        EditEffect { sentence, steps, rows: rows.into_iter().map(|row| row + 1).collect(), first }
    }
}

/// The positions in `new` between what the two have in common at each end. Lists of one length are compared in pairs.
fn differing<T: PartialEq>(old: &[T], new: &[T]) -> Vec<usize> {
    if old.len() == new.len() {
        return (0..new.len()).filter(|at| old[*at] != new[*at]).collect();
    }
    let start = old.iter().zip(new).take_while(|(one, other)| one == other).count();
    let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(one, other)| one == other).count();
    (start..new.len() - end).collect()
}
