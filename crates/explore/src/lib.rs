//! Runs of any [`model::Model`]. This crate knows no language.
//!
//! A [`Runner`] goes forward and remembers nothing; a [`Timeline`] keeps a whole run, to be rewound.

mod history;
mod marker;
mod policy;
mod runner;
mod timeline;
mod tour;

pub use history::History;
pub use policy::{draw_delays, own_move};
pub use runner::{Runner, Settings, Turn};
pub use timeline::{Misfit, Timeline, departures};
