//! What a language must provide to run beside LCC.
//!
//! Every project runs as one composed model. LCC's agents, if there are any, make the moves. Each other language is a
//! [`Layer`] that may refuse a move, and that hears what is said. The first layer **leads**: it owns the script, and it moves
//! the agents that have no program.
//!
//! A layer is a value: its rules in one state. A step never changes it, but gives a [`Reaction`] with the layer after that
//! step. Nearly every method has a default, so a language writes only those that it has a use for.

mod audit;
mod cells;
mod form;
mod lint;
mod movers;
mod report;
mod run;
mod search;
mod show;

use std::any::Any;
use std::rc::Rc;

use logic::Knowledge;
use scenario::Scenario;
use syntax::{Diagnostic, FileId};

pub use audit::{Audited, LoggedAct, Obligation, Sayable};
pub use cells::{Cells, Cue, Effect, Numbering, Outcome, Read, Row, Task, Write};
pub use form::fill_in;
pub use lint::{Doubt, Linting, Vocabulary, WrittenMessage, unmatched};
pub use movers::Movers;
pub use report::Reported;
pub use run::{Attempt, Layer, LayerStep, News, Reaction, Speech, Ticked, Utterance};
pub use search::{Searchable, Starter, Viewpoint};
pub use show::{Countdown, Debt, MOST_ON_STAGE, RowContents, Shown, Words};

/// What `reputation/3` can count.
pub const REPUTATION_COUNTS: [&str; 3] = ["offences", "kept", "broken"];

/// What registers a language.
#[derive(Clone, Copy)]
pub struct Language {
    /// Of its files, in small letters and without the dot.
    pub extension: &'static str,
    /// Gives the layer in its first state. That is run only if there is then no error among the diagnostics.
    pub read: fn(&Reading, &mut Vec<Diagnostic>) -> Rc<dyn Layer>,
    /// It is [`inspect`] for the language's type of layer.
    pub inspect: Inspect,
}

impl Language {
    /// The same language, whose layers can be run and shown, but not inspected.
    pub const fn only_to_run(self) -> Language {
        Language { inspect: |_| unreachable!("a run inspects no layer"), ..self }
    }
}

/// What checks, searches and exports ask of a layer. It is no part of [`Layer`], since a program holds the code of every
/// method of a trait object, and a first visit waits for the one that runs projects.
pub trait Inspected: Audited + Reported + Searchable + Vocabulary {}

impl<T: Audited + Reported + Searchable + Vocabulary> Inspected for T {}

pub type Inspect = fn(&dyn Layer) -> &dyn Inspected;

pub fn inspect<T: Inspected + 'static>(layer: &dyn Layer) -> &dyn Inspected {
    downcast::<T>(layer)
}

pub fn downcast<T: 'static>(layer: &dyn Layer) -> &T {
    (layer as &dyn Any).downcast_ref().expect("a layer keeps its type in every state")
}

/// What a language is given to read.
pub struct Reading<'a> {
    /// Its own files and published parts, of which there is at least one.
    pub files: &'a [(FileId, &'a str)],
    pub parts: &'a [Part],
    /// The project's scripts. They are this language's to read only if it leads.
    pub scripts: &'a [(FileId, &'a str)],
    pub scenario: &'a Scenario,
    /// The rules that the properties can call. In marking they are the check's, and not the scenario's.
    pub property_rules: &'a Rc<Knowledge>,
    pub leads: bool,
    /// Whether the project has LCC agents.
    pub has_programs: bool,
    /// Whether a later layer will hear what this one lets be said.
    pub is_observed: bool,
}

/// A text that ships with Colloquy, and that a project uses by name.
#[derive(Clone, Copy)]
pub struct Part {
    pub name: &'static str,
    pub text: &'static str,
    /// Where the project asks for it, which stands for every place in its text.
    pub span: syntax::Span,
}
