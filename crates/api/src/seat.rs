//! What a program that plays an agent is told, and what it answers. Programs depend on this spelling: see `docs/programs.md`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::Outcome;
use crate::json::JsonStep;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToProgram {
    Turn(ProgramTurn),
    /// The turn is still the program's.
    Refused {
        turn: u64,
        reason: String,
    },
    End {
        outcome: Outcome,
        agent: String,
        seen: Vec<JsonStep>,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ProgramTurn {
    /// Counts this agent's turns, from 1.
    pub turn: u64,
    pub agent: String,
    /// What is new since its last turn.
    pub seen: Vec<JsonStep>,
    pub moves: Vec<JsonStep>,
    /// Open constraints.
    pub questions: Vec<Blanks>,
    /// Messages whose content is for the agent to give.
    pub forms: Vec<Blanks>,
    pub may_pass: bool,
    /// Whether it has more moves than are listed.
    pub has_more: bool,
    /// What it may also write out for itself.
    pub composes: Option<Composes>,
    pub time: Option<u64>,
    /// The facts below its `agent` line. Only its first turn has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub knows: Option<Vec<KnownFact>>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Composes {
    Act,
    Operation,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct KnownFact {
    pub fact: String,
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub term: Value,
}

/// A term with variables that need values.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Blanks {
    pub id: usize,
    pub goal: String,
    #[cfg_attr(feature = "typescript", ts(type = "unknown"))]
    pub term: Value,
    pub fields: Vec<String>,
    /// For each field that an ontology gives a type.
    pub types: BTreeMap<String, FieldType>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
pub enum FieldType {
    OneOf { one_of: Vec<String> },
    Range { least: i64, most: i64 },
}

/// It has one of `move`, `pass`, `act` and `operation`.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct ProgramAnswer {
    pub turn: u64,
    /// The `id` of a move, a question or a form.
    #[serde(rename = "move")]
    pub id: Option<usize>,
    /// A term's text, or a tree, for each of its fields.
    #[cfg_attr(feature = "typescript", ts(optional, type = "Record<string, unknown>"))]
    pub values: Option<BTreeMap<String, Value>>,
    pub no: Option<bool>,
    pub pass: Option<bool>,
    pub act: Option<ComposedAct>,
    pub operation: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct ComposedAct {
    pub to: Vec<String>,
    pub performative: String,
    /// As a script writes it.
    pub content: Option<String>,
    pub conversation: Option<String>,
}

/// All that a player in a class may know of their group's game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SeatView {
    pub agent: String,
    pub roles: Vec<String>,
    /// What it was given, and what it has learned.
    pub knows: Vec<String>,
    /// The latest messages that it has seen, in words.
    pub story: Vec<String>,
    /// How many there have been in all.
    pub story_length: usize,
    pub waiting_for: Vec<String>,
    /// Given while the clock runs at the host's pace.
    pub time: Option<u64>,
    /// What a program in this seat would be told next: its turn, or the end.
    #[cfg_attr(feature = "typescript", ts(as = "Option<ToProgram>"))]
    pub line: Option<Value>,
    /// Words for each of the turn's moves.
    pub labels: Vec<String>,
}

impl ToProgram {
    /// With its version, and its line break.
    pub fn line(&self) -> Vec<u8> {
        #[derive(Serialize)]
        struct Versioned<'a> {
            version: u32,
            #[serde(flatten)]
            message: &'a ToProgram,
        }
        let mut line = serde_json::to_vec(&Versioned { version: crate::json::VERSION, message: self })
            .expect("plain data has a JSON form");
        line.push(b'\n');
        line
    }
}
