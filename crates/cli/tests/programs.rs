//! Programs in agents' seats, as processes.

#[allow(dead_code)]
mod support;

use std::fs;

use serde_json::{Value, json};
use support::{assert_says, colloquy_words, folder_of};

const ROOT: &str = "../..";
const TOURNAMENT: [&str; 2] = ["examples/sealed-bid-auction/sealed.lcc", "programs/tournament.scenario"];
const ANN: &str = "ann=python3 programs/bidder.py 44";

fn tournament(verb: &str, words: &[&str], input: &str) -> (i32, String) {
    colloquy_words(ROOT, &[&[verb][..], &TOURNAMENT, words].concat(), input)
}

fn python(agent: &str, code: &str) -> String {
    format!("{agent}=python3 -c '{code}'")
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|_| panic!("{text}"))).collect()
}

fn typed(answers: &[Value]) -> String {
    String::from_iter(answers.iter().map(|it| format!("{it}\n")))
}

#[test]
fn two_programs_bid_and_their_link_replays_without_them() {
    let (status, text) =
        tournament("run", &["--json", "--program", ANN, "--program", "bob=python3 programs/bidder.py 47"], "");
    let report = &lines(&text)[0];
    let messages = Vec::from_iter(report["steps"].as_array().unwrap().iter().filter_map(|it| it["message"].as_str()));
    assert_eq!((status, messages.last()), (0, Some(&"sold(bob,44)")));

    let snapshot = share::read_link(report["link"].as_str().unwrap()).unwrap();
    let run = api::Replay { options: snapshot.moment.options, choices: snapshot.moment.choices };
    let replayed = api::json::report(&session::replay(&snapshot.files, &run, api::Trace::WithStates).unwrap());
    assert_eq!((&replayed["steps"], &replayed["outcome"]), (&report["steps"], &json!("completed")));
    assert!(!format!("{run:?}{:?}", snapshot.files).contains("python"));
}

#[test]
fn a_seat_is_told_nothing_of_the_other_bids_and_may_try_again_after_a_refusal() {
    let answers = [
        json!({ "turn": 1, "move": 0 }),
        json!({ "turn": 2, "move": 9 }),
        json!({ "turn": 1, "move": 0 }),
        json!({ "turn": 2, "move": 0, "values": { "V": "3(" } }),
        json!({ "turn": 2, "move": 0, "values": { "V": "60" } }),
        json!({ "turn": 3, "move": 0 }),
        json!({ "turn": 4, "move": 0 }),
    ];
    let (status, text) = tournament("run", &["--play", "bob", "--json", "--program", ANN], &typed(&answers));
    let told = lines(&text);
    assert_eq!((status, &told.last().unwrap()["outcome"]), (0, &json!("completed")), "{text}");
    assert_eq!(told.iter().filter(|it| it["type"] == "refused").count(), 3, "{text}");
    assert_eq!(
        (&told[1]["questions"][0]["goal"], &told[1]["questions"][0]["fields"]),
        (&json!("offer(V)"), &json!(["V"]))
    );
    assert!(text.contains("sold(bob,44)") && !text.contains("bid(44)") && !text.contains("bid(20)"), "{text}");
}

#[test]
fn a_seat_in_an_acl_composes_an_act() {
    let answer = json!({ "turn": 1, "act": { "to": ["Joe"], "performative": "accept", "content": "price=41", "conversation": "1" } });
    let (_, text) = colloquy_words(ROOT, &["run", "examples/table1", "--play", "Bob", "--json"], &typed(&[answer]));
    let told = lines(&text);
    assert_eq!(told[0]["composes"], "act");
    assert!(told[1]["type"] != "refused" && told[1]["seen"].to_string().contains("price=41"), "{text}");
}

#[test]
fn a_seat_in_an_institution_is_offered_operations_though_the_script_never_names_it() {
    let words = ["run", "examples/lending-desk", "--play", "rita", "--json", "--seed", "3"];
    let (_, text) = colloquy_words(ROOT, &words, &typed(&[json!({ "turn": 1, "move": 0 })]));
    let told = lines(&text);
    assert_eq!((&told[0]["composes"], &told[0]["moves"][0]["kind"]), (&json!("operation"), &json!("operation")));
    let made = &told[0]["moves"][0]["operation"];
    assert!(told[1]["seen"].as_array().unwrap().iter().any(|step| step["operation"] == *made), "{text}");
    assert_says(colloquy_words(ROOT, &words[..5], ""), 2, "`rita` has no part in the script");
}

#[test]
fn a_program_that_misbehaves_is_named() {
    for (code, words) in [
        ("import time; time.sleep(60)", "gave no answer in 2 s"),
        ("raise SystemExit(7)", "ended before the run did (exit status: 7)"),
        ("while True: print(\"x\" * 4096, end=\"\")", "wrote a line of more than a megabyte"),
        ("while True: print(\"hello\")", "`hello` is no answer"),
    ] {
        let (status, text) =
            tournament("run", &["--turn-timeout", "2", "--program", ANN, "--program", &python("bob", code)], "");
        assert!(text.contains("The program for bob") && !text.contains("The program for ann"), "{text}");
        assert_says((status, text), 1, words);
    }
}

#[test]
fn a_program_spoils_only_its_own_runs() {
    let folder = folder_of(&[("count", "")]);
    let count = folder.path().join("count");
    // Every second start of it fails.
    let code = format!(
        "import os, runpy; file = os.open({count:?}, os.O_WRONLY | os.O_APPEND); os.write(file, b\".\"); \
         os.lseek(file, 0, os.SEEK_CUR) % 2 and runpy.run_path(\"programs/bidder.py\")"
    );
    let (_, text) =
        tournament("simulate", &["--runs", "6", "--json", "--program", ANN, "--program", &python("bob", &code)], "");
    let study: Value = serde_json::from_str(text.lines().next().unwrap()).unwrap();
    let runs = |name: &str| {
        let outcomes = study["simulations"][0]["outcomes"].as_array().unwrap().iter();
        outcomes.filter(|it| it["name"] == name).map(|it| it["runs"].as_u64().unwrap()).sum::<u64>()
    };
    assert_eq!((runs("completed"), runs("error"), fs::read(count).unwrap().len()), (3, 3, 6), "{text}");
}

#[test]
fn a_command_has_no_shell() {
    let folder = folder_of(&[]);
    let made = folder.path().join("made");
    let program = format!("bob=python3 -c pass > {0} ; touch {0}", made.display());
    assert_says(tournament("run", &["--program", &program], ""), 1, "ended before the run did");
    assert!(!made.exists());
}

#[test]
fn a_seat_that_cannot_be_filled_is_refused() {
    assert_says(tournament("run", &["--program", "zed=python3"], ""), 2, "no agent called `zed`");
    assert_says(tournament("run", &["--program", "bob=no-such-program"], ""), 2, "start `no-such-program` for bob");
    assert_says(tournament("run", &["--program", ANN, "--program", ANN], ""), 2, "two players");
}
