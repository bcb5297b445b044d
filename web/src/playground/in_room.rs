//! What intents do while the run is a room's.

use std::rc::Rc;

use api::room::{Ask, Charter, Command, Method, Pace, RoomView};
use api::view::Focus;
use api::{Choice, Moment, Setup, Snapshot};
use share::Draft;

use super::{Notice, Playground};
use crate::intent::{Intent, Playback};
use crate::room::{LIVE, Purpose, Room, RoomIntent, pace_at, speed_of};

/// Above this many agents, the person is asked how to group them.
const MOST_TABS_UNASKED: usize = 6;

impl Playground {
    /// The tabs to open, unless there is something to say or ask first.
    pub fn plan_tabs(&mut self, obstacle: Option<String>) -> Option<Vec<Vec<String>>> {
        let cast = self.conductor.view().map(|view| view.agents.clone()).unwrap_or_default();
        let objection = match obstacle {
            None if self.conductor.is_broken() => Some("The agents can have tabs once the errors are mended.".into()),
            None if self.trial().is_some() => Some("Go back to your own run first. This one is a check's.".into()),
            None if cast.is_empty() => Some("There is no agent to give a tab to.".into()),
            obstacle => obstacle,
        };
        if let Some(objection) = objection {
            self.notice = Some(Notice::Said(objection));
        } else if cast.len() > MOST_TABS_UNASKED {
            self.cast_to_group = Some(cast.into());
        } else {
            return Some(cast.into_iter().map(|name| vec![name]).collect());
        }
        None
    }

    pub fn found_room(&mut self, mut room: Room, groups: Vec<Vec<String>>) {
        let people = self.people();
        let charter = Charter {
            project: self.project_alone(),
            method: Method::default(),
            pace: pace_at(self.speed, false),
            people,
            groups,
        };
        room.asks.push(Ask::Found(charter.clone().into()));
        self.enter(Room { charter: Some(charter), ..room });
    }

    pub fn enter(&mut self, room: Room) {
        (self.shows_source, self.has_secrets) = (room.place.agents.is_empty(), false);
        (self.room, self.is_playing, self.notice, self.chosen_span) = (Some(room), false, None, None);
    }

    fn people(&self) -> Vec<String> {
        match self.room.as_ref().and_then(Room::view) {
            Some(view) => {
                view.attendees.iter().filter(|it| it.is_person).map(|it| view.run.agents[it.agent].clone()).collect()
            }
            None => self.view().iter().flat_map(|view| view.people.iter().map(|it| view.agents[*it].clone())).collect(),
        }
    }

    fn project_alone(&self) -> Snapshot {
        let Snapshot { moment: Moment { options, file, .. }, .. } = self.snapshot();
        Snapshot { moment: Moment { options, file, ..Moment::default() }, ..self.snapshot() }
    }

    /// Starts a new interaction with what is in the editor. With no method, only if that has changed.
    pub fn restart_room(&mut self, method: Option<Method>) {
        let (project, people) = (self.project_alone(), self.people());
        let Some((room, old)) = self.room.as_mut().and_then(|room| room.charter.clone().map(|old| (room, old))) else {
            return;
        };
        if method.is_some() || project.setup() != old.project.setup() {
            let pace = room.pace().unwrap_or(old.pace);
            let charter = Charter { project, method: method.unwrap_or(old.method), pace, people, ..old };
            room.asks.push(Ask::Found(charter.into()));
        }
    }

    /// Returns whether the project on screen has been replaced. `has_own_text` spares it, if this is the first news.
    pub fn begin_interaction(&mut self, charter: Charter, is_own: bool, has_own_text: bool) -> bool {
        let Some(room) = &mut self.room else { return false };
        let (project, is_first) = (charter.project.clone(), room.charter.is_none());
        (room.charter, room.trouble, room.envelope, self.is_playing) = (Some(charter), None, None, false);
        room.look(|focus| focus.aim_at(LIVE));
        let is_same = self.project.has_files(&project.files) && self.project.options == project.moment.options;
        let is_replaced = !(is_own || (is_first && has_own_text) || (is_same && !is_first));
        if is_replaced {
            self.open(Draft { snapshot: project, ..Draft::default() }, None);
        }
        is_replaced
    }

    pub fn show_room(&mut self, view: RoomView) {
        let Some(room) = &mut self.room else { return };
        self.speed = speed_of(view.pace);
        self.is_playing &= view.is_over && room.focus.cursor != LIVE;
        let run = Rc::new(view.run.clone());
        room.shown = Some((view.into(), run));
    }

    /// Returns whether the page has left its room.
    pub fn take_choices(&mut self, choices: Vec<Choice>) -> bool {
        let Some(room) = &mut self.room else { return false };
        let (purpose, focus) = (room.purpose.take(), Focus { cursor: room.cursor(), ..room.focus.clone() });
        if purpose == Some(Purpose::Share) {
            let snapshot = self.snapshot();
            let moment =
                Moment { choices, cursor: focus.cursor, view: focus.window.name(), plays: false, ..snapshot.moment };
            self.shared = Some(Snapshot { moment, ..snapshot }.into());
        } else if purpose == Some(Purpose::Leave) {
            self.leave_room();
            self.conductor.open(Setup { files: self.project.files(), options: self.project.options, choices }, focus);
        }
        self.room.is_none()
    }

    pub fn leave_room(&mut self) {
        if self.room.take().is_some() {
            (self.shows_source, self.is_playing, self.speed) = (true, false, self.speed.min(super::HIGHEST_SPEED));
        }
    }

    /// Gives back an intent that means the same in a room as in one page.
    pub(super) fn handle_in_room(&mut self, intent: Intent) -> Option<Intent> {
        let Some(room) = &mut self.room else { return Some(intent) };
        let pace = room.pace().unwrap_or(pace_at(self.speed, false));
        let is_live = !room.is_over();
        match intent {
            Intent::Playback(Playback::PlayOrPause) if is_live => {
                room.command(Command::SetPace(Pace { is_paused: !pace.is_paused, ..pace }));
                if pace.is_paused {
                    room.seek(LIVE);
                }
            }
            Intent::Playback(Playback::Stop) if is_live => {
                room.command(Command::SetPace(Pace { is_paused: true, ..pace }))
            }
            Intent::Playback(Playback::Step) if is_live && room.focus.cursor == LIVE => room.command(Command::Step),
            Intent::Playback(Playback::Speed(speed)) => room.command(Command::SetPace(pace_at(speed, pace.is_paused))),
            Intent::Look(window) => room.look(|focus| focus.window = window),
            Intent::Watch(watch) => room.look(|focus| focus.watch = watch),
            Intent::ShowMore => room.look(Focus::broaden),
            Intent::Choose(chosen) => room.choose(chosen),
            Intent::Share(true) => room.ask_for_choices(Purpose::Share),
            Intent::Room(RoomIntent::Leave) => room.ask_for_choices(Purpose::Leave),
            Intent::Room(RoomIntent::Envelope(Some(position))) => room.asks.push(Ask::Envelope(position)),
            Intent::Room(RoomIntent::Envelope(None)) => room.envelope = None,
            Intent::Room(RoomIntent::Restart(method)) => self.restart_room(Some(method)),
            Intent::Room(RoomIntent::TakeOver(name)) => {
                self.shows_source &= !room.place.agents.is_empty();
                if !room.place.agents.contains(&name) {
                    room.place.agents.push(name.clone());
                }
                room.command(Command::TakeOver(name));
            }
            intent => return Some(intent),
        }
        None
    }
}
