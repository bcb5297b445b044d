//! What a search and a simulation must know of a layer.

use api::FileKind;
use logic::{ClockUse, Term};
use model::Note;
use syntax::Span;

pub trait Searchable {
    /// A canonical form of the state: equal keys mean the same future, and the same answers to the goals that are `asked`.
    /// It leaves out the time, and gives each timer by what is left of it.
    fn key(&self, asked: &[Term]) -> String;

    /// The same for a layer that is the whole project, and so may leave out what only other languages could see.
    fn key_when_alone(&self, asked: &[Term]) -> String {
        self.key(asked)
    }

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

    /// Whether it could refuse, or be changed by, a step that says nothing and does no operation.
    fn minds_every_step(&self) -> bool {
        true
    }

    fn defines_protocols(&self) -> bool {
        false
    }

    /// Whether its movers are guests, who must always be able to get out, though they may then come back.
    fn has_guests(&self) -> bool {
        false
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
