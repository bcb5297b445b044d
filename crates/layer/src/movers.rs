//! Who moves unattended in a project with no LCC agents: the leading layer's **movers**. Each keeps its number in every state.

use api::Gap;
use logic::Term;
use model::{Note, Offer};

use crate::Reaction;

pub trait Movers {
    fn movers(&self) -> usize {
        0
    }

    /// A mover, as a property names it.
    fn mover_id(&self, _mover: usize) -> Term {
        Term::Anonymous
    }

    /// Visits each of this mover's moves. It returns a gap if there may be moves that it could not list.
    fn moves(&self, _mover: usize, _visit: &mut dyn FnMut(Offer<Reaction>)) -> Option<(Gap, Note)> {
        None
    }

    /// How many agents a run moves by their errands, for want of a script.
    fn tourists(&self) -> usize {
        0
    }

    fn errands(&self, _tourist: usize) -> Vec<model::Errand> {
        Vec::new()
    }

    fn guests_inside(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Why this is no place for a run to end, given that nobody can move. Only the leading layer is asked.
    fn stalled(&self) -> Vec<Note> {
        Vec::new()
    }
}
