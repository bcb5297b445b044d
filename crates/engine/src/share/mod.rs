//! What people keep and pass on: links, zips and drafts. `docs/formats.md` gives each format.
//!
//! These types are those formats. A field may be added, with a default; none may change its name or meaning.

mod archive;
mod draft;
mod letters;
mod link;

pub use archive::{MAX_ARCHIVE_BYTES, unzip, zip};
pub use draft::Draft;
pub use link::{LinkError, SAFE_LINK_LENGTH, read_link, write_link};
use serde::{Deserialize, Serialize};

use crate::{Choice, Example, File, FileKind, Options, Setup, check_names};

/// Of every format here.
const VERSION: u32 = 1;
const MAX_UNPACKED_BYTES: usize = 4 * 1024 * 1024;
pub const LONGEST_TITLE: usize = 200;

/// A project at one moment of one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Snapshot {
    #[serde(skip_serializing_if = "is_default")]
    pub title: String,
    /// The example that it began as.
    #[serde(skip_serializing_if = "is_default")]
    pub example: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub files: Vec<File>,
    pub moment: Moment,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    #[serde(skip_serializing_if = "is_default")]
    pub options: Options,
    #[serde(skip_serializing_if = "is_default")]
    pub choices: Vec<Choice>,
    /// How many steps have been made.
    #[serde(skip_serializing_if = "is_default")]
    pub cursor: usize,
    #[serde(skip_serializing_if = "is_default")]
    pub view: ViewName,
    /// The position of the file in the editor.
    #[serde(skip_serializing_if = "is_default")]
    pub file: usize,
    /// Whether the run plays on from the cursor.
    #[serde(skip_serializing_if = "is_default")]
    pub plays: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ViewName {
    /// With no social state, the scenes or else the sequence.
    #[default]
    Social,
    WholeState,
    Sequence,
    Agents,
    Scenes,
}

impl Snapshot {
    /// Plays from the start, with the protocol in the editor.
    pub fn of_files(files: Vec<File>) -> Snapshot {
        let file = files.iter().position(|file| FileKind::is_protocol(&file.name)).unwrap_or(0);
        Snapshot { files, moment: Moment { file, plays: true, ..Moment::default() }, ..Snapshot::default() }
    }

    pub fn of_example(example: &Example) -> Snapshot {
        let (title, name) = (example.title.clone(), example.name.clone());
        Snapshot { title, example: Some(name), ..Snapshot::of_files(example.files()) }
    }

    pub fn setup(&self) -> Setup {
        Setup { files: self.files.clone(), options: self.moment.options, choices: self.moment.choices.clone() }
    }

    /// Makes safe to use what came from outside.
    fn admit(self) -> Result<Snapshot, String> {
        check_names(self.files.iter().map(|file| file.name.as_str()))?;
        Ok(Snapshot { title: self.title.chars().take(LONGEST_TITLE).collect(), ..self })
    }
}

impl Moment {
    pub fn to_json(&self) -> String {
        to_json(&Versioned { version: VERSION, content: self })
    }

    pub fn from_json(json: &str) -> Option<Moment> {
        from_versioned(json.as_bytes()).ok()
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    content: T,
}

/// Why stored JSON cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    Newer,
}

fn from_versioned<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T, Unreadable> {
    // The content waits until its version is known.
    let envelope = serde_json::from_slice::<Versioned<&serde_json::value::RawValue>>(json);
    match envelope.map_err(|_| Unreadable::Damaged)? {
        Versioned { version: VERSION, content } => {
            serde_json::from_slice(content.get().as_bytes()).map_err(|_| Unreadable::Damaged)
        }
        Versioned { version: 0, .. } => Err(Unreadable::Damaged),
        _ => Err(Unreadable::Newer),
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("plain data has a JSON form")
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
