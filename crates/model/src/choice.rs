//! What a run is given in place of the moves that it would make by itself.

use serde::{Deserialize, Serialize};

use crate::{Limit, Move};

/// A decision, and where in a run it is made.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Choice {
    /// How many steps come before it.
    pub at: usize,
    pub chosen: Decision,
}

/// All three kinds are stored with the fields of a move, as `stored.rs` spells them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(as = "crate::stored::StoredDecision"))]
pub enum Decision {
    /// A step, in place of the script's or the policy's.
    Move(Move),
    /// Says who plays an agent, and makes no step.
    Seat { agent: String, seating: Seating },
    /// Ends the run, and makes no step.
    Mark(Marker),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// From here on, a run stops when it is this agent's turn.
    Person,
    Program,
    /// The person lets this turn go by.
    Pass,
}

/// Ends a run where that shows something about a property.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Marker {
    /// Empty if the run only leads to a state of interest.
    pub property: String,
    pub shows: Shows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Shows {
    Holding,
    Failing,
    /// The next step cannot be worked out.
    Error,
    /// The steps from this one on lead back to where they start, and the property fails for ever.
    Loop(usize),
    /// It was followed no further, so the property is undecided.
    CutOff(Limit),
    /// The run ends here, whatever the script would do next.
    End,
    State,
}

impl Decision {
    pub fn as_move(&self) -> Option<&Move> {
        if let Decision::Move(made) = self { Some(made) } else { None }
    }

    pub fn seating(&self) -> Option<Seating> {
        if let Decision::Seat { seating, .. } = self { Some(*seating) } else { None }
    }

    pub fn marker(&self) -> Option<&Marker> {
        if let Decision::Mark(marker) = self { Some(marker) } else { None }
    }

    /// The name of the agent who moves, or who is seated.
    pub fn agent(&self) -> Option<&str> {
        match self {
            Decision::Move(made) => made.actor.as_deref(),
            Decision::Seat { agent, .. } => Some(agent),
            Decision::Mark(_) => None,
        }
    }
}

impl From<Move> for Decision {
    fn from(made: Move) -> Decision {
        Decision::Move(made)
    }
}

impl Seating {
    pub fn for_agent(self, name: &str) -> Decision {
        Decision::Seat { agent: name.into(), seating: self }
    }
}
