//! One word of a project, and what it names.

use std::borrow::Cow;

use syntax::Span;

use super::glossary::Entry;
use super::kinds::{Slot, Sort};

#[derive(Clone)]
pub(super) struct Mention {
    pub(super) span: Span,
    /// The name, without any quotes.
    pub(super) name: String,
    pub(super) arity: usize,
    pub(super) sort: Sort,
    pub(super) slot: Slot,
    pub(super) is_definition: bool,
    pub(super) entry: Option<&'static Entry>,
    /// Where its arguments end.
    pub(super) end: u32,
    /// The position of the first mention of its clause or block.
    pub(super) item: usize,
    /// The position of the mention that names its scene. A variable has one only in a transition, whose arcs share it.
    pub(super) scene: Option<usize>,
}

impl Mention {
    pub(super) fn new(span: Span, name: Cow<str>, sort: Sort, slot: Slot, item: usize) -> Mention {
        let (name, end) = (name.into(), span.end);
        Mention { span, name, arity: 0, sort, slot, is_definition: false, entry: None, end, item, scene: None }
    }

    pub(super) fn names_the_same(&self, other: &Mention) -> bool {
        let is_data_for = |data: &Mention, named: &Mention| {
            data.sort == Sort::Data
                && !matches!(named.sort, Sort::Variable | Sort::Place | Sort::Title | Sort::Word)
                && (named.sort != Sort::Predicate || named.arity == data.arity)
        };
        self.name == other.name
            && match self.sort {
                _ if self.sort != other.sort => is_data_for(self, other) || is_data_for(other, self),
                Sort::Variable if self.name == "_" => self.span == other.span,
                Sort::Variable => self.item == other.item || (self.scene.is_some() && self.scene == other.scene),
                Sort::Place => self.scene == other.scene,
                Sort::Predicate | Sort::Word => self.arity == other.arity,
                _ => true,
            }
    }
}
