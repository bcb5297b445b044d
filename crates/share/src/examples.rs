//! The projects in `examples/`, compiled in. Links name them, so none may go or change what it does.
//!
//! The page fetches an example's files when it needs them. So that it does not hold them all, it must call nothing that
//! reads `FOLDER`.

use std::sync::LazyLock;

use api::{File, FileKind, Snapshot};
use include_dir::{Dir, include_dir};
use serde::Deserialize;
use syntax::order;

static FOLDER: Dir = include_dir!("$EXAMPLES");

#[derive(Debug, PartialEq, Eq, Deserialize)]
pub struct Example {
    /// Its folder, and what follows `#example=` in its address.
    pub name: String,
    pub title: String,
    pub about: String,
    pub credit: String,
    pub languages: Vec<String>,
    pub topics: Vec<String>,
    /// Whether it is among those that the gallery opens on, each with a picture.
    #[serde(default)]
    pub featured: bool,
}

impl Example {
    /// The examples, in the menu's order. A first visit opens the first.
    pub fn all() -> &'static [Example] {
        static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
            serde_json::from_slice(include_bytes!(concat!(env!("EXAMPLES"), "/index.json")))
                .expect("the index is well formed")
        });
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Example> {
        Example::all().iter().find(|example| example.name == name)
    }

    /// Whether each of the words is somewhere in what is said of it.
    pub fn mentions(&self, words: &str) -> bool {
        let texts = [&self.name, &self.title, &self.about, &self.credit].into_iter();
        let said = Vec::from_iter(texts.chain(&self.topics).chain(&self.languages).map(String::as_str))
            .join(" ")
            .to_lowercase();
        words.to_lowercase().replace('’', "'").split_whitespace().all(|word| said.contains(word))
    }

    /// Its project, given its files in the order of their names.
    pub fn with_files(&self, mut files: Vec<File>) -> Snapshot {
        order::sort_by_key(&mut files, |file| !FileKind::is_protocol(&file.name));
        Snapshot { title: self.title.clone(), example: Some(self.name.clone()), ..Snapshot::of_files(files) }
    }

    pub fn snapshot(&self) -> Snapshot {
        let read = |file: &include_dir::File| {
            Some(File { name: file.path().file_name()?.to_str()?.into(), text: file.contents_utf8()?.into() })
        };
        self.with_files(FOLDER.get_dir(&self.name).into_iter().flat_map(Dir::files).filter_map(read).collect())
    }

    /// The protocol comes first.
    pub fn files(&self) -> Vec<File> {
        self.snapshot().files
    }
}

#[test]
fn the_index_names_the_languages_of_each_example() {
    let all = [(FileKind::Lcc, "LCC"), (FileKind::Acl, "ACL"), (FileKind::Institution, "Institution")];
    for example in Example::all() {
        let used = all.iter().filter(|(kind, _)| api::has_text_of(&example.files(), *kind));
        assert_eq!(Vec::from_iter(used.map(|(_, name)| *name)), example.languages, "{}", example.name);
    }
}
