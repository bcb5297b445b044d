//! Whole projects against results worked out from the papers. Each may list an outcome, sends, facts, steps and verdicts.

use api::{File, Options, Problem, Severity, json};
use project::check;
use serde_json::{Map, Value, json};

use crate::messages::fixed;
use crate::search::{verdicts, verify};
use crate::support::*;

#[test]
fn cases_run_as_expected() {
    for folder in entries("tests/cases") {
        let wanted = serde_json::from_str(&read(&folder.join("expected.json")).text).unwrap();
        expect(&project(&folder), &wanted, name_of(&folder));
    }
}

#[test]
fn examples_are_clean_and_run_as_expected() {
    for name in example_names() {
        // Any real institution has somewhere to wait, and so draws warnings.
        let is_expected = |it: &Problem| it.severity == Severity::Warning && it.place.file.ends_with(".ei");
        assert_eq!(check(&example(&name)).iter().find(|problem| !is_expected(problem)), None, "{name}");
        expect(&example(&name), &expectations(&name), &name);
    }
}

#[test]
fn an_example_that_teaches_errors_runs_after_a_click_on_each_in_any_order() {
    /// Returns in how many orders the problems can be fixed.
    fn orders(files: &[File], clicks: usize, steps: &Value) -> usize {
        let problems = check(files);
        assert_eq!(problems.len(), clicks, "{problems:#?}");
        if clicks == 0 {
            assert_eq!(json::report(&run_with(files, Options::default()))["steps"], *steps);
            return 1;
        }
        problems.iter().map(|problem| orders(&fixed(files, &problem.fixes[0]), clicks - 1, steps)).sum()
    }
    let lessons = Vec::from_iter(all_example_names().into_iter().filter(|name| !example_names().contains(name)));
    assert!(!lessons.is_empty());
    for name in lessons {
        let wanted = expectations(&name);
        let mended = run_with(&example(wanted["becomes"].as_str().unwrap()), Options::default());
        let clicks = wanted["clicks"].as_u64().unwrap() as usize;
        assert_eq!(orders(&example(&name), clicks, &json::report(&mended)["steps"]), (1..=clicks).product::<usize>());
    }
}

#[test]
fn the_menu_lists_every_example() {
    let index: Vec<Value> = serde_json::from_str(&read("../../examples/index.json".as_ref()).text).unwrap();
    let mut listed: Vec<_> = index.iter().map(|entry| entry["name"].as_str().unwrap()).collect();
    listed.sort();
    assert_eq!(listed, all_example_names());
}

fn expect(files: &[File], wanted: &Value, name: &str) {
    let mut found = json::report(&run_with(files, Options { assume: wanted["assume"] == true, ..Options::default() }));
    (found["sends"], found["assume"]) = (sends_by_agent(&found["steps"]), wanted["assume"].clone());
    if !wanted["verdicts"].is_null() {
        found["verdicts"] = json!(verdicts(&verify(files)));
        assert_eq!(found["verdicts"], wanted["verdicts"], "{name}");
    }
    let count = |sends: &Value| sends.as_object().map(Map::len);
    assert!(wanted["sends"].is_null() || count(&wanted["sends"]) == count(&found["sends"]), "{name}");
    compare(wanted, &found, name);
}

fn sends_by_agent(steps: &Value) -> Value {
    let mut sends = Map::new();
    for step in steps.as_array().unwrap().iter().filter(|step| step["kind"] == "send") {
        let to: Vec<_> = step["to"].as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
        let own = sends.entry(step["agent"].as_str().unwrap()).or_insert(json!([]));
        own.as_array_mut().unwrap().push(format!("{}: {}", to.join(","), step["message"].as_str().unwrap()).into());
    }
    sends.into()
}

/// An object may have more keys than are wanted. Spaces do not count, nor does order within a social state.
fn compare(wanted: &Value, found: &Value, path: &str) {
    let plain = |value: &Value| value.to_string().replace(' ', "");
    match (wanted, found) {
        (Value::Object(wanted), _) => {
            wanted.iter().for_each(|(key, value)| compare(value, &found[key], &format!("{path}/{key}")));
        }
        (Value::Array(wanted), Value::Array(found)) => {
            assert_eq!(wanted.len(), found.len(), "{path}: {found:?}");
            let [mut wanted, mut found] = [wanted.clone(), found.clone()];
            if path.contains("/social/") {
                [&mut wanted, &mut found].into_iter().for_each(|set| set.sort_by_key(plain));
            }
            wanted.iter().zip(&found).zip(1..).for_each(|((a, b), number)| compare(a, b, &format!("{path}/{number}")));
        }
        _ => assert_eq!(plain(wanted), plain(found), "{path}"),
    }
}
