//! What people have stored opens as it did. Add to `tests/golden`, but never change what is there.

use std::fs;

use api::room::{Ask, Command, Pace};
use api::view::Focus;
use api::{Action, Request, Snapshot};
use serde_json::{Value, from_value, json};
use session::Session;
use share::{Draft, read_link, unzip};

use crate::browser::Browser;

fn golden(name: &str) -> Vec<u8> {
    fs::read(format!("../../tests/golden/{name}")).unwrap()
}

fn links() -> Vec<Value> {
    serde_json::from_slice(&golden("links.json")).unwrap()
}

/// What the person sees, without the wording that a release may improve.
fn moment(snapshot: &Snapshot) -> Value {
    let focus = Focus { cursor: snapshot.moment.cursor, ..Focus::default() };
    let view = Session::default().handle(Request { action: Action::Open(snapshot.setup()), focus }).view.unwrap();
    assert_eq!(view.misfit, None);
    json!({
        "file": snapshot.files[snapshot.moment.file].name,
        "view": snapshot.moment.view,
        "plays": snapshot.moment.plays,
        "cursor": view.cursor,
        "length": view.length,
        "chosen": view.chosen,
        "agent": view.step.as_ref().and_then(|step| Some(&view.agents[step.agent?])),
        "subject": view.step.as_ref().map(|step| &step.subject),
        "outcome": view.verdict.outcome,
    })
}

#[test]
fn each_link_opens_at_its_moment() {
    for golden in links() {
        let snapshot = read_link(golden["link"].as_str().unwrap()).unwrap();
        assert_eq!(moment(&snapshot), golden["moment"], "{}", golden["about"]);
        let marker = snapshot.moment.choices.last().and_then(|choice| choice.chosen.marker());
        assert_eq!(json!(marker), golden["marker"], "{}", golden["about"]);
        assert_eq!(json!(snapshot.exercise), golden["exercise"], "{}", golden["about"]);
        if let Some(files) = golden.get("files") {
            assert_eq!(&json!(snapshot.files), files, "{}", golden["about"]);
        }
    }
}

#[test]
fn the_draft_and_the_zip_hold_what_the_first_link_does() {
    let linked = read_link(links()[0]["link"].as_str().unwrap()).unwrap();
    let draft = Draft::from_json(&String::from_utf8(golden("draft.json")).unwrap()).unwrap();
    assert_eq!((&draft.snapshot, &*draft.bin[0].text, draft.edited), (&linked, "% deleted", 1_798_243_200_000));
    assert_eq!(unzip(&golden("project.zip")), Ok(linked));
}

/// Each journal was left in mid-run by the release that wrote it, which then went on to the ending that is recorded.
#[test]
fn each_room_resumes_from_its_journal() {
    for stored in serde_json::from_slice::<Vec<Value>>(&golden("rooms.json")).unwrap() {
        let [charter, journal] = ["charter", "records"].map(|key| stored[key].clone());
        let mut browser = Browser {
            charter: from_value(charter).unwrap(),
            journal: from_value(journal).unwrap(),
            ..Browser::default()
        };
        for agent in from_value::<Vec<String>>(stored["agents"].clone()).unwrap() {
            browser.open_tab(&agent, [agent.clone()]);
        }
        (0..300).for_each(|_| browser.pass(10));
        assert_eq!(json!(browser.tabs[0].view().unwrap().run.length), stored["length"], "{}", stored["about"]);

        browser.tabs[0].ask(browser.now, Ask::Command(Command::SetPace(Pace { is_paused: false, beat_ms: 0 })));
        (0..1_000).for_each(|_| browser.pass(10));
        for tab in &mut browser.tabs {
            let run = tab.view().unwrap().run;
            assert_eq!(
                json!({"length": run.length, "outcome": run.verdict.outcome}),
                stored["ending"],
                "{}",
                stored["about"]
            );
        }
    }
}
