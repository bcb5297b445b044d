//! Finds, among thousands of terms, the few that could unify with another.

use logic::{Functor, Symbol, Term, could_unify};
use rustc_hash::FxHashMap;

/// How many levels of arguments tell terms apart.
const DEPTH: usize = 4;

/// Items, each filed under every part of its term. Each list keeps the order in which they came.
pub(crate) struct Sieve<T> {
    /// The first has every item.
    lists: Vec<Vec<T>>,
    /// The list of the terms that have this head here, or a variable.
    numbers: FxHashMap<(Place, Option<Head>), usize>,
}

/// One argument of the terms in a list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Place {
    list: usize,
    position: usize,
}

const TOP: Place = Place { list: 0, position: 0 };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head {
    Functor(Functor),
    Int(i64),
    Text(Symbol),
    Float,
}

impl Head {
    fn of(term: &Term) -> Option<Head> {
        match *term {
            Term::Int(value) => Some(Head::Int(value)),
            Term::Text(text) => Some(Head::Text(text)),
            Term::Float(_) => Some(Head::Float),
            _ => term.functor().map(Head::Functor),
        }
    }
}

impl<'a, T: Copy> FromIterator<(&'a Term, T)> for Sieve<T> {
    fn from_iter<I: IntoIterator<Item = (&'a Term, T)>>(items: I) -> Sieve<T> {
        let mut sieve = Sieve { lists: vec![Vec::new()], numbers: FxHashMap::default() };
        for (term, item) in items {
            sieve.lists[0].push(item);
            sieve.file(item, TOP, term, DEPTH);
        }
        sieve
    }
}

impl<T: Copy> Sieve<T> {
    pub(crate) fn all(&self) -> &[T] {
        &self.lists[0]
    }

    /// Those with the same name and arity.
    pub(crate) fn namesakes(&self, term: &Term) -> &[T] {
        self.numbers.get(&(TOP, Head::of(term))).map_or(&[], |list| &self.lists[*list])
    }

    /// Lists that have, once, each item whose term could unify with this one. They may have others.
    pub(crate) fn sift(&self, term: &Term) -> Vec<&[T]> {
        self.sift_at(TOP, term, DEPTH).unwrap_or_else(|| vec![self.all()])
    }

    fn file(&mut self, item: T, place: Place, term: &Term, depth: usize) {
        let list = *self.numbers.entry((place, Head::of(term))).or_insert(self.lists.len());
        self.lists.resize_with(self.lists.len().max(list + 1), Vec::new);
        self.lists[list].push(item);
        for (position, argument) in term.arguments().iter().enumerate().take_while(|_| depth > 0) {
            self.file(item, Place { list, position }, argument, depth - 1);
        }
    }

    /// Goes by the argument that leaves the fewest. None for a variable, which rules out nothing.
    fn sift_at(&self, place: Place, term: &Term, depth: usize) -> Option<Vec<&[T]>> {
        let mut lists = self.numbers.get(&(place, Some(Head::of(term)?))).map_or(Vec::new(), |&list| {
            let arguments = term.arguments().iter().enumerate().take_while(|_| depth > 0);
            let choices = arguments.filter_map(|(position, it)| self.sift_at(Place { list, position }, it, depth - 1));
            let fewest = choices.min_by_key(|lists| lists.iter().map(|list| list.len()).sum::<usize>());
            fewest.unwrap_or_else(|| vec![&self.lists[list]])
        });
        lists.extend(self.numbers.get(&(place, None)).map(|list| &self.lists[*list][..]));
        Some(lists)
    }
}

/// Like [`could_unify`], but it builds nothing for terms that plainly differ.
pub(crate) fn unify_apart(one: &Term, other: &Term) -> bool {
    let clash = |one: &Term, other: &Term| one.is_ground() && other.is_ground() && one != other;
    could_match(one.functor(), other.functor())
        && !one.arguments().iter().zip(other.arguments()).any(|(one, other)| clash(one, other))
        && could_unify(one, other)
}

/// Whether terms with these functors could unify. A variable has none.
#[inline]
pub(crate) fn could_match(a: Option<Functor>, b: Option<Functor>) -> bool {
    a == b || a.is_none() || b.is_none()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn apply(name: &str, arguments: impl IntoIterator<Item = Term>) -> Term {
        Term::compound(Symbol::new(name), arguments)
    }

    #[test]
    fn every_term_that_unifies_comes_through_once() {
        let mut terms = vec![Term::Anonymous, Term::Int(1), Term::atom("a"), Term::Text(Symbol::new("a"))];
        let pairs = terms.iter().flat_map(|one| terms.iter().map(|other| apply("g", [one.clone(), other.clone()])));
        terms.extend(Vec::from_iter(pairs));
        for _ in 0..=DEPTH {
            terms.extend(Vec::from_iter(terms[terms.len() - 20..].iter().map(|it| apply("f", [it.clone()]))));
        }
        let sieve = Sieve::from_iter(terms.iter().zip(0..));
        for term in &terms {
            let unifies = |number: &usize| could_unify(term, &terms[*number]);
            let mut found = Vec::from_iter(sieve.sift(term).concat().into_iter().filter(unifies));
            found.sort_unstable();
            assert_eq!(found, Vec::from_iter((0..terms.len()).filter(unifies)), "{term}");
        }
    }

    #[test]
    fn the_telling_argument_is_used() {
        let state = |n| apply("state", [Term::atom("open"), apply("round", [Term::Anonymous, Term::Int(n)])]);
        let terms = Vec::from_iter((0..1_000).map(state));
        assert_eq!(Sieve::from_iter(terms.iter().zip(0..)).sift(&state(7)).concat(), [7]);
    }
}
