//! The page's side of a room: what it has been shown, and what it has yet to ask. It does no I/O.

pub mod browser;
mod place;

use std::rc::Rc;

use api::room::{Ask, Attendance, Charter, Command, Method, Opened, Pace, RoomView, Trouble};
use api::view::{Focus, View};
use api::{Decision, ExportError};

pub use self::place::Place;
use crate::exports::Kind;

/// The time between steps at normal speed.
const BEAT_MS: f64 = 900.0;
/// A cursor that keeps to the end of the run.
pub const LIVE: usize = usize::MAX;
/// Above this many agents, the person is asked how to group them.
pub const MOST_TABS_UNASKED: usize = 6;

#[derive(Clone, Debug, PartialEq)]
pub enum RoomIntent {
    /// Opens a tab for each agent, or asks how to group them.
    Open,
    /// Asks which agents people will play, and then opens the tabs.
    AskWhoPlays,
    /// With none, it only closes the question.
    OpenAs(Option<Plan>),
    TakeOver(String),
    /// Opens a tab for other agents from a seat, whose player can then see theirs.
    OpenTab(Place),
    SeeEverything,
    /// Downloads a seat's own view.
    Export(Kind),
    /// Starts a new interaction.
    Restart(Method),
    /// The position of its step, or none to close it.
    Envelope(Option<usize>),
    /// With an address to go on to, in place of the room's run.
    Leave(Option<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// The agents of each tab.
    pub groups: Vec<Vec<String>>,
    /// Those whom people will play.
    pub people: Vec<String>,
}

/// A seat's Share dialog.
pub enum Sharing {
    /// With why the last download could not be made.
    Idle(Option<ExportError>),
    Making(Kind),
}

/// What waits for the whole run.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Share,
    Leave,
}

pub struct Room {
    pub place: Place,
    /// Names this tab to the others. A new one needs a new worker.
    pub tab: String,
    /// None until the room has been found.
    pub charter: Option<Charter>,
    pub shown: Option<(Rc<RoomView>, Rc<View>)>,
    pub focus: Focus,
    pub asks: Vec<Ask>,
    pub purpose: Option<Purpose>,
    /// Where the page goes once it has left.
    pub destination: Option<String>,
    pub sharing: Option<Sharing>,
    pub envelope: Option<Rc<Opened>>,
    pub trouble: Option<Trouble>,
    pub were_popups_blocked: bool,
}

pub fn pace_at(speed: f64, is_paused: bool) -> Pace {
    Pace { is_paused, beat_ms: (BEAT_MS / speed) as u32 }
}

pub fn speed_of(pace: Pace) -> f64 {
    (BEAT_MS / f64::from(pace.beat_ms) * 2.0).round() / 2.0
}

impl Room {
    pub fn join(place: Place, tab: String, Focus { window, words, .. }: &Focus) -> Room {
        let focus = Focus { cursor: LIVE, window: window.clone(), words: *words, ..Focus::default() };
        Room {
            asks: vec![Ask::Look(focus.clone())],
            place,
            tab,
            charter: None,
            shown: None,
            focus,
            purpose: None,
            destination: None,
            sharing: None,
            envelope: None,
            trouble: None,
            were_popups_blocked: false,
        }
    }

    pub fn view(&self) -> Option<&Rc<RoomView>> {
        self.shown.as_ref().map(|(view, _)| view)
    }

    pub fn run(&self) -> Option<&Rc<View>> {
        self.shown.as_ref().map(|(_, run)| run)
    }

    /// This tab's, less any that an edit has taken out of the cast.
    pub fn agents(&self) -> Vec<&str> {
        let is_cast = |name: &&String| self.run().is_none_or(|run| run.agents.contains(name));
        self.place.agents.iter().filter(is_cast).map(String::as_str).collect()
    }

    /// Whether it has been given no files, because a person plays its agent or that has yet to be invited.
    pub fn is_seat(&self) -> bool {
        self.charter.as_ref().is_some_and(|charter| charter.project.files.is_empty())
    }

    /// Whether it is a seat in a game that is still going on.
    pub fn keeps_secrets(&self) -> bool {
        self.trouble != Some(Trouble::NoJournal)
            && self.view().is_some_and(|view| view.run.is_narrowed && !view.is_over)
    }

    /// Whether a new interaction would cost people their moves.
    pub fn has_game_under_way(&self) -> bool {
        let has_people = |view: &RoomView| view.attendees.iter().any(|it| it.is_person);
        self.view().is_some_and(|view| !view.is_over && view.run.length > 0 && has_people(view))
    }

    pub fn is_over(&self) -> bool {
        self.view().is_some_and(|view| view.is_over)
    }

    pub fn pace(&self) -> Option<Pace> {
        self.view().map(|view| view.pace).or(self.charter.as_ref().map(|charter| charter.pace))
    }

    pub fn cursor(&self) -> usize {
        self.focus.cursor.min(self.run().map_or(0, |run| run.length))
    }

    pub fn command(&mut self, command: Command) {
        self.asks.push(Ask::Command(command));
    }

    pub fn look(&mut self, change: impl FnOnce(&mut Focus)) {
        change(&mut self.focus);
        self.asks.retain(|ask| !matches!(ask, Ask::Look(_)));
        self.asks.push(Ask::Look(self.focus.clone()));
    }

    pub fn seek(&mut self, cursor: usize) {
        let is_at_end = self.run().is_none_or(|run| cursor >= run.length);
        self.look(|focus| focus.aim_at(if is_at_end { LIVE } else { cursor }));
    }

    /// Starts again under another name, and so with another worker.
    pub fn rejoin(&mut self, tab: String) {
        *self = Room { charter: self.charter.take(), ..Room::join(self.place.clone(), tab, &self.focus) };
    }

    pub fn choose(&mut self, chosen: Decision) {
        self.seek(LIVE);
        self.command(Command::Choose(chosen));
    }

    pub fn ask_for_run(&mut self, purpose: Purpose) {
        self.purpose = Some(purpose);
        self.asks.push(Ask::Run);
    }

    /// The address for those of a group who lack a tab, if this agent is the first of them.
    pub fn tab_opened_by(&self, name: &String) -> Option<Place> {
        let view = self.view()?;
        let lacks_tab = |name: &&String| {
            let attendee = view.attendees.iter().find(|it| view.run.agents[it.agent] == **name);
            attendee.is_some_and(|it| matches!(it.attendance, Attendance::Expected | Attendance::Away))
        };
        let group = self.charter.iter().flat_map(|charter| &charter.groups).find(|group| group.contains(name));
        let group = group.map_or(std::slice::from_ref(name), Vec::as_slice);
        group.iter().find(lacks_tab).filter(|first| *first == name)?;
        let agents = group.iter().filter(lacks_tab).cloned().collect();
        Some(Place { agents, ..self.place.clone() })
    }
}
