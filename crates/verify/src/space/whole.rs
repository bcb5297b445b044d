//! A space in which the model works out every state's moves, and a state is the numbers of its key's lines.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::{Batch, Outlook, Signs, Space, Survey, Visit, after, spread};
use crate::subject::{State, Verifiable};
use crate::{IndexSet, intern};

pub(crate) struct WholeSpace<V: Verifiable> {
    subject: Rc<V>,
    lines: IndexSet<Box<str>>,
    states: IndexSet<Box<[u32]>>,
    /// The states that have yet to be expanded, each with its history.
    frontier: VecDeque<(State<V>, u32)>,
    /// For each visited state, the position among `groups` of those who are restless there.
    restless: Vec<u32>,
    groups: IndexSet<Box<[usize]>>,
}

impl<V: Verifiable> WholeSpace<V> {
    pub(crate) fn new(subject: Rc<V>, start: State<V>, history: u32) -> Self {
        let (lines, states, frontier, restless, groups) = Default::default();
        let mut space = WholeSpace { subject, lines, states, frontier, restless, groups };
        space.add(&space.subject.key(&start), start, history);
        space
    }

    fn row(&mut self, key: &str, history: u32) -> Vec<u32> {
        key.split('\n').map(|line| intern(&mut self.lines, line)).chain([history]).collect()
    }

    fn add(&mut self, key: &str, state: State<V>, history: u32) -> u32 {
        let (row, known) = (self.row(key, history), self.states.len());
        let number = intern(&mut self.states, &row[..]);
        if number as usize == known {
            self.frontier.push_back((state, history));
        }
        number
    }

    fn visit(&mut self, state: &State<V>, history: u32, survey: &mut Survey<V>, batch: &mut Batch) -> Visit {
        let (subject, view) = (self.subject.clone(), survey.judge.view(state, history));
        let is_in_bounds = survey.is_in_bounds(self.restless.len(), view);
        self.restless.push(intern(&mut self.groups, &subject.restless(state)[..]));
        if !is_in_bounds {
            return Visit { view, signs: Signs::OUT_OF_BOUNDS, ..Visit::default() };
        }
        let Outlook { moves, gaps, end, mut signs, .. } = Outlook::of(&*subject, state, survey.ticks_after_the_end);
        gaps.iter().for_each(|(gap, note)| survey.add_gap(*gap, note));
        for (mover, step) in moves {
            if subject.is_violation(&step) {
                signs.add(Signs::VIOLATION);
            }
            survey.has_protocol |= subject.has_protocol(&step);
            survey.reached.extend(subject.spans(&step));
            let (next, utterances) = (after(&*subject, state, &step), survey.judge.utterances_of(&step));
            let (key, history) = (subject.key(&next), survey.history_after(history, &utterances));
            survey.weigh(key.len());
            batch.targets.push(self.add(&key, next, history));
            batch.movers.push(mover);
        }
        Visit { view, moves_end: 0, end, signs }
    }
}

impl<V: Verifiable> Space<V> for WholeSpace<V> {
    fn len(&self) -> usize {
        self.states.len()
    }

    fn stride(&self) -> usize {
        4
    }

    fn expand(&mut self, states: Range<usize>, survey: &mut Survey<V>, batch: &mut Batch) {
        for (state, history) in Vec::from_iter(self.frontier.drain(..states.len())) {
            let visit = self.visit(&state, history, survey, batch);
            batch.visits.push(Visit { moves_end: batch.targets.len() as u32, ..visit });
        }
    }

    fn sample(&self, _: usize) -> Vec<State<V>> {
        spread(0..self.frontier.len()).map(|position| self.frontier[position].0.clone()).collect()
    }

    fn restless(&self, state: u32) -> Vec<usize> {
        self.groups[self.restless[state as usize] as usize].to_vec()
    }

    fn find(&mut self, state: &State<V>, history: u32, _: &mut Vec<usize>, _: &mut Survey<V>) -> Option<u32> {
        let row = self.row(&self.subject.key(state), history);
        self.states.get_index_of(&row[..]).map(|number| number as u32)
    }
}
