//! What a page asks of its tab in a room, and what it is shown. An agent is its position in [`View::agents`].

use model::{Choice, Decision, Refusal};
use serde::{Deserialize, Serialize};

use crate::view::{Card, ClauseLine, Focus, View};
use crate::{ExportError, Exported, Format, Snapshot};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Agreement {
    /// How many tabs there are, this one among them.
    pub tabs: usize,
    /// How many steps had been made when every other tab was last found to agree.
    pub agreed_at: Option<usize>,
    pub has_mismatch: bool,
}

/// What the person asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Command {
    SetPace(Pace),
    /// Pauses, and lets one more step be made.
    Step,
    Choose(Decision),
    /// Runs an agent here, once no other tab does.
    Host(String),
    /// The same, without waiting for a tab that is silent.
    TakeOver(String),
    /// Tells every tab that whoever plays this agent sees more than it could know.
    Disclose(String),
}

/// Robertson's two methods of coordination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Method 1: each agent keeps its own clause.
    #[default]
    ClausesStay,
    /// Method 2: one store of clauses goes with the message.
    ClausesTravel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pace {
    pub is_paused: bool,
    /// The time between steps. With 0, each agent moves as soon as it can.
    pub beat_ms: u32,
}

/// Of an agent, or of the order of acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Attendance {
    /// It has yet to have a tab.
    Expected,
    Here,
    Elsewhere,
    /// Its tab has the lock, but says nothing.
    Silent,
    /// Its tab has gone.
    Away,
}

/// What an interaction runs, and how. The journal keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Charter {
    /// Of its moment, only the options count. A seat is given it without its files or its exercise.
    pub project: Snapshot,
    pub method: Method,
    pub pace: Pace,
    /// Those who start out played by a person.
    pub people: Vec<String>,
    /// The agents that are meant to share a tab.
    pub groups: Vec<Vec<String>>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum RoomRequest {
    Join { room: String, tab: String, agents: Vec<String> },
    Ask(Ask),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum RoomReply {
    Ready,
    News(News),
    View(Box<RoomView>),
    /// The worker has gathered enough names to be worth replacing.
    Worn,
}

/// What the page says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Ask {
    /// Starts a new interaction, unless the project has errors.
    Found(Box<Charter>),
    /// Starts a new interaction of the same project.
    Restart(Method),
    Command(Command),
    Look(Focus),
    /// The whole run. A seat is answered only if the game is over, or once it has asked to see everything.
    Run,
    /// Widens a seat's view, as soon as the journal has that for the other tabs.
    SeeEverything,
    /// The run as this tab sees it.
    Export(Format),
    Envelope(usize),
}

/// What the page is told, apart from views.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum News {
    /// Sent before an interaction's first view, and again when the tab becomes a seat or stops being one.
    Began {
        charter: Box<Charter>,
        is_own: bool,
    },
    /// The project, and the choices with which a single page makes the same run. None if there is no room.
    Run(Option<(Box<Snapshot>, Vec<Choice>)>),
    Exported(Result<Exported, ExportError>),
    Envelope(Box<Opened>),
    Trouble(Trouble),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Trouble {
    NoSuchRoom,
    OtherVersion,
    NoJournal,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RoomView {
    /// Its moves are those of this tab's agents, and its verdict means nothing until the run is over.
    pub run: View,
    pub has_started: bool,
    /// Whether the tab has no protocol yet, since its agents have no role.
    pub is_uninvited: bool,
    pub is_over: bool,
    pub pace: Pace,
    pub attendees: Vec<Attendee>,
    /// For the first few of this tab's agents.
    pub cards: Vec<Card>,
    /// Under Method 2, who has the clause store at the cursor.
    pub holder: Option<usize>,
    /// In a room whose acts are numbered.
    pub numberer: Option<Numberer>,
    pub agreement: Agreement,
    /// The position of the latest step, up to the cursor, whose envelope this tab may open.
    pub envelope: Option<usize>,
    /// The person's last move, and why it was not made.
    pub refusal: Option<(Decision, Refusal)>,
}

impl RoomView {
    /// Whether the agents move as fast as they can, and wait for nobody.
    pub fn is_racing(&self) -> bool {
        let is_waiting = self.pace.is_paused || self.attendees.iter().any(|it| it.is_awaited);
        self.pace.beat_ms == 0 && !self.is_over && !is_waiting
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Attendee {
    pub agent: usize,
    pub attendance: Attendance,
    pub is_person: bool,
    /// None if no person has played it, or if the project has no secrets.
    pub seat: Option<Seat>,
    /// Whether it has a move that waits for a person, or for a tab.
    pub is_awaited: bool,
}

/// What the person who plays an agent has been able to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Seat {
    /// Only that agent's view, since the game began.
    Sealed,
    /// Everything, until they took the agent over from its program.
    TakenLate,
    /// Everything, by their own choice.
    Disclosed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Numberer {
    Here,
    /// Another tab has the job. These are that tab's agents.
    Elsewhere(Vec<usize>),
    Nobody,
}

/// What an envelope holds. A seat is given only what its agent could learn from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Opened {
    pub interaction: String,
    pub message: String,
    pub role: String,
    pub recipients: Vec<String>,
    pub sender: String,
    pub sender_roles: String,
    pub conversation: String,
    /// What has been added to common knowledge, as a list.
    pub common: String,
    pub protocol_hash: String,
    pub protocol: Option<String>,
    pub is_narrowed: bool,
    /// Under Method 2: each agent that has moved, with what it has still to do.
    pub store: Option<Vec<(usize, Vec<ClauseLine>)>>,
}
