//! How a layer takes part in a run.

use std::any::Any;
use std::rc::Rc;

use logic::{Functor, Term};
use model::{Due, Event, Move, Note, Refusal, Visitor};
use syntax::Span;

use crate::{Movers, Shown};

/// One language's rules, in one state. An agent is known to it by name.
pub trait Layer: Any + Movers + Shown {
    /// What a sentence calls the layer, with its article: `("an", "institution")`.
    fn noun(&self) -> (&'static str, &'static str);

    /// The agents that it has heard of, in the order in which it did, from this position on.
    fn agents_from(&self, _first: usize) -> Vec<String> {
        Vec::new()
    }

    /// The time to which its own steps have moved the clock.
    fn time(&self) -> u64 {
        0
    }

    /// What this line of the script does, if the script has so many lines.
    fn scripted(&self, _line: usize) -> Option<Result<Reaction, Note>> {
        None
    }

    /// Shows `visitor` what an agent with no program could do.
    fn offers(&self, _agent: &str, _visitor: &mut dyn Visitor<Reaction>) {}

    /// Why its rules give nobody a turn, for a person who asks.
    fn idle_rules(&self) -> Vec<Note> {
        Vec::new()
    }

    /// Works out a move, offered or not. None if it is not of this layer's kinds.
    fn resolve(&self, _chosen: &Move) -> Option<Result<Reaction, Refusal>> {
        None
    }

    /// Whether it can refuse a move. If so, it also decides who hears a message.
    fn governs(&self) -> bool {
        false
    }

    /// Its steps for what an LCC agent attempts, or why it refuses that, as a clause of a sentence. `cast` has the ids.
    fn govern(&self, _attempt: &Attempt, _cast: &[Term]) -> Result<Vec<Reaction>, String> {
        Ok(Vec::new())
    }

    /// Hears what was said, by an LCC agent or in an earlier layer.
    fn observe(&self, _utterance: &Utterance) -> Result<Option<Reaction>, Note> {
        Ok(None)
    }

    /// None if time means nothing to it.
    fn tick(&self, _time: u64) -> Result<Option<Ticked>, Note> {
        Ok(None)
    }

    /// When the passing of time next changes it.
    fn next_due(&self, _has_clock: bool) -> Due {
        Due::Never
    }

    /// When time next changes which moves it would refuse.
    fn next_guard_change(&self) -> Due {
        Due::Never
    }

    /// Whether an LCC constraint can ask it this goal.
    fn provides(&self, _functor: Functor) -> bool {
        false
    }

    /// Facts that hold, as templates. They include every one that unifies with `goal`, and may include others.
    fn answers_for(&self, _agent: &Term, _goal: &Term) -> Vec<Term> {
        Vec::new()
    }

    /// The goal that its guards ask of the later layers, if they ask one.
    fn consults(&self) -> Option<Term> {
        None
    }

    /// Itself, once it has been told their answers to that.
    fn informed(&self, _answers: Vec<Term>) -> Option<Rc<dyn Layer>> {
        None
    }

    /// What someone should know of a run that ends here. A note's agent is its position in [`Layer::agents_from`].
    fn loose_ends(&self) -> Vec<Note> {
        Vec::new()
    }
}

/// One step of one layer.
pub trait LayerStep: Any {
    /// As a link stores it, if this step is the whole of a move.
    fn record(&self) -> Move;

    fn actor(&self) -> Option<String> {
        self.record().actor
    }

    /// What it did, with each term cut to about `width` bytes, and the names of its peers. The event's own list is not read.
    fn tell(&self, width: usize) -> (Event, Vec<String>);

    /// What it says, as an author's phrase matches that.
    fn message(&self) -> Option<Term> {
        None
    }

    /// If it says nothing, what a phrase for it matches.
    fn deed(&self) -> Option<Term> {
        None
    }

    /// Its sentence in plain words, if it is no message and has other words than the notation's.
    fn plain_sentence(&self, _: crate::Words) -> Option<String> {
        None
    }

    /// Other parts of its sentence than its message, each with the plain words for it.
    fn plain_parts(&self, _: crate::Words) -> Vec<(String, String)> {
        Vec::new()
    }

    /// The one that it is in, in a language that has several.
    fn conversation(&self) -> Option<String> {
        None
    }

    /// What else it brought about, as the end of a sentence that tells of its cause.
    fn consequences(&self) -> String {
        String::new()
    }

    /// What the later layers are told of it.
    fn news(&self) -> Option<News> {
        None
    }

    fn is_violation(&self) -> bool {
        false
    }

    /// If it finds fault with an LCC agent's move: who does, as the start of a sentence, and why.
    fn complaint(&self) -> Option<(&'static str, &str)> {
        None
    }

    /// Whether it is an act under some protocol, and so could be a violation.
    fn has_protocol(&self) -> bool {
        false
    }

    /// What it adds to the history that a property can ask about.
    fn utterances(&self) -> Vec<Term> {
        Vec::new()
    }

    /// The source that it puts to use.
    fn spans_used(&self) -> Vec<Span> {
        Vec::new()
    }

    /// Whether it is the last step of a row of its layer's table.
    fn ends_row(&self) -> bool {
        false
    }
}

#[derive(Clone)]
pub struct Reaction {
    pub after: Rc<dyn Layer>,
    pub step: Rc<dyn LayerStep>,
}

/// The layer after a tick, and the step that it made of it, unless it only noted the time.
pub type Ticked = (Rc<dyn Layer>, Option<Rc<dyn LayerStep>>);

pub enum News {
    Said(Utterance),
    Time(u64),
}

pub struct Utterance {
    pub speaker: String,
    pub hearers: Vec<String>,
    pub message: Term,
    pub conversation: Term,
}

/// What an LCC step asks of the layers. An agent is its position in the cast.
pub struct Attempt {
    pub agent: usize,
    /// The argument of each `do(…)` in its constraint.
    pub operations: Vec<Term>,
    pub speech: Option<Speech>,
}

pub struct Speech {
    pub message: Term,
    pub role: Term,
    pub recipients: Vec<usize>,
    /// What follows `in`.
    pub instance: Option<Term>,
    /// It counts only where no layer governs.
    pub conversation: Term,
}
