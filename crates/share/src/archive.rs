//! A snapshot as a zip: its files as they are, and the rest beside them.

use std::io::{Cursor, Read, Write};

use api::{Snapshot, ZipError};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{MANIFEST, MAX_UNPACKED_BYTES, Manifest, is_in_project, read_folder};

/// A zip may also hold things that we do not read, such as a course's slides.
pub const MAX_ARCHIVE_BYTES: usize = 32 * 1024 * 1024;

pub fn zip(snapshot: &Snapshot) -> Result<Vec<u8>, ZipError> {
    let (manifest, sources) = (Manifest::write(snapshot), snapshot.sources());
    let write = || -> ZipResult<_> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, text) in sources.iter().map(|file| (&*file.name, &file.text)).chain([(MANIFEST, &manifest)]) {
            writer.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Deflated))?;
            writer.write_all(text.as_bytes())?;
        }
        Ok(writer.finish()?.into_inner())
    };
    write().map_err(|error| ZipError::Unwritable(error.to_string()))
}

/// Reads our own zips, and a folder of project files that any program has zipped.
pub fn unzip(bytes: &[u8]) -> Result<Snapshot, ZipError> {
    read_folder(read_entries(bytes)?)
}

/// The project's files, the exercise's text and the manifest, without their folders.
fn read_entries(bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>, ZipError> {
    let unreadable = |error: &dyn std::error::Error| ZipError::Unreadable(error.to_string());
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| ZipError::NotAZip)?;
    let (mut entries, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    let name_at = |index| {
        let path = archive.name_for_index(index).and_then(Result::ok).unwrap_or_default();
        path.rsplit(['/', '\\']).next().unwrap_or_default().to_owned()
    };
    let names = Vec::from_iter((0..archive.len()).map(name_at));
    let belongs = is_in_project(&names);
    for (index, name) in names.iter().enumerate().filter(|(_, name)| belongs(name)) {
        let (name, mut content) = (name.clone(), Vec::new());
        let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
        entry.take(room as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(&error))?;
        room = room.checked_sub(content.len()).ok_or(ZipError::TooLarge)?;
        entries.push((name, content));
    }
    Ok(entries)
}
