//! What a tab shows of its room. An agent is its position in [`View::agents`].

use room::{Agreement, Pace, Standing};
use serde::{Deserialize, Serialize};

use crate::Move;
use crate::view::{Card, Line, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoomView {
    /// Its moves are those of this tab's agents, and its verdict means nothing until the run is over.
    pub run: View,
    pub has_started: bool,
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
    pub refusal: Option<(Move, String)>,
}

impl RoomView {
    /// Whether the agents move as fast as they can, and wait for nobody.
    pub fn is_racing(&self) -> bool {
        let is_waiting = self.pace.is_paused || self.attendees.iter().any(|it| it.is_awaited);
        self.pace.beat_ms == 0 && !self.is_over && !is_waiting
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attendee {
    pub agent: usize,
    pub standing: Standing,
    pub is_person: bool,
    /// Whether it has a move that waits for a person, or for a tab.
    pub is_awaited: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Numberer {
    Here,
    /// With that tab's agents.
    Elsewhere(Vec<usize>),
    Nobody,
}

/// All that an envelope holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Opened {
    pub interaction: String,
    pub message: String,
    pub role: String,
    pub recipients: Vec<String>,
    pub sender: String,
    pub sender_roles: String,
    pub protocol_hash: String,
    pub protocol: Option<String>,
    /// Under Method 2: each agent that has moved, with what it has still to do.
    pub store: Option<Vec<(usize, Vec<Line>)>>,
}
