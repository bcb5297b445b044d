//! One run, drawn from a seed.

use std::collections::BTreeSet;
use std::rc::Rc;

use explore::{Runner, Settings};
use model::{Ending, Limit, Model, Outcome};
use oorandom::Rand64;
use scenario::Claims;

use crate::course::Course;
use crate::judge::Judge;
use crate::opening::Lead;
use crate::space::{CLOCK, Outlook};
use crate::subject::{State, Step, Verifiable};
use crate::{Script, Watch};

/// The steps of the run that a simulation makes from this seed, and how it ends.
pub fn seeded_run<V: Verifiable>(
    subject: Rc<V>,
    claims: Rc<Claims>,
    seed: u64,
    max_steps: usize,
) -> (Vec<Step<V>>, Ending) {
    let (watch, lead) = (Watch::of_all(&claims, &|functor| subject.provides(functor)), lead_of(&*subject, &claims));
    let (judge, mut steps) = (&mut Judge::new(subject, claims, watch), Vec::new());
    let (ending, ..) = draw(judge, lead, seed, max_steps, &mut |step| steps.push(step.clone()));
    (steps, ending)
}

/// Programs run as `run --seed` would have them: through the whole script, and past any bound.
pub(super) fn lead_of<V: Verifiable>(subject: &V, claims: &Claims) -> Lead {
    let from = claims.from.filter(|_| subject.model().programs() == 0).map_or(usize::MAX, |(steps, _)| steps);
    let Script { steps, error } = Script::of(subject.model(), from);
    Lead::new(subject.model(), steps.len() + usize::from(error.is_some()))
}

pub(super) fn draw<V: Verifiable>(
    judge: &mut Judge<V>,
    lead: Lead,
    seed: u64,
    max_steps: usize,
    seen: &mut dyn FnMut(&Step<V>),
) -> (Ending, State<V>, Course) {
    let subject = judge.subject.clone();
    let (model, mut state) = (subject.model(), subject.model().start());
    let mut course = Course::new(judge, lead, &state);
    if model.programs() > 0 {
        let mut runner = Runner::new(model, Settings { seed: Some(seed), max_steps });
        loop {
            match runner.advance(model) {
                Ok(step) => {
                    seen(&step);
                    course.follow(judge, &step, runner.state());
                }
                Err(ending) => return (ending, runner.state().clone(), course),
            }
        }
    }
    let mut wanderer = Wanderer::new(seed);
    loop {
        wanderer.have_come.extend(subject.restless(&state));
        let next = match (course.steps < lead.length).then(|| model.scripted(&state, course.steps)).flatten() {
            Some(line) => line.map_err(|note| Ending::new(Outcome::Error, vec![note])),
            None if !course.is_in_bounds => Err(Ending::cut_off(Limit::Bound, Vec::new())),
            None => wanderer.draw(&*subject, &state),
        };
        match next {
            Ok(_) if course.steps >= max_steps => return (Ending::cut_off(Limit::Steps, Vec::new()), state, course),
            Ok(step) => {
                model.commit(&mut state, &step);
                seen(&step);
                course.follow(judge, &step, &state);
            }
            Err(ending) => return (ending, state, course),
        }
    }
}

/// Moves agents that have no programs.
pub struct Wanderer {
    random: Rand64,
    /// The guests who have been inside.
    have_come: BTreeSet<usize>,
}

impl Wanderer {
    pub fn new(seed: u64) -> Wanderer {
        Wanderer { random: Rand64::new(seed.into()), have_come: BTreeSet::new() }
    }

    /// Draws one who can move, or the clock, and then one of its moves.
    pub fn draw<V: Verifiable>(&mut self, subject: &V, state: &State<V>) -> Result<Step<V>, Ending> {
        self.have_come.extend(subject.restless(state));
        let Outlook { moves, error, gaps, end, .. } = Outlook::of(subject, state, false);
        if let Some(error) = error {
            return Err(Ending::new(Outcome::Error, vec![error]));
        }
        let mut movers = moves.iter().map(|(mover, _)| *mover).filter(|mover| *mover != CLOCK);
        let can_anyone_move = movers.clone().next().is_some();
        let waits_for_time = || moves.iter().any(|(mover, _)| *mover == CLOCK) && subject.waits_for_time(state, false);
        // Those who have left an institution could come back for ever.
        let have_all_left = !self.have_come.is_empty()
            && subject.restless(state).is_empty()
            && movers.all(|mover| self.have_come.contains(&mover.into()));
        if end.is_some() || have_all_left && !waits_for_time() {
            return Err(subject.model().ending(state));
        }
        if !can_anyone_move && !waits_for_time() {
            return Err(Ending::cut_off(Limit::Search, gaps.into_iter().take(1).map(|(_, note)| note).collect()));
        }
        let by_mover = Vec::from_iter(moves.chunk_by(|(one, _), (other, _)| one == other));
        let mut draw = |count: usize| self.random.rand_range(0..count as u64) as usize;
        let own = by_mover[draw(by_mover.len())];
        Ok(own[draw(own.len())].1.clone())
    }
}
