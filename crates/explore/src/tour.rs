//! Stands in for a script, where a cast has none: each agent comes in, tries each thing that it can, and goes.

use std::collections::BTreeMap;

use model::{Errand, Model, Offer, Urge};

#[derive(Clone, Default)]
pub(crate) struct Tour {
    next: usize,
    /// How often each tourist, or with none the clock, has had each purpose.
    done: BTreeMap<(Option<usize>, String), usize>,
}

impl Tour {
    /// The first in turn who has something new to do does it. Failing that, the least repeated errand is run.
    pub(crate) fn step<M: Model>(&mut self, model: &M, state: &M::State, absent: &[usize]) -> Option<M::Step> {
        let (count, mut best) = (model.tourists(), None);
        for tourist in (self.next..count).chain(0..self.next) {
            let ranked = |it: Errand| ((self.times(Some(tourist), &it.purpose), it.urge), it);
            let mut errands = Vec::from_iter(model.errands(state, tourist).into_iter().map(ranked));
            errands.retain(|(rank, _)| {
                rank.0 < most_times(rank.1) && best.as_ref().is_none_or(|(so_far, _, _)| rank < so_far)
            });
            syntax::order::sort_by_key(&mut errands, |(rank, _)| *rank);
            let accepted = errands.into_iter().find_map(|(rank, it)| {
                Some((rank, (Some(tourist), it.purpose), model.resolve(state, &it.chosen).ok()?))
            });
            best =
                accepted.filter(|(.., step)| model.actor(step).agent().is_none_or(|it| !absent.contains(&it))).or(best);
            if matches!(best, Some(((0, Urge::Arrive | Urge::Proceed), ..))) {
                break;
            }
        }
        let wait = (self.times(None, ""), Urge::Wait);
        if best.as_ref().is_some_and(|(rank, ..)| wait < *rank)
            && let Some(Offer::Ready(tick)) = model.idle(state)
        {
            best = Some((wait, (None, String::new()), tick));
        }
        let (_, errand, step) =
            best.or_else(|| Some((wait, (None, String::new()), model.idle(state)?.into_step().ok()?)))?;
        self.next = errand.0.map_or(self.next, |tourist| (tourist + 1) % count);
        *self.done.entry(errand).or_default() += 1;
        Some(step)
    }

    fn times(&self, tourist: Option<usize>, purpose: &str) -> usize {
        self.done.get(&(tourist, purpose.into())).copied().unwrap_or(0)
    }
}

/// Past this many repeats an errand is dropped, so that a tour which gets nowhere ends.
fn most_times(urge: Urge) -> usize {
    match urge {
        Urge::Arrive => 1,
        Urge::GiveUp => 2,
        Urge::Proceed | Urge::Wait | Urge::Depart => 20,
    }
}
