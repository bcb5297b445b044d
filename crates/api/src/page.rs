//! What passes between the page's Rust and its TypeScript, which has the editor, the diagrams and the lessons.

use serde::{Deserialize, Serialize};

use crate::view::Watch;
use crate::{File, Fix, Span, TokenClass};

/// What the person has done in the editor or in a lesson.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum PageAction {
    /// The id of a document, and its new text.
    Write(u32, String),
    Mend(Fix),
    Visit(Span),
    Point(Span),
    Watch(Option<Watch>),
    Breakpoints(u32, Vec<(usize, usize)>),
    Select(usize),
    Include(Vec<File>),
    Restore,
    Mark(Candidate),
    Stop,
    Trial(usize),
    Exercise(Option<String>),
}

/// A stretch of text to colour, in the editor's units.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Token {
    pub from: usize,
    pub to: usize,
    pub kind: TokenClass,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Underline {
    pub from: usize,
    pub to: usize,
    pub severity: UnderlineKind,
    pub message: String,
    pub fixes: Vec<Fix>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum UnderlineKind {
    Error,
    Warning,
    /// Source that no run reaches.
    Hint,
}

/// What is put to an exercise's checks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Candidate {
    /// The files in the editor.
    Project,
    Solution,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExerciseStatus {
    /// The names of the files in the editor.
    pub names: Vec<String>,
    pub is_edited: bool,
    pub is_embedded: bool,
    pub is_read_only: bool,
    pub is_in_room: bool,
    /// What was last put to the checks.
    pub candidate: Option<Candidate>,
    pub is_working: bool,
    /// Whether the files are as they were then.
    pub is_current: bool,
    pub refusal: Option<String>,
    /// One for each check, once all have been tried. For one that fails: why, and whether a run shows it.
    pub failures: Vec<Option<(String, bool)>>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum LessonError {
    #[error("There is no lesson called “{0}”. Tutorial lists them all.")]
    Unknown(String),
    #[error("The lesson could not be loaded. Reload while online.")]
    NotLoaded,
}
