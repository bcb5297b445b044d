//! A snapshot as a zip: its files as they are, and the rest beside them.

use std::io::{Cursor, Read, Write};

use api::{Exercise, File, FileKind, Snapshot, ZipError};
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{MAX_UNPACKED_BYTES, Unreadable, VERSION, Versioned, from_versioned, to_json};

/// A zip may also hold things that we do not read, such as a course's slides.
pub const MAX_ARCHIVE_BYTES: usize = 32 * 1024 * 1024;
/// The snapshot, with each file's text left empty.
const MANIFEST: &str = "colloquy.json";

pub fn zip(snapshot: &Snapshot) -> Result<Vec<u8>, ZipError> {
    let names = snapshot.files.iter().map(|file| File { name: file.name.clone(), text: String::new() }).collect();
    let exercise = snapshot.exercise.clone().map(|exercise| Exercise { text: String::new(), ..exercise });
    let manifest =
        to_json(&Versioned { version: VERSION, content: &Snapshot { files: names, exercise, ..snapshot.clone() } });
    let sources = snapshot.sources();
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
    let (mut files, mut manifest) = (Vec::new(), None);
    for (name, bytes) in read_entries(bytes)? {
        if name == MANIFEST {
            manifest = Some(from_versioned::<Snapshot>(&bytes).map_err(|why| match why {
                Unreadable::Damaged => ZipError::DamagedManifest,
                Unreadable::Newer => ZipError::Newer,
            })?);
        } else {
            files.push(File::from_bytes(name, bytes)?);
        }
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    let mut snapshot = Snapshot::of_sources(files).admit()?;
    let Some(manifest) = manifest else { return Ok(snapshot) };
    // The order of files is that of the cast and of the script, and other programs do not keep it.
    let place = |file: &File| manifest.files.iter().position(|listed| listed.name == file.name).unwrap_or(usize::MAX);
    snapshot.files.sort_by_cached_key(place);
    let listed = manifest.exercise.clone().unwrap_or_default();
    let exercise = snapshot.exercise.map(|Exercise { text, .. }| Exercise { text, ..listed });
    Ok(Snapshot { files: snapshot.files, exercise, ..manifest }.admit()?)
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
    // A zip of our own holds only what was in its project.
    let is_ours = names.iter().any(|name| name == MANIFEST);
    let belongs = FileKind::in_folder(names.iter().map(String::as_str).filter(|_| !is_ours));
    for (index, name) in
        names.iter().enumerate().filter(|(_, name)| belongs(name) || *name == MANIFEST || Exercise::is_file_name(name))
    {
        let (name, mut content) = (name.clone(), Vec::new());
        let entry = archive.by_index(index).map_err(|error| unreadable(&error))?;
        entry.take(room as u64 + 1).read_to_end(&mut content).map_err(|error| unreadable(&error))?;
        room = room.checked_sub(content.len()).ok_or(ZipError::TooLarge)?;
        entries.push((name, content));
    }
    Ok(entries)
}
