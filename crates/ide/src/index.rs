//! What each word of a project is. It is found even while the text is broken.

use api::{File, FileKind, interpreter_of};
use rustc_hash::FxHashSet;
use syntax::{FileId, Outline, Span};

use super::kinds::{Dialect, Slot, Sort, dialect_of};
use super::mention::Mention;
use super::{glossary, specifications, terms};

/// Every word of a project, in the order of their spans.
pub(super) struct Index(pub(super) Vec<Mention>);

impl Index {
    pub(super) fn new(files: &[File]) -> Index {
        let outlines = Vec::from_iter((0..files.len()).map(|file| outline(files, FileId(file as u32))));
        let mut mentions = read(files, &outlines, &FxHashSet::default());
        let predicates = mentions.iter().filter(|mention| mention.sort == Sort::Predicate);
        let own: FxHashSet<_> = predicates.map(|mention| (&*mention.name, mention.arity)).collect();
        // A project's own predicate hides a built-in one.
        if mentions.iter().any(|it| it.sort == Sort::Word && own.contains(&(&*it.name, it.arity))) {
            mentions = read(files, &outlines, &own);
        }
        name_crowds_after_roles(&mut mentions);
        find_other_layers_words(files, &mut mentions);
        Index(mentions)
    }

    /// A caret just after a word is at that word, unless another starts there.
    pub(super) fn at(&self, caret: Span) -> Option<&Mention> {
        let before = self.0.partition_point(|it| (it.span.file, it.span.start) <= (caret.file, caret.start));
        self.0[..before].last().filter(|it| it.span.file == caret.file && caret.start <= it.span.end)
    }

    pub(super) fn uses<'a>(&'a self, of: &'a Mention) -> impl Iterator<Item = &'a Mention> {
        self.0.iter().filter(move |other| of.names_the_same(other))
    }

    pub(super) fn definitions<'a>(&'a self, of: &'a Mention) -> Vec<&'a Mention> {
        match of.sort {
            Sort::Variable | Sort::Place => self.uses(of).take(1).collect(),
            _ => self.uses(of).filter(|mention| mention.is_definition).collect(),
        }
    }

    /// The mentions of one clause or block.
    pub(super) fn item(&self, of: &Mention) -> &[Mention] {
        let rest = &self.0[of.item..];
        &rest[..rest.partition_point(|mention| mention.item == of.item)]
    }
}

/// None unless it is a file of terms.
fn outline(files: &[File], file: FileId) -> Option<Outline<'_>> {
    let File { name, text } = &files[file.0 as usize];
    match dialect_of(files, file)? {
        Dialect::Lcc => Some(scenario::outline(interpreter_of(name), file, text)),
        Dialect::Institution => Some(institution::outline(file, text)),
        Dialect::Operations => Some(institution::script_outline(file, text)),
        Dialect::Acl | Dialect::Acts => None,
    }
}

fn read(files: &[File], outlines: &[Option<Outline>], own: &FxHashSet<(&str, usize)>) -> Vec<Mention> {
    let (mut mentions, has_institution) = (Vec::new(), api::has_file_of(files, FileKind::Institution));
    for ((file, File { text, .. }), outline) in (0..).map(FileId).zip(files).zip(outlines) {
        match (dialect_of(files, file), outline) {
            (Some(dialect), Some(outline)) => terms::read(file, outline, dialect, has_institution, own, &mut mentions),
            (Some(dialect), None) => specifications::read(file, text, dialect, &mut mentions),
            (None, _) => {}
        }
    }
    mentions
}

/// An agent that no line names, such as `bidder` or `bidder2`, has its name from its role.
fn name_crowds_after_roles(mentions: &mut [Mention]) {
    let defined = |sort| {
        let definitions = mentions.iter().filter(|mention| mention.sort == sort && mention.is_definition);
        FxHashSet::from_iter(definitions.map(|mention| mention.name.clone()))
    };
    let (roles, agents) = (defined(Sort::Role), defined(Sort::Agent));
    for mention in mentions.iter_mut().filter(|it| matches!(it.sort, Sort::Agent | Sort::Data) && it.arity == 0) {
        let stem = mention.name.trim_end_matches(|c: char| c.is_ascii_digit());
        let stem = if roles.contains(&mention.name) { &mention.name } else { stem }.len();
        let is_bare = mention.span.range().len() == mention.name.len();
        let is_agent = mention.sort == Sort::Agent || stem < mention.name.len();
        if is_bare && is_agent && roles.contains(&mention.name[..stem]) && !agents.contains(&mention.name) {
            mention.name.truncate(stem);
            (mention.sort, mention.span.end) = (Sort::Role, mention.span.start + stem as u32);
        }
    }
}

/// What is only data to LCC, such as `new(desk)` or `protocol`, may be a word of the layer that it is passed to.
fn find_other_layers_words(files: &[File], mentions: &mut [Mention]) {
    let layers =
        [(FileKind::Institution, Dialect::Operations, Sort::Scene), (FileKind::Acl, Dialect::Acl, Sort::Social)];
    for (kind, dialect, sort) in layers {
        if api::has_file_of(files, kind) {
            for mention in mentions.iter_mut().filter(|mention| mention.sort == Sort::Data) {
                if let Some(entry) = glossary::find(dialect, Slot::Name(sort), &mention.name, mention.arity) {
                    (mention.sort, mention.entry) = (Sort::Word, Some(entry));
                }
            }
        }
    }
}
