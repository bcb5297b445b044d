//! The part of a project that only a search or a simulation uses.

use std::rc::Rc;

use model::Note;
use scenario::{Claims, Member};
use syntax::Span;

/// What a scenario says to a verifier and a simulator, rather than to a run.
#[derive(Default)]
pub struct Properties {
    pub claims: Rc<Claims>,
    /// For each property, why one of its goals can never match, if one cannot.
    pub doubts: Vec<Option<Note>>,
    /// Where the clock's last time is written.
    pub clock_span: Option<Span>,

    pub(crate) cast: Vec<Member>,
}
