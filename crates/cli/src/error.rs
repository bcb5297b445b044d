//! Why a command cannot be carried out. Each of these ends it with the status of a wrong call.

use std::io;
use std::path::PathBuf;

use api::marking::ExerciseError;
use api::{FileError, FileKind, ParamError, ZipError};
use session::game::SeatError;
use share::LinkError;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    /// `action` is a verb with its object, such as "read a.lcc".
    #[error("cannot {action}: {source}")]
    Io { action: String, source: io::Error },
    #[error("{0} is not a project file. {hint}", hint = FileKind::HINT)]
    NotAProjectFile(PathBuf),
    #[error("{0} holds no project file. {hint}", hint = FileKind::HINT)]
    NoProjectFile(PathBuf),
    #[error("{0} is a word processor's document. Save it as plain text, or move it out of the folder.")]
    Typeset(PathBuf),
    #[error("{0} is not a project's folder, a zip, or a .txt file with a link in it.")]
    NotAProject(PathBuf),
    #[error("{0} is no exercise: it has no exercise.md.")]
    NotAnExercise(PathBuf),
    #[error("{0} is a students' copy, which lacks {1}. Use your own copy of the exercise.")]
    StudentsCopy(PathBuf, String),
    #[error("{0} is a course. Name one of its exercises.")]
    CourseForExercise(PathBuf),
    #[error("a course has no one run, so it takes neither --set nor the flags of a run.")]
    RunOfACourse,
    #[error("this package holds the playground, so --playground must name the folder of a built one, such as `dist`.")]
    NoPlayground,
    #[error("{0} With --with-solution, it is left in.")]
    Giveaway(String),
    #[error(
        "{0} is not a program for Linux on x86-64, which Gradescope runs. Give such a build of colloquy as --binary."
    )]
    NotForGradescope(PathBuf),
    #[error("{0} is where the author's copy is, so nothing was written.")]
    IntoTheSource(PathBuf),
    #[error("{0} holds no answer.")]
    NoAnswer(PathBuf),
    #[error("{0} is a folder, so nothing was written.")]
    FolderInTheWay(PathBuf),
    #[error("{0} exists, so nothing was written. --force overwrites it.")]
    FileInTheWay(PathBuf),
    #[error("This zip is over 32 MB, which is the limit.")]
    LargeZip,
    #[error("This project has more than 2 MB of text, which is the limit.")]
    LargeProject,
    #[error("This course has more than 4 MB of text, which is the limit.")]
    LargeCourse,
    #[error("there is no property called `{name}`. The properties are: {}.", .names.join(", "))]
    NoSuchProperty { name: String, names: Vec<String> },
    #[error("a Promela model has every run, so it takes no --property and no --program.")]
    OneRunForPromela,
    #[error("expected AGENT=COMMAND, such as bob=\"python3 bidder.py\", with every quote closed")]
    NotAProgram,
    #[error("expected a number of seconds above 0, and no more than a day")]
    NotATimeout,
    #[error("beside --program, --play needs --json.")]
    PersonBesideProgram,
    #[error("{0} is not a folder. Each project to test is a folder of its own.")]
    NotAFolder(PathBuf),
    #[error("- stands for standard input, and cannot stand beside files.")]
    InputBesideFiles,
    /// `action` is as for `Io`.
    #[error("cannot {action}: {why}")]
    Relay { action: String, why: String },
    #[error(
        "expected a URL that starts with nats://, tls://, ws:// or wss://, and has no password. --credentials takes that."
    )]
    NotARelay,
    #[error("a page reaches only a relay at ws:// or wss://, and a page on https only the second.")]
    RelayForPage,
    #[error("{0} is not {1}.")]
    WrongFile(PathBuf, &'static str),
    #[error("the game cannot start. {0}")]
    CannotStart(String),
    #[error("the host has turned you away. {0}")]
    TurnedAway(String),
    #[error(transparent)]
    Class(#[from] class::ClassError),
    #[error(transparent)]
    Seat(#[from] SeatError),
    #[error("expected NAME=VALUE, such as crowd=5")]
    NotASetting,
    #[error("only `simulate` sweeps a range or a list. Give `{name}` one value.")]
    UnwantedSweep { name: String },
    /// In one of two projects that are compared.
    #[error("{0}: {1}")]
    In(PathBuf, Box<Error>),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Log(#[from] analysis::conformance::LogError),
    #[error(transparent)]
    Zip(#[from] ZipError),
    #[error(transparent)]
    Link(#[from] LinkError),
    #[error(transparent)]
    Param(#[from] ParamError),
    #[error(transparent)]
    Exercise(#[from] ExerciseError),
}

/// Makes the function that `map_err` needs, to say which action failed.
pub(crate) fn cannot(action: impl Into<String>) -> impl FnOnce(io::Error) -> Error {
    |source| Error::Io { action: action.into(), source }
}
