//! A verifier's keys lose nothing: states that share one have the same moves, to states that again share one.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ::lcc::{Lcc, Outside, ReducedKey, State};
use layer::Attempt;
use logic::{Functor, Term};
use model::{Actor, Flow, Model, Offer};
use scenario::ScenarioReader;
use syntax::FileId;

use crate::dice::for_all;
use crate::support::*;
use crate::variations;

const MOST_STATES: usize = 800;

struct Time(u64);

impl Outside for Time {
    fn now(&self) -> u64 {
        self.0
    }

    fn provides(&self, _: Functor) -> bool {
        false
    }

    fn answers(&self, _: usize, _: &Term) -> Vec<Term> {
        Vec::new()
    }

    fn governs(&self) -> bool {
        false
    }

    fn objection(&self, _: &Attempt) -> Option<(&'static str, String)> {
        None
    }
}

/// Visits states by their full keys, and gives how many of them a reduced key merged with another.
fn merged_soundly(text: &str) -> usize {
    let mut reader = ScenarioReader::default();
    reader.read(FileId(0), text);
    let (scenario, definitions, mut diagnostics) = reader.finish();
    let last_time = scenario.clock.map_or(0, |clock| clock.last.unwrap_or(6));
    let model = Lcc::new(&definitions, scenario, false, &mut diagnostics);
    let reduced = ReducedKey::new(&model, [].into_iter(), false);
    let (mut pending, mut seen, mut futures) = (vec![(model.start(), 0)], BTreeSet::new(), BTreeMap::new());
    while let Some((mut state, time)) = pending.pop().filter(|_| seen.len() < MOST_STATES) {
        if !seen.insert((model.key(&state), time)) {
            continue;
        }
        state.surround(Rc::new(Time(time)));
        pending.extend((time < last_time).then(|| (state.clone(), time + 1)));
        let mut moves = BTreeSet::new();
        for actor in (0..model.programs()).map(Actor::Agent).chain([Actor::Environment]) {
            model.offers(&state, actor, &mut |_, offer: Offer<_>| {
                let after = offer.into_step().ok().map(|step| {
                    let mut after: State = state.clone();
                    model.commit(&mut after, &step);
                    after
                });
                moves.insert((actor.agent(), after.as_ref().map(|after| reduced.key(&model, after))));
                pending.extend(after.map(|after| (after, time)));
                Flow::More
            });
        }
        let future = (moves, model.ending(&state).outcome, model.later(&state));
        let first = futures.entry((reduced.key(&model, &state), time)).or_insert_with(|| future.clone());
        assert_eq!(*first, future, "{text}");
    }
    seen.len() - futures.len()
}

#[test]
fn on_generated_protocols() {
    let mut merged = 0;
    for_all(variations::count(50), variations::troubled_protocol, |text| merged += merged_soundly(&text));
    assert!(merged > 1_000, "only {merged} states were merged");
}

#[test]
fn on_the_examples() {
    let text = |name: &String| example(name).iter().map(|file| format!("{}\n", file.text)).collect::<String>();
    assert!(lcc_example_names().iter().map(|name| merged_soundly(&text(name))).sum::<usize>() > 0);
}

#[test]
fn where_only_a_role_a_shared_variable_or_a_domain_differs() {
    for chooser in [
        "(a(t(X), S) <- member(X, [1, 2])). a(t(_), S) :: m(0) => a(r, _)",
        "null <- (X = Y ; true) then (null <- X = 1 par m(Y) => a(r, _))",
        "null <- (X in 1..2 ; X in 3..4) then m(X) => a(r, _)",
    ] {
        let receiver = "a(r, R) :: null <- member(_Dead, [1, 2]) then (m(1) <= a(s, _) or m(_) <= a(t(1), _)).";
        assert!(merged_soundly(&format!("a(s, S) :: {chooser}. {receiver}")) > 0, "{chooser}");
    }
}
