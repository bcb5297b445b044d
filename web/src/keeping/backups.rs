//! One download of every draft and of the tutorial's progress, which opens again here or at another address.

use share::Backup;

use super::drafts::Store;
use super::lessons::PASSED;
use super::storage::Local;
use super::{DraftStatus, Keeper};
use crate::playground::{Notice, Playground};
use crate::{download, offline};

impl Keeper {
    fn backup(&self) -> Backup {
        let listings = self.drafts.list().into_iter().filter(|listing| listing.status != DraftStatus::Deleted);
        Backup {
            drafts: listings.filter_map(|it| self.drafts.peek(&it.id).map(|draft| (it.id, draft))).collect(),
            passed: Local.keys().iter().filter_map(|key| Some(key.strip_prefix(PASSED)?.into())).collect(),
        }
    }

    pub(super) fn download_all(&self) {
        download::save(Backup::FILE_NAME, self.backup().to_json().as_bytes());
    }

    pub(super) fn take_backup(&mut self, Backup { drafts, passed }: Backup, playground: &mut Playground) {
        let [projects, lessons] =
            [(drafts.len(), "project"), (passed.len(), "passed lesson")].map(|(count, noun)| api::counted(count, noun));
        let has_held = drafts.iter().any(|(id, _)| self.drafts.target() == Some(id));
        drafts.into_iter().for_each(|(id, draft)| self.drafts.take_in(&id, draft));
        let is_stored = passed.iter().all(|name| Local.set(&format!("{PASSED}{name}"), "1").is_ok());
        if has_held {
            self.arrive(playground);
        }
        let caution =
            if is_stored && !self.drafts.has_unsaved() { "" } else { " This browser could not store them all." };
        playground.notice = Some(Notice::Said(format!("Opened {projects} and {lessons}. See My projects.{caution}")));
    }

    /// The page follows by itself, unless that would leave work behind.
    pub(super) fn note_move(&self, keeps_storage: bool, playground: &mut Playground) {
        let leaves_work = self.drafts.has_unsaved() || !(keeps_storage || self.backup() == Backup::default());
        if leaves_work || playground.room.is_some() {
            playground.offers_move = true;
        } else {
            offline::follow_move();
        }
    }
}
