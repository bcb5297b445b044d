//! Who takes part in a run, what they know, and what must hold.
//!
//! Scenario items may stand in any file of terms, so this crate reads those files and hands back the `Head :: Body`
//! definitions, which belong to a protocol language.

mod read;

use std::rc::Rc;

use logic::{Goal, Knowledge, Term};
use syntax::{Span, Tree};

pub use read::ScenarioReader;

#[derive(Default)]
pub struct Scenario {
    /// In the order written, which is the order of turns.
    pub cast: Vec<Member>,
    pub common: Rc<Knowledge>,
    /// The time up to which a run may advance the clock.
    pub clock: Option<u64>,
    pub sentinel: Option<Sentinel>,
    pub network: Network,
    /// Templates of the roles in which an agent may wait for ever.
    pub may_wait: Vec<Term>,
    pub properties: Vec<Property>,
    /// The names of roles whose clauses had syntax errors, so that a call of one draws no second error.
    pub unreadable_roles: Vec<String>,
}

pub struct Member {
    /// An atom, a string or an integer.
    pub id: Term,
    /// The id without quotes.
    pub name: String,
    /// A template of the starting role.
    pub role: Term,
    pub knowledge: Knowledge,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    #[default]
    Unordered,
    /// Only the oldest message from each sender can be taken.
    Fifo,
}

#[derive(Clone, Copy, Default)]
pub struct Sentinel {
    /// After this many offences.
    pub evicts: Option<u32>,
    pub compares_content: bool,
}

pub struct Property {
    pub name: String,
    pub claim: Claim,
    pub span: Span,
}

pub enum Claim {
    Always(Vec<Goal>),
    Sometimes(Vec<Goal>),
    Eventually(Vec<Goal>),
    /// The two sides share their variables.
    Whenever {
        trigger: Vec<Goal>,
        response: Vec<Goal>,
    },
    /// Limits a verification to the states where it holds.
    Bound(Vec<Goal>),
}

/// `Head :: Body.`
pub struct Definition {
    pub head: Tree,
    pub body: Tree,
}
