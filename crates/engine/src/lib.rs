//! Colloquy's facade: a project in, plain data out. The command and the page call nothing else.
//!
//! ```
//! use colloquy_engine::{File, Options, Outcome, Trace, run};
//!
//! let text = "a(greeter, A) :: hello => a(listener, B).
//!             a(listener, B) :: hello <= a(greeter, A).";
//! let files = [File { name: "hello.lcc".into(), text: text.into() }];
//! let report = run(&files, Options::default(), Trace::Kept).expect("the source has no errors");
//! assert_eq!(report.verdict.outcome, Outcome::Completed);
//! assert_eq!(report.steps[0].sentence, "greeter sends `hello` to listener");
//! ```
//!
//! [`check`], [`run`] and [`export()`] answer once. A [`Session`] keeps a run, and shows any moment of it.
//! A [`room::Tab`] takes part in one that is spread over tabs. [`verification`] tries every run, and [`simulation`] many.
//! [`exercise`] marks an answer.

pub mod assist;
mod blinkers;
mod brief;
mod canonical;
mod examples;
pub mod exercise;
mod export;
mod file;
mod format;
pub mod json;
mod language;
mod layers;
mod moves;
mod numbers;
mod params;
mod project;
pub mod promela;
mod remark;
mod remedy;
mod report;
pub mod room;
mod run;
mod session;
pub mod share;
mod show;
pub mod simulation;
mod slips;
pub mod verification;
pub mod view;
mod watch;

pub use acl::{act, compose, tick};
pub use canonical::canonical;
pub use examples::Example;
pub use explore::{Choice, Marker, Seating, Shows};
pub use export::{Export, ExportError, Format, export};
pub use file::{File, FileKind, check_names};
pub use format::format;
pub use model::{EventKind, Limit, Move, Outcome, list};
pub use moves::operation;
pub use numbers::{counted, decimal, figures, percent};
pub use params::{LONGEST_SWEEP, Param, params, sweep, with_param};
pub use project::{MAX_PROJECT_BYTES, Options, check};
pub use remark::{Place, Problem, Remark};
pub use remedy::{Lack, Remedy};
pub use report::{Report, Social, StepReport, Trace, Verdict, replay, run};
pub use session::{Action, Needs, Request, Response, Session, Setup};
pub use syntax::{Edit, FileId, Fix, Severity, Span, TokenClass};
