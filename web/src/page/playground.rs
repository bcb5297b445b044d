//! The page's whole state, and what each intent does to it.

use std::collections::BTreeMap;
use std::rc::Rc;

use engine::{EventKind, Span};

use crate::conductor::Conductor;
use crate::examples::Example;
use crate::intent::{Edit, Intent, Transport};
use crate::project::Project;

pub struct Playground {
    pub examples: Rc<[Example]>,
    /// A position in `examples`.
    pub example: usize,
    pub project: Project,
    /// The examples that were edited and then left.
    shelf: BTreeMap<usize, Project>,
    pub conductor: Conductor,
    pub shows_source: bool,
    pub is_playing: bool,
    pub speed: f64,
    /// Source that the person asked to see, in place of the step's.
    pub chosen_span: Option<Span>,
    pub reveal: Option<Reveal>,
    /// Whether the next view should bring a file with lit source to the front.
    awaits_source: bool,
    pub notice: Option<Notice>,
}

/// A request to scroll the editor. Each is a new one, even for the same place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reveal {
    pub serial: u32,
    pub span: Span,
    pub takes_focus: bool,
}

#[derive(Clone, PartialEq)]
pub enum Notice {
    NoSuchExample(String),
    Stopped,
    EngineFailed,
}

impl Playground {
    pub fn new(examples: Rc<[Example]>) -> Playground {
        let project = Project::new(examples[0].files());
        let mut conductor = Conductor::default();
        conductor.open(project.files(), project.options);
        Playground {
            examples,
            example: 0,
            project,
            shelf: BTreeMap::new(),
            conductor,
            shows_source: true,
            is_playing: true,
            speed: 1.0,
            chosen_span: None,
            reveal: None,
            awaits_source: false,
            notice: None,
        }
    }

    pub fn holds_work(&self) -> bool {
        self.project.holds_work() || !self.shelf.is_empty()
    }

    /// Whether the run on screen comes from the text in the editor.
    pub fn is_run_current(&self) -> bool {
        self.project.has_files(self.conductor.files_shown())
    }

    pub fn lit_spans(&self) -> Vec<Span> {
        match (self.chosen_span, self.conductor.view().and_then(|view| view.step.as_ref())) {
            _ if !self.is_run_current() => Vec::new(),
            (Some(span), _) => vec![span],
            (None, step) => step.map(|step| step.spans.clone()).unwrap_or_default(),
        }
    }

    /// How long the current step stays on screen before the next is played.
    pub fn dwell_ms(&self) -> u32 {
        let at_normal_speed = match self.conductor.view().and_then(|view| Some(view.step.as_ref()?.kind)) {
            Some(EventKind::Act) => 1_600.0,
            Some(EventKind::Send) => 1_100.0,
            _ => 600.0,
        };
        (at_normal_speed / self.speed) as u32
    }

    pub fn play_on(&mut self) {
        self.seek(self.conductor.focus().cursor + 1);
    }

    pub fn receive(&mut self, response: engine::Response) {
        self.conductor.receive(response);
        if self.conductor.is_busy() {
            return;
        }
        self.is_playing &= self.conductor.view().is_some_and(|view| view.cursor < view.length);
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
        match intent {
            Intent::OpenExample(name) => self.open(name),
            Intent::Edit(edit) => self.edit(edit),
            Intent::SelectFile(position) => self.project.select(position),
            Intent::ShowSource(shows) => self.shows_source = shows,
            Intent::Light(span) if self.is_run_current() => {
                (self.chosen_span, self.is_playing) = (Some(span), false);
                self.reveal(span, false);
            }
            Intent::Light(_) => {}
            Intent::Visit(span) => self.reveal(span, true),
            Intent::Transport(transport) => self.steer(transport),
            Intent::Pick(cursor) => {
                self.steer(Transport::Seek(cursor));
                self.awaits_source = true;
            }
            Intent::Look(window) => self.conductor.look_through(window),
            Intent::ShowMore => {
                self.is_playing = false;
                self.conductor.broaden();
            }
            Intent::Choose(chosen) => {
                (self.chosen_span, self.is_playing) = (None, false);
                self.conductor.choose(chosen);
            }
            Intent::ForgetChoices => self.conductor.forget_choices(),
            Intent::Rerun => self.rerun(),
            Intent::Dismiss => self.notice = None,
        }
    }

    fn open(&mut self, name: String) {
        let Some(example) = self.examples.iter().position(|example| example.name == name) else {
            return self.notice = Some(Notice::NoSuchExample(name));
        };
        if self.project.holds_work() {
            self.shelf.insert(self.example, self.project.clone());
        }
        self.project = self.shelf.remove(&example).unwrap_or_else(|| Project::new(self.examples[example].files()));
        (self.example, self.is_playing, self.chosen_span, self.notice) = (example, true, None, None);
        self.conductor.open(self.project.files(), self.project.options);
    }

    fn edit(&mut self, edit: Edit) {
        match edit {
            Edit::Write { id, text } => self.project.write(id, text),
            Edit::Add(name) => self.project.add(name),
            Edit::Rename(name) => self.project.rename(name),
            Edit::Delete => self.project.delete(),
            Edit::RestoreExample => self.project.restore(),
            Edit::BringBack(id) => self.project.bring_back(id),
            Edit::Options(options) => self.project.options = options,
        }
        self.rerun();
    }

    fn rerun(&mut self) {
        (self.chosen_span, self.notice) = (None, None);
        self.conductor.revise(self.project.files(), self.project.options);
    }

    fn steer(&mut self, transport: Transport) {
        let (cursor, was_playing) = (self.conductor.focus().cursor, std::mem::take(&mut self.is_playing));
        match transport {
            Transport::PlayOrPause if was_playing => {}
            Transport::PlayOrPause => {
                let Some(view) = self.conductor.view() else { return };
                self.is_playing = true;
                self.seek(if cursor < view.length { cursor + 1 } else { 0 });
            }
            Transport::Step => self.seek(cursor + 1),
            Transport::Back => self.seek(cursor.saturating_sub(1)),
            Transport::Reset => self.seek(0),
            Transport::End => self.seek(usize::MAX),
            Transport::Seek(cursor) => self.seek(cursor),
            Transport::Speed(speed) => (self.speed, self.is_playing) = (speed, was_playing),
            Transport::Stop if self.conductor.is_busy() => self.abandon(Notice::Stopped),
            Transport::Stop => {}
        }
    }

    fn seek(&mut self, cursor: usize) {
        self.chosen_span = None;
        self.conductor.seek(cursor);
    }

    fn reveal(&mut self, span: Span, takes_focus: bool) {
        self.shows_source = true;
        self.project.select(span.file.0 as usize);
        self.reveal = Some(Reveal { serial: self.reveal.map_or(0, |last| last.serial + 1), span, takes_focus });
    }
}
