//! A reduced search gives the plain one's verdicts, and would not without any one of its safeguards.

use std::collections::BTreeMap;

use analysis::verification::Verification;
use api::verification::{Answer, Findings, PropertyKind, Safeguard, Scope};
use api::{File, Gap, Outcome};

use crate::dice::{Dice, for_all};
use crate::search::*;
use crate::{crowds, open_projects, shortcuts, variations};

const SCOPE: Scope = Scope { max_states: 6_000, assume: false, from: None, reduces: true };

fn generate(dice: &mut Dice) -> Vec<File> {
    match dice.below(8) {
        0..5 => lcc(&crowds::project(dice)),
        5 | 6 => shortcuts::generate(dice),
        _ => shortcuts::in_layers(dice),
    }
}

fn unreduced(files: &[File], scope: Scope) -> Findings {
    finish(
        Verification::new(files, Scope { reduces: false, ..scope }).unwrap_or_else(|why| panic!("{why:#?} {files:#?}")),
    )
}

/// None if it is too large.
fn truth(files: &[File]) -> Option<Findings> {
    Some(unreduced(files, SCOPE)).filter(|it| !it.gaps.contains(&Gap::States))
}

fn used(findings: &Findings) -> Vec<bool> {
    findings.reductions.iter().map(|it| it.is_used).collect()
}

/// Of a run that is said to be a shortest one.
fn length(answer: &Answer) -> Option<usize> {
    use PropertyKind::*;
    let is_promised = matches!(answer.question, NoDeadlock | NoUnread | NoError | NoViolation | Always | Sometimes)
        && answer.holds.is_some()
        && !answer.detail.as_ref().is_some_and(|it| it.text.contains("shorter run"));
    Some(answer.run.as_ref().filter(|_| is_promised)?.choices.last()?.at)
}

/// What the reduced search gets wrong. Where it is `alone`, it may leave a verdict to the plain one.
fn difference(reduced: &Findings, truth: &Findings, is_alone: bool) -> Option<String> {
    for (own, right) in reduced.results.iter().zip(&truth.results) {
        let is_timed = [own, right].iter().any(|it| it.holds.is_none() && it.gaps.contains(&Gap::LastTime));
        if is_alone && (own.gaps.contains(&Gap::Stopped) || is_timed) {
            continue;
        }
        let gist = |it: &Answer| (it.holds, it.vacuity.is_some(), it.run.is_none().then_some(it.within));
        if gist(own) != gist(right) || length(own).is_some_and(|it| Some(it) != length(right)) {
            return Some(format!("{} is not {}", own.sentence, right.sentence));
        }
    }
    let is_whole = |it: &Findings| it.cut.is_none() && !it.caveats.iter().any(|it| it.contains("as soon as"));
    (is_whole(reduced) && is_whole(truth) && reduced.unreached != truth.unreached).then(|| "the unreached steps".into())
}

#[test]
fn on_generated_projects_they_change_no_verdict() {
    let (count, mut tally) = (variations::count(100), BTreeMap::<&str, u64>::new());
    for_all(count, generate, |files| {
        let Some(truth) = truth(&files) else { return };
        let alone = finish(Verification::only_reduced(&files, SCOPE, None).unwrap());
        let usual = finish(Verification::new(&files, SCOPE).unwrap());
        for (findings, is_alone) in [(&alone, true), (&usual, false)] {
            assert_eq!(difference(findings, &truth, is_alone), None, "alone: {is_alone}\n{}", files[0].text);
        }
        for answer in alone.results.iter().filter(|it| it.holds.is_some()) {
            let Some(run) = &answer.run else { continue };
            let outcome = replayed(&files, run).0.verdict.outcome;
            assert!(answer.name != "no_deadlock" || outcome == Outcome::Deadlock, "{outcome:?}");
            assert!(analysis::is_borne_out(&files, run), "{}\n{}", answer.sentence, files[0].text);
        }
        assert!(alone.reductions.iter().all(|it| !it.remark.text.contains("retraced")), "{}", files[0].text);
        let counted = ["symmetry", "partial order"].into_iter().zip(used(&alone)).filter(|(_, is_used)| *is_used);
        counted.map(|(name, _)| name).chain(["compared"]).for_each(|name| *tally.entry(name).or_default() += 1);
        *tally.entry("verdicts").or_default() += alone.results.iter().filter(|it| it.holds.is_some()).count() as u64;
    });
    println!("{tally:?}");
    let least =
        [("compared", count / 2), ("symmetry", count / 10), ("partial order", count / 4), ("verdicts", 2 * count)];
    assert!(least.iter().all(|(name, least)| tally[name] > *least), "{tally:?}");
}

#[test]
fn nor_do_they_on_open_systems() {
    let generate = |dice: &mut Dice| {
        let project = open_projects::lcc(dice);
        asking(project.files, project.clock)
    };
    let mut reduced = 0;
    for_all(variations::count(75), generate, |files| {
        let Some(truth) = truth(&files) else { return };
        let alone = finish(Verification::only_reduced(&files, SCOPE, None).unwrap());
        assert_eq!(difference(&alone, &truth, true), None, "{}", told(&files));
        reduced += usize::from(alone.counts.states < truth.counts.states);
    });
    assert!(reduced > 3, "{reduced}");
}

/// Each with a piece of text that the projects which need it tend to have, and a seed from which one is soon found.
const SAFEGUARDS: [(Safeguard, &str, u64); 20] = [
    (Safeguard::Alike, "seen(W, 1)", 102),
    (Safeguard::Named, "worker1", 15),
    (Safeguard::NameOrder, "W @< X", 25),
    (Safeguard::PeersOrder, "Ps = [W|_]", 25),
    (Safeguard::GatheredOrder, "msort", 106),
    (Safeguard::FirstSolution, "once", 25),
    (Safeguard::LastingChanges, "last(W)", 39),
    (Safeguard::BuiltTerms, "=..", 25),
    (Safeguard::HiddenErrors, "V > 0", 30),
    (Safeguard::Duties, "seen(W, 1)", 36),
    (Safeguard::StuckMembers, "pinger", 1),
    (Safeguard::LaterMail, "", 15),
    (Safeguard::Surprises, "hello", 240),
    (Safeguard::Else, "seen(W, 1)", 283),
    (Safeguard::Faults, "", 60),
    (Safeguard::Clock, "now", 23),
    (Safeguard::Unseen, "", 16),
    (Safeguard::Cycles, "pinger", 387),
    (Safeguard::Loops, "pinger", 23),
    (Safeguard::Shortest, "", 1),
];

#[test]
fn without_any_one_safeguard_some_verdict_is_wrong() {
    let mut needless = Vec::new();
    for (safeguard, wanted, first) in SAFEGUARDS {
        let needs_it = |seed: &u64| {
            let files = lcc(&crowds::project_with(wanted, &mut Dice::seeded(*seed)));
            let search = |waived| finish(Verification::only_reduced(&files, SCOPE, waived).unwrap());
            let (careless, careful) = (search(Some(safeguard)), search(None));
            let Some(truth) = (careless != careful).then(|| truth(&files)).flatten() else { return false };
            assert_eq!(difference(&careful, &truth, true), None, "{}", files[0].text);
            let is_length = |mistake: &String| mistake.matches(" after ").count() == 2 || mistake.contains("unreached");
            let mistake =
                difference(&careless, &truth, true).filter(|it| safeguard == Safeguard::Shortest || !is_length(it));
            mistake.inspect(|it| println!("{safeguard:?}, seed {seed}: {it}")).is_some()
        };
        needless.extend((!(first..first + 300).any(|seed| needs_it(&seed))).then_some(safeguard));
    }
    assert_eq!(needless, [], "no project needs these");
}

#[test]
fn a_move_that_the_layers_take_part_in_is_never_tried_alone() {
    let mistakes = (0..40).filter(|seed| {
        let files = shortcuts::in_layers(&mut Dice::seeded(*seed));
        let search = |waived| finish(Verification::only_reduced(&files, SCOPE, waived).unwrap());
        let (careless, careful) = (search(Some(Safeguard::Layers)), search(None));
        let Some(truth) = (careless != careful).then(|| truth(&files)).flatten() else { return false };
        assert_eq!(difference(&careful, &truth, true), None, "{files:#?}");
        difference(&careless, &truth, true)
            .is_some_and(|it| it.matches(" after ").count() < 2 && !it.contains("unreached"))
    });
    assert!(mistakes.take(1).count() > 0, "no project needs the safeguard");
}

#[test]
fn partial_order_is_used_in_layers() {
    let protocol = "a(worker, W) :: null then null then null then done => a(boss, B). a(boss, B) :: done <= a(_, _) then a(boss, B).
        agents 5 play worker. agent b plays boss. sometimes owed :: committed(worker1, _).";
    let files =
        [lcc(protocol), vec![crate::support::file("a.acl", "speech-act-semantics [done] p.obliged S, rest")]].concat();
    let (reduced, plain) = (verify(&files), unreduced(&files, Scope::default()));
    assert_eq!((used(&reduced), verdicts(&reduced)), (vec![false, true], verdicts(&plain)));
    assert!(10 * reduced.counts.states < plain.counts.states, "{:?} of {:?}", reduced.counts, plain.counts);
}

fn reference(name: &str, scenario: &str) -> Vec<File> {
    let path = format!("{}/../../reference/{name}.lcc", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(path).unwrap();
    asking(lcc(&text), scenario)
}

fn commit(crowd: usize, properties: &str) -> Vec<File> {
    reference("commit", &format!("{properties} agent boss plays coordinator. agents {crowd} play participant."))
}

#[test]
fn a_commit_of_thirty_and_a_ring_of_twenty_are_proved() {
    for (files, expected) in [(commit(30, ""), [true, true]), (reference("ring", ""), [false, true])] {
        let findings = verify(&files);
        assert!(findings.results.iter().all(|answer| answer.holds == Some(true)), "{findings:#?}");
        assert_eq!(used(&findings), expected);
        assert!(findings.counts.states < 20_000, "{:?}", findings.counts);
    }
}

#[test]
fn a_run_names_real_agents_and_is_a_shortest() {
    let files =
        commit(12, "always no_abort :: not(sent(_, decide(abort), _)). sometimes named :: finished(participant7).");
    let findings = verify(&files);
    assert_eq!(used(&findings), [true, true]);
    assert!(!findings.reductions[0].remark.text.contains("participant7"));
    // A call, twelve times a letter taken, a vote sent and a vote taken, and a decision.
    assert_eq!(["no_abort", "named"].map(|name| length(answer(&findings, name))), [Some(38), Some(39)]);
    assert_eq!(run_for(&files, &findings, "named").steps.last().unwrap().agent.as_deref(), Some("participant7"));
}

#[test]
fn the_result_says_what_ruled_a_reduction_out() {
    let mut files = commit(5, "clock(1).");
    files[0].text = files[0].text.replace("select(P, Waiting, Rest)", "Waiting = [P|Rest]");
    let [symmetry, order] = &verify(&files).reductions[..] else { panic!() };
    assert_eq!(symmetry.remark.text, "Symmetry was not used, as this depends on the order of a list from `peers`.");
    assert_eq!(&files[0].text[symmetry.remark.place.as_ref().unwrap().span.range()], "Waiting = [P|Rest]");
    assert!(!order.is_used && order.remark.text.contains("`urgent`"));
}

#[test]
fn a_small_search_or_one_that_is_asked_not_to_uses_none() {
    assert_eq!(verify(&commit(2, "")).reductions, []);
    let plain = unreduced(&commit(6, ""), Scope::default());
    assert_eq!((plain.reductions.len(), plain.counts.states > 10 * verify(&commit(6, "")).counts.states), (0, true));
}

/// Its moves are ample for ever, and each leads to a new state.
#[test]
fn an_agent_that_counts_without_end_hides_no_counterexample() {
    let counter = "a(counter(N), C) :: a(counter(M), C) <- M is N + 1. agent c plays counter(0).";
    let files = commit(2, &format!("always calm :: not(sent(_, decide(_), _)). {counter}"));
    assert_eq!(length(answer(&finish(Verification::new(&files, SCOPE).unwrap()), "calm")), Some(8));
}

#[test]
fn a_search_ends_once_every_verdict_is_known() {
    let text = "a(pump(N), P) :: (a(pump(M), P) <- member(K, [1, 2]) and M is N + K) or (null <- N = 1 then a(spin, P)) or (null <- N = 9 and _ is 1 / 0)
            or (null <- N = 2 then x => a(_, q)) or (null <- N = 3 then y <= a(_, _)).
        a(spin, P) :: z => a(_, q) then a(spinning, P). a(spinning, P) :: null then a(spinning, P).
        a(idle, Q) :: z <= a(_, _) then never <= a(_, _). agent p plays pump(0). agent q plays idle.";
    let findings = verify_lcc(text);
    assert!(findings.results.iter().all(|answer| answer.holds == Some(false)), "{findings:#?}");
    assert!(findings.counts.states < 5_000 && findings.cut.is_none() && findings.unreached.is_empty());
    assert_eq!(findings.caveats, ["The search ended as soon as every verdict was known."]);
}

/// With one of the pair in its place no symmetry is left, and the clock rules partial order out.
#[test]
fn what_no_further_reduced_search_can_clear_up_is_left_to_the_plain_one() {
    let text = "a(ring(N), R) :: a(ring(M), R) <- M is (N + 1) mod 40. clock(1). agents 2 play ring(0). agent odd plays ring(1).";
    assert_eq!(holds(&verify_lcc(text), "no_stuck_agent"), Some(true));
}

#[test]
fn a_reduction_that_saves_nothing_is_overtaken_by_the_plain_search() {
    // The error rules symmetry out, and these agents' cycles leave partial order nothing to save.
    let findings = verify_lcc(
        "a(c, C) :: null <- assert(f) then null <- retract(f) then null <- true then a(c, C).
         a(s, S) :: null <- true then null <- true then null <- _ is 1 / 0. agents 8 play c. agent s plays s.",
    );
    assert!(
        findings.reductions[1].remark.text.contains("the plain search came to its end"),
        "{:?}",
        findings.reductions
    );
}
