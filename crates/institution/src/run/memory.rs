//! An instance's history, indexed so that `said` does not slow down as it grows.

use logic::Term;
use rpds::{List, RedBlackTreeMap as Map};

#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// Newest first: the time of each move, and its position in its scene.
    pub(crate) moves: List<(u64, usize)>,
    /// Each `said(From, Message, To)`, newest first. Only a scene that is asked keeps them.
    pub(crate) utterances: List<Term>,
    index: Map<Clue, List<Term>>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Clue {
    Message(Term),
    Shape(Shape),
    SpeakerAndShape(Term, Shape),
}

/// The names of a message's particle and of its content.
type Shape = [&'static str; 2];

fn shape(message: &Term) -> Option<Shape> {
    let (particle, arguments) = message.parts()?;
    match arguments.first() {
        Some(content) if content.is_variable() => None,
        content => Some([particle, content.and_then(Term::parts).map_or("", |(name, _)| name)]),
    }
}

impl Memory {
    pub(crate) fn remember(&mut self, from: &Term, message: &Term, to: &Term) {
        let said = Term::named("said", [from.clone(), message.clone(), to.clone()]);
        let shapes =
            shape(message).into_iter().flat_map(|it| [Clue::Shape(it), Clue::SpeakerAndShape(from.clone(), it)]);
        for clue in shapes.chain([Clue::Message(message.clone())]) {
            let earlier = self.index.get(&clue).cloned().unwrap_or_default();
            self.index.insert_mut(clue, earlier.push_front(said.clone()));
        }
        self.utterances.push_front_mut(said);
    }

    /// Newest first. It leaves out only what cannot match.
    pub(crate) fn recall(&self, from: &Term, message: &Term) -> impl Iterator<Item = Term> + use<'_> {
        let candidates = match shape(message) {
            _ if message.is_ground() => self.index.get(&Clue::Message(message.clone())),
            Some(shape) if from.is_ground() => self.index.get(&Clue::SpeakerAndShape(from.clone(), shape)),
            Some(shape) => self.index.get(&Clue::Shape(shape)),
            None => Some(&self.utterances),
        };
        candidates.into_iter().flatten().cloned()
    }
}
