//! One run across several tabs, as a state machine without I/O. It knows no language.
//!
//! Each tab has a [`Member`]. That is given an [`Input`] at a time, broadcasts on a [`Transport`], and hands back
//! [`Chore`]s for the journal and the locks. Everything rests on three rules:
//!
//! - Each agent has a *stream* of numbered records, and so has the order of acts where one is needed. A tab takes a
//!   stream's records in order and once each, and asks for any that it has missed.
//! - A record is sent only once the journal has it, and the journal refuses a number that is taken.
//! - An owner starts by writing a record with a new epoch. That takes the number which the last owner would use next, so
//!   the last owner can add nothing, whatever it believes about its lock.

mod company;
mod logs;
mod mailed;
mod member;
mod numbered;
mod pace;
mod seats;
#[cfg(test)]
mod simulation;
mod way;
pub mod wire;

pub use company::{Agreement, Standing};
pub use member::Member;
pub use pace::Pace;
use serde::{Deserialize, Serialize};
pub use way::Outlook;

/// Carries a message to every other tab. It may lose, repeat or reorder them.
pub trait Transport {
    fn broadcast(&mut self, message: &str);
}

/// What every tab of one interaction is given.
#[derive(Clone)]
pub struct Terms {
    pub room: String,
    /// Counts the room's interactions.
    pub interaction: u32,
    /// An agent's position here is the number of its stream. The stream after the last is the order of acts.
    pub cast: Vec<String>,
    /// Those who start out played by a person.
    pub people: Vec<String>,
    pub settings: explore::Settings,
    pub method: Method,
    pub pace: Pace,
    /// The text that envelopes carry.
    pub protocol: String,
}

/// Robertson's two methods of coordination.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Method 1: each agent keeps its own clause.
    #[default]
    ClausesStay,
    /// Method 2: one store of clauses goes with the message.
    ClausesTravel,
}

pub enum Input {
    Heard {
        from: wire::TabId,
        message: wire::Message,
    },
    Done(Done),
    Command(Command),
    /// Nothing but time has passed.
    Time,
}

/// What the person asks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    SetPace(Pace),
    /// Pauses, and lets one more step be made.
    Step,
    Choose(model::Move),
    /// Runs an agent here, once no other tab does.
    Host(String),
    /// The same, without waiting for a tab that is silent.
    TakeOver(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Chore {
    /// Adds a record in one transaction, unless its number is taken. It is answered with [`Done::Written`].
    Append { stream: usize, number: usize, record: String },
    /// Reads each stream from this number on, in one transaction.
    Load(Vec<usize>),
    /// Gives up any hold on a stream's lock, and then queues for it or steals it.
    Lock { stream: usize, steals: bool },
    /// Finds which streams' locks are held.
    Survey,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Done {
    Written {
        stream: usize,
        is_kept: bool,
    },
    Loaded(Vec<String>),
    Locked(usize),
    /// Another tab has stolen the lock.
    Robbed(usize),
    Surveyed(Vec<usize>),
}
