//! What a tab in a room needs the browser to do, and what it hears back. `web/ts/room` is the other end.

use serde::{Deserialize, Serialize};

/// What the browser must do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum BrowserTask {
    /// Adds a charter, unless its number is taken, and deletes the room's earlier interactions.
    Found { interaction: u32, charter: String },
    /// Reads the latest charter.
    Recall(()),
    /// Gives up every lock. Later effects are this interaction's.
    Enter(u32),
    #[serde(untagged)]
    Effect(Effect),
}

/// What has happened in the browser.
#[derive(Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum BrowserEvent {
    Heard(String),
    /// Whether the charter was kept.
    Founded(bool),
    Recalled(Option<(u32, String)>),
    Done(u32, Done),
    /// The journal cannot be read or written.
    Failed,
    Time,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Effect {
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
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Done {
    Written {
        stream: usize,
        is_kept: bool,
    },
    Loaded(Vec<String>),
    Locked(usize),
    /// Another tab has stolen the lock.
    LockLost(usize),
    Surveyed(Vec<usize>),
}
