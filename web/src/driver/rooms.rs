//! Opens a room's tabs, and keeps its worker running for just as long as the page is in it.

use api::ExportError;
use api::room::{News, RoomReply, Trouble};

use super::{Driver, Message};
use crate::components::{hue, initial};
use crate::intent::Intent;
use crate::playground::Notice;
use crate::room::browser::Icon;
use crate::room::{Place, Plan, Room, Sharing, browser};
use crate::workers::RoomWorker;
use crate::{exports, keeping, offline};

impl Driver {
    /// A wish for tabs waits until the engine has read the project, which gives the cast.
    pub(super) fn open_wanted_tabs(&mut self) {
        if let Some(asks) = self.wants_tabs.take_if(|_| !self.playground.is_busy()) {
            let plan = self.playground.plan_tabs(browser::obstacle(self.keeper.is_denied()), asks);
            plan.into_iter().for_each(|plan| self.open_tabs(plan));
        }
    }

    pub(super) fn open_tabs(&mut self, plan: Plan) {
        let watcher = Place { room: browser::new_id(), agents: Vec::new(), draft: self.keeper.draft_id() };
        let opened = plan
            .groups
            .iter()
            .filter(|agents| browser::open_tab(&Place { agents: agents.to_vec(), ..watcher.clone() }));
        let were_popups_blocked = opened.count() < plan.groups.len();
        self.keeper.note_entering(&watcher);
        let room = Room::join(watcher, keeping::unique_name(), self.playground.focus());
        self.playground.found_room(Room { were_popups_blocked, ..room }, plan);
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
            Some(RoomReply::News(News::Run(run))) => {
                let (destination, own) = (room.destination.take(), self.playground.choices().to_vec());
                if self.playground.take_run(run) {
                    self.keeper.note_leaving(own, &mut self.playground);
                    destination.iter().for_each(|fragment| keeping::go_to(fragment));
                }
            }
            Some(RoomReply::News(News::Exported(answer))) => {
                let Some(Sharing::Making(kind)) = room.sharing else { return };
                room.sharing = Some(Sharing::Idle(answer.clone().err()));
                let (title, send) = (self.playground.title.clone(), self.send.clone());
                yew::platform::spawn_local(async move {
                    if let Err(why @ ExportError::TooLargeForPng) = exports::deliver(answer, kind, &title).await {
                        send.emit(Intent::Tell(Notice::of(why)));
                    }
                });
            }
            // Only a tab that has been given the project can run it alone.
            None | Some(RoomReply::News(News::Trouble(Trouble::NoJournal)))
                if room.charter.is_none() || room.is_seat() =>
            {
                room.trouble = Some(Trouble::NoJournal);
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
        self.keeper.note_leaving(self.playground.choices().into(), &mut self.playground);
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
        let face = name.map(initial).zip(agent.map(hue));
        self.icon.take_if(|(shown, _)| Some(&*shown) != face.as_ref());
        if let Some(face) = face.filter(|_| self.icon.is_none()) {
            self.icon = Some((face.clone(), Icon::show(&face.0, face.1)));
        }
    }
}
