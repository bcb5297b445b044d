//! One run, from start to end.

use std::collections::BTreeMap;

use model::MoveKind;
use serde::Serialize;

use crate::Problem;
use crate::view::{Row, Verdict};

/// Whether a run remembers its steps. One that does not takes no more memory as it goes on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    /// Each step with the whole social state after it, which may be large.
    WithStates,
    Kept,
    Dropped,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Report {
    pub step_count: usize,
    pub steps: Vec<StepReport>,
    /// Table 1, in a language that has a social state.
    pub table: Option<Vec<Row>>,
    /// What each agent has learned.
    pub facts: BTreeMap<String, Vec<String>>,
    /// An institution's store.
    pub properties: BTreeMap<String, String>,
    pub verdict: Verdict,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct StepReport {
    pub kind: MoveKind,
    pub agent: Option<String>,
    /// Those who are spoken to; for a receive, the sender.
    pub peers: Vec<String>,
    /// The message, the role taken on, or the new time.
    pub subject: String,
    pub sentence: String,
    pub violation: Option<String>,
    /// What an institution would not allow, and its code if that was this step itself.
    pub refusal: Option<String>,
    pub refused: Option<String>,
    pub social: Option<Social>,
}

/// The whole state of the latest act's conversation.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Social {
    pub variables: BTreeMap<String, String>,
    pub propositions: Vec<String>,
    pub contingent: Vec<String>,
    pub persistent: Vec<String>,
}

impl Social {
    pub fn entries(&self) -> usize {
        self.variables.len() + self.propositions.len() + self.contingent.len() + self.persistent.len()
    }
}
