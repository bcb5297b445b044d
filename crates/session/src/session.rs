//! A conversation with a page: it keeps the last run that worked, and answers each request with one view of it.

use api::{Action, Renaming, Request, Response, Setup};
use layer::Language;
use project::{LANGUAGES_TO_RUN, Project, Reader};

use crate::run::Run;

pub struct Session {
    languages: &'static [Language],
    run: Option<Run>,
}

impl Default for Session {
    fn default() -> Session {
        Session::new(LANGUAGES_TO_RUN)
    }
}

impl Session {
    pub fn new(languages: &'static [Language]) -> Session {
        Session { languages, run: None }
    }

    pub fn handle(&mut self, Request { action, mut focus }: Request) -> Response {
        let mut response = Response::default();
        match action {
            Action::Look => {}
            Action::Open(setup) => {
                self.run = None;
                self.run = self.start(setup, None, &mut response);
            }
            Action::Revise(setup) => self.revise(setup, None, &mut focus.cursor, &mut response),
            Action::Rename(setup, renaming) => self.revise(setup, Some(renaming), &mut focus.cursor, &mut response),
            Action::Choose(chosen) => {
                if let Some(run) = &mut self.run {
                    focus.cursor = focus.cursor.min(run.length());
                    let made = run.choose(focus.cursor, &chosen);
                    focus.cursor = *made.as_ref().unwrap_or(&focus.cursor);
                    response.choices = Some(made.map(|_| run.choices().into()));
                }
            }
        }
        Response { view: self.run.as_ref().map(|run| run.view(&focus)), ..response }
    }

    fn revise(&mut self, setup: Setup, renaming: Option<Renaming>, cursor: &mut usize, response: &mut Response) {
        let revised = self.start(setup, renaming.as_ref(), response);
        if let (Some(old), Some(new)) = (&self.run, &revised) {
            *cursor = kept_cursor(old, new, *cursor);
        }
        self.run = revised.or(self.run.take());
    }

    /// The editor asks for the lints by itself, so that a run need not wait for them.
    fn start(&self, setup: Setup, renaming: Option<&Renaming>, response: &mut Response) -> Option<Run> {
        let Setup { files, options, mut choices } = setup;
        let reader = Reader { languages: self.languages, ..Reader::for_a_run(options.assume) };
        let Project { model, params, problems, sources, .. } = reader.read_without_lints(&files);
        (response.problems, response.params) = (Some(problems), Some(params));
        let model = model?;
        if let Some(renaming) = renaming {
            choices = crate::renaming::follow(renaming, &model, &files, options.into(), &choices);
            response.choices = Some(Ok(choices.clone()));
        }
        Some(Run::new(model, sources, options.into(), choices))
    }
}

fn kept_cursor(old: &Run, new: &Run, cursor: usize) -> usize {
    if cursor >= old.length() {
        return new.length();
    }
    let reach = cursor.min(new.length());
    (0..reach).find(|position| old.signature(*position) != new.signature(*position)).unwrap_or(reach)
}
