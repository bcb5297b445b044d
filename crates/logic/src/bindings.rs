//! Unification, and the trail that undoes it.

mod building;

use std::mem::ManuallyDrop;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use syntax::MAX_NESTING;

use crate::Budget;
use crate::arguments::Arguments;
use crate::domains::Store;
use crate::error::{MAX_WORK, Problem, Result};
use crate::term::Compound;
use crate::{Symbol, Term, Variable};

/// The value of a template's variable in one use of its clause. It is empty until first used, which saves making
/// most variables at all.
pub type Slot = Option<Term>;

/// The slots of one use of a clause. Only an empty one is ever filled.
pub trait Slots {
    fn value(&self, slot: u64) -> Option<&Term>;

    fn fill(&mut self, slot: u64, value: Term);
}

impl Slots for [Slot] {
    #[inline]
    fn value(&self, slot: u64) -> Option<&Term> {
        self[slot as usize].as_ref()
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn fill(&mut self, slot: u64, value: Term) {
        self[slot as usize] = Some(value);
    }
}

/// Stands on the trail for an edit to the store. It is above the number of any variable.
const STORE_EDIT: u64 = u64::MAX;

/// The values that variables have been given while one move is worked out.
pub struct Bindings {
    first_new: u64,
    work_left: u32,
    /// None until a variable is made, bound or constrained. Most moves need only their clause's slots.
    table: ManuallyDrop<Option<Box<Table>>>,
}

/// Written out so that dropping bindings with no table makes no call.
impl Drop for Bindings {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn drop(&mut self) {
        Budget::charge(u64::from(MAX_WORK - self.work_left));
        if self.table.is_some() {
            self.drop_table();
        }
    }
}

#[derive(Default)]
struct Table {
    /// For the variables from `first_new` on.
    new: Vec<Option<Term>>,
    /// For the few that the agent's state already held.
    old: FxHashMap<u64, Term>,
    trail: Vec<u64>,
    /// None until a finite-domain constraint is posted.
    store: Option<Box<Store>>,
}

#[derive(Clone, Copy, Default)]
pub struct Mark {
    trail: usize,
    variables: usize,
}

impl Table {
    #[cold]
    fn unwind(&mut self, mark: Mark, first_new: u64) {
        while self.trail.len() > mark.trail {
            let number = self.trail.pop().unwrap_or_default();
            match number.checked_sub(first_new) {
                _ if number == STORE_EDIT => self.store.iter_mut().for_each(|store| store.undo()),
                Some(index) => self.new[index as usize] = None,
                None => drop(self.old.remove(&number)),
            }
        }
        self.new.truncate(mark.variables);
    }
}

impl Bindings {
    /// Variables numbered below `first_new` may already exist.
    #[inline]
    pub fn new(first_new: u64) -> Bindings {
        Bindings {
            first_new,
            work_left: if Budget::has_run_out() { 0 } else { MAX_WORK },
            table: ManuallyDrop::new(None),
        }
    }

    #[cold]
    #[inline(never)]
    fn drop_table(&mut self) {
        *self.table = None;
    }

    #[inline]
    pub fn next_number(&self) -> u64 {
        self.first_new + self.mark().variables as u64
    }

    #[cold]
    pub fn fresh(&mut self, name: Symbol) -> Term {
        self.table.get_or_insert_default().new.push(None);
        Term::Var(Variable::new(name, self.next_number() - 1))
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        self.table.as_ref().map_or(Mark::default(), |it| Mark { trail: it.trail.len(), variables: it.new.len() })
    }

    /// Forgets the bindings and the variables made since `mark`.
    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        if let Some(table) = &mut *self.table
            && (table.trail.len() > mark.trail || table.new.len() > mark.variables)
        {
            table.unwind(mark, self.first_new);
        }
    }

    /// The lowest number of a bound variable: a term whose [`Term::variable_bound`] is no higher is resolved.
    #[inline]
    pub fn oldest_bound(&self) -> Option<u64> {
        self.table.as_ref()?.trail.iter().min().copied()
    }

    /// False only if no variable has been made, bound or constrained.
    #[inline]
    pub fn has_variables(&self) -> bool {
        self.table.is_some()
    }

    /// False only if no variable has a domain.
    #[inline]
    pub fn has_constraints(&self) -> bool {
        self.store().is_some()
    }

    #[inline]
    pub(crate) fn store(&self) -> Option<&Store> {
        self.table.as_ref()?.store.as_deref()
    }

    /// The store, for exactly one edit.
    pub(crate) fn edit_store(&mut self) -> &mut Store {
        let table = self.table.get_or_insert_default();
        table.trail.push(STORE_EDIT);
        table.store.get_or_insert_default()
    }

    /// Counts work towards the limit.
    #[inline]
    pub fn spend(&mut self, work: u32) -> Result<()> {
        match self.work_left.checked_sub(work) {
            Some(left) => {
                self.work_left = left;
                Ok(())
            }
            None => Err(Problem::TooMuchWork.into()),
        }
    }

    /// Follows a variable to its value, or to the variable that stands for it.
    #[inline]
    pub fn walk<'a>(&'a self, term: &'a Term) -> &'a Term {
        if let Term::Var(_) = term { self.follow(term) } else { term }
    }

    #[cold]
    fn follow<'a>(&'a self, mut term: &'a Term) -> &'a Term {
        while let (Term::Var(variable), Some(table)) = (term, &*self.table) {
            let number = variable.number();
            let value = match number.checked_sub(self.first_new) {
                Some(index) => table.new.get(index as usize).and_then(Option::as_ref),
                None => table.old.get(&number),
            };
            let Some(value) = value else { break };
            term = value;
        }
        term
    }

    /// Binds an unbound variable to a term that does not contain it, whatever its domain.
    pub fn bind(&mut self, number: u64, value: Term) {
        let table = self.table.get_or_insert_default();
        match number.checked_sub(self.first_new) {
            Some(index) => table.new[index as usize] = Some(value),
            None => drop(table.old.insert(number, value)),
        }
        table.trail.push(number);
    }

    /// Binds an unbound variable, unless its constraints rule the value out.
    #[inline]
    fn assign(&mut self, variable: Variable, value: &Term) -> Result<bool> {
        if self.has_constraints() && self.has_domain(&Term::Var(variable)) {
            return self.bind_constrained(&Term::Var(variable), value);
        }
        self.bind(variable.number(), value.clone());
        Ok(true)
    }

    /// On failure some bindings may remain: the caller undoes them.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn unify(&mut self, left: &Term, right: &Term) -> Result<bool> {
        match (left, right) {
            (Term::Atom(left), Term::Atom(right)) => Ok(left == right),
            (Term::Int(left), Term::Int(right)) => Ok(left == right),
            _ => in_registers(self.unify_at(left, right, 0)),
        }
    }

    /// Whether the terms unify, binding nothing.
    pub fn unifiable(&mut self, left: &Term, right: &Term) -> Result<bool> {
        let mark = self.mark();
        let unifies = self.unify(left, right);
        self.undo(mark);
        unifies
    }

    fn unify_at(&mut self, left: &Term, right: &Term, depth: usize) -> Result<bool> {
        let (mut left, mut right) = (self.walk(left).clone(), self.walk(right).clone());
        loop {
            let (a, b) = match (&left, &right) {
                (Term::Var(a), Term::Var(b)) => {
                    // The older variable survives, so that a move seldom changes a caller's terms.
                    return match a.number().cmp(&b.number()) {
                        std::cmp::Ordering::Equal => Ok(true),
                        // Its name says that it stands for a value, so it must outlive any other.
                        _ if crate::is_unlogged(&right) => self.assign(*a, &right),
                        _ if crate::is_unlogged(&left) => self.assign(*b, &left),
                        std::cmp::Ordering::Less => self.assign(*b, &left),
                        std::cmp::Ordering::Greater => self.assign(*a, &right),
                    };
                }
                (Term::Var(variable), value) | (value, Term::Var(variable)) => {
                    let is_cyclic = self.occurs(variable.number(), value, depth)?;
                    return Ok(!is_cyclic && self.assign(*variable, value)?);
                }
                (Term::Compound(a), Term::Compound(b)) => (a, b),
                _ => return Ok(left.is_same_leaf(&right)),
            };
            if Rc::ptr_eq(a, b) {
                return Ok(true);
            }
            if a.name != b.name || a.arguments.len() != b.arguments.len() {
                return Ok(false);
            }
            let last = self.visit(a, depth)?;
            for (a, b) in a.arguments[..last].iter().zip(b.arguments.iter()) {
                if !self.unify_at(a, b, depth + 1)? {
                    return Ok(false);
                }
            }
            (left, right) = (self.walk(&a.arguments[last]).clone(), self.walk(&b.arguments[last]).clone());
        }
    }

    /// Checks the limits on the way into a compound, and returns the position of its last argument.
    #[inline]
    fn visit(&mut self, compound: &Compound, depth: usize) -> Result<usize> {
        if depth > MAX_NESTING {
            return Err(Problem::TooDeep.into());
        }
        self.spend(compound.arguments.len() as u32)?;
        Ok(compound.arguments.len() - 1)
    }

    fn occurs(&mut self, number: u64, term: &Term, depth: usize) -> Result<bool> {
        let mut term = self.walk(term).clone();
        while !term.is_ground() {
            let Term::Compound(compound) = &term else {
                return Ok(matches!(term, Term::Var(other) if other.number() == number));
            };
            let last = self.visit(compound, depth)?;
            for argument in &compound.arguments[..last] {
                if self.occurs(number, argument, depth + 1)? {
                    return Ok(true);
                }
            }
            term = self.walk(&compound.arguments[last]).clone();
        }
        Ok(false)
    }

    /// Unifies a template with a live term, building as little as it can.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn unify_template(&mut self, template: &Term, slots: &mut (impl Slots + ?Sized), term: &Term) -> Result<bool> {
        match template {
            Term::Var(slot) => self.unify_slot(*slot, slots, term),
            Term::Compound(pattern) => match (&pattern.arguments, term) {
                // Most messages and roles have this shape.
                (Arguments::One([Term::Var(slot)]), Term::Compound(found)) => match &found.arguments {
                    Arguments::One([only]) if found.name == pattern.name => self.unify_slot(*slot, slots, only),
                    _ => Ok(false),
                },
                _ if template.is_ground() => in_registers(self.unify_at(template, term, 0)),
                _ => in_registers(self.unify_pattern(template, pattern, slots, term)),
            },
            _ => Ok(matches!(template, Term::Anonymous) || self.unify(template, term)?),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn unify_slot(&mut self, slot: Variable, slots: &mut (impl Slots + ?Sized), term: &Term) -> Result<bool> {
        if let Some(value) = slots.value(slot.number()) {
            return self.unify(value, term);
        }
        slots.fill(slot.number(), self.walk(term).clone());
        Ok(true)
    }

    #[inline(never)]
    fn unify_pattern(
        &mut self,
        template: &Term,
        pattern: &Compound,
        slots: &mut (impl Slots + ?Sized),
        term: &Term,
    ) -> Result<bool> {
        // Taking a long list apart here would recurse on its length.
        const LARGEST_TAKEN_APART: u32 = 256;
        match term {
            Term::Compound(found) if template.size() <= LARGEST_TAKEN_APART => {
                if found.name != pattern.name || found.arguments.len() != pattern.arguments.len() {
                    return Ok(false);
                }
                for (template, term) in pattern.arguments.iter().zip(found.arguments.iter()) {
                    if !self.unify_template(template, slots, term)? {
                        return Ok(false);
                    }
                }
                Ok(true)
            }
            Term::Var(..) if !self.walk(term).is_variable() => {
                let value = self.walk(term).clone();
                self.unify_pattern(template, pattern, slots, &value)
            }
            Term::Var(..) | Term::Compound(_) => {
                let built = self.instantiate(template, slots)?;
                self.unify(&built, term)
            }
            _ => Ok(false),
        }
    }
}

/// A call writes this type to memory. Taking it apart keeps the quick cases beside that call from doing so too.
#[expect(clippy::needless_question_mark)]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn in_registers(result: Result<bool>) -> Result<bool> {
    Ok(result?)
}
