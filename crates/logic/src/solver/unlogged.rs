//! Values that an open constraint had in a real system, and that its log has not shown.
//!
//! Each is a variable with a name of its own. Unifying it is sound, since the real value could be whatever it is given.
//! Testing or copying it is not, so that is an error.

use super::Solver;
use crate::error::Result;
use crate::{Error, Term, sym};

pub fn is_unlogged(term: &Term) -> bool {
    matches!(term, Term::Var(variable) if variable.name() == sym::UNLOGGED)
}

/// The parts of a built-in goal whose result could differ once their variables had values.
fn tested(goal: &Term) -> &[Term] {
    use sym::*;
    match (goal.name(), goal.arguments()) {
        (Some(IF | SOFT_IF), arguments) => &arguments[..1],
        (Some(FINDALL), arguments) => &arguments[..2],
        (Some(COMMA | AND | SEMICOLON | OR | CALL | UNIFY | BETWEEN | RETRACT | LABEL | IN | INS), _) => &[],
        (Some(FD_EQUAL | FD_NOT_EQUAL | FD_LESS | FD_GREATER | FD_AT_MOST | FD_AT_LEAST), _) => &[],
        (_, arguments) => arguments,
    }
}

impl Solver<'_> {
    /// `goal` is built in.
    pub(super) fn refuse_unlogged(&mut self, goal: &Term) -> Result<()> {
        if !self.follows_log {
            return Ok(());
        }
        for part in tested(goal).iter().filter(|part| !part.is_ground()) {
            if let Some(variable) = self.bindings.resolve(part)?.subterms().find(|it| is_unlogged(it)) {
                return Err(Error::expected("a value", variable));
            }
        }
        Ok(())
    }
}
