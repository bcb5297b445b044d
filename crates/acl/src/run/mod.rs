//! The social state, and what an act, a deed or a tick does to it.

pub(crate) mod contents;
pub(crate) mod converse;
pub(crate) mod domain;
pub(crate) mod ending;
pub(crate) mod evaluate;
pub(crate) mod input;
pub(crate) mod key;
pub(crate) mod ledger;
pub(crate) mod nesting;
pub(crate) mod offers;
pub(crate) mod pledges;
pub(crate) mod relations;
pub(crate) mod script;
pub(crate) mod society;
pub(crate) mod state;
pub(crate) mod time;
pub(crate) mod transition;
