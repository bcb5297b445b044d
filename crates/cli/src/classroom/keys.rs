//! The secrets that let a host or a player come back to a game. They are kept where only this user can read them.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, cannot};

pub(super) fn path_of(name: &str) -> PathBuf {
    std::env::home_dir().unwrap_or_default().join(".colloquy").join(format!("{name}.key"))
}

pub(super) fn read<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    let bytes = fs::read(path).map_err(cannot(format!("read {}", path.display())))?;
    serde_json::from_slice(&bytes).map_err(|_| Error::WrongFile(path.into(), "the key to a game"))
}

pub(super) fn write(path: &Path, key: &impl Serialize) -> Result<(), Error> {
    let folder = path.parent().unwrap_or(path);
    let save = || {
        fs::create_dir_all(folder)?;
        // A temporary file is made for its owner alone.
        let file = tempfile::NamedTempFile::new_in(folder)?;
        serde_json::to_writer(&file, key)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    save().map_err(cannot(format!("write {}", path.display())))
}
