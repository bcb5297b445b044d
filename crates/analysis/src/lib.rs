//! What can be said of all of a project's runs: [`verification`] tries every one, [`simulation`] makes many at random, and
//! [`promela`] writes a model for SPIN.
//!
//! The searching is `verify`'s, and this crate puts what that finds into words. Neither knows a language.

mod claim;
pub mod promela;
mod remedies;
pub mod simulation;
pub mod verification;

pub use claim::is_borne_out;
