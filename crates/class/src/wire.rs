//! What a player and the host say inside their seals. The two directions share a key, so no type has a name of the other's.

use api::seat::SeatView;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A longer message from a player is passed over unread.
pub(crate) const MOST_BYTES: usize = 16 << 10;

/// It follows the player's public key.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FromPlayer {
    /// Joins, or asks for any view that is later than the one that it `has`.
    Hello { name: String, has: u64 },
    /// The answer has its turn's number, so it can count only once.
    Answer { round: u32, attempt: u64, answer: Value },
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ToPlayer {
    View { serial: u64, view: View },
    Refused { attempt: u64, reason: String },
    TurnedAway(String),
}

/// Each is whole, so one that is lost is made good by the next.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// 0 in the lobby.
    pub round: u32,
    pub rounds: u32,
    pub seat: Option<SeatView>,
    pub is_removed: bool,
    pub patience_ms: u64,
}

impl View {
    fn line_of_type(&self, kind: &str) -> Option<&Value> {
        self.seat.as_ref()?.line.as_ref().filter(|line| line["type"] == kind)
    }

    /// As a program is told it.
    pub fn turn(&self) -> Option<&Value> {
        self.line_of_type("turn")
    }

    /// The same for the end of the round.
    pub fn end(&self) -> Option<&Value> {
        self.line_of_type("end")
    }

    pub fn is_last(&self) -> bool {
        self.round == self.rounds && self.end().is_some()
    }
}
