//! One use of a clause: its role, and the values of its variables.
//!
//! A slot is filled only once, so copies of a scope can share their slots, if each notes which of them it may see.
//! The slots themselves are copied only when two futures want to fill the same one.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::ops::Deref;
use std::rc::Rc;

use logic::{Bindings, Error, Slots, Term};

#[derive(Clone)]
pub(crate) struct Scope {
    shared: Rc<Shared>,
    /// A bit for each slot that is filled in this copy. Slots beyond these are never filled while shared.
    filled: u64,
}

pub(crate) struct Shared {
    /// Counts the agent's uses of clauses. Only the expanded clause needs it.
    pub(crate) serial: u64,
    /// A list of the role played here and those that called it.
    pub(crate) roles: Term,
    cells: Cells,
}

/// At least as many as the clause has variables.
enum Cells {
    Few([OnceCell<Term>; FEW]),
    Many(Box<[OnceCell<Term>]>),
}

const FEW: usize = 4;
const BITS: u64 = u64::BITS as u64;

impl Scope {
    #[inline(always)]
    pub(crate) fn new(serial: u64, roles: Term, variables: usize) -> Scope {
        let cells = match variables {
            0..=FEW => Cells::Few([const { OnceCell::new() }; FEW]),
            _ => Cells::Many(vec![OnceCell::new(); variables].into()),
        };
        Scope { shared: Rc::new(Shared { serial, roles, cells }), filled: 0 }
    }

    pub(crate) fn role(&self) -> Option<&Term> {
        self.roles.split_list().map(|(role, _)| role)
    }

    pub(crate) fn slots(&self) -> impl Iterator<Item = Option<&Term>> {
        (0..self.cells.len() as u64).map(|slot| self.value(slot))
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
        let mut copy = Scope::new(self.serial, change(&self.roles)?, self.cells.len());
        for (slot, value) in (0..).zip(self.slots()) {
            if let Some(value) = value {
                copy.fill(slot, change(value)?);
            }
        }
        Ok(copy)
    }

    #[cold]
    fn fill_alone(&mut self, slot: u64, value: Term) {
        if slot < BITS || Rc::strong_count(&self.shared) > 1 {
            let Ok(copy) = self.map(|term| Ok::<_, Infallible>(term.clone()));
            *self = copy;
        }
        self.cells[slot as usize].get_or_init(|| value);
    }
}

impl Slots for Scope {
    #[inline(always)]
    fn value(&self, slot: u64) -> Option<&Term> {
        if slot < BITS && self.filled >> slot & 1 == 0 { None } else { self.cells[slot as usize].get() }
    }

    #[inline(always)]
    fn fill(&mut self, slot: u64, value: Term) {
        let filled = if slot < BITS { self.cells[slot as usize].set(value) } else { Err(value) };
        if let Err(value) = filled {
            self.fill_alone(slot, value);
        }
        self.filled |= 1_u64.checked_shl(slot as u32).unwrap_or(0);
    }
}

impl Deref for Scope {
    type Target = Shared;

    #[inline]
    fn deref(&self) -> &Shared {
        &self.shared
    }
}

impl Deref for Cells {
    type Target = [OnceCell<Term>];

    #[inline]
    fn deref(&self) -> &[OnceCell<Term>] {
        match self {
            Cells::Few(cells) => cells,
            Cells::Many(cells) => cells,
        }
    }
}
