//! The projects in `examples/`, compiled in. Links name them, so none may go or change what it does.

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
    pub topics: Vec<String>,
}

impl Example {
    /// The examples, in the menu's order. A first visit opens the first.
    pub fn all() -> &'static [Example] {
        static ALL: LazyLock<Vec<Example>> = LazyLock::new(|| {
            serde_json::from_slice(FOLDER.get_file("index.json").map_or(&[], include_dir::File::contents))
                .expect("the index is well formed")
        });
        &ALL
    }

    pub fn named(name: &str) -> Option<&'static Example> {
        Example::all().iter().find(|example| example.name == name)
    }

    pub fn languages(&self) -> impl Iterator<Item = &'static str> {
        let kind_of = |file: &include_dir::File| FileKind::of(file.path().to_str()?);
        let kinds = Vec::from_iter(self.entries().filter_map(kind_of));
        let all = [(FileKind::Lcc, "LCC"), (FileKind::Acl, "ACL"), (FileKind::Institution, "Institution")];
        all.into_iter().filter(move |(kind, _)| kinds.contains(kind)).map(|(_, name)| name)
    }

    /// Whether each of the words is somewhere in what is said of it.
    pub fn mentions(&self, words: &str) -> bool {
        let texts = [&self.name, &self.title, &self.about, &self.credit].into_iter().chain(&self.topics);
        let said = Vec::from_iter(texts.map(String::as_str).chain(self.languages().map(|it| it as &str)))
            .join(" ")
            .to_lowercase();
        words.to_lowercase().replace('’', "'").split_whitespace().all(|word| said.contains(word))
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { title: self.title.clone(), example: Some(self.name.clone()), ..Snapshot::of_files(self.files()) }
    }

    /// The protocol comes first.
    pub fn files(&self) -> Vec<File> {
        let read = |file: &include_dir::File| {
            Some(File { name: file.path().file_name()?.to_str()?.into(), text: file.contents_utf8()?.into() })
        };
        let mut files: Vec<_> = self.entries().filter_map(read).collect();
        order::sort_by_key(&mut files, |file| !FileKind::is_protocol(&file.name));
        files
    }

    /// `Dir::get_dir` would compare the path of every file, and the gallery asks this of each example.
    fn entries(&self) -> impl Iterator<Item = &'static include_dir::File<'static>> {
        FOLDER.dirs().find(|folder| folder.path().as_os_str() == &*self.name).into_iter().flat_map(Dir::files)
    }
}
