//! Who takes part in a run, what they know, and what must hold.
//!
//! Scenario items may stand in any file of terms, so this crate reads those files and hands back the `Head :: Body`
//! definitions, which belong to a protocol language.

mod cast;
mod claims;
mod dialect;
pub mod expectations;
mod ontology;
mod params;
mod read;
pub mod relations;
mod settings;
pub mod staging;

use std::rc::Rc;

use logic::{Goal, Knowledge, Term};
use model::Clock;
use syntax::{Diagnostic, Span, Tree};

pub use claims::Claims;
pub use dialect::Translation;
pub use ontology::{Form, Lists, Ontology, Place};
pub use params::Param;
pub use read::{DECLARATIONS, ScenarioReader, outline};

#[derive(Default)]
pub struct Scenario {
    /// In the order written, which is the order of turns.
    pub cast: Vec<Member>,
    pub common: Rc<Knowledge>,
    pub ontology: Rc<Ontology>,
    pub staging: staging::Staging,
    pub relations: Vec<relations::Relation>,
    /// The names of the published parts that it uses.
    pub parts: Vec<Tree>,
    pub clock: Option<Clock>,
    /// Where the clock's last time is written.
    pub clock_span: Option<Span>,
    /// After how many steps of the run a search starts, if not where the script ends.
    pub verify_from: Option<(usize, Span)>,
    /// The facts of common knowledge that no step, rule or property asks about, and that are alone of their kind.
    pub unasked: Vec<(logic::Functor, Span)>,
    /// Each predicate of common knowledge and each role, with where each file that defines it first does so.
    pub definitions: Vec<(Defined, Span)>,
    /// Whether a constraint, a rule or a property has the goal `reputation/3`.
    pub asks_reputation: bool,
    /// Whether any setting of a run is written.
    pub has_settings: bool,
    pub faults: Faults,
    pub faults_span: Option<Span>,
    pub recoveries: Vec<Recovery>,
    pub sentinel: Option<Sentinel>,
    pub network: Network,
    /// The first whose message fits a send applies to it.
    pub delays: Vec<Delay>,
    /// Templates of the roles in which an agent may wait for ever.
    pub may_wait: Vec<Term>,
    pub properties: Vec<Property>,
    pub measures: Vec<Measure>,
    pub params: Vec<Param>,
    pub expectations: Vec<expectations::Expectation>,
    /// Mistakes that a run can pass over, but that would make a verdict mislead.
    pub property_errors: Vec<Diagnostic>,
    /// The names of roles whose clauses had syntax errors, so that a call of one draws no second error.
    pub unreadable_roles: Vec<String>,
    /// Templates of roles with the arguments to start them with, for a project that names no cast.
    pub starts: Vec<Term>,
    /// How the forms of other interpreters were taken.
    pub translations: Vec<Translation>,
}

#[derive(Clone)]
pub struct Member {
    /// An atom, a string or an integer.
    pub id: Term,
    /// The id without quotes.
    pub name: String,
    /// A template of the starting role.
    pub role: Term,
    /// Shared by a crowd.
    pub knowledge: Rc<Knowledge>,
    /// The param that says how large its crowd is, if one does.
    pub counted_by: Option<Rc<str>>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    #[default]
    Unordered,
    /// Only the oldest message from each sender can be taken.
    Fifo,
}

/// How many ticks a message takes to arrive.
pub struct Delay {
    /// A template.
    pub message: Term,
    pub ticks: std::ops::RangeInclusive<u64>,
    pub span: Span,
}

/// How many more times each may happen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faults {
    pub lose: u32,
    pub duplicate: u32,
    pub crash: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Defined {
    Predicate(logic::Functor),
    Role(logic::Functor),
}

/// How the agents that start in one role come back after a crash.
pub struct Recovery {
    /// The two are templates that share their variables.
    pub start: Term,
    pub role: Term,
    pub span: Span,
}

/// The starting role of an agent that the cast gives none, and that waits to be invited.
pub const NO_ROLE: &str = "no role";

pub fn is_no_role(role: &Term) -> bool {
    role.parts() == Some((NO_ROLE, &[]))
}

#[derive(Clone, Copy, Default)]
pub struct Sentinel {
    /// The number of offences after which an agent is evicted.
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

/// A number that is read at the end of a simulated run.
pub struct Measure {
    pub name: String,
    /// It shares its variables with the goals.
    pub value: Term,
    pub goals: Vec<Goal>,
    pub span: Span,
}

/// A role's clause, written `Head :: Body.`
pub struct Definition {
    pub head: Tree,
    pub body: Tree,
}
