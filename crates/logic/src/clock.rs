//! What goals do with the time that `now` gives them, as far as their text tells.

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::order;

use crate::{Functor, Knowledge, Term, arithmetic, subgoals, sym};

const NOW: Functor = Functor(sym::NOW, 1);

/// From the least that can depend on the time to the most.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ClockUse {
    #[default]
    Unread,
    /// It is only compared with numbers that are written out. An answer can change only at these times, which are in order.
    Fixed(Vec<u64>),
    /// It is only compared, but with values that a run works out.
    Compared,
    /// It is stored, sent or calculated with.
    Free,
}

impl ClockUse {
    /// Of the goals and of the rules that they call. `elsewhere` are the other templates that share their variables.
    pub fn of<'a>(
        goals: impl IntoIterator<Item = &'a Term>,
        elsewhere: &[&Term],
        knowledge: &[&'a Knowledge],
    ) -> ClockUse {
        if knowledge.iter().any(|knowledge| knowledge.defines(NOW)) {
            return ClockUse::Unread;
        }
        let (mut usage, mut called) = (ClockUse::Unread, FxHashSet::default());
        let (mut builds_goals, mut names_now) = (false, false);
        let mut clauses = vec![(Vec::from_iter(goals), None)];
        while let Some((body, head)) = clauses.pop() {
            let own = head.as_ref().map_or(elsewhere, std::slice::from_ref);
            usage = usage.and(of_clause(&body, own));
            builds_goals |= body.iter().flat_map(|goal| subgoals(goal)).any(is_built_at_run_time);
            // `call` can add arguments to any name, so a rule counts as called wherever its name stands.
            for name in body.iter().flat_map(|goal| goal.subterms()).filter_map(Term::name) {
                names_now |= name == sym::NOW;
                if called.insert(name) {
                    let rules = knowledge.iter().flat_map(|knowledge| knowledge.rules_named(name));
                    clauses.extend(rules.map(|(head, body)| (body.iter().map(|it| &it.term).collect(), Some(head))));
                }
            }
        }
        if builds_goals && names_now { ClockUse::Free } else { usage }
    }

    /// What two pieces of text do together.
    pub fn and(self, other: ClockUse) -> ClockUse {
        use ClockUse::*;
        match (self, other) {
            (Free, _) | (_, Free) => Free,
            (Compared, _) | (_, Compared) => Compared,
            (Fixed(times), Fixed(others)) => Fixed(order::distinct([times, others].concat())),
            (Unread, usage) | (usage, Unread) => usage,
        }
    }

    /// The time from which on no answer changes, if the text shows one.
    pub fn horizon(&self) -> Option<u64> {
        match self {
            ClockUse::Unread => Some(0),
            ClockUse::Fixed(times) => Some(times.last().copied().unwrap_or(0)),
            ClockUse::Compared | ClockUse::Free => None,
        }
    }
}

/// The whole times at which a comparison with this number can come out otherwise than just before.
pub fn turning_points(number: f64) -> [u64; 2] {
    [number as u64, (number as u64).saturating_add(1)]
}

fn is_built_at_run_time(goal: &Term) -> bool {
    goal.is_variable() || matches!(goal.functor(), Some(Functor(sym::CALL, 2..)))
}

fn of_clause(body: &[&Term], elsewhere: &[&Term]) -> ClockUse {
    let goals = Vec::from_iter(body.iter().flat_map(|goal| subgoals(goal)));
    let number = |term: &Term| if let Term::Var(variable) = term { Some(variable.number()) } else { None };
    let fixed = |term: &Term| arithmetic::constant(term).map(|it| ClockUse::Fixed(turning_points(it).into()));
    // For each variable that holds the time, how many of its places are harmless.
    let (mut harmless, mut usage) = (FxHashMap::<u64, usize>::default(), ClockUse::Unread);
    for time in goals.iter().filter(|goal| goal.functor() == Some(NOW)).map(|goal| &goal.arguments()[0]) {
        number(time).inspect(|variable| *harmless.entry(*variable).or_default() += 1);
        usage = usage.and(fixed(time).unwrap_or(ClockUse::Fixed(Vec::new())));
    }
    if harmless.is_empty() {
        return usage;
    }
    for sides in goals.iter().filter(|goal| arithmetic::is_comparison(goal)).map(|goal| goal.arguments()) {
        for (time, other) in [(&sides[0], &sides[1]), (&sides[1], &sides[0])] {
            if let Some(count) = number(time).and_then(|variable| harmless.get_mut(&variable)) {
                *count += 1;
                usage = usage.and(fixed(other).unwrap_or(ClockUse::Compared));
            }
        }
    }
    let variables = body.iter().chain(elsewhere).flat_map(|term| term.subterms()).filter_map(number);
    let places = variables.filter(|variable| harmless.contains_key(variable)).count();
    if places > harmless.values().sum() { ClockUse::Free } else { usage }
}
