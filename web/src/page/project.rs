//! The files that the person is editing.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use engine::{File, FileKind, Options};

/// A file in the editor. The editor keeps a history for each id, so text from anywhere else needs a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub id: u32,
    pub file: Rc<File>,
}

impl Document {
    fn new(file: File) -> Document {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Document { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), file: file.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// Never empty.
    documents: Vec<Document>,
    active: usize,
    pub options: Options,
}

impl Project {
    pub fn new(files: Vec<File>) -> Project {
        Project { documents: files.into_iter().map(Document::new).collect(), active: 0, options: Options::default() }
    }

    pub fn documents(&self) -> &[Document] {
        &self.documents
    }

    pub fn files(&self) -> Vec<File> {
        self.documents.iter().map(|document| File::clone(&document.file)).collect()
    }

    pub fn has_files(&self, files: &[File]) -> bool {
        self.documents.iter().map(|document| &*document.file).eq(files)
    }

    /// The position of the file in the editor.
    pub fn active(&self) -> usize {
        self.active
    }

    pub fn document(&self) -> &Document {
        &self.documents[self.active]
    }

    pub fn select(&mut self, position: usize) {
        self.active = position.min(self.documents.len() - 1);
    }

    pub fn write(&mut self, id: u32, text: String) {
        if let Some(document) = self.documents.iter_mut().find(|document| document.id == id) {
            document.file = File { name: document.file.name.clone(), text }.into();
        }
    }

    /// Why a new file, or the one at `renamed`, cannot have this name.
    pub fn objection(&self, name: &str, renamed: Option<usize>) -> Option<String> {
        if FileKind::of(name).is_none() {
            Some(FileKind::HINT.into())
        } else if name.contains(['/', '\\']) {
            Some("A file's name cannot hold a slash.".into())
        } else {
            let twin = self.documents.iter().position(|other| other.file.name.eq_ignore_ascii_case(name));
            twin.filter(|twin| Some(*twin) != renamed).map(|_| format!("There is already a file called `{name}`."))
        }
    }

    pub fn add(&mut self, name: String) {
        self.insert(self.documents.len(), Document::new(File { name, text: String::new() }));
    }

    pub fn insert(&mut self, position: usize, document: Document) {
        self.active = position.min(self.documents.len());
        self.documents.insert(self.active, document);
    }

    pub fn rename(&mut self, name: String) {
        Rc::make_mut(&mut self.documents[self.active].file).name = name;
    }

    /// Takes out the active file, unless it is the only one.
    pub fn remove(&mut self) -> Option<(usize, Document)> {
        let removed = (self.documents.len() > 1).then(|| (self.active, self.documents.remove(self.active)));
        self.select(self.active);
        removed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(names: &[&str]) -> Project {
        Project::new(names.iter().map(|name| File { name: (*name).into(), text: String::new() }).collect())
    }

    #[test]
    fn a_name_needs_a_kind_and_no_twin() {
        let project = project(&["a.lcc", "b.scenario"]);
        assert_eq!(project.objection("c.lcc", None), None);
        assert_eq!(project.objection("A.lcc", Some(0)), None);
        assert_eq!(project.objection("notes.txt", None).as_deref(), Some(FileKind::HINT));
        assert!(project.objection("A.LCC", Some(1)).is_some_and(|objection| objection.contains("already")));
        assert!(project.objection("../c.lcc", None).is_some_and(|objection| objection.contains("slash")));
    }

    #[test]
    fn the_last_file_stays() {
        let mut project = project(&["a.lcc", "b.lcc"]);
        project.select(1);
        assert!(project.remove().is_some());
        assert_eq!(project.remove(), None);
        assert_eq!(project.document().file.name, "a.lcc");
    }
}
