//! A domain ontology: the messages of a project, with the types of their arguments.

mod read;
mod values;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use logic::{Symbol, Term};
use syntax::{abbreviate, near_miss};

pub(crate) use read::{Declarations, read};
pub use values::{Form, Place};

const WIDTH: usize = 80;

/// With no `message` line it is empty, and allows anything.
#[derive(Default)]
pub struct Ontology {
    /// By name. Several lines for one name are alternatives.
    messages: BTreeMap<&'static str, Vec<Rc<Type>>>,
    /// Every name in its lines.
    words: std::collections::BTreeSet<&'static str>,
    /// Each role that a type names, with its agents. The languages add to them as they are read.
    players: RefCell<BTreeMap<&'static str, (syntax::Span, Vec<Term>)>>,
}

struct Type {
    shape: Shape,
    /// Given if a `type` line has named it.
    name: Option<String>,
    written: String,
    /// How many parts it has, with each name replaced by what it stands for.
    size: usize,
}

enum Shape {
    Any,
    Constant(Term),
    Range(i64, i64),
    OneOf(Vec<Rc<Type>>),
    Agent(&'static str),
    /// With the most items that it may have.
    List(Rc<Type>, Option<u64>),
    Compound(Symbol, Vec<Rc<Type>>),
    /// A list of `name = Value`, in any order, which is how an ACL's bindings are spelt as a term.
    Record(Vec<(Term, Rc<Type>)>),
}

/// How a list of one item, or of none, is spelt.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    Bracketed,
    /// In an ACL a set of one is its member, and an empty one is `null`.
    AsSets,
}

impl Ontology {
    pub fn is_empty(&self) -> bool {
        self.messages.is_empty()
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.words.contains(word)
    }

    /// Tells it who else plays the roles that its types name.
    pub fn add_players(&self, players_of: impl Fn(&str) -> Vec<Term>) {
        for (role, (_, players)) in self.players.borrow_mut().iter_mut() {
            let mut known = std::collections::BTreeSet::from_iter(players.iter().cloned());
            players.extend(players_of(role).into_iter().filter(|id| known.insert(id.clone())));
        }
    }

    /// The roles that a type names and nobody plays.
    pub fn empty_roles(&self) -> Vec<(&'static str, syntax::Span)> {
        self.players.borrow().iter().filter(|(_, (_, all))| all.is_empty()).map(|(role, it)| (*role, it.0)).collect()
    }

    fn players(&self, role: &str) -> std::cell::Ref<'_, [Term]> {
        std::cell::Ref::map(self.players.borrow(), |all| all.get(role).map_or(&[][..], |it| &it.1))
    }

    fn declared(&self, message: &Term) -> &[Rc<Type>] {
        message.parts().and_then(|(name, _)| self.messages.get(name)).map_or(&[], Vec::as_slice)
    }

    /// Why no message with this name is allowed, as a clause of a sentence.
    pub fn lacks(&self, name: &str) -> Option<String> {
        (!self.is_empty() && !self.messages.contains_key(name)).then(|| {
            let near = near_miss(name, self.messages.keys().copied()).map(|it| format!(", though one has `{it}`"));
            format!("no `message` line has `{}`{}", abbreviate(name.into(), WIDTH), near.unwrap_or_default())
        })
    }

    /// Why the message is not allowed, as a clause of a sentence. A variable in it fits any type.
    pub fn fault(&self, message: &Term, lists: Lists) -> Option<String> {
        let all = self.declared(message);
        if self.is_empty() || message.is_variable() || all.iter().any(|it| self.misfit(message, it, lists).is_none()) {
            return None;
        }
        let Some(nearest) = all.iter().find(|it| it.has_the_functor_of(message)).or(all.first()) else {
            return self.lacks(&message.parts().map_or_else(|| message.to_string(), |(name, _)| name.into()));
        };
        let (part, wanted) = self.misfit(message, nearest, lists)?;
        Some(wanted.refusal(part))
    }

    /// The innermost part that does not fit, with the type that it should have.
    fn misfit<'a>(&self, term: &'a Term, wanted: &'a Type, lists: Lists) -> Option<(&'a Term, &'a Type)> {
        let fits = match &wanted.shape {
            _ if term.is_variable() => true,
            Shape::Any => true,
            Shape::Constant(constant) => term == constant,
            Shape::Range(least, most) => matches!(term, Term::Int(number) if (least..=most).contains(&number)),
            Shape::OneOf(all) => all.iter().any(|it| self.misfit(term, it, lists).is_none()),
            Shape::Agent(role) => self.players(role).contains(term),
            Shape::Compound(_, types) if wanted.has_the_functor_of(term) => {
                return term.arguments().iter().zip(types).find_map(|(part, it)| self.misfit(part, it, lists));
            }
            Shape::Compound(..) => false,
            Shape::List(item, most) => match term.items() {
                (items, end) if *end == Term::NIL || end.is_variable() => {
                    if most.is_none_or(|most| items.len() as u64 <= most) {
                        return items.into_iter().find_map(|part| self.misfit(part, item, lists));
                    }
                    false
                }
                _ => {
                    lists == Lists::AsSets && (*term == Term::atom("null") || self.misfit(term, item, lists).is_none())
                }
            },
            Shape::Record(fields) => {
                let items = term.items().0;
                let values = fields.iter().map(|(name, it)| Some((field(term, name)?, it))).collect::<Option<Vec<_>>>();
                match values.filter(|_| items.len() == fields.len()) {
                    Some(values) => return values.into_iter().find_map(|(part, it)| self.misfit(part, it, lists)),
                    None => term.items().1.is_variable() || items.iter().any(|it| it.is_variable()),
                }
            }
        };
        (!fits).then_some((term, wanted))
    }
}

/// The value that a list of `name = Value` has for one name.
fn field<'a>(record: &'a Term, name: &Term) -> Option<&'a Term> {
    record.iter_list().find_map(|item| match item.parts() {
        Some(("=", [own, value])) if own == name => Some(value),
        _ => None,
    })
}

impl Type {
    fn has_the_functor_of(&self, term: &Term) -> bool {
        matches!(&self.shape, Shape::Compound(name, types) if term.functor() == Some(logic::Functor(*name, types.len())))
    }

    fn refusal(&self, value: &Term) -> String {
        format!("`{}` does not fit {self}", logic::Printer::new(WIDTH).print(value))
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match &self.name {
            Some(name) => write!(f, "`{name} = {}`", self.written),
            None => write!(f, "`{}`", self.written),
        }
    }
}
