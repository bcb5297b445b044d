//! What the page is told that an edit has done.

use api::Move;

use crate::page::*;
use crate::support::*;

#[test]
fn an_edit_is_told_with_its_rows_and_brings_the_first_into_sight() {
    let view = Page::open(example("table1")).revise(1, "price=43", "price=45");
    let effect = view.edit_effect.unwrap();
    assert_eq!((effect.steps, effect.first, view.cursor), (vec![4], Some(5), 5));
    assert_eq!(effect.rows, [3, 4, 5, 7]);
    assert_has(&effect.sentence, "Your edit changed 1 step and 4 rows, from step 5 and row 3.");
}

#[test]
fn an_edit_that_changes_nothing_says_so() {
    let mut page = Page::open(example("table1"));
    assert_eq!(page.at(END).edit_effect, None);
    let effect = page.revise(END, "% An act is", "% Each act is").edit_effect.unwrap();
    assert_eq!((&*effect.sentence, effect.first), ("Your edit changed nothing that happens in this run.", None));
}

#[test]
fn the_keys_of_one_edit_are_taken_together() {
    let mut page = Page::open(example("dutch-auction"));
    let cursor = page.revise(0, "worth(68)", "worth(7)").cursor;
    let view = page.revise(cursor, "worth(7)", "worth(75)");
    assert_has(&view.edit_effect.unwrap().sentence, "“Price” ends as 70, not 60.");
    let effect = page.revise(view.cursor, "worth(75)", "worth(68)").edit_effect.unwrap();
    assert_eq!(effect.sentence, "Your edit changed nothing that happens in this run.");
}

#[test]
fn the_clock_cannot_be_set_to_its_present_time() {
    let mut page = Page::open(example("table1"));
    assert_eq!(page.choose(2, Move::tick("34")).unwrap_err(), "The clock is already at 34. Give a later time.");
}

#[test]
fn assuming_is_offered_only_where_it_ends_in_no_error() {
    assert!(!Page::open(example("lcc-your-bid")).at(END).may_assume);
    assert!(Page::open(vec![file("a.lcc", "a(p, A) :: null <- is_fine(A). agent ann plays p.")]).at(END).may_assume);
}

#[test]
fn lengths_are_written_as_the_scrubber_writes_them() {
    let text = "a(r(N), A) :: null <- N > 0 and M is N - 1 then a(r(M), A). agent p plays r(1200).";
    let effect = Page::open(vec![file("a.lcc", text)]).revise(0, "r(1200)", "r(1400)").edit_effect.unwrap();
    assert_has(&effect.sentence, "The run has 1,400 steps, not 1,200.");
}

#[test]
fn the_clock_that_a_script_is_advised_to_have_runs_past_its_time() {
    let verdict = Page::open(example("table1")).revise(END, "time 41", "time 39").verdict;
    assert_has(&verdict.remarks[0].text, "add to a `.scenario` file a line such as `clock(59).`");
}
