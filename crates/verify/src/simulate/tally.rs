//! What many runs came to. It holds only counts, so the order in which runs are added changes nothing.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use model::Outcome;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub runs: u32,
    pub outcomes: BTreeMap<Outcome, Count>,
    /// How often the agent committed no violation.
    pub compliance: Score,
    pub properties: Vec<Score>,
    /// The number of steps, and then each measure. A run in which its goal has no solution is left out.
    pub measures: Vec<BTreeMap<Reading, Count>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Count {
    pub runs: u32,
    /// The lowest number of such a run.
    pub example: Option<u32>,
}

/// How the runs stood with one property.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub held: Count,
    pub broken: Count,
    /// Those that were cut off with its goal still to come.
    pub cut_off: Count,
    /// How many of those in which it held put it to no test.
    pub never_began: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Held,
    NeverBegan,
    Broken,
    CutOff,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    Name(String),
}

impl Eq for Reading {}

impl Ord for Reading {
    fn cmp(&self, other: &Reading) -> Ordering {
        match (self, other) {
            (Reading::Number(one), Reading::Number(other)) => one.total_cmp(other),
            (Reading::Name(one), Reading::Name(other)) => one.cmp(other),
            (Reading::Number(_), Reading::Name(_)) => Ordering::Less,
            (Reading::Name(_), Reading::Number(_)) => Ordering::Greater,
        }
    }
}

impl PartialOrd for Reading {
    fn partial_cmp(&self, other: &Reading) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::ops::AddAssign for Count {
    fn add_assign(&mut self, other: Count) {
        self.runs += other.runs;
        self.example = self.example.into_iter().chain(other.example).min();
    }
}

impl std::ops::AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        self.held += other.held;
        self.broken += other.broken;
        self.cut_off += other.cut_off;
        self.never_began += other.never_began;
    }
}

impl Tally {
    /// Gives each the other's readings, in no runs, so that their histograms have the same bars.
    pub fn share_bars_with(&mut self, other: &mut Tally) {
        let both = self.measures.iter_mut().zip(&mut other.measures);
        for (ours, theirs) in both.filter(|(ours, theirs)| !ours.is_empty() && !theirs.is_empty()) {
            theirs.keys().for_each(|reading| _ = ours.entry(reading.clone()).or_default());
            ours.keys().for_each(|reading| _ = theirs.entry(reading.clone()).or_default());
        }
    }

    pub(super) fn add(
        &mut self,
        run: u32,
        outcome: Outcome,
        compliance: Mark,
        marks: impl Iterator<Item = Mark>,
        readings: Vec<Option<Reading>>,
    ) {
        let one = Count { runs: 1, example: Some(run) };
        let score = |mark: Mark| match mark {
            Mark::Held => Score { held: one, ..Score::default() },
            Mark::NeverBegan => Score { held: one, never_began: 1, ..Score::default() },
            Mark::Broken => Score { broken: one, ..Score::default() },
            Mark::CutOff => Score { cut_off: one, ..Score::default() },
        };
        self.merge(Tally {
            runs: 1,
            outcomes: [(outcome, one)].into(),
            compliance: score(compliance),
            properties: marks.map(score).collect(),
            measures: readings.into_iter().map(|reading| syntax::order::map_of(reading.map(|it| (it, one)))).collect(),
        });
    }

    pub fn merge(&mut self, other: Tally) {
        self.runs += other.runs;
        self.properties.resize(self.properties.len().max(other.properties.len()), Default::default());
        self.measures.resize(self.measures.len().max(other.measures.len()), BTreeMap::new());
        other.outcomes.into_iter().for_each(|(outcome, count)| *self.outcomes.entry(outcome).or_default() += count);
        let pairs = self.properties.iter_mut().zip(other.properties).chain([(&mut self.compliance, other.compliance)]);
        pairs.for_each(|(own, theirs)| *own += theirs);
        for (own, theirs) in self.measures.iter_mut().zip(other.measures) {
            theirs.into_iter().for_each(|(reading, count)| *own.entry(reading).or_default() += count);
        }
    }
}
