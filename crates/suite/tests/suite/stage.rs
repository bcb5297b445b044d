//! What the stage is given to draw: plain words, watched values, letters, ties, timers and captions.

use api::stage::{Arrangement, Stage, Standing};
use api::view::{Panel, View, Window};
use api::{File, Move, Seating};
use share::Example;

use crate::page::*;
use crate::support::*;

const GREETING: &str = "a(p, A) :: hi(1) => a(q, B) then hi(2) => a(q, B) then bye <= a(q, B).
                        a(q, B) :: hi(_) <= a(p, A) then hi(_) <= a(p, A) then bye => a(p, A).
                        agent ann plays p. agent ben plays q. pin(7).";

fn greeting(staging: &str) -> Vec<File> {
    vec![file("a.lcc", GREETING), file("watch.scenario", staging)]
}

fn in_words(files: Vec<File>) -> Page {
    let mut page = Page::open(files);
    page.words = true;
    page
}

fn stage(view: &View) -> Stage {
    view.stage.read().unwrap()
}

fn gauges(view: &View) -> Vec<String> {
    stage(view).gauges.iter().map(|it| format!("{:?} {}: {}", it.agent, it.label, it.value)).collect()
}

fn captions(page: &mut Page) -> Vec<String> {
    (0..=page.at(0).length).filter_map(|cursor| Some(format!("{cursor}. {}", page.at(cursor).tour?.caption?))).collect()
}

fn table(page: &mut Page) -> String {
    let Panel::Social(table) = page.look(END, Window::Social { page: 0, keeps_unchanged: false }).panel else {
        panic!()
    };
    let row = |row: api::view::Row| {
        row.act.into_iter().chain(row.cells.into_iter().flatten().map(|it| format!("  {}", it.text)))
    };
    Vec::from_iter(table.rows.into_iter().flat_map(row)).join("\n")
}

#[test]
fn a_social_state_reads_as_sentences() {
    for name in ["table1", "query", "netbill", "contract-net"] {
        insta::assert_snapshot!(format!("words-{name}"), table(&mut in_words(example(name))));
    }
    assert_has(&table(&mut Page::open(example("table1"))), "D Joe K Joe I {Pat} {Pat}, Buy(book,Joe,43)");
}

#[test]
fn a_phrase_stands_for_its_message_only_in_plain_words() {
    let files = greeting(r#"phrase hi(2) :: "Again". phrase hi(N) :: "Hello {N} {x}"."#);
    let mut page = in_words(files.clone());
    assert_eq!(sentence(&page.at(1)), "ann sends “Hello 1 {x}” to ben");
    assert_eq!(sentence(&page.at(3)), "ann sends “Again” to ben");
    assert_eq!(sentence(&Page::open(files).at(1)), "ann sends `hi(1)` to ben");
    assert_eq!(Page::open(greeting("")).at(1).is_in_words, None);
}

#[test]
fn a_gauge_has_the_newest_value_for_the_run_or_for_each_agent() {
    let mut page = Page::open(greeting(
        r#"show plot("Last", N) :: sent(_, hi(N), _).
           show bar("had", N, 4) on B :: sent(_, hi(N), B).
           show badge("done") on A :: finished(A)."#,
    ));
    assert_eq!(gauges(&page.at(0)), ["None Last: –"]);
    assert_eq!(gauges(&page.at(1)), ["None Last: 1", "Some(1) had: 1"]);
    assert_eq!(gauges(&page.at(END)), ["None Last: 2", "Some(1) had: 2", "Some(0) done: ", "Some(1) done: "]);
    let heights = Vec::from_iter(stage(&page.at(3)).gauges.into_iter().map(|it| it.heights));
    assert_eq!(heights, [vec![None, Some(0), Some(0), Some(1_000)], vec![Some(500)]]);
}

#[test]
fn a_gauge_on_a_role_is_on_its_first_agent() {
    let text = r#"a(p, A) :: hi => a(q, B). a(q, B) :: hi <= a(p, A). agent ann plays p. agent ben plays q.
                  show number("N", 7) on q :: true."#;
    assert_eq!(gauges(&Page::open(vec![file("a.lcc", text)]).at(0)), ["Some(1) N: 7"]);
}

#[test]
fn keeping_a_commitment_is_offered_in_the_words_of_its_badge() {
    let first_move = |mut page: Page| page.at(END).next.moves[0].sentence.clone();
    assert_eq!(first_move(in_words(example("table1"))), "Joe keeps its commitment to sell the book to Pat for 43");
    assert_eq!(first_move(Page::open(example("table1"))), "Joe keeps its commitment to `sell(book,Pat,43)`");
}

#[test]
fn a_gauge_that_cannot_be_worked_out_is_unknown() {
    for goal in ["N is 1 div 0", "spin(N)"] {
        let staging = format!("spin(N) :- spin(N). show number(\"It\", N) :: {goal}.");
        assert_eq!(gauges(&Page::open(greeting(&staging)).at(1)), ["None It: unknown"]);
    }
}

#[test]
fn a_person_who_plays_an_agent_is_shown_no_secret() {
    let mut page = Page::open(greeting(
        r#"show number("Pin", N) :: privately(ben, pin(N)). caption privately(ben, pin(N)) :: "It is {N}."."#,
    ));
    assert_eq!((gauges(&page.at(0)), captions(&mut page)), (vec!["None Pin: 7".into()], vec!["0. It is 7.".into()]));
    let view = page.choose(0, Seating::Person.for_agent("ann")).unwrap();
    assert_eq!((gauges(&view).len(), view.tour), (0, None));
}

#[test]
fn a_caption_stops_at_its_step_or_where_it_comes_to_hold() {
    let mut page = Page::open(greeting(r#"caption 2 :: "Two", "steps.". caption sent(_, hi(N), _) :: "Number {N}."."#));
    assert_eq!(captions(&mut page), ["1. Number 1.", "2. Two steps.", "3. Number 2."]);
    assert_eq!(page.at(2).tour.unwrap().stops, Some((2, 3)));
}

#[test]
fn the_front_pages_tour_tells_who_bought_what_even_after_an_edit() {
    let mut page = in_words(example("table1"));
    insta::assert_snapshot!(captions(&mut page).join("\n"));
    page.revise(0, "price=43", "price=45");
    assert_has(captions(&mut page).last().unwrap(), "Pat buys the book from Joe for 45");
}

#[test]
fn a_letter_waits_until_it_is_taken_and_shows_how_far_it_has_to_go() {
    let letters = |view: &View| {
        Vec::from_iter(stage(view).letters.into_iter().map(|it| (it.from, it.to, it.text, it.ticks_left)))
    };
    let mut page = Page::open(greeting(""));
    assert_eq!((letters(&page.at(1)), letters(&page.at(2))), (vec![(0, 1, "hi(1)".into(), 0)], vec![]));
    assert_eq!(letters(&Page::open(greeting("network(delay(2)). clock(9).")).at(1))[0].3, 2);
}

#[test]
fn a_lost_message_is_marked_on_the_stage_and_in_the_sequence() {
    let mut page = Page::open(greeting("faults([lose(1)])."));
    let view = page.choose_offered(1, "loses");
    assert!(stage(&view).letters[0].is_lost);
    let Panel::Sequence(steps) = view.panel else { panic!() };
    assert_eq!((&steps[0].lost_by, &steps[0].unread_by), (&vec![1], &vec![]));
}

#[test]
fn a_tie_ends_when_it_is_met_and_breaks_when_it_is_violated() {
    let mut page = Page::open(example("contract-net"));
    let mut standings = |name: &str| {
        let own = |view: View| stage(&view).ties.iter().find(|it| view.agents[it.debtor] == name).map(|it| it.standing);
        let mut all = Vec::from_iter((0..=page.at(0).length).map(|cursor| own(page.at(cursor))));
        all.dedup();
        all
    };
    assert_eq!(standings("Cat"), [None, Some(Standing::Owed), Some(Standing::Met), None]);
    assert_eq!(standings("Dan"), [None, Some(Standing::Owed), Some(Standing::Broken), None]);
}

#[test]
fn a_timer_runs_down() {
    let mut page = Page::open(example("charged-twice"));
    let left = |view: &View| Vec::from_iter(stage(view).timers.iter().map(|it| (it.agent, it.ticks_left)));
    assert_eq!(left(&page.at(1)), [(Some(0), 2)]);
    assert_eq!(left(&page.choose(1, Move::tick("1")).unwrap()), [(Some(0), 1)]);
}

#[test]
fn an_agent_that_has_left_an_institution_keeps_its_icon() {
    let mut page = Page::open(example("fish-market"));
    let icons = |view: &View| Vec::from_iter(stage(view).cast.into_iter().map(|it| it.icon));
    let in_the_auction = icons(&page.at(30));
    assert!(in_the_auction.iter().all(Option::is_some));
    assert_eq!(icons(&page.at(END)), in_the_auction);
}

#[test]
fn an_institutions_sentence_has_phrases_for_what_is_said_and_what_is_owed() {
    let sentence = |mut page: Page| page.at(44).step.unwrap().sentence;
    let (plain, notation) = (sentence(in_words(example("fish-market"))), sentence(Page::open(example("fish-market"))));
    assert_has(&plain, "sam says “The cod goes to john for 125” to every buyer in");
    assert_has(&plain, "john must say “I have come for my cod” in");
    assert_eq!(in_words(example("fish-market")).at(24).step.unwrap().subject, "goes on to hall");
    assert_has(&notation, "john must say `request(collect(cod))` in");
}

#[test]
fn a_hub_and_an_icon_may_be_named_by_role() {
    let stage = stage(&Page::open(greeting("arrange hub(q). icon p :: gavel. icon ben :: \"<b\".")).at(0));
    assert_eq!(stage.arrangement, Arrangement::Hub(1));
    assert!(matches!(&stage.cast[0].icon, Some(api::stage::Icon::Path(_))));
    assert_eq!(stage.cast[1].icon, Some(api::stage::Icon::Text("<b".into())));
}

#[test]
fn a_mistake_in_the_staging_is_told() {
    let cases = [
        ("arrange rign.", "Expected `row`, `ring` or `hub(Agent)`."),
        (r#"phrase hi(N) :: "{M}"."#, "Nothing in this line gives `M` a value."),
        ("caption 1 :: hello.", "Expected words in double quotes."),
        ("icon p :: gavle.", "gavel"),
        ("icon 'Ann' :: gavel.", "Nothing else in the project is called `Ann`"),
        ("arrange hub(nobody).", "called `nobody`"),
        (r#"phrase byee :: "Bye"."#, "called `byee`"),
        (r#"phrase hi :: "Hi"."#, "Elsewhere `hi` has 1 part, and here it has 0"),
        (r#"phrase hi(_, _) :: "Hi". seen(hi([a, b]))."#, "Elsewhere `hi` has 1 part, and here it has 2"),
        (r#"phrase hi(lot(_)) :: "Hi". seen(lot(a, b))."#, "Elsewhere `lot` has 2 parts, and here it has 1"),
        (r#"caption 2: "Hi"."#, "with two colons"),
        (r#"caption sent(_, hi(N), _), N > 1: "Hi", "there"."#, "with two colons"),
        (r#"show badge("A") on bob :: true."#, "called `bob`"),
        (r#"phrase X :: "a {X}"."#, "This would match everything."),
        (r#"show dial("A", 1) :: true."#, "number"),
        (r#"show number("A", N) :: snet(_, hi(N), _)."#, "snet"),
    ];
    for (staging, message) in cases {
        let problems = project::check(&greeting(staging));
        assert_has(&problems.first().unwrap_or_else(|| panic!("{staging}")).message, message);
    }
}

#[test]
fn a_phrase_that_could_match_draws_no_warning() {
    for rest in ["hi(1, 2)", "hi(f(1, 2), [3, 4])", "T =.. [hi, 1, 2], T = T"] {
        let problems = project::check(&greeting(&format!(r#"phrase hi(_, _) :: "Hi". other :- _ = ({rest})."#)));
        assert!(!problems.iter().any(|it| it.message.contains("shows nothing")), "{rest}: {problems:?}");
    }
    let borrowed = file("a.scenario", r#"use fipa_request. phrase request(_) :: "Please". phrase agree :: "Yes"."#);
    let script = file("a.script", "Ann, Ben, request, {protocol=fipa_request, action=sing}, 1");
    assert_eq!(project::check(&[borrowed, script]), []);
    let unscripted = file("more.scenario", r#"phrase unselect(_, _) :: "thinks again"."#);
    assert_eq!(project::check(&[example("fish-market"), vec![unscripted]].concat()), []);
}

#[test]
fn no_featured_example_has_a_warning_or_an_unknown_value() {
    for Example { name, .. } in Example::all().iter().filter(|it| it.featured) {
        assert_eq!(project::check(&example(name)), [], "{name}");
        let mut page = in_words(example(name));
        let all = Vec::from_iter((0..=page.at(0).length).flat_map(|cursor| gauges(&page.at(cursor))));
        assert!(!all.is_empty() && !all.iter().any(|it| it.ends_with("unknown")), "{name}: {all:?}");
    }
}
