//! The values that the author wants watched.

use api::stage::{Gauge, GaugeKind};
use logic::Term;
use project::State;
use scenario::staging;

use crate::Director;
use crate::goals::Moment;

const MOST_SOLUTIONS: usize = 200;
const POINTS_IN_A_PLOT: usize = 40;
const WIDTH: usize = 80;
const FULL: f64 = 1_000.0;

/// A gauge's first solution for one agent, or for the whole run.
struct Reading {
    agent: Option<usize>,
    label: String,
    values: Vec<Term>,
}

impl Director<'_> {
    pub fn gauges(&self, state: &State, cursor: usize) -> Vec<Gauge> {
        self.read_gauges(state, cursor, true)
    }

    /// A plot has its present value alone, which saves going back over the run.
    pub fn gauges_unplotted(&self, state: &State, cursor: usize) -> Vec<Gauge> {
        self.read_gauges(state, cursor, false)
    }

    /// A goal could read any agent's secrets, so there are none for a viewer.
    fn read_gauges(&self, state: &State, cursor: usize, plots: bool) -> Vec<Gauge> {
        let mut gauges = Vec::new();
        for declared in self.model.staging.gauges.iter().filter(|_| self.viewers.is_empty()) {
            let readings = self.readings(declared, state, cursor);
            let blank = |value: &str| {
                let label = declared.label.fill(declared.label.gaps.iter().map(|_| "…".into()));
                Gauge { agent: None, kind: declared.kind, label, value: value.into(), heights: Vec::new() }
            };
            match readings {
                None => gauges.push(blank("unknown")),
                Some(none) if none.is_empty() && declared.agent.is_none() && declared.kind != GaugeKind::Badge => {
                    gauges.push(blank(crate::NO_VALUE))
                }
                Some(readings) => {
                    let is_plotted = plots && declared.kind == GaugeKind::Plot;
                    let earlier = if is_plotted { self.samples(declared, cursor) } else { Vec::new() };
                    gauges.extend(readings.iter().map(|reading| self.gauge(declared.kind, reading, &earlier)));
                }
            }
        }
        gauges
    }

    fn readings(&self, gauge: &staging::Gauge, state: &State, cursor: usize) -> Option<Vec<Reading>> {
        let wanted = Vec::from_iter(gauge.values.iter().chain(&gauge.label.gaps).chain(&gauge.agent));
        let most = if gauge.agent.is_some() { MOST_SOLUTIONS } else { 1 };
        let mut readings = Vec::<Reading>::new();
        for mut values in
            Moment::new(self.model, state, &self.history.steps()[..cursor]).solutions(&gauge.goals, &wanted, most)?
        {
            let agent = gauge.agent.as_ref().and_then(|_| self.agent_or_first_in_role(&values.pop()?.agent_name()?));
            let gaps = values.split_off(gauge.values.len().min(values.len()));
            let label =
                syntax::abbreviate(gauge.label.fill(gaps.iter().map(|it| self.model.staging.phrases.plain(it))), WIDTH);
            if agent.is_some() == gauge.agent.is_some() && readings.iter().all(|it| it.agent != agent) {
                readings.push(Reading { agent, label, values });
            }
        }
        Some(readings)
    }

    /// The readings at even steps from the start to the cursor.
    fn samples(&self, gauge: &staging::Gauge, cursor: usize) -> Vec<Vec<Reading>> {
        let count = cursor.min(POINTS_IN_A_PLOT);
        let cursors = (0..=count).map(|point| (cursor * point).checked_div(count).unwrap_or(0));
        cursors.map_while(|at| self.readings(gauge, &self.history.state_at(self.model, at), at)).collect()
    }

    fn gauge(&self, kind: GaugeKind, Reading { agent, label, values }: &Reading, earlier: &[Vec<Reading>]) -> Gauge {
        let height = |share: f64| (share.clamp(0.0, 1.0) * FULL) as u16;
        let own = |readings: &Vec<Reading>| number(readings.iter().find(|it| it.agent == *agent)?.values.first()?);
        let heights = match &values[..] {
            [value, most] => vec![number(value).zip(number(most)).map(|(value, most)| height(value / most))],
            _ => {
                let known = || earlier.iter().filter_map(own);
                let (least, most) = (known().fold(f64::MAX, f64::min), known().fold(f64::MIN, f64::max));
                earlier
                    .iter()
                    .map(|it| {
                        Some(height(if least < most {
                            (own(it)? - least) / (most - least)
                        } else {
                            own(it).map(|_| 0.5)?
                        }))
                    })
                    .collect()
            }
        };
        let value = values
            .first()
            .map(|it| syntax::abbreviate(self.model.staging.phrases.plain(it), WIDTH))
            .unwrap_or_default();
        Gauge { agent: *agent, kind, label: label.clone(), value, heights }
    }
}

fn number(term: &Term) -> Option<f64> {
    match term {
        Term::Int(number) => Some(*number as f64),
        Term::Float(real) => Some(real.value()),
        _ => None,
    }
}
