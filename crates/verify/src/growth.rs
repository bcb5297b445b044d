//! What keeps growing as a search goes on, judged from a few of its newest states each time that it has doubled.
//!
//! It asks only what a property can, so each measure can be written as a `bound`. No verdict depends on it.

use std::collections::{BTreeMap, BTreeSet};

use logic::{Functor, Symbol, Term};

use crate::search::Search;
use crate::subject::{State, Verifiable};

pub(crate) const SAMPLE_SIZE: usize = 16;
/// A price that has gone up two or three times shows nothing yet.
const FEWEST_RISES: usize = 5;
const MOST_NAMED: usize = 3;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Time,
    /// How many letters wait for this agent.
    Mail(Term),
    /// How many facts this agent has learned.
    Facts(Term),
    /// An integer's distance from 0, or a list's length.
    Argument {
        agent: Term,
        role: Term,
        arity: usize,
        position: usize,
        is_list: bool,
    },
    /// An institution's property, by its key.
    Property(Term),
    /// An ACL's variable, by its conversation and its name.
    Variable(Term, Term),
}

pub struct Growth {
    pub measure: Measure,
    pub reached: u64,
    /// Enough to let it rise a little.
    pub limit: u64,
}

type Sizes = BTreeMap<Measure, u64>;

impl<V: Verifiable> Search<V> {
    /// What is larger now than when the search was a quarter of the size, and was larger then than at a sixteenth.
    pub fn growths(&self) -> Vec<Growth> {
        let subject = &*self.survey.judge.subject;
        let samples = Vec::from_iter(self.samples.iter().map(|states| greatest(subject, states)));
        let [.., early, _, later, _, _] = &samples[..] else { return Vec::new() };
        let (start, now) = (sizes(subject, &self.opening.state), greatest(subject, &self.space.sample(self.visited)));
        // A protocol that ends may well gather a letter or two from each agent.
        let slack = (subject.movers(&self.opening.state) as u64).max(4);
        // Whatever follows the clock stops with it.
        let ordinary = subject.clock().and_then(|clock| clock.last).unwrap_or(0).max(2 * slack);
        let growths = now.into_iter().filter_map(|(measure, reached)| {
            let size = |sizes: &Sizes| sizes.get(&measure).copied().unwrap_or(0);
            let start = size(&start);
            let rises = BTreeSet::from_iter(samples.iter().map(size).chain([reached]).filter(|it| *it > start));
            let is_growing = size(early) < size(later) && size(later) < reached;
            let has_gone_far = rises.len() >= FEWEST_RISES && reached > start.saturating_add(ordinary);
            let limit = start.saturating_add(slack).max(*rises.first()?);
            (is_growing && has_gone_far).then_some(Growth { measure, reached, limit })
        });
        growths.take(MOST_NAMED).collect()
    }
}

fn greatest<V: Verifiable>(subject: &V, states: &[State<V>]) -> Sizes {
    let mut greatest = Sizes::new();
    for (measure, size) in states.iter().flat_map(|state| sizes(subject, state)) {
        greatest.entry(measure).and_modify(|it| *it = size.max(*it)).or_insert(size);
    }
    greatest
}

fn sizes<V: Verifiable>(subject: &V, state: &State<V>) -> Sizes {
    let keeps_time = subject.clock().is_some_and(|clock| clock.last.is_none()) && subject.horizon().is_none();
    let mut sizes = Sizes::from_iter(keeps_time.then(|| (Measure::Time, subject.time(state))));
    let goals = [("waiting", 2), ("knows", 2), ("plays", 2), ("get", 2), ("variable", 3)];
    let goals =
        goals.map(|(name, arity)| Functor(Symbol::new(name), arity)).into_iter().filter(|it| subject.provides(*it));
    let ask = |Functor(name, arity)| subject.answers(state, &Term::compound(name, vec![Term::Anonymous; arity]));
    for fact in goals.flat_map(ask) {
        match fact.parts().unwrap_or_default() {
            ("waiting", [agent, _]) => *sizes.entry(Measure::Mail(agent.clone())).or_default() += 1,
            ("knows", [agent, _]) => *sizes.entry(Measure::Facts(agent.clone())).or_default() += 1,
            ("plays", [agent, role]) => sizes.extend(arguments(agent, role)),
            ("get", [key, Term::Int(value)]) => _ = sizes.insert(Measure::Property(key.clone()), value.unsigned_abs()),
            ("variable", [conversation, name, Term::Int(value)]) => {
                sizes.insert(Measure::Variable(conversation.clone(), name.clone()), value.unsigned_abs());
            }
            _ => {}
        }
    }
    sizes
}

fn arguments(agent: &Term, role: &Term) -> impl Iterator<Item = (Measure, u64)> {
    role.arguments().iter().enumerate().filter_map(move |(position, argument)| {
        let (is_list, size) = match argument {
            Term::Int(value) => (false, value.unsigned_abs()),
            _ => argument.split_list().map(|_| (true, argument.iter_list().count() as u64))?,
        };
        let Functor(name, arity) = role.functor()?;
        Some((Measure::Argument { agent: agent.clone(), role: Term::Atom(name), arity, position, is_list }, size))
    })
}
