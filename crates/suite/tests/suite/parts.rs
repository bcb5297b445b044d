//! Published parts.

use api::{File, Options};

use crate::search::*;
use crate::support::*;

fn using(part: &str, script: &str) -> Vec<File> {
    vec![file("a.scenario", &format!("use {part}.")), file("a.script", script)]
}

/// The folder has each part as it was first released.
#[test]
fn a_released_part_never_changes() {
    for released in entries("tests/golden-parts").iter().map(|path| read(path)) {
        let name = released.name.trim_end_matches(".acl");
        assert!(project::PARTS.contains(&(name, &released.text)), "{name}");
    }
    assert_eq!(entries("tests/golden-parts").len(), project::PARTS.len(), "copy a new part there");
}

#[test]
fn each_protocol_always_comes_to_one_of_its_results() {
    for (part, opening, results) in [
        ("fipa_request", "Ben, request, {protocol=fipa_request, action=go}", &["done", "failed", "refused"][..]),
        ("fipa_query", "Ben, query_if, {protocol=fipa_query, question=rain}", &["done", "failed", "refused"]),
        (
            "fipa_contract_net",
            "{Ben,Cy}, cfp, {protocol=fipa_contract_net, task=go}",
            &["done", "failed", "refused", "rejected"],
        ),
    ] {
        let files = using(part, &format!("Ann, {opening}, 1"));
        assert_eq!(project::check(&files), [], "{part}");
        let asked =
            String::from_iter(results.iter().map(|it| format!("sometimes is_{it} :: variable(1, result, {it}). ")));
        let findings = verify(&asking(files, &(asked + "eventually ends :: variable(1, result, _).")));
        assert!(verdicts(&findings).values().all(|it| *it == Some(true)), "{part}: {:?}", verdicts(&findings));
    }
}

#[test]
fn the_lowest_proposal_is_the_one_to_accept() {
    let script = |winner| {
        format!(
            "Ann, {{Ben,Cy}}, cfp, {{protocol=fipa_contract_net, task=go}}, 1\nBen, Ann, propose, 9, 1\nCy, Ann, propose, 4, 1\nAnn, {winner}, accept_proposal, null, 1"
        )
    };
    let count = |winner| violations(&run_with(&using("fipa_contract_net", &script(winner)), Options::default())).len();
    assert_eq!([count("Cy"), count("Ben")], [0, 1]);
}

#[test]
fn the_acts_express_attitudes() {
    let files = using("fipa_acts", "Ann, Ben, request, go, 1\nBen, Ann, agree, go, 1\nBen, Ann, inform, done(go), 1");
    let asked = "eventually all :: expressed('Ann', desires('Ben', go)), expressed('Ben', intends('Ben', go)), expressed('Ben', believes(done(go))).";
    assert_eq!(holds(&verify(&asking(files, asked)), "all"), Some(true));
}

#[test]
fn a_clash_names_the_part_and_the_file() {
    let files = [using("fipa_acts", ""), vec![file("mine.acl", "speech-act-semantics [inform] know S C")]].concat();
    assert_has(&project::check(&files)[0].message, "`use fipa_acts` and mine.acl both have this block `[inform]`");
    assert_has(&project::check(&using("fipa_act", ""))[0].message, "no such published part");
}
