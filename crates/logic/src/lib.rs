//! Terms, unification, and the solver for constraints.
//!
//! Source terms are *templates*: their variables number the [`Slot`]s of one use of a clause. [`Bindings`] turns a
//! template into a live term, whose variables are numbered for the whole life of an agent.

mod answer;
mod arguments;
mod arithmetic;
mod bindings;
mod blank;
mod budget;
mod builtins;
mod clock;
mod closed;
mod domains;
mod error;
mod facts;
mod flat;
pub mod json;
mod knowledge;
mod print;
mod resemble;
mod solver;
mod symbol;
mod template;
mod term;
mod word;

pub use answer::{Answer, read_value, unknown_names, unknowns};
pub use arithmetic::decide_in_place;
pub use bindings::{Bindings, Mark, Slot, Slots};
pub use blank::{has_blank, with_blanks, with_names_for_variables};
pub use budget::Budget;
pub use builtins::{inner_goals, is_built_in, subgoals};
pub use clock::{ClockUse, turning_points};
pub use closed::Closed;
pub use domains::spells_domain_goal;
pub use error::Error;
pub use facts::{Change, Facts};
pub use knowledge::{Goal, Knowledge};
pub use print::Printer;
pub use resemble::resembles;
pub use solver::{Answers, Interruption, Query, Solver, World, is_agents_goal, is_unlogged};
pub use symbol::{Symbol, interned_bytes, sym};
pub use template::{Templates, Variables, could_unify};
pub use term::{Functor, Term};
pub use word::{Real, Variable};
