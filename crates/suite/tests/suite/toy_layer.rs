//! A fourth language that exists only here. It shows that a `Layer` and its `Language` are all that the engine needs.
//!
//! A `.quota` file holds one number: how many messages may be sent in the whole run.

use std::rc::Rc;

use analysis::verification::Verification;
use api::verification::Scope;
use api::view::{Badge, Figure, Focus, Mood};
use api::{Action, File, MoveKind, Outcome, Request, Setup};
use layer::{Attempt, Language, Layer, LayerStep, Movers, Reaction, Reading, Reported, Searchable, Shown, Vocabulary};
use logic::{Symbol, Term};
use model::{Event, Move};
use project::{Project, Reader};
use session::Session;
use syntax::{Diagnostic, Span};

use crate::search::{finish, verdicts};
use crate::support::{assert_has, file};

const LANGUAGES: &[Language] = &[
    Language { extension: "quota", read, inspect: layer::inspect::<Quota> },
    project::LANGUAGES[0],
    project::LANGUAGES[1],
];

struct Quota {
    left: i64,
}

fn read(reading: &Reading, diagnostics: &mut Vec<Diagnostic>) -> Rc<dyn Layer> {
    let (file, text) = reading.files[0];
    let left = text.trim().parse().unwrap_or_else(|_| {
        diagnostics.push(Diagnostic::error(Span::new(file, 0, text.len()), "A quota is a number."));
        0
    });
    Rc::new(Quota { left })
}

impl Layer for Quota {
    fn noun(&self) -> (&'static str, &'static str) {
        ("a", "quota")
    }

    fn governs(&self) -> bool {
        true
    }

    fn govern(&self, attempt: &Attempt, _: &[Term]) -> Result<Vec<Reaction>, String> {
        match (&attempt.speech, self.left) {
            (None, _) => Ok(Vec::new()),
            (_, 0) => Err("it is used up".into()),
            (_, left) => {
                Ok(vec![Reaction { after: Rc::new(Quota { left: left - 1 }), step: Rc::new(Spent(left - 1)) }])
            }
        }
    }
}

impl Movers for Quota {}

impl Reported for Quota {}

impl Shown for Quota {
    fn decorate(&self, _: &str, figure: &mut Figure, _: layer::Words) {
        figure.badges.push(Badge { mood: Mood::May, text: format!("{} left", self.left), about: Vec::new() });
    }
}

impl layer::Audited for Quota {}

impl Searchable for Quota {
    fn key(&self, _: &[Term]) -> String {
        self.left.to_string()
    }

    fn answers(&self, _: &Term) -> Vec<Term> {
        vec![Term::compound(Symbol::new("left"), [Term::Int(self.left)])]
    }
}

impl Vocabulary for Quota {
    fn goals(&self) -> &'static [(&'static str, usize)] {
        &[("left", 1)]
    }
}

/// A send, with how many are left after it.
struct Spent(i64);

impl LayerStep for Spent {
    fn record(&self) -> Move {
        Move::default()
    }

    fn tell(&self, _: usize) -> (Event, Vec<String>) {
        (Event::new(MoveKind::Null, Vec::new(), String::new(), String::new(), Vec::new()), Vec::new())
    }

    fn consequences(&self) -> String {
        format!(", which leaves {}", self.0)
    }
}

fn chat(quota: &str) -> Vec<File> {
    let protocol = "a(s, S) :: one => a(r, R) then two => a(r, R).
        a(r, R) :: one <= a(s, S) then two <= a(s, S).
        sometimes spent :: left(0).";
    vec![file("chat.lcc", protocol), file("chat.quota", quota)]
}

fn project(quota: &str) -> Project {
    Reader { languages: LANGUAGES, ..Reader::for_properties() }.read(&chat(quota))
}

#[test]
fn it_shapes_a_run_and_its_view() {
    let view = |quota, cursor| {
        let action = Action::Open(Setup { files: chat(quota), ..Setup::default() });
        Session::new(LANGUAGES).handle(Request { action, focus: Focus { cursor, ..Focus::default() } }).view.unwrap()
    };
    let first = view("5", 1);
    assert_eq!(first.verdict.outcome, Outcome::Completed);
    assert_eq!(first.step.unwrap().sentence, "s sends `one` to r, which leaves 4");
    assert!(first.stage.read().unwrap().cast[0].figure.badges.iter().any(|badge| badge.text == "4 left"));

    let stopped = view("1", usize::MAX).verdict;
    assert_eq!(stopped.outcome, Outcome::Deadlock);
    assert_has(&stopped.remarks[0].text, "may not send `two`. The quota refuses it: it is used up");
}

#[test]
fn it_is_verified_with_a_goal_of_its_own() {
    for (quota, no_deadlock, spent) in [("1", false, true), ("2", true, true), ("3", true, false)] {
        let findings = finish(Verification::of(project(quota), Scope::default()).unwrap());
        let verdicts = verdicts(&findings);
        assert_eq!((verdicts["no_deadlock"], verdicts["spent"]), (Some(no_deadlock), Some(spent)), "{quota}");
    }
}

#[test]
fn its_mistakes_are_located() {
    let problem = &project("many").problems[0];
    assert_eq!((&*problem.place.file, &*problem.message), ("chat.quota", "A quota is a number."));
}
