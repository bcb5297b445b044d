//! What many runs came to. It holds only counts, so the order in which runs are added changes nothing.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use model::Outcome;

/// The normal distribution's 97.5th percentile, for 95% intervals.
const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub runs: u32,
    pub outcomes: BTreeMap<Outcome, Count>,
    /// Of having no violation.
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

/// A value with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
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
            measures: readings.into_iter().map(|reading| reading.map(|it| (it, one)).into_iter().collect()).collect(),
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

impl Estimate {
    /// Wilson's score interval, which stays sound for shares near 0 and 1.
    pub fn of_share(count: u32, runs: u32) -> Estimate {
        let (n, value) = (f64::from(runs.max(1)), f64::from(count) / f64::from(runs.max(1)));
        let centre = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        // At either end, rounding would leave a speck where the formula gives exactly 0 or 1.
        let (low, high) =
            (if count == 0 { 0.0 } else { centre - reach }, if count >= runs { 1.0 } else { centre + reach });
        Estimate { value, low: low.clamp(0.0, value), high: high.clamp(value, 1.0) }
    }

    /// The mean, with Student's interval. None unless there are two readings or more, and all are numbers.
    pub fn of_mean(readings: &BTreeMap<Reading, Count>) -> Option<Estimate> {
        let weighed = |(reading, count): (&Reading, &Count)| match reading {
            Reading::Number(number) => Some((*number, f64::from(count.runs))),
            Reading::Name(_) => None,
        };
        let numbers = readings.iter().map(weighed).collect::<Option<Vec<_>>>()?;
        let n = Some(numbers.iter().map(|(_, weight)| weight).sum::<f64>()).filter(|n| *n >= 2.0)?;
        let value = numbers.iter().map(|(number, weight)| number * weight).sum::<f64>() / n;
        let squares: f64 = numbers.iter().map(|(number, weight)| (number - value) * (number - value) * weight).sum();
        let reach = student(n - 1.0) * (squares / (n - 1.0) / n).sqrt();
        Some(Estimate { value, low: value - reach, high: value + reach })
    }
}

/// The 97.5th percentile of Student's t: from the table for few degrees of freedom, and else by Fisher's expansion.
fn student(degrees: f64) -> f64 {
    const TABLE: [f64; 9] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262];
    let (cube, fifth) = (Z * Z * Z, Z * Z * Z * Z * Z);
    let expanded =
        Z + (cube + Z) / (4.0 * degrees) + (5.0 * fifth + 16.0 * cube + 3.0 * Z) / (96.0 * degrees * degrees);
    TABLE.get(degrees as usize - 1).copied().unwrap_or(expanded)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounded(Estimate { low, high, .. }: Estimate) -> [f64; 2] {
        [low, high].map(|end| (end * 1000.0).round() / 1000.0)
    }

    #[test]
    fn shares_have_wilsons_intervals() {
        assert_eq!(rounded(Estimate::of_share(81, 263)), [0.255, 0.366]);
        assert_eq!(rounded(Estimate::of_share(0, 20)), [0.0, 0.161]);
    }

    #[test]
    fn means_have_students_intervals() {
        let mean = |numbers: &[(f64, u32)]| {
            let counted =
                numbers.iter().map(|(number, runs)| (Reading::Number(*number), Count { runs: *runs, example: None }));
            Estimate::of_mean(&counted.collect()).map(rounded)
        };
        assert_eq!(mean(&[(1.0, 1), (2.0, 1), (3.0, 1)]), Some([-0.484, 4.484]));
        assert_eq!(mean(&[(0.0, 15), (2.0, 15)]), Some([0.62, 1.38]));
        assert_eq!(mean(&[(7.0, 1)]), None);
    }
}
