//! Keeps the editor's worker up with the text, and passes on its answers.

use api::Json;
use api::editor::{EditorAnswer, EditorError, EditorReply, EditorRequest};
use yew::Callback;

use super::{Driver, Message};
use crate::intent::Edit;
use crate::workers::{Awaited, EditorWorker};

impl Driver {
    pub(super) fn ask_editor(&mut self, request: EditorRequest, reply: Option<Callback<Json<()>>>) {
        let worker = self.editor_worker.get_or_insert_with(|| EditorWorker::start(self.post.reform(Message::Editor)));
        worker.ask(&self.playground.project, request, reply);
    }

    /// An embed, of which a page may have many, has no worker for its editor until it is used.
    pub(super) fn drive_editor(&mut self) {
        let playground = &self.playground;
        self.editor_worker.take_if(|worker| worker.is_worn && worker.awaited.is_empty());
        let is_wanted = match &self.editor_worker {
            Some(worker) => !worker.is_checking(),
            None if self.editor_lost_at == Some(playground.edit_count) => false,
            None => {
                self.has_settled
                    && playground.has_opened
                    && playground.shows_source
                    && (playground.embed.is_none() || playground.edit_count > 0)
            }
        };
        if is_wanted && !playground.is_check_current() {
            self.ask_editor(EditorRequest::Check, None);
        }
    }

    pub(super) fn hear_editor(&mut self, reply: Option<EditorReply>) {
        let Some(worker) = &mut self.editor_worker else { return };
        let Some(reply) = reply else {
            worker
                .awaited
                .drain(..)
                .filter_map(|awaited| awaited.reply)
                .for_each(|reply| reply.emit(EditorError::WorkerLost.to_json()));
            (self.editor_worker, self.playground.checked) = (None, None);
            self.editor_lost_at = Some(self.playground.edit_count);
            return;
        };
        match reply {
            EditorReply::Ready => return worker.note_ready(),
            EditorReply::Worn => return worker.is_worn = true,
            _ => {}
        }
        let Some(Awaited { files, reply: asker }) = worker.awaited.pop_front() else { return };
        let (is_current, asker) = (self.playground.project.has_files(&files), asker.unwrap_or_default());
        match reply {
            EditorReply::Problems(problems) if is_current => self.playground.checked = Some((problems.into(), files)),
            EditorReply::Ready | EditorReply::Worn | EditorReply::Problems(_) => {}
            EditorReply::Answer(answer) => asker.emit(answer),
            EditorReply::Rewritten(_) if !is_current => asker.emit(EditorError::Overtaken.to_json()),
            EditorReply::Rewritten(rewritten) => {
                let has_changed = *rewritten != *files;
                if has_changed {
                    self.handle(Edit::Rewrite(rewritten).into());
                }
                asker.emit(EditorAnswer::of(Some(has_changed)).to_json());
            }
        }
    }
}
