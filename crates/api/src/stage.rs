//! What the stage draws at one moment. An agent is its position in [`View::agents`](crate::view::View::agents).

use serde::{Deserialize, Serialize};

use crate::view::{Figure, Step};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Stage {
    /// In a large cast, those in the latest step, the person's, and then the first of the rest.
    pub cast: Vec<Player>,
    /// How many agents that leaves out.
    pub offstage: usize,
    pub arrangement: Arrangement,
    pub clock: Option<u64>,
    /// The step just before the cursor.
    pub step: Option<Step>,
    pub letters: Vec<Letter>,
    pub ties: Vec<Tie>,
    pub timers: Vec<Timer>,
    pub gauges: Vec<Gauge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Player {
    pub name: String,
    pub is_person: bool,
    pub icon: Option<Icon>,
    pub figure: Figure,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Icon {
    /// Lines on a 20 by 20 grid.
    Path(String),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Arrangement {
    Row,
    Ring,
    /// With the agent in the middle.
    Hub(usize),
}

/// A message that has been sent and not yet taken, or that the latest step has lost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Letter {
    pub from: usize,
    pub to: usize,
    pub text: String,
    /// The position of its send.
    pub sent_at: usize,
    /// Until it reaches the mail.
    pub ticks_left: u64,
    pub is_lost: bool,
}

/// An obligation or a commitment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tie {
    pub debtor: usize,
    pub creditor: usize,
    pub text: String,
    /// How it stands and what it is for, in a few words.
    pub label: String,
    pub standing: Standing,
}

/// The last two are shown only at the step that ends it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Standing {
    Promised,
    Owed,
    Met,
    Broken,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Timer {
    /// None for one that is no agent's own.
    pub agent: Option<usize>,
    pub label: String,
    pub ticks_left: u64,
}

/// A value that the author wants watched.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Gauge {
    pub agent: Option<usize>,
    pub kind: GaugeKind,
    pub label: String,
    pub value: String,
    /// In thousandths: how full a bar is, or the heights of a plot from the start of the run to the cursor.
    pub heights: Vec<Option<u16>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum GaugeKind {
    Number,
    Bar,
    Badge,
    Plot,
}

/// The author's captions, as a guided tour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tour {
    /// Given where the run stops for one.
    pub caption: Option<String>,
    /// How many stops there are up to the cursor and in all, if the run is short enough for them to be counted.
    pub stops: Option<(usize, usize)>,
}

/// What the latest edit has done to the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EditEffect {
    pub sentence: String,
    /// The positions of the steps that have changed, and the numbers of such rows, in order.
    pub steps: Vec<usize>,
    pub rows: Vec<usize>,
    /// The cursor that shows the first change.
    pub first: Option<usize>,
}
