//! All of a person's drafts and progress, as one file.

use serde::{Deserialize, Serialize};

use super::{Draft, Unreadable, VERSION, Versioned, from_versioned, to_json};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Backup {
    /// Each with its id.
    pub drafts: Vec<(String, Draft)>,
    /// The names of the lessons that have been passed.
    pub passed: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BackupError {
    #[error("This file is not a download of My projects, or it is damaged.")]
    Damaged,
    #[error("This file is from a newer release of Colloquy than this one.")]
    Newer,
}

impl Backup {
    pub const FILE_NAME: &str = "colloquy-projects.json";

    pub fn to_json(&self) -> String {
        to_json(&Versioned { version: VERSION, content: self })
    }

    pub fn from_json(json: &[u8]) -> Result<Backup, BackupError> {
        let backup: Backup = from_versioned(json)
            .map_err(|why| if why == Unreadable::Newer { BackupError::Newer } else { BackupError::Damaged })?;
        // Ids and names become keys in storage, and parts of addresses.
        let is_plain =
            |name: &String| !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-');
        let is_sound = |(id, draft): &(String, Draft)| is_plain(id) && draft.snapshot.clone().admit().is_ok();
        let is_sound = backup.drafts.iter().all(is_sound) && backup.passed.iter().all(is_plain);
        is_sound.then_some(backup).ok_or(BackupError::Damaged)
    }
}
