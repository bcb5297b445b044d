//! Relations between roles, reputations in guards, and institutions that run with no script.

use api::{File, Options, Outcome};

use crate::search::*;
use crate::support::*;

#[test]
fn guards_and_norms_follow_the_relation() {
    let findings = verify(&edited("outranks", "outranks(mate, hand)", "outranks(hand, mate)"));
    assert_eq!(
        [holds(&findings, "the_hand_never_refuses"), holds(&findings, "the_mate_refuses_the_hand")],
        [Some(false); 2]
    );
    let asked = "sometimes agents :: outranks(max, hal). sometimes upwards :: outranks(hal, max). always roles :: outranks(mate, hand).";
    let findings = verify(&asking(example("outranks"), asked));
    assert_eq!(
        ["agents", "upwards", "roles"].map(|name| holds(&findings, name)),
        [Some(true), Some(false), Some(true)]
    );
    assert_has(
        &project::check(&edited("outranks", "outranks(mate, hand)", "outranks(mate, hnd)"))[0].message,
        "Did you mean `hand`",
    );
}

#[test]
fn a_domain_constraint_asks_it_of_the_cast_and_of_variables() {
    let bound = |condition: &str, scenario: &str| {
        let specification = format!(
            "speech-act-semantics [request] desire S R, C [appoint] C domain-constraints [rank] if {condition} then p.obliged ?B, ?Act;"
        );
        let script = "Ann, Ben, appoint, {boss=Cy, clerk={Ann,Ben}}, 1\nAnn, Ben, request, file, 1\nBen, Ann, request, pay, 1\nCy, Ann, request, go, 1";
        let asked = "sometimes ben :: committed('Ben', file). sometimes ann :: committed('Ann', pay). sometimes by_cy :: committed('Ann', go).";
        let findings = verify(&[
            file("a.acl", &specification),
            file("a.script", script),
            file("a.scenario", &format!("{scenario} {asked}")),
        ]);
        ["ben", "ann", "by_cy"].map(|name| holds(&findings, name).unwrap())
    };
    let cast = "relation leads(chair, member). agent 'Ann' plays chair. agent 'Ben' plays member.";
    for condition in ["desire ?A ?B, ?Act and leads(?A, ?B)", "leads(?A, ?B) and desire ?A ?B, ?Act"] {
        assert_eq!(bound(condition, cast), [true, false, false]);
        assert_eq!(bound(condition, "relation leads(boss, clerk)."), [false, false, true]);
    }
}

fn club(guard: &str) -> Vec<File> {
    let institution = format!(
        "institution club. role host is internal. role guest.
         scene talk. cast(host, 1, 1). cast(guest, 1, 1). start(a). closing([c]).
           a -> b :: a(guest, _) says hello([protocol = p]) to a(host, _).  a -> b :: a(guest, _) says shout([protocol = p]) to a(host, _).
           b -> c :: a(host, _) says welcome to a(guest, G) if {guard}.  b -> c :: a(host, _) says bye to a(guest, _).
         transition go is and. entry -> go :: a(host, H), a(guest, G). go -> new(talk) :: a(host, H), a(guest, G).
         transition out is xor. talk -> out :: a(host, X) ; a(guest, X). out -> exit :: a(host, X) ; a(guest, X)."
    );
    let specification = "converse-function [p] Initiator: hello(#H); permitted #H, welcome(#G) or bye(#G);
        protocol-semantics [p] [hello] G := S; H := R; [welcome] terminate; [bye] terminate; speech-act-semantics [hello] C";
    let scenario = "agent h plays host. agent g plays guest. bound :: not(instance(talk, 2)).
        sometimes polite :: said(g, hello(_), _), said(h, welcome, _). sometimes rude :: said(g, shout(_), _), said(h, welcome, _).";
    vec![file("a.ei", &institution), file("a.acl", specification), file("a.scenario", scenario)]
}

#[test]
fn a_guard_reads_the_reputation_that_an_acl_keeps() {
    let verdicts = |guard| ["polite", "rude"].map(|name| holds(&verify(&club(guard)), name) == Some(true));
    assert_eq!(verdicts("reputation(G, offences, 0)"), [true, false]);
    assert_eq!(verdicts("reputation(G, offences, 1)"), [false, true]);
    let alone = project::check(&club("reputation(G, offences, 0)")[..1]);
    assert!(alone.iter().any(|it| it.is_error() && it.message.contains("kept by an ACL")));
}

#[test]
fn a_cast_with_no_script_comes_in_speaks_and_goes() {
    for (name, said) in [("typed-auction", "says `sold("), ("outranks", "says `ask(steer)")] {
        let report = run_with(&example(name), Options::default());
        let told = String::from_iter(report.steps.iter().map(|step| &*step.sentence));
        assert_has(&told, said);
        assert_eq!((report.verdict.outcome, told.matches("leaves the institution").count()), (Outcome::Completed, 3));
    }
}

#[test]
fn an_institution_with_neither_says_how_to_begin() {
    let report = run_with(&example("typed-auction")[..1], Options::default());
    assert_has(
        &report.verdict.remarks[0].text,
        "add a `.scenario` file with a cast, such as `agent ann plays seller.`",
    );
}

#[test]
fn lcc_agents_stay_related_once_they_have_finished() {
    let findings = verify_lcc(
        "relation leads(chair, member). a(chair, C) :: ok <= a(member, M) <- leads(C, M). a(member, M) :: ok => a(chair, _).
         agent ann plays chair. agent ben plays member. eventually heard :: finished(ann), finished(ben), findall(A-B, leads(A, B), [_, _]).",
    );
    assert_eq!(holds(&findings, "heard"), Some(true));
}

#[test]
fn a_cast_that_gets_nowhere_is_not_said_to_have_completed() {
    for name in ["movie-outing", "two-auctions"] {
        let files = Vec::from_iter(example(name).into_iter().filter(|file| !file.name.ends_with(".script")));
        let report = run_with(&files, Options::default());
        assert!(report.verdict.outcome != Outcome::Completed && report.step_count < 500, "{name}");
    }
}
