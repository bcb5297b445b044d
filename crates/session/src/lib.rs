//! Runs of a project, and views of them.
//!
//! ```
//! use api::{File, Options, Outcome, Trace};
//!
//! let text = "a(greeter, A) :: hello => a(listener, B).
//!             a(listener, B) :: hello <= a(greeter, A).";
//! let files = [File { name: "hello.lcc".into(), text: text.into() }];
//! let report = colloquy_session::run(&files, Options::default(), Trace::Kept).expect("the source has no errors");
//! assert_eq!(report.verdict.outcome, Outcome::Completed);
//! assert_eq!(report.steps[0].sentence, "greeter sends `hello` to listener");
//! ```
//!
//! [`run()`] and [`replay`] answer once. A [`Session`] keeps a run, and shows any moment of it. A [`tab::Tab`] takes part in one
//! that is spread over the tabs of a room, and a [`game::Game`] has seats for programs.

mod edit_effect;
pub mod game;
mod misfit;
mod moves;
mod renaming;
mod report;
mod run;
mod session;
mod show;
pub mod tab;
mod visibility;
mod watch;

pub use report::{replay, run};
pub use session::Session;
