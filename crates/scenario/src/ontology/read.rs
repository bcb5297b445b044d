//! `type Name = Type.` and `message Pattern.`

use std::collections::BTreeMap;
use std::rc::Rc;

use logic::{Printer, Symbol, Term, Variables};
use syntax::{Diagnostic, Kind, MAX_NESTING, Tree};

use super::{Ontology, Shape, Type, WIDTH};
use crate::{Member, Param};

/// Types can share their parts, so a few lines could stand for more than any check could go through.
const LARGEST: usize = 100_000;

#[derive(Default)]
pub(crate) struct Declarations {
    /// Each name with its type.
    pub(crate) types: Vec<(Tree, Tree)>,
    pub(crate) messages: Vec<Tree>,
}

struct Resolver<'a> {
    params: &'a [Param],
    definitions: BTreeMap<&'a str, &'a Tree>,
    /// None while it is being resolved.
    named: BTreeMap<&'a str, Option<Resolved>>,
    depth: usize,
    ontology: Ontology,
}

type Resolved = Result<Rc<Type>, Diagnostic>;

pub(crate) fn read(
    Declarations { types, messages }: &Declarations,
    params: &[Param],
    cast: &[Member],
    diagnostics: &mut Vec<Diagnostic>,
) -> Ontology {
    let (definitions, named, ontology) = Default::default();
    let mut resolver = Resolver { params, definitions, named, depth: 0, ontology };
    for (name, definition) in types {
        let error = |message: &str| Diagnostic::error(name.span, message);
        match name.atom() {
            None => diagnostics.push(error("Expected the type's name, a plain word.").with_small_letter(name)),
            Some(word) if resolver.definitions.insert(word, definition).is_some() => {
                diagnostics.push(error(&format!("Another type is already named `{word}`.")));
            }
            Some(_) => {}
        }
    }
    diagnostics.extend(types.iter().filter_map(|(name, _)| resolver.by_name(name.atom()?, name).err()));
    for message in messages {
        let Some((name, _)) = message.callable() else {
            diagnostics.push(Diagnostic::error(message.span, "Expected a message, such as `bid(item, 1..100)`."));
            continue;
        };
        match resolver.alternative(message) {
            Ok(declared) => resolver.ontology.messages.entry(Symbol::new(name).as_str()).or_default().push(declared),
            Err(error) => diagnostics.push(error),
        }
    }
    for tree in types.iter().map(|(_, definition)| definition).chain(messages) {
        let written = Variables::default().template(tree);
        resolver.ontology.words.extend(written.subterms().filter_map(|it| Some(it.parts()?.0)));
    }
    let starts_in = |member: &Member, role: &str| member.role.parts().is_some_and(|(name, _)| name == role);
    resolver
        .ontology
        .add_players(|role| cast.iter().filter(|it| starts_in(it, role)).map(|it| it.id.clone()).collect());
    resolver.ontology
}

impl<'a> Resolver<'a> {
    fn by_name(&mut self, name: &'a str, usage: &Tree) -> Resolved {
        match (self.named.get(name), self.definitions.get(name).copied()) {
            (Some(Some(known)), _) => known.clone(),
            (Some(None), _) => Err(Diagnostic::error(usage.span, format!("The type `{name}` is part of itself."))),
            (None, Some(definition)) => {
                self.named.insert(name, None);
                let named = self.resolve(definition).and_then(|inner| {
                    let shape = Rc::try_unwrap(inner).map_or_else(|shared| Shape::OneOf(vec![shared]), |own| own.shape);
                    Ok(Rc::new(Type { name: Some(name.into()), ..build(shape, definition)? }))
                });
                self.named.insert(name, Some(named.clone()));
                named
            }
            (None, None) if name == "any" => build(Shape::Any, usage).map(Rc::new),
            (None, None) if name == "integer" => build(Shape::Range(i64::MIN, i64::MAX), usage).map(Rc::new),
            (None, None) => {
                let message = format!("There is no type `{name}`. For that very word, write `[{name}]`.");
                let known = self.definitions.keys().copied().chain(["any", "integer"]);
                Err(Diagnostic::error(usage.span, message).with_nearest(usage, known))
            }
        }
    }

    fn resolve(&mut self, tree: &'a Tree) -> Resolved {
        if self.depth == MAX_NESTING {
            let message = format!("This type is nested more than {MAX_NESTING} deep, which is the limit.");
            return Err(Diagnostic::error(tree.span, message));
        }
        self.depth += 1;
        let resolved = match tree.atom() {
            Some(name) if name != "[]" => self.by_name(name, tree),
            _ => self.shape(tree).and_then(|shape| build(shape, tree)).map(Rc::new),
        };
        self.depth -= 1;
        resolved
    }

    /// Among alternatives, and as a whole message, a word stands for itself.
    fn alternative(&mut self, tree: &'a Tree) -> Resolved {
        match tree.callable() {
            Some((name, arguments)) if self.depth == 0 || arguments.is_empty() => {
                self.compound(name, arguments).and_then(|shape| build(shape, tree)).map(Rc::new)
            }
            _ => self.resolve(tree),
        }
    }

    fn compound(&mut self, name: &str, arguments: &'a [Tree]) -> Result<Shape, Diagnostic> {
        if arguments.is_empty() {
            return Ok(Shape::Constant(Term::atom(name)));
        }
        Ok(Shape::Compound(Symbol::new(name), arguments.iter().map(|it| self.resolve(it)).collect::<Result<_, _>>()?))
    }

    fn shape(&mut self, tree: &'a Tree) -> Result<Shape, Diagnostic> {
        let field = |item: &'a Tree| item.pair("=").and_then(|(name, value)| Some((name.atom()?, value)));
        match (&tree.kind, tree.callable().unwrap_or_default()) {
            (Kind::Integer(_) | Kind::Float(_) | Kind::Text(_), _) => {
                Ok(Shape::Constant(Variables::default().template(tree)))
            }
            (Kind::List(items, None), _) if items.iter().all(|item| field(item).is_some()) => {
                let fields = items.iter().filter_map(field).map(|(name, it)| Ok((Term::atom(name), self.resolve(it)?)));
                fields.collect::<Result<_, _>>().map(Shape::Record)
            }
            (Kind::List(items, None), _) => {
                items.iter().map(|it| self.alternative(it)).collect::<Result<_, _>>().map(Shape::OneOf)
            }
            (_, ("..", [least, most])) => match (self.integer(least)?, self.integer(most)?) {
                (least, most) if least <= most => Ok(Shape::Range(least, most)),
                _ => Err(Diagnostic::error(tree.span, "Expected the least number first, as in `1..5`.")),
            },
            (_, ("agent", [role])) => {
                let error = || Diagnostic::error(role.span, "Expected the name of a role.").with_small_letter(role);
                let name = Symbol::new(role.atom().ok_or_else(error)?).as_str();
                self.ontology.players.get_mut().entry(name).or_insert((role.span, Vec::new()));
                Ok(Shape::Agent(name))
            }
            (_, ("list", [item])) => Ok(Shape::List(self.resolve(item)?, None)),
            (_, ("list", [item, most])) => {
                let most = crate::params::whole_number(most, self.params, "the most items that it may have")?;
                Ok(Shape::List(self.resolve(item)?, Some(most)))
            }
            (Kind::Compound(..), (name, arguments)) => self.compound(name, arguments),
            _ => {
                let message = "Expected a type: its name, `1..5`, `[yes, no]`, `agent(Role)`, `list(Type)` or `any`.";
                Err(Diagnostic::error(tree.span, message).with_small_letter(tree))
            }
        }
    }

    fn integer(&self, tree: &Tree) -> Result<i64, Diagnostic> {
        match tree.kind {
            Kind::Integer(number) => Ok(number),
            _ => crate::params::whole_number(tree, self.params, "an end of the range").map(|it| it as i64),
        }
    }
}

fn build(shape: Shape, tree: &Tree) -> Result<Type, Diagnostic> {
    let size = 1 + match &shape {
        Shape::OneOf(parts) | Shape::Compound(_, parts) => parts.iter().map(|it| it.size).sum(),
        Shape::Record(fields) => fields.iter().map(|(_, it)| it.size).sum(),
        Shape::List(item, _) => item.size,
        Shape::Any | Shape::Constant(_) | Shape::Range(..) | Shape::Agent(_) => 0,
    };
    if size > LARGEST {
        return Err(Diagnostic::error(tree.span, "This type has more than 100,000 parts, which is the limit."));
    }
    Ok(Type { shape, name: None, written: Printer::new(WIDTH).print(&Variables::default().template(tree)), size })
}
