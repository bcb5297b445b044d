//! `share` and `unshare`.

use std::io::{self, Read};
use std::path::Path;

use engine::share::{SAFE_LINK_LENGTH, Snapshot, read_link, write_link};
use engine::{File, MAX_PROJECT_BYTES, Options, Severity};

use crate::files;

pub(crate) fn share(mut files: Vec<File>, options: Options, base: Option<&str>) -> Result<String, String> {
    if files.iter().map(|file| file.text.len()).sum::<usize>() > MAX_PROJECT_BYTES {
        return Err("This project has more than 2 MB of text, which is the limit.".into());
    }
    for file in &mut files {
        file.name = Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy().into();
    }
    let mut snapshot = Snapshot::of_files(files);
    snapshot.moment.options = options;
    let base = base.and_then(|base| base.split('#').next()).unwrap_or_default();
    let link = format!("{base}{}", write_link(&snapshot).map_err(|error| error.to_string())?);
    if engine::check(&snapshot.files).iter().any(|problem| problem.severity == Severity::Error) {
        eprintln!("warning: the project has errors, which `colloquy check` lists.");
    }
    if link.len() > SAFE_LINK_LENGTH {
        eprintln!(
            "warning: the link has {} characters, and some programs cut one after {SAFE_LINK_LENGTH}.",
            link.len()
        );
    }
    Ok(link)
}

/// Gives the paths that it wrote, in the project's order.
pub(crate) fn unshare(mut link: String, folder: &Path, overwrites: bool) -> Result<Vec<String>, String> {
    // Any link that can be opened is shorter, even with line breaks in it.
    const ENOUGH: u64 = 16 * 1024 * 1024;
    if link == "-" {
        link =
            io::read_to_string(io::stdin().take(ENOUGH)).map_err(|error| format!("cannot read the link: {error}"))?;
    }
    let Snapshot { files, moment, .. } = read_link(&link).map_err(|error| error.to_string())?;
    let paths = files::write(&files, folder, overwrites)?;
    if !moment.choices.is_empty() || moment.options != Options::default() {
        eprintln!("note: the link also holds chosen moves or options, which are not in its files.");
    }
    Ok(paths)
}
