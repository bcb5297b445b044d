//! One run across several tabs, as a state machine without I/O. It knows no language.
//!
//! Each tab has a [`Member`]. That is given an [`Input`] at a time, broadcasts on a [`Transport`], and hands back
//! [`Effect`]s for the journal and the locks. Everything rests on three rules:
//!
//! - Each agent has a *stream* of numbered records, and so has the order of acts where one is needed. A tab takes a
//!   stream's records in order and once each, and asks for any that it has missed.
//! - A record is sent only once the journal has it, and the journal refuses a number that is taken.
//! - An owner starts by writing a record with a new epoch. That takes the number which the last owner would use next, so
//!   the last owner can add nothing, whatever it believes about its lock.

mod company;
mod coordination;
mod disclosures;
mod logs;
mod mailed;
mod member;
mod numbered;
mod pace;
mod seats;
#[cfg(test)]
mod simulation;
pub mod wire;

use api::browser::Done;
use api::room::{Command, Method, Pace};

pub use coordination::Outlook;
pub use member::Member;

/// Carries a message to every other tab. It may lose, repeat or reorder them.
pub trait Transport {
    fn broadcast(&mut self, message: &str);
}

/// What every tab of one interaction is given.
#[derive(Clone)]
pub struct RoomConfig {
    pub room: String,
    /// Counts the room's interactions.
    pub interaction: u32,
    /// An agent's position here is the number of its stream. After the last come the order of acts, and the disclosures.
    pub cast: Vec<String>,
    /// Those who start out played by a person.
    pub people: Vec<String>,
    /// The positions of those who have no role until they are invited. The run starts without their tabs.
    pub guests: Vec<usize>,
    pub settings: explore::Settings,
    pub method: Method,
    pub pace: Pace,
    /// The text that envelopes carry.
    pub protocol: String,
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
