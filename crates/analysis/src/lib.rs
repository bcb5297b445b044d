//! What can be said of all of a project's runs: [`verification`] tries every one, [`simulation`] makes many at random, and
//! [`promela`] writes a model for SPIN.
//!
//! The searching is `verify`'s, which knows no language. A [`Subject`] presents a project's model to it, and this crate puts
//! what it finds into words.

mod claim;
mod parts;
pub mod promela;
mod remedies;
pub mod simulation;
mod subject;
pub mod verification;

pub use claim::is_borne_out;
pub use subject::Subject;
