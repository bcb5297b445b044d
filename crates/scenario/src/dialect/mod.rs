//! The forms of OpenKnowledge, LiJ, XLCC and scalsc. They are read as any terms are, and then turned into ours.
//!
//! Each could also be an ordinary fact or goal. It stays one in a project that uses it so.

mod declarations;
mod steps;
mod usage;

use api::Interpreter;
use syntax::{Diagnostic, FileId, Span, Tree};

use crate::Definition;
use crate::cast::Entry;
pub(crate) use declarations::{Declaration, Header};
pub(crate) use usage::{Usage, functor};

/// A fact or a rule.
pub(crate) struct Clause {
    pub(crate) owner: Option<usize>,
    pub(crate) head: Tree,
    pub(crate) body: Option<Tree>,
    pub(crate) span: Span,
}

/// What shows whose a file is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Origin {
    pub(crate) extension: Option<Interpreter>,
    pub(crate) declares_xlcc: bool,
    pub(crate) spells_scalsc: bool,
}

/// How a piece of another interpreter's text was taken. Of two in one step, the inner comes first.
pub enum Translation {
    /// An item that ends with no full stop.
    Unstopped(Span),
    /// A declaration and the agents that it gives. It is exact if it says no more than they do.
    Cast { span: Span, agents: Vec<(Tree, Tree)>, is_exact: bool },
    /// `known(id, Fact)`, and the span of what put that agent in the cast.
    Known { span: Span, id: String, fact: Span, owner: Span, is_exact: bool },
    /// `e(G)` or `i(G)`.
    Unwrapped { whole: Span, goal: Span, needs_brackets: bool },
    /// The text here stands for this.
    Respelled(Span, String),
    /// A goal in Post that is asked, not learned.
    Asked(Span),
    /// A goal that is a step, and its constraint, which may need brackets before `and`.
    BareGoal { goal: Span, constraint: Option<Span>, needs_brackets: bool },
    /// A clause of a cyclic role.
    Repeated { head: Span, body: Span, needs_brackets: bool },
}

/// What the files of a project hold, while their dialects are turned into ours.
#[derive(Default)]
pub(crate) struct Items {
    pub(crate) definitions: Vec<Definition>,
    pub(crate) clauses: Vec<Clause>,
    pub(crate) headers: Vec<Header>,
    pub(crate) entries: Vec<Entry>,
    pub(crate) unreadable_roles: Vec<String>,
    /// The roles of XLCC's bodiless clauses.
    pub(crate) starts: Vec<Tree>,
    pub(crate) origins: rustc_hash::FxHashMap<u32, Origin>,
    pub(crate) translations: Vec<Translation>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Items {
    pub(crate) fn translate(&mut self, usage: &mut Usage) {
        let cyclic = declarations::read(self, usage);
        steps::translate(self, usage, &cyclic);
    }

    fn origin(&self, file: FileId) -> Origin {
        self.origins.get(&file.0).copied().unwrap_or_default()
    }
}
