//! The projects in `examples/`, compiled into the page.

use std::rc::Rc;

use engine::{File, FileKind};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use wasm_bindgen::UnwrapThrowExt;

static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/../examples");

#[derive(Deserialize, PartialEq)]
pub struct Example {
    /// Its folder, and what follows `#example=` in its address.
    pub name: String,
    pub title: String,
    pub about: String,
    pub credit: String,
}

/// In the menu's order. A first visit opens the first.
pub fn all() -> Rc<[Example]> {
    let index = js_sys::JSON::parse(include_str!("../../../examples/index.json")).unwrap_throw();
    serde_wasm_bindgen::from_value::<Vec<Example>>(index).unwrap_throw().into()
}

/// The example that an address's fragment asks for.
pub fn named_in(fragment: &str) -> Option<&str> {
    fragment.trim_start_matches('#').split('&').find_map(|pair| pair.strip_prefix("example="))
}

impl Example {
    pub fn address(&self) -> String {
        format!("#example={}", self.name)
    }

    /// The protocol comes first.
    pub fn files(&self) -> Vec<File> {
        let read = |file: &include_dir::File| {
            Some(File { name: file.path().file_name()?.to_str()?.into(), text: file.contents_utf8()?.into() })
        };
        let mut files: Vec<_> = FOLDER.get_dir(&self.name).into_iter().flat_map(Dir::files).filter_map(read).collect();
        files.sort_by_key(|file| matches!(FileKind::of(&file.name), Some(FileKind::Scenario | FileKind::Script)));
        files
    }
}
