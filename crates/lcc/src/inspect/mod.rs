//! What the page and the exports show of a protocol and of a state.

pub(crate) mod agents;
pub(crate) mod expansion;
pub(crate) mod outline;
pub(crate) mod staged;
pub(crate) mod views;
