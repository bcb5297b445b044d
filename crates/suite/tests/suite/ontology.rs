//! Declared messages: what is checked, what a person is offered, and what a search draws from them.

use api::view::Input;
use api::{File, Options, Outcome};

use crate::page::Page;
use crate::search::*;
use crate::support::*;

fn messages(files: &[File]) -> String {
    Vec::from_iter(project::check(files).into_iter().map(|it| it.message)).join("\n")
}

fn sending(declarations: &str, message: &str) -> Vec<File> {
    lcc(&format!(
        "{declarations} a(s, S) :: M => a(r, _) <- M = {message}. a(r, R) :: _ <= a(s, _). agent sam plays s. agent ann plays r."
    ))
}

#[test]
fn a_send_that_does_not_fit_is_an_error_that_names_the_part() {
    let types = "type item = [book, lamp, set(1..2)]. param(top, 5). type price = 1..top.
        message bid(item, price). message bid. message to(agent(r)). message lots(list(item, 2)). message deal([n = -1..1, who = any]).";
    let fitting = [
        "bid(book, 5)",
        "bid",
        "bid(set(2), 1)",
        "to(ann)",
        "lots([])",
        "lots([lamp, lamp])",
        "deal([who = f(x), n = -1])",
    ];
    for message in fitting {
        assert_eq!(
            run_with(&sending(types, message), Options::default()).verdict.outcome,
            Outcome::Completed,
            "{message}"
        );
    }
    for (message, why) in [
        ("bid(book, 6)", "`6` does not fit `price = 1..top`"),
        ("bid(set(3), 1)", "`set(3)` does not fit `item"),
        ("bid(book, 1.0)", "`1.0` does not fit"),
        ("bid(book)", "`bid(book)` does not fit `bid(item,price)`"),
        ("bids", "no `message` line has `bids`, though one has `bid`"),
        ("to(sam)", "`sam` does not fit `agent(r)`"),
        ("lots([book, book, book])", "does not fit `list(item,2)`"),
        ("lots(book)", "does not fit `list(item,2)`"),
        ("deal([n = 0])", "`[n=0]` does not fit"),
    ] {
        let files = sending(types, message);
        assert_has(&reason(&run_with(&files, Options::default())), why);
        assert_eq!(holds(&verify(&files), "no_error"), Some(false), "{message}");
    }
}

#[test]
fn what_is_written_out_is_checked_before_the_run() {
    let typed = |old, new| messages(&edited("typed-auction", old, new));
    assert_eq!(messages(&example("typed-auction")), "");
    assert_has(&typed("says bid(Price)", "says bid(Price, now)"), "does not fit `bid(price)`");
    assert_has(&typed("Price > Best", "Price > 3"), "`Price>3` is never true, since `Price` fits `price = 1..3`");
    assert_has(&typed("get(lot, Item)", "Item = vaze"), "`Item=vaze` is never true");
    assert_has(&typed("agent(bidder)", "agent(bider)"), "Nobody plays `bider`");
    assert_has(&typed("bid(price)", "bid(prize)"), "There is no type `prize`");
    assert_has(&typed("1..3", "[price(price)]"), "is part of itself");
    let scripted =
        [example("typed-auction"), vec![file("a.script", "start([sam]). speak(ann, 1, bid(4), sam).")]].concat();
    assert_has(&messages(&scripted), "`4` does not fit");
    assert_has(&messages(&lcc("message m(1..2). a(s, S) :: m(3) => a(s, _).")), "`3` does not fit `1..2`");
}

#[test]
fn types_that_multiply_are_refused_or_left_unlisted() {
    let doubling = String::from_iter((0..40).map(|n| format!("type t{n} = [f(t{0}), g(t{0})]. ", n + 1)));
    assert_has(
        &messages(&sending(&format!("{doubling} type t40 = 1..2. message m(t0)."), "m(1)")),
        "which is the limit",
    );
    let findings = verify(&edited("typed-auction", "1..3", "integer"));
    assert_eq!(holds(&findings, "the_winner_bid_that"), None);
}

const ASKING: &str = "message bid(1..3, [cash, card]).
    a(b, B) :: (null <- offer(V, How) then bid(V, How) => a(s, _)) else null. a(s, S) :: bid(_, _) <= a(b, _).
    sometimes top :: sent(b, bid(3, card), s). sometimes over :: sent(b, bid(4, _), s). sometimes silent :: finished(b), not(sent(b, _, _)).";

#[test]
fn a_search_tries_each_answer_that_the_types_allow() {
    let (files, findings) = (lcc(ASKING), verify_lcc(ASKING));
    assert_eq!(["top", "over", "silent"].map(|name| holds(&findings, name)), [Some(true), Some(false), Some(true)]);
    assert_eq!(sends(&run_for(&files, &findings, "top")), ["b -> [s]: bid(3,card)"]);
}

#[test]
fn a_person_is_given_a_menu_or_a_number_and_held_to_it() {
    let mut page = Page::open(lcc(ASKING));
    let question = page.at(0).next.questions[0].clone();
    let number = Input::Number { least: "1".into(), most: "3".into() };
    assert_eq!(question.inputs, [number, Input::Menu(vec!["cash".into(), "card".into()])]);
    let answer = |values: [&str; 2]| question.answer(Some(values.map(String::from).into()));
    assert_has(&page.choose(0, answer(["4", "cash"])).unwrap_err(), "`4` does not fit `1..3`");
    assert_eq!(page.choose(0, answer(["2", "card"])).unwrap().verdict.outcome, Outcome::Completed);
}

fn haggling(script: &str) -> Vec<File> {
    let specification = "converse-function [p] Initiator: open(#B); permitted #B, bid(#A) or pick(#A);
        protocol-semantics [p] [open] A := S; B := R; [bid] last := C; terminate; [pick] terminate; speech-act-semantics [open] C";
    let scenario = "type price = 1..3. message open([protocol = [p]]). message bid(price). message pick(list([x, y], 1), [on, off]).
        sometimes top :: variable(1, last, 3). sometimes blank :: variable(1, last, null).";
    vec![
        file("a.acl", specification),
        file("a.script", &format!("Ann, Ben, open, {{protocol=p}}, 1\n{script}")),
        file("a.scenario", scenario),
    ]
}

#[test]
fn an_acl_draws_the_contents_that_no_rule_states() {
    let findings = verify(&haggling(""));
    assert_eq!(["top", "blank", "no_error"].map(|name| holds(&findings, name)), [Some(true), Some(false), Some(true)]);
    assert_has(&messages(&haggling("Ben, Ann, bid, 9, 1")), "`9` does not fit");
    assert_eq!(messages(&haggling("Ben, Ann, pick, pick({x}, on), 1")), "");

    let mut page = Page::open(haggling(""));
    let form = page.at(1).next.forms[0].clone();
    assert_eq!(
        (&*form.sentence, &form.fields[..]),
        ("Ben says `bid(Price)` to Ann in conversation 1", &["Price".to_owned()][..])
    );
    assert_has(&page.choose(1, form.answer(Some(vec!["0".into()]))).unwrap_err(), "`0` does not fit");
    assert_eq!(page.choose(1, form.answer(Some(vec!["2".into()]))).unwrap().step.unwrap().subject, "bid 2");
}

#[test]
fn its_words_are_still_free_for_predicates() {
    let report = run_lcc("type(a). message(b). use(c). relation(d). delay(e).
        a(s, S) :: m(A, B, C, D, E) => a(r, _) <- type(A), message(B), use(C), relation(D), delay(E). a(r, R) :: _ <= a(s, _).");
    assert_eq!(sends(&report), ["s -> [r]: m(a,b,c,d,e)"]);
}

#[test]
fn an_answer_that_the_types_do_not_settle_stays_open() {
    let types = "message lo(1..2). message hi(5..6). message two(1..2, 1..2). message pair(1..2, [a]). message pair(3..4, [b]).";
    for body in [
        "null <- pick(X) then (lo(X) => a(r, _) <- X < 3 or hi(X) => a(r, _) <- X > 3)",
        "two(X, Y) => a(r, _) <- pick(X) and pick(Y)",
        "lo(X) => a(r, _) <- pick(X) or hi(Y) => a(r, _) <- pick(Y)",
        "pair(X, Y) => a(r, _) <- pick(X) and choose(Y)",
    ] {
        let findings = verify_lcc(&format!("{types} a(s, S) :: {body}. a(r, R) :: _ <= a(s, _)."));
        assert_eq!(holds(&findings, "no_error"), None, "{body}");
    }
}

#[test]
fn a_domain_must_lie_within_its_type() {
    for (domain, outcome) in [("1..2", Outcome::Completed), ("2..9", Outcome::Error), ("1..sup", Outcome::Error)] {
        let report =
            run_lcc(&format!("message m(1..3). a(s, S) :: m(X) => a(r, _) <- X in {domain}. a(r, R) :: _ <= a(s, _)."));
        assert_eq!(report.verdict.outcome, outcome, "{domain}");
    }
}

#[test]
fn a_guard_that_takes_its_first_solution_hides_no_content() {
    for guard in ["memberchk(Price, [1, 2, 3])", "(Price = 1 -> true ; Price > 1)"] {
        let mut files = edited("typed-auction", "get(best, Best), Price > Best", guard);
        assert_eq!(holds(&verify(&files), "a_vase_fetches_three"), Some(true), "{guard}");
        files[1].text = format!("may_say(sam, offer(vase)). {}", files[1].text.replace("message ", "% "));
        assert_eq!(holds(&verify(&files), "a_vase_fetches_three"), None, "{guard}");
    }
}

#[test]
fn a_name_that_only_the_ontology_has_is_no_slip() {
    let mut files = haggling("");
    files[0].text += " [bid] C";
    files[2].text =
        files[2].text.replace("bid(price)", "bid([sum = price])") + "sometimes summed :: variable(1, sum, 2).";
    assert_eq!((messages(&files), holds(&verify(&files), "summed")), (String::new(), Some(true)));
}
