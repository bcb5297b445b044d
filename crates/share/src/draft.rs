//! A project as the browser stores it.

use api::{File, Snapshot};
use serde::{Deserialize, Serialize};

use super::{Unreadable, VERSION, Versioned, from_versioned, to_json};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub snapshot: Snapshot,
    /// Files that were deleted or replaced, and can be recovered.
    pub bin: Vec<File>,
    /// When it was last edited, in milliseconds since 1970.
    pub edited: u64,
    /// New for each save, so that a tab can tell whether another has saved since.
    pub revision: String,
    /// The revision that the tab which saved this one had opened.
    pub base: String,
}

impl Draft {
    pub fn to_json(&self) -> String {
        to_json(&Versioned { version: VERSION, content: self })
    }

    /// Two versions of one draft as one. The later keeps its files, and the other's can be recovered.
    pub fn merge(self, other: Draft) -> Draft {
        let (mut later, earlier) = if other.edited > self.edited { (other, self) } else { (self, other) };
        for file in earlier.bin.into_iter().chain(earlier.snapshot.files) {
            if !later.snapshot.files.contains(&file) && !later.bin.contains(&file) {
                later.bin.push(file);
            }
        }
        later
    }

    pub fn from_json(json: &str) -> Result<Draft, Unreadable> {
        let draft: Draft = from_versioned(json.as_bytes())?;
        if draft.snapshot.files.is_empty() { Err(Unreadable::Damaged) } else { Ok(draft) }
    }
}
