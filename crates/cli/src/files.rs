//! Reads a project on disk.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use api::course::{Course, Material};
use api::{Exercise, File, FileKind, MAX_PROJECT_BYTES, Snapshot};
use share::{
    MANIFEST, MAX_ARCHIVE_BYTES, MAX_UNPACKED_BYTES, Manifest, course_paths, is_in_project, read_material_link,
    unzip_material,
};

use crate::error::{Error, cannot};

pub(crate) fn read(paths: &[PathBuf]) -> Result<Vec<File>, Error> {
    find(paths)?.iter().map(|path| read_file(path)).collect()
}

/// A project as it would be shared: its files under their bare names, and its exercise if it has one.
pub(crate) fn read_shared(paths: &[PathBuf]) -> Result<Snapshot, Error> {
    let is_sheet = |path: &PathBuf| Exercise::is_file_name(&name_of(path));
    let (mut sheets, others): (Vec<_>, Vec<_>) = paths.iter().cloned().partition(is_sheet);
    for folder in others.iter().filter(|path| path.is_dir()) {
        sheets.extend(entries(folder)?.into_iter().filter(is_sheet));
    }
    let files = find(&others)?.into_iter().map(|path| Ok(File { name: name_of(&path), ..read_file(&path)? }));
    let sheet = sheets.first().map(|path| Ok(File { name: name_of(path), ..read_text(path)? }));
    let snapshot = Snapshot::of_sources(files.chain(sheet).collect::<Result<_, Error>>()?);
    Ok(match manifest_among(paths)? {
        Some(manifest) => manifest.complete(snapshot)?,
        None => snapshot,
    })
}

/// An unpacked zip has one. It counts if its folder is the whole project, or if it is named.
fn manifest_among(paths: &[PathBuf]) -> Result<Option<Manifest>, Error> {
    let path = match paths {
        [folder] if folder.is_dir() => Some(folder.join(MANIFEST)).filter(|path| path.exists()),
        _ => paths.iter().find(|path| name_of(path) == MANIFEST).cloned(),
    };
    path.map(|path| Ok(Manifest::read(&read_up_to(&path, MAX_UNPACKED_BYTES)?)?)).transpose()
}

fn put_in_order(files: &mut [PathBuf], manifest: Option<Manifest>) {
    manifest.inspect(|manifest| files.sort_by_key(|path| manifest.place_of(&name_of(path))));
}

/// A folder, a zip, or a file of text with a link in it.
pub(crate) fn read_whole(path: &Path) -> Result<Material, Error> {
    let name = name_of(path);
    if path.is_dir() {
        let project = || Ok(Material::Project(read_shared(&[path.into()])?.into()));
        read_course(path)?.map_or_else(project, |course| Ok(Material::Course(course)))
    } else if name.to_ascii_lowercase().ends_with(".zip") {
        match read_up_to(path, MAX_ARCHIVE_BYTES + 1)? {
            bytes if bytes.len() > MAX_ARCHIVE_BYTES => Err(Error::LargeZip),
            bytes => Ok(unzip_material(&bytes, &name[..name.len() - ".zip".len()])?),
        }
    } else if name.to_ascii_lowercase().ends_with(".txt") {
        read_link(&read_text(path)?.text)
    } else {
        path.metadata().map_err(unreadable(path))?;
        Err(Error::NotAProject(path.into()))
    }
}

pub(crate) fn read_link(link: &str) -> Result<Material, Error> {
    Ok(read_material_link(link, |example| Some(example.snapshot()))?)
}

/// None unless this is a folder with no project of its own, and with exercises in its folders.
pub(crate) fn read_course(folder: &Path) -> Result<Option<Course>, Error> {
    let own = if folder.is_dir() { entries(folder)? } else { Vec::new() };
    if own.iter().any(|path| FileKind::is_protocol(&name_of(path))) {
        return Ok(None);
    }
    let mut paths = Vec::from_iter(own.iter().map(|path| name_of(path)));
    for inner in own.iter().filter(|path| path.is_dir() && !name_of(path).starts_with('.')) {
        paths.extend(entries(inner)?.iter().map(|path| format!("{}/{}", name_of(inner), name_of(path))));
    }
    let Some(paths) = course_paths(&paths) else { return Ok(None) };
    let (mut found, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for path in paths {
        let bytes = read_up_to(&folder.join(&path), room + 1)?;
        room = room.checked_sub(bytes.len()).ok_or(Error::LargeCourse)?;
        found.push((path, bytes));
    }
    Ok(Some(share::read_course(&found, &name_of(&folder.canonicalize().map_err(unreadable(folder))?))?))
}

pub(crate) fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

pub(crate) fn entries(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(unreadable(folder))?;
    paths.sort();
    Ok(paths)
}

/// The files among the paths, and those in the folders.
pub(crate) fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let (mut files, mut seen) = (Vec::new(), Vec::new());
    for path in paths.iter().filter(|path| name_of(path) != MANIFEST) {
        for path in if path.is_dir() { project_files(path)? } else { vec![path.clone()] } {
            // A file that is named twice, or named beside its folder, is still one file.
            let identity = path.canonicalize().map_err(unreadable(&path))?;
            if !seen.contains(&identity) {
                seen.push(identity);
                files.push(path);
            }
        }
    }
    put_in_order(&mut files, manifest_among(paths)?);
    Ok(files)
}

fn project_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let mut paths = entries(folder)?;
    // What only looks like a file, such as a link that leads nowhere, stays in, so that reading it says why it cannot be.
    paths.retain(|path| !path.is_dir());
    if let Some(path) = paths.iter().find(|path| FileKind::is_typeset(&name_of(path))) {
        return Err(Error::Typeset(path.clone()));
    }
    let belongs = is_in_project(&Vec::from_iter(paths.iter().map(|path| name_of(path))));
    paths.retain(|path| belongs(&name_of(path)) && FileKind::of(&name_of(path)).is_some());
    put_in_order(&mut paths, manifest_among(&[folder.into()])?);
    if paths.is_empty() { Err(Error::NoProjectFile(folder.into())) } else { Ok(paths) }
}

pub(crate) fn read_file(path: &Path) -> Result<File, Error> {
    if FileKind::of(&path.display().to_string()).is_none() {
        return Err(Error::NotAProjectFile(path.into()));
    }
    read_text(path)
}

fn read_text(path: &Path) -> Result<File, Error> {
    // Enough past the limit for the engine to refuse it, however large the file is.
    const ENOUGH: usize = 2 * MAX_PROJECT_BYTES;
    match (path.display().to_string(), read_up_to(path, ENOUGH)?) {
        (name, bytes) if bytes.len() == ENOUGH => Ok(File { name, text: String::from_utf8_lossy(&bytes).into() }),
        (name, bytes) => Ok(File::from_bytes(name, bytes)?),
    }
}

pub(crate) fn read_up_to(path: &Path, most: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(most as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(unreadable(path))
}

fn unreadable(path: &Path) -> impl FnOnce(io::Error) -> Error {
    cannot(format!("read {}", path.display()))
}

/// Without their folders, as a link holds them.
pub(crate) fn bare(files: &[File]) -> Vec<File> {
    files.iter().map(|file| File { name: name_of(file.name.as_ref()), text: file.text.clone() }).collect()
}
