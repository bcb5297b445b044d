//! Messages that have been sent and not yet taken.

use std::collections::VecDeque;
use std::rc::Rc;

use logic::{Functor, Term};
use smallvec::SmallVec;

use crate::program::NodeId;

/// Its three terms are templates that share their variables.
pub(crate) struct Envelope {
    pub(crate) sender: usize,
    pub(crate) sender_roles: Term,
    /// The role that the receiver must be playing.
    pub(crate) addressed_to: Term,
    pub(crate) message: Term,
    pub(crate) slot_count: usize,
    pub(crate) node: NodeId,
}

#[derive(Clone)]
pub(crate) struct Letter {
    /// The position of the send in its run.
    pub(crate) sent_at: u64,
    pub(crate) envelope: Rc<Envelope>,
}

#[derive(Clone, Default)]
pub(crate) struct Mailbox {
    /// Oldest first.
    pub(crate) letters: VecDeque<Letter>,
    /// How many messages there are of each name, so that a pile of unwanted mail is not searched at every turn.
    counts: SmallVec<[(Option<Functor>, usize); 2]>,
}

impl Mailbox {
    #[inline]
    pub(crate) fn post(&mut self, letter: Letter) {
        *self.count_of(&letter) += 1;
        self.letters.push_back(letter);
    }

    #[inline]
    pub(crate) fn remove(&mut self, position: usize) {
        if let Some(letter) = self.letters.remove(position) {
            *self.count_of(&letter) -= 1;
        }
    }

    /// False only if no message here could unify with `pattern`.
    #[inline]
    pub(crate) fn may_hold(&self, pattern: &Term) -> bool {
        let wanted = pattern.functor();
        self.counts.iter().any(|(found, count)| *count > 0 && could_match(wanted, *found))
    }

    #[inline]
    fn count_of(&mut self, letter: &Letter) -> &mut usize {
        let functor = letter.envelope.message.functor();
        let position = self.counts.iter().position(|(found, _)| *found == functor).unwrap_or_else(|| {
            self.counts.push((functor, 0));
            self.counts.len() - 1
        });
        &mut self.counts[position].1
    }
}

/// Whether terms with these functors could unify. A variable has none.
#[inline]
pub(crate) fn could_match(a: Option<Functor>, b: Option<Functor>) -> bool {
    a == b || a.is_none() || b.is_none()
}
