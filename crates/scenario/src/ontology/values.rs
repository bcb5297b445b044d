//! The values of a type: all of them for a search, and a menu or a number field for a person.

use std::rc::Rc;

use api::MOST_CHOICES;
use api::view::Input;
use logic::{Bindings, Printer, Symbol, Term, could_unify};
use syntax::order;

use super::{Lists, Ontology, Shape, Type, field};

const LONGEST_MENU: usize = 100;

/// The types that one part of a message may have, since the message may have alternatives.
#[derive(Clone)]
pub struct Place<'a> {
    ontology: &'a Ontology,
    types: Vec<&'a Type>,
    /// Whether the values that fit may depend on the other variables of the message.
    pub depends_on_others: bool,
}

/// A declared message, with a variable for each part that a person must give.
pub struct Form {
    pub message: Term,
    pub fields: Vec<(String, Input)>,
}

impl Place<'_> {
    /// None if there are too many to list.
    pub fn values(&self) -> Option<Vec<Term>> {
        self.ontology.all_of(&Term::Anonymous, &self.types)
    }

    pub fn input(&self) -> Input {
        match (&self.types[..], self.values()) {
            ([Type { shape: Shape::Range(least, most), .. }], _) => {
                Input::Number { least: least.to_string(), most: most.to_string() }
            }
            (_, Some(values)) if values.len() <= LONGEST_MENU => {
                let spell = |it| Printer::new(usize::MAX).print_within(it, syntax::ARGUMENT_PRIORITY);
                Input::Menu(values.iter().map(spell).collect())
            }
            _ => Input::Text,
        }
    }

    /// Why the value cannot stand here, as a clause of a sentence.
    pub fn fault(&self, value: &Term) -> Option<String> {
        let fits = self.types.iter().any(|it| self.ontology.misfit(value, it, Lists::Bracketed).is_none());
        self.types.first().filter(|_| !fits).map(|it| it.refusal(value))
    }
}

impl std::fmt::Display for Place<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Vec::from_iter(self.types.iter().map(|it| it.to_string())).join(" or "))
    }
}

impl Ontology {
    /// The allowed messages that the pattern could match. None if there are too many to list.
    pub fn instances(&self, pattern: &Term) -> Option<Vec<Term>> {
        self.all_of(pattern, &Vec::from_iter(self.declared(pattern).iter().map(Rc::as_ref)))
    }

    /// The same for every message of one name.
    pub fn instances_named(&self, name: &str) -> Option<Vec<Term>> {
        self.all_of(&Term::Anonymous, &Vec::from_iter(self.declared(&Term::atom(name)).iter().map(Rc::as_ref)))
    }

    fn all_of(&self, pattern: &Term, types: &[&Type]) -> Option<Vec<Term>> {
        let mut all = Vec::new();
        for own in types {
            all.extend(self.values(pattern, own)?);
            (all.len() <= MOST_CHOICES).then_some(())?;
        }
        let mut seen = std::collections::BTreeSet::new();
        all.retain(|it| seen.insert(it.clone()));
        Some(all)
    }

    fn values(&self, pattern: &Term, own: &Type) -> Option<Vec<Term>> {
        let fits = self.misfit(pattern, own, Lists::Bracketed).is_none();
        if !fits || pattern.is_ground() {
            return Some(Vec::from_iter(fits.then(|| pattern.clone())));
        }
        let or_any = |part: Option<&Term>| part.cloned().unwrap_or(Term::Anonymous);
        let mut all = match &own.shape {
            Shape::Any | Shape::List(_, None) => return None,
            Shape::Constant(constant) => vec![constant.clone()],
            Shape::Range(least, most) => (*least..=*most).take(MOST_CHOICES + 1).map(Term::Int).collect(),
            Shape::OneOf(types) => self.all_of(pattern, &Vec::from_iter(types.iter().map(Rc::as_ref)))?,
            Shape::Agent(role) => self.players(role).to_vec(),
            Shape::Compound(name, types) => {
                let parts =
                    types.iter().enumerate().map(|(at, it)| self.values(&or_any(pattern.arguments().get(at)), it));
                product(parts)?.into_iter().map(|parts| Term::compound(*name, parts)).collect()
            }
            Shape::Record(fields) => {
                // A scheme matches the fields only in its own order.
                let mut fields = Vec::from_iter(fields);
                order::sort_by_key(&mut fields, |(name, _)| {
                    pattern.iter_list().position(|it| it.arguments().first() == Some(name))
                });
                let parts = fields.iter().map(|(name, it)| self.values(&or_any(field(pattern, name)), it));
                product(parts)?.into_iter().map(|parts| record(fields.iter().map(|it| &it.0).zip(parts))).collect()
            }
            Shape::List(item, Some(most)) => {
                let (items, mut lists, mut longest) = (self.values(&Term::Anonymous, item)?, vec![Term::NIL], 0);
                for _ in (0..*most).take_while(|_| !items.is_empty()) {
                    let tails = lists[std::mem::replace(&mut longest, lists.len())..].to_vec();
                    (lists.len() + tails.len() * items.len() <= MOST_CHOICES).then_some(())?;
                    lists.extend(
                        items.iter().flat_map(|it| tails.iter().map(|tail| Term::cons(it.clone(), tail.clone()))),
                    );
                }
                lists
            }
        };
        (all.len() <= MOST_CHOICES).then_some(())?;
        all.retain(|it| could_unify(pattern, it));
        Some(all)
    }

    /// Where a variable first stands in a message.
    pub fn place<'a>(&'a self, message: &Term, variable: &Term) -> Option<Place<'a>> {
        let mut types = Vec::new();
        self.declared(message).iter().for_each(|it| self.find(message, it, variable, &mut types));
        let depends_on_others = types.len() > 1 && message.subterms().any(|it| it.is_variable() && it != variable);
        (!types.is_empty()).then_some(Place { ontology: self, types, depends_on_others })
    }

    fn find<'a>(&self, term: &Term, own: &'a Type, variable: &Term, found: &mut Vec<&'a Type>) {
        if term == variable {
            return found.push(own);
        }
        let has_it = |part: &Term| part.subterms().any(|it| it == variable);
        let inner = match &own.shape {
            _ if !has_it(term) || self.misfit(term, own, Lists::Bracketed).is_some() => None,
            Shape::Any => return found.push(own),
            Shape::OneOf(types) => return types.iter().for_each(|it| self.find(term, it, variable, found)),
            Shape::Compound(_, types) => term.arguments().iter().zip(types).find(|(part, _)| has_it(part)),
            Shape::List(item, _) => term.iter_list().find(|part| has_it(part)).map(|part| (part, item)),
            Shape::Record(fields) => {
                fields.iter().find_map(|(name, it)| Some((field(term, name).filter(|part| has_it(part))?, it)))
            }
            Shape::Constant(_) | Shape::Range(..) | Shape::Agent(_) => None,
        };
        inner.into_iter().for_each(|(part, it)| self.find(part, it, variable, found));
    }

    /// One for each `message` line with this name.
    pub fn forms(&self, name: &str) -> Vec<Form> {
        let form = |declared: &Rc<Type>| {
            let mut fields = Vec::new();
            Form { message: self.outline(declared, "value", &mut Bindings::new(0), &mut fields), fields }
        };
        self.declared(&Term::atom(name)).iter().map(form).collect()
    }

    fn outline(&self, own: &Type, name: &str, bindings: &mut Bindings, fields: &mut Vec<(String, Input)>) -> Term {
        match &own.shape {
            Shape::Compound(functor, types) => Term::compound(
                *functor,
                Vec::from_iter(types.iter().map(|it| self.outline(it, "value", bindings, fields))),
            ),
            Shape::Record(all) => {
                record(all.iter().map(|(name, it)| (name, self.outline(it, &name.to_string(), bindings, fields))))
            }
            shape => {
                let place = Place { ontology: self, types: vec![own], depends_on_others: false };
                if let Some([only]) = place.values().as_deref() {
                    return only.clone();
                }
                let role = if let Shape::Agent(role) = shape { Some(*role) } else { None };
                let word = Some(name).filter(|it| *it != "value").or(own.name.as_deref()).or(role);
                let word =
                    word.filter(|it| it.is_ascii() && syntax::is_plain_atom(it) && *it != "[]").unwrap_or("value");
                let stem = word[..1].to_ascii_uppercase() + &word[1..];
                let label = if fields.iter().any(|(other, _)| *other == stem) {
                    format!("{stem}_{}", fields.len() + 1)
                } else {
                    stem
                };
                fields.push((label.clone(), place.input()));
                bindings.fresh(Symbol::new(&label))
            }
        }
    }

    /// Every way to give each place one of its values. None if there are too many to list.
    pub fn combinations(places: &[Place]) -> Option<Vec<Vec<Term>>> {
        product(places.iter().map(Place::values))
    }
}

fn record<'a>(fields: impl Iterator<Item = (&'a Term, Term)>) -> Term {
    Term::list(Vec::from_iter(fields.map(|(name, value)| Term::named("=", [name.clone(), value]))), Term::NIL)
}

fn product(mut parts: impl Iterator<Item = Option<Vec<Term>>>) -> Option<Vec<Vec<Term>>> {
    parts.try_fold(vec![Vec::new()], |stems: Vec<Vec<Term>>, values| {
        let values = values.filter(|it| stems.len() * it.len() <= MOST_CHOICES)?;
        Some(
            stems
                .iter()
                .flat_map(|stem| values.iter().map(|it| [&stem[..], std::slice::from_ref(it)].concat()))
                .collect(),
        )
    })
}
