//! What is needed to hold agents against a log of their sends.

pub(crate) mod follow;
pub(crate) mod newcomers;
pub(crate) mod prospects;
