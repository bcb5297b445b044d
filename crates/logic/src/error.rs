//! What can go wrong in a constraint, and the limits that make sure that it ends.

use syntax::MAX_NESTING;

use crate::Term;

pub(crate) const MAX_INFERENCES: u32 = 1_000_000;
/// Above the size of any term that a project's text can spell.
pub(crate) const MAX_TERM_SIZE: u32 = 4_000_000;
/// Bounds the time and memory of inferences that each walk or build a large term.
pub(crate) const MAX_WORK: u32 = 60_000_000;

/// Boxed, so that results on the hot path stay small.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Problem>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Problem {
    Unbound(Term),
    Expected(&'static str, Term),
    NoFiniteDomain(Term),
    Overflow,
    DivisionByZero,
    NoNumericResult,
    TooManyInferences,
    TooMuchWork,
    TooDeep,
    TooLarge,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl From<Problem> for Error {
    #[cold]
    fn from(problem: Problem) -> Error {
        Error(Box::new(problem))
    }
}

impl Error {
    /// `found` is not what a goal needs, or is still a variable.
    #[cold]
    pub(crate) fn expected(what: &'static str, found: &Term) -> Error {
        if found.is_variable() || crate::blank::is_blank(found) {
            Problem::Unbound(found.clone())
        } else {
            Problem::Expected(what, found.clone())
        }
        .into()
    }

    /// Whether one of the engine's own limits was passed, so that there may be solutions which nobody has seen.
    pub fn is_limit(&self) -> bool {
        self.is_exhaustion() || matches!(*self.0, Problem::TooDeep | Problem::TooLarge)
    }

    /// Whether the whole constraint is to blame, rather than the goal that was running when a count ran out.
    pub fn is_exhaustion(&self) -> bool {
        matches!(*self.0, Problem::TooManyInferences | Problem::TooMuchWork)
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &*self.0 {
            Problem::Unbound(variable) => write!(f, "`{variable}` has no value yet"),
            Problem::Expected(what, found) => write!(f, "`{found}` is not {what}"),
            Problem::NoFiniteDomain(variable) => {
                write!(f, "`{variable}` has infinitely many values. Bound it first, as in `{variable} in 1..9`")
            }
            Problem::Overflow => write!(f, "the result overflows 64 bits"),
            Problem::DivisionByZero => write!(f, "it divides by zero"),
            Problem::NoNumericResult => write!(f, "the result is not a number"),
            Problem::TooManyInferences => {
                write!(f, "it passed the limit of {MAX_INFERENCES} inferences, so it probably loops")
            }
            Problem::TooMuchWork => {
                write!(f, "it passed the limit of {MAX_WORK} operations on terms, so it probably loops")
            }
            Problem::TooDeep => write!(f, "it builds a term nested more than {MAX_NESTING} deep, which is the limit"),
            Problem::TooLarge => write!(f, "it builds a term of more than {MAX_TERM_SIZE} parts, which is the limit"),
        }
    }
}
