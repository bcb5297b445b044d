//! Stands in for the page, in front of a session.

use api::view::{Focus, View, Window};
use api::{Action, Decision, File, Request, Response, Setup};
use session::Session;

pub(crate) const END: usize = usize::MAX;

pub(crate) struct Page {
    session: Session,
    pub(crate) setup: Setup,
    pub(crate) words: bool,
}

impl Page {
    pub(crate) fn open(files: Vec<File>) -> Page {
        Page::open_at(Setup { files, ..Setup::default() })
    }

    pub(crate) fn open_at(setup: Setup) -> Page {
        let mut page = Page { session: Session::default(), setup, words: false };
        page.revise(0, "", "");
        page
    }

    pub(crate) fn ask(&mut self, action: Action, cursor: usize, window: Window) -> Response {
        self.session.handle(Request { action, focus: Focus { cursor, window, words: self.words, ..Focus::default() } })
    }

    pub(crate) fn look(&mut self, cursor: usize, window: Window) -> View {
        self.ask(Action::Look, cursor, window).view.unwrap()
    }

    pub(crate) fn at(&mut self, cursor: usize) -> View {
        self.look(cursor, Window::Sequence { first: None })
    }

    pub(crate) fn revise(&mut self, cursor: usize, old: &str, new: &str) -> View {
        self.setup.files.iter_mut().for_each(|file| file.text = file.text.replace(old, new));
        self.ask(Action::Revise(self.setup.clone()), cursor, Window::Sequence { first: None }).view.unwrap()
    }

    pub(crate) fn choose(&mut self, cursor: usize, chosen: impl Into<Decision>) -> Result<View, String> {
        let response = self.ask(Action::Choose(chosen.into()), cursor, Window::Sequence { first: None });
        self.setup.choices = response.choices.unwrap().map_err(|refusal| refusal.to_string())?;
        Ok(response.view.unwrap())
    }

    pub(crate) fn choose_offered(&mut self, cursor: usize, words: &str) -> View {
        let moves = self.at(cursor).next.moves;
        let offered = moves.iter().find(|next| next.sentence.contains(words)).unwrap_or_else(|| panic!("{moves:?}"));
        self.choose(cursor, offered.chosen.clone()).unwrap()
    }
}

pub(crate) fn sentence(view: &View) -> &str {
    &view.step.as_ref().unwrap().sentence
}
