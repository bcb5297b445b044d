//! Makes templates: from source trees, and from live terms that must outlive their bindings.

use rustc_hash::FxHashMap;
use syntax::{Kind, Tree};

use crate::error::Result;
use crate::{Bindings, Goal, Real, Symbol, Term, Variable, sym};

/// Numbers the variables of one clause as its trees become templates.
#[derive(Default)]
pub struct Variables {
    names: Vec<Symbol>,
    slots: FxHashMap<Symbol, u64>,
}

impl Variables {
    /// The name of each slot.
    pub fn into_names(self) -> Vec<Symbol> {
        self.names
    }

    pub fn slot_count(&self) -> usize {
        self.names.len()
    }

    pub fn template(&mut self, tree: &Tree) -> Term {
        match &tree.kind {
            Kind::Missing => Term::Anonymous,
            Kind::Variable(name) if name == "_" => Term::Anonymous,
            Kind::Variable(name) => {
                let name = Symbol::new(name);
                let slot = self.slots.entry(name).or_insert_with(|| {
                    self.names.push(name);
                    self.names.len() as u64 - 1
                });
                Term::Var(Variable::new(name, *slot))
            }
            Kind::Atom(name) => Term::Atom(Symbol::new(name)),
            Kind::Integer(value) => Term::Int(*value),
            Kind::Float(value) => Term::Float(Real::new(*value)),
            Kind::Text(text) => Term::Text(Symbol::new(text)),
            Kind::Compound(name, arguments) => Term::compound(Symbol::new(name), self.templates(arguments)),
            Kind::List(items, tail) => {
                Term::list(self.templates(items), tail.as_ref().map_or(Term::NIL, |tail| self.template(tail)))
            }
            Kind::Chain(operator, parts) => {
                let operator = Symbol::new(operator);
                let parts = self.templates(parts).into_iter().rev();
                parts.reduce(|rest, part| Term::compound(operator, [part, rest])).unwrap_or(Term::Atom(sym::TRUE))
            }
        }
    }

    /// A constraint or a rule's body, as the goals that must all hold.
    pub fn goals(&mut self, tree: &Tree) -> Vec<Goal> {
        tree.conjuncts().into_iter().map(|goal| Goal { term: self.template(goal), span: goal.span }).collect()
    }

    fn templates(&mut self, trees: &[Tree]) -> Vec<Term> {
        trees.iter().map(|tree| self.template(tree)).collect()
    }
}

/// Copies live terms into templates that share their variables with each other and with nothing else.
#[derive(Default)]
pub struct Templates {
    slots: FxHashMap<u64, u64>,
}

impl Templates {
    #[inline]
    pub fn copy(&mut self, term: &Term, bindings: &mut Bindings) -> Result<Term> {
        if term.is_ground() {
            return Ok(term.clone());
        }
        let resolved = bindings.resolve(term)?;
        bindings.map_variables(&resolved, &mut |_, variable| {
            let Term::Var(live) = variable else { return variable.clone() };
            let next = self.slots.len() as u64;
            Term::Var(Variable::new(live.name(), *self.slots.entry(live.number()).or_insert(next)))
        })
    }

    #[inline]
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }
}

/// Whether two templates that share no variables could be the same term. Past a limit, they are taken to.
pub fn could_unify(one: &Term, other: &Term) -> bool {
    let unify = |bindings: &mut Bindings| {
        let (one, other) = (bindings.rename(one)?, bindings.rename(other)?);
        bindings.unify(&one, &other)
    };
    let may_match = one.functor().zip(other.functor()).is_none_or(|(one, other)| one == other);
    may_match && unify(&mut Bindings::new(0)).unwrap_or(true)
}
