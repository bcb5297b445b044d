//! What can be said of all of a project's runs: [`verification`] tries every one, [`simulation`] makes many at random,
//! [`conformance`] looks for one with the sends of a log, and [`promela`] writes a model for SPIN.
//!
//! For the first two the searching is `verify`'s, and this crate puts what that finds into words.

mod claim;
pub mod conformance;
pub mod promela;
mod remedies;
pub mod simulation;
pub mod table;
pub mod verification;

pub use claim::is_borne_out;
