//! Keeps the adviser up with the text, and passes on its answers.

use colloquy_web::{Advice, Consultation};
use yew::Callback;

use super::{Driver, Message};
use crate::intent::Edit;
use crate::workers::{Adviser, Awaited};

const CHANGED: &str = r#"{"value": true}"#;
const UNCHANGED: &str = r#"{"value": false}"#;
const OVERTAKEN: &str = r#"{"refusal": "The text changed meanwhile. Try again."}"#;
const LOST: &str = r#"{"refusal": "The editor's help could not load, or ran out of memory."}"#;

impl Driver {
    pub(super) fn consult(&mut self, consultation: Consultation, reply: Option<Callback<String>>) {
        let adviser = self.adviser.get_or_insert_with(|| Adviser::start(self.post.reform(Message::Advice)));
        adviser.consult(&self.playground.project, consultation, reply);
    }

    /// An embed, of which a page may have many, has no adviser until it is used.
    pub(super) fn drive_adviser(&mut self) {
        let playground = &self.playground;
        let is_wanted = match &self.adviser {
            Some(adviser) => !adviser.is_checking(),
            None if self.adviser_lost_at == Some(playground.edit_count) => false,
            None => {
                self.has_settled
                    && playground.has_opened
                    && playground.shows_source
                    && (playground.embed.is_none() || playground.edit_count > 0)
            }
        };
        if is_wanted && !playground.is_advice_current() {
            self.consult(Consultation::Check, None);
        }
    }

    pub(super) fn hear_adviser(&mut self, advice: Option<Advice>) {
        let Some(adviser) = &mut self.adviser else { return };
        let Some(advice) = advice else {
            adviser.awaited.drain(..).filter_map(|awaited| awaited.reply).for_each(|reply| reply.emit(LOST.into()));
            (self.adviser, self.playground.advice) = (None, None);
            self.adviser_lost_at = Some(self.playground.edit_count);
            return;
        };
        if matches!(advice, Advice::Ready) {
            return adviser.note_ready();
        }
        let Some(Awaited { files, reply }) = adviser.awaited.pop_front() else { return };
        let (is_current, reply) = (self.playground.project.has_files(&files), reply.unwrap_or_default());
        match advice {
            Advice::Problems(problems) if is_current => self.playground.advice = Some((problems.into(), files)),
            Advice::Ready | Advice::Problems(_) => {}
            Advice::Answer(answer) => reply.emit(answer),
            Advice::Rewritten(_) if !is_current => reply.emit(OVERTAKEN.into()),
            Advice::Rewritten(rewritten) if *rewritten == *files => reply.emit(UNCHANGED.into()),
            Advice::Rewritten(rewritten) => {
                self.handle(Edit::Rewrite(rewritten).into());
                reply.emit(CHANGED.into());
            }
        }
    }
}
