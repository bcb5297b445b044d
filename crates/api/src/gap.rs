//! Every way in which a search can be less than whole.

use model::{Limit, Note, Offer};
use serde::{Deserialize, Serialize};

/// Where a search has several, the first is the one to mend first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Gap {
    /// The script or a bound cannot be worked out.
    Error,
    /// A move needs an open constraint.
    OpenConstraint,
    States,
    Memory,
    Stopped,
    /// States kept growing larger.
    Growth,
    /// Working out a move passed one of the engine's limits, such as that on solutions or on agents.
    EngineLimit,
    /// An operation has more receivers, targets or solutions than are tried.
    Choices,
    /// An agent with no program could say something, but has been given no content for it.
    Content,
    Bound,
    /// The clock's last time withheld a tick that something waits for.
    LastTime,
}

impl Gap {
    /// Whether the project itself draws this line, so that a property can be said to hold within it.
    pub fn is_trim(self) -> bool {
        matches!(self, Gap::Bound | Gap::LastTime)
    }

    /// What ends a run that is cut off in this way.
    pub fn limit(self) -> Limit {
        match self {
            Gap::Bound => Limit::Bound,
            Gap::LastTime => Limit::Clock,
            _ => Limit::Search,
        }
    }

    /// What hides the moves behind an offer, if anything does.
    pub fn behind<Step>(offer: &Offer<Step>) -> Option<(Gap, &Note)> {
        match offer {
            Offer::Question(question) => Some((Gap::OpenConstraint, &question.note)),
            Offer::Error(note) if note.is_limit => Some((Gap::EngineLimit, note)),
            _ => None,
        }
    }
}

/// How many receivers, targets, contents, answers or delays a search tries for one move. Past it is [`Gap::Choices`].
pub const MOST_CHOICES: usize = 4_096;
