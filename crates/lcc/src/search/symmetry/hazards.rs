//! Places in the source that could tell one agent's name from another's, and which of them really can.

use api::verification::Safeguard;
use logic::Functor;
use rustc_hash::{FxHashMap, FxHashSet};
use syntax::Span;

use super::kinds::{Kind, Kinds};

/// Something that may or may not be so. That is known only once all the source has been read.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Cause {
    Certain,
    /// A value of this kind can be an agent's name.
    IsName(Kind),
    /// It can hold one.
    HoldsName(Kind),
    /// It can be a list from `peers`.
    IsPeers(Kind),
    /// It can be a list whose order depends on names.
    IsOrdered(Kind),
    /// The order of this predicate's solutions can depend on names.
    Enumerates(Functor),
}

pub(super) struct Hazard {
    pub(super) safeguard: Safeguard,
    pub(super) span: Span,
    /// It is real if any of these is so.
    pub(super) causes: Vec<Cause>,
}

/// What follows from the kinds of names and of lists from `peers`.
pub(super) struct Truths<'a> {
    kinds: &'a Kinds,
    causes: FxHashSet<Cause>,
}

impl<'a> Truths<'a> {
    /// Each of `implications` is a cause, and one that follows from it.
    pub(super) fn new(kinds: &'a Kinds, names: &[Kind], peers: &[Kind], implications: &[(Cause, Cause)]) -> Self {
        let mut truths = Truths { kinds, causes: FxHashSet::default() };
        let mut effects = FxHashMap::<Cause, Vec<Cause>>::default();
        implications.iter().for_each(|(cause, effect)| effects.entry(truths.rooted(*cause)).or_default().push(*effect));
        let mut pending = vec![Cause::Certain];
        pending.extend(names.iter().copied().map(Cause::IsName));
        pending.extend(kinds.around(names).into_iter().map(Cause::HoldsName));
        pending.extend(peers.iter().flat_map(|list| [Cause::IsPeers(*list), Cause::IsOrdered(*list)]));
        while let Some(cause) = pending.pop().map(|it| truths.rooted(it)) {
            truths.causes.insert(cause);
            pending.extend(effects.remove(&cause).unwrap_or_default());
        }
        truths
    }

    pub(super) fn has(&self, cause: Cause) -> bool {
        self.causes.contains(&self.rooted(cause))
    }

    fn rooted(&self, cause: Cause) -> Cause {
        match cause {
            Cause::IsName(kind) => Cause::IsName(self.kinds.root(kind)),
            Cause::HoldsName(kind) => Cause::HoldsName(self.kinds.root(kind)),
            Cause::IsPeers(kind) => Cause::IsPeers(self.kinds.root(kind)),
            Cause::IsOrdered(kind) => Cause::IsOrdered(self.kinds.root(kind)),
            Cause::Certain | Cause::Enumerates(_) => cause,
        }
    }
}

/// What the source does there, as a clause of a sentence.
pub(super) fn explain(safeguard: Safeguard) -> &'static str {
    match safeguard {
        Safeguard::NameOrder => "this compares agents' names by their order",
        Safeguard::PeersOrder => "this depends on the order of a list from `peers`",
        Safeguard::GatheredOrder => {
            "this makes a list whose order depends on agents' names, and that order could matter"
        }
        Safeguard::FirstSolution => "this keeps only the first of solutions whose order depends on agents' names",
        Safeguard::LastingChanges => {
            "this learns or forgets inside `forall` or `findall`, where the order could matter"
        }
        _ => "this makes a term, a goal or a role out of values, which could hide what is done with a name",
    }
}
