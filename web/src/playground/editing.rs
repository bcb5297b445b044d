//! Edits, and what the editor shows and asks for: problems, fixes and breakpoints.

use std::rc::Rc;

use api::{FileId, Fix, Param, Problem, Remedy, Span};

use super::{Notice, Playground, Reveal};
use crate::intent::Edit;

impl Playground {
    pub(super) fn edit(&mut self, edit: Edit) {
        self.edit_count += u32::from(!matches!(edit, Edit::Options(_)));
        match edit {
            Edit::Write { id, text } => self.project.write(id, text),
            Edit::Mend(fix) => self.mend(&fix),
            Edit::Remedy(remedy) => self.remedy(&remedy),
            Edit::Rewrite(files) => {
                files.into_iter().enumerate().for_each(|(position, file)| self.project.rewrite(position, file.text))
            }
            Edit::Add(name) => {
                self.project.add(name);
                self.reveal(Span::new(FileId(self.project.active() as u32), 0, 0), true);
            }
            Edit::Rename(name) => self.project.rename(name),
            Edit::Delete => self.project.delete(),
            Edit::Include(files) => files.into_iter().for_each(|file| self.project.include(file)),
            Edit::Restore => self.project.restore(),
            Edit::BringBack(id) => self.project.bring_back(id),
            Edit::EmptyBin => self.project.empty_bin(),
            Edit::SetParam { name, value } => self.set_param(&name, &value),
            Edit::Options(options) => self.project.options = options,
        }
        self.rerun();
    }

    /// Its place is known only while the text is as the engine last read it.
    fn set_param(&mut self, name: &str, value: &str) {
        let is_placed = self.project.has_files(self.conductor.files_checked());
        if let Some(Param { span, .. }) = self.params.iter().find(|param| param.name == name && is_placed) {
            let position = span.file.0 as usize;
            let mut text = self.project.documents()[position].file.text.clone();
            text.replace_range(span.range(), value);
            self.project.rewrite(position, text);
            self.analysis.set_params.insert(name.into());
        }
    }

    /// It is offered only while the text is the one that it was found in.
    fn remedy(&mut self, remedy: &Remedy) {
        let files = remedy.apply(&self.project.files());
        let Some((position, file)) = files.into_iter().enumerate().find(|(_, file)| file.name == remedy.file) else {
            return;
        };
        if position < self.project.documents().len() {
            self.project.rewrite(position, file.text);
        } else {
            self.project.include(file);
        }
        let start = remedy.replaces.start;
        self.reveal(Span::new(FileId(position as u32), start, start + remedy.text.trim_end().len()), false);
    }

    pub(super) fn rerun(&mut self) {
        self.show_trial(None);
        (self.chosen_span, self.claim) = (None, None);
        // A copy is made in the middle of typing, so word of it must outlast the next key.
        self.notice.take_if(|notice| !matches!(notice, Notice::Copied(_) | Notice::Binned));
        self.conductor.revise(self.project.files(), self.project.options);
    }

    pub(super) fn reveal(&mut self, span: Span, takes_focus: bool) {
        self.shows_source = true;
        self.project.select(span.file.0 as usize);
        self.reveal = Some(Reveal { serial: self.reveal.map_or(0, |last| last.serial + 1), span, takes_focus });
    }

    pub fn is_check_current(&self) -> bool {
        self.checked.as_ref().is_some_and(|(_, files)| self.project.has_files(files))
    }

    /// The latest problems, and whether they are of the text in the editor. Until the editor's worker has spoken, they are
    /// those that the run's worker found, which lack some warnings.
    pub fn problems(&self) -> (Rc<[Problem]>, bool) {
        match &self.checked {
            Some((problems, files)) => (problems.clone(), self.project.has_files(files)),
            None => (self.conductor.problems(), self.project.has_files(self.conductor.files_checked())),
        }
    }

    /// A fix's places are right only in the text that it was found in.
    pub(super) fn mend(&mut self, fix: &Fix) {
        let (problems, are_current) = self.problems();
        if !are_current || !problems.iter().any(|problem| problem.fixes.contains(fix)) {
            return;
        }
        for (position, file) in self.project.files().iter().enumerate() {
            self.project.rewrite(position, api::Edit::apply(&fix.edits, FileId(position as u32), &file.text));
        }
        if let Some(first) = fix.edits.iter().min_by_key(|edit| edit.span) {
            let first_line = first.text.lines().next().unwrap_or_default();
            self.reveal(Span { end: first.span.start + first_line.len() as u32, ..first.span }, true);
        }
    }

    pub(super) fn pause_at_breakpoint(&mut self) {
        let spans = if self.is_playing { self.lit_spans() } else { Vec::new() };
        if let Some(span) = spans.into_iter().find(|span| self.project.has_breakpoint_in(*span)) {
            (self.is_playing, self.paused_at) = (false, Some(self.cursor()));
            self.project.select(span.file.0 as usize);
        }
    }

    pub fn is_at_breakpoint(&self) -> bool {
        !self.is_playing && self.paused_at == Some(self.cursor())
    }
}
