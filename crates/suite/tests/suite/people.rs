//! A person who answers open constraints, or plays an agent.

use api::view::{Panel, View, Window};
use api::{Action, Moment, Move, Outcome, Seating, Snapshot};
use share::{read_link, write_link};

use crate::page::*;
use crate::support::*;

const PAIR: &str = "a(q, B) :: _ <= a(p, A).\n";

fn lcc(text: &str) -> Page {
    Page::open(vec![file("a.lcc", text)])
}

impl Page {
    /// Answers the first question at the end of the run, and gives the new end.
    fn answer(&mut self, values: Option<&[&str]>) -> Result<View, String> {
        let values = values.map(|values| values.iter().map(|value| (*value).into()).collect());
        let chosen = self.at(END).next.questions[0].answer(values);
        self.choose(END, chosen).map(|_| self.at(END))
    }

    fn take_over(&mut self, cursor: usize, name: &str) -> View {
        self.choose(cursor, Seating::Person.for_agent(name)).unwrap();
        self.at(END)
    }

    fn play(&mut self, words: &str) -> View {
        self.choose_offered(END, words);
        self.at(END)
    }

    fn sentences(&mut self) -> Vec<String> {
        let Panel::Sequence(steps) = self.look(END, Window::Sequence { first: Some(0) }).panel else { unreachable!() };
        steps.into_iter().map(|step| step.sentence).collect()
    }
}

#[test]
fn an_answer_gives_values_and_the_program_goes_on() {
    let mut page = lcc(&format!("{PAIR}a(p, A) :: order(X, N) => a(q, B) <- wants(X, N, X, _) and N > 1."));
    assert_eq!(page.at(END).next.questions[0].fields, ["X", "N"]);
    let end = page.answer(Some(&[" 'Red wine' ", "2"])).unwrap();
    assert_eq!(end.verdict.outcome, Outcome::Completed);
    assert_eq!(page.sentences()[1], "p sends `order('Red wine',2)` to q");
}

#[test]
fn no_leads_to_the_other_branch_or_to_a_deadlock() {
    let mut page = lcc(&format!("{PAIR}a(p, A) :: walk => a(q, B) <- sunny or ride => a(q, B) <- has_bus."));
    assert_eq!(page.at(END).next.questions.len(), 2);
    page.answer(None).unwrap();
    page.answer(Some(&[])).unwrap();
    assert_eq!(
        page.sentences()[..3],
        ["p is told that `sunny` does not hold", "p is told that `has_bus` holds", "p sends `ride` to q"]
    );
    let rewound = page.at(1).next.questions[0].answer(None);
    let verdict = page.choose(1, rewound).unwrap().verdict;
    assert_eq!(verdict.outcome, Outcome::Deadlock);
    assert!(verdict.remarks.iter().any(|remark| remark.text.contains("`has_bus` does not hold")), "{verdict:?}");
}

#[test]
fn questions_come_from_rules_negations_and_postconditions() {
    let mut page = lcc("ok(N) :- not(banned(N)), age(N, Y), Y >= 18.
         a(p, A) :: hi(ann) => a(q, B).
         a(q, B) :: rated(N, Stars) <- hi(N) <= a(p, A) then null <- ok(N) and rated(N, 5).");
    page.answer(Some(&["5"])).unwrap();
    page.answer(None).unwrap();
    assert_eq!(page.answer(Some(&["30"])).unwrap().verdict.outcome, Outcome::Completed);
    assert_has(&page.sentences()[2], "learns `rated(ann,5)`");
}

#[test]
fn a_value_that_does_not_parse_names_its_field_and_changes_nothing() {
    let mut page = lcc("a(p, A) :: null <- wants(X, N).");
    for (typed, words) in [
        ("", "Give a value"),
        ("Ann", "`'Ann'`"),
        ("red wine", "`'red wine'`"),
        ("f(1", "never closed"),
        ("1, 2", "more than one"),
    ] {
        let refusal = page.answer(Some(&["ok", typed])).unwrap_err();
        assert!(refusal.starts_with("N: ") && refusal.contains(words), "{refusal}");
    }
    assert_eq!(page.at(END).length, 0);
}

#[test]
fn each_round_asks_again_and_the_answers_survive_a_link_and_an_edit() {
    let mut page = Page::open(example("lcc-your-bid"));
    for bid in ["47", "47"] {
        assert_has(&page.at(END).next.questions[0].sentence, "bid_at(book,4");
        page.answer(Some(&[bid])).unwrap();
    }
    let sentences = page.sentences();
    assert_eq!(sentences.last().unwrap(), "bob receives `sold(book,47)` from joe");

    let moment = Moment { choices: page.setup.choices.clone(), ..Moment::default() };
    let link = write_link(&Snapshot { moment, ..Snapshot::of_files(page.setup.files.clone()) }).unwrap();
    let mut reader = lcc("a(p, A) :: null.");
    reader.ask(Action::Open(read_link(&link).unwrap().setup()), 0, Window::Agents { page: 0 });
    assert_eq!(reader.sentences(), sentences);
    assert_eq!(sentence(&page.revise(END, "book", "vase")), "bob receives `sold(vase,47)` from joe");
}

#[test]
fn the_run_stops_at_each_of_the_persons_turns() {
    for seed in [None, Some(1), Some(2)] {
        let mut page = Page::open(example("lcc-auction"));
        page.setup.options.seed = seed;
        page.revise(0, "", "");
        let (mut view, mut turns) = (page.take_over(0, "pat"), 0);
        while view.turn.is_some() {
            assert!(view.next.moves.iter().all(|next| next.sentence.starts_with("pat ")), "{:?}", view.next.moves);
            (view, turns) = (page.play("`"), turns + 1);
        }
        let sentences = page.sentences();
        assert_eq!(turns, sentences.iter().filter(|sentence| sentence.starts_with("pat ")).count());
        assert!(sentences.contains(&"pat receives `sold(book,46)` from joe".into()), "{sentences:?}");
    }
}

#[test]
fn the_person_sees_only_what_their_agent_could() {
    let mut page = lcc("a(p, A) :: hunch => a(q, B) then hi => a(r, C) <- assert(told(hunch)) then never <= a(q, B).
         a(q, B) :: hunch <= a(p, A) then a(keeper(hunch), B).
         a(keeper(S), B) :: S <= a(p, A).
         a(r, C) :: hi <= a(p, A).
         agent ann plays p. agent ben plays q. pin(hunch). agent cat plays r.");
    page.take_over(0, "cat");
    let end = page.play("receives");
    assert_eq!(end.verdict.outcome, Outcome::Deadlock);
    let everything = |page: &mut Page| {
        let windows = [Window::Sequence { first: None }, Window::Agents { page: 0 }];
        let views = (0..=end.length).flat_map(|cursor| windows.clone().map(|window| (cursor, window)));
        format!("{:?}", Vec::from_iter(views.map(|(cursor, window)| page.look(cursor, window))))
    };
    let seen = everything(&mut page);
    assert!(seen.contains("ann sends `hi` to cat") && !seen.contains("hunch") && !seen.contains("never"), "{seen}");
    page.choose(0, Seating::Program.for_agent("cat")).unwrap();
    assert_has(&everything(&mut page), "pin(hunch)");
}

#[test]
fn a_turn_may_pass_only_while_another_agent_can_move() {
    let mut page = lcc("a(p, A) :: null. a(q, B) :: null.");
    page.take_over(0, "p");
    let view = page.play("lets the turn pass");
    assert_eq!((view.length, view.turn, view.next.moves.len()), (1, Some(0), 1));
}

#[test]
fn handing_back_keeps_the_moves_and_taking_over_a_finished_run_restarts_it() {
    let mut page = Page::open(example("hello"));
    assert_eq!(page.take_over(END, "ben").length, 1);
    page.play("receives");
    let view = page.choose(0, Seating::Program.for_agent("ben")).unwrap();
    assert_eq!((view.cursor, view.length, &view.chosen[..], view.people.len()), (0, 4, &[1][..], 0));
}

#[test]
fn in_an_acl_run_the_script_plays_the_others() {
    let mut page = Page::open(example("table1"));
    let first_turn = page.take_over(0, "Bob");
    assert_eq!((first_turn.length, first_turn.turn), (2, Some(1)));
    page.choose(END, Move::compose(["Bob", "Joe, Pat", "declare", "", "6"])).unwrap();
    assert!(page.at(3).step.unwrap().violation.is_some());
    assert_eq!(page.at(END).length, 10);

    let mut page = Page::open(example("table1"));
    assert_has(&page.take_over(0, "Joe").next.moves[0].sentence, "Joe says `announce");
    assert_eq!(page.play("lets the turn pass").length, 3);
}
