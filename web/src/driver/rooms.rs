//! Opens a room's tabs, and keeps its worker running for just as long as the page is in it.

use api::room::{News, RoomReply, Trouble};

use super::{Driver, Message};
use crate::components::{hue, initial};
use crate::playground::Notice;
use crate::room::browser::Icon;
use crate::room::{Place, Room, browser};
use crate::workers::RoomWorker;
use crate::{keeping, offline};

impl Driver {
    pub(super) fn open_tabs(&mut self, groups: Vec<Vec<String>>) {
        let watcher = Place { room: browser::new_id(), agents: Vec::new(), draft: None };
        let opened =
            groups.iter().filter(|agents| browser::open_tab(&Place { agents: agents.to_vec(), ..watcher.clone() }));
        let were_popups_blocked = opened.count() < groups.len();
        let room = Room::join(watcher, keeping::unique_name(), self.playground.focus().window.clone());
        self.playground.found_room(Room { were_popups_blocked, ..room }, groups);
        self.keeper.note_entering();
    }

    /// With none, the worker has died.
    pub(super) fn hear_room(&mut self, tab: &str, message: Option<RoomReply>) {
        let Some(room) = self.playground.room.as_mut().filter(|room| room.tab == tab) else { return };
        match message {
            Some(RoomReply::Ready) => self.room_worker.iter_mut().for_each(|worker| worker.join(room)),
            Some(RoomReply::Worn) => room.rejoin(keeping::unique_name()),
            Some(RoomReply::View(view)) => self.playground.show_room(*view),
            Some(RoomReply::News(News::Envelope(opened))) => room.envelope = Some(opened.into()),
            Some(RoomReply::News(News::Began { charter, is_own })) => {
                self.keeper.follow(*charter, is_own, &mut self.playground)
            }
            Some(RoomReply::News(News::Choices(choices))) => {
                if self.playground.take_choices(choices) {
                    self.keeper.note_leaving(&mut self.playground);
                }
            }
            Some(RoomReply::News(News::Trouble(Trouble::NoJournal))) => {
                self.fall_back("Tabs need storage, which is full or denied.");
            }
            Some(RoomReply::News(News::Trouble(trouble))) => {
                if room.trouble.replace(trouble).is_none() && trouble == Trouble::OtherVersion {
                    offline::seek_update();
                }
            }
            None => self.fall_back("This tab's part of the room could not load, or ran out of memory."),
        }
    }

    fn fall_back(&mut self, why: &str) {
        self.playground.leave_room();
        self.keeper.note_leaving(&mut self.playground);
        self.playground.notice = Some(Notice::Said(format!("{why} So the agents run in this one page.")));
    }

    /// The page is being put in the back/forward cache, or has come out. Its agents must not be held there.
    pub(super) fn hide_or_show(&mut self, is_hidden: bool) {
        self.is_in_back_forward_cache = is_hidden;
        if let Some(room) = self.playground.room.as_mut().filter(|_| !is_hidden) {
            room.rejoin(keeping::unique_name());
        }
    }

    pub(super) fn drive_room(&mut self) {
        let room = self.playground.room.as_mut().filter(|_| !self.is_in_back_forward_cache);
        self.room_worker.take_if(|worker| room.as_ref().is_none_or(|room| room.tab != worker.tab));
        if let Some(room) = room {
            let hear = || self.post.reform(|(tab, message)| Message::Room(tab, message));
            self.room_worker.get_or_insert_with(|| RoomWorker::start(room, hear())).send_asks(room);
        }
        let name = self.playground.room.as_ref().and_then(|room| room.agents().first().copied());
        let agent =
            name.zip(self.playground.view()).and_then(|(name, view)| view.agents.iter().position(|it| it == name));
        let face = name.map(|name| initial(name).to_uppercase()).zip(agent.map(hue));
        self.icon.take_if(|(shown, _)| Some(&*shown) != face.as_ref());
        if let Some(face) = face.filter(|_| self.icon.is_none()) {
            self.icon = Some((face.clone(), Icon::show(&face.0, face.1)));
        }
    }
}
