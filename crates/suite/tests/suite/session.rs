//! A run as the page sees it.

use api::view::{Panel, Window};
use api::{Move, Options, Outcome};

use crate::page::*;
use crate::support::*;

#[test]
fn any_moment_of_a_long_run_is_as_it_was_made() {
    let files = vec![read("../../reference/rally.lcc".as_ref())];
    let (report, mut page) = (run_with(&files, Options::default()), Page::open(files));
    for cursor in (1..report.step_count).step_by(97) {
        let view = page.at(cursor);
        assert_eq!(sentence(&view), report.steps[cursor - 1].sentence);
        let planned: Vec<_> = view.next.moves.iter().filter(|next| next.is_planned).collect();
        assert_eq!(planned[0].sentence, report.steps[cursor].sentence);
        assert!(matches!(view.panel, Panel::Sequence(steps) if steps.len() <= 120));
    }
}

#[test]
fn a_chosen_move_outlives_an_edit_to_its_terms() {
    let mut page = Page::open(example("lcc-auction"));
    assert_has(sentence(&page.at(3)), "bob receives");
    let view = page.choose_offered(2, "to pat");
    assert_eq!((view.cursor, &view.chosen[..]), (3, &[2][..]));
    assert_eq!(sentence(&page.revise(3, "item(book, 40)", "item(book, 42)")), "joe sends `invite_bid(book,42)` to pat");
}

#[test]
fn the_policy_takes_over_from_a_choice_that_no_longer_applies() {
    let mut page = Page::open(example("lcc-auction"));
    page.choose_offered(2, "to pat");
    let view = page.revise(END, "bidders([bob, pat])", "bidders([bob])");
    assert_eq!((view.chosen.len(), view.verdict.outcome), (0, Outcome::Completed));
}

#[test]
fn an_edit_moves_the_cursor_to_its_first_change() {
    let mut page = Page::open(example("lcc-auction"));
    assert_eq!(page.revise(5, "R + 3", "R + 2").cursor, 8);
    assert_eq!(page.revise(5, "[bob, pat]", "[pat, bob]").cursor, 2);
    let view = page.revise(END, "R + 2", "R + 4");
    assert_eq!(view.cursor, view.length);
}

#[test]
fn a_broken_edit_keeps_the_last_run() {
    let mut page = Page::open(example("table1"));
    let before = page.at(5);
    assert_eq!(page.revise(5, ":=", "("), before);
}

#[test]
fn mail_is_unread_until_it_is_taken() {
    let mut page = Page::open(example("hello"));
    let mut unread_by = |cursor| match page.at(cursor).panel {
        Panel::Sequence(steps) => steps[0].unread_by.clone(),
        other => panic!("{other:?}"),
    };
    assert_eq!([unread_by(0), unread_by(1), unread_by(2)], [vec![], vec![1], vec![]]);
}

#[test]
fn the_expanded_clause_closes_what_has_been_done() {
    let Panel::Agents { cards, .. } = Page::open(example("lcc-auction")).look(4, Window::Agents { page: 0 }).panel
    else {
        panic!("no cards");
    };
    let lines =
        cards.iter().flat_map(|card| &card.clause).map(|line| format!("{}{}\n", "  ".repeat(line.indent), line.text));
    insta::assert_snapshot!("expanded clauses", lines.collect::<String>());
}

#[test]
fn an_act_out_of_turn_is_a_violation_that_sets_the_script_aside() {
    let view = Page::open(example("table1")).choose(3, Move::act(["Pat", "{Joe,Bob}", "accept", "null", "6"])).unwrap();
    assert_has(view.step.unwrap().violation.as_ref().unwrap(), "Pat is neither obliged nor permitted");
    assert_eq!(view.length, 4);
    assert_has(&view.verdict.summary, "set aside");
}

#[test]
fn choosing_the_scripts_own_move_lets_it_go_on() {
    let view = Page::open(example("table1")).choose_offered(2, "Bob says `accept`");
    assert_eq!(view.length, 10);
}

#[test]
fn a_move_that_cannot_be_made_changes_nothing() {
    let mut page = Page::open(example("table1"));
    let before = page.at(2);
    assert_has(&page.choose(2, Move::tick("3")).unwrap_err(), "back");
    assert_has(&page.choose(2, Move::act(["Pat", "Joe", "accept", "f(", "6"])).unwrap_err(), "Content:");
    assert_eq!(page.at(2), before);
}

#[test]
fn the_runs_own_move_is_always_listed() {
    let mut page = Page::open(example("table1"));
    for cursor in 0..10 {
        let planned: Vec<_> = page.at(cursor).next.moves.into_iter().filter(|next| next.is_planned).collect();
        assert_eq!(planned.len(), 1, "at {cursor}");
        assert_eq!(page.choose(cursor, planned[0].chosen.clone()).unwrap().length, 10, "at {cursor}");
    }
}

#[test]
fn why_not_gives_the_rule_that_does_not_hold() {
    let blocked = Page::open(example("table1")).at(2).next.blocked;
    assert_eq!(blocked[0].text, "Joe is not obliged to `declare`: `#time > #timer` is `34>37`.");
    assert_has(&Page::open(example("table1")).at(0).next.blocked[0].text, "compose `announce`");
}

#[test]
fn why_not_names_a_step_that_else_blocks_and_spells_a_negation_as_written() {
    let text =
        "a(p, A) :: (x => a(q, B) else y => a(q, B)) or z => a(q, B) <- \\+ member(1, [1]). a(q, B) :: _ <= a(p, A).";
    let blocked = Page::open(vec![file("a.lcc", text)]).at(0).next.blocked;
    let reasons = String::from_iter(blocked.iter().map(|it| &*it.text));
    assert_has(&reasons, "cannot go on to `y => a(q,B)`: a branch before its `else` can be taken");
    assert_has(&reasons, "`\\+ member(1,[1])` does not hold");
}

#[test]
fn a_missing_full_stop_before_an_indented_cast_is_named() {
    for cast in ["agent ann plays p.", "agents 2 play p."] {
        let problems = |before: &str| {
            let found = project::check(&[file("a.lcc", &format!("a(p, A) :: null <- true{before}\n  {cast}"))]);
            Vec::from_iter(found.into_iter().map(|it| it.message))
        };
        assert_eq!(problems(".\nfact(1)"), ["Expected a full stop after this."]);
        assert_eq!(problems(""), [""; 0], "a role's clause needs none");
    }
}
