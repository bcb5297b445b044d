//! What an editor asks. In a text, `‸` is the caret.

use api::editor::Destinations;
use api::view::Focus;
use api::{Action, File, FileId, Options, Request, Setup, Severity, Span};
use ide::Assistant;
use project::check;
use session::Session;

use crate::support::*;

const SHOP: &str = "% Asks for one thing.
a(buyer, B) :: ask(Item) => a(seller, S) <- wants(Item) then bought(Item, P) <- price(P) <= a(seller, S).
a(seller, S) :: ask(Item) <= a(buyer, B) then price(P) => a(buyer, B) <- costs(Item, P) then a(seller, S).
agent ann plays buyer. wants(tea).
agent ben plays seller. costs(tea, 3).
";

/// The project, with the caret in the first text that is like `around`.
#[track_caller]
fn at(files: &[File], around: &str) -> (Assistant, Span) {
    let (plain, offset) = (around.replace('‸', ""), around.find('‸').expect("there is a caret"));
    let found = (0..).zip(files).find_map(|(id, file)| Some((FileId(id), file.text.find(&plain)? + offset)));
    let (id, byte) = found.expect("the text is in the project");
    (Assistant::new(files.to_vec()), Span::new(id, byte, byte))
}

fn shop() -> Vec<File> {
    vec![file("shop.lcc", SHOP)]
}

/// The project, with a line added to one of its files.
fn typing(mut files: Vec<File>, name: &str, line: &str) -> (Assistant, Span) {
    let id = files.iter().position(|file| file.name.ends_with(name)).unwrap();
    let byte = files[id].text.len() + 1 + line.find('‸').unwrap();
    files[id].text += &format!("\n{}", line.replace('‸', ""));
    (Assistant::new(files), Span::new(FileId(id as u32), byte, byte))
}

fn lines(destinations: Result<Destinations, api::editor::EditorError>) -> Vec<String> {
    let list = destinations.unwrap().list.into_iter();
    list.map(|it| format!("{}:{} {}", it.place.file, it.place.line, it.excerpt[1])).collect()
}

#[test]
fn each_word_is_known_for_what_it_is() {
    let cases = [
        (shop(), "a(bu‸yer, B) ::", "role"),
        (shop(), "‸ask(Item) =>", "message"),
        (shop(), "<- pri‸ce(P) <=", "message"),
        (shop(), "<- wants‸(Item)", "predicate"),
        (shop(), "bou‸ght", "predicate"),
        (shop(), "wants(‸Item)", "variable"),
        (shop(), "agent ‸ann", "agent"),
        (shop(), "plays ‸seller", "role"),
        (shop(), "wants(‸tea)", "name"),
        (shop(), "th‸en", "built in"),
        (example("table1"), "#‸timer", "variable"),
        (example("table1"), "[‸auction]", "protocol"),
        (example("table1"), "[‸accept]", "message"),
        (example("table1"), "‸declare(#Bidder U #Buyer, null)", "message"),
        (example("table1"), "Pat}, ‸accept", "message"),
        (example("table1"), "Joe, {‸Bob", "agent"),
        (example("table1"), "‸price=43", "variable"),
        (example("table1"), "protocol=‸auction", "protocol"),
        (example("fish-market"), "cast(‸cashier", "role"),
        (example("fish-market"), "idle -> ‸ready", "place"),
        (example("fish-market"), "‸desk -> hall", "scene"),
        (example("fish-market"), "desk -> ‸hall", "transition"),
        (example("fish-market"), "get(‸reserve", "property"),
        (example("fish-market"), "says ‸commit", "message"),
        (example("fish-market"), "in ‸auction", "scene"),
        (example("fish-market"), "entry, ‸arrive)", "transition"),
        (example("fish-market"), "new(desk) as ‸cashier", "role"),
        (example("fish-market"), "join(‸kim", "agent"),
    ];
    for (files, around, kind) in cases {
        let (assistant, caret) = at(&files, around);
        assert_eq!(assistant.hover(caret).map(|hover| hover.kind), Some(kind), "{around}");
    }
}

#[test]
fn a_hover_has_the_definition_with_its_comment() {
    let (assistant, caret) = at(&shop(), "plays ‸buyer");
    assert!(assistant.hover(caret).unwrap().definition.unwrap().starts_with("% Asks for one thing.\na(buyer, B) ::"));
}

#[test]
fn a_projects_own_predicate_hides_a_built_in_one() {
    let text = "a(p, A) :: null <- count(x, 1) and member(1, [1]). count(x, 1).";
    let kind = |around| {
        let (assistant, caret) = at(&[file("a.lcc", text)], around);
        assistant.hover(caret).unwrap().kind
    };
    assert_eq!([kind("<- ‸count"), kind("‸member")], ["predicate", "built in"]);
}

#[test]
fn completion_offers_what_fits_there() {
    let cases = [
        (shop(), "lcc", "a(x, X) :: hi => a(se‸", "seller", "select"),
        (shop(), "lcc", "a(x, X) :: pr‸", "price(${1:P})", "param"),
        (shop(), "lcc", "a(x, X) :: null <- co‸", "costs(${1:tea}, ${2:3})", "clock"),
        (shop(), "lcc", "a(x, X) :: null <- mem‸", "member(${1:Item}, ${2:List})", "measure"),
        (shop(), "lcc", "a(x(Limit), X) :: hi(‸", "Limit", "Item"),
        (shop(), "lcc", "a(x, X) :: null t‸", "then", "true"),
        (shop(), "lcc", "a(x, X) :: null then sen‸", "${message} => a(${role}, ${To})", "sentinel"),
        (shop(), "lcc", "alw‸", "always ${name} :: ${Goal}.", "ask"),
        (shop(), "lcc", "always p :: finished(‸", "ann", "buyer"),
        (example("table1"), "acl", "x := #ti‸", "timer", "terminate"),
        (example("table1"), "acl", "x := old‸", "#oldprice", "obliged"),
        (example("table1"), "acl", "term‸", "terminate", "permitted"),
        (example("table1"), "script", "Joe, {Bob}, ‸", "declare", "Pat"),
        (example("table1"), "script", "Joe, {‸", "Pat", "declare"),
        (example("fish-market"), "ei", "scene s. start(here). ‸", "here", "idle"),
        (example("fish-market"), "ei", "finish -> one(‸", "auction", "buyer"),
        (example("fish-market"), "script", "leave(kim, 1, ‸", "hall", "desk"),
    ];
    for (files, name, line, wanted, unwanted) in cases {
        let (assistant, caret) = typing(files, name, line);
        let options = assistant.complete(caret, true).expect(line).options;
        assert!(options.iter().any(|option| option.snippet == wanted), "{line}: {options:?}");
        assert!(options.iter().all(|option| option.label != unwanted), "{line}: {options:?}");
    }
}

#[test]
fn completion_keeps_quiet_in_comments_and_after_a_whole_word() {
    for line in ["% a(se‸", "a(x, X) :: 'se‸' => a(y, Y).", "a(x, X) :: null then‸", "a(x, X) :: ‸"] {
        let (assistant, caret) = typing(shop(), "lcc", line);
        assert!(assistant.complete(caret, false).is_none(), "{line}");
    }
}

#[test]
fn a_name_leads_to_its_definition_in_another_file() {
    let follow = |name, around| {
        let (assistant, caret) = at(&example(name), around);
        lines(assistant.follow(caret))
    };
    assert_eq!(follow("fish-market", "join(kim, ‸cashier"), ["fish.ei:7 cashier"]);
    assert_eq!(follow("table1", "Pat}, ‸accept").len(), 2);
    assert_eq!(follow("table1", "S, #‸oldprice"), ["auction.acl:53 oldprice"]);
}

#[test]
fn a_send_leads_to_the_receives_that_can_take_it_and_back() {
    let text = "a(p, A) :: m(1) => a(q, B).
                a(q, B) :: m(2) <= a(p, A) or m(X) <= a(p, A) or m(X) <= a(r, C).
                a(r, C) :: m(1) <= a(p, A).";
    let follow = |around| {
        let (assistant, caret) = at(&[file("a.lcc", text)], around);
        assistant.follow(caret)
    };
    assert_eq!(lines(follow("‸m(1) =>")), ["a.lcc:2 m(X) <= a(p, A)"]);
    assert_eq!(lines(follow("m(X) ‸<= a(p")), ["a.lcc:1 m(1) => a(q, B)"]);
    assert_has(&follow("‸m(2)").unwrap_err(), "No send");
}

#[test]
fn a_variable_is_used_in_its_clause_and_a_place_in_its_scene() {
    let (assistant, caret) = at(&shop(), "ask(‸Item) =>");
    assert_eq!(lines(assistant.uses(caret)), ["shop.lcc:2 Item"; 3]);
    let text = "scene one. start(p). p -> q :: after 1. scene two. start(p).";
    let (assistant, caret) = at(&[file("a.ei", text)], "‸p ->");
    assert_eq!(lines(assistant.uses(caret)).len(), 2);
}

#[test]
fn renaming_a_role_renames_the_agents_that_are_named_after_it() {
    let text = "a(guest, G) :: null. agents 2 play guest. eventually p :: finished(guest2). % guest";
    let (assistant, caret) = at(&[file("a.lcc", text)], "play ‸guest");
    let renamed = "a(host, G) :: null. agents 2 play host. eventually p :: finished(host2). % guest";
    assert_eq!(assistant.rename(caret, "host").unwrap()[0].text, renamed);
}

#[test]
fn a_rename_that_would_change_the_meaning_is_refused() {
    let cases = [
        ("a(‸buyer", "seller", "already in use"),
        ("a(‸buyer", "Buyer", "small letter"),
        ("a(‸buyer", "two words", "only letters"),
        ("ask(‸Item)", "item", "capital"),
        ("ask(‸Item)", "P", "already in use"),
        ("‸wants", "or", "operator"),
        ("‸wants", "clock", "has a meaning"),
        ("‸then", "next", "built in"),
    ];
    for (around, name, why) in cases {
        let (assistant, caret) = at(&shop(), around);
        assert_has(&assistant.rename(caret, name).expect_err(name), why);
    }
}

#[test]
fn renaming_anything_in_an_example_keeps_its_run() {
    const FRESH: &str = "qq";
    let outline = |files: &[File]| {
        let report = run_with(files, Options { max_steps: 200, ..Options::default() });
        let steps = report.steps.iter().map(|step| (step.kind, step.violation.is_some(), step.refusal.is_some()));
        (report.verdict.outcome, Vec::from_iter(steps), check(files).len())
    };
    let mut broken = Vec::new();
    for name in ["table1", "lcc-auction", "fish-market", "three-ways", "two-phase-commit", "contract-net"] {
        let (files, mut seen) = (example(name), std::collections::BTreeSet::new());
        let (assistant, before) = (Assistant::new(files.clone()), outline(&files));
        for (id, File { text, .. }) in (0..).zip(&files) {
            let hovers = (0..text.len()).filter_map(|byte| assistant.hover(Span::new(FileId(id), byte, byte)));
            for hover in hovers.filter(|it| it.is_own && seen.insert((it.kind, it.name.clone()))) {
                // The same initial keeps a variable one, and mostly keeps the order of names.
                let renamed = assistant.rename(hover.span, &format!("{}{FRESH}", hover.name));
                let is_kept = renamed.map(|renamed| outline(&renamed) == before);
                broken.extend(
                    (is_kept != Ok(true)).then(|| format!("{name}: {} {}: {is_kept:?}", hover.kind, hover.name)),
                );
            }
        }
        assert!(seen.len() > 15, "{name}");
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn a_breakpoint_goes_to_the_next_line_that_a_step_lights() {
    let stop = |files: &[File], around| {
        let (assistant, caret) = at(files, around);
        assistant.stop(caret).map(|span| files[span.file.0 as usize].text[span.start as usize..][..5].to_owned())
    };
    assert_eq!(stop(&shop(), "‸% Asks").as_deref(), Some("ask(I"));
    assert_eq!(stop(&shop(), "‸agent ann"), None);
    assert_eq!(stop(&example("table1"), "‸[declare]\np.").as_deref(), Some("p.obl"));
    assert_eq!(stop(&example("fish-market"), "‸scene auction").as_deref(), Some("idle "));
}

#[test]
fn a_name_has_its_value_at_the_runs_cursor() {
    let cases = [
        (shop(), "bought(‸Item", 1, "ann: `tea`"),
        (shop(), "bought(Item, ‸P", 1, "ann: no value yet."),
        (shop(), "bought(Item, ‸P", 4, "ann: it was `3` at step 4."),
        (shop(), "‸bought", 4, "ann has learned `bought(tea,3)`."),
        (shop(), "plays ‸seller", 0, "ben: `seller`"),
        (shop(), "‸ask", 1, "Step 1: ann sends `ask(tea)` to ben"),
        (example("table1"), ">=#‸price", 2, "It is `40`."),
        (example("table1"), ">=#‸price", 5, "It is `43`."),
        (example("fish-market"), "add(‸credit", usize::MAX, "`credit(john)` is `75`."),
        (example("fish-market"), "start(‸idle", 16, "auction 2 is at `idle`."),
    ];
    for (files, around, cursor, line) in cases {
        let (assistant, caret) = at(&files, around);
        let focus = Focus { cursor, watch: assistant.hover(caret).unwrap().watch, ..Focus::default() };
        let action = Action::Open(Setup { files, ..Setup::default() });
        let (_, lines) = Session::default().handle(Request { action, focus }).view.unwrap().watched.expect(around);
        assert!(lines.iter().any(|it| it == line), "{around}: {lines:?}");
    }
}

#[test]
fn roles_are_drawn_even_when_another_clause_is_broken() {
    let assistant = Assistant::new(vec![file("a.lcc", &format!("{SHOP} a(x, X) :: ("))]);
    assert_eq!(assistant.problems().last().map(|problem| problem.severity), Some(Severity::Error));
    let arrows = |role| {
        let diagram = assistant.diagrams(role).0.diagram.unwrap();
        let title = |shape: usize| &diagram.shapes[shape].lines[0];
        Vec::from_iter(
            diagram.arrows.iter().map(|it| format!("{} -{}> {}", title(it.from), it.lines.concat(), title(it.to))),
        )
    };
    assert_eq!(arrows(None), ["buyer -ask> seller", "seller -price> buyer"]);
    let steps = ["seller -> receive ask(Item)", "receive ask(Item) -> send price(P)", "send price(P) -> become seller"];
    assert_eq!(arrows(Some("seller")), steps);
}

#[test]
fn no_caret_in_any_cut_of_a_file_panics() {
    for name in ["table1", "three-ways", "hello"] {
        let files = example(name);
        for (id, File { text, .. }) in (0..).zip(&files) {
            for (cut, _) in text.char_indices().step_by(37) {
                let mut files = files.clone();
                files[id as usize].text.truncate(cut);
                let (assistant, caret) = (Assistant::new(files), Span::new(FileId(id), cut, cut));
                let _ = (assistant.follow(caret), assistant.uses(caret), assistant.stop(caret), assistant.hover(caret));
                assert!(assistant.complete(caret, true).is_none_or(|it| it.typed.end == caret.end));
            }
        }
    }
}
