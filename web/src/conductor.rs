//! Decides what to ask the engine next, and keeps its answers. It does no I/O.
//!
//! One request is out at a time. Whatever the person does meanwhile is folded into the next, so none piles up.

use std::collections::VecDeque;
use std::rc::Rc;

use api::view::{Focus, View, Watch, Window};
use api::{Action, Choice, Decision, File, Options, Problem, Refusal, Renaming, Request, Response, Setup, Severity};

/// The page keeps every step, and the sequence's height must stay within what browsers can lay out.
pub const HIGHEST_STEP_LIMIT: usize = 300_000;

#[derive(Clone, Debug, PartialEq)]
enum Job {
    Open,
    Revise,
    Choose(Decision),
    /// Gives a new worker the run that is on screen.
    Restore,
    Look,
}

#[derive(Default)]
pub struct Conductor {
    /// If the run was opened from a bar of a simulation's chart, that bar's label. It goes when the run changes.
    pub bar: Option<String>,
    setup: Rc<Setup>,
    focus: Focus,
    queue: VecDeque<Job>,
    sent: Option<(Job, Rc<Setup>, Focus)>,
    worker_holds_run: bool,
    /// The last run that worked, and what it came from.
    shown: Option<(Rc<View>, Rc<Setup>)>,
    checked: Option<(Rc<[Problem]>, Rc<Setup>)>,
    refusal: Option<(Decision, Refusal)>,
}

impl Conductor {
    pub fn view(&self) -> Option<&Rc<View>> {
        self.shown.as_ref().map(|(view, _)| view)
    }

    /// The files that the view's spans point into.
    pub fn files_shown(&self) -> &[File] {
        self.shown.as_ref().map_or(&[], |(_, setup)| &setup.files)
    }

    pub fn problems(&self) -> Rc<[Problem]> {
        self.checked.as_ref().map(|(problems, _)| problems.clone()).unwrap_or_default()
    }

    /// The files that the problems' spans point into.
    pub fn files_checked(&self) -> &[File] {
        self.checked.as_ref().map_or(&[], |(_, setup)| &setup.files)
    }

    pub fn is_broken(&self) -> bool {
        self.problems().iter().any(|problem| problem.severity == Severity::Error)
    }

    /// The last move that was tried, and why it could not be made.
    pub fn refusal(&self) -> Option<&(Decision, Refusal)> {
        self.refusal.as_ref()
    }

    pub fn focus(&self) -> &Focus {
        &self.focus
    }

    pub fn is_busy(&self) -> bool {
        self.sent.is_some() || !self.queue.is_empty()
    }

    /// Whether the engine has yet to answer about the project that was last opened.
    pub fn is_opening(&self) -> bool {
        self.checked.is_none()
    }

    /// Whether a later change has made the answer that is awaited useless.
    pub fn is_superseded(&self) -> bool {
        self.sent.is_some() && self.queue.iter().any(|job| matches!(job, Job::Open | Job::Revise))
    }

    pub fn choices(&self) -> &[Choice] {
        &self.setup.choices
    }

    pub fn open(&mut self, setup: Setup, focus: Focus) {
        let (setup, queue, sent) = (setup.into(), [Job::Open].into(), self.sent.take());
        *self = Conductor { setup, focus, queue, sent, ..Conductor::default() };
    }

    /// A choice that an edit has made impossible is kept, since the next keystroke may bring it back.
    pub fn revise(&mut self, files: Vec<File>, options: Options) {
        self.bar = None;
        let mut choices = self.setup.choices.clone();
        // What a verification said of the old text may not be so of the new.
        choices.retain(|choice| choice.chosen.marker().is_none());
        self.setup = Rc::new(Setup { files, options, choices });
        self.ask(Job::Revise);
    }

    pub fn choose(&mut self, chosen: Decision) {
        self.bar = None;
        if let Some(view) = self.view() {
            self.aim_at(view.cursor);
            self.ask(Job::Choose(chosen));
        }
    }

    pub fn replace_choices(&mut self, choices: Vec<Choice>) {
        self.bar = None;
        Rc::make_mut(&mut self.setup).choices = choices;
        self.ask(Job::Revise);
    }

    /// Before the first view has come, the engine finds the end of the run by itself.
    pub fn seek(&mut self, cursor: usize) {
        self.aim_at(cursor.min(self.view().map_or(HIGHEST_STEP_LIMIT, |view| view.length)));
        self.look_again();
    }

    pub fn look_again(&mut self) {
        self.ask(Job::Look);
    }

    pub fn look_through(&mut self, window: Window) {
        self.focus.window = window;
        self.ask(Job::Look);
    }

    pub fn follow(&mut self, conversation: Option<String>) {
        self.focus.follow(conversation);
        self.ask(Job::Look);
    }

    pub fn use_words(&mut self, words: bool) {
        self.focus.words = words;
        self.ask(Job::Look);
    }

    pub fn watch(&mut self, watch: Option<Watch>) {
        self.focus.watch = watch;
        if self.focus.watch.is_some() && self.shown.is_some() {
            self.ask(Job::Look);
        }
    }

    pub fn broaden(&mut self) {
        self.focus.broaden();
        self.ask(Job::Look);
    }

    fn aim_at(&mut self, cursor: usize) {
        self.focus.aim_at(cursor);
        self.refusal = None;
    }

    fn ask(&mut self, job: Job) {
        // Every job is sent with the latest focus, so any job does a look's work.
        self.queue.retain(|queued| *queued != Job::Look);
        if self.queue.back().is_none_or(|last| job != Job::Look && *last != job) {
            self.queue.push_back(job);
        }
    }

    /// The request to send now, if the worker is free and there is one.
    pub fn next_request(&mut self) -> Option<Request> {
        if self.sent.is_some() {
            return None;
        }
        let job = self.queue.pop_front()?;
        let (job, setup) = match (job, &self.shown) {
            (job @ (Job::Look | Job::Choose(_)), Some((_, setup))) if !self.worker_holds_run => {
                self.queue.push_front(job);
                (Job::Restore, setup.clone())
            }
            (job, _) => (job, self.setup.clone()),
        };
        let action = match &job {
            Job::Open | Job::Restore => Action::Open(Setup::clone(&setup)),
            Job::Revise => {
                let renaming = (!setup.choices.is_empty()).then(|| Renaming::between(self.files_shown(), &setup.files));
                match renaming.flatten() {
                    Some(renaming) => Action::Rename(Setup::clone(&setup), renaming),
                    None => Action::Revise(Setup::clone(&setup)),
                }
            }
            Job::Choose(chosen) => Action::Choose(chosen.clone()),
            Job::Look => Action::Look,
        };
        self.sent = Some((job, setup, self.focus.clone()));
        Some(Request { action, focus: self.focus.clone() })
    }

    pub fn receive(&mut self, Response { problems, choices, view, .. }: Response) {
        let Some((job, setup, focus)) = self.sent.take() else { return };
        if self.queue.front() == Some(&Job::Open) {
            return;
        }
        self.worker_holds_run = view.is_some();
        // Renamed choices must not take the place of any that the person has set since.
        let choices = choices.filter(|_| job != Job::Revise || setup.choices == self.setup.choices);
        let mut source = self.shown.as_ref().map(|(_, setup)| setup.clone());
        if let Some(problems) = problems.filter(|_| job != Job::Restore) {
            self.checked = Some((problems.into(), setup.clone()));
            source = if self.is_broken() { source } else { Some(setup) };
        }
        match (choices, job) {
            (Some(Ok(choices)), _) => {
                for setup in source.iter_mut().chain([&mut self.setup]) {
                    Rc::make_mut(setup).choices.clone_from(&choices);
                }
            }
            (Some(Err(refusal)), Job::Choose(chosen)) => self.refusal = Some((chosen, refusal)),
            _ => {}
        }
        if let (Some(view), Some(source)) = (view, source) {
            if self.focus.cursor == focus.cursor {
                self.focus.cursor = view.cursor;
            }
            self.shown = Some((view.into(), source));
        }
    }

    /// The worker is gone. Its successor takes up the work that was lost, unless a later change has replaced it.
    pub fn lose_worker(&mut self) {
        let is_superseded = self.is_superseded();
        self.worker_holds_run = false;
        if let Some((job, ..)) = self.sent.take().filter(|(job, ..)| *job != Job::Restore && !is_superseded) {
            self.queue.push_front(job);
        }
    }

    /// The worker is gone, and nothing is asked of its successor until the person does something.
    pub fn abandon(&mut self) {
        self.lose_worker();
        self.queue.clear();
        self.focus.cursor = self.view().map_or(0, |view| view.cursor);
    }
}

#[cfg(test)]
mod tests {
    use session::Session;

    use super::*;

    const CHOICE: &str = "a(p, A) :: (x => a(q, B) or y => a(q, B)) then z => a(q, B).
                          a(q, B) :: _ <= a(p, A) then _ <= a(p, A).";

    fn files(text: &str) -> Vec<File> {
        vec![File { name: "a.lcc".into(), text: text.into() }]
    }

    /// Answers every request, and says how many there were.
    fn serve(conductor: &mut Conductor, session: &mut Session) -> usize {
        std::iter::from_fn(|| conductor.next_request().map(|request| conductor.receive(session.handle(request))))
            .count()
    }

    fn opened() -> (Conductor, Session) {
        let (mut conductor, mut session) = <(Conductor, Session)>::default();
        conductor.open(Setup { files: files(CHOICE), ..Setup::default() }, Focus::default());
        serve(&mut conductor, &mut session);
        (conductor, session)
    }

    fn subject(conductor: &Conductor) -> &str {
        &conductor.view().unwrap().step.as_ref().unwrap().subject
    }

    #[test]
    fn many_changes_make_one_request() {
        let (mut conductor, mut session) = opened();
        for message in ["u", "v", "w"] {
            conductor.revise(files(&CHOICE.replace('x', message)), Options::default());
            conductor.seek(1);
        }
        assert_eq!(serve(&mut conductor, &mut session), 1);
        assert_eq!(subject(&conductor), "w");
    }

    #[test]
    fn a_new_worker_gets_the_last_good_run_with_its_choices() {
        let (mut conductor, mut session) = opened();
        conductor.choose(conductor.view().unwrap().next.moves[1].chosen.clone());
        conductor.revise(files("a(p, A) ::"), Options::default());
        serve(&mut conductor, &mut session);
        conductor.seek(0);
        conductor.next_request();
        conductor.lose_worker();
        conductor.seek(1);
        serve(&mut conductor, &mut Session::default());
        assert_eq!(subject(&conductor), "y");
        assert!(conductor.is_broken());
    }

    #[test]
    fn a_seek_before_the_first_view_takes_effect() {
        let (mut conductor, mut session) = <(Conductor, Session)>::default();
        conductor.open(Setup { files: files(CHOICE), ..Setup::default() }, Focus::default());
        let request = conductor.next_request().unwrap();
        conductor.seek(usize::MAX);
        conductor.receive(session.handle(request));
        serve(&mut conductor, &mut session);
        assert_eq!((conductor.focus().cursor, subject(&conductor)), (4, "z"));
    }

    #[test]
    fn a_move_follows_a_rename_and_its_undoing() {
        let (mut conductor, mut session) = opened();
        conductor.choose(conductor.view().unwrap().next.moves[1].chosen.clone());
        serve(&mut conductor, &mut session);
        for text in [&CHOICE.replace("(p,", "(r,"), CHOICE] {
            conductor.revise(files(text), Options::default());
            serve(&mut conductor, &mut session);
            conductor.seek(1);
            serve(&mut conductor, &mut session);
            assert_eq!((subject(&conductor), &conductor.view().unwrap().misfit), ("y", &None));
        }
    }

    #[test]
    fn an_answer_about_the_previous_project_is_dropped() {
        let (mut conductor, mut session) = opened();
        conductor.revise(files(CHOICE), Options::default());
        let request = conductor.next_request().unwrap();
        conductor.open(Setup { files: files("a(p, A) ::"), ..Setup::default() }, Focus::default());
        conductor.receive(session.handle(request));
        serve(&mut conductor, &mut session);
        assert_eq!(conductor.view(), None);
    }
}
