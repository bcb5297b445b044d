//! The projects in `examples/`, compiled in. Links name them, so none may go or change what it does.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use crate::{File, FileKind};

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../examples");

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Example {
    /// Its folder, and what follows `#example=` in its address.
    pub name: String,
    pub title: String,
    pub about: String,
    pub credit: String,
}

impl Example {
    /// In the menu's order. A first visit opens the first.
    pub fn all() -> &'static [Example] {
        static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
            serde_json::from_slice(include_bytes!("../../../examples/index.json")).expect("the index is well formed")
        });
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Example> {
        Example::all().iter().find(|example| example.name == name)
    }

    /// The protocol comes first.
    pub fn files(&self) -> Vec<File> {
        let read = |file: &include_dir::File| {
            Some(File { name: file.path().file_name()?.to_str()?.into(), text: file.contents_utf8()?.into() })
        };
        let mut files: Vec<_> = FOLDER.get_dir(&self.name).into_iter().flat_map(Dir::files).filter_map(read).collect();
        files.sort_by_key(|file| !FileKind::is_protocol(&file.name));
        files
    }
}
