//! Where a search starts, what it makes of the script, and projects with nothing to try.

use analysis::simulation::Simulator;
use analysis::verification::Verification;
use api::verification::{Findings, Scope, Start};
use api::{File, FileKind, Options};
use project::check;

use crate::search::*;
use crate::support::*;

fn of_kind(name: &str, kinds: &[FileKind]) -> Vec<File> {
    example(name).into_iter().filter(|file| kinds.contains(&FileKind::of(&file.name).unwrap())).collect()
}

fn auction() -> Vec<File> {
    of_kind("table1", &[FileKind::Acl, FileKind::Script])
}

fn from(files: &[File], steps: usize) -> Findings {
    finish(
        Verification::new(files, Scope { from: Some(Start { steps, ..Start::default() }), ..Scope::default() })
            .unwrap(),
    )
}

#[test]
fn properties_are_judged_from_the_scripts_first_act_and_a_bound_only_after_it() {
    let claims = "bound :: fail. always priced :: variable(6, price, _). always not_free :: not(permitted(_, accept)).
        sometimes bob_may_bid :: permitted('Bob', accept). eventually raised :: variable(6, price, 43).
        whenever ends :: permitted('Bob', accept) leads_to committed('Pat', _).
        whenever not_sold :: permitted('Bob', accept) leads_to committed('Bob', _).";
    let files = asking(auction(), claims);
    let findings = assert_as_named(&files);
    assert_eq!(run_for(&files, &findings, "not_free").step_count, 2);
    assert_has(&answer(&findings, "not_sold").detail.as_ref().unwrap().text, "From step 2 on");
}

#[test]
fn where_nothing_follows_the_script_the_verdicts_say_so() {
    let findings = verify(&auction());
    for answer in &findings.results {
        assert!(answer.within.script && !answer.sentence.to_lowercase().contains("no run"), "{answer:?}");
        assert_has(&answer.sentence, "Only the script's run was tried");
    }
    assert_eq!(findings.opening_act, Some(2));
}

#[test]
fn the_first_example_is_searched_from_its_opening_act() {
    let files = example("table1");
    let findings = verify(&files);
    let last = run_for(&files, &findings, "has_buyer").steps.pop().unwrap();
    assert!(last.social.unwrap().persistent.iter().any(|it| it.contains("null, buy")));
}

#[test]
fn a_search_goes_on_from_any_step_and_says_so() {
    let files =
        lcc("a(s, S) :: (x => a(r, _) or y => a(r, _)) then z => a(r, _). a(r, R) :: _ <= a(s, _) then a(r, R).
        always no_y :: not(sent(s, y, r)).");
    assert_eq!(holds(&from(&files, 0), "no_y"), Some(false));
    let sentence = "`no_y` holds in the runs that go on from step 1.";
    assert_eq!(answer(&from(&files, 1), "no_y").sentence, sentence);
    assert_eq!(answer(&verify(&asking(files.clone(), "verify_from(1).")), "no_y").sentence, sentence);
    assert_has(&from(&files, 99).lack.unwrap().remark.text, "the run stops after 4 steps");
    assert_has(&from(&auction(), 1).lack.unwrap().remark.text, "Search from step 2");
}

#[test]
fn a_project_with_nothing_to_try_gets_no_verdicts_and_a_fix_that_works() {
    for files in [of_kind("table1", &[FileKind::Acl]), of_kind("lending-desk", &[FileKind::Institution])] {
        let findings = verify(&files);
        assert_eq!(
            (findings.results.len(), &findings.lack),
            (0, &Simulator::new(&files, Options::default()).unwrap().lack)
        );
        let mended = findings.lack.unwrap().remedy.unwrap().apply(&files);
        let findings = finish(Verification::new(&mended, Scope { max_states: 200, ..Scope::default() }).unwrap());
        assert!(findings.lack.is_none() && !findings.results.is_empty(), "{mended:?}");
    }
}

#[test]
fn the_suggested_property_fits_every_example_that_has_none() {
    let (scope, mut made) = (|| Scope { max_states: 200, ..Scope::default() }, 0);
    for files in example_names().iter().map(|name| example(name)) {
        let Some(suggestion) = finish(Verification::new(&files, scope()).unwrap()).suggestion else { continue };
        let asked = suggestion.apply(&files);
        assert_eq!(check(&asked).len(), check(&files).len(), "{suggestion:?}");
        assert_eq!(finish(Verification::new(&asked, scope()).unwrap()).suggestion, None);
        made += asked.len() - files.len();
    }
    assert!(made > 0, "some example should need a new file");
}

#[test]
fn a_project_that_never_uses_time_hears_nothing_of_it() {
    let files = [
        read("tests/mistakes/log-without-opener/p.acl".as_ref()),
        file("log.script", "a, b, ask, {protocol=p}, 1\na, b, tell, null, 1"),
    ];
    let findings = verify(&files);
    assert!(findings.gaps.is_empty() && findings.caveats.iter().all(|it| !it.contains("time")), "{findings:?}");
}
