//! A log that has been dropped on the project: its check, and its run.

use std::rc::Rc;

use api::analysis::{AnalysisError, AnalysisReply};
use api::conformance::{Conformance, Playback};

use super::{Notice, Playground};
use crate::analysis::{Attempt, Status};

pub struct DroppedLog {
    pub name: String,
    pub check: Attempt<Rc<Conformance>>,
    /// Whether the run on screen has come to the log's last good message.
    is_at_end: bool,
}

impl DroppedLog {
    pub fn answer(&self) -> Option<&Rc<Conformance>> {
        if let Status::Done(answer) = &self.check.status { Some(answer) } else { None }
    }
}

impl Playground {
    pub fn await_log(&mut self, name: String) {
        self.show_trial(None);
        self.analysis.mode = crate::analysis::Mode::Run;
        (self.log, self.notice) =
            (Some(DroppedLog { name, check: Attempt::begin(Vec::new()), is_at_end: false }), None);
    }

    pub fn hear_of_log(&mut self, reply: Option<AnalysisReply>) {
        let Some(log) = &mut self.log else { return };
        let Some(AnalysisReply::LogChecked(mut answer)) = reply else {
            log.check.hear(reply);
            if let Status::Failed(why) = &log.check.status {
                let why = if let AnalysisError::Abandoned = why { "It was stopped.".into() } else { why.to_string() };
                (self.notice, self.log) = (Some(Notice::Said(format!("`{}` was not checked. {why}", log.name))), None);
            }
            return;
        };
        let playback = answer.playback.take().filter(|it| it.run.options.max_steps <= super::HIGHEST_STEP_LIMIT);
        log.check.status = Status::Done(answer.into());
        match playback {
            Some(Playback { cast, run }) => {
                self.borrow_run(self.project.files().into_iter().chain(cast).collect(), run);
                self.seek(0);
                self.is_playing = true;
            }
            None => self.light_fault(),
        }
    }

    /// The answer for the log whose run is on screen.
    pub fn played_log(&self) -> Option<&Rc<Conformance>> {
        self.view()?.marker.as_ref().filter(|_| self.is_run_borrowed())?;
        self.log.as_ref()?.answer()
    }

    pub(super) fn light_end_of_log(&mut self) {
        let is_at_end = self.played_log().and(self.view()).is_some_and(|view| view.cursor == view.length);
        let was_at_end = self.log.as_mut().is_some_and(|log| std::mem::replace(&mut log.is_at_end, is_at_end));
        if is_at_end && !was_at_end {
            self.light_fault();
        }
    }

    fn light_fault(&mut self) {
        let answer = self.log.as_ref().and_then(DroppedLog::answer).filter(|it| it.stop.is_some());
        let span = answer.and_then(|it| it.place()).map(|place| place.span);
        if let Some(span) = span.filter(|span| self.is_in_editor(span)) {
            self.chosen_span = Some(span);
            self.reveal(span, false);
        }
    }
}
