//! The kinds of file, of name and of position that the editor tells apart.

use api::{File, FileKind};
use syntax::FileId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// LCC and scenarios, which share one syntax.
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
    /// The key of an institution's property.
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

pub(super) fn dialect_of(files: &[File], file: FileId) -> Option<Dialect> {
    Some(match FileKind::of(&files.get(file.0 as usize)?.name)? {
        FileKind::Lcc | FileKind::Scenario => Dialect::Lcc,
        FileKind::Institution => Dialect::Institution,
        FileKind::Acl => Dialect::Acl,
        FileKind::Script if api::has_file_of(files, FileKind::Institution) => Dialect::Operations,
        FileKind::Script => Dialect::Acts,
    })
}

impl Sort {
    pub(super) fn word(self) -> &'static str {
        match self {
            Sort::Variable | Sort::Social => "variable",
            Sort::Role => "role",
            Sort::Message => "message",
            Sort::Predicate => "predicate",
            Sort::Agent => "agent",
            Sort::Param => "param",
            Sort::Scene => "scene",
            Sort::Transition => "transition",
            Sort::Place => "place",
            Sort::Key => "property",
            Sort::Protocol => "protocol",
            Sort::Title | Sort::Data => "name",
            Sort::Word => "built in",
        }
    }
}
