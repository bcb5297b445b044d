//! Runs of any [`model::Model`]. This crate knows no language.
//!
//! A [`Runner`] goes forward and remembers nothing; a [`Timeline`] keeps a whole run, to be rewound.

mod policy;
mod runner;
mod seat;
mod timeline;

pub use runner::{Runner, Settings, Turn};
pub use seat::Seating;
pub use timeline::{Choice, Timeline};
