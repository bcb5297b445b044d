//! What each word of a project is. This is found from tokens alone, so it works while the text is broken.

use std::borrow::Cow;

use api::{File, FileKind};
use rustc_hash::FxHashSet;
use syntax::{FileId, Span};

use super::glossary::Entry;
use super::{glossary, specifications, terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// With scenarios.
    Lcc,
    Institution,
    /// An institution's script.
    Operations,
    Acl,
    /// An ACL's script.
    Acts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Variable,
    Role,
    /// Or a performative: in layers, they are one.
    Message,
    Predicate,
    Agent,
    Param,
    Scene,
    Transition,
    Place,
    /// Of an institution's property.
    Key,
    /// An ACL's variable.
    Social,
    Protocol,
    /// Of a property, a measure, a norm or an institution. Nothing refers to it.
    Title,
    /// Any other name. A run may pass it on to where it is a role, a message or the like.
    Data,
    /// One that the glossary has.
    Word,
}

/// What can stand at a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Item,
    Step,
    Goal,
    /// What comes after a whole term.
    Joiner,
    Value,
    /// A word that only a setting or a declaration knows.
    Setting,
    Operation,
    Rule,
    Statement,
    /// No word stands here. It has the glossary's snippets that start with no word of their own.
    Template,
    Name(Sort),
}

#[derive(Clone)]
pub(super) struct Mention {
    pub(super) span: Span,
    /// Without quotes.
    pub(super) name: String,
    pub(super) arity: usize,
    pub(super) sort: Sort,
    pub(super) slot: Slot,
    pub(super) is_definition: bool,
    pub(super) entry: Option<&'static Entry>,
    /// Where its arguments end.
    pub(super) end: u32,
    /// The position of the first mention of its clause or block.
    pub(super) item: usize,
    /// The position of the mention that names its scene. A variable has one only in a transition, whose arcs share it.
    pub(super) scene: Option<usize>,
}

impl Mention {
    pub(super) fn new(span: Span, name: Cow<str>, sort: Sort, slot: Slot, item: usize) -> Mention {
        let (name, end) = (name.into(), span.end);
        Mention { span, name, arity: 0, sort, slot, is_definition: false, entry: None, end, item, scene: None }
    }

    pub(super) fn names_the_same(&self, other: &Mention) -> bool {
        let is_data_for = |data: &Mention, named: &Mention| {
            data.sort == Sort::Data
                && !matches!(named.sort, Sort::Variable | Sort::Place | Sort::Title | Sort::Word)
                && (named.sort != Sort::Predicate || named.arity == data.arity)
        };
        self.name == other.name
            && match self.sort {
                _ if self.sort != other.sort => is_data_for(self, other) || is_data_for(other, self),
                Sort::Variable if self.name == "_" => self.span == other.span,
                Sort::Variable => self.item == other.item || (self.scene.is_some() && self.scene == other.scene),
                Sort::Place => self.scene == other.scene,
                Sort::Predicate | Sort::Word => self.arity == other.arity,
                _ => true,
            }
    }
}

pub(super) fn dialect_of(files: &[File], file: FileId) -> Option<Dialect> {
    let is_institution = |file: &File| FileKind::of(&file.name) == Some(FileKind::Institution);
    Some(match FileKind::of(&files.get(file.0 as usize)?.name)? {
        FileKind::Lcc | FileKind::Scenario => Dialect::Lcc,
        FileKind::Institution => Dialect::Institution,
        FileKind::Acl => Dialect::Acl,
        FileKind::Script if files.iter().any(is_institution) => Dialect::Operations,
        FileKind::Script => Dialect::Acts,
    })
}

/// Every word of a project, in the order of their spans.
pub(super) struct Index(pub(super) Vec<Mention>);

impl Index {
    pub(super) fn new(files: &[File]) -> Index {
        let mut mentions = read(files, &FxHashSet::default());
        let predicates = mentions.iter().filter(|mention| mention.sort == Sort::Predicate);
        let own: FxHashSet<_> = predicates.map(|mention| (&*mention.name, mention.arity)).collect();
        // A project's own predicate hides a built-in one.
        if mentions.iter().any(|it| it.sort == Sort::Word && own.contains(&(&*it.name, it.arity))) {
            mentions = read(files, &own);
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

fn read(files: &[File], own: &FxHashSet<(&str, usize)>) -> Vec<Mention> {
    let mut mentions = Vec::new();
    for (file, File { text, .. }) in (0..).map(FileId).zip(files) {
        match dialect_of(files, file) {
            Some(dialect @ (Dialect::Acl | Dialect::Acts)) => specifications::read(file, text, dialect, &mut mentions),
            Some(dialect) => terms::read(file, text, dialect, own, &mut mentions),
            None => {}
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
        if files.iter().any(|file| FileKind::of(&file.name) == Some(kind)) {
            for mention in mentions.iter_mut().filter(|mention| mention.sort == Sort::Data) {
                if let Some(entry) = glossary::find(dialect, Slot::Name(sort), &mention.name, mention.arity) {
                    (mention.sort, mention.entry) = (Sort::Word, Some(entry));
                }
            }
        }
    }
}
