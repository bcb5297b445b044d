//! Kinds of value. Two places in the source have one kind if a value could ever pass from one to the other.

use logic::{Functor, sym};
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) const CONS: Functor = Functor(sym::CONS, 2);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kind(usize);

/// A union-find. Only a root's class means anything, but for its parent.
#[derive(Default)]
pub(super) struct Kinds(Vec<Class>);

struct Class {
    parent: Kind,
    weight: usize,
    /// The kind of each argument of each compound. A list's tail has the kind of the list, and so no entry.
    arguments: FxHashMap<(Functor, usize), Kind>,
}

impl Kinds {
    pub(super) fn fresh(&mut self) -> Kind {
        let kind = Kind(self.0.len());
        self.0.push(Class { parent: kind, weight: 1, arguments: FxHashMap::default() });
        kind
    }

    pub(super) fn root(&self, mut kind: Kind) -> Kind {
        while self.0[kind.0].parent != kind {
            kind = self.0[kind.0].parent;
        }
        kind
    }

    /// None if the source puts no such compound there.
    pub(super) fn known_argument(&self, kind: Kind, functor: Functor, position: usize) -> Option<Kind> {
        let is_tail = (functor, position) == (CONS, 1);
        if is_tail { Some(kind) } else { self.0[self.root(kind).0].arguments.get(&(functor, position)).copied() }
    }

    pub(super) fn argument(&mut self, kind: Kind, functor: Functor, position: usize) -> Kind {
        self.known_argument(kind, functor, position).unwrap_or_else(|| {
            let (root, argument) = (self.root(kind), self.fresh());
            self.0[root.0].arguments.insert((functor, position), argument);
            self.0[root.0].weight += 1;
            argument
        })
    }

    pub(super) fn item(&mut self, list: Kind) -> Kind {
        self.argument(list, CONS, 0)
    }

    pub(super) fn join(&mut self, one: Kind, other: Kind) {
        let mut pairs = vec![(one, other)];
        while let Some((one, other)) = pairs.pop() {
            let (one, other) = (self.root(one), self.root(other));
            let (light, heavy) =
                if self.0[one.0].weight < self.0[other.0].weight { (one, other) } else { (other, one) };
            if light == heavy {
                continue;
            }
            self.0[light.0].parent = heavy;
            self.0[heavy.0].weight += self.0[light.0].weight;
            for (place, argument) in std::mem::take(&mut self.0[light.0].arguments) {
                pairs.push((argument, *self.0[heavy.0].arguments.entry(place).or_insert(argument)));
            }
        }
    }

    /// The roots of these kinds, and of every kind that can hold one of them at any depth.
    pub(super) fn around(&self, inner: &[Kind]) -> FxHashSet<Kind> {
        let mut holders = vec![Vec::new(); self.0.len()];
        for (holder, class) in self.0.iter().enumerate() {
            class.arguments.values().for_each(|argument| holders[self.root(*argument).0].push(Kind(holder)));
        }
        let (mut found, mut pending) = (FxHashSet::default(), Vec::from_iter(inner.iter().map(|it| self.root(*it))));
        while let Some(kind) = pending.pop() {
            if found.insert(kind) {
                pending.append(&mut holders[kind.0]);
            }
        }
        found
    }
}
