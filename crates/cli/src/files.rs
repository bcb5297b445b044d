//! Reads a project from disk.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use engine::{File, FileKind, MAX_PROJECT_BYTES};

pub(crate) fn read(paths: &[PathBuf]) -> Result<Vec<File>, String> {
    let (mut files, mut seen) = (Vec::new(), Vec::new());
    for path in paths {
        for path in if path.is_dir() { project_files(path)? } else { vec![path.clone()] } {
            // A file that is named twice, or named beside its folder, is still one file.
            let identity = path.canonicalize().map_err(|error| unreadable(&path, &error))?;
            if !seen.contains(&identity) {
                seen.push(identity);
                files.push(read_file(&path)?);
            }
        }
    }
    Ok(files)
}

fn project_files(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let entries = fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| unreadable(folder, &error))?;
    paths.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        // Editors and macOS leave hidden files with a project file's extension.
        !name.starts_with('.') && FileKind::of(&name).is_some() && path.is_file()
    });
    paths.sort();
    if paths.is_empty() {
        Err(format!("{} holds no project file. {}", folder.display(), FileKind::HINT))
    } else {
        Ok(paths)
    }
}

fn read_file(path: &Path) -> Result<File, String> {
    let name = path.display().to_string();
    if FileKind::of(&name).is_none() {
        return Err(format!("{name} is not a project file. {}", FileKind::HINT));
    }
    // Enough past the limit for the engine to refuse it, however large the file is.
    let (mut bytes, enough) = (Vec::new(), 2 * MAX_PROJECT_BYTES);
    let read = fs::File::open(path).and_then(|file| file.take(enough as u64).read_to_end(&mut bytes));
    read.map_err(|error| unreadable(path, &error))?;
    let text = match String::from_utf8(bytes) {
        Ok(text) => text,
        Err(error) if error.as_bytes().len() == enough => String::from_utf8_lossy(error.as_bytes()).into(),
        Err(error) => {
            let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|byte| *byte == b'\n').count();
            return Err(format!("{name}:{line}: this is not UTF-8 text. Save the file with the encoding UTF-8."));
        }
    };
    Ok(File { name, text: text.trim_start_matches('\u{feff}').into() })
}

fn unreadable(path: &Path, error: &io::Error) -> String {
    format!("cannot read {}: {error}", path.display())
}
