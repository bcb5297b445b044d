//! Immutable, shared terms.
//!
//! Code here and elsewhere recurses on every argument but the last, and loops on that one. So a list may be of any
//! length, and only [`Term::depth`] needs a limit.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::arguments::Arguments;
use crate::{Printer, Real, Symbol, Variable, sym};

#[derive(Clone)]
pub enum Term {
    Var(Variable),
    /// A `_` in a template: a new variable each time that it is used.
    Anonymous,
    Atom(Symbol),
    Int(i64),
    Float(Real),
    Text(Symbol),
    Compound(Rc<Compound>),
}

pub struct Compound {
    pub(crate) name: Symbol,
    depth: u32,
    size: u32,
    variable_bound: u64,
    pub(crate) arguments: Arguments,
}

impl Drop for Compound {
    #[inline]
    fn drop(&mut self) {
        let (Arguments::One([last]) | Arguments::Two([_, last])) = &self.arguments else { return self.drop_spine() };
        if matches!(last, Term::Compound(last) if Rc::strong_count(last) == 1) {
            self.drop_spine();
        }
    }
}

impl Compound {
    #[inline(never)]
    fn drop_spine(&mut self) {
        let take_last =
            |compound: &mut Compound| compound.arguments.last_mut().map(|last| std::mem::replace(last, Term::NIL));
        let mut next = take_last(self);
        while let Some(Term::Compound(mut last)) = next {
            next = Rc::get_mut(&mut last).and_then(take_last);
        }
    }
}

/// A name and an arity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Functor(pub Symbol, pub usize);

impl std::fmt::Display for Functor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.0.as_str(), self.1)
    }
}

impl Term {
    pub const NIL: Term = Term::Atom(sym::NIL);

    pub fn compound(name: Symbol, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::from_parts(name, arguments.into_iter().collect())
    }

    pub fn atom(name: &str) -> Term {
        Term::Atom(Symbol::new(name))
    }

    /// A compound, for code that is not on a hot path.
    pub fn named<const N: usize>(name: &str, arguments: [Term; N]) -> Term {
        Term::compound(Symbol::new(name), arguments)
    }

    /// The name and arguments of an atom or a compound.
    pub fn parts(&self) -> Option<(&'static str, &[Term])> {
        Some((self.name()?.as_str(), self.arguments()))
    }

    #[inline]
    pub fn cons(head: Term, tail: Term) -> Term {
        Term::from_parts(sym::CONS, Arguments::Two([head, tail]))
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn from_parts(name: Symbol, arguments: Arguments) -> Term {
        let Some((last, others)) = arguments.split_last() else { return Term::Atom(name) };
        let (mut depth, mut size, mut variable_bound) = (last.depth(), last.size(), last.variable_bound());
        for argument in others {
            depth = depth.max(argument.depth() + 1);
            size = size.saturating_add(argument.size());
            variable_bound = variable_bound.max(argument.variable_bound());
        }
        Term::Compound(Rc::new(Compound { name, depth, size: size.saturating_add(1), variable_bound, arguments }))
    }

    pub fn list(items: impl IntoIterator<Item = Term, IntoIter: DoubleEndedIterator>, tail: Term) -> Term {
        items.into_iter().rfold(tail, |tail, item| Term::cons(item, tail))
    }

    #[inline]
    pub fn functor(&self) -> Option<Functor> {
        match self {
            Term::Atom(name) => Some(Functor(*name, 0)),
            Term::Compound(compound) => Some(Functor(compound.name, compound.arguments.len())),
            _ => None,
        }
    }

    #[inline]
    pub fn name(&self) -> Option<Symbol> {
        match self {
            Term::Atom(name) => Some(*name),
            Term::Compound(compound) => Some(compound.name),
            _ => None,
        }
    }

    #[inline]
    pub fn arguments(&self) -> &[Term] {
        match self {
            Term::Compound(compound) => &compound.arguments,
            _ => &[],
        }
    }

    /// This term and every one inside it, in the order written.
    pub fn subterms(&self) -> impl Iterator<Item = &Term> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|term| pending.extend(term.arguments().iter().rev())))
    }

    /// The head and tail of a list that is not empty.
    #[inline]
    pub fn split_list(&self) -> Option<(&Term, &Term)> {
        match self {
            Term::Compound(compound) => match &**compound {
                Compound { name: sym::CONS, arguments: Arguments::Two([head, tail]), .. } => Some((head, tail)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The items of a list, whatever it ends in.
    #[inline]
    pub fn iter_list(&self) -> impl Iterator<Item = &Term> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let head;
            (head, rest) = rest.split_list()?;
            Some(head)
        })
    }

    /// The items of a list, and what it ends in.
    pub fn items(&self) -> (Vec<&Term>, &Term) {
        let (mut items, mut rest) = (Vec::new(), self);
        while let Some((head, tail)) = rest.split_list() {
            items.push(head);
            rest = tail;
        }
        (items, rest)
    }

    /// An agent's id without quotes, if the term can be one.
    pub fn agent_name(&self) -> Option<String> {
        match self {
            Term::Atom(name) | Term::Text(name) if *self != Term::NIL => Some(name.as_str().into()),
            Term::Int(number) => Some(number.to_string()),
            _ => None,
        }
    }

    #[inline]
    pub fn is_variable(&self) -> bool {
        matches!(self, Term::Var(..) | Term::Anonymous)
    }

    #[inline]
    pub fn is_ground(&self) -> bool {
        self.variable_bound() == 0
    }

    /// A number above that of every variable in the term, or 0 if it has none.
    #[inline]
    pub fn variable_bound(&self) -> u64 {
        match self {
            Term::Var(variable) => variable.number() + 1,
            Term::Anonymous => 1,
            Term::Compound(compound) => compound.variable_bound,
            _ => 0,
        }
    }

    /// The term with `_` for each argument. None unless it has a name.
    pub fn with_any_arguments(&self) -> Option<Term> {
        Some(Term::compound(self.name()?, self.arguments().iter().map(|_| Term::Anonymous)))
    }

    /// How deeply the term nests, not counting last arguments.
    #[inline]
    pub(crate) fn depth(&self) -> u32 {
        if let Term::Compound(compound) = self { compound.depth } else { 0 }
    }

    /// How many parts the term has when written out, however many of them are shared.
    #[inline]
    pub(crate) fn size(&self) -> u32 {
        if let Term::Compound(compound) = self { compound.size } else { 1 }
    }

    fn rank(&self) -> u8 {
        match self {
            Term::Anonymous => 0,
            Term::Var(..) => 1,
            Term::Int(_) | Term::Float(_) => 2,
            Term::Atom(_) => 3,
            Term::Text(_) => 4,
            Term::Compound(_) => 5,
        }
    }

    /// Whether two terms that are not compounds are identical.
    #[inline]
    pub(crate) fn is_same_leaf(&self, other: &Term) -> bool {
        match (self, other) {
            (Term::Atom(a), Term::Atom(b)) | (Term::Text(a), Term::Text(b)) => a == b,
            (Term::Int(a), Term::Int(b)) => a == b,
            (Term::Float(a), Term::Float(b)) => a == b,
            (Term::Var(a), Term::Var(b)) => a.number() == b.number(),
            (Term::Anonymous, Term::Anonymous) => true,
            _ => false,
        }
    }
}

fn compare_names(a: Symbol, b: Symbol) -> Ordering {
    if a == b { Ordering::Equal } else { a.as_str().cmp(b.as_str()) }
}

/// Prolog's standard order of terms.
impl Ord for Term {
    fn cmp(&self, other: &Term) -> Ordering {
        let (mut left, mut right) = (self, other);
        loop {
            return match (left, right) {
                (Term::Var(a), Term::Var(b)) => a.number().cmp(&b.number()),
                (Term::Int(a), Term::Int(b)) => a.cmp(b),
                (Term::Float(a), Term::Float(b)) => a.value().total_cmp(&b.value()),
                (Term::Int(a), Term::Float(b)) => (*a as f64).total_cmp(&b.value()).then(Ordering::Greater),
                (Term::Float(a), Term::Int(b)) => a.value().total_cmp(&(*b as f64)).then(Ordering::Less),
                (Term::Atom(a), Term::Atom(b)) | (Term::Text(a), Term::Text(b)) => compare_names(*a, *b),
                (Term::Compound(a), Term::Compound(b)) if !Rc::ptr_eq(a, b) => {
                    let last = a.arguments.len() - 1;
                    let order = (a.arguments.len().cmp(&b.arguments.len()))
                        .then_with(|| compare_names(a.name, b.name))
                        .then_with(|| a.arguments[..last].cmp(&b.arguments[..last]));
                    if order.is_ne() {
                        return order;
                    }
                    (left, right) = (&a.arguments[last], &b.arguments[last]);
                    continue;
                }
                _ => left.rank().cmp(&right.rank()),
            };
        }
    }
}

impl PartialOrd for Term {
    fn partial_cmp(&self, other: &Term) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Term {
    #[inline]
    fn eq(&self, other: &Term) -> bool {
        match (self, other) {
            (Term::Compound(_), Term::Compound(_)) => self.cmp(other).is_eq(),
            _ => self.is_same_leaf(other),
        }
    }
}

impl Eq for Term {}

impl std::hash::Hash for Term {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let mut term = self;
        while let Some((last, others)) = term.arguments().split_last() {
            (term.name(), others).hash(state);
            term = last;
        }
        state.write_u8(term.rank());
        match term {
            Term::Var(variable) => variable.number().hash(state),
            Term::Atom(name) | Term::Text(name) => name.hash(state),
            Term::Int(number) => number.hash(state),
            Term::Float(number) => number.value().to_bits().hash(state),
            Term::Anonymous | Term::Compound(_) => {}
        }
    }
}

/// The canonical spelling, cut short enough to quote in a sentence.
impl std::fmt::Display for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Printer::new(160).print(self))
    }
}

impl std::fmt::Debug for Term {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}
