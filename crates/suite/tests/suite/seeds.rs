//! Sound inputs for each [`Target`], made from the examples.

use api::room::Method;
use api::view::Focus;
use api::{Action, File, Request, Seating, Setup, Snapshot};
use session::Session;
use share::{Example, write_link};

use crate::browser::Browser;
use crate::probes::room::Seat;
use crate::probes::{FILE_BREAK, STEPS, Target};

pub(crate) const TARGETS: [Target; 5] = [Target::Lcc, Target::Acl, Target::Institution, Target::Link, Target::Room];

/// As `scripts/fuzz` and the folders in `fuzz` have it.
pub(crate) fn name(target: Target) -> String {
    format!("{target:?}").to_lowercase()
}

pub(crate) fn seeds(target: Target) -> Vec<String> {
    let of_example = |example| match target {
        Target::Link => links(example),
        Target::Room => [Method::ClausesStay, Method::ClausesTravel].map(|it| overheard(example, it)).concat(),
        _ => Vec::from_iter(text(&example.files(), target.extensions())),
    };
    Example::all().iter().flat_map(of_example).collect()
}

fn text(files: &[File], extensions: &[&str]) -> Option<String> {
    let of_kind = |extension: &&str| {
        String::from_iter(files.iter().filter(|file| file.name.ends_with(extension)).map(|file| &*file.text))
    };
    let texts = Vec::from_iter(extensions.iter().map(of_kind));
    let is_whole = files.iter().all(|file| extensions.iter().any(|extension| file.name.ends_with(extension)));
    (is_whole && !texts[0].is_empty()).then(|| texts.join(&FILE_BREAK.to_string()))
}

/// The example's session, and its agents.
fn open(example: &Example) -> (Session, Vec<String>) {
    let (mut session, mut setup) = (Session::default(), Setup { files: example.files(), ..Setup::default() });
    setup.options.max_steps = STEPS;
    let view = session.handle(Request { action: Action::Open(setup), focus: Focus::default() }).view;
    (session, view.map(|view| view.agents).unwrap_or_default())
}

/// Moves that a person has chosen: with the example's name, with its files, and as a link.
fn links(example: &Example) -> Vec<String> {
    let ((mut session, agents), mut snapshot) = (open(example), example.snapshot());
    let mut ask = |action, cursor| session.handle(Request { action, focus: Focus { cursor, ..Focus::default() } });
    for cursor in 0..6 {
        let offered = ask(Action::Look, cursor).view.and_then(|mut view| view.next.moves.pop()).map(|it| it.chosen);
        let seating = agents.last().filter(|_| cursor == 5).map(|agent| Seating::Person.for_agent(agent));
        let choices = seating.or(offered).and_then(|chosen| ask(Action::Choose(chosen), cursor).choices?.ok());
        snapshot.moment.choices = choices.unwrap_or(snapshot.moment.choices);
    }
    let json = |snapshot: &Snapshot| serde_json::to_string(snapshot).unwrap();
    vec![json(&Snapshot { files: Vec::new(), ..snapshot.clone() }), json(&snapshot), write_link(&snapshot).unwrap()]
}

/// What each of two tabs hears from the other.
fn overheard(example: &Example, method: Method) -> Vec<String> {
    let (agents, mut browser) = (open(example).1, Browser::default());
    let seats = [0, 1].map(|side| Seat {
        example: example.name.clone(),
        method,
        tab: format!("tab{side}"),
        agents: agents.iter().skip(side).step_by(2).cloned().collect(),
        // The founder numbers the acts, in the stream after the last agent's.
        taken: Vec::from_iter((side == 1).then_some(agents.len())),
    });
    seats.iter().for_each(|seat| browser.open_tab(&seat.tab, seat.agents.clone()));
    browser.tabs[0].ask(0, seats[0].founding().unwrap());
    let mut heard = seats.map(|seat| serde_json::to_string(&seat).unwrap());
    for _ in 0..24 {
        browser.pass(10);
        browser.air.borrow().iter().for_each(|(from, message)| heard[1 - from] += &format!("\n{message}"));
    }
    heard.into()
}
