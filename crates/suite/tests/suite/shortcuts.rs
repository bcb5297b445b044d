//! The search in parts finds what the plain search does, and so does one that gives its verdicts as it goes.

use std::collections::BTreeSet;

use analysis::verification::Verification;
use api::verification::{Answer, Findings, PropertyKind, Scope};
use api::{File, Outcome};

use crate::dice::{Dice, for_all};
use crate::search::*;
use crate::support::*;
use crate::variations;

/// Which of several shortest runs is found may differ.
pub(crate) fn gist(findings: &Findings) -> impl PartialEq + std::fmt::Debug {
    let is_about_runs = |answer: &Answer| matches!(answer.question, PropertyKind::Eventually | PropertyKind::Whenever);
    let sentences = findings.results.iter().filter(|answer| !is_about_runs(answer)).map(|it| &it.sentence);
    let Findings { counts, caveats, unreached, graph, .. } = findings;
    (counts.states, verdicts(findings), Vec::from_iter(sentences), caveats, unreached, graph.len())
}

pub(crate) fn generate(dice: &mut Dice) -> Vec<File> {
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
    let (count, mut compared, mut seen) = (variations::count(75), 0, BTreeSet::new());
    for_all(count, generate, |files| {
        let scope = Scope { max_states: 2_000, reduces: false, ..Scope::default() };
        let Some(findings) =
            Some(finish(Verification::new(&files, scope.clone()).unwrap())).filter(|it| it.cut.is_none())
        else {
            return;
        };
        compared += 1;
        let plain = finish(Verification::plain(&files, scope).unwrap());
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
        let (files, scope) = (example(&name), Scope { assume: true, reduces: false, ..Scope::default() });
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
        "x <= a(_, _) else z => a(_, ann)",
        "(x <= a(_, _) or y <= a(_, ben)) else (null <- open) else null",
        "y <= a(_, _) then (_ <= a(_, _) else (null <- _ is 1 / 0))",
        "(x <= a(_, ben) else z => a(_, ann)) par (y <= a(_, _) else null)",
        "a(picky, R) or z => a(_, ann)",
        "(null <- Role = picky) then a(Role, R)",
        "(y <= a(_, _) <- open) else null",
        "x <= a(_, ann) else x <= a(_, ben) else y <= a(_, _)",
        "a(picky, R) par (x <= a(_, _) else a(picky, R))",
        "(y <= a(_, _) <- open) else (x <= a(_, ben) else after(1))",
    ];
    for (choice, settings) in
        choices.iter().flat_map(|it| ["", "clock(1).", "network(fifo). faults([duplicate(1)])."].map(|s| (it, s)))
    {
        let text = format!(
            "a(reader, R) :: ({choice}) then (_ <= a(_, _) else null). a(picky, R) :: y <= a(_, _) else x <= a(_, _).
             a(writer(A, B), W) :: A => a(_, rex) then B => a(_, rex). {settings}
             agent rex plays reader. agent ann plays writer(x, y). agent ben plays writer(y, x).
             sometimes passed_over :: finished(rex), waiting(rex, x), waiting(rex, y)."
        );
        for assume in [true, false] {
            let (files, scope) = (lcc(&text), Scope { assume, reduces: false, ..Scope::default() });
            let [findings, plain] =
                [Verification::new, Verification::plain].map(|start| finish(start(&files, scope.clone()).unwrap()));
            assert_eq!(gist(&findings), gist(&plain), "{text}");
        }
    }
}

/// Whenever it comes to the `else`, it has the letter that the first branch takes.
#[test]
fn a_fallback_that_mail_always_takes_away_is_not_reached_and_leaves_no_gap() {
    for fallback in ["z => a(_, ann)", "(null <- open)"] {
        let findings = verify_lcc(&format!(
            "a(reader, R) :: y <= a(_, _) then (x <= a(_, _) else {fallback}).
             a(writer, W) :: x => a(_, rex) then y => a(_, rex). agent rex plays reader. agent ann plays writer."
        ));
        assert_eq!((findings.unreached.len(), findings.gaps), (1, Vec::new()), "{fallback}");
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
    for_all(variations::count(25), generate, |files| {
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

/// The three layers of the showpiece, or some of them, with one bidder and other rules.
pub(crate) fn in_layers(dice: &mut Dice) -> Vec<File> {
    let mut files = example("three-ways");
    let has_institution = dice.below(4) < 3;
    let dropped = [
        if has_institution { dice.pick(&["none", ".acl"]) } else { ".ei" },
        if has_institution { "none" } else { ".script" },
    ];
    files.retain(|file| !file.name.ends_with(".scenario") && !dropped.iter().any(|it| file.name.ends_with(it)));
    let mut edits = vec![
        ("cast(bidder, 2, many)", "cast(bidder, 1, many)"),
        ("after 4", dice.pick(&["after 1", "after 2"])),
        ("after(4)", dice.pick(&["after(1)", "after(2)"])),
        ("timeout = 3", dice.pick(&["timeout = 0", "timeout = 1"])),
        ("else null", dice.pick(&["else null", "or null"])),
        ("Credit >= P", dice.pick(&["Credit >= P", "now(T), T < 1", "Credit / 0 > 1"])),
        ("do set(leader, bid(B, P))", dice.pick(&["do set(leader, bid(B, P))", "do oblige(B, sale, accept, 1, [])"])),
    ];
    if dropped[0] == ".acl" || dice.below(2) == 1 {
        edits.push(("permitted(B, accept)", "true"));
    }
    if !has_institution {
        edits.extend([("a(arriving(auctioneer, new(sale)), A)", "null"), ("null <- instance(sale, I)", "null")]);
        edits.extend([("a(arriving(bidder, one(sale, I)), B)", "null"), ("a(leaving(auctioneer), A)", "null")]);
        edits.push(("a(leaving(bidder), B)", "null"));
    }
    for (file, (old, new)) in (0..files.len()).flat_map(|file| edits.iter().map(move |edit| (file, edit))) {
        files[file].text = files[file].text.replace(old, new);
    }
    let clock = dice.pick(&["clock(2).", "clock(4, urgent).", "", "clock(forever, urgent)."]);
    let faults = dice.pick(&["", "", "lose(1)", "duplicate(1)", "crash(1)"]);
    let own = if has_institution {
        dice.pick(&["get(price, 43)", "said(bob, accept, _)", "count(bidder, 1)"])
    } else {
        "obliged(joe, _)"
    };
    let (raise, limit) = (dice.pick(&[3, 5]), dice.pick(&[39, 41, 44]));
    let scenario = format!(
        "{clock} faults([{faults}]). sometimes both :: {own}, waiting(joe, accept). always safe :: not((finished(joe), {own})).
         eventually live1 :: finished(joe). whenever live2 :: sent(B, accept, _) leads_to finished(B).
         agent joe plays auctioneer. raise({raise}). agent bob plays bidder. limit({limit})."
    );
    asking(files, &scenario)
}

#[test]
fn on_generated_projects_in_layers() {
    let (count, mut seen, mut compared) = (variations::count(30), BTreeSet::new(), 0);
    for_all(count, in_layers, |files| {
        let scope = Scope { max_states: 3_000, ..Scope::default() };
        let findings = finish(Verification::new(&files, scope.clone()).unwrap_or_else(|why| panic!("{why:?}")));
        if findings.cut.is_none() {
            let plain = finish(Verification::plain(&files, scope).unwrap());
            assert_eq!(gist(&findings), gist(&plain), "{files:#?}");
            findings.results.iter().flat_map(|answer| &answer.run).for_each(|run| _ = replayed(&files, run));
            seen.extend(findings.results.iter().filter_map(|answer| Some((answer.name.clone(), answer.holds?))));
            compared += 1;
        }
    });
    assert!(compared > count / 2, "only {compared} were small enough");
    for name in ["no_deadlock", "no_violation", "safe", "both", "live1"] {
        assert!([true, false].iter().all(|holds| seen.contains(&(name.into(), *holds))), "{name}: {seen:?}");
    }
}
