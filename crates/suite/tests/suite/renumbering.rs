//! Closed instances are forgotten beside LCC agents, unless the agents could tell.

use std::collections::BTreeSet;

use api::File;

use crate::dice::{Dice, for_all};
use crate::search::*;
use crate::support::*;
use crate::variations;
use crate::verified_layers::REVOLVING_DOOR;

const ENTER: &str = "null <- do(access([guest])) and do(join(guest)) and do(leave(entry, door)) and
    do(select(door, [new(room) as guest])) then null <- inside(I)";
const LEAVE: &str = "null <- do(leave(I, out)) and do(select(out, [exit as guest]))";

fn inn(agents: &str, scenario: &str) -> Vec<File> {
    asking(vec![file("a.ei", REVOLVING_DOOR), file("a.lcc", agents), file("a.script", "start([]).")], scenario)
}

/// Each guest remembers the number of its last room, so at no time is every closed number free.
fn regulars(test: &str) -> String {
    format!(
        "a(guest, G) :: a(regular(none), G).
         a(regular(Last), G) :: {ENTER} then null <- {test} then bye => a(guest, []) in I then {LEAVE} then a(regular(I), G)."
    )
}

#[test]
fn agents_who_open_a_scene_again_for_ever_make_few_states() {
    let scenario = "agents 2 play guest. sometimes third :: get(visits, 3). always not_twice :: not(get(visits, 2)).";
    let files = inn(&regulars("I \\== Last"), scenario);
    let findings = verify_if_small(&files, 20_000).expect("the search ends");
    assert_eq!((holds(&findings, "no_deadlock"), &findings.gaps[..]), (Some(true), &[][..]));
    assert_as_named(&files);
}

#[test]
fn an_agent_who_can_tell_the_numbers_sees_the_real_ones() {
    let tells = ["I < 4", "I \\= 4", "I @< 4", "not(length([_, _, _, _], I))", "f(I) =.. [f, N] and N < 4", "low(I)"];
    for test in tells {
        let files = inn(&(regulars(test) + " low(1). low(2). low(3)."), "agent ann plays guest.");
        assert_eq!(holds(&verify(&files), "no_deadlock"), Some(false), "{test}");
    }
}

/// Guests who come a few times, so that the search also ends where the numbers count.
fn generate(dice: &mut Dice) -> Vec<File> {
    let steps = [
        "null",
        "null <- assert(was(I))",
        "(null <- was(J) and not(instance(_, J)) and retract(was(J)) and assert(tidied) or null)",
        "(null <- instance(room, J) and J \\== I and assert(met(J)) else null)",
        "(null <- met(J) and was(J) and assert(odd) else null)",
        "(null <- met(J) and instance(_, J) and assert(still) else null)",
        "(null <- I == Last and assert(odd) else null)",
        "(null <- inside(Last) and assert(odd) else null)",
        "(null <- sort([I, Last], [I, _]) and assert(odd) else null)",
        "(null <- I > 2 and assert(odd) else null)",
        "(null <- I = 3 and assert(odd) else null)",
        "(bye => a(guest, []) in Last else null)",
    ];
    let [early, late, after] = [(); 3].map(|()| dice.pick(&steps));
    let (cast, visits) = dice.pick(&[("agent ann plays guest.", "[a, a, a]"), ("agents 2 play guest.", "[a, a]")]);
    let agents = format!(
        "a(guest, G) :: a(regular(none, {visits}), G).
         a(regular(_, []), G) :: null <- assert(home).
         a(regular(Last, [_ | Visits]), G) :: {ENTER} then {early} then bye => a(guest, []) in I then {late} then {LEAVE}
           then {after} then a(regular(I, Visits), G)."
    );
    let asked = ["odd", "tidied", "still", "home"].map(|fact| format!("sometimes {fact} :: knows(_, {fact})."));
    let mut files = inn(&agents, &format!("{cast} {} eventually twice :: get(visits, 2).", asked.join(" ")));
    files.extend((dice.below(3) == 2).then(|| file("a.acl", "speech-act-semantics [bye] gone := yes")));
    files
}

#[test]
fn forgetting_changes_no_verdict() {
    let (mut smaller, mut seen) = (0, BTreeSet::new());
    for_all(variations::count(15), generate, |files| {
        let mut numbered = files.clone();
        numbered.push(file("z.scenario", "sometimes numbered :: instance(_, I), I > 0."));
        let (Some(findings), Some(real)) = (verify_if_small(&files, 30_000), verify_if_small(&numbered, 30_000)) else {
            return;
        };
        let mut expected = verdicts(&real);
        expected.remove("numbered");
        assert_eq!(verdicts(&findings), expected, "{}", told(&files));
        findings.results.iter().flat_map(|answer| &answer.run).for_each(|run| _ = replayed(&files, run));
        smaller += usize::from(findings.counts.states < real.counts.states);
        seen.extend(findings.results.iter().map(|answer| (answer.name.clone(), answer.holds)));
    });
    assert!(smaller > 0);
    assert!(
        ["odd", "tidied"]
            .iter()
            .all(|it| [true, false].iter().all(|holds| seen.contains(&((*it).into(), Some(*holds)))))
    );
}
