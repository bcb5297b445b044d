//! A project with no LCC agents is searched in cells, and forgets what has ended. That changes no move and no verdict.

use std::collections::BTreeSet;

use analysis::verification::Verification;
use api::File;
use api::verification::Scope;

use crate::dice::for_all;
use crate::search::*;
use crate::shortcuts::gist;
use crate::societies::KINDS;
use crate::support::*;
use crate::variations;

fn start(files: &[File], max_states: usize) -> Verification {
    let scope = Scope { max_states, reduces: false, ..Scope::default() };
    Verification::new(files, scope).unwrap_or_else(|problems| panic!("{problems:#?}\n{}", told(files)))
}

#[track_caller]
fn audit(files: &[File], runs: u64, length: usize) -> usize {
    start(files, 1).audit(runs, length).unwrap_or_else(|why| panic!("{why}\n{}", told(files)))
}

#[test]
fn each_state_of_a_generated_project_has_the_models_own_moves() {
    for (kind, generate) in KINDS {
        let (count, mut states) = (variations::count(35), 0);
        for_all(count, generate, |files| states += audit(&files, 4, 60));
        println!("{kind}: audited {states} states");
        assert!(states as u64 > 20 * count, "the runs of {kind} had only {states} states");
    }
}

#[test]
fn each_state_of_an_example_has_the_models_own_moves() {
    for name in
        ["fish-market", "movie-outing", "supply-network", "two-auctions", "auction-flaws", "sentinel", "authority"]
    {
        let mut files = example(name);
        assert!(audit(&files, 4, 100) >= 4, "{name}");
        files.retain(|file| !file.text.contains("bound ::"));
        audit(&files, 4, 100);
    }
}

/// Each has what generated projects seldom do: a state in which one of the conditions for leaving something out is needed.
#[test]
fn each_state_has_the_models_own_moves_where_a_shortcut_would_be_wrong() {
    let acl = |rules: &str, meanings: &str, script: &str, scenario: &str| {
        let specification = format!(
            "converse-function [p] Initiator: open(#B); {rules} protocol-semantics [p] [open] A := S; B := R; {meanings}
             speech-act-semantics [open] C"
        );
        let script = format!("ann, ben, open, {{protocol=p}}, 2\n{script}");
        asking(vec![file("a.acl", &specification), file("a.script", &script)], scenario)
    };
    let house = |door: &str, specification: &str, scenario: &str| {
        let charter = format!(
            "institution house. role guest. property open = no.
             scene room. cast(guest, 1, 2). start(a). closing([z]). leaving(guest, [a]).
             a -> a :: a(guest, _) says open([protocol = p]) to all(guest) do set(open, yes).
             a -> a :: a(guest, _) says plain to all(guest). a -> z :: a(guest, _) says bye to all(guest).
             transition in is xor. entry -> in :: a(guest, G). in -> new(room) :: a(guest, G) {door}.
             transition out is xor. room -> out :: a(guest, G). out -> exit :: a(guest, G)."
        );
        let files = [file("a.ei", &charter), file("a.acl", specification)];
        asking(
            files.into_iter().filter(|it| !it.text.is_empty()).collect(),
            &format!("{scenario} agents 2 play guest."),
        )
    };
    let protocol = "converse-function [p] Initiator: open(#B); permitted #A, bye(null);
        protocol-semantics [p] [open] A := S; [bye] A := S; speech-act-semantics [open] C";
    let projects = [
        // One guest's words let another through, and then its leaving does.
        house("if G = guest1 ; get(open, yes)", "", ""),
        house("if G = guest1 ; not(plays(guest1, _))", "", ""),
        // The conversation of a closed instance still gives a turn that a property can see.
        house("", protocol, "sometimes turn :: permitted(guest1, bye)."),
        // A conversation with no protocol goes on after `terminate`.
        house("", "speech-act-semantics [plain] if #m = 1 then p.obliged S, pay; m := #n; n := 1; terminate", ""),
        // One tick evicts an agent in one conversation, and finds it late in the next.
        acl(
            "obliged #A, pay(#B) by #due; permitted #A, chat(#B);",
            "[pay] terminate; [chat] due := 0;",
            "ann, cat, open, {protocol=p}, 1\nann, dan, open, {protocol=p}, 3",
            "clock(3). sentinel([evict(1)]).",
        ),
        // The same where an institution decides which conversation comes first.
        house(
            "",
            &protocol
                .replace("permitted #A, bye(null)", "obliged #A, bye(null) by #due; permitted guest2, plain(null)")
                .replace("[bye]", "due := #time + 8; [plain] A := #A; [bye]"),
            "clock(forever). sentinel([evict(1)]). sometimes turn :: permitted(guest2, plain).",
        ),
        // A pattern looks at propositions that no rule names.
        acl(
            "permitted #A, ask(#B) or agree(#B);",
            "[ask] desire S R, help; [agree] know R, ready; domain-constraints [d] if desire ?X ?Y, ?Z and know ?Y, ready then p.obliged ?Y, ?Z;",
            "",
            "",
        ),
    ];
    projects.iter().for_each(|files| assert!(audit(files, 80, 70) > 40));
}

#[test]
fn the_two_largest_institutions_have_all_their_verdicts() {
    for (name, failing) in [("fish-market", &["no_violation"][..]), ("movie-outing", &[])] {
        let findings = verify(&example(name));
        for (property, holds) in verdicts(&findings) {
            assert_eq!(holds, Some(!failing.contains(&property)), "{property} in {name}");
        }
    }
}

#[test]
fn generated_projects_have_the_plain_searchs_verdicts() {
    for (kind, generate) in KINDS {
        let (count, mut compared, mut seen) = (variations::count(25), 0, BTreeSet::new());
        for_all(count, generate, |files| {
            let mut verification = start(&files, usize::MAX);
            while verification.counts().states < 1_000 && verification.advance() {}
            if verification.counts().states >= 1_000 {
                return;
            }
            let findings = finish(verification);
            let plain = finish(Verification::plain(&files, Scope { reduces: false, ..Scope::default() }).unwrap());
            assert_eq!(gist(&findings), gist(&plain), "{}", told(&files));
            findings.results.iter().flat_map(|answer| &answer.run).for_each(|run| _ = replayed(&files, run));
            seen.extend(findings.results.iter().filter_map(|it| Some((format!("{:?}", it.question), it.holds?))));
            compared += 1;
        });
        println!("{kind}: compared {compared}");
        assert!(compared > count / 12, "only {compared} of {kind} were small enough");
        assert!(seen.len() >= 10, "each kind of property should hold and fail in {kind}: {seen:?}");
    }
}
