//! A tally with names, intervals and histograms.

use std::collections::BTreeMap;

use model::Outcome;
use scenario::Claim;
use serde::{Deserialize, Serialize};
use verify::{Count, Estimate, Question, Reading, Score, Tally, Verifiable};

use super::{Sample, Simulator};
use crate::Verdict;
use crate::verification::NO_PROTOCOL_OPENED;

const MOST_BARS: usize = 24;

/// One project's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    pub project: String,
    /// The one that is swept, if any is.
    pub param: Option<String>,
    pub points: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// Of the swept param.
    pub value: Option<i64>,
    pub summary: Summary,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub runs: u32,
    /// Each param's name, and its value in these runs.
    pub params: Vec<(String, String)>,
    pub outcomes: Vec<Share>,
    /// How often each held.
    pub properties: Vec<Share>,
    /// The first is the number of steps.
    pub measures: Vec<Measured>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub name: String,
    pub runs: u32,
    pub estimate: Estimate,
    /// One of those runs, and for a property one of the others.
    pub sample: Option<Sample>,
    pub exception: Option<Sample>,
    /// How many of the others were cut off with the property's goal still to come.
    pub cut_off: u32,
    /// Why a property says nothing about the project, as a clause of a sentence.
    pub vacuity: Option<String>,
    /// Why the sample stops short, if this is such an outcome.
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measured {
    pub name: String,
    /// Those in which it had a value.
    pub runs: u32,
    pub mean: Option<Estimate>,
    /// In order, with any that are empty between.
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bar {
    pub label: String,
    pub runs: u32,
    pub sample: Option<Sample>,
}

impl Simulator {
    pub fn summary(&self, tally: &Tally) -> Summary {
        let sample = |count: Count| count.example.map(|number| self.sample(number));
        let share = |name: &str, Score { held, broken, cut_off, .. }: Score| Share {
            name: name.into(),
            runs: held.runs,
            estimate: Estimate::of_share(held.runs, tally.runs),
            sample: sample(held),
            exception: sample(broken).or(sample(cut_off)),
            cut_off: cut_off.runs,
            vacuity: None,
            reason: None,
        };
        let outcome = |(outcome, held): (&Outcome, &Count)| {
            let stops_short = matches!(outcome, Outcome::Error | Outcome::Limit | Outcome::NeedsInput);
            let reason = sample(*held).filter(|_| stops_short).map(|sample| self.reason(sample));
            Share { reason, ..share(outcome.name(), Score { held: *held, ..Score::default() }) }
        };
        let idle = |score: &Score, why: &str| (score.never_began == tally.runs).then(|| why.into());
        let compliance = self.subject.built_in_questions().contains(&Question::NoViolation).then(|| Share {
            vacuity: idle(&tally.compliance, NO_PROTOCOL_OPENED).filter(|_| self.subject.defines_protocols()),
            ..share("no_violation", tally.compliance)
        });
        let properties = self.brief.claims.properties.iter().zip(&tally.properties).enumerate();
        let properties = properties.filter(|(_, (property, _))| !matches!(property.claim, Claim::Bound(_)));
        let properties = properties.map(|(position, (property, score))| {
            let doubt = self.brief.doubts.get(position).and_then(|doubt| Some(doubt.as_ref()?.text.clone()));
            Share { vacuity: doubt.or(idle(score, "its left side held in no run.")), ..share(&property.name, *score) }
        });
        let names = ["steps"].into_iter().chain(self.brief.claims.measures.iter().map(|measure| &*measure.name));
        let measured = |(name, readings): (&str, &BTreeMap<Reading, Count>)| Measured {
            name: name.into(),
            runs: readings.values().map(|count| count.runs).sum(),
            mean: Estimate::of_mean(readings),
            bars: bars(readings)
                .into_iter()
                .map(|(label, it)| Bar { label, runs: it.runs, sample: sample(it) })
                .collect(),
        };
        Summary {
            runs: tally.runs,
            params: self.brief.params.clone(),
            outcomes: tally.outcomes.iter().map(outcome).collect(),
            properties: compliance.into_iter().chain(properties).collect(),
            measures: names.zip(&tally.measures).map(measured).collect(),
        }
    }

    fn reason(&self, sample: Sample) -> String {
        let Verdict { summary, remarks, .. } =
            Verdict::new(self.subject.model(), self.run_of(sample.seed).1, &self.sources);
        remarks.first().map_or(summary.clone(), |remark| format!("{summary} {}", remark.text))
    }
}

fn bars(readings: &BTreeMap<Reading, Count>) -> Vec<(String, Count)> {
    let number = |(reading, count): (&Reading, &Count)| {
        if let Reading::Number(it) = reading { Some((*it, *count)) } else { None }
    };
    match readings.iter().map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.len() > 1 => histogram(&numbers),
        _ => {
            let label = |reading: &Reading| match reading {
                Reading::Number(number) => crate::decimal(*number),
                Reading::Name(name) => name.clone(),
            };
            let mut bars: Vec<_> = readings.iter().map(|(reading, count)| (label(reading), *count)).collect();
            if bars.len() > MOST_BARS {
                bars.sort_by_key(|(_, count)| std::cmp::Reverse(count.runs));
                let mut others = Count::default();
                bars.drain(MOST_BARS - 1..).for_each(|(_, count)| others += count);
                bars.push(("(others)".into(), others));
            }
            bars
        }
    }
}

/// Bins of a round width. `numbers` are in order.
fn histogram(numbers: &[(f64, Count)]) -> Vec<(String, Count)> {
    let (least, greatest) = (numbers[0].0, numbers[numbers.len() - 1].0);
    let is_whole = numbers.iter().all(|(number, _)| number.fract() == 0.0);
    let powers = std::iter::successors(Some(if is_whole { 1.0 } else { 1e-4 }), |power| Some(power * 10.0));
    let mut widths = powers.flat_map(|power| [power, 2.0 * power, 5.0 * power]);
    // The allowance keeps 0.3 out of the bin below it.
    let bin = |number: f64, width: f64| (number / width + 1e-9).floor();
    let fits = |width: &f64| width.is_infinite() || bin(greatest, *width) - bin(least, *width) < MOST_BARS as f64;
    let width = widths.find(fits).unwrap_or(1.0);
    let first = bin(least, width);
    let mut counts = vec![Count::default(); (bin(greatest, width) - first) as usize + 1];
    numbers.iter().for_each(|(number, count)| counts[(bin(*number, width) - first) as usize] += *count);
    let label = |position: usize| {
        let start = (first + position as f64) * width;
        let end = start + width - f64::from(u8::from(is_whole));
        if start == end {
            crate::decimal(start)
        } else {
            format!("{} to {}", crate::decimal(start), crate::decimal(end))
        }
    };
    counts.into_iter().enumerate().map(|(position, count)| (label(position), count)).collect()
}
