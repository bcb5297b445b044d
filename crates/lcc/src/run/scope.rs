//! One use of a clause: its role, and the values of its variables.
//!
//! A slot is filled only once, so copies of a scope share their slots, and each sees only those that it has filled or
//! inherited. The slots are copied when a second copy wants to fill the same one.

use std::cell::OnceCell;
use std::convert::Infallible;
use std::ops::Deref;
use std::rc::Rc;

use logic::{Bindings, Error, Slot, Slots, Term};
use rpds::{RedBlackTreeMap, RedBlackTreeSet};

#[derive(Clone)]
pub(crate) struct Scope {
    shared: Rc<Shared>,
    /// A bit for each of the first [`MANY`] slots whose value belongs to this copy.
    seen: u64,
}

pub(crate) struct Shared {
    /// Counts the agent's uses of clauses. Only the expanded clause needs it.
    pub(crate) serial: u64,
    /// A list of the role played here and those that called it.
    pub(crate) roles: Term,
    /// The first slots share the scope's allocation. A clause may use fewer.
    few: [OnceCell<Term>; FEW],
    more: Box<[OnceCell<Term>]>,
    /// The slots after the first [`MANY`], if the clause has so many. Filling one of these makes another `Shared`.
    far: Option<Box<FarSlots>>,
}

/// Copies share their structure, so that a step in a very long clause does not copy all of its variables.
#[derive(Clone, Default)]
struct FarSlots {
    count: usize,
    values: RedBlackTreeMap<u64, Term>,
    /// For each value that holds a variable: its [`Term::variable_bound`], and its slot.
    open: RedBlackTreeSet<(u64, u64)>,
}

impl FarSlots {
    fn set(&mut self, slot: u64, value: Term) {
        if !value.is_ground() {
            self.open.insert_mut((value.variable_bound(), slot));
        }
        self.values.insert_mut(slot, value);
    }

    fn stale(&self, oldest: u64) -> impl Iterator<Item = &(u64, u64)> {
        self.open.range((oldest.saturating_add(1), 0)..)
    }
}

const FEW: usize = 4;
const MANY: usize = 32;

impl Scope {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn new(serial: u64, roles: Term, variables: usize) -> Scope {
        Scope::begun(serial, roles, variables, (0, Default::default()))
    }

    /// A scope whose first `filled` slots hold these values.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn begun(
        serial: u64,
        roles: Term,
        variables: usize,
        (filled, [a, b, c, d]): (usize, [Option<&Term>; FEW]),
    ) -> Scope {
        let (more, far) = if variables > FEW { later_slots(variables) } else { Default::default() };
        let cell = |value: Option<&Term>| value.map_or(OnceCell::new(), |value| value.clone().into());
        let few = [cell(a), cell(b), cell(c), cell(d)];
        Scope { shared: Rc::new(Shared { serial, roles, few, more, far }), seen: (1 << filled) - 1 }
    }

    /// None for a far slot.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn cell(&self, slot: u64) -> Option<&OnceCell<Term>> {
        self.few.get(slot as usize).or_else(|| self.more.get(slot as usize - FEW))
    }

    fn near_count(&self) -> usize {
        FEW + self.more.len()
    }

    fn slot_count(&self) -> usize {
        self.near_count() + self.far.as_ref().map_or(0, |far| far.count)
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
        let mut far = self.far.clone();
        for &(bound, slot) in self.far.iter().flat_map(|far| far.stale(oldest)) {
            let (far, value) =
                (far.get_or_insert_default(), bindings.resolve(self.far_value(slot).unwrap_or(&Term::NIL))?);
            if far.values.get(&slot) != Some(&value) {
                far.open.remove_mut(&(bound, slot));
                far.set(slot, value);
            }
        }
        let has_changed = far.as_ref().zip(self.far.as_ref()).is_some_and(|(new, old)| !new.values.ptr_eq(&old.values));
        if has_changed || is_stale(&self.roles) || self.slots().take(MANY).flatten().any(is_stale) {
            *self = self.map(far, |term| if is_stale(term) { bindings.resolve(term) } else { Ok(term.clone()) })?;
        }
        Ok(())
    }

    /// The same use of the clause, with other roles and a new value for each slot that has one.
    pub(crate) fn with_values(&self, roles: Term, mut value: impl FnMut(u64, &Term) -> Term) -> Scope {
        let mut copy = Scope::new(self.serial, roles, self.slot_count());
        for (slot, old) in (0..).zip(self.slots()) {
            old.into_iter().for_each(|old| copy.fill(slot, value(slot, old)));
        }
        copy
    }

    /// A scope that has these far slots, and shares no near ones with this.
    fn map<E>(&self, far: Option<Box<FarSlots>>, mut change: impl FnMut(&Term) -> Result<Term, E>) -> Result<Scope, E> {
        let mut copy = Scope::new(self.serial, change(&self.roles)?, self.near_count());
        Rc::get_mut(&mut copy.shared).expect("it has just been made").far = far;
        for (slot, value) in (0..).zip(self.slots().take(MANY)) {
            if let Some(value) = value {
                copy.fill(slot, change(value)?);
            }
        }
        Ok(copy)
    }

    #[cold]
    fn unshare(&mut self, far: Option<Box<FarSlots>>) {
        let Ok(copy) = self.map(far, |term| Ok::<_, Infallible>(term.clone()));
        *self = copy;
    }

    #[cold]
    fn far_value(&self, slot: u64) -> Option<&Term> {
        self.far.as_ref()?.values.get(&slot)
    }

    #[cold]
    fn fill_slowly(&mut self, slot: u64, value: Term) {
        let mut far = self.far.clone();
        if slot < MANY as u64 {
            self.unshare(far);
            return self.fill(slot, value);
        }
        far.get_or_insert_default().set(slot, value);
        self.unshare(far);
    }
}

#[inline(never)]
fn later_slots(variables: usize) -> (Box<[OnceCell<Term>]>, Option<Box<FarSlots>>) {
    let far = (variables > MANY).then(|| FarSlots { count: variables - MANY, ..FarSlots::default() }.into());
    (vec![OnceCell::new(); variables.min(MANY) - FEW].into(), far)
}

impl Slots for Scope {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn value(&self, slot: u64) -> Option<&Term> {
        let Some(cell) = self.cell(slot) else { return self.far_value(slot) };
        cell.get().filter(|_| self.seen >> slot & 1 == 1)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fill(&mut self, slot: u64, value: Term) {
        match self.cell(slot) {
            Some(cell) if cell.get().is_none() => {
                // It is empty, and even the code to drop a refused value would slow every step.
                std::mem::forget(cell.set(value));
                self.seen |= 1 << slot;
            }
            _ => self.fill_slowly(slot, value),
        }
    }
}

impl Deref for Scope {
    type Target = Shared;

    #[inline]
    fn deref(&self) -> &Shared {
        &self.shared
    }
}
