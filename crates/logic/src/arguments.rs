//! The arguments of a compound. Most have one or two, which then share its allocation.

use std::ops::{Deref, DerefMut};

use crate::Term;

/// Where it can be, the tag is the length.
#[repr(usize)]
pub(crate) enum Arguments {
    One([Term; 1]) = 1,
    Two([Term; 2]) = 2,
    Many(Box<[Term]>) = 3,
}

impl FromIterator<Term> for Arguments {
    fn from_iter<I: IntoIterator<Item = Term>>(terms: I) -> Arguments {
        let mut terms = terms.into_iter().fuse();
        match (terms.next(), terms.next(), terms.next()) {
            (Some(only), None, _) => Arguments::One([only]),
            (Some(first), Some(second), None) => Arguments::Two([first, second]),
            (first, second, third) => {
                Arguments::Many([first, second, third].into_iter().flatten().chain(terms).collect())
            }
        }
    }
}

impl Deref for Arguments {
    type Target = [Term];

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn deref(&self) -> &[Term] {
        match self {
            Arguments::One(terms) => terms,
            Arguments::Two(terms) => terms,
            Arguments::Many(terms) => terms,
        }
    }
}

impl DerefMut for Arguments {
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn deref_mut(&mut self) -> &mut [Term] {
        match self {
            Arguments::One(terms) => terms,
            Arguments::Two(terms) => terms,
            Arguments::Many(terms) => terms,
        }
    }
}
