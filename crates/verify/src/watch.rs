//! What the claims could ask about, so that a state need keep nothing else.

use logic::{Functor, Goal, Knowledge, Symbol, Term, resembles, sym};
use rustc_hash::FxHashSet;
use scenario::Claims;

#[derive(Default)]
pub struct Watch {
    /// Every goal about a state is an instance of one of these.
    pub patterns: Vec<Term>,
    utterances: Vec<Asked>,
    /// Whether solutions may be counted or taken apart, so that two which differ only where a goal has `_` must be kept apart.
    counts_solutions: bool,
}

struct Asked {
    pattern: Term,
    interest: Interest,
}

/// What is kept of an utterance.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Interest {
    /// Repeats beyond this many are not counted.
    pub(crate) most: u32,
    pub(crate) is_ordered: bool,
}

const ONCE: Interest = Interest { most: 1, is_ordered: false };
const WIDEST_GOAL: usize = 4;

impl Watch {
    pub fn of_properties(claims: &Claims, provides: &dyn Fn(Functor) -> bool) -> Watch {
        Watch::new(claims.properties.iter().flat_map(|it| Claims::goals_of(&it.claim)), &claims.common, provides)
    }

    pub(crate) fn of_all(claims: &Claims, provides: &dyn Fn(Functor) -> bool) -> Watch {
        let goals = claims.properties.iter().flat_map(|it| Claims::goals_of(&it.claim));
        let goals = goals.chain(claims.measures.iter().flat_map(|measure| &measure.goals));
        Watch { counts_solutions: true, ..Watch::new(goals, &claims.common, provides) }
    }

    /// Any part of a term might be called, so every part is taken for a goal. `call` and `=..` could add to its arguments.
    pub fn new<'a>(
        goals: impl Iterator<Item = &'a Goal>,
        common: &Knowledge,
        provides: &dyn Fn(Functor) -> bool,
    ) -> Watch {
        let (mut watch, mut called) = (Watch::default(), FxHashSet::<Symbol>::default());
        let defined: FxHashSet<_> = common.clauses().filter_map(|(head, _)| head.name()).collect();
        let mut pending: Vec<Term> = goals.map(|goal| goal.term.clone()).collect();
        let (mut stems, mut builds_goals) = (Vec::new(), false);
        while let Some(term) = pending.pop() {
            let Some(Functor(name, arity)) = term.functor() else { continue };
            pending.extend(term.arguments().iter().cloned());
            watch.counts_solutions |= name == sym::FINDALL;
            builds_goals |= matches!(name, sym::CALL | sym::UNIV) || matches!(name.as_str(), "functor" | "arg");
            if defined.contains(&name) && called.insert(name) {
                for (head, body) in common.clauses().filter(|(head, _)| head.name() == Some(name)) {
                    pending.extend(head.arguments().iter().chain(body.iter().map(|goal| &goal.term)).cloned());
                }
            }
            if let Some(("call", [callee, extra @ ..])) = term.parts() {
                pending.extend(callee.name().map(|it| Term::compound(it, [callee.arguments(), extra].concat())));
            }
            let is_asked = |arity: &usize| provides(Functor(name, *arity)) && !common.defines(Functor(name, *arity));
            let widest = if is_asked(&arity) { arity } else { WIDEST_GOAL };
            for wanted in (arity..=widest).filter(is_asked) {
                let unknown = std::iter::repeat_n(unknown(), wanted - arity);
                let goal = Term::compound(name, term.arguments().iter().cloned().chain(unknown));
                if wanted == arity { watch.add(goal) } else { stems.push(goal) }
            }
        }
        watch.counts_solutions |= builds_goals;
        stems.into_iter().filter(|_| builds_goals).for_each(|goal| watch.add(goal));
        watch
    }

    fn add(&mut self, goal: Term) {
        let mut ask = |pattern: Term, interest| self.utterances.push(Asked { pattern, interest });
        match goal.parts().unwrap_or_default() {
            ("sent" | "said", [_, _, _]) | ("said", [_, _, _, _]) => ask(goal, ONCE),
            ("sent", [from, message, to, times]) => {
                let most =
                    if let Term::Int(times) = times { (*times).clamp(1, u32::MAX.into()) as u32 } else { u32::MAX };
                ask(Term::named("sent", [from, message, to].map(Term::clone)), Interest { most, is_ordered: false });
            }
            ("before", sends) => sends.iter().for_each(|send| ask(send.clone(), Interest { is_ordered: true, ..ONCE })),
            _ if self.patterns.contains(&goal) => {}
            _ => self.patterns.push(goal),
        }
    }

    /// Those about a state, and those about its history.
    pub fn into_goals(self) -> Vec<Term> {
        self.patterns.into_iter().chain(self.utterances.into_iter().map(|asked| asked.pattern)).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.patterns.is_empty() && !self.has_history()
    }

    pub(crate) fn has_history(&self) -> bool {
        !self.utterances.is_empty()
    }

    /// The utterance as far as any goal could see it. None if none could.
    pub(crate) fn notice(&self, utterance: &Term) -> Option<(Term, Interest)> {
        let asked: Vec<_> = self.utterances.iter().filter(|it| resembles(&it.pattern, utterance)).collect();
        let interest = asked.iter().map(|it| it.interest).reduce(|one, other| Interest {
            most: one.most.max(other.most),
            is_ordered: one.is_ordered || other.is_ordered,
        })?;
        if self.counts_solutions || interest != ONCE {
            return Some((utterance.clone(), interest));
        }
        Some((blur(utterance, &Vec::from_iter(asked.iter().map(|it| &it.pattern)), 0), interest))
    }
}

/// A variable that some caller may have named.
fn unknown() -> Term {
    logic::Bindings::new(0).fresh(sym::UNDERSCORE)
}

/// Puts one and the same constant wherever every pattern has `_`.
fn blur(term: &Term, patterns: &[&Term], depth: usize) -> Term {
    const DEEPEST: usize = 8;
    let looking: Vec<_> = patterns.iter().filter(|pattern| !matches!(pattern, Term::Anonymous)).collect();
    match term.name() {
        _ if looking.is_empty() => Term::Atom(sym::UNDERSCORE),
        Some(name) if depth < DEEPEST && term.is_ground() && looking.iter().all(|it| !it.is_variable()) => {
            let part = |(at, argument)| {
                blur(argument, &Vec::from_iter(looking.iter().map(|it| &it.arguments()[at])), depth + 1)
            };
            Term::compound(name, term.arguments().iter().enumerate().map(part))
        }
        _ => term.clone(),
    }
}
