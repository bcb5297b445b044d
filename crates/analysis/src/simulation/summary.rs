//! A tally with names, intervals and histograms.

use std::collections::BTreeMap;

use api::simulation::{Bar, Measured, Sample, Share, Summary};
use api::verification::PropertyKind;
use api::{Estimate, Verdict};
use model::{Ending, Outcome};
use scenario::Claim;
use syntax::order;
use verify::{Count, Reading, Score, Tally};

use super::Simulator;
use crate::verification::NO_PROTOCOL_OPENED;

const MOST_BARS: usize = 24;

impl Simulator {
    pub fn summary(&self, tally: &Tally) -> Summary {
        let sample = |count: Count| count.example.map(|number| self.sample(number));
        let share = |name: &str, Score { held, broken, cut_off, .. }: Score| Share {
            name: name.into(),
            label: name.into(),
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
            let reason = sample(*held).filter(|_| stops_short);
            let made_again = |sample: Sample| self.reason(self.run_of(sample.seed).1);
            let reason = reason.map(|it| self.reasons.get(&it.number).cloned().unwrap_or_else(|| made_again(it)));
            Share {
                reason,
                label: outcome.words().into(),
                ..share(outcome.name(), Score { held: *held, ..Score::default() })
            }
        };
        let idle = |score: &Score, why: &str| (score.never_began == tally.runs).then(|| why.into());
        let compliance = self.subject.built_in_questions().contains(&PropertyKind::NoViolation).then(|| Share {
            vacuity: idle(&tally.compliance, NO_PROTOCOL_OPENED).filter(|_| self.subject.defines_protocols()),
            ..share("no_violation", tally.compliance)
        });
        let properties = self.properties.claims.properties.iter().zip(&tally.properties).enumerate();
        let properties = properties.filter(|(_, (property, _))| !matches!(property.claim, Claim::Bound(_)));
        let properties = properties.map(|(position, (property, score))| {
            let doubt = self.properties.doubts.get(position).and_then(|doubt| Some(doubt.as_ref()?.text.clone()));
            Share { vacuity: doubt.or(idle(score, "its left side held in no run.")), ..share(&property.name, *score) }
        });
        let names = ["steps"].into_iter().chain(self.properties.claims.measures.iter().map(|measure| &*measure.name));
        let measured = |(name, readings): (&str, &BTreeMap<Reading, Count>)| Measured {
            name: name.into(),
            runs: readings.values().map(|count| count.runs).sum(),
            mean: mean(readings),
            bars: bars(readings)
                .into_iter()
                .map(|([label, tick], it)| Bar { label, tick, runs: it.runs, sample: sample(it) })
                .collect(),
        };
        Summary {
            runs: tally.runs,
            params: self.params.iter().map(|param| (param.name.clone(), param.value.clone())).collect(),
            outcomes: tally.outcomes.iter().map(outcome).collect(),
            properties: compliance.into_iter().chain(properties).collect(),
            measures: names.zip(&tally.measures).map(measured).collect(),
        }
    }

    pub fn reason(&self, ending: Ending) -> String {
        let Verdict { summary, remarks, .. } = self.model.verdict(ending, &self.sources);
        remarks.first().map_or(summary.clone(), |remark| format!("{summary} {}", remark.text))
    }
}

/// None unless all the readings are numbers.
fn mean(readings: &BTreeMap<Reading, Count>) -> Option<Estimate> {
    let weighed = |(reading, count): (&Reading, &Count)| match reading {
        Reading::Number(number) => Some((*number, f64::from(count.runs))),
        Reading::Name(_) => None,
    };
    Estimate::of_mean(&readings.iter().map(weighed).collect::<Option<Vec<_>>>()?)
}

/// Each with its label and its tick.
fn bars(readings: &BTreeMap<Reading, Count>) -> Vec<([String; 2], Count)> {
    let number = |(reading, count): (&Reading, &Count)| {
        if let Reading::Number(it) = reading { Some((*it, *count)) } else { None }
    };
    match readings.iter().map(number).collect::<Option<Vec<_>>>() {
        Some(numbers) if numbers.len() > 1 => histogram(&numbers),
        _ => {
            let label = |reading: &Reading| match reading {
                Reading::Number(number) => api::decimal(*number),
                Reading::Name(name) => name.clone(),
            };
            let mut bars: Vec<_> = readings.iter().map(|(reading, count)| (label(reading), *count)).collect();
            if bars.len() > MOST_BARS {
                order::sort_by_key(&mut bars, |(_, count)| std::cmp::Reverse(count.runs));
                let mut others = Count::default();
                bars.drain(MOST_BARS - 1..).for_each(|(_, count)| others += count);
                bars.push(("(others)".into(), others));
            }
            bars.into_iter().map(|(label, count)| ([label.clone(), label], count)).collect()
        }
    }
}

/// Bins of a round width. `numbers` are in order.
fn histogram(numbers: &[(f64, Count)]) -> Vec<([String; 2], Count)> {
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
        let tick = api::decimal(start);
        [if start == end { tick.clone() } else { format!("{tick} to {}", api::decimal(end)) }, tick]
    };
    counts.into_iter().enumerate().map(|(position, count)| (label(position), count)).collect()
}
