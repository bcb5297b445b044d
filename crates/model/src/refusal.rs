//! Why a move cannot be made.

use serde::{Deserialize, Serialize};

use crate::Note;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Refusal {
    #[error("`{agent}` is not in the cast.")]
    NotInCast { agent: String },
    #[error("{agent} cannot make that move here.")]
    NoSuchMove { agent: String },
    #[error("{agent} has no such question here.")]
    NoSuchQuestion { agent: String },
    #[error("That fault cannot happen here.")]
    NoSuchFault,
    #[error("No layer of this project has such a move.")]
    NoSuchKind,
    #[error("Expected a time, which is a whole number.")]
    BadTime,
    /// What a person typed into one field of a form cannot be read.
    #[error("{field}: {why}")]
    BadValue { field: String, why: String },
    /// The project's own rules forbid it, and this says why in their words.
    #[error("{0}")]
    ByRules(String),
    #[error("This tab does not run `{agent}`.")]
    NotHosted { agent: String },
    #[error("The run starts once every agent has a tab.")]
    NotStarted,
    #[error("The run is over.")]
    RunOver,
    #[error("The clause store is with another agent.")]
    NoClauseStore,
}

impl Refusal {
    /// The field of a form that is at fault, if one is.
    pub fn field(&self) -> Option<&str> {
        if let Refusal::BadValue { field, .. } = self { Some(field) } else { None }
    }
}

impl From<Note> for Refusal {
    fn from(note: Note) -> Refusal {
        Refusal::ByRules(note.text)
    }
}

impl From<Refusal> for Note {
    fn from(refusal: Refusal) -> Note {
        Note::new(refusal.to_string())
    }
}
