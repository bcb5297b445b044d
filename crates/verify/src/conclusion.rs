//! What a search has to say.

use std::collections::{BTreeMap, BTreeSet};

use api::Gap;
use api::verification::{Counts, PropertyKind};
use model::{End, Note};
use syntax::Span;

pub struct Conclusion<Step> {
    /// The built-in questions, and then the properties in the order written.
    pub findings: Vec<Finding<Step>>,
    /// Every way in which the search was less than whole, with where it first was.
    pub gaps: BTreeMap<Gap, Option<Note>>,
    pub counts: Counts,
    /// Whether the search stopped since runs had settled every question.
    pub has_ended_early: bool,
    /// None if the search was too small to want any.
    pub reductions: Option<Reductions>,
    /// How many states a bound left out.
    pub out_of_bounds: usize,
    /// Whether nothing can follow the opening, which is then the only run.
    pub is_one_run: bool,
    /// The source that some move put to use.
    pub reached: BTreeSet<Span>,
    /// Given if it is whole and small.
    pub graph: Option<Graph<Step>>,
}

impl<Step> Conclusion<Step> {
    /// The reasons why states were missed that the project itself does not leave out.
    pub fn shortfalls(&self) -> impl Iterator<Item = (Gap, Option<Note>)> {
        self.gaps.iter().filter(|(gap, _)| !gap.is_trim()).map(|(gap, note)| (*gap, note.clone()))
    }
}

/// An error is why one was not used, as a clause of a sentence.
pub struct Reductions {
    /// The groups of agents that changed places.
    pub symmetry: Result<Vec<Vec<usize>>, Note>,
    pub partial_order: Result<(), Note>,
}

#[derive(Clone)]
pub struct Finding<Step> {
    pub question: PropertyKind,
    /// Its position among the properties, unless it is built in.
    pub property: Option<usize>,
    pub holds: Option<bool>,
    /// If it holds, the trims within which it does. If it is unknown, what makes it so: none if it cannot be solved.
    pub gaps: Vec<Gap>,
    /// Whether the left side of a `whenever` never held or, for violations, no act was under a protocol.
    pub never_began: bool,
    /// The run that settles it, or else one that was cut off before it could.
    pub trace: Option<Trace<Step>>,
    /// Whether there may be a shorter run, for a question that usually gets a shortest.
    pub may_be_long: bool,
    /// What cut that run off.
    pub cut_by: Option<Gap>,
    /// The error that a run meets, what a `whenever` waits for in vain, or why the property cannot be solved.
    pub note: Option<Note>,
}

impl<Step> Finding<Step> {
    pub(crate) fn unknown(question: PropertyKind, property: Option<usize>) -> Self {
        let (holds, gaps, trace, cut_by, note) = Default::default();
        Finding { question, property, holds, gaps, never_began: false, trace, may_be_long: false, cut_by, note }
    }
}

#[derive(Clone)]
pub struct Trace<Step> {
    /// From the very start, and so with the script's.
    pub steps: Vec<Step>,
    /// The steps from this one on lead back to where they start.
    pub loop_start: Option<usize>,
    /// For a run that never keeps a promise, the number of the state in which it ends or loops.
    pub(crate) gives_up_at: Option<u32>,
}

pub struct Graph<Step> {
    /// The first is the start.
    pub nodes: Vec<Node<Step>>,
}

pub struct Node<Step> {
    /// A shortest run that leads here.
    pub trace: Trace<Step>,
    pub end: Option<End>,
    pub has_error: bool,
    /// The `always` properties that fail here, and the others whose failing run ends or loops here.
    pub broken: Vec<usize>,
    /// Each with the node that it leads to.
    pub moves: Vec<(Step, usize)>,
}
