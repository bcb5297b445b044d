//! Every request that Colloquy's engine takes and every answer that it gives, as plain data.
//!
//! The page, its workers and the command all speak in these types. Nothing here reads or runs a project. A sentence has
//! source text in backticks.

pub mod analysis;
pub mod browser;
pub mod chart;
pub mod class;
pub mod conformance;
pub mod course;
pub mod diagram;
pub mod editor;
pub mod editor_text;
mod estimate;
mod export;
mod file;
mod gap;
pub mod json;
pub mod marking;
pub mod message;
mod numbers;
mod packed;
pub mod page;
mod remark;
mod remedy;
mod renaming;
mod report;
pub mod room;
mod run;
pub mod seat;
pub mod simulation;
mod snapshot;
pub mod stage;
mod tool;
pub mod verification;
pub mod view;

pub use model::{Choice, Decision, Limit, Marker, Move, MoveKind, Outcome, Refusal, Seating, Shows, list};
pub use syntax::{Edit, FileId, Fix, Severity, Span, TokenClass, order};

pub use estimate::Estimate;
pub use export::{Datum, ExportError, ExportReply, ExportRequest, Exported, Format, ZipError};
pub use file::{
    File, FileError, FileKind, Interpreter, MAX_PROJECT_BYTES, NameFlaw, check_names, extension, has_file_of,
    has_text_of, interpreter_of, meant_name, twin,
};
pub use gap::{Gap, MOST_CHOICES};
pub use numbers::{counted, decimal, figures, percent};
pub use packed::Json;
pub use remark::{Place, Problem, Remark, Sources};
pub use remedy::{Lack, Remedy};
pub use renaming::Renaming;
pub use report::{Report, Social, StepReport, Trace};
pub use run::{Action, EngineReply, Options, Param, ParamError, Replay, Request, Response, Setup};
pub use snapshot::{Exercise, LONGEST_TITLE, MAX_EXERCISE_BYTES, Moment, Snapshot};
pub use tool::Tool;
pub use view::{Verdict, ViewName};
