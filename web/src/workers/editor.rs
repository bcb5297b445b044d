//! The worker that checks the text and answers the editor.

use std::collections::VecDeque;
use std::rc::Rc;

use api::File;
use api::editor::{EditorReply, EditorRequest};
use yew::Callback;

use super::{Running, from_message, to_message};
use crate::project::Project;

pub struct EditorWorker {
    running: Running,
    /// What waits for the worker to load. None once it has.
    backlog: Option<Vec<EditorRequest>>,
    files: Rc<[File]>,
    pub awaited: VecDeque<Awaited>,
    /// Whether it is to be replaced, once nothing is awaited.
    pub is_worn: bool,
}

pub struct Awaited {
    /// The text that it is about.
    pub files: Rc<[File]>,
    /// None for a check.
    pub reply: Option<Callback<api::Json<()>>>,
}

impl EditorWorker {
    /// `tell` is given None if the worker is lost.
    pub fn start(tell: Callback<Option<EditorReply>>) -> EditorWorker {
        let on_death = tell.clone();
        let running = Running::start(
            Some(api::Tool::Editor),
            move |event, _| tell.emit(from_message(event)),
            move || on_death.emit(None),
        );
        EditorWorker {
            running,
            backlog: Some(Vec::new()),
            files: Rc::default(),
            awaited: VecDeque::new(),
            is_worn: false,
        }
    }

    pub fn note_ready(&mut self) {
        self.backlog.take().into_iter().flatten().for_each(|request| self.send(request));
    }

    pub fn is_checking(&self) -> bool {
        self.awaited.iter().any(|awaited| awaited.reply.is_none())
    }

    pub fn ask(&mut self, project: &Project, request: EditorRequest, reply: Option<Callback<api::Json<()>>>) {
        if !project.has_files(&self.files) {
            self.files = project.files().into();
            self.send(EditorRequest::Read(project.files()));
        }
        self.send(request);
        self.awaited.push_back(Awaited { files: self.files.clone(), reply });
    }

    fn send(&mut self, request: EditorRequest) {
        match &mut self.backlog {
            Some(backlog) => backlog.push(request),
            None => self.running.post(&to_message(&request)),
        }
    }
}
