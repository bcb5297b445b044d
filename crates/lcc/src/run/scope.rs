//! One use of a clause: its role, and the values of its variables.
//!
//! A slot is filled only once, so copies of a scope share their slots, and each sees only those filled before it parted
//! from the rest. The slots are copied when a second copy wants to go on from the same point.

use std::cell::{Cell, OnceCell};
use std::convert::Infallible;
use std::ops::Deref;
use std::rc::Rc;

use logic::{Bindings, Error, Slot, Slots, Term};

#[derive(Clone)]
pub(crate) struct Scope {
    shared: Rc<Shared>,
    /// How many of the fillings, from the first, belong to this copy.
    seen: usize,
}

pub(crate) struct Shared {
    /// Counts the agent's uses of clauses. Only the expanded clause needs it.
    pub(crate) serial: u64,
    /// A list of the role played here and those that called it.
    pub(crate) roles: Term,
    fillings: Cell<usize>,
    /// The first slots share the scope's allocation. A clause may use fewer.
    few: [Filling; FEW],
    more: Box<[Filling]>,
}

/// A value, after how many fillings came before it.
type Filling = OnceCell<(usize, Term)>;

const FEW: usize = 4;

impl Scope {
    #[inline(always)]
    pub(crate) fn new(serial: u64, roles: Term, variables: usize) -> Scope {
        let more = if variables > FEW { vec![OnceCell::new(); variables - FEW].into() } else { Box::default() };
        let few = std::array::from_fn(|_| OnceCell::new());
        Scope { shared: Rc::new(Shared { serial, roles, fillings: Cell::new(0), few, more }), seen: 0 }
    }

    #[inline(always)]
    fn cell(&self, slot: u64) -> &Filling {
        self.few.get(slot as usize).unwrap_or_else(|| &self.more[slot as usize - FEW])
    }

    fn slot_count(&self) -> usize {
        FEW + self.more.len()
    }

    pub(crate) fn role(&self) -> Option<&Term> {
        self.roles.split_list().map(|(role, _)| role)
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Option<&Term>> {
        (0..self.slot_count() as u64).map(|slot| self.value(slot))
    }

    pub(crate) fn to_slots(&self) -> Vec<Slot> {
        self.slots().map(Option::<&Term>::cloned).collect()
    }

    /// Its roles, and the value of each slot that has one.
    pub(crate) fn terms(&self) -> impl Iterator<Item = &Term> {
        std::iter::once(&self.roles).chain(self.slots().flatten())
    }

    /// Writes the bindings into a scope that could hold one of their variables, none older than `oldest`.
    #[cold]
    pub(crate) fn resolve(&mut self, oldest: u64, bindings: &mut Bindings) -> Result<(), Error> {
        let is_stale = |term: &Term| term.variable_bound() > oldest;
        if is_stale(&self.roles) || self.slots().flatten().any(is_stale) {
            *self = self.map(|term| if is_stale(term) { bindings.resolve(term) } else { Ok(term.clone()) })?;
        }
        Ok(())
    }

    /// A scope that shares no slots with this one.
    fn map<E>(&self, mut change: impl FnMut(&Term) -> Result<Term, E>) -> Result<Scope, E> {
        let mut copy = Scope::new(self.serial, change(&self.roles)?, self.slot_count());
        for (slot, value) in (0..).zip(self.slots()) {
            if let Some(value) = value {
                copy.fill(slot, change(value)?);
            }
        }
        Ok(copy)
    }

    #[cold]
    fn unshare(&mut self) {
        let Ok(copy) = self.map(|term| Ok::<_, Infallible>(term.clone()));
        *self = copy;
    }
}

impl Slots for Scope {
    #[inline(always)]
    fn value(&self, slot: u64) -> Option<&Term> {
        self.cell(slot).get().filter(|(earlier, _)| *earlier < self.seen).map(|(_, value)| value)
    }

    #[inline(always)]
    fn fill(&mut self, slot: u64, value: Term) {
        if self.fillings.get() != self.seen {
            self.unshare();
        }
        let earlier = self.seen;
        self.seen += 1;
        self.fillings.set(self.seen);
        let was_empty = self.cell(slot).set((earlier, value)).is_ok();
        debug_assert!(was_empty);
    }
}

impl Deref for Scope {
    type Target = Shared;

    #[inline]
    fn deref(&self) -> &Shared {
        &self.shared
    }
}
