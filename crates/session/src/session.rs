//! A conversation with a page: it keeps the last run that worked, and answers each request with one view of it.

use api::stage::EditEffect;
use api::view::View;
use api::{Action, File, Renaming, Request, Response, Setup};
use layer::Language;
use project::{LANGUAGES_TO_RUN, Project, Reader};

use crate::edit_effect::Digest;
use crate::run::Run;

pub struct Session {
    languages: &'static [Language],
    run: Option<Run>,
    /// Those of the run.
    files: Vec<File>,
    /// The run from before the edits that have been made in a row, and the cursor that the last of them left.
    before_edits: Option<(Digest, usize)>,
    edit_effect: Option<EditEffect>,
}

impl Default for Session {
    fn default() -> Session {
        Session::new(LANGUAGES_TO_RUN)
    }
}

impl Session {
    pub fn new(languages: &'static [Language]) -> Session {
        Session { languages, run: None, files: Vec::new(), before_edits: None, edit_effect: None }
    }

    pub fn handle(&mut self, Request { action, mut focus }: Request) -> Response {
        let mut response = Response::default();
        self.before_edits.take_if(|(_, cursor)| *cursor != focus.cursor);
        if matches!(action, Action::Open(_) | Action::Choose(_)) {
            (self.before_edits, self.edit_effect) = (None, None);
        }
        match action {
            Action::Look => {}
            Action::Open(setup) => {
                (self.run, self.files) = (None, setup.files.clone());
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
        let view = self.run.as_ref().map(|run| View {
            edit_effect: self.edit_effect.clone(),
            may_assume: focus.cursor >= run.length() && run.may_assume(self.reader(true), &self.files),
            ..run.view(&focus)
        });
        Response { view, ..response }
    }

    fn revise(&mut self, setup: Setup, renaming: Option<Renaming>, cursor: &mut usize, response: &mut Response) {
        let files = setup.files.clone();
        let Some(new) = self.start(setup, renaming.as_ref(), response) else { return };
        let (is_edit, before) = (std::mem::replace(&mut self.files, files) != self.files, self.before_edits.take());
        self.edit_effect = None;
        if let Some(old) = &self.run {
            *cursor = kept_cursor(old, &new, *cursor);
            if is_edit {
                let before = before.map_or_else(|| Digest::of(&old.show(false)), |(digest, _)| digest);
                let effect = before.effect(&new.show(false));
                *cursor = effect.first.map_or(*cursor, |first| first.max(*cursor));
                (self.before_edits, self.edit_effect) = (Some((before, *cursor)), Some(effect));
            }
        }
        self.run = Some(new);
    }

    /// Any other would bring every language's search into the module that a first visit waits for.
    fn reader(&self, assume: bool) -> Reader<'static> {
        Reader { languages: self.languages, ..Reader::for_a_run(assume) }
    }

    /// The editor asks for the lints by itself, so that a run need not wait for them.
    fn start(&self, setup: Setup, renaming: Option<&Renaming>, response: &mut Response) -> Option<Run> {
        let Setup { files, options, mut choices } = setup;
        let reader = self.reader(options.assume);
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
