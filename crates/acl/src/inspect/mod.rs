//! What the page, the exports and the properties see of a state.

pub(crate) mod agents;
mod debts;
pub(crate) mod goals;
pub(crate) mod table;
pub(crate) mod words;
