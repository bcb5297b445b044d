//! The worker that is this tab's part in a room. Stopping it gives up the tab's locks.

use api::room::{RoomReply, RoomRequest};
use yew::Callback;

use super::{Running, from_message, to_message};
use crate::room::{Place, Room};

pub struct RoomWorker {
    running: Running,
    pub tab: String,
    is_ready: bool,
}

impl RoomWorker {
    /// `hear` is given the tab's name with each message, or with none if the worker dies.
    pub fn start(room: &Room, hear: Callback<(String, Option<RoomReply>)>) -> RoomWorker {
        let tab = room.tab.clone();
        let on_message = hear.reform(move |message| (tab.clone(), message));
        let on_death = on_message.clone();
        let running = Running::start(
            Some(api::Tool::Room),
            move |event, _| on_message.emit(from_message(event)),
            move || on_death.emit(None),
        );
        RoomWorker { running, tab: room.tab.clone(), is_ready: false }
    }

    pub fn join(&mut self, room: &Room) {
        self.is_ready = true;
        let (Place { room, agents, .. }, tab) = (room.place.clone(), room.tab.clone());
        self.running.post(&to_message(&RoomRequest::Join { room, tab, agents }));
    }

    pub fn send_asks(&self, room: &mut Room) {
        if self.is_ready {
            room.asks.drain(..).for_each(|ask| self.running.post(&to_message(&RoomRequest::Ask(ask))));
        }
    }
}
