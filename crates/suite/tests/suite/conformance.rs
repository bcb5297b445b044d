//! What a log may look like, and what is said of it.

use analysis::conformance::{Checker, conform};
use api::conformance::Conformance;
use api::{File, Outcome, Trace};
use serde_json::{Value, json};

use crate::logged_runs::{conforms, log_of};
use crate::support::*;

const SHOP: &str = "a(buyer, B) :: order(Item) => a(shop, S) <- peer(shop, S) and wants(Item) then
  (ship(Item) <= a(shop, S) or sorry <= a(shop, S)).
a(shop, S) :: order(Item) <= a(buyer, B) then (ship(Item) => a(buyer, B) or sorry => a(buyer, B)) then a(shop, S).";

fn shop() -> Vec<File> {
    vec![file("a.lcc", SHOP), file("a.scenario", "agent s plays shop. agent b plays buyer.")]
}

fn read_log(files: &[File], text: impl AsRef<[u8]>) -> Result<Conformance, String> {
    conform(Checker::new(files, true).unwrap(), text.as_ref()).map_err(|error| error.to_string())
}

fn line(from: &str, to: &str, message: impl Into<Value>) -> Value {
    json!({ "from": from, "to": to, "message": message.into() })
}

fn bad_line(answer: &Conformance) -> Option<usize> {
    assert!(answer.conforms.is_some(), "{answer:?}");
    answer.stop.as_ref().map(|stop| stop.line)
}

fn table1_log() -> Vec<Value> {
    log_of(&example("table1"), &Default::default()).0
}

#[test]
fn it_says_who_broke_the_protocol_what_they_could_send_and_what_is_owed() {
    let answer = conforms(&shop(), &[line("b", "s", "order(tea)"), line("s", "b", "ship(rum)")]);
    let stop = answer.stop.as_ref().unwrap();
    assert_eq!((answer.conforms, answer.complete, stop.line, &*stop.agent), (Some(false), Some(false), 2, "s"));
    assert_eq!(Vec::from_iter(stop.could_send.iter().map(|it| &*it.message)), ["ship(tea)", "sorry"]);
    assert_eq!(answer.place().unwrap().line, 3);
    assert!(answer.owed.iter().any(|it| it.agent == "s"), "{answer:?}");
}

#[test]
fn a_log_that_stops_early_conforms_but_is_not_complete() {
    let log = [line("b", "s", "order(tea)"), line("s", "b", "sorry")];
    let answers = [1, 2].map(|length| conforms(&shop(), &log[..length])).map(|it| (it.conforms, it.complete));
    assert_eq!(answers, [(Some(true), Some(false)), (Some(true), Some(true))]);
}

#[test]
fn a_newcomer_of_any_name_takes_a_role_and_its_run_plays() {
    let names = ["cust-1", "0b0e7c1e-77aa-4c0e-9d3b-5a1f", "Zoë O'Hara", "7"];
    let orders = names.map(|name| line(name, "s", "order(tea)")).into_iter();
    let log = Vec::from_iter(orders.chain(names.into_iter().rev().map(|name| line("s", name, "ship(tea)"))));
    let answer = conforms(&shop(), &log);
    assert_eq!(bad_line(&answer), None);
    let playback = answer.playback.unwrap();
    let files = Vec::from_iter(shop().into_iter().chain(playback.cast));
    assert_eq!(sends(&session::replay(&files, &playback.run, Trace::Kept).unwrap()).len(), 8);
    assert_eq!(
        bad_line(&conforms(&shop(), &[line("cust-1", "s", "order(tea)"), line("s", "cust-2", "sorry")])),
        Some(2)
    );
}

#[test]
fn a_log_reads_the_same_however_it_was_saved() {
    for text in [
        "from,to,message\nb,s,order(tea)\ns,b,ship(tea)\n",
        "\u{feff}From;To;Message\r\nb;s;order(tea)\r\n\r\ns;b;ship(tea)",
        "message\tnote\tto\tfrom\norder(tea)\tx\ts\tb\nship(tea)\t\tb\ts\n",
        "from, to, message\nb, s, order(tea)\n\"s\",\"[\"\"b\"\"]\",\"ship(tea)\"\n",
        "\u{feff}{\"from\":\"b\",\"to\":[\"s\"],\"message\":{\"order\":\"tea\"},\"level\":3}\r\n\n\
         {\"from\":\"s\",\"to\":\"b\",\"message\":{\"name\":\"ship\",\"args\":[\"tea\"]}}",
    ] {
        let answer = read_log(&shop(), text).unwrap();
        assert_eq!((answer.messages, answer.complete), (2, Some(true)), "{text}");
    }
}

#[test]
fn the_order_of_an_objects_keys_does_not_matter() {
    let log = |second: &str| {
        let first = r#"{"from":"b","to":"s","message":{"order":{"what":"Tea, green","n":2}}}"#;
        format!(r#"{first}{}{{"from":"s","to":"b","message":{{"ship":{second}}}}}"#, '\n')
    };
    assert_eq!(bad_line(&read_log(&shop(), log(r#"{"n":2,"what":"Tea, green"}"#)).unwrap()), None);
    assert_eq!(bad_line(&read_log(&shop(), log(r#"{"n":3,"what":"Tea, green"}"#)).unwrap()), Some(2));
}

#[test]
fn a_log_that_cannot_be_read_gets_no_verdict() {
    let first = line("b", "s", "order(tea)");
    for (text, words) in [
        (format!("{first}\n{{\"from\": \"s\""), "2"),
        (format!("{first}\n{}", json!({ "from": "s", "message": "sorry" })), "`to`"),
        (format!("{first}\n{}", line("s", "b", "ship(")), "not a term"),
        ("from,message\nb,order(tea)".into(), "`from,to,message`"),
    ] {
        assert_has(&read_log(&shop(), &text).unwrap_err(), words);
    }
}

#[test]
fn a_message_goes_to_all_its_receivers_at_once() {
    let invite = |to: &[&str]| {
        conforms(&example("sealed-bid-auction"), &[json!({ "from": "joe", "to": to, "message": "invite" })])
    };
    let everyone = log_of(&example("sealed-bid-auction"), &Default::default()).0[0]["to"].clone();
    let mut everyone = Vec::from_iter(everyone.as_array().unwrap().iter().map(|it| it.as_str().unwrap()));
    everyone.reverse();
    assert_eq!((bad_line(&invite(&everyone)), bad_line(&invite(&everyone[1..]))), (None, Some(1)));
}

#[test]
fn an_act_that_is_not_permitted_does_not_conform() {
    let (files, mut log) = (example("table1"), table1_log());
    assert_eq!((log.len() > 3, bad_line(&conforms(&files, &log))), (true, None));
    log[2]["from"] = log[1]["from"].clone();
    log[2]["to"] = log[1]["to"].clone();
    let answer = conforms(&files, &log);
    assert_eq!((bad_line(&answer), json!(answer.stop.unwrap().agent)), (Some(3), log[1]["from"].clone()));
}

#[test]
fn an_institution_refuses_what_is_said_out_of_turn() {
    let files = example("lending-desk");
    assert_eq!(bad_line(&conforms(&files, &[line("rita", "cal", "borrow")])), None);
    assert_eq!(bad_line(&conforms(&files, &[line("rita", "cal", "close")])), Some(1));
}

#[test]
fn times_are_all_given_and_in_order_where_they_matter() {
    let files = [file(
        "a.lcc",
        "a(p, p) :: hi => a(q, q) then (ho <= a(q, q) or (after(3) then bye => a(q, q))).
        clock(forever).
        a(q, q) :: hi <= a(p, p) then (ho => a(p, p) or bye <= a(p, p)).",
    )];
    let log = |times: [&str; 2]| format!("from,to,message,time\np,q,hi,{}\np,q,bye,{}\n", times[0], times[1]);
    assert_eq!(bad_line(&read_log(&files, log(["1", "4"])).unwrap()), None);
    assert_eq!(bad_line(&read_log(&files, log(["1", "2"])).unwrap()), Some(3));
    assert_eq!(bad_line(&read_log(&files, log(["", ""])).unwrap()), None);
    assert_has(&read_log(&files, log(["4", "1"])).unwrap_err(), "in order of time");
    assert_has(&read_log(&files, log(["4", ""])).unwrap_err(), "every line");
}

#[test]
fn an_endless_search_for_silent_steps_is_unknown() {
    let text = "a(p, p) :: a(count(0), p).
        a(count(N), p) :: hi => a(q, q) <- N < 0 or a(count(M), p) <- M is N + 1.
        a(q, q) :: hi <= a(_, p).";
    let answer = conforms(&[file("a.lcc", text)], &[line("p", "q", "hi")]);
    assert_eq!((answer.conforms, answer.stop.map(|it| it.line)), (None, Some(1)));
}

#[test]
fn a_long_log_is_checked_to_its_end_but_not_played() {
    let sale = |n: usize| [line(&format!("c{n}"), "s", "order(tea)"), line("s", &format!("c{n}"), "sorry")];
    let log = Vec::from_iter((0..3_000).flat_map(sale).chain([line("s", "c0", "sorry")]));
    let answer = conforms(&shop(), &log);
    assert_eq!((bad_line(&answer), answer.playback), (Some(6_001), None));
}

#[test]
fn a_script_takes_quoted_names() {
    let renamed = |it: File| File { text: it.text.replace("Bob", "\"cust-1\"").replace("Pat", "'p 2'"), ..it };
    let report = run_with(&Vec::from_iter(example("table1").into_iter().take(2).map(renamed)), Default::default());
    assert_eq!((report.verdict.outcome, violations(&report).len()), (Outcome::Completed, 0));
    assert!(report.steps.iter().any(|step| step.peers == ["cust-1", "p 2"]));
}

fn picker(steps: &str) -> Vec<File> {
    let cast = "a(q, b) :: m(_) <= a(p, A) then a(q, b). banned(bad). agent b plays q. agent a plays p.";
    vec![file("a.lcc", &format!("a(p, A) :: null <- pick(X) {steps}. {cast}"))]
}

#[test]
fn a_test_of_a_value_that_the_log_has_not_shown_decides_nothing() {
    let log = |values: [&str; 2]| values.map(|it| line("a", "b", format!("m({it})")));
    for test in
        ["not(banned(X))", "atom(X)", "X \\== bad", "X \\= bad", "(X = bad -> fail ; true)", "Y = X and \\+ Y = bad"]
    {
        let early = picker(&format!("then m(hi) => a(q, b) <- {test} then m(X) => a(q, b)"));
        assert_eq!(["good", "bad"].map(|it| conforms(&early, &log(["hi", it])).conforms), [None; 2], "{test}");
    }
    let copied = picker("and assert(got(X)) then m(Y) => a(q, b) <- got(Y) then m(Z) => a(q, b) <- got(Z)");
    assert_eq!([["1", "1"], ["1", "2"]].map(|it| conforms(&copied, &log(it)).conforms), [Some(true), None]);
}

#[test]
fn a_value_is_tested_once_the_log_shows_it() {
    let files = picker("then m(hi) => a(q, b) then m(X) => a(q, b) <- not(banned(X))");
    let answer = |last: &str| conforms(&files, &[line("a", "b", "m(hi)"), line("a", "b", last)]);
    assert_eq!((bad_line(&answer("m(good)")), bad_line(&answer("m(bad)"))), (None, Some(2)));
    assert!(answer("m(good)").playback.is_some());
    let files = picker("then m(hi) => a(q, b) then m(X) => a(q, b)");
    assert_has(
        &conforms(&files, &[line("a", "b", "m(hi)"), line("a", "b", "no")]).summary,
        "could have sent `m(_)` to b.",
    );
}

#[test]
fn a_word_with_a_capital_is_a_name() {
    let log = |item: &str| [line("b", "s", "order(Tea)"), line("s", "b", format!("ship({item})"))];
    assert_eq!(["Tea", "Rum"].map(|it| bad_line(&conforms(&shop(), &log(it)))), [None, Some(2)]);
}

#[test]
fn a_log_that_names_none_of_the_cast_plays_without_it() {
    let log = "sep=,\nfrom,to,message\nj,x;y,invite\nx,j,bid(5)\n  \ny,j,bid(7)\nj,x;y,\"sold(y,5)\"";
    let playback = read_log(&example("sealed-bid-auction"), log).unwrap().playback.unwrap();
    let files = Vec::from_iter(example("sealed-bid-auction").into_iter().chain(playback.cast));
    let sent = sends(&session::replay(&files, &playback.run, Trace::Kept).unwrap());
    assert!(sent.len() == 4 && sent[3].contains("sold(y,5)"), "{sent:?}");
}

#[test]
fn an_acls_log_need_not_name_its_conversations() {
    for name in ["credit-check", "two-meanings", "table1"] {
        let mut log = log_of(&example(name), &Default::default()).0;
        log.iter_mut().for_each(|line| line["conversation"] = Value::Null);
        assert_eq!(bad_line(&conforms(&example(name), &log)), None, "{name}");
    }
}

#[test]
fn what_was_refused_is_not_offered() {
    let answer = conforms(&example("lending-desk"), &[line("rita", "cal", "borrow"), line("rita", "cal", "borrow")]);
    assert_eq!(Vec::from_iter(answer.stop.unwrap().could_send.into_iter().map(|it| it.message)), ["return"]);
}
