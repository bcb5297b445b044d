//! Terms to and from the form in which they travel.

use syntax::{Flat, MAX_NESTING, Part};

use crate::{Real, Symbol, Term, Variable};

/// This leaves room to wrap a term that is at the limit.
const DEEPEST: usize = 2 * MAX_NESTING;

impl Term {
    pub fn to_flat(&self) -> Flat {
        let (mut parts, mut pending) = (Vec::new(), vec![self]);
        while let Some(term) = pending.pop() {
            parts.push(match term {
                Term::Var(variable) => Part::Variable(variable.name().as_str().into(), variable.number()),
                Term::Anonymous => Part::Anonymous,
                Term::Atom(name) => Part::Name(name.as_str().into(), 0),
                Term::Int(value) => Part::Integer(*value),
                Term::Float(value) => Part::Float(value.value().to_bits()),
                Term::Text(text) => Part::Text(text.as_str().into()),
                Term::Compound(compound) => Part::Name(compound.name.as_str().into(), compound.arguments.len()),
            });
            pending.extend(term.arguments());
        }
        parts.reverse();
        Flat(parts)
    }

    /// None unless the parts make exactly one term.
    pub fn from_flat(Flat(parts): &Flat) -> Option<Term> {
        let mut made: Vec<Term> = Vec::new();
        for part in parts {
            let term = match part {
                Part::Variable(name, number) => Term::Var(Variable::new(Symbol::new(name), *number)),
                Part::Anonymous => Term::Anonymous,
                Part::Integer(value) => Term::Int(*value),
                Part::Float(bits) => Term::Float(Real::new(f64::from_bits(*bits))),
                Part::Text(text) => Term::Text(Symbol::new(text)),
                Part::Name(name, arity) => {
                    Term::compound(Symbol::new(name), made.drain(made.len().checked_sub(*arity)?..))
                }
            };
            made.push(Some(term).filter(|term| term.depth() as usize <= DEEPEST)?);
        }
        made.pop().filter(|_| made.is_empty())
    }
}
