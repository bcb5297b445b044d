//! Verdicts on generated protocols equal those of `reference/lcc.pl`, and each run shows what it is meant to.

use std::collections::{BTreeMap, BTreeSet};

use api::view::View;
use api::{MoveKind, Outcome, Report};

use crate::dice::{Dice, for_all};
use crate::oracle::prolog;
use crate::page::END;
use crate::search::*;
use crate::{generate, variations};

/// A goal that the test can also judge for itself, from a replayed run.
#[derive(Debug)]
enum Goal {
    Sent { from: String, name: String },
    Knows(String),
    Finished(String),
    Not(Box<Goal>),
    Both(Box<[Goal; 2]>),
}

impl Goal {
    fn draw(dice: &mut Dice, depth: u32) -> Goal {
        let agent = format!("p{}", dice.below(2));
        match if depth == 0 { dice.below(4) } else { 2 + dice.below(6) } {
            0 | 2 => Goal::Sent { from: agent, name: format!("m{}", dice.below(3)) },
            1 => Goal::Knows(agent),
            3 => Goal::Finished(agent),
            4 | 5 => Goal::Not(Goal::draw(dice, depth - 1).into()),
            _ => Goal::Both([(); 2].map(|()| Goal::draw(dice, depth - 1)).into()),
        }
    }

    fn text(&self) -> String {
        match self {
            Goal::Sent { from, name } => format!("sent({from}, {name}(_), _)"),
            Goal::Knows(agent) => format!("knows({agent}, seen(_))"),
            Goal::Finished(agent) => format!("finished({agent})"),
            Goal::Not(goal) => format!("not({})", goal.text()),
            Goal::Both(goals) => format!("({}, {})", goals[0].text(), goals[1].text()),
        }
    }

    fn holds_after(&self, run: &Report, end: &View) -> bool {
        match self {
            Goal::Sent { from, name } => run.steps.iter().any(|step| {
                step.kind == MoveKind::Send && step.agent.as_ref() == Some(from) && step.subject.starts_with(name)
            }),
            Goal::Knows(agent) => run.facts[agent].iter().any(|fact| fact.starts_with("seen(")),
            Goal::Finished(agent) => {
                let figure = end
                    .stage
                    .read()
                    .unwrap()
                    .cast
                    .into_iter()
                    .map(|it| it.figure)
                    .find(|figure| end.agents[figure.agent] == *agent)
                    .unwrap();
                figure.badges.iter().any(|badge| badge.text == "finished")
            }
            Goal::Not(goal) => !goal.holds_after(run, end),
            Goal::Both(goals) => goals.iter().all(|goal| goal.holds_after(run, end)),
        }
    }
}

/// A protocol with properties, and the kind and goal of those that the test can judge for itself.
fn questioned(dice: &mut Dice) -> (String, BTreeMap<String, (&'static str, Goal)>) {
    let goals: BTreeMap<_, _> = ["always", "sometimes"]
        .into_iter()
        .flat_map(|kind| (0..3).map(move |number| (format!("{kind}{number}"), kind)))
        .map(|(name, kind)| (name, (kind, Goal::draw(dice, 2))))
        .collect();
    let mut text = generate::protocol(dice);
    text.extend(goals.iter().map(|(name, (kind, goal))| format!("{kind} {name} :: {}.\n", goal.text())));
    let is_in_reference = |goal: &String| !["before", "waiting", ", 2)"].iter().any(|it| goal.contains(it));
    let others = variations::state_goals(dice).filter(is_in_reference).zip(0..3);
    text.extend(others.map(|(goal, number)| format!("sometimes other{number} :: {goal}.\n")));
    (text, goals)
}

#[test]
fn generated_protocols_verify_as_in_prolog() {
    let (count, mut compared, mut seen) = (variations::count(50), 0, BTreeSet::new());
    for_all(count, questioned, |(text, goals)| {
        let files = lcc(&text);
        let Some(findings) = verify_if_small(&files, 600) else { return };
        compared += 1;

        let printed = prolog("verify", &text);
        let lines = printed.lines().skip(1).map(|line| line.split_once(' ').unwrap());
        let wanted = lines
            .map(|(name, holds)| (name, holds.parse().ok()))
            .chain([("no_error", Some(true)), ("no_stuck_agent", Some(true))]);
        assert_eq!(verdicts(&findings), wanted.collect(), "{text}");

        for answer in &findings.results {
            let is_sometimes = answer.name.starts_with("sometimes") || answer.name.starts_with("other");
            assert_eq!(answer.run.is_some(), answer.holds == Some(is_sometimes), "{}", answer.name);
            seen.insert((answer.name.clone(), answer.holds));
            let Some((run, mut page)) = answer.run.as_ref().map(|run| replayed(&files, run)) else { continue };
            let shows = match (&*answer.name, goals.get(&answer.name)) {
                (_, Some((_, goal))) => goal.holds_after(&run, &page.at(END)) == is_sometimes,
                ("no_deadlock", _) => run.verdict.outcome == Outcome::Deadlock,
                ("no_unread", _) => run.verdict.outcome == Outcome::Unread,
                _ => continue,
            };
            assert!(shows, "the run does not show {}\n{text}", answer.name);
        }
    });
    assert!(compared > count / 2, "only {compared} were small enough");
    assert_eq!(seen.len(), 2 * 11 + 2, "all but no_error and no_stuck_agent should both hold and fail: {seen:?}");
}

#[test]
fn a_run_takes_the_right_one_of_two_letters_that_differ_only_in_their_roles() {
    for awaited in ["one", "two"] {
        let files = lcc(&format!(
            "a(s, S) :: a(one, S) then a(two, S).
             a(one, S) :: m => a(r, _).
             a(two, S) :: m => a(r, _).
             a(r, R) :: m <= a(_, _) then m <= a({awaited}, _)."
        ));
        assert_eq!(run_for(&files, &verify(&files), "no_deadlock").verdict.outcome, Outcome::Deadlock, "{awaited}");
    }
}

#[test]
fn a_run_is_a_shortest_one() {
    let files = lcc("a(s, S) :: (null then null then null or m => a(r, _)) or (null then m => a(r, _)).
                     a(r, R) :: m <= a(s, _).
                     always quiet :: not(sent(s, m, r)).");
    assert_eq!(run_for(&files, &verify(&files), "quiet").step_count, 2);
}
