//! A quick test of whether two templates could match.

use crate::Term;

/// Whether the terms would unify if no variable stood twice.
pub fn resembles<'a>(mut one: &'a Term, mut other: &'a Term) -> bool {
    while let (Some((last, firsts)), Some((their_last, theirs))) =
        (one.arguments().split_last(), other.arguments().split_last())
    {
        if one.functor() != other.functor() || !firsts.iter().zip(theirs).all(|(one, other)| resembles(one, other)) {
            return false;
        }
        (one, other) = (last, their_last);
    }
    one.is_variable() || other.is_variable() || one == other
}
