//! A scope in which steps are tried, one after another.

use std::ops::Deref;

use logic::{Bindings, Mark, Slots, Term};
use smallvec::SmallVec;

use crate::scope::Scope;

/// It takes back what a step filled in, so a scope that nothing else holds is never copied.
pub(super) struct Draft {
    scope: Scope,
    filled: SmallVec<[u32; 4]>,
}

#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    filled: usize,
    bindings: Mark,
}

impl Draft {
    #[inline]
    pub(super) fn new(scope: Scope) -> Draft {
        Draft { scope, filled: SmallVec::new() }
    }

    #[inline]
    pub(super) fn checkpoint(&self, bindings: &Bindings) -> Checkpoint {
        Checkpoint { filled: self.filled.len(), bindings: bindings.mark() }
    }

    pub(super) fn go_back(&mut self, checkpoint: Checkpoint, bindings: &mut Bindings) {
        for slot in self.filled.drain(checkpoint.filled..) {
            self.scope.set(slot.into(), None);
        }
        bindings.undo(checkpoint.bindings);
    }
}

impl Deref for Draft {
    type Target = Scope;

    #[inline]
    fn deref(&self) -> &Scope {
        &self.scope
    }
}

impl Slots for Draft {
    #[inline(always)]
    fn value(&self, slot: u64) -> Option<&Term> {
        self.scope.value(slot)
    }

    #[inline(always)]
    fn fill(&mut self, slot: u64, value: Term) {
        self.filled.push(slot as u32);
        self.scope.fill(slot, value);
    }
}
