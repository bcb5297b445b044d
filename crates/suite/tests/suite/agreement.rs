//! Verify, Simulate and Run never contradict each other, and nothing unused turns a failure into a proof.

use std::collections::BTreeSet;

use analysis::simulation::{Simulator, Tally, seeded};
use analysis::verification::Verification;
use api::simulation::Share;
use api::verification::{Findings, PropertyKind, Scope};
use api::{File, Gap, Options, Outcome, Trace};
use session::replay;

use crate::dice::{Dice, for_all};
use crate::search::*;
use crate::small_projects::Project;
use crate::support::{run_with, violations};
use crate::{open_projects, small_projects, variations};

const RUNS: u32 = 12;
const OPTIONS: Options = Options { seed: Some(7), max_steps: 60, assume: false };

fn search(files: &[File]) -> Findings {
    let scope = Scope { max_states: 1_500, ..Scope::default() };
    finish(Verification::new(files, scope).unwrap_or_else(|problems| panic!("{problems:#?}\n{}", told(files))))
}

/// The project with its clock and bound, a property that says whether a run kept within that, and some more lines.
fn with(project: &Project, more: &str) -> Vec<File> {
    let bound = project.bound.map(|goal| format!("bound :: {goal}.\nalways inside :: {goal}.")).unwrap_or_default();
    asking(project.files.clone(), &format!("{}\n{bound}\n{more}", project.clock))
}

fn assert_runs_bear_out(files: &[File], findings: &Findings) {
    let mut simulator = Simulator::new(files, OPTIONS).unwrap();
    for number in 0..RUNS {
        let mut tally = Tally::default();
        simulator.run(number, &mut tally).unwrap();
        let summary = simulator.summary(&tally);
        let Share { name: outcome, sample, .. } = &summary.outcomes[0];
        let (seed, share) = (sample.unwrap().seed, |name: &str| summary.properties.iter().find(|it| it.name == name));
        let context = || format!("seed {seed} of\n{}", told(files));

        let run = seeded(files, Options { seed: Some(seed), ..OPTIONS });
        assert_eq!(replay(files, &run, Trace::Dropped).unwrap().verdict.outcome.name(), outcome, "{}", context());
        let is_inside = share("inside").is_none_or(|it| it.runs == 1);
        for answer in findings.results.iter().filter(|answer| is_inside || !answer.within.bound) {
            let held = share(&answer.name).map(|it| it.runs == 1);
            let is_refuted = match (answer.question, answer.holds) {
                (PropertyKind::NoDeadlock, Some(true)) => outcome == "deadlock",
                (PropertyKind::NoUnread, Some(true)) => outcome == "unread",
                (PropertyKind::NoError, Some(true)) => outcome == "error",
                (PropertyKind::Always | PropertyKind::NoViolation, Some(true)) => held == Some(false),
                (PropertyKind::Eventually | PropertyKind::Whenever, Some(true)) => {
                    held == Some(false) && outcome != "limit"
                }
                (PropertyKind::Sometimes, Some(false)) => held == Some(true),
                _ => false,
            };
            assert!(!is_refuted, "a run that ends {outcome} refutes “{}”, with {}", answer.sentence, context());
        }
    }
}

/// With no seed, a run takes the script and then lets time pass, which no simulated run need do.
fn assert_the_plain_run_bears_out(files: &[File], findings: &Findings) {
    let report = run_with(files, Options { seed: None, ..OPTIONS });
    let is_proved =
        |name| findings.results.iter().any(|it| it.name == name && it.holds == Some(true) && !it.within.bound);
    let has_own_start = files.iter().any(|file| file.text.contains("verify_from"));
    let is_refuted = is_proved("no_deadlock") && report.verdict.outcome == Outcome::Deadlock
        || is_proved("no_violation") && !violations(&report).is_empty();
    assert!(has_own_start || !is_refuted, "{:?} in\n{}", report.verdict, told(files));
}

fn assert_unused_things_prove_nothing(project: &Project, findings: &Findings) {
    let is_lcc = project.files[0].name.ends_with(".lcc");
    let additions = [
        ("clock(5).", !project.uses_time && project.clock.is_empty()),
        ("clock(forever).", !project.uses_time && project.clock.is_empty()),
        ("a(idle, I) :: null. agent by plays idle.", is_lcc),
        ("bound :: true.", true),
    ];
    for (addition, _) in additions.into_iter().filter(|(_, is_unused)| *is_unused) {
        let (files, failures) = (with(project, addition), findings.results.iter().filter(|it| it.holds == Some(false)));
        let after = search(&files);
        for failure in failures {
            assert_ne!(holds(&after, &failure.name), Some(true), "{} in\n{}", failure.name, told(&files));
        }
    }
}

/// What holds with a last time, and is not said to hold only so far, must not fail with a later one.
fn assert_more_time_refutes_nothing(project: &Project, findings: &Findings) {
    let clock = if project.clock.contains("urgent") { "clock(9, urgent)." } else { "clock(9)." };
    if project.clock.contains(char::is_numeric) {
        let files = with(&Project { files: project.files.clone(), clock, ..*project }, "");
        let later = search(&files);
        for answer in findings.results.iter().filter(|it| it.holds == Some(true) && it.within.time.is_none()) {
            assert_ne!(
                holds(&later, &answer.name),
                Some(false),
                "{} with {} in\n{}",
                answer.name,
                project.clock,
                told(&files)
            );
        }
    }
}

/// The rule that a cut run does not count, under which `eventually` held wherever no whole run broke it.
#[test]
#[should_panic(expected = "refutes")]
fn a_verifier_that_ignores_cut_runs_is_caught() {
    for files in (0..300).map(|seed| with(&small_projects::lcc(&mut Dice::seeded(seed)), "")) {
        let mut findings = search(&files);
        for answer in
            findings.results.iter_mut().filter(|it| it.question == PropertyKind::Eventually && it.gaps == [Gap::Bound])
        {
            (answer.holds, answer.within.bound) = (Some(true), false);
        }
        assert_runs_bear_out(&files, &findings);
    }
}

fn check(generate: fn(&mut Dice) -> Project, usually: u64) {
    let mut seen = BTreeSet::new();
    for_all(variations::count(usually), generate, |project| {
        let files = with(&project, "");
        let findings = search(&files);
        assert_runs_bear_out(&files, &findings);
        assert_the_plain_run_bears_out(&files, &findings);
        assert_unused_things_prove_nothing(&project, &findings);
        assert_more_time_refutes_nothing(&project, &findings);
        if findings.cut.is_none() {
            let plain = finish(Verification::plain(&files, Scope { max_states: 1_500, ..Scope::default() }).unwrap());
            assert_eq!(
                (verdicts(&findings), findings.counts.states),
                (verdicts(&plain), plain.counts.states),
                "{}",
                told(&files)
            );
        }
        findings.results.iter().flat_map(|answer| &answer.run).take(2).for_each(|run| _ = replayed(&files, run));
        seen.extend(
            findings.results.iter().filter(|it| !it.is_built_in()).map(|it| (format!("{:?}", it.question), it.holds)),
        );
    });
    assert!(seen.len() >= 11, "each kind of property should hold, fail and be unknown: {seen:?}");
}

#[test]
fn on_lcc() {
    check(small_projects::lcc, 50);
}

#[test]
fn on_acls() {
    check(small_projects::acl, 60);
}

#[test]
fn on_institutions() {
    check(small_projects::institution, 40);
}

#[test]
fn on_open_lcc() {
    check(open_projects::lcc, 40);
}

#[test]
fn on_commitments_and_sub_conversations() {
    check(open_projects::acl, 30);
}
