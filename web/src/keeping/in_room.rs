//! A room's one draft, which all of its tabs hold, and the history entries on the way in and out.

use api::room::Charter;
use api::view::Focus;
use api::{Choice, Snapshot};
use share::Draft;

use super::{Keeper, address, lessons, unique_name, work_in};
use crate::examples::write_link;
use crate::playground::{Notice, Playground};
use crate::room::{Place, Room, browser};

impl Keeper {
    /// The id of the draft that an edit would go to, if that is settled.
    pub fn draft_id(&self) -> Option<String> {
        self.drafts.target().map(String::from)
    }

    /// No project is opened until the room says that this tab may see it.
    pub(super) fn join(&mut self, place: Place, playground: &mut Playground) -> Result<(), Notice> {
        if let Some(obstacle) = browser::obstacle(self.is_denied()) {
            return Err(Notice::Said(obstacle));
        }
        self.drafts.release();
        (self.entry, self.place, self.borrowed) = (None, Some(place.clone()), None);
        playground.enter(Room::join(place, unique_name(), &Focus::default()));
        Ok(())
    }

    /// The page is opening a room, from which Back leads to what it had before.
    pub fn note_entering(&mut self, place: &Place) {
        address::push();
        (self.entry, self.place) = (None, None);
        if self.drafts.target().is_none() {
            self.drafts.reserve(place.draft_id());
        }
    }

    /// Puts the room's address back. It gives the one that was there, unless that was the same.
    pub fn stay_in_room(&mut self) -> Option<String> {
        let (own, asked) = (self.place.as_ref()?.fragment(), address::fragment());
        address::replace(&own);
        Some(asked).filter(|asked| *asked != own)
    }

    /// The draft is never behind the charter, since an edit is saved before it starts a new interaction.
    pub fn follow(&mut self, charter: Charter, is_own: bool, playground: &mut Playground) {
        let Some(room) = &playground.room else { return };
        let (id, had_project) = (room.place.draft_id(), room.charter.is_some() && !room.is_seat());
        let project: Snapshot = charter.project.clone();
        playground.begin_interaction(charter);
        if project.files.is_empty() {
            self.drafts.release();
        } else if had_project && self.drafts.held().is_some() {
            self.follow_rooms_draft(playground);
        } else if !(had_project && is_own) {
            let stored = self.drafts.open(&id).inspect_err(|_| self.drafts.reserve(id));
            playground.follow_project(stored.unwrap_or(Draft { snapshot: project, ..Draft::default() }), had_project);
        }
        self.kept = work_in(playground);
    }

    /// Takes up what another of the room's tabs has typed.
    pub(super) fn follow_rooms_draft(&mut self, playground: &mut Playground) {
        if playground.room.is_some()
            && !self.drafts.is_held_unsaved()
            && let Some(draft) = self.drafts.catch_up()
        {
            let is_open = self.kept.2 == draft.snapshot.moment.choices || self.borrowed.is_some();
            playground.follow_project(draft, is_open);
            self.kept = work_in(playground);
        }
    }

    /// The page has left its room, and the address must say what it has now. `own` are the choices that it had before.
    pub fn note_leaving(&mut self, own: Vec<Choice>, playground: &mut Playground) {
        address::push();
        let snapshot = playground.snapshot();
        let lesson = lessons::address_of(&snapshot).filter(|_| !playground.project.has_left_originals());
        let fragment = match (self.drafts.held(), lesson) {
            (Some(id), _) => Ok(address::of_draft(id)),
            (None, Some(lesson)) => {
                lessons::draft_of(&snapshot).into_iter().for_each(|id| self.drafts.reserve(id));
                Ok(lesson)
            }
            (None, None) => {
                self.drafts.release();
                write_link(&snapshot)
            }
        };
        let Ok(fragment) = fragment else { return self.save(playground) };
        address::replace(&fragment);
        let entry = self.entry.insert(address::Entry::current());
        if self.drafts.held().is_some() {
            entry.note_own_moves();
            let own = self.borrowed.take().filter(|(_, rooms)| *rooms == own).map_or(own, |(own, _)| own);
            self.borrowed = Some((own, snapshot.moment.choices));
        }
        self.kept = work_in(playground);
    }
}
