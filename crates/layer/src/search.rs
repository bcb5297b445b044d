//! What a search and a simulation must know of a layer.

use std::rc::Rc;

use api::FileKind;
use logic::{ClockUse, Term};
use model::Note;
use syntax::Span;

use crate::{Cells, Layer};

/// What a search can see of the layers.
#[derive(Clone)]
pub struct Viewpoint {
    /// Every goal that a property asks is an instance of one of these, and so is any that an LCC agent asks an ACL.
    pub asked: Rc<[Term]>,
    /// Whether the project gives one.
    pub has_clock: bool,
    pub has_last_time: bool,
    pub does_time_pass: bool,
}

pub trait Searchable {
    /// A canonical form of the state: equal keys mean the same future, and the same answers to the goals that are `asked`.
    /// It leaves out the time, and gives each timer by what is left of it.
    fn key(&self, asked: &[Term]) -> String;

    /// The numbers of the instances or conversations that it must keep apart from all others. None if someone could see
    /// what the numbers are, and so none may change. That must not depend on the state.
    fn numbers_in_use(&self, _viewpoint: &Viewpoint) -> Option<Vec<u64>> {
        None
    }

    /// Itself with the instances or conversations that have these numbers, which ascend, numbered from 1, and no others.
    fn renumbered(&self, _in_use: &[u64]) -> Option<Rc<dyn Layer>> {
        None
    }

    /// The goals that it answers for LCC's agents, in each form that has the number of an instance. An integer stands for that.
    fn numbered_goals(&self) -> Vec<Term> {
        Vec::new()
    }

    /// What a fast search needs if there are no LCC agents. It is asked of the search's first state.
    fn cells(&self, _viewpoint: &Viewpoint) -> Option<Box<dyn Cells>> {
        None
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
