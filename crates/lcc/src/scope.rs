//! One use of a clause: its role, and the values of its variables.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use logic::{Bindings, Error, Slot, Slots, Term};

/// Copies share their contents until one of them is written to.
#[derive(Clone)]
pub(crate) struct Scope(Rc<Contents>);

#[derive(Clone)]
pub(crate) struct Contents {
    /// Counts the agent's uses of clauses. Only the expanded clause needs it.
    pub(crate) serial: u64,
    /// A list of the role played here and those that called it.
    pub(crate) roles: Term,
    pub(crate) slots: SlotArray,
}

/// At least as many slots as a clause has variables. Nearly every step copies one, which a `SmallVec` does slowly.
#[derive(Clone)]
pub(crate) enum SlotArray {
    Few([Slot; FEW]),
    Many(Box<[Slot]>),
}

const FEW: usize = 4;

impl Scope {
    #[inline]
    pub(crate) fn new(serial: u64, roles: Term, slots: SlotArray) -> Scope {
        Scope(Rc::new(Contents { serial, roles, slots }))
    }

    pub(crate) fn role(&self) -> Option<&Term> {
        self.roles.split_list().map(|(role, _)| role)
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: u64, value: Slot) {
        Rc::make_mut(&mut self.0).slots[slot as usize] = value;
    }

    /// Writes the bindings into a scope that could hold one of their variables, none older than `oldest`.
    #[inline(never)]
    pub(crate) fn resolve(&mut self, oldest: u64, bindings: &mut Bindings) -> Result<(), Error> {
        let is_stale = |term: &Term| term.variable_bound() > oldest;
        if is_stale(&self.roles) || self.slots.iter().flatten().any(is_stale) {
            let Contents { roles, slots, .. } = Rc::make_mut(&mut self.0);
            for term in slots.iter_mut().flatten().chain([roles]).filter(|term| is_stale(term)) {
                *term = bindings.resolve(term)?;
            }
        }
        Ok(())
    }
}

impl Deref for Scope {
    type Target = Contents;

    #[inline]
    fn deref(&self) -> &Contents {
        &self.0
    }
}

impl Slots for Scope {
    #[inline(always)]
    fn value(&self, slot: u64) -> Option<&Term> {
        self.slots.value(slot)
    }

    #[inline]
    fn fill(&mut self, slot: u64, value: Term) {
        self.set(slot, Some(value));
    }
}

impl SlotArray {
    #[inline]
    pub(crate) fn empty(count: usize) -> SlotArray {
        if count <= FEW { SlotArray::Few([const { None }; FEW]) } else { SlotArray::Many(vec![None; count].into()) }
    }
}

impl Deref for SlotArray {
    type Target = [Slot];

    #[inline]
    fn deref(&self) -> &[Slot] {
        match self {
            SlotArray::Few(slots) => slots,
            SlotArray::Many(slots) => slots,
        }
    }
}

impl DerefMut for SlotArray {
    #[inline]
    fn deref_mut(&mut self) -> &mut [Slot] {
        match self {
            SlotArray::Few(slots) => slots,
            SlotArray::Many(slots) => slots,
        }
    }
}
