//! A conversation with a page: it keeps the last run that worked, and answers each request with one view of it.

use serde::{Deserialize, Serialize};
use syntax::{Lexeme, Lexer};

use crate::language::Language;
use crate::project::{Project, Protocol};
use crate::run::{Run, Shown};
use crate::view::{Focus, View};
use crate::{Choice, File, FileKind, Move, Options, Problem};

/// Everything that a run is derived from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub files: Vec<File>,
    pub options: Options,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub action: Action,
    pub focus: Focus,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Action {
    Look,
    /// Runs a project, and leaves the cursor where the focus has it.
    Open(Setup),
    /// Runs a changed project. The cursor stays at the end, or as far along as the two runs agree.
    Revise(Setup),
    /// Makes a move at the cursor, and puts the cursor after it. It also takes a [`Seating`](crate::Seating).
    Choose(Move),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Response {
    /// Given when a project was read. If one is an error, the view is of the last run that worked.
    pub problems: Option<Vec<Problem>>,
    /// Given when a move was tried: the run's choices with it, or why it cannot be made.
    pub choices: Option<Result<Vec<Choice>, String>>,
    /// None until a project has run.
    pub view: Option<View>,
}

type Started = (Option<Box<dyn Shown>>, Option<Vec<Problem>>);

pub struct Session {
    run: Option<Box<dyn Shown>>,
    start: fn(Setup) -> Started,
}

impl Default for Session {
    fn default() -> Session {
        Session { run: None, start }
    }
}

/// How much of the engine a project needs. A program that makes only one kind of session has only that much code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Acl,
    Lcc,
    Everything,
}

impl Setup {
    /// It errs towards everything.
    pub fn needs(&self) -> Needs {
        let is_of = |file: &File, kinds: [FileKind; 2]| FileKind::of(&file.name).is_some_and(|it| kinds.contains(&it));
        let all_are = |kinds| self.files.iter().all(|file| is_of(file, kinds));
        if self.files.iter().all(|file| is_of(file, [FileKind::Acl, FileKind::Script]) || only_asks(file)) {
            Needs::Acl
        } else if all_are([FileKind::Lcc, FileKind::Scenario])
            && self.files.iter().all(|file| !syntax::as_typed(&file.text).contains("clock"))
        {
            Needs::Lcc
        } else {
            Needs::Everything
        }
    }
}

/// Whether it is a scenario of nothing but properties and the like, which no run depends on.
fn only_asks(File { name, text }: &File) -> bool {
    const OPENERS: [&str; 7] = ["always", "sometimes", "eventually", "whenever", "bound", "measure", "verify_from"];
    let mut starts_item = true;
    FileKind::of(name) == Some(FileKind::Scenario)
        && Lexer::new(text).all(|token| {
            token.lexeme == Lexeme::Comment
                || !std::mem::replace(&mut starts_item, token.lexeme == Lexeme::FullStop)
                || OPENERS.iter().any(|word| token.is(word))
        })
}

impl Session {
    pub fn of_acl() -> Session {
        Session { run: None, start: |setup| start_alone(Project::read_acl(&setup.files), setup) }
    }

    pub fn of_lcc() -> Session {
        Session { run: None, start: |setup| start_alone(Project::read_lcc(&setup.files, setup.options.assume), setup) }
    }

    pub fn handle(&mut self, Request { action, mut focus }: Request) -> Response {
        let mut response = Response::default();
        match action {
            Action::Look => {}
            Action::Open(setup) => {
                self.run = None;
                (self.run, response.problems) = (self.start)(setup);
            }
            Action::Revise(setup) => {
                let revised;
                (revised, response.problems) = (self.start)(setup);
                if let (Some(old), Some(new)) = (&self.run, &revised) {
                    focus.cursor = kept_cursor(&**old, &**new, focus.cursor);
                }
                self.run = revised.or(self.run.take());
            }
            Action::Choose(chosen) => {
                if let Some(run) = &mut self.run {
                    focus.cursor = focus.cursor.min(run.length());
                    let made = run.choose(focus.cursor, &chosen);
                    focus.cursor = *made.as_ref().unwrap_or(&focus.cursor);
                    response.choices = Some(made.map(|_| run.choices().into()).map_err(|refusal| refusal.0));
                }
            }
        }
        Response { view: self.run.as_ref().map(|run| run.view(&focus)), ..response }
    }
}

fn start_alone<L: Language>(
    Project { protocol, problems, sources }: Project<L>,
    Setup { options, choices, .. }: Setup,
) -> Started {
    let run = protocol
        .map(|model| -> Box<dyn Shown> { Box::new(Run::new(model.into(), sources, options.settings(), choices)) });
    (run, Some(problems))
}

fn start(Setup { files, options, choices }: Setup) -> Started {
    let Project { protocol, problems, sources } = Project::read(&files, options.assume);
    let run = protocol.map(|protocol| -> Box<dyn Shown> {
        match protocol {
            Protocol::Lcc(model) => Box::new(Run::new(model, sources, options.settings(), choices)),
            Protocol::Acl(model) => Box::new(Run::new(model, sources, options.settings(), choices)),
            Protocol::Layers(model) => Box::new(Run::new(model, sources, options.settings(), choices)),
        }
    });
    (run, Some(problems))
}

fn kept_cursor(old: &dyn Shown, new: &dyn Shown, cursor: usize) -> usize {
    if cursor >= old.length() {
        return new.length();
    }
    let reach = cursor.min(new.length());
    (0..reach).find(|position| old.signature(*position) != new.signature(*position)).unwrap_or(reach)
}
