//! The search in parts finds what the plain search does, and so does one that gives its verdicts as it goes.

use std::collections::BTreeSet;

use analysis::verification::Verification;
use api::verification::{Findings, Scope};
use api::{File, Outcome};

use crate::dice::{Dice, for_all};
use crate::search::*;
use crate::support::*;
use crate::variations;

/// Which of several shortest runs is found may differ.
fn gist(findings: &Findings) -> impl PartialEq + std::fmt::Debug {
    let sentences = findings.results.iter().filter(|answer| !answer.name.starts_with("live")).map(|it| &it.sentence);
    let Findings { counts, caveats, unreached, graph, .. } = findings;
    (counts.states, verdicts(findings), Vec::from_iter(sentences), caveats, unreached, graph.len())
}

fn generate(dice: &mut Dice) -> Vec<File> {
    let [a, b, c, d, e, f] = [(); 6].map(|()| variations::state_goals(dice).next().unwrap());
    let bound = if dice.below(7) == 6 { "bound :: not(sent(p1, m1(_), _))." } else { "" };
    let properties = format!(
        "always safe :: not(({a})). sometimes both :: {b}, {c}. {bound}
             eventually live1 :: {d}. whenever live2 :: {e} leads_to {f}."
    );
    let protocol = variations::troubled_protocol(dice);
    let protocol = if dice.below(2) == 1 { variations::with_else(&protocol, dice) } else { protocol };
    asking(lcc(&protocol), &properties)
}

#[test]
fn on_generated_protocols_with_faults_and_clocks() {
    let (count, mut compared, mut seen) = (variations::count(150), 0, BTreeSet::new());
    for_all(count, generate, |files| {
        let Some(findings) = verify_if_small(&files, 2_000) else { return };
        compared += 1;
        let plain = finish(Verification::plain(&files, Scope { max_states: 2_000, ..Scope::default() }).unwrap());
        assert_eq!(gist(&findings), gist(&plain), "{files:#?}");
        for answer in &findings.results {
            seen.extend(answer.holds.map(|holds| (answer.name.clone(), holds)));
            let Some(outcome) = answer.run.as_ref().map(|run| replayed(&files, run).0.verdict.outcome) else {
                continue;
            };
            let shows = match &*answer.name {
                "no_deadlock" => outcome == Outcome::Deadlock,
                "no_unread" => outcome == Outcome::Unread,
                "live1" | "live2" if answer.holds.is_some() => outcome != Outcome::Limit,
                _ => continue,
            };
            assert!(shows, "{} ends {outcome:?}: {files:#?}", answer.name);
        }
    });
    assert!(compared > count / 2, "only {compared} were small enough");
    assert_eq!(seen.len(), 2 * 6 + 2, "all but no_error and no_stuck_agent should both hold and fail: {seen:?}");
}

#[test]
fn on_the_examples() {
    for name in lcc_example_names() {
        let (files, scope) = (example(&name), Scope { assume: true, ..Scope::default() });
        let [findings, plain] =
            [Verification::new, Verification::plain].map(|start| finish(start(&files, scope.clone()).unwrap()));
        assert_eq!(gist(&findings), gist(&plain), "{name}");
    }
}

/// Its receives come in turn, under `par`, behind a bare call and behind a role that is only known later.
#[test]
fn where_one_letter_takes_away_the_move_that_another_gives() {
    let choices = [
        "x <= a(_, _) else y <= a(_, _)",
        "(x <= a(_, _) else null) par (y <= a(_, _) else z => a(_, ann))",
        "a(picky, R) or z => a(_, ann)",
        "(null <- Role = picky) then a(Role, R)",
        "(y <= a(_, _) <- open) else (x <= a(_, ben) else after(1))",
    ];
    for (choice, settings) in
        choices.iter().flat_map(|it| ["", "network(fifo). faults([duplicate(1)])."].map(|s| (it, s)))
    {
        let text = format!(
            "a(reader, R) :: ({choice}) then (_ <= a(_, _) else null). a(picky, R) :: y <= a(_, _) else x <= a(_, _).
             a(writer(A, B), W) :: A => a(_, rex) then B => a(_, rex). clock(1). {settings}
             agent rex plays reader. agent ann plays writer(x, y). agent ben plays writer(y, x).
             sometimes passed_over :: finished(rex), waiting(rex, x), waiting(rex, y)."
        );
        let (files, scope) = (lcc(&text), Scope { assume: true, ..Scope::default() });
        let [findings, plain] =
            [Verification::new, Verification::plain].map(|start| finish(start(&files, scope.clone()).unwrap()));
        assert_eq!(gist(&findings), gist(&plain), "{text}");
    }
}

/// Gives the names of the verdicts that were known before the last state had been visited.
fn settled_early(files: &[File], start: fn(&[File], Scope) -> Result<Verification, Vec<api::Problem>>) -> Vec<String> {
    let begin = || start(files, Scope { max_states: 1_000, ..Scope::default() }).unwrap();
    let (mut verification, mut early) = (begin(), Vec::new());
    while verification.advance() {
        early.extend(verification.newly_settled().into_iter().map(|it| (it, verification.counts().moves)));
    }
    let findings = verification.finish(None);
    assert_eq!(findings, finish(begin()), "asking on the way changed the search: {files:#?}");
    assert_eq!(BTreeSet::from_iter(early.iter().map(|(it, _)| &it.name)).len(), early.len(), "{files:#?}");
    for (answer, _) in &early {
        assert_eq!(answer.holds, holds(&findings, &answer.name), "{}: {files:#?}", answer.name);
        replayed(files, answer.run.as_ref().unwrap());
    }
    for answer in findings.results.iter().filter(|it| ["safe", "both", "no_unread"].contains(&&*it.name)) {
        let is_settled = answer.holds.is_some() && answer.run.is_some();
        assert_eq!(early.iter().any(|(it, _)| it.name == answer.name), is_settled, "{}: {files:#?}", answer.name);
    }
    early.into_iter().filter(|(_, moves)| *moves < findings.counts.moves).map(|(it, _)| it.name).collect()
}

#[test]
fn a_verdict_that_is_given_early_is_the_final_one() {
    let mut seen = BTreeSet::new();
    for_all(variations::count(100), generate, |files| {
        seen.extend(settled_early(&files, Verification::new));
        seen.extend(settled_early(&files, Verification::plain));
    });
    for name in ["committee", "fish-market", "table1-as-printed"] {
        seen.extend(settled_early(&example(name), Verification::new));
    }
    for name in ["safe", "both", "live1", "live2", "no_deadlock", "no_unread"] {
        assert!(seen.contains(name), "{name} was never settled early: {seen:?}");
    }
}
