//! The page's whole state, and what each intent does to it.

mod choices;
mod editing;
mod findings;
mod in_exercise;
mod in_room;
mod logs;
mod playing;

use std::rc::Rc;

use api::view::{Focus, View};
use api::{Choice, Decision, Exercise, File, FileKind, Moment, Param, Problem, Refusal, Snapshot, Span};
use share::{Draft, Example, LinkError, Unreadable};

pub use self::choices::Claim;
pub use self::logs::DroppedLog;
use crate::analysis::Analysis;
use crate::conductor::Conductor;
pub use crate::conductor::HIGHEST_STEP_LIMIT;
use crate::coursework::Coursework;
use crate::embed::Embed;
use crate::examples;
use crate::intent::{Intent, Playback};
use crate::project::Project;
use crate::question::Question;
use crate::room::Room;

/// Only a room can go faster.
pub const HIGHEST_SPEED: f64 = 16.0;

/// Problems, and the text that they are of.
type Checked = (Rc<[Problem]>, Rc<[File]>);

pub struct Playground {
    pub embed: Option<Embed>,
    /// False while a lesson is on its way, and in an embed whose link was refused.
    pub has_opened: bool,
    /// Whether the lesson or the example that the address names is on its way.
    pub awaits_address: bool,
    /// The example that the project began as, until its files are at hand to go back to.
    pub awaited_originals: Option<&'static Example>,
    pub title: String,
    /// The example that the project began as.
    pub example: Option<&'static Example>,
    pub project: Project,
    /// How often files have been changed.
    pub edit_count: u32,
    pub conductor: Conductor,
    /// Whether the engine's module has been fetched.
    pub has_engine: bool,
    /// What the editor's worker last found. That has the warnings which the engine's leaves out.
    pub checked: Option<Checked>,
    /// As of the text that the conductor last had checked.
    pub params: Rc<[Param]>,
    pub analysis: Analysis,
    /// If the project is an exercise.
    pub coursework: Option<Coursework>,
    /// While there is one, the run on screen is the room's, and the conductor only finds the text's problems.
    pub room: Option<Room>,
    /// While the person is asked who will play and how to group the tabs: each agent, and whether they play it now.
    pub cast_to_group: Option<Rc<[(String, bool)]>>,
    /// What is being asked, and the intent that waits for the answer.
    pub question: Option<(Question, Intent)>,
    /// The choices that a move, a replay or leaving a room last took the place of.
    pub former_choices: Option<Vec<Choice>>,
    /// The person's choices, while the run on screen is a check's or a log's.
    own_choices: Option<Vec<Choice>>,
    pub log: Option<DroppedLog>,
    /// Given while the run ends in a stored verdict that has not been confirmed.
    pub claim: Option<Claim>,
    /// Whether the editor is beside the run. When it is not, an agent's own tab shows that agent's card in its place.
    pub shows_source: bool,
    /// Whether the person plays an agent in this one page, and the others know more.
    has_secrets: bool,
    pub is_playing: bool,
    pub speed: f64,
    /// Source that the person asked to see, in place of the step's.
    pub chosen_span: Option<Span>,
    pub reveal: Option<Reveal>,
    /// The latest command for the editor, after how many there have been.
    pub command: (u32, &'static str),
    /// The cursor at which a breakpoint last paused the run.
    paused_at: Option<usize>,
    /// Whether the next view should bring a file with lit source to the front.
    awaits_source: bool,
    pub notice: Option<Notice>,
    pub offers_update: bool,
    /// Whether to say that the site has moved.
    pub offers_move: bool,
    /// What the Share dialog shares, while it is open.
    pub shared: Option<Rc<Snapshot>>,
    /// If that is an exercise, its text without what students must not see. No link is made until this has come.
    pub shared_text: Option<String>,
}

/// A request to scroll the editor. Each is a new one, even for the same place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    pub serial: u32,
    pub span: Span,
    pub takes_focus: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    BadLink(LinkError),
    /// None if there is no such draft.
    BadDraft(Option<Unreadable>),
    /// An edit went to a copy, which has this title.
    Copied(String),
    /// Another tab's version of the project has gone to the bin.
    Binned,
    /// A sentence, with names in backticks.
    Said(String),
    Stopped,
    EngineFailed,
}

impl Notice {
    pub fn of(words: impl ToString) -> Notice {
        Notice::Said(words.to_string())
    }
}

impl Playground {
    pub fn new(embed: Option<Embed>) -> Playground {
        Playground {
            embed,
            has_opened: false,
            awaits_address: false,
            awaited_originals: None,
            title: String::new(),
            example: None,
            project: Project::new(vec![File { name: String::new(), text: String::new() }], Vec::new(), Vec::new()),
            edit_count: 0,
            conductor: Conductor::default(),
            has_engine: false,
            params: Rc::default(),
            analysis: Analysis::default(),
            coursework: None,
            room: None,
            cast_to_group: None,
            question: None,
            former_choices: None,
            own_choices: None,
            log: None,
            claim: None,
            shows_source: true,
            has_secrets: false,
            is_playing: false,
            speed: 1.0,
            chosen_span: None,
            reveal: None,
            command: (0, ""),
            paused_at: None,
            checked: None,
            awaits_source: false,
            notice: None,
            offers_update: false,
            offers_move: false,
            shared: None,
            shared_text: None,
        }
    }

    /// The full page shows the first example if it has nothing else to.
    pub fn fill(&mut self) {
        if self.embed.is_none() && !self.has_opened {
            self.open(Draft { snapshot: examples::first(), ..Draft::default() }, None);
        }
    }

    /// `originals` are what the person can go back to, in place of the example's files.
    pub fn open(&mut self, Draft { mut snapshot, bin, .. }: Draft, originals: Option<Vec<File>>) {
        snapshot.moment.options.max_steps = snapshot.moment.options.max_steps.min(HIGHEST_STEP_LIMIT);
        let Moment { options, cursor, view, file, plays, words, .. } = snapshot.moment;
        self.conductor.open(snapshot.setup(), Focus { cursor, window: view.into(), words, ..Focus::default() });
        self.analysis.leave_for(&snapshot.files);
        (self.claim, self.former_choices, self.question) = (Claim::in_choices(&snapshot.moment.choices), None, None);
        if self.room.is_none() {
            // The source must step aside before the engine has answered.
            let is_playing = choices::seats_a_person(&snapshot.moment.choices);
            self.note_secrets(is_playing && api::has_text_of(&snapshot.files, FileKind::Lcc));
        }
        self.example = snapshot.example.as_deref().and_then(Example::named);
        let starter = snapshot.exercise.as_ref().map(|exercise| exercise.starter.clone());
        let originals = originals.or(starter);
        self.awaited_originals = self.example.filter(|_| originals.is_none());
        self.coursework = snapshot.exercise.map(Coursework::new);
        self.project = Project::new(snapshot.files, bin, originals.unwrap_or_default());
        self.take_originals();
        self.project.options = options;
        self.project.select(file);
        self.title = if snapshot.title.is_empty() { self.project.document().file.name.clone() } else { snapshot.title };
        (self.has_opened, self.is_playing) = (true, plays);
        (self.checked, self.paused_at, self.own_choices, self.log) = (None, None, None, None);
        (self.chosen_span, self.notice, self.shared) = (None, None, None);
    }

    pub fn take_originals(&mut self) {
        if let Some(example) = self.awaited_originals.and_then(examples::at_hand) {
            (self.project.originals, self.awaited_originals) = (example.files.into(), None);
        }
    }

    pub fn unedited_example(&self) -> Option<&'static Example> {
        self.example.filter(|_| self.awaited_originals.is_none() && !self.project.has_left_originals())
    }

    pub fn moment(&self) -> Moment {
        let Focus { cursor, window, words, .. } = self.conductor.focus();
        Moment {
            options: self.project.options,
            choices: self.choices().into(),
            cursor: *cursor,
            view: window.name(),
            file: self.project.active(),
            plays: self.is_playing,
            words: *words,
        }
    }

    /// The person's own choices. The moves of a borrowed run are not among them.
    pub fn choices(&self) -> &[Choice] {
        self.own_choices.as_deref().unwrap_or(self.conductor.choices())
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            title: self.title.clone(),
            example: self.example.map(|example| example.name.clone()),
            files: self.project.files(),
            exercise: self.coursework.as_ref().map(|coursework| Exercise::clone(&coursework.exercise)),
            moment: self.moment(),
        }
    }

    pub fn draft(&self) -> Draft {
        let bin = self.project.binned().map(|document| File::clone(&document.file)).collect();
        Draft { snapshot: self.snapshot(), bin, ..Draft::default() }
    }

    pub fn is_read_only(&self) -> bool {
        self.embed.as_ref().is_some_and(|embed| embed.is_read_only)
    }

    pub fn view(&self) -> Option<&Rc<View>> {
        self.room.as_ref().map_or(self.conductor.view(), Room::run)
    }

    pub fn focus(&self) -> &Focus {
        self.room.as_ref().map_or(self.conductor.focus(), |room| &room.focus)
    }

    pub fn cursor(&self) -> usize {
        self.room.as_ref().map_or(self.conductor.focus().cursor, Room::cursor)
    }

    /// The last move that was tried, and why it could not be made.
    pub fn refusal(&self) -> Option<&(Decision, Refusal)> {
        self.room.as_ref().map_or(self.conductor.refusal(), |room| room.view()?.refusal.as_ref())
    }

    /// Whether a view is awaited.
    pub fn is_busy(&self) -> bool {
        let awaits_view =
            |room: &Room| room.trouble.is_none() && room.run().is_none_or(|run| run.cursor != room.cursor());
        self.awaits_address || self.room.as_ref().map_or(self.conductor.is_busy(), awaits_view)
    }

    /// Whether the run on screen comes from the text in the editor.
    pub fn is_run_current(&self) -> bool {
        let charter = self.room.as_ref().and_then(|room| room.charter.as_ref());
        self.project.has_files(charter.map_or(self.conductor.files_shown(), |charter| &charter.project.files))
    }

    /// Whether a span of the run on screen means the same in the editor.
    fn is_in_editor(&self, span: &Span) -> bool {
        let position = span.file.0 as usize;
        let own = || self.project.documents().get(position).map(|document| &*document.file);
        if self.is_run_borrowed() { own() == self.conductor.files_shown().get(position) } else { self.is_run_current() }
    }

    pub fn lit_spans(&self) -> Vec<Span> {
        let step = self.view().and_then(|view| view.step.as_ref());
        let spans = self.chosen_span.map(|span| vec![span]).or_else(|| Some(step?.spans.clone())).unwrap_or_default();
        spans.into_iter().filter(|span| self.is_in_editor(span)).collect()
    }

    /// The source holds what the other agents know, so it steps aside while the person plays one.
    fn note_secrets(&mut self, has_secrets: bool) {
        if has_secrets != self.has_secrets {
            (self.has_secrets, self.shows_source) = (has_secrets, !has_secrets);
        }
    }

    pub fn hides_secrets(&self) -> bool {
        self.has_secrets && !self.shows_source
    }

    pub fn receive(&mut self, mut response: api::Response) {
        let is_first = self.conductor.view().is_none();
        if let Some(view) = response.view.as_mut().filter(|_| self.claim.is_some() && !self.is_run_borrowed()) {
            view.marker.iter_mut().for_each(choices::drop_claim);
        }
        self.conductor.receive(response);
        if self.room.is_some() {
            return;
        }
        let is_at_end = self.conductor.view().is_some_and(|view| view.length > 0 && view.cursor == view.length);
        // An embed that is to play from the end of its run would never move.
        if is_first && is_at_end && self.is_playing && self.embed.is_some() {
            self.seek(0);
        }
        if !self.conductor.is_opening() {
            self.note_secrets(self.conductor.view().is_some_and(|view| view.is_narrowed));
            // With no run and no editor, the page would be blank.
            self.shows_source |= self.conductor.view().is_none();
        }
        if self.conductor.is_busy() {
            return;
        }
        self.light_end_of_log();
        self.pause_at_breakpoint();
        self.pause_at_caption();
        self.is_playing &= self.conductor.view().is_some_and(|view| view.cursor < view.length);
        self.is_playing &= self.conductor.refusal().is_none();
        if std::mem::take(&mut self.awaits_source) {
            let files: Vec<_> = self.lit_spans().iter().map(|span| span.file.0 as usize).collect();
            if let Some(first) = files.first().filter(|_| !files.contains(&self.project.active())) {
                self.project.select(*first);
            }
        }
    }

    pub fn abandon(&mut self, why: Notice) {
        self.conductor.abandon();
        (self.is_playing, self.notice) = (false, Some(why));
    }

    pub fn handle(&mut self, intent: Intent) {
        let Some(intent) = self.handle_in_room(intent) else { return };
        match intent {
            // The keeper and the driver take these.
            Intent::File(_) | Intent::Room(_) | Intent::Inquire(_) | Intent::AskEditor(..) | Intent::Answer(_) => {}
            Intent::Edit(edit) => self.edit(edit),
            Intent::WriteExercise(text) => self.write_exercise(text),
            Intent::ShowTrial(check) => self.show_trial(check),
            Intent::SelectFile(position) => self.project.select(position),
            Intent::ShowSource(shows) => self.shows_source = shows,
            Intent::Light(span) if self.is_in_editor(&span) => {
                (self.chosen_span, self.is_playing) = (Some(span), false);
                self.reveal(span, false);
            }
            Intent::Light(_) => {}
            Intent::Visit(span) => self.reveal(span, true),
            Intent::Point(span) => self.reveal(span, false),
            Intent::Command(name) => self.command = (self.command.0 + 1, name),
            Intent::Watch(watch) => self.conductor.watch(watch),
            Intent::Breakpoints(id, lines) => self.project.set_breakpoints(id, lines),
            Intent::Playback(playback) => self.steer(playback),
            Intent::Pick(cursor) => {
                self.steer(Playback::Seek(cursor));
                self.awaits_source = true;
            }
            Intent::PickBy(rows) => self.handle(Intent::Pick(self.cursor().saturating_add_signed(rows).max(1))),
            Intent::Look(window) => self.conductor.look_through(window),
            Intent::Follow(conversation) => self.conductor.follow(conversation),
            Intent::UseWords(words) => self.conductor.use_words(words),
            Intent::ShowMore => {
                self.is_playing = false;
                self.conductor.broaden();
            }
            Intent::Choose(chosen) => self.choose(chosen),
            Intent::ForgetChoices => self.replace_choices(Vec::new()),
            Intent::RecallChoices => {
                self.former_choices.take().into_iter().for_each(|former| self.replace_choices(former))
            }
            Intent::Rerun => self.rerun(),
            Intent::ShareText(text) => self.shared_text = text,
            Intent::Share(is_open) => {
                (self.is_playing, self.shared_text) = (false, None);
                let title = self
                    .coursework
                    .as_ref()
                    .and_then(|it| it.title_for_others(&self.title))
                    .unwrap_or(self.title.clone());
                self.shared =
                    is_open.then(|| Snapshot { title, moment: self.moment_for_others(), ..self.snapshot() }.into());
            }
            Intent::Host => {}
            Intent::Tell(notice) => self.notice = Some(notice),
            Intent::OfferUpdate(offers) => self.offers_update = offers,
            Intent::OfferMove(offers) => self.offers_move = offers,
            Intent::Dismiss => self.notice = None,
        }
    }

    /// What the browser's tab says.
    pub fn tab_title(&self) -> String {
        let view = self.view().filter(|view| self.room.is_some() || view.cursor == view.length);
        let turn = view.and_then(|view| Some(format!("● Your turn, {}", view.agents[view.turn?])));
        let agents = self.room.as_ref().map(|room| room.agents().join(", ")).filter(|names| !names.is_empty());
        format!("{}{} · Colloquy", turn.or(agents).map(|start| start + " · ").unwrap_or_default(), self.title)
    }
}
