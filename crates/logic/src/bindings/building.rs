//! Builds terms, within the limits: from a template, or from a live term whose variables have values.

use smallvec::SmallVec;
use syntax::MAX_NESTING;

use super::{Bindings, Slots};
use crate::arguments::Arguments;
use crate::error::{MAX_TERM_SIZE, Problem, Result};
use crate::term::Compound;
use crate::{Symbol, Term, Variable, sym};

/// Arguments that are still being gathered.
type Unfinished = SmallVec<[Term; 2]>;

/// Building a term counts for more work than visiting one, since it also takes memory.
const COST_OF_BUILDING: u32 = 8;

impl Bindings {
    /// Makes a live term of a template, with a new variable for each empty slot.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn instantiate(&mut self, template: &Term, slots: &mut (impl Slots + ?Sized)) -> Result<Term> {
        let compound = match template {
            Term::Compound(compound) => compound,
            Term::Var(_) | Term::Anonymous => return Ok(self.value_of(template, slots)),
            _ => return Ok(template.clone()),
        };
        match &compound.arguments {
            // Most messages and roles have this shape.
            Arguments::One([variable @ Term::Var(_)]) => match self.value_of(variable, slots) {
                only @ (Term::Atom(_) | Term::Int(_)) => self.build(compound.name, Arguments::One([only])),
                only => self.build_slowly(compound.name, only),
            },
            _ if template.is_ground() => Ok(template.clone()),
            _ => self.map_spine(compound, &mut |bindings, variable| bindings.value_of(variable, slots)),
        }
    }

    #[inline(never)]
    fn build_slowly(&mut self, name: Symbol, only: Term) -> Result<Term> {
        self.build(name, Arguments::One([only]))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn value_of(&mut self, variable: &Term, slots: &mut (impl Slots + ?Sized)) -> Term {
        let Term::Var(slot) = variable else { return self.fresh(sym::UNDERSCORE) };
        match slots.value(slot.number()) {
            Some(value) => self.walk(value).clone(),
            None => self.fresh_in(*slot, slots),
        }
    }

    #[cold]
    fn fresh_in(&mut self, slot: Variable, slots: &mut (impl Slots + ?Sized)) -> Term {
        let variable = self.fresh(slot.name());
        slots.fill(slot.number(), variable.clone());
        variable
    }

    /// Makes a live term of a template that shares its variables with nothing.
    #[inline]
    pub fn rename(&mut self, template: &Term) -> Result<Term> {
        self.instantiate(template, &mut vec![None; template.variable_bound() as usize][..])
    }

    /// A copy of `term` with `replace`'s result, as it is, in place of each variable.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn map_variables(&mut self, term: &Term, replace: &mut impl FnMut(&mut Self, &Term) -> Term) -> Result<Term> {
        match term {
            Term::Var(..) | Term::Anonymous => Ok(replace(self, term)),
            Term::Compound(compound) if !term.is_ground() => self.map_spine(compound, replace),
            _ => Ok(term.clone()),
        }
    }

    #[inline(never)]
    fn map_spine(&mut self, root: &Compound, replace: &mut impl FnMut(&mut Self, &Term) -> Term) -> Result<Term> {
        let mut spine = Vec::new();
        let mut compound = root;
        let innermost = loop {
            let last = compound.arguments.len() - 1;
            let mut arguments = Unfinished::new();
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
                    break self.build(compound.name, arguments.into_iter().collect())?;
                }
            }
        };
        self.close_spine(spine, innermost)
    }

    /// Wraps `term` in compounds that each lack their last argument, innermost last.
    #[inline]
    fn close_spine(&mut self, mut spine: Vec<(Symbol, Unfinished)>, mut term: Term) -> Result<Term> {
        while let Some((name, mut arguments)) = spine.pop() {
            arguments.push(term);
            term = self.build(name, arguments.into_iter().collect())?;
        }
        Ok(term)
    }

    /// The term with every bound variable replaced by its value.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn resolve(&mut self, term: &Term) -> Result<Term> {
        if self.mark().trail == 0 || term.is_ground() { Ok(term.clone()) } else { self.resolve_at(term, 0) }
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
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn build(&mut self, name: Symbol, arguments: Arguments) -> Result<Term> {
        let cost = COST_OF_BUILDING + arguments.len() as u32;
        let term = Term::from_parts(name, arguments);
        self.spend(cost)?;
        if term.depth() as usize > MAX_NESTING {
            Err(Problem::TooDeep.into())
        } else if term.size() > MAX_TERM_SIZE {
            Err(Problem::TooLarge.into())
        } else {
            Ok(term)
        }
    }

    pub(crate) fn build_list(&mut self, items: Vec<Term>) -> Result<Term> {
        items.into_iter().try_rfold(Term::NIL, |tail, item| self.build(sym::CONS, Arguments::Two([item, tail])))
    }
}
