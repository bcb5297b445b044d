//! Reads the files that the person picks or drops.

use api::order;
use api::{Exercise, ExportRequest, Exported, File, FileKind, MAX_PROJECT_BYTES, Snapshot, check_names};
use gloo::file::futures::read_as_bytes;
use share::{Backup, MANIFEST, MAX_ARCHIVE_BYTES, MAX_UNPACKED_BYTES};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::DataTransfer;

use crate::analysis::Inquiry;
use crate::intent::{Edit, Filing, Intent, Send};
use crate::playground::Notice;
use crate::workers::ExportWorker;

#[derive(Debug, thiserror::Error)]
enum UploadError {
    #[error("`{0}` is over 32 MB, which is the limit for a zip.")]
    LargeZip(String),
    #[error("`{0}` is over 32 MB, which is the limit for a log in the page. `colloquy conform` has none.")]
    LargeLog(String),
    #[error("`{0}` is a log. Open its project first, and then the log by itself.")]
    LogAmongFiles(String),
    #[error("`{0}` is a whole project. Open it by itself.")]
    ZipAmongFiles(String),
    #[error("`{0}` is not a project file or a zip, so nothing was opened. {hint}", hint = FileKind::HINT)]
    UnknownKind(String),
    #[error("Open `exercise.md` together with its project's files.")]
    ExerciseAlone,
    #[error("That is more than 2 MB of text, which is the limit for a project.")]
    LargeProject,
    #[error("`{0}` cannot be read.")]
    Unreadable(String),
    #[error(transparent)]
    File(#[from] api::FileError),
    #[error(transparent)]
    Zip(#[from] api::ExportError),
    #[error(transparent)]
    Folder(#[from] api::ZipError),
    #[error(transparent)]
    Backup(#[from] share::BackupError),
    #[error("`{0}` cannot be read, or holds more than 2,000 files.")]
    UnreadableFolder(String),
}

#[wasm_bindgen(js_namespace = Colloquy)]
extern "C" {
    /// `web/ts/folder.ts`.
    type Folder;

    #[wasm_bindgen(js_name = droppedFolder)]
    fn dropped_folder(transfer: &DataTransfer) -> Option<Folder>;
    #[wasm_bindgen(method, getter)]
    fn name(this: &Folder) -> String;
    #[wasm_bindgen(method, getter)]
    fn files(this: &Folder) -> js_sys::Promise;
}

type Picked = [gloo::file::File];

/// A folder opens as its zip would.
pub fn open_dropped(transfer: &DataTransfer, send: &Send) {
    let Some(folder) = dropped_folder(transfer) else { return open(transfer.files(), send) };
    tell(send, async move {
        let files = JsFuture::from(folder.files()).await.map_err(|_| UploadError::UnreadableFolder(folder.name()))?;
        let files = js_sys::Array::from(&files).iter().map(|file| web_sys::File::from(file).into()).collect::<Vec<_>>();
        read_folder(&files, &folder.name()).await
    });
}

/// A zip, or files with a protocol among them, become a new project. A log is checked. Any others join the one that is open.
pub fn open(files: Option<web_sys::FileList>, send: &Send) {
    if let Some(files) = files.filter(|files| files.length() > 0).map(gloo::file::FileList::from) {
        tell(send, async move { read(&files).await });
    }
}

fn tell(send: &Send, reading: impl Future<Output = Result<Intent, UploadError>> + 'static) {
    let send = send.clone();
    yew::platform::spawn_local(async move {
        send.emit(reading.await.unwrap_or_else(|error| Intent::Tell(Notice::of(error))))
    });
}

async fn read_folder(picked: &Picked, name: &str) -> Result<Intent, UploadError> {
    let belongs = share::is_in_project(&Vec::from_iter(picked.iter().map(gloo::file::File::name)));
    let wanted = || picked.iter().filter(|file| belongs(&file.name()));
    if wanted().map(|file| file.size()).sum::<u64>() > MAX_UNPACKED_BYTES as u64 {
        return Err(UploadError::LargeProject);
    }
    let mut entries = Vec::new();
    for file in wanted() {
        entries.push((file.name(), bytes_of(file).await?));
    }
    Ok(start(share::read_folder(entries)?, name))
}

async fn read(picked: &Picked) -> Result<Intent, UploadError> {
    let names: Vec<_> = picked.iter().map(gloo::file::File::name).collect();
    let size: u64 = picked.iter().map(|file| file.size()).sum();
    match picked {
        [_, _, ..] if names.iter().any(|name| name == MANIFEST) => return read_folder(picked, "").await,
        [file] if file.name().ends_with(".json") && file.name() != MANIFEST && size <= MAX_ARCHIVE_BYTES as u64 => {
            return Ok(Filing::TakeBackup(Backup::from_json(&bytes_of(file).await?)?).into());
        }
        _ => {}
    }
    if let Some(name) = names.iter().find(|name| is_log(name)) {
        return match picked {
            [_] if size > MAX_ARCHIVE_BYTES as u64 => Err(UploadError::LargeLog(name.clone())),
            [log] => Ok(Inquiry::Conform(name.clone(), bytes_of(log).await?).into()),
            _ => Err(UploadError::LogAmongFiles(name.clone())),
        };
    }
    if let Some(name) = names.iter().find(|name| name.to_ascii_lowercase().ends_with(".zip")) {
        return match picked {
            [_] if size > MAX_ARCHIVE_BYTES as u64 => Err(UploadError::LargeZip(name.clone())),
            [archive] => match ExportWorker::ask(&ExportRequest::Unzip(bytes_of(archive).await?)).await? {
                Exported::Project(snapshot) => Ok(start(*snapshot, name)),
                Exported::Course(link) => Ok(Filing::Follow(link).into()),
                Exported::File(_) => unreachable!("a zip unpacks to a project"),
            },
            _ => Err(UploadError::ZipAmongFiles(name.clone())),
        };
    }
    if let Some(name) = names.iter().find(|name| FileKind::of(name).is_none() && !Exercise::is_file_name(name)) {
        return Err(UploadError::UnknownKind(name.clone()));
    }
    let (sheets, sources): (Vec<_>, Vec<_>) =
        names.iter().map(String::as_str).partition(|it| Exercise::is_file_name(it));
    if !sheets.is_empty() && !sources.iter().any(|name| FileKind::is_protocol(name)) {
        return Err(UploadError::ExerciseAlone);
    }
    check_names(sources)?;
    if size > MAX_PROJECT_BYTES as u64 {
        return Err(UploadError::LargeProject);
    }
    let mut files = Vec::new();
    for file in picked {
        files.push(File::from_bytes(file.name(), bytes_of(file).await?)?);
    }
    order::sort_by(&mut files, |a, b| a.name.cmp(&b.name));
    Ok(match names.iter().find(|name| FileKind::is_protocol(name)) {
        Some(protocol) => start(Snapshot::of_sources(files), protocol),
        None => Edit::Include(files).into(),
    })
}

fn is_log(name: &str) -> bool {
    [".jsonl", ".ndjson", ".csv", ".tsv", ".log"].iter().any(|ending| name.to_ascii_lowercase().ends_with(ending))
}

async fn bytes_of(file: &gloo::file::File) -> Result<Vec<u8>, UploadError> {
    read_as_bytes(file).await.map_err(|_| UploadError::Unreadable(file.name()))
}

fn start(mut snapshot: Snapshot, file_name: &str) -> Intent {
    if snapshot.title.is_empty() {
        snapshot.title = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem).into();
    }
    Filing::Start(snapshot.into()).into()
}
