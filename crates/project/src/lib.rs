//! Files in, and one model out, with its problems.
//!
//! A [`Reader`] gives each file to its language, and joins them into a [`Composed`] model. Whatever runs, shows, searches or
//! exports a project sees only that model. A [`Subject`] presents it to `verify`.

mod composed;
mod lints;
mod params;
mod parts;
mod properties;
mod read;
mod subject;
mod sweeps;

use layer::Language;

pub use composed::{Composed, State, Step};
pub use params::{crowds, params, with_param};
pub use parts::PARTS;
pub use properties::Properties;
pub use read::{Project, Reader, check, check_size, read_terms};
pub use subject::{Subject, time_after};
pub use sweeps::{LONGEST_SWEEP, Line, lines, sweep};

/// Every language beside LCC. One that comes earlier leads, and the later ones hear only what it lets be said.
pub const LANGUAGES: &[Language] = &[institution::LANGUAGE, acl::LANGUAGE];

/// The same, for a program that only runs projects, and so need not hold the code that inspects them.
pub const LANGUAGES_TO_RUN: &[Language] = &{
    let (mut all, mut position) = ([LANGUAGES[0]; LANGUAGES.len()], 0);
    while position < all.len() {
        all[position] = LANGUAGES[position].only_to_run();
        position += 1;
    }
    all
};
