//! Exports, read back by libraries. `tests/exports.spec.ts` gives them to Mermaid, LaTeX and librsvg.

use std::collections::{BTreeMap, BTreeSet};

use api::{ExportError, File, Format, Options, Setup};
use export::export;
use serde::Deserialize;
use serde_json::Value;

use crate::support::*;

fn exported(files: Vec<File>, format: Format) -> String {
    export(&Setup { files, ..Setup::default() }, format).unwrap().text
}

#[derive(Deserialize)]
struct Step {
    kind: String,
    agent: String,
    subject: String,
    violation: bool,
}

/// The forms of expression that ADR-015 allows, of which a bare number is no longer one.
fn is_expression(value: &Value) -> bool {
    let all = |items: &Value| items.as_array().is_some_and(|items| items.iter().all(is_expression));
    let Value::Object(fields) = value else { return value.is_string() || value.is_boolean() || all(value) };
    match Vec::from_iter(fields.iter().map(|(name, value)| (name.as_str(), value)))[..] {
        [("#bigint", digits)] => digits.as_str().is_some_and(|digits| digits.parse::<i128>().is_ok()),
        [("#set", members)] => all(members),
        [("#map", pairs)] => {
            all(pairs) && pairs.as_array().unwrap().iter().all(|pair| pair.as_array().unwrap().len() == 2)
        }
        ref record => record.iter().all(|(name, value)| !name.starts_with('#') && is_expression(value)),
    }
}

#[test]
fn every_examples_trace_follows_the_itf_description() {
    for name in example_names() {
        let trace: Value = serde_json::from_str(&exported(example(&name), Format::Itf)).unwrap();
        let (vars, states) = (trace["vars"].as_array().unwrap(), trace["states"].as_array().unwrap());
        assert_eq!(states.len(), run_with(&example(&name), Options::default()).step_count + 1);
        for (index, state) in states.iter().enumerate() {
            assert_eq!((&state["#meta"]["index"], state.as_object().unwrap().len()), (&index.into(), vars.len() + 1));
            assert!(vars.iter().all(|name| is_expression(&state[name.as_str().unwrap()])), "{name}: {state}");
        }
    }
}

#[test]
fn informal_systems_library_reads_a_social_state() {
    #[derive(Deserialize)]
    struct State {
        step: Step,
        time: u64,
        variables: BTreeMap<String, String>,
        persistent: BTreeSet<String>,
    }
    let trace = itf::trace_from_str::<State>(&exported(example("table1"), Format::Itf)).unwrap();
    let (fifth, last) = (&trace.states[5].value, &trace.states.last().unwrap().value);
    assert_eq!((&*fifth.step.agent, fifth.time, &*fifth.variables["price"]), ("Joe", 36, "43"));
    assert!(last.persistent.contains("obliged Joe, sell(book,Pat,43)") && !last.step.violation);
}

#[test]
fn informal_systems_library_reads_mail() {
    #[derive(Deserialize)]
    struct State {
        step: Step,
        mail: BTreeMap<String, Vec<Letter>>,
    }
    #[derive(Deserialize)]
    struct Letter {
        message: String,
    }
    let files = vec![file("a.lcc", r#"a(p, A) :: '"<script>\\' => a(q, B). a(q, B) :: _ <= a(p, A)."#)];
    let trace = itf::trace_from_str::<State>(&exported(files, Format::Itf)).unwrap();
    let [start, sent, taken] = [0, 1, 2].map(|index| &trace.states[index].value);
    assert_eq!([&start.step.kind, &sent.step.kind, &sent.step.subject], ["start", "send", r#"'"<script>\\'"#]);
    assert_eq!((&sent.mail["q"][0].message, taken.mail["q"].len()), (&sent.step.subject, 0));
}

#[test]
fn no_csv_field_starts_a_formula() {
    let text = "a(p, A) :: '=1+1' => a(q, B) then -1 => a(q, B). a(q, B) :: _ <= a(p, A) then _ <= a(p, A).
                agent '=cmd()' plays p. agent '@x' plays q.";
    let table = exported(vec![file("a.lcc", text)], Format::Csv);
    let records: Vec<_> = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!(records[0], vec!["1", "send", "'=cmd()", "'@x", "'=1+1'"]);
    assert!(records.iter().flatten().all(|field| !field.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn a_run_of_no_steps_exports() {
    for format in Format::ALL {
        for script in ["", "time 3"] {
            assert!(exported(vec![example("query").remove(0), file("a.script", script)], format).ends_with('\n'));
        }
    }
}

#[test]
#[ignore = "slow, so only `scripts/test --full` runs it"]
fn an_export_stops_at_its_limit() {
    let text = "a(p, A) :: L => a(q, B) <- findall(X, between(1, 2000, X), L) then a(p, A). a(q, B) :: null.";
    let Err(message @ ExportError::TooLarge { .. }) =
        export(&Setup { files: vec![file("a.lcc", text)], ..Setup::default() }, Format::Itf)
    else {
        panic!("each state holds all the unread mail, so the trace is too large");
    };
    assert_has(&message, "limit of 64 MB");
}
