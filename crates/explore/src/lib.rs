//! Runs of any [`model::Model`]. This crate knows no language.
//!
//! A [`Runner`] goes forward and remembers nothing; a [`Timeline`] keeps a whole run, to be rewound.

mod policy;
mod runner;
mod timeline;

pub use runner::{Runner, Settings};
pub use timeline::{Choice, Timeline};
