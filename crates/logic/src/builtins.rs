//! Which predicates the solver knows, and those of them that have at most one solution.

use std::cmp::Ordering;

use syntax::order;

use crate::domains::Duplicate;
use crate::error::Result;
use crate::{Bindings, Error, Functor, Knowledge, Slot, Term, arithmetic, blank, sym};

/// Operators and control, which a project cannot define.
pub(crate) fn is_reserved(functor: Functor) -> bool {
    use sym::*;
    matches!(
        functor,
        Functor(TRUE | FAIL | FALSE | CUT, 0)
            | Functor(NOT | UNPROVABLE, 1)
            | Functor(COMMA | AND | SEMICOLON | OR | IF | SOFT_IF | UNIV, 2)
            | Functor(UNIFY | NOT_UNIFY | SAME | NOT_SAME | BEFORE | AFTER | NOT_AFTER | NOT_BEFORE, 2)
            | Functor(IS | EQUAL | NOT_EQUAL | LESS | GREATER | AT_MOST | AT_LEAST, 2)
            | Functor(FD_EQUAL | FD_NOT_EQUAL | FD_LESS | FD_GREATER | FD_AT_MOST | FD_AT_LEAST, 2)
    )
}

/// Predicates that are written in Rust, and that a project's own definition hides.
pub(crate) fn is_native(functor: Functor) -> bool {
    use sym::*;
    matches!(
        functor,
        Functor(CALL, 1..=8)
            | Functor(ONCE | IGNORE | ASSERT | ASSERTA | ASSERTZ | RETRACT | RETRACTALL, 1)
            | Functor(VAR | NONVAR | ATOM | NUMBER | INTEGER | FLOAT | STRING, 1)
            | Functor(ATOMIC | COMPOUND | CALLABLE | IS_LIST | GROUND, 1)
            | Functor(FORALL | COPY_TERM | SORT | MSORT, 2)
            | Functor(FINDALL | BETWEEN | COMPARE, 3)
    )
}

pub fn is_built_in(functor: Functor) -> bool {
    let in_library = || !Knowledge::library().rules(functor).is_empty() && !functor.0.as_str().starts_with('$');
    is_reserved(functor) || is_native(functor) || in_library()
}

/// `goal` and every goal inside it, in the order written.
pub fn subgoals(goal: &Term) -> Vec<&Term> {
    let (mut found, mut pending) = (Vec::new(), vec![goal]);
    while let Some(goal) = pending.pop() {
        found.push(goal);
        pending.extend(inner_goals(goal).iter().rev());
    }
    found
}

/// Those of a goal's arguments that are goals themselves.
pub fn inner_goals(goal: &Term) -> &[Term] {
    use sym::*;
    match goal.functor() {
        Some(Functor(COMMA | AND | SEMICOLON | OR | IF | SOFT_IF | FORALL, 2))
        | Some(Functor(NOT | UNPROVABLE | CALL | ONCE | IGNORE, 1)) => goal.arguments(),
        Some(Functor(FINDALL, 3)) => &goal.arguments()[1..2],
        _ => &[],
    }
}

/// Runs a built-in goal that leaves no choice behind.
pub(crate) fn run_once(goal: &Term, bindings: &mut Bindings) -> Result<bool> {
    if let Some(holds) = arithmetic::decide::<[Slot]>(goal, None, bindings)? {
        return Ok(holds);
    }
    let Some(name) = goal.name() else { return Ok(false) };
    match (name, goal.arguments()) {
        (sym::TRUE, []) => Ok(true),
        (sym::UNIFY, [left, right]) => bindings.unify(left, right),
        (sym::NOT_UNIFY, [left, right]) => Ok(!bindings.unifiable(left, right)?),
        (sym::SAME, [left, right]) => Ok(order(left, right, bindings)?.is_eq()),
        (sym::NOT_SAME, [left, right]) => Ok(order(left, right, bindings)?.is_ne()),
        (sym::BEFORE, [left, right]) => Ok(order(left, right, bindings)?.is_lt()),
        (sym::AFTER, [left, right]) => Ok(order(left, right, bindings)?.is_gt()),
        (sym::NOT_AFTER, [left, right]) => Ok(order(left, right, bindings)?.is_le()),
        (sym::NOT_BEFORE, [left, right]) => Ok(order(left, right, bindings)?.is_ge()),
        (sym::COMPARE, [result, left, right]) => {
            let sign = match order(left, right, bindings)? {
                Ordering::Less => sym::LESS,
                Ordering::Equal => sym::UNIFY,
                Ordering::Greater => sym::GREATER,
            };
            bindings.unify(result, &Term::Atom(sign))
        }
        (sym::COPY_TERM, [original, copy]) => {
            let renamed = Duplicate::of(original, bindings)?.with_new_variables(bindings)?;
            bindings.unify(copy, &renamed)
        }
        (sym::SORT | sym::MSORT, [list, result]) => {
            let mut items = list_items(list, bindings)?;
            order::sort(&mut items);
            if name == sym::SORT {
                items.dedup();
            }
            let sorted = bindings.build_list(items)?;
            bindings.unify(result, &sorted)
        }
        (sym::IN | sym::INS | sym::FD_EQUAL | sym::FD_NOT_EQUAL, [_, _])
        | (sym::FD_LESS | sym::FD_GREATER | sym::FD_AT_MOST | sym::FD_AT_LEAST, [_, _]) => bindings.post(goal),
        (sym::UNIV, [term, parts]) => take_apart(term, parts, bindings),
        (sym::GROUND, [term]) => whole(term, bindings).map(|term| term.is_ground() && !blank::has_blank(&term)),
        (_, [term]) if blank::is_blank(bindings.walk(term)) => Ok(name == sym::VAR),
        (sym::IS_LIST, [term]) => Ok(*whole(term, bindings)?.items().1 == Term::NIL),
        (_, [term]) => Ok(matches!(
            (name, bindings.walk(term)),
            (sym::VAR, Term::Var(..))
                | (sym::ATOM | sym::ATOMIC | sym::CALLABLE | sym::NONVAR, Term::Atom(_))
                | (sym::INTEGER | sym::NUMBER | sym::ATOMIC | sym::NONVAR, Term::Int(_))
                | (sym::FLOAT | sym::NUMBER | sym::ATOMIC | sym::NONVAR, Term::Float(_))
                | (sym::STRING | sym::ATOMIC | sym::NONVAR, Term::Text(_))
                | (sym::COMPOUND | sym::CALLABLE | sym::NONVAR, Term::Compound(_))
        )),
        _ => Ok(false),
    }
}

/// Resolves a term that is about to be walked from end to end, and counts that work.
fn whole(term: &Term, bindings: &mut Bindings) -> Result<Term> {
    let term = bindings.resolve(term)?;
    bindings.spend(term.size())?;
    Ok(term)
}

fn order(left: &Term, right: &Term, bindings: &mut Bindings) -> Result<Ordering> {
    let (left, right) = (bindings.resolve(left)?, bindings.resolve(right)?);
    bindings.spend(left.size().min(right.size()))?;
    Ok(left.cmp(&right))
}

pub(crate) fn list_items(list: &Term, bindings: &mut Bindings) -> Result<Vec<Term>> {
    let list = whole(list, bindings)?;
    match list.items() {
        (items, Term::Atom(sym::NIL)) => Ok(items.into_iter().cloned().collect()),
        _ => Err(Error::expected("a list", &list)),
    }
}

fn take_apart(term: &Term, parts: &Term, bindings: &mut Bindings) -> Result<bool> {
    let term = bindings.walk(term).clone();
    if !term.is_variable() {
        let name = term.name().map_or_else(|| term.clone(), Term::Atom);
        let list = bindings.build_list(std::iter::once(name).chain(term.arguments().iter().cloned()).collect())?;
        return bindings.unify(parts, &list);
    }
    let built = match &list_items(parts, bindings)?[..] {
        [Term::Atom(name), arguments @ ..] => bindings.build(*name, arguments.iter().cloned().collect())?,
        [constant @ (Term::Int(_) | Term::Float(_) | Term::Text(_))] => constant.clone(),
        other => return Err(Error::expected("a name", other.first().unwrap_or(&Term::NIL))),
    };
    bindings.unify(&term, &built)
}
