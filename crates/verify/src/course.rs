//! How one run stands with the properties, step by step.

use std::rc::Rc;

use model::Note;
use scenario::Claim;

use crate::IndexMap;
use crate::history::History;
use crate::judge::Judge;
use crate::opening::Lead;
use crate::subject::{State, Step, Verifiable};

pub(crate) struct Course {
    pub(crate) steps: usize,
    pub(crate) history: History,
    /// What has happened first, for each property.
    pub(crate) firsts: Vec<Firsts>,
    /// The duties that are still to be done, each with the number of steps after which it arose.
    pub(crate) duties: IndexMap<u32, usize>,
    pub(crate) is_in_bounds: bool,
    pub(crate) has_violation: bool,
    pub(crate) has_protocol: bool,
    lead: Lead,
    aspect: Option<String>,
}

/// After how many steps a property's goal, or the left side of a `whenever`, first came out each way.
#[derive(Clone, Default)]
pub(crate) struct Firsts {
    pub(crate) held: Option<usize>,
    pub(crate) failed: Option<usize>,
    pub(crate) unsolved: Option<(usize, Rc<Note>)>,
}

impl Course {
    pub(crate) fn new<V: Verifiable>(judge: &mut Judge<V>, lead: Lead, start: &State<V>) -> Course {
        let mut course = Course {
            steps: 0,
            history: History::default(),
            firsts: vec![Firsts::default(); judge.claims.properties.len()],
            duties: IndexMap::default(),
            is_in_bounds: true,
            has_violation: false,
            has_protocol: false,
            lead,
            aspect: None,
        };
        course.observe(judge, start, true);
        course
    }

    pub(crate) fn follow<V: Verifiable>(&mut self, judge: &mut Judge<V>, step: &Step<V>, after: &State<V>) {
        self.steps += 1;
        self.has_violation |= judge.subject.is_violation(step);
        self.has_protocol |= judge.subject.has_protocol(step);
        let utterances = judge.utterances_of(step);
        let has_news = judge.chronicle.record(&mut self.history, &utterances);
        // The first state past the script is the first that a bound applies to.
        self.observe(judge, after, has_news || self.steps == self.lead.length + 1);
    }

    fn observe<V: Verifiable>(&mut self, judge: &mut Judge<V>, state: &State<V>, has_news: bool) {
        if self.firsts.is_empty() || self.steps < self.lead.unjudged {
            return;
        }
        let aspect = Some(judge.aspect(state));
        if !has_news && aspect == self.aspect {
            return;
        }
        self.aspect = aspect;
        let (view, steps, is_bounded) =
            (judge.assess(state, &self.history), self.steps, self.lead.is_bounded(self.steps));
        self.is_in_bounds = view.is_in_bounds || !is_bounded;
        for ((property, truth), firsts) in judge.claims.properties.iter().zip(view.truths).zip(&mut self.firsts) {
            match truth {
                _ if matches!(property.claim, Claim::Bound(_)) && !is_bounded => {}
                Ok(true) => _ = firsts.held.get_or_insert(steps),
                Ok(false) => _ = firsts.failed.get_or_insert(steps),
                Err(note) => _ = firsts.unsolved.get_or_insert((steps, note)),
            }
        }
        view.duties.into_iter().for_each(|duty| _ = self.duties.entry(duty).or_insert(steps));
        self.duties.retain(|duty, _| {
            let unsolved = &mut self.firsts[judge.duties[*duty as usize].property].unsolved;
            judge.is_done(*duty, state, &self.history).map_err(|note| _ = unsolved.get_or_insert((steps, note)))
                != Ok(true)
        });
    }

    /// For each property, whether it has held if the run ends here.
    pub(crate) fn verdicts<V: Verifiable>(&self, judge: &Judge<V>) -> Result<Vec<bool>, Note> {
        if let Some((_, note)) = self.firsts.iter().filter_map(|it| it.unsolved.as_ref()).min_by_key(|(steps, _)| steps)
        {
            return Err(Note::clone(note));
        }
        let verdict = |(property, firsts): (&scenario::Property, &Firsts)| match property.claim {
            Claim::Always(_) => firsts.failed.is_none(),
            Claim::Sometimes(_) | Claim::Eventually(_) => firsts.held.is_some(),
            Claim::Whenever { .. } | Claim::Bound(_) => true,
        };
        let mut verdicts = Vec::from_iter(judge.claims.properties.iter().zip(&self.firsts).map(verdict));
        self.duties.keys().for_each(|duty| verdicts[judge.duties[*duty as usize].property] = false);
        Ok(verdicts)
    }
}
