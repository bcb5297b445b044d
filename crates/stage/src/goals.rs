//! Solves the author's goals at one moment of a run. They are a property's, but the newest message comes first.

use std::cell::Cell;

use lcc::Lcc;
use logic::{Answers, Bindings, Facts, Functor, Goal, Knowledge, Query, Solver, Term, World, resembles};
use project::{Composed, State, Step};

/// Past this many steps, going through the messages for each view would slow the page.
const LONGEST_HISTORY: usize = 5_000;

pub(crate) struct Moment<'a> {
    model: &'a Composed,
    state: &'a State,
    /// Those that led to it.
    steps: &'a [Step],
    nothing: Knowledge,
    has_asked_too_much: Cell<bool>,
}

impl<'a> Moment<'a> {
    pub(crate) fn new(model: &'a Composed, state: &'a State, steps: &'a [Step]) -> Self {
        Moment { model, state, steps, nothing: Knowledge::default(), has_asked_too_much: Cell::new(false) }
    }

    /// The `wanted` templates as each of the first `most` solutions leaves them. None if that cannot be worked out.
    pub(crate) fn solutions(&self, goals: &[Goal], wanted: &[&Term], most: usize) -> Option<Vec<Vec<Term>>> {
        let terms = || goals.iter().map(|goal| &goal.term).chain(wanted.iter().copied());
        let (mut bindings, mut slots) =
            (Bindings::new(0), vec![None; terms().map(Term::variable_bound).max().unwrap_or(0) as usize]);
        let mut live =
            terms().map(|term| bindings.instantiate(term, &mut slots[..]).ok()).collect::<Option<Vec<_>>>()?;
        let wanted = live.split_off(goals.len());
        let queries =
            live.into_iter().zip(goals).map(|(goal, written)| Query { goal, span: written.span, satisfy: false });
        let (mut solver, mut found) =
            (Solver::new(self, &mut bindings, Facts::default(), queries.collect()), Vec::new());
        while found.len() < most && solver.next_solution().ok()? {
            found.push(wanted.iter().map(|term| solver.solution().0.resolve(term).ok()).collect::<Option<_>>()?);
        }
        (!self.has_asked_too_much.take()).then_some(found)
    }

    /// Those that could match, the newest first.
    fn utterances(&self, pattern: Term) -> impl Iterator<Item = Term> + use<'a> {
        self.has_asked_too_much.set(self.steps.len() > LONGEST_HISTORY);
        let (lcc, steps) = (self.model.lcc(), if self.has_asked_too_much.get() { &[] } else { self.steps });
        let of_step = move |step: &'a Step| {
            let sent = lcc.zip(step.private()).into_iter().flat_map(|(lcc, private)| lcc.utterances(private));
            sent.chain(step.layer_steps().flat_map(|it| it.utterances()))
        };
        steps.iter().rev().flat_map(of_step).filter(move |it| resembles(&pattern, it))
    }
}

impl World for Moment<'_> {
    fn knowledge(&self) -> [&Knowledge; 2] {
        [&self.nothing, &self.model.stage_rules]
    }

    fn learns(&self, _: Functor) -> bool {
        false
    }

    fn provides(&self, Functor(name, arity): Functor) -> bool {
        let mut goals = self
            .model
            .lcc()
            .map(|_| Lcc::GOALS)
            .into_iter()
            .chain(self.state.layers().iter().map(|it| it.stage_goals()));
        goals.any(|goals| goals.contains(&(name.as_str(), arity)))
    }

    fn answers(&self, goal: &Term) -> Answers<'_> {
        match goal.parts().unwrap_or_default() {
            ("now", _) => Box::new([Term::named("now", [Term::Int(self.state.time() as i64)])].into_iter()),
            ("sent", [_, _, _]) | ("said", _) => Box::new(self.utterances(goal.clone())),
            ("sent", [from, message, to, _]) => {
                let sends = Vec::from_iter(self.utterances(Term::named("sent", [from, message, to].map(Term::clone))));
                let name = goal.name();
                Box::new((0..sends.len()).filter_map(move |at| {
                    let times = sends[at..].iter().filter(|it| **it == sends[at]).count();
                    Some(Term::compound(name?, [sends[at].arguments(), &[Term::Int(times as i64)]].concat()))
                }))
            }
            ("before", [first, second]) => {
                let all = Vec::from_iter(
                    self.utterances(Term::Anonymous).filter(|it| resembles(first, it) || resembles(second, it)),
                );
                let firsts = std::rc::Rc::new(distinct_oldest_first(all));
                Box::new((0..firsts.len()).flat_map(move |later| {
                    let firsts = firsts.clone();
                    (0..later)
                        .map(move |earlier| Term::named("before", [firsts[earlier].clone(), firsts[later].clone()]))
                }))
            }
            _ => {
                let own = self.model.lcc().zip(self.state.private()).map(|(lcc, private)| lcc.answers(private, goal));
                let shared =
                    Vec::from_iter(self.state.layers().iter().rev().flat_map(|layer| layer.stage_answers(goal)));
                Box::new(own.into_iter().flatten().chain(shared))
            }
        }
    }

    fn assumes(&self) -> bool {
        false
    }
}

fn distinct_oldest_first(newest_first: Vec<Term>) -> Vec<Term> {
    let mut seen = std::collections::BTreeSet::new();
    newest_first.into_iter().rev().filter(|it| seen.insert(it.clone())).collect()
}
