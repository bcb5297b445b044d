//! Every run of any [`model::Model`], or many at random. This crate knows no language.
//!
//! A [`Search`] follows an `opening`, and then visits the states of a `space` breadth first, while a `judge` solves the
//! [claims](scenario::Claims) in each. On its `map`, `liveness` looks for runs that never get there, and `stuck` for agents that never
//! get on. `replay` turns a path back into the model's own steps. An [`Inquiry`] puts a plain search and
//! reduced ones together. A [`Simulation`] puts the same claims to seeded runs.

mod audit;
mod climb;
mod conclude;
mod conclusion;
mod course;
mod growth;
mod history;
mod inquiry;
mod judge;
mod liveness;
mod lookout;
mod map;
mod opening;
mod promises;
mod replay;
mod search;
mod simulate;
mod space;
mod stuck;
mod subject;
mod watch;

pub use climb::Climb;
pub use conclusion::{Conclusion, Finding, Graph, Node, Reductions, Trace};
pub use growth::{Growth, Holder, Measure};
pub use inquiry::{Inquiry, Method};
pub use opening::Script;
pub use search::Search;
pub use simulate::{Breach, Count, Reading, Score, Simulation, Tally, Wanderer, seeded_run};
pub use space::{Letter, LocalState, Machine, Machines, Transition, Utterance};
pub use subject::{
    Layered, LocalMove, Parts, Pieces, Reducible, Renumbering, SharedChange, Stance, Symmetric, Verifiable, World,
};
pub use watch::Watch;

type IndexSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
type IndexMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;

/// The position of a value among those seen so far. It is copied only if it is new.
fn intern<T: ?Sized + std::hash::Hash + Eq>(set: &mut IndexSet<Box<T>>, value: &T) -> u32
where
    for<'a> Box<T>: From<&'a T>,
{
    // Most lists are empty, and on some processors `memcmp` is at its slowest with those.
    if size_of_val(value) == 0 && set.first().is_some_and(|first| size_of_val(&**first) == 0) {
        return 0;
    }
    set.get_index_of(value).unwrap_or_else(|| set.insert_full(value.into()).0) as u32
}

/// Makes room for more in a list that a search fills. Moving one touches as much memory again, so it grows in large steps where
/// memory that is never touched costs nothing.
#[inline]
pub(crate) fn make_room<T>(list: &mut Vec<T>, more: usize) {
    const LARGEST_STEP: usize = 256 << 20;
    if cfg!(target_pointer_width = "64") && list.capacity() - list.len() < more {
        list.reserve(more.max((15 * list.len()).min(LARGEST_STEP / size_of::<T>())));
    }
}
