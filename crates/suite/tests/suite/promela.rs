//! SPIN, run on an export, comes to our verdicts on deadlock, errors and each `always`.

use std::collections::{BTreeMap, BTreeSet};
use std::process::Command;

use analysis::promela::{Refused, Translated, Translation};
use analysis::verification::Verification;
use api::File;
use api::verification::{Findings, Scope};

use crate::dice::{Dice, for_all};
use crate::faults::post;
use crate::property_goals::TALK;
use crate::search::*;
use crate::support::*;
use crate::{small_projects, variations};

const SCOPE: Scope = Scope { max_states: 20_000, assume: true, from: None, reduces: false };

fn translate(files: &[File], scope: Scope) -> Result<Translated, Refused> {
    let mut translation = Translation::new(files, scope)?;
    while translation.advance() {}
    translation.finish(None)
}

/// What SPIN's search prints.
fn spin(model: &str) -> String {
    let test = std::thread::current().name().unwrap().replace(':', "-");
    let folder = format!("{}/spin-{test}", env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(format!("{folder}/model.pml"), model).unwrap();
    let commands =
        ["spin -a model.pml", "cc -w -O0 -DSAFETY -DVECTORSZ=16384 -o pan pan.c", "./pan -c0 -n -w20 -m100000"];
    let [translated, _, searched] = commands.map(|command| {
        let output = Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{command}: {printed}\n{model}");
        printed
    });
    assert_eq!(translated, "", "{model}");
    assert!(searched.contains("states, stored") && !searched.contains("too small"), "{searched}");
    searched
}

/// Gives the verdicts that were compared.
#[track_caller]
fn assert_spin_agrees(files: &[File]) -> BTreeMap<String, bool> {
    let Translated { text, left_out } = translate(files, SCOPE).unwrap();
    let printed = spin(&text);
    let is_named = |name: &str, line: &str| match name {
        "no_deadlock" => line.contains("invalid end state"),
        _ => line.split_once("assertion violated ").is_some_and(|(_, rest)| {
            let flag = rest.split(' ').next().unwrap();
            flag == name || (flag.starts_with("always") && flag.split_once('_').unwrap().1 == name)
        }),
    };
    let findings = finish(Verification::new(files, SCOPE).unwrap());
    let mut ours = verdicts(&findings);
    ours.retain(|name, _| {
        !["no_unread", "no_stuck_agent"].contains(name) && left_out.iter().all(|it| !it.contains(&format!("`{name}`")))
    });
    let errors: Vec<_> =
        printed.lines().filter(|line| line.starts_with("pan:") && line.contains("(at depth")).collect();
    let theirs = ours.keys().map(|name| (*name, Some(!errors.iter().any(|line| is_named(name, line)))));
    assert_eq!(ours, theirs.collect(), "{files:#?}\n{text}");
    assert!(errors.iter().all(|line| ours.keys().any(|name| is_named(name, line))), "{errors:?}");
    ours.into_iter().map(|(name, holds)| (name.into(), holds.unwrap())).collect()
}

/// Each goal is made an `always`, and so is its opposite. None may be left out.
#[track_caller]
fn compare(files: Vec<File>, goals: &[&str]) -> BTreeMap<String, bool> {
    let both = |(number, goal)| format!("always is{number} :: {goal}. always never{number} :: not(({goal})).\n");
    let verdicts = assert_spin_agrees(&asking(files, &goals.iter().enumerate().map(both).collect::<String>()));
    assert_eq!(verdicts.len(), 2 + 2 * goals.len(), "{verdicts:?}");
    verdicts
}

#[test]
#[ignore = "slow, so only `scripts/test --full` runs it"]
fn on_every_lcc_example() {
    for name in lcc_example_names() {
        // An export lists states with no reduction, so a crowd is kept small.
        let files = project::with_param(&example(&name), "size", "2").unwrap_or_else(|_| example(&name));
        let verdicts = assert_spin_agrees(&files);
        let written = files.iter().flat_map(|file| file.text.lines()).filter(|line| line.starts_with("always "));
        assert_eq!(verdicts.len(), 2 + written.count(), "{name}");
    }
}

#[test]
fn on_generated_protocols() {
    let mut seen = BTreeSet::new();
    let generate = |dice: &mut Dice| {
        let protocol = variations::troubled_protocol(dice);
        let goals =
            variations::state_goals(dice).zip(0..3).map(|(goal, it)| format!("always never{it} :: not(({goal})).\n"));
        asking(lcc(&protocol), &goals.collect::<String>())
    };
    for_all(variations::count(15), generate, |files| {
        if verify_if_small(&files, 5_000).is_some() {
            seen.extend(assert_spin_agrees(&files));
        }
    });
    assert_eq!(seen.len(), 2 * 4 + 1, "all but no_error should both hold and fail: {seen:?}");
}

#[test]
fn on_each_goal() {
    let goals = [
        "sent(c, n(2), h, 2)",
        "sent(c, n(_), h, 3)",
        "before(sent(c, n(1), h), sent(c, n(2), h))",
        "before(sent(c, n(2), h), sent(c, n(1), h))",
        "before(sent(c, bye(_), _), sent(c, bye(_), _))",
        "waiting(h, n(1)), knows(h, got(2))",
        "waiting(h, bye(_)), not(waiting(h, n(_))), not(knows(h, got(1)))",
        "plays(c, leaver(now)), not(sent(c, n(2), h))",
        "plays(A, hearer), finished(c), not(waiting(A, _))",
        "forall(heard(X), X < 2) ; finished(c)",
        "member(A, [h, k]), G = finished(A), G, not(finished(c))",
    ];
    // A state keeps whatever any goal asks about, so a few goals at a time make far fewer states.
    let ask = |network| {
        let files = lcc(&format!("network({network}). heard(X) :- sent(_, n(X), _). {TALK}"));
        Vec::from_iter(goals.chunks(3).map(|goals| compare(files.clone(), goals)))
    };
    assert_ne!(ask("unordered"), ask("fifo"));
}

#[test]
fn on_each_fault() {
    let goals = ["knows(r, got(1, 1))", "knows(r, got(2, 2))", "crashed(r), waiting(r, _)", "crashed(_), finished(_)"];
    let mut seen = BTreeSet::new();
    for network in ["unordered", "fifo"] {
        for fault in ["lose(1)", "duplicate(2)", "crash(1)"] {
            seen.insert(compare(post(&format!("network({network}). faults([{fault}]).")), &goals));
        }
    }
    assert!(seen.len() >= 3, "the faults should differ: {seen:?}");
}

#[test]
fn on_clocks_and_bounds() {
    let race = "a(s, S) :: m => a(r, _). a(r, R) :: m <= a(s, _) or (after(2) then late <= a(s, _)).";
    for (settings, has_deadlock) in [
        ("clock(1). faults([lose(1)]).", false),
        ("clock(2).", true),
        ("clock(2, urgent).", false),
        ("clock(2, urgent). faults([lose(1)]).", true),
        ("clock(3). bound :: now(T), T < 2 ; finished(r).", false),
    ] {
        let verdicts = compare(lcc(&format!("{race} {settings}")), &["now(2), waiting(r, m)"]);
        assert_eq!(verdicts["no_deadlock"], !has_deadlock, "{settings}");
    }
}

#[test]
fn on_timers_with_and_without_a_last_time() {
    let mut seen = BTreeSet::new();
    for project in (0..variations::count(60))
        .map(|seed| small_projects::lcc(&mut Dice::seeded(seed)))
        .filter(|it| !it.clock.is_empty())
    {
        let files = asking(project.files, project.clock);
        let is_decided = |findings: Findings| holds(&findings, "no_deadlock").is_some();
        if verify_if_small(&files, 2_000).is_some_and(is_decided) {
            seen.insert((project.clock.contains("forever"), assert_spin_agrees(&files)["no_deadlock"]));
        }
    }
    assert_eq!(seen.len(), 4, "{seen:?}");
}

#[test]
fn on_errors_and_on_runs_that_never_end_or_begin() {
    assert!(assert_spin_agrees(&lcc("a(s, S) :: null then a(s, S)."))["no_deadlock"]);
    assert!(!assert_spin_agrees(&lcc("a(s, S) :: null then null <- _ is 1 div 0."))["no_error"]);
    assert!(!assert_spin_agrees(&lcc("a(r, R) :: m <= a(r, _) then a(r, R)."))["no_deadlock"]);
}

#[test]
#[ignore = "slow, so only `scripts/test --full` runs it"]
fn on_a_model_with_thousands_of_moves() {
    let text = "a(s, S) :: n(X) => a(r, _) <- between(1, 1100, X). a(r, R) :: n(_) <= a(s, _).
        always small :: forall(sent(_, n(X), _), X < 1100).";
    assert!(!assert_spin_agrees(&lcc(text))["small"]);
}

#[test]
fn a_projects_text_stays_in_comments() {
    let text = "a(s, S) :: '*/ }\\n#error ??/' => a(r, _). a(r, R) :: _ <= a(s, _).
        agent 'é */ {' plays s. agent init plays r. always 'x */ y' :: findall(_, sent(_, _, _), _). always 'do od' :: not(sent(_, _, _)).";
    assert_has(&spin(&translate(&[file("*/ a.lcc", text)], SCOPE).unwrap().text), "assertion violated always0_do_od");
}

#[test]
fn a_property_that_cannot_be_translated_is_left_out_and_named() {
    let files = asking(
        lcc(TALK),
        "always listed :: findall(X, sent(_, n(X), _), _). always cut :: not((sent(_, n(X), _), !, X > 1)).
         always counted :: not((sent(c, n(2), h, N), N > 2)). sometimes other :: finished(c).
         always kept :: not(sent(c, n(2), h, 2)).",
    );
    let Translated { text, left_out } = translate(&files, SCOPE).unwrap();
    assert_eq!(
        Vec::from_iter(left_out.iter().map(|it| it.split('`').nth(1).unwrap())),
        ["other", "listed", "cut", "counted"]
    );
    left_out.iter().for_each(|sentence| assert_has(&text, sentence));
    assert!(!assert_spin_agrees(&files)["kept"]);
}

#[test]
fn anything_else_is_refused_with_the_reason() {
    for (files, reason) in [
        (example("table1"), "it has an ACL"),
        (example("lending-desk"), "it has an institution"),
        (example("lcc-your-bid"), "an open constraint"),
        (lcc("a(s, S) :: null else null."), "`else`"),
        (lcc("a(s, S) :: null. agents 201 play s."), "more than 200 agents"),
        (lcc("a(c(N), C) :: a(c(M), C) <- M is N + 1. agent c plays c(0)."), "its limit of 100 states"),
        (asking(example("hello"), "bound :: findall(A, finished(A), _)."), "its `bound` cannot be translated"),
    ] {
        let Err(Refused::Because(why)) = translate(&files, Scope { max_states: 100, ..Scope::default() }) else {
            panic!("{reason}")
        };
        assert_has(&why, reason);
    }
}

#[test]
fn the_headers_command_reports_an_error_if_spin_is_cut_at_its_depth_limit() {
    let Translated { text, .. } = translate(&example("hello"), SCOPE).unwrap();
    let folder = format!("{}/spin-header", env!("CARGO_TARGET_TMPDIR"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(format!("{folder}/model.pml"), &text).unwrap();
    let command = text.lines().find(|line| line.contains("./pan")).unwrap().replace("-O2", "-O0");
    let printed = |command: &str| {
        String::from_utf8(Command::new("sh").args(["-c", command]).current_dir(&folder).output().unwrap().stdout)
            .unwrap()
    };
    assert!(printed(&command).contains("errors: 0"));
    let cut = printed(&command.rsplit("&&").next().unwrap().replace("-m1000000", "-m3"));
    assert!(cut.contains("errors: ") && !cut.contains("errors: 0"), "{cut}");
}
