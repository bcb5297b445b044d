//! The files that the person is editing.

use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use api::editor_text::{Units, from_editor};
use api::{File, Options, Span, check_names};

/// A file in the editor. The editor keeps a history for each id, so another file needs a new one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    pub id: u32,
    /// How often the page, and not the editor, has changed its text.
    pub revision: u32,
    pub file: Rc<File>,
    /// The lines at which Play pauses, as ranges of the editor's units.
    breakpoints: Vec<(usize, usize)>,
}

impl Document {
    fn new(file: File) -> Document {
        static NEXT_ID: AtomicU32 = AtomicU32::new(0);
        Document {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            revision: 0,
            file: file.into(),
            breakpoints: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// There is always at least one document.
    documents: Vec<Document>,
    active: usize,
    /// The files of the example, the exercise or the embed that it began as, if it did.
    pub originals: Rc<[File]>,
    /// What was deleted or replaced, and where it stood. Nothing leaves but by being brought back.
    bin: Vec<(usize, Document)>,
    pub options: Options,
}

impl Project {
    pub fn new(files: Vec<File>, bin: Vec<File>, originals: Vec<File>) -> Project {
        let documents = files.into_iter().map(Document::new).collect();
        let bin = bin.into_iter().map(|file| (usize::MAX, Document::new(file))).collect();
        Project { documents, active: 0, originals: originals.into(), bin, options: Options::default() }
    }

    pub fn has_left_originals(&self) -> bool {
        !self.originals.is_empty() && !self.has_files(&self.originals)
    }

    pub fn binned(&self) -> impl Iterator<Item = &Document> {
        self.bin.iter().map(|(_, document)| document)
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
            document.file =
                File { name: document.file.name.clone(), text: from_editor(text, &document.file.text) }.into();
        }
    }

    /// Changes a file's text as if the person had.
    pub fn rewrite(&mut self, position: usize, text: String) {
        if let Some(document) = self.documents.get_mut(position).filter(|document| document.file.text != text) {
            document.revision += 1;
            Rc::make_mut(&mut document.file).text = text;
        }
    }

    pub fn set_breakpoints(&mut self, id: u32, lines: Vec<(usize, usize)>) {
        if let Some(document) = self.documents.iter_mut().find(|document| document.id == id) {
            document.breakpoints = lines;
        }
    }

    pub fn has_breakpoint_in(&self, span: Span) -> bool {
        let document = self.documents.get(span.file.0 as usize).filter(|document| !document.breakpoints.is_empty());
        document.is_some_and(|Document { file, breakpoints, .. }| {
            let (from, to) = Units::of_file(&file.text).range(span);
            breakpoints.iter().any(|(start, end)| from <= *end && *start < to)
        })
    }

    /// Why a new file, or the one at `renamed`, cannot have this name.
    pub fn objection(&self, name: &str, renamed: Option<usize>) -> Option<String> {
        let others = self.documents.iter().enumerate().filter(|(position, _)| Some(*position) != renamed);
        check_names(others.map(|(_, document)| &*document.file.name).chain([name])).err().map(|error| error.to_string())
    }

    pub fn add(&mut self, name: String) {
        self.insert(self.documents.len(), Document::new(File { name, text: String::new() }));
    }

    fn insert(&mut self, position: usize, document: Document) {
        self.active = position.min(self.documents.len());
        self.documents.insert(self.active, document);
    }

    pub fn rename(&mut self, name: String) {
        Rc::make_mut(&mut self.documents[self.active].file).name = name;
    }

    /// Moves the active file to the bin, unless it is the only one.
    pub fn delete(&mut self) {
        if self.documents.len() > 1 {
            self.bin.push((self.active, self.documents.remove(self.active)));
            self.select(self.active);
        }
    }

    /// Goes back to the originals. The files that differ go to the bin.
    pub fn restore(&mut self) {
        let fresh = self.originals.iter().cloned().map(Document::new).collect();
        for (position, document) in std::mem::replace(&mut self.documents, fresh).into_iter().enumerate() {
            self.displace(position, document);
        }
        self.select(self.active);
    }

    /// Takes a file out of the bin, in place of any of its name.
    pub fn bring_back(&mut self, id: u32) {
        let Some(found) = self.binned().position(|document| document.id == id) else { return };
        let (position, document) = self.bin.remove(found);
        self.replace(position, document);
    }

    /// Lets another version's files be recovered, where they differ from all that is here.
    pub fn keep_in_bin(&mut self, files: impl IntoIterator<Item = File>) {
        for file in files {
            if self.documents.iter().chain(self.binned()).all(|document| *document.file != file) {
                self.displace(usize::MAX, Document::new(file));
            }
        }
    }

    /// Takes another tab's version in place, so that the editor keeps its history. False if the names differ.
    pub fn follow(&mut self, files: &[File], bin: &[File]) -> bool {
        let has_names = self.documents.iter().map(|it| &it.file.name).eq(files.iter().map(|it| &it.name));
        if has_names {
            files.iter().enumerate().for_each(|(position, file)| self.rewrite(position, file.text.clone()));
            self.bin.clear();
            self.keep_in_bin(bin.to_vec());
        }
        has_names
    }

    pub fn empty_bin(&mut self) {
        self.bin.clear();
    }

    pub fn include(&mut self, file: File) {
        match self.documents.iter().position(|document| *document.file == file) {
            Some(same) => self.select(same),
            None => self.replace(usize::MAX, Document::new(file)),
        }
    }

    fn replace(&mut self, mut position: usize, document: Document) {
        if let Some(twin) = self.position_of(&document.file.name) {
            let displaced = self.documents.remove(twin);
            self.displace(twin, displaced);
            position = twin;
        }
        self.insert(position, document);
    }

    fn displace(&mut self, position: usize, document: Document) {
        if !self.originals.contains(&document.file) {
            self.bin.push((position, document));
        }
    }

    fn position_of(&self, name: &str) -> Option<usize> {
        self.documents.iter().position(|document| document.file.name.to_lowercase() == name.to_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn project(names: &[&str]) -> Project {
        let files: Vec<_> = names.iter().map(|name| File { name: (*name).into(), text: String::new() }).collect();
        Project::new(files.clone(), Vec::new(), files)
    }

    #[test]
    fn a_name_needs_a_kind_and_no_twin() {
        let project = project(&["a.lcc", "b.scenario"]);
        assert_eq!(project.objection("c.lcc", None), None);
        assert_eq!(project.objection("A.lcc", Some(0)), None);
        assert!(project.objection("notes.txt", None).is_some_and(|objection| objection.contains("must end in")));
        assert!(project.objection("A.LCC", Some(1)).is_some_and(|objection| objection.contains("already")));
        assert!(project.objection("../c.lcc", None).is_some_and(|objection| objection.contains("slash")));
    }

    #[test]
    fn the_last_file_stays() {
        let mut project = project(&["a.lcc", "b.lcc"]);
        project.select(1);
        project.delete();
        project.delete();
        assert_eq!((project.documents().len(), &*project.document().file.name), (1, "a.lcc"));
    }

    #[test]
    fn bringing_a_file_back_loses_neither_version() {
        let mut project = project(&["a.lcc"]);
        project.write(project.document().id, "first".into());
        let first = project.document().id;
        project.restore();
        project.write(project.document().id, "second".into());
        project.bring_back(first);
        assert_eq!(project.document().file.text, "first");
        assert_eq!(Vec::from_iter(project.binned().map(|document| &*document.file.text)), ["second"]);
    }
}
