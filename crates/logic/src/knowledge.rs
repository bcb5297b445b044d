//! Facts and rules that are written in a project.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use syntax::{Diagnostic, FileId, Reader, Sequence, Span, Tree};

use crate::{Functor, Symbol, Term, Variables, builtins};

/// One goal of a constraint or a rule, as a template.
#[derive(Clone, Debug)]
pub struct Goal {
    pub term: Term,
    pub span: Span,
}

#[derive(Clone)]
pub(crate) struct Rule {
    pub(crate) head: Term,
    pub(crate) body: Vec<Goal>,
    pub(crate) slot_count: usize,
}

#[derive(Clone, Default)]
struct Predicate {
    rules: Vec<Rule>,
    has_body: bool,
    /// Made when it is first needed, and only for a predicate with many clauses.
    index: OnceCell<Index>,
}

/// The positions of a predicate's clauses, in order.
#[derive(Clone, Default)]
struct Index {
    by_first_argument: BTreeMap<Term, Vec<usize>>,
    /// Those whose first argument holds a variable.
    others: Vec<usize>,
}

/// The clauses that a goal has still to try, in the order written.
#[derive(Clone, Copy)]
pub(crate) enum Candidates<'a> {
    All(&'a [Rule]),
    /// Those at the positions in either list.
    Picked(&'a [Rule], [&'a [usize]; 2]),
}

impl Candidates<'_> {
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Candidates::All([]) | Candidates::Picked(_, [[], []]))
    }
}

impl<'a> Iterator for Candidates<'a> {
    type Item = &'a Rule;

    fn next(&mut self) -> Option<&'a Rule> {
        match self {
            Candidates::All(rules) => rules.split_off_first(),
            Candidates::Picked(rules, lists) => {
                let earliest = lists.iter_mut().filter(|list| !list.is_empty()).min_by_key(|list| list[0])?;
                earliest.split_off_first().map(|position| &rules[*position])
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Knowledge {
    predicates: Vec<Predicate>,
    positions: FxHashMap<Functor, usize>,
    /// The positions of the predicates that are more than facts.
    with_bodies: FxHashMap<Symbol, Vec<usize>>,
}

impl Knowledge {
    /// Adds `head.` or `head :- body.`
    pub fn add(&mut self, head: &Tree, body: Option<&Tree>) -> Result<(), Diagnostic> {
        let mut variables = Variables::default();
        let template = variables.template(head);
        let functor = match template.functor() {
            Some(functor) if builtins::is_reserved(functor) => {
                let message =
                    format!("`{}` is part of the language, so a clause cannot define it.", functor.0.as_str());
                return Err(Diagnostic::error(head.span, message));
            }
            Some(functor) if template.split_list().is_none() => functor,
            _ => return Err(Diagnostic::error(head.span, "Expected a fact or a rule, which starts with a name.")),
        };
        let body = body.map_or_else(Vec::new, |body| variables.goals(body));
        let position = *self.positions.entry(functor).or_insert_with(|| {
            self.predicates.push(Predicate::default());
            self.predicates.len() - 1
        });
        if !body.is_empty() && !std::mem::replace(&mut self.predicates[position].has_body, true) {
            self.with_bodies.entry(functor.0).or_default().push(position);
        }
        self.predicates[position].index.take();
        self.predicates[position].rules.push(Rule { head: template, body, slot_count: variables.slot_count() });
        Ok(())
    }

    /// Each clause's head and body, by predicate, in the order written.
    pub fn clauses(&self) -> impl Iterator<Item = (&Term, &[Goal])> {
        self.predicates.iter().flat_map(|predicate| &predicate.rules).map(|rule| (&rule.head, &rule.body[..]))
    }

    /// The goals in the bodies of a predicate's rules.
    pub fn goals_of(&self, functor: Functor) -> impl Iterator<Item = &Goal> {
        let rules = if self.has_rule(functor) { self.rules(functor) } else { &[] };
        rules.iter().flat_map(|rule| &rule.body)
    }

    /// The head and body of each rule of this name, whatever its arity. Facts are left out.
    pub(crate) fn rules_named(&self, name: Symbol) -> impl Iterator<Item = (&Term, &[Goal])> {
        let rules = self.with_bodies.get(&name).into_iter().flatten().flat_map(|it| &self.predicates[*it].rules);
        rules.filter(|rule| !rule.body.is_empty()).map(|rule| (&rule.head, &rule.body[..]))
    }

    /// Whether some clause is more than a fact.
    pub fn has_rules(&self) -> bool {
        !self.with_bodies.is_empty()
    }

    pub fn defines(&self, functor: Functor) -> bool {
        !self.rules(functor).is_empty()
    }

    pub(crate) fn rules(&self, functor: Functor) -> &[Rule] {
        self.positions.get(&functor).map_or(&[], |position| &self.predicates[*position].rules)
    }

    /// The clauses that a goal could match. `first_argument` gives that of the goal, if it has no variable.
    pub(crate) fn candidates(&self, functor: Functor, first_argument: impl FnOnce() -> Option<Term>) -> Candidates<'_> {
        const FEW: usize = 8;
        let Some(Predicate { rules, index, .. }) = self.positions.get(&functor).map(|it| &self.predicates[*it]) else {
            return Candidates::All(&[]);
        };
        let Some(key) = (rules.len() > FEW).then(first_argument).flatten() else { return Candidates::All(rules) };
        let index = index.get_or_init(|| {
            let mut index = Index::default();
            for (position, rule) in rules.iter().enumerate() {
                match rule.head.arguments().first().filter(|first| first.is_ground()) {
                    Some(first) => index.by_first_argument.entry(first.clone()).or_default().push(position),
                    None => index.others.push(position),
                }
            }
            index
        });
        Candidates::Picked(rules, [index.by_first_argument.get(&key).map_or(&[], Vec::as_slice), &index.others])
    }

    /// Whether some clause of this predicate is more than a fact.
    pub(crate) fn has_rule(&self, functor: Functor) -> bool {
        self.positions.get(&functor).is_some_and(|position| self.predicates[*position].has_body)
    }

    /// The predicates that are written in `library.pl`.
    pub(crate) fn library() -> &'static Knowledge {
        thread_local!(static LIBRARY: &'static Knowledge = Box::leak(Box::new(read_library())));
        LIBRARY.with(|library| *library)
    }
}

fn read_library() -> Knowledge {
    let mut library = Knowledge::default();
    let mut reader = Reader::new(FileId::default(), include_str!("library.pl"));
    while reader.begin_item() {
        let head = reader.term(syntax::ARGUMENT_PRIORITY);
        let body = reader.eat(":-").then(|| reader.body(Sequence::Goals));
        reader.end_item().expect("the library is well formed");
        library.add(&head, body.as_ref()).expect("the library defines no reserved name");
    }
    library
}
