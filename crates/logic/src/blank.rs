//! Blanks: what a property sees where a run left a variable with no value.
//!
//! A variable would unify with anything, so `receipt(Item)` would count as `receipt(tea)`. A blank equals only itself.
//! `var` and `ground` still take it for a variable.

use rustc_hash::FxHashMap;

use crate::{Bindings, Printer, Symbol, Term, sym};

/// The term with a blank for each variable. Only the same term from the same `owner` gets the same blanks.
pub fn with_blanks(term: &Term, owner: &Term) -> Term {
    if term.is_ground() {
        return term.clone();
    }
    let origin = Printer::canonical().print(&Term::cons(owner.clone(), term.clone()));
    let (origin, mut numbers, mut count) = (Term::Text(Symbol::new(&origin)), FxHashMap::default(), 0);
    let mut blank = |_: &mut Bindings, variable: &Term| {
        count += 1;
        let number = if let Term::Var(it) = variable { *numbers.entry(it.number()).or_insert(count) } else { count };
        Term::compound(sym::BLANK, [origin.clone(), Term::Int(number)])
    };
    let whole = blank(&mut Bindings::new(0), &Term::Anonymous);
    Bindings::new(0).map_variables(term, &mut blank).unwrap_or(whole)
}

pub(crate) fn is_blank(term: &Term) -> bool {
    term.name() == Some(sym::BLANK)
}

pub fn has_blank(term: &Term) -> bool {
    term.subterms().any(is_blank)
}

/// The term with the atom of each variable's name in its place, but for those that `stays` picks.
pub fn with_names_for_variables(term: &Term, stays: impl Fn(&str) -> bool) -> Term {
    let mut name = |_: &mut Bindings, it: &Term| match it {
        Term::Var(named) if !stays(named.name().as_str()) => Term::Atom(named.name()),
        _ => it.clone(),
    };
    Bindings::new(0).map_variables(term, &mut name).unwrap_or_else(|_| term.clone())
}
