//! Unification, and the trail that undoes it.

use std::collections::BTreeMap;
use std::rc::Rc;

use smallvec::SmallVec;
use syntax::MAX_NESTING;

use crate::error::{MAX_TERM_SIZE, MAX_WORK, Problem, Result};
use crate::term::{Arguments, Compound};
use crate::{Symbol, Term, sym};

/// The value of a template's variable in one use of its clause. It is empty until first used, which saves making
/// most variables at all.
pub type Slot = Option<Term>;

/// The slots of one use of a clause. Filling one is apart from reading, so that a shared set need not be copied first.
pub trait Slots {
    fn value(&self, slot: u64) -> Option<&Term>;

    fn fill(&mut self, slot: u64, value: Term);
}

impl Slots for [Slot] {
    #[inline]
    fn value(&self, slot: u64) -> Option<&Term> {
        self[slot as usize].as_ref()
    }

    #[inline]
    fn fill(&mut self, slot: u64, value: Term) {
        self[slot as usize] = Some(value);
    }
}

/// Building a term counts for more work than visiting one, since it also takes memory.
const COST_OF_BUILDING: u32 = 8;

/// The values that variables have been given while one move is worked out.
pub struct Bindings {
    first_new: u64,
    /// For the variables from `first_new` on.
    new: Vec<Option<Term>>,
    /// For the few that the agent's state already held.
    old: BTreeMap<u64, Term>,
    trail: Vec<u64>,
    work_left: u32,
}

#[derive(Clone, Copy)]
pub struct Mark {
    trail: usize,
    variables: usize,
}

impl Bindings {
    /// Variables numbered below `first_new` may already exist.
    #[inline]
    pub fn new(first_new: u64) -> Bindings {
        Bindings { first_new, new: Vec::new(), old: BTreeMap::new(), trail: Vec::new(), work_left: MAX_WORK }
    }

    #[inline]
    pub fn next_number(&self) -> u64 {
        self.first_new + self.new.len() as u64
    }

    pub fn fresh(&mut self, name: Symbol) -> Term {
        self.new.push(None);
        Term::Var(name, self.next_number() - 1)
    }

    #[inline]
    pub fn mark(&self) -> Mark {
        Mark { trail: self.trail.len(), variables: self.new.len() }
    }

    /// Forgets the bindings and the variables made since `mark`.
    #[inline]
    pub fn undo(&mut self, mark: Mark) {
        if self.trail.len() > mark.trail || self.new.len() > mark.variables {
            self.unwind(mark);
        }
    }

    fn unwind(&mut self, mark: Mark) {
        while self.trail.len() > mark.trail {
            let number = self.trail.pop().unwrap_or_default();
            match number.checked_sub(self.first_new) {
                Some(index) => self.new[index as usize] = None,
                None => drop(self.old.remove(&number)),
            }
        }
        self.new.truncate(mark.variables);
    }

    /// The lowest number of a bound variable: a term whose [`Term::variable_bound`] is no higher is resolved.
    #[inline]
    pub fn oldest_bound(&self) -> Option<u64> {
        self.trail.iter().min().copied()
    }

    /// The variables that existed before these bindings, and that they bind.
    pub fn bound_old_variables(&self) -> Vec<u64> {
        self.old.keys().copied().collect()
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
    pub fn walk<'a>(&'a self, mut term: &'a Term) -> &'a Term {
        while let Term::Var(_, number) = term {
            let value = match number.checked_sub(self.first_new) {
                Some(index) => self.new.get(index as usize).and_then(Option::as_ref),
                None => self.old.get(number),
            };
            let Some(value) = value else { break };
            term = value;
        }
        term
    }

    /// Binds an unbound variable to a term that does not contain it.
    pub fn bind(&mut self, number: u64, value: Term) {
        match number.checked_sub(self.first_new) {
            Some(index) => self.new[index as usize] = Some(value),
            None => drop(self.old.insert(number, value)),
        }
        self.trail.push(number);
    }

    /// On failure some bindings may remain: the caller undoes them.
    #[inline]
    pub fn unify(&mut self, left: &Term, right: &Term) -> Result<bool> {
        match (left, right) {
            (Term::Atom(_) | Term::Int(_), Term::Atom(_) | Term::Int(_)) => Ok(left.is_same_leaf(right)),
            _ => self.unify_at(left, right, 0),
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
                (Term::Var(_, a), Term::Var(_, b)) => {
                    // The older variable survives, so that a move seldom changes a caller's terms.
                    match a.cmp(b) {
                        std::cmp::Ordering::Less => self.bind(*b, left.clone()),
                        std::cmp::Ordering::Greater => self.bind(*a, right.clone()),
                        std::cmp::Ordering::Equal => {}
                    }
                    return Ok(true);
                }
                (Term::Var(_, number), value) | (value, Term::Var(_, number)) => {
                    let is_cyclic = self.occurs(*number, value, depth)?;
                    if !is_cyclic {
                        self.bind(*number, value.clone());
                    }
                    return Ok(!is_cyclic);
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
            for (a, b) in a.arguments[..last].iter().zip(&b.arguments) {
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
            let Term::Compound(compound) = &term else { return Ok(matches!(term, Term::Var(_, n) if n == number)) };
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
    #[inline]
    pub fn unify_template(&mut self, template: &Term, slots: &mut (impl Slots + ?Sized), term: &Term) -> Result<bool> {
        match template {
            Term::Anonymous => Ok(true),
            Term::Var(_, slot) => match slots.value(*slot) {
                Some(value) => self.unify(value, term),
                None => {
                    slots.fill(*slot, self.walk(term).clone());
                    Ok(true)
                }
            },
            Term::Compound(pattern) if !template.is_ground() => self.unify_pattern(template, pattern, slots, term),
            _ => self.unify(template, term),
        }
    }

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
                for (template, term) in pattern.arguments.iter().zip(&found.arguments) {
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

    /// Makes a live term of a template, with a new variable for each empty slot.
    #[inline]
    pub fn instantiate(&mut self, template: &Term, slots: &mut (impl Slots + ?Sized)) -> Result<Term> {
        self.map_variables(template, &mut |bindings, variable| match variable {
            Term::Var(name, slot) => match slots.value(*slot) {
                Some(value) => bindings.walk(value).clone(),
                None => {
                    let variable = bindings.fresh(*name);
                    slots.fill(*slot, variable.clone());
                    variable
                }
            },
            _ => bindings.fresh(sym::UNDERSCORE),
        })
    }

    /// Makes a live term of a template that shares its variables with nothing.
    #[inline]
    pub fn rename(&mut self, template: &Term) -> Result<Term> {
        self.instantiate(template, &mut vec![None; template.variable_bound() as usize][..])
    }

    /// A copy of `term` with `replace`'s result, as it is, in place of each variable.
    #[inline]
    pub fn map_variables(&mut self, term: &Term, replace: &mut impl FnMut(&mut Self, &Term) -> Term) -> Result<Term> {
        match term {
            Term::Var(..) | Term::Anonymous => Ok(replace(self, term)),
            Term::Compound(compound) if !term.is_ground() => self.map_compound(compound, replace),
            _ => Ok(term.clone()),
        }
    }

    fn map_compound(&mut self, root: &Compound, replace: &mut impl FnMut(&mut Self, &Term) -> Term) -> Result<Term> {
        if let [only] = &root.arguments[..]
            && only.arguments().is_empty()
        {
            let arguments = Arguments::from_buf_and_len([self.map_variables(only, replace)?, Term::Anonymous], 1);
            return self.build(root.name, arguments);
        }
        let mut spine = Vec::new();
        let mut compound = root;
        let innermost = loop {
            let last = compound.arguments.len() - 1;
            let mut arguments = Arguments::new();
            for argument in &compound.arguments[..last] {
                arguments.push(self.map_variables(argument, replace)?);
            }
            match &compound.arguments[last] {
                tail @ Term::Compound(inner) if !tail.is_ground() => {
                    spine.push((compound.name, arguments));
                    compound = inner;
                }
                tail => {
                    arguments.push(self.map_variables(tail, replace)?);
                    break self.build(compound.name, arguments)?;
                }
            }
        };
        self.close_spine(spine, innermost)
    }

    /// Wraps `term` in compounds that each lack their last argument, innermost last.
    #[inline]
    fn close_spine(&mut self, mut spine: Vec<(Symbol, Arguments)>, mut term: Term) -> Result<Term> {
        while let Some((name, mut arguments)) = spine.pop() {
            arguments.push(term);
            term = self.build(name, arguments)?;
        }
        Ok(term)
    }

    /// The term with every bound variable replaced by its value.
    #[inline]
    pub fn resolve(&mut self, term: &Term) -> Result<Term> {
        if term.is_ground() || self.trail.is_empty() { Ok(term.clone()) } else { self.resolve_at(term, 0) }
    }

    fn resolve_at(&mut self, term: &Term, depth: usize) -> Result<Term> {
        let mut spine = Vec::new();
        let mut term = self.walk(term).clone();
        while let Term::Compound(compound) = &term
            && !term.is_ground()
        {
            let last = self.visit(compound, depth)?;
            let resolved = compound.arguments[..last].iter().map(|argument| self.resolve_at(argument, depth + 1));
            spine.push((compound.name, resolved.collect::<Result<SmallVec<_>>>()?));
            term = self.walk(&compound.arguments[last]).clone();
        }
        self.close_spine(spine, term)
    }

    /// Makes a compound, within the limits.
    #[inline]
    pub(crate) fn build(&mut self, name: Symbol, arguments: Arguments) -> Result<Term> {
        self.spend(COST_OF_BUILDING + arguments.len() as u32)?;
        let term = Term::from_parts(name, arguments);
        if term.depth() as usize > MAX_NESTING {
            Err(Problem::TooDeep.into())
        } else if term.size() > MAX_TERM_SIZE {
            Err(Problem::TooLarge.into())
        } else {
            Ok(term)
        }
    }

    pub(crate) fn build_list(&mut self, items: Vec<Term>) -> Result<Term> {
        items.into_iter().try_rfold(Term::NIL, |tail, item| self.build(sym::CONS, Arguments::from_buf([item, tail])))
    }
}
