//! Files for other programs: a run in each of its formats, and a project as a zip.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{FileError, Problem, Setup, Snapshot};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Format {
    Svg,
    Mermaid,
    Csv,
    Latex,
    Itf,
    Animation,
}

impl Format {
    pub const ALL: [Format; 6] =
        [Format::Svg, Format::Mermaid, Format::Csv, Format::Latex, Format::Itf, Format::Animation];
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ExportRequest {
    Export(Setup, Format),
    Zip(Snapshot),
    Unzip(
        #[serde(with = "serde_bytes")]
        #[cfg_attr(feature = "typescript", ts(type = "Uint8Array"))]
        Vec<u8>,
    ),
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ExportReply {
    Ready,
    Done(Result<Exported, ExportError>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Exported {
    File(
        #[serde(with = "serde_bytes")]
        #[cfg_attr(feature = "typescript", ts(type = "Uint8Array"))]
        Vec<u8>,
    ),
    Project(Box<Snapshot>),
    /// A link to the students' copy.
    Course(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ExportError {
    #[error("There is no run to export until the errors are mended.")]
    Source(Vec<Problem>),
    #[error("At step {step} this export passes its limit of 64 MB. Lower the limit of steps.")]
    TooLarge { step: usize },
    #[error("This diagram is too large for a PNG. Take the SVG.")]
    TooLargeForPng,
    #[error(transparent)]
    Zip(#[from] ZipError),
    #[error("The engine could not load, or ran out of memory.")]
    WorkerLost,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum ZipError {
    #[error("This zip cannot be read: it is cut short, or is no zip.")]
    NotAZip,
    /// It holds the zip library's own message.
    #[error("This zip cannot be read: {0}.")]
    Unreadable(String),
    #[error("The zip cannot be made: {0}.")]
    Unwritable(String),
    #[error("This zip is too large: unpacked, its project may hold 4 MB.")]
    TooLarge,
    #[error("This project's `colloquy.json` is damaged. The other files open without it.")]
    DamagedManifest,
    #[error("This project is from a newer release of Colloquy than this one.")]
    Newer,
    #[error("This holds several exercises, so it is a course. The page opens a course from a zip or a link.")]
    Course,
    /// With a sentence on what is wrong.
    #[error("This course cannot be read. {0}")]
    BadCourse(String),
    #[error(transparent)]
    File(#[from] FileError),
}

/// The value of one of a state's variables.
pub enum Datum {
    Flag(bool),
    Number(u64),
    Text(String),
    List(Vec<Datum>),
    Set(BTreeSet<String>),
    Map(Vec<(String, Datum)>),
    Record(Vec<(&'static str, Datum)>),
}
