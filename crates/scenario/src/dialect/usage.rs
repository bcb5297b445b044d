//! Which names a project gives a meaning of its own.

use logic::{Functor, Symbol};
use rustc_hash::FxHashSet;
use syntax::{Kind, Tree};

#[derive(Default)]
pub(crate) struct Usage {
    /// Anywhere in a rule, a property or a constraint that is tested.
    pub(crate) asked: FxHashSet<Functor>,
    /// The goals of postconditions.
    pub(crate) concluded: FxHashSet<Functor>,
    /// The predicates that a clause or an `assert` defines.
    pub(crate) defined: FxHashSet<Functor>,
    pub(crate) messages_and_roles: FxHashSet<Functor>,
}

pub(crate) fn functor(tree: &Tree) -> Option<Functor> {
    tree.callable().map(|(name, arguments)| Functor(Symbol::new(name), arguments.len()))
}

/// Whether this joins steps.
pub(super) fn is_joiner(operator: &str) -> bool {
    matches!(operator, "then" | "or" | "else" | "par")
}

/// Whether this is a receive, with or without a precondition.
pub(super) fn is_receive(tree: &Tree) -> bool {
    tree.pair("<-").map_or(tree, |(step, _)| step).pair("<=").is_some()
}

impl Usage {
    pub(crate) fn mentions(&self, tree: &Tree) -> bool {
        functor(tree).is_some_and(|functor| self.asked.contains(&functor) || self.concluded.contains(&functor))
    }

    pub(crate) fn note_goals(&mut self, tree: &Tree) {
        self.asked.extend(functor(tree));
        self.note_arguments(tree);
    }

    /// A property's `plays` asks about the run, and not about facts of that name.
    pub(crate) fn note_claim(&mut self, tree: &Tree) {
        let plays = Functor(Symbol::new("plays"), 2);
        let was_asked = self.asked.contains(&plays);
        self.note_goals(tree);
        if !was_asked {
            self.asked.remove(&plays);
        }
    }

    fn note_arguments(&mut self, tree: &Tree) {
        if let Some(("assert" | "asserta" | "assertz", [fact])) = tree.callable() {
            self.defined.extend(functor(fact));
        }
        if let Kind::Compound(_, parts) | Kind::Chain(_, parts) | Kind::List(parts, _) = &tree.kind {
            parts.iter().for_each(|part| self.note_goals(part));
        }
    }

    pub(crate) fn note_steps(&mut self, tree: &Tree) {
        match (&tree.kind, tree.callable()) {
            (Kind::Chain(operator, parts), _) if is_joiner(operator) => {
                parts.iter().for_each(|part| self.note_steps(part));
            }
            (_, Some(("<-", [post, rest]))) if is_receive(rest) => {
                for goal in post.conjuncts() {
                    self.concluded.extend(functor(goal));
                    self.note_arguments(goal);
                }
                self.note_steps(rest);
            }
            (_, Some(("<-", [step, pre]))) => {
                self.note_steps(step);
                self.note_goals(pre);
            }
            (_, Some(("=>" | "<=" | "a", [subject, _]))) => self.messages_and_roles.extend(functor(subject)),
            _ => self.note_goals(tree),
        }
    }
}
