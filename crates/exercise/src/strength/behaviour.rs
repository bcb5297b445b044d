//! Looks for something that an onlooker could see one project do, and never the other.
//!
//! An onlooker sees what is said and done, what that leaves everyone owing, and how a run ends. The two projects are followed
//! side by side from each line of the script, nearest first. Each has a set of states, since nobody sees a receive or a
//! change of role. It looks only so far, so to find no difference proves nothing.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::rc::Rc;

use logic::{Budget, Functor, Symbol, Term};
use model::{End, Flow, Model, MoveKind, Offer};
use project::{Project, State, Step, Subject};
use syntax::order;
use verify::{Script, Verifiable};

/// How many states' moves are looked at, in each project.
const MOST_STATES: usize = 1_000;
const WITH: &str = "with the change";
const WITHOUT: &str = "without the change";
const PUBLIC_GOALS: [(&str, usize); 6] =
    [("get", 2), ("owes", 3), ("obliged", 2), ("permitted", 2), ("committed", 2), ("violator", 1)];

/// A step as it is seen.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Seen {
    what: String,
    /// Where the clock has gone straight to whatever is due next, that time.
    due: Option<u64>,
    /// The public facts after it.
    facts: Vec<String>,
}

#[derive(Default)]
struct Outlook {
    /// None for a step that is not seen.
    moves: Vec<(Option<Seen>, usize)>,
    ending: Option<&'static str>,
}

/// What can be seen next from some states.
#[derive(Default)]
struct Prospect {
    moves: BTreeMap<Seen, BTreeSet<usize>>,
    endings: BTreeSet<&'static str>,
}

pub(super) struct Behaviour {
    subject: Subject,
    numbers: BTreeMap<String, usize>,
    states: Vec<(State, Option<Rc<Outlook>>)>,
}

impl Behaviour {
    pub(super) fn of(Project { model, properties, .. }: Project) -> Option<Behaviour> {
        let subject = Subject::new(model?.into(), &properties.claims, false, None);
        Some(Behaviour { subject, numbers: BTreeMap::new(), states: Vec::new() })
    }

    /// A clause of a sentence, with its full stop. The budget is for the changed project's work.
    pub(super) fn difference(&mut self, changed: &mut Behaviour, mut budget: Budget) -> Option<String> {
        let (ours, theirs) = (self.script(), budget.spend_on(|| changed.script()));
        let seen_at = |line: usize| [&ours, &theirs].map(|script| script.get(line).and_then(|(seen, _)| seen.as_ref()));
        let line = (0..ours.len().max(theirs.len())).find(|line| seen_at(*line)[0] != seen_at(*line)[1]);
        if let Some(line) = line.filter(|_| !budget.is_spent()) {
            let told = |seen: Option<&Seen>| seen.map_or("nothing".into(), |seen| format!("“{}”", seen.what));
            let difference = match seen_at(line) {
                [Some(ours), Some(theirs)] if ours.what == theirs.what => left_by(ours, theirs),
                [ours, theirs] => format!("{} happens with the change, and {} without it.", told(theirs), told(ours)),
            };
            return Some(format!("at step {line} of the script, {difference}"));
        }
        // LCC's agents move only once the script has ended.
        let first = if self.subject.model().lcc().is_some() { ours.len() - 1 } else { 0 };
        let start = |(line, ((_, one), (_, other))): (usize, (&(_, usize), &(_, usize)))| {
            let way = (line > 0).then(|| format!("step {line} of the script"));
            (order::set_of([*one]), order::set_of([*other]), Vec::from_iter(way))
        };
        let mut pending = VecDeque::from_iter(ours.iter().zip(&theirs).enumerate().skip(first).map(start));
        let mut known = order::set_of(pending.iter().map(|(one, other, _)| (one.clone(), other.clone())));
        let mut room = [MOST_STATES; 2];
        while let Some((one, other, way)) = pending.pop_front() {
            let ours = self.prospect(one, &mut room[0])?;
            let mut theirs =
                budget.spend_on(|| changed.prospect(other, &mut room[1])).filter(|_| !budget.is_spent())?;
            if let Some(difference) = contrast(&ours, &theirs) {
                let lead = if way.is_empty() {
                    "as the first thing that is seen".into()
                } else {
                    format!("after {}", way.join(", then "))
                };
                return Some(format!("{lead}, {difference}"));
            }
            for (seen, one) in ours.moves {
                let other = theirs.moves.remove(&seen).unwrap_or_default();
                if known.insert((one.clone(), other.clone())) {
                    pending.push_back((one, other, [&way[..], &[format!("“{}”", seen.what)]].concat()));
                }
            }
        }
        None
    }

    /// The start, and each step of the script with the state after it.
    fn script(&mut self) -> Vec<(Option<Seen>, usize)> {
        let mut lines = vec![(None, self.number(self.subject.model().start()))];
        let mut state = self.subject.model().start();
        for step in Script::of(self.subject.model(), usize::MAX).steps {
            self.subject.model().commit(&mut state, &step);
            lines.push((self.seen(&step, &state), self.number(state.clone())));
        }
        lines
    }

    fn number(&mut self, state: State) -> usize {
        let key = self.subject.key(&state);
        Budget::charge(key.len() as u64);
        *self.numbers.entry(key).or_insert_with(|| {
            self.states.push((state, None));
            self.states.len() - 1
        })
    }

    /// None if there is no room to look at all the states that these lead to unseen.
    fn prospect(&mut self, mut states: BTreeSet<usize>, room: &mut usize) -> Option<Prospect> {
        let (mut prospect, mut pending) = (Prospect::default(), Vec::from_iter(states.iter().copied()));
        while let Some(state) = pending.pop() {
            *room = room.checked_sub(1)?;
            let outlook = self.states[state].1.clone().unwrap_or_else(|| self.outlook(state).into());
            prospect.endings.extend(outlook.ending);
            for (seen, next) in &outlook.moves {
                match seen {
                    Some(seen) => _ = prospect.moves.entry(seen.clone()).or_default().insert(*next),
                    None => pending.extend(states.insert(*next).then_some(next)),
                }
            }
            self.states[state].1 = Some(outlook);
        }
        Some(prospect)
    }

    fn outlook(&mut self, number: usize) -> Outlook {
        let (state, subject) = (self.states[number].0.clone(), &self.subject);
        let (model, mut offers) = (subject.model(), Vec::new());
        (0..subject.movers(&state)).for_each(|mover| subject.moves(&state, mover, &mut |offer| offers.push(offer)));
        let end = offers.is_empty().then(|| subject.end(&state)).flatten();
        let tick = match subject.clock().filter(|_| model.lcc().is_some()) {
            Some(clock) => {
                (clock.is_free(!offers.is_empty()) && !clock.has_stopped(state.time())).then(|| state.time() + 1)
            }
            None => model.next_due(&state).filter(|_| model.lcc().is_none()),
        };
        offers.extend(tick.and_then(|time| model.tick(&state, time).ok()).map(Offer::Ready));
        model.faults(&state, &mut |_, offer| {
            offers.push(offer);
            Flow::More
        });
        let ending = end.and_then(|end| match end {
            End::Completed => Some("end well"),
            End::Deadlock => Some("end in a deadlock"),
            End::Unread => Some("end with mail unread"),
            _ => None,
        });
        let mut outlook = Outlook { ending, ..Outlook::default() };
        for offer in offers {
            match offer {
                Offer::Ready(step) => {
                    let mut after = state.clone();
                    self.subject.model().commit(&mut after, &step);
                    outlook.moves.push((self.seen(&step, &after), self.number(after)));
                }
                Offer::Error(_) => outlook.ending = Some("meet an error"),
                Offer::Question(_) | Offer::Blocked(_) => {}
            }
        }
        outlook
    }

    fn seen(&self, step: &Step, after: &State) -> Option<Seen> {
        let (model, event) = (self.subject.model(), self.subject.model().event(step, 200));
        let is_private = matches!(event.kind, MoveKind::Receive | MoveKind::Role | MoveKind::Null);
        if is_private && step.layer_steps().next().is_none() {
            return None;
        }
        let names = model.agents(after);
        let actor = model.actor(step).agent().map_or("", |agent| &names[agent]);
        let mut what = match (event.kind, model::list(event.peers.iter().map(|peer| &*names[*peer]))) {
            (MoveKind::Tick, _) => format!("the clock moves to {}", after.time()),
            (MoveKind::Fault, _) => event.sentence,
            (MoveKind::Operation, _) => model.record(step).terms.join(", "),
            (_, peers) if peers.is_empty() => format!("{actor}: {}", event.subject),
            (_, peers) => format!("{actor} to {peers}: {}", event.subject),
        };
        what += if model.refusal_code(step).is_some() { " (refused)" } else { "" };
        what += if event.violation.is_some() { " (a violation)" } else { "" };
        let goals = PUBLIC_GOALS.iter().map(|(name, arity)| Functor(Symbol::new(name), *arity));
        let ask =
            |Functor(name, arity)| self.subject.answers(after, &Term::compound(name, vec![Term::Anonymous; arity]));
        let facts = goals.filter(|goal| self.subject.provides(*goal)).flat_map(ask).map(|fact| fact.to_string());
        let store = model.store(after).into_iter().map(|(key, value)| format!("get({key},{value})"));
        let propositions = model.social(step).into_iter().flat_map(|social| social.propositions);
        let due = (event.kind == MoveKind::Tick && self.subject.model().lcc().is_none()).then(|| after.time());
        Some(Seen { what, due, facts: order::distinct(facts.chain(store).chain(propositions)) })
    }
}

/// How the facts after one step differ, as a clause of a sentence.
fn left_by(solution: &Seen, changed: &Seen) -> String {
    let only = |one: &Seen, other: &Seen, whose: &str| {
        let extra = one.facts.iter().find(|fact| !other.facts.contains(fact))?;
        Some(format!("“{}” leaves `{extra}` only {whose}.", one.what))
    };
    only(changed, solution, WITH).or_else(|| only(solution, changed, WITHOUT)).unwrap_or_default()
}

/// What the solution and the changed project do not have in common, as a clause of a sentence.
fn contrast(solution: &Prospect, changed: &Prospect) -> Option<String> {
    let only = |one: &Prospect, other: &Prospect, whose: &str| {
        let Some(seen) = one.moves.keys().find(|seen| !other.moves.contains_key(seen)) else {
            let ending = one.endings.difference(&other.endings).next()?;
            return Some(format!("a run can {ending} only {whose}."));
        };
        Some(match other.moves.keys().find(|twin| twin.what == seen.what) {
            Some(twin) if whose == WITH => left_by(twin, seen),
            Some(twin) => left_by(seen, twin),
            None => match seen.due {
                Some(time) => format!("the next thing to fall due is at time {time} only {whose}."),
                None => format!("“{}” can happen only {whose}.", seen.what),
            },
        })
    };
    only(changed, solution, WITH).or_else(|| only(solution, changed, WITHOUT))
}
