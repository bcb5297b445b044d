//! Reads the files that the person picks or drops.

use colloquy_web::{Delivery, Errand};
use engine::share::{Exercise, MAX_ARCHIVE_BYTES, Snapshot};
use engine::{File, FileKind, MAX_PROJECT_BYTES, check_names};
use gloo::file::FileList;
use gloo::file::futures::read_as_bytes;

use crate::intent::{Edit, Filing, Intent, Send};
use crate::playground::Notice;
use crate::workers::Clerk;

/// A zip, or files with a protocol among them, become a new project. Any others join the one that is open.
pub fn open(files: Option<web_sys::FileList>, send: &Send) {
    let Some((files, send)) = files.filter(|files| files.length() > 0).map(|files| (files.into(), send.clone())) else {
        return;
    };
    yew::platform::spawn_local(async move {
        send.emit(read(files).await.unwrap_or_else(|message| Intent::Tell(Notice::Said(message))));
    });
}

async fn read(picked: FileList) -> Result<Intent, String> {
    let names: Vec<_> = picked.iter().map(gloo::file::File::name).collect();
    let size: u64 = picked.iter().map(|file| file.size()).sum();
    if let Some(name) = names.iter().find(|name| name.to_ascii_lowercase().ends_with(".zip")) {
        return match &picked[..] {
            [_] if size > MAX_ARCHIVE_BYTES as u64 => {
                Err(format!("`{name}` is over 32 MB, which is the limit for a zip."))
            }
            [archive] => match Clerk::ask(&Errand::Unzip(bytes_of(archive).await?.into())).await? {
                Delivery::Project(snapshot) => Ok(start(*snapshot, name)),
                Delivery::File(_) => unreachable!("a zip unpacks to a project"),
            },
            _ => Err(format!("`{name}` is a whole project. Open it by itself.")),
        };
    }
    if let Some(name) = names.iter().find(|name| FileKind::of(name).is_none() && !Exercise::is_file_name(name)) {
        return Err(format!("`{name}` is not a project file or a zip, so nothing was opened. {}", FileKind::HINT));
    }
    let (sheets, sources): (Vec<_>, Vec<_>) =
        names.iter().map(String::as_str).partition(|it| Exercise::is_file_name(it));
    if !sheets.is_empty() && !sources.iter().any(|name| FileKind::is_protocol(name)) {
        return Err("Open `exercise.md` together with its project's files.".into());
    }
    check_names(sources)?;
    if size > MAX_PROJECT_BYTES as u64 {
        return Err("That is more than 2 MB of text, which is the limit for a project.".into());
    }
    let mut files = Vec::new();
    for file in picked.iter() {
        files.push(File::from_bytes(file.name(), bytes_of(file).await?)?);
    }
    files.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(match names.iter().find(|name| FileKind::is_protocol(name)) {
        Some(protocol) => start(Snapshot::of_sources(files), protocol),
        None => Edit::Include(files).into(),
    })
}

async fn bytes_of(file: &gloo::file::File) -> Result<Vec<u8>, String> {
    read_as_bytes(file).await.map_err(|_| format!("`{}` cannot be read.", file.name()))
}

fn start(mut snapshot: Snapshot, file_name: &str) -> Intent {
    if snapshot.title.is_empty() {
        snapshot.title = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).into();
    }
    Filing::Start(snapshot.into()).into()
}
