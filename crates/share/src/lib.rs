//! What people keep and pass on: links, zips, drafts and backups. `docs/formats.md` gives each format.

mod archive;
mod backup;
mod course;
mod draft;
mod examples;
mod folder;
mod letters;
mod link;

use api::Moment;
use serde::{Deserialize, Serialize};

pub use archive::{MAX_ARCHIVE_BYTES, read_entry, unzip, unzip_material, zip, zip_entries, zip_paths};
pub use backup::{Backup, BackupError};
pub use course::{course_paths, folder_of, read_course};
pub use draft::Draft;
pub use examples::Example;
pub use folder::{MANIFEST, Manifest, is_in_project, read_folder};
pub use link::{
    LinkError, SAFE_LINK_LENGTH, checksum, read_link, read_link_with, read_material_link, write_link, write_link_with,
    write_material_link, write_run_link,
};

/// The version of links, zips, drafts and backups alike.
const VERSION: u32 = 1;
pub const MAX_UNPACKED_BYTES: usize = 4 * 1024 * 1024;

/// As a history entry keeps it.
pub fn write_moment(moment: &Moment) -> String {
    to_json(&Versioned { version: VERSION, content: moment })
}

pub fn read_moment(json: &str) -> Option<Moment> {
    from_versioned(json.as_bytes()).ok()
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
