//! The state of an institution, and what each operation does to it.

mod forms;
pub(crate) mod guard;
pub(crate) mod institution;
#[cfg(test)]
pub(crate) mod invariants;
pub(crate) mod key;
pub(crate) mod memory;
pub(crate) mod offers;
pub(crate) mod operation;
pub(crate) mod refusal;
pub(crate) mod renumber;
pub(crate) mod state;
pub(crate) mod step;
pub(crate) mod work;
