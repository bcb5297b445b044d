//! What a search and a simulation must know of a layer.
//!
//! In a project with no LCC agents, the leading layer's **movers** make the moves. Each keeps its number in every state.

use api::{FileKind, Gap};
use logic::{ClockUse, Term};
use model::{Note, Offer};
use syntax::Span;

use crate::Reaction;

pub trait Searchable {
    /// What a sentence calls the layer, with its article: `("an", "institution")`.
    fn noun(&self) -> (&'static str, &'static str);

    /// A canonical form of the state: equal keys mean the same future, and the same answers to the goals that are `asked`.
    /// It leaves out the time, and gives each timer by what is left of it.
    fn key(&self, asked: &[Term]) -> String;

    /// Facts that hold, as templates. They include every one that unifies with `goal`, and may include others.
    fn answers(&self, _goal: &Term) -> Vec<Term> {
        Vec::new()
    }

    /// Text that tells states apart for this goal, where `answers` cannot list every fact.
    fn unlisted(&self, _goal: &Term) -> String {
        String::new()
    }

    /// What its rules do with the time.
    fn clock_use(&self) -> ClockUse {
        ClockUse::Unread
    }

    /// Whether the answers to this goal can give the time away.
    fn shows_time(&self, _goal: &Term) -> bool {
        false
    }

    /// Whether what a move does depends on when it is made.
    fn moves_read_time(&self) -> bool {
        false
    }

    /// Where each rule is written that some run might use.
    fn rule_spans(&self) -> Vec<Span> {
        Vec::new()
    }

    fn defines_protocols(&self) -> bool {
        false
    }

    fn movers(&self) -> usize {
        0
    }

    /// A mover, as a property names it.
    fn mover_id(&self, _mover: usize) -> Term {
        Term::Anonymous
    }

    /// Visits each of this mover's moves. It returns a gap if there may be moves that it could not list.
    fn moves(&self, _mover: usize, _visit: &mut dyn FnMut(Offer<Reaction>)) -> Option<(Gap, Note)> {
        None
    }

    /// Whether its movers are guests, who must always be able to get out, though they may then come back.
    fn has_guests(&self) -> bool {
        false
    }

    fn guests_inside(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Why this is no place for a run to end, given that nobody can move. Only the leading layer is asked.
    fn stalled(&self) -> Vec<Note> {
        Vec::new()
    }

    /// The latest of the engine's limits that it has passed, and taken for a refusal, since this was last asked.
    fn take_limit_met(&self) -> Option<Note> {
        None
    }

    /// What to tell someone whose project has no movers.
    fn starter(&self) -> Starter {
        Starter { lack: "nobody can move.", lines: None, kind: FileKind::Scenario }
    }

    /// A line with a property that fits the project, for someone who has written none.
    fn first_property(&self) -> Option<String> {
        None
    }
}

pub struct Starter {
    /// What is missing, as a clause of a sentence, and what to do about it.
    pub lack: &'static str,
    /// Lines that would add it, and the kind of file that they go in.
    pub lines: Option<String>,
    pub kind: FileKind,
}
