//! Seeded runs, each judged by the claims. A run depends only on the seed and its own number.

mod draw;
mod tally;

use std::rc::Rc;

use logic::Term;
use model::{Model, Note, Outcome};
use oorandom::Rand64;
use scenario::{Claim, Claims};

pub use self::draw::{Wanderer, seeded_run};
use self::draw::{draw, lead_of};
use self::tally::Mark;
pub use self::tally::{Count, Reading, Score, Tally};
use crate::Watch;
use crate::course::Course;
use crate::judge::Judge;
use crate::opening::Lead;
use crate::subject::{State, Step, Verifiable};

pub struct Simulation<V: Verifiable> {
    judge: Judge<V>,
    lead: Lead,
    seed: u64,
    max_steps: usize,
}

/// How one whole run falls short of a property.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breach {
    /// An `always` is false after this many steps.
    Broken(usize),
    Unmet,
    /// The left side of a `whenever` never holds.
    NeverBegan,
}

impl<V: Verifiable> Simulation<V> {
    pub fn new(subject: Rc<V>, claims: Rc<Claims>, seed: u64, max_steps: usize) -> Self {
        let (watch, lead) = (Watch::of_all(&claims, &|functor| subject.provides(functor)), lead_of(&*subject, &claims));
        Simulation { judge: Judge::new(subject, claims, watch), lead, seed, max_steps }
    }

    /// Short enough to type after `--seed`.
    pub fn seed_of(&self, run: u32) -> u64 {
        Rand64::new(u128::from(self.seed) << 32 | u128::from(run)).rand_u64() >> 32
    }

    /// Adds one run to a tally, or says why a claim cannot be solved in it.
    pub fn tally(&mut self, run: u32, tally: &mut Tally) -> Result<(), Note> {
        let seed = self.seed_of(run);
        let (ending, end, course) = draw(&mut self.judge, self.lead, seed, self.max_steps, &mut |_| {});
        self.add(run, (ending.outcome, &end, &course), tally)
    }

    /// The same, for a run that has been made elsewhere.
    pub fn tally_steps(
        &mut self,
        run: u32,
        (steps, outcome): (&[Step<V>], Outcome),
        tally: &mut Tally,
    ) -> Result<(), Note> {
        let (course, end) = self.follow(steps);
        self.add(run, (outcome, &end, &course), tally)
    }

    /// Adds a run that a player has spoiled. It says nothing of any property or measure.
    pub fn tally_spoiled(&self, run: u32, tally: &mut Tally) {
        let Claims { properties, measures, .. } = &*self.judge.claims;
        tally.add(
            run,
            Outcome::Error,
            Mark::CutOff,
            properties.iter().map(|_| Mark::CutOff),
            vec![None; 1 + measures.len()],
        );
    }

    fn add(
        &mut self,
        run: u32,
        (outcome, end, course): (Outcome, &State<V>, &Course),
        tally: &mut Tally,
    ) -> Result<(), Note> {
        let (subject, claims) = (self.judge.subject.clone(), self.judge.claims.clone());
        let is_cut_off = matches!(outcome, Outcome::Limit | Outcome::NeedsInput)
            || outcome != Outcome::Error && subject.clock().is_some() && subject.waits_for_time(end, false);
        let verdicts = claims.properties.iter().zip(&course.firsts).zip(course.verdicts(&self.judge)?);
        let marks = verdicts.map(|((property, firsts), holds)| match property.claim {
            Claim::Whenever { .. } if firsts.held.is_none() => Mark::NeverBegan,
            _ if holds => Mark::Held,
            Claim::Always(_) => Mark::Broken,
            _ if is_cut_off => Mark::CutOff,
            _ => Mark::Broken,
        });
        let compliance = match (course.has_violation, course.has_protocol) {
            (true, _) => Mark::Broken,
            (false, true) => Mark::Held,
            (false, false) => Mark::NeverBegan,
        };
        let mut readings = vec![Some(Reading::Number(course.steps as f64))];
        for measure in &claims.measures {
            readings.push(reading(&self.judge.read(measure, end, &course.history).map_err(Rc::unwrap_or_clone)?));
        }
        tally.add(run, outcome, compliance, marks, readings);
        Ok(())
    }

    /// The worst way in which these steps, from the very start, fall short of a property, and that property.
    pub fn first_breach(&mut self, steps: &[Step<V>]) -> Result<Option<(Breach, usize)>, Note> {
        let (claims, course) = (self.judge.claims.clone(), self.follow(steps).0);
        let verdicts = claims.properties.iter().zip(&course.firsts).zip(course.verdicts(&self.judge)?);
        let breaches = verdicts.map(|((property, firsts), holds)| match property.claim {
            Claim::Always(_) => firsts.failed.map(Breach::Broken),
            Claim::Whenever { .. } if firsts.held.is_none() => Some(Breach::NeverBegan),
            _ => (!holds).then_some(Breach::Unmet),
        });
        Ok(breaches.zip(0..).filter_map(|(breach, property)| Some((breach?, property))).min())
    }

    /// For each property, whether it has held if a run ends after these steps.
    pub fn verdicts(&mut self, steps: &[Step<V>]) -> Result<Vec<bool>, Note> {
        self.follow(steps).0.verdicts(&self.judge)
    }

    fn follow(&mut self, steps: &[Step<V>]) -> (Course, State<V>) {
        let subject = self.judge.subject.clone();
        let mut state = subject.model().start();
        let mut course = Course::new(&mut self.judge, self.lead, &state);
        for step in steps {
            subject.model().commit(&mut state, step);
            course.follow(&mut self.judge, step, &state);
        }
        (course, state)
    }
}

/// Several solutions count as their mean or, unless all are numbers, as the first.
fn reading(values: &[Term]) -> Option<Reading> {
    let number = |value: &Term| match value {
        Term::Int(number) => Some(*number as f64),
        Term::Float(_) => value.to_string().parse().ok(),
        _ => None,
    };
    let first = values.first()?;
    Some(match values.iter().map(number).sum::<Option<f64>>() {
        Some(sum) => Reading::Number(sum / values.len() as f64),
        None => Reading::Name(first.to_string()),
    })
}
