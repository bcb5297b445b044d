//! Whether a log of sends is a run of a project.

use serde::{Deserialize, Serialize};

use crate::{File, Place, Remark, Replay};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Conformance {
    /// None if a limit kept that from being found out.
    pub conforms: Option<bool>,
    /// Whether a run could end with the log's last message. It is false for a log that does not conform.
    pub complete: Option<bool>,
    /// How many messages were found to fit.
    pub messages: usize,
    pub summary: String,
    /// The first message that does not fit, or at which a limit was met.
    pub stop: Option<Stop>,
    /// Why the answers are what they are.
    pub reasons: Vec<Remark>,
    /// After the last message that fits.
    pub owed: Vec<Owed>,
    /// Given if it was asked for.
    pub playback: Option<Playback>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stop {
    /// Of the log, counted from 1.
    pub line: usize,
    /// Its sender, or whoever had let a deadline pass by then.
    pub agent: String,
    pub could_send: Vec<Sendable>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Sendable {
    pub message: String,
    /// In words.
    pub to: String,
    pub place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Owed {
    pub agent: String,
    pub remark: Remark,
}

/// A run with the messages that fit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Playback {
    /// A file to add to the project, if the log has agents that its cast lacks.
    pub cast: Option<File>,
    pub run: Replay,
}

impl Conformance {
    /// Where to look first.
    pub fn place(&self) -> Option<&Place> {
        let expected = self.stop.iter().flat_map(|stop| &stop.could_send).map(|it| &it.place);
        self.reasons.iter().map(|it| &it.place).chain(expected).flatten().next()
    }
}
