//! What an editor asks about a project: its problems, what a word is, where it is used, and what could come next.
//!
//! It also [formats](format()) a file, and writes its [`canonical`](canonical()) spelling.
//!
//! A caret is an empty [`Span`]. Sentences have source text in backticks.

mod canonical;
mod complete;
mod diagram;
mod format;
mod glossary;
mod hover;
mod index;
mod kinds;
mod mention;
mod navigate;
mod rename;
mod specifications;
mod terms;

use std::cell::OnceCell;

use api::{File, Problem};
use index::Index;
use lcc::Lcc;
use project::{check_size, read_terms};

pub use canonical::canonical;
pub use format::format;

/// One version of a project. It works out what a question needs when that is first asked.
#[derive(Default)]
pub struct Assistant {
    files: Vec<File>,
    index: OnceCell<Index>,
    roles: OnceCell<Lcc>,
}

impl Assistant {
    pub fn new(files: Vec<File>) -> Assistant {
        Assistant { files, ..Assistant::default() }
    }

    pub fn files(&self) -> &[File] {
        &self.files
    }

    /// As [`check`](project::check), but only what stops a run is an error.
    pub fn problems(&self) -> Vec<Problem> {
        project::Reader::for_a_run(false).read(&self.files).problems
    }

    /// None of them, if the project is past its limit.
    fn readable_files(&self) -> &[File] {
        if check_size(&self.files).is_some() { &[] } else { &self.files }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.readable_files()))
    }

    /// The clauses that can be read, whatever is wrong with the rest.
    fn roles(&self) -> &Lcc {
        self.roles.get_or_init(|| {
            let (scenario, definitions) = read_terms(self.readable_files(), &mut Vec::new());
            Lcc::new(&definitions, scenario, false, &mut Vec::new())
        })
    }

    fn text(&self, span: syntax::Span) -> &str {
        self.files.get(span.file.0 as usize).map_or("", |file| &file.text)
    }
}
