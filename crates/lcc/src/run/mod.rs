//! An agent's state, and the moves that it can make. `turn` finds those, and the rest is what a turn reads or changes.

pub(crate) mod agent;
pub(crate) mod answer;
pub(crate) mod expectation;
pub(crate) mod faults;
pub(crate) mod key;
pub(crate) mod layers;
pub(crate) mod mail;
pub(crate) mod narrowing;
pub(crate) mod ontology;
pub(crate) mod outside;
pub(crate) mod packing;
pub(crate) mod post;
pub(crate) mod process;
pub(crate) mod rest;
pub(crate) mod scope;
pub(crate) mod show;
pub(crate) mod state;
pub(crate) mod step;
pub(crate) mod stranded;
pub(crate) mod tell;
pub(crate) mod time;
pub(crate) mod transit;
pub(crate) mod turn;
