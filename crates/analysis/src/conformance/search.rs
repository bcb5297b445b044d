//! Looks for one way through a list of goals that keeps growing, and goes back to earlier choices only when it must.
//!
//! Each goal has a **stage**, with the states that have met the goals before it. What is left in old stages is worked off a
//! little at each goal, so that they can be forgotten. A stage that is forgotten with work left makes any later failure doubtful.

use std::collections::{BinaryHeap, VecDeque};

use model::Note;
use rustc_hash::FxHashSet;

/// How many stages may wait to be worked off.
const WINDOW: usize = 256;
/// How much work each goal earns for working them off, and how much there is to start with.
const EARNED: usize = 160;
const FIRST_CREDIT: usize = 20_000;
/// After so much work on the way that it is following, it gives as much to another.
const SLICE: usize = 4_000;
/// Telling states apart costs more than a few repeats do.
const UNCHECKED: usize = 8;
const ENTRIES_KEPT: usize = 32;

pub(super) trait Space {
    type Node: Clone;
    type Goal;

    /// Equal for nodes with the same future. It may add to `work`.
    fn key(&self, node: &Self::Node, work: &mut usize) -> u64;

    fn expand(&self, node: Self::Node, goal: &Self::Goal, found: &mut Found<Self::Node>);
}

/// What one node leads to. Of nodes that cost the same, the first is tried first.
pub(super) struct Found<Node> {
    pub(super) silent: Vec<(usize, Node)>,
    /// The same node, with more to offer after those.
    pub(super) rest: Option<(usize, Node)>,
    /// These have met the goal.
    pub(super) reached: Vec<Node>,
    pub(super) work: usize,
    /// Why there may be others.
    pub(super) doubt: Option<Note>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Outcome {
    Reached,
    /// Unless there is a doubt, no way leads there.
    Failed,
    OutOfWork,
}

struct Ranked<Node> {
    /// The greatest is next: the lowest cost, and then the newest.
    rank: (std::cmp::Reverse<usize>, usize),
    node: Node,
}

impl<Node> Ord for Ranked<Node> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.rank.cmp(&other.rank)
    }
}

impl<Node> PartialOrd for Ranked<Node> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl<Node> PartialEq for Ranked<Node> {
    fn eq(&self, other: &Self) -> bool {
        self.rank == other.rank
    }
}

impl<Node> Eq for Ranked<Node> {}

struct Stage<Node, Goal> {
    /// None in the last.
    goal: Option<Goal>,
    open: BinaryHeap<Ranked<Node>>,
    pushed: usize,
    seen: FxHashSet<u64>,
    /// The first few nodes that came from the stage before.
    entries: Vec<Node>,
}

impl<Node, Goal> Stage<Node, Goal> {
    fn new() -> Self {
        Stage { goal: None, open: BinaryHeap::new(), pushed: 0, seen: FxHashSet::default(), entries: Vec::new() }
    }

    fn push(&mut self, cost: usize, node: Node) {
        self.pushed += 1;
        self.open.push(Ranked { rank: (std::cmp::Reverse(cost), self.pushed), node });
    }
}

pub(super) struct Search<Node, Goal> {
    stages: VecDeque<Stage<Node, Goal>>,
    credit: usize,
    /// Why some states were never tried.
    pub(super) doubt: Option<Note>,
    found: Found<Node>,
}

impl<Node: Clone, Goal> Search<Node, Goal> {
    /// There is at least one start, and the last is tried first.
    pub(super) fn new(starts: Vec<Node>) -> Self {
        let mut stage = Stage::new();
        starts.iter().for_each(|start| stage.push(0, start.clone()));
        stage.entries = starts;
        let found = Found { silent: Vec::new(), rest: None, reached: Vec::new(), work: 0, doubt: None };
        Search { stages: [stage].into(), credit: FIRST_CREDIT, doubt: None, found }
    }

    /// Some of the states that have met every goal so far. There is at least one.
    pub(super) fn states(&self) -> &[Node] {
        &self.stages.iter().rfind(|stage| !stage.entries.is_empty()).expect("the first stage has been entered").entries
    }

    /// The goal that it was last given.
    pub(super) fn goal(&self) -> Option<&Goal> {
        self.stages.iter().rev().find_map(|stage| stage.goal.as_ref())
    }

    /// The same, unless that has been reached.
    pub(super) fn unmet_goal(&self) -> Option<&Goal> {
        self.goal().filter(|_| self.stages.back().is_some_and(|last| last.entries.is_empty()))
    }

    /// After any other outcome than the first, it can take no more goals.
    pub(super) fn reach(
        &mut self,
        space: &impl Space<Node = Node, Goal = Goal>,
        goal: Goal,
        mut work: usize,
    ) -> Outcome {
        let mut position = self.stages.len() - 1;
        self.stages[position].goal = Some(goal);
        self.stages.push_back(Stage::new());
        let (mut until_review, mut reviewed) = (SLICE, 0);
        while position + 1 < self.stages.len() {
            if until_review == 0 && work > 0 {
                (reviewed, until_review) = ((reviewed + 1) % (self.stages.len() - 1), SLICE);
                position = position.max(self.review(space, reviewed, &mut work));
            } else if self.stages[position].open.is_empty() {
                let Some(earlier) = position.checked_sub(1) else { return Outcome::Failed };
                position = earlier;
            } else if work == 0 {
                return Outcome::OutOfWork;
            } else {
                let spent = self.expand(space, position);
                (work, until_review) = (work.saturating_sub(spent), until_review.saturating_sub(spent));
                position += usize::from(!self.stages[position + 1].open.is_empty());
            }
        }
        Outcome::Reached
    }

    /// Gives a slice of work to an earlier choice, since the latest stage may have no end. It follows what that leads to,
    /// and gives the stage at which it has stopped.
    fn review(&mut self, space: &impl Space<Node = Node, Goal = Goal>, stages_back: usize, work: &mut usize) -> usize {
        let (last, mut slice) = (self.stages.len() - 1, SLICE.min(*work));
        let mut position = last - 1 - stages_back;
        while position < last && slice > 0 && !self.stages[position].open.is_empty() {
            let before = self.stages[position + 1].open.len();
            let spent = self.expand(space, position);
            (slice, *work) = (slice.saturating_sub(spent), work.saturating_sub(spent));
            position += usize::from(self.stages[position + 1].open.len() > before);
        }
        position
    }

    /// Works off old stages, as far as its credit goes.
    pub(super) fn tidy(&mut self, space: &impl Space<Node = Node, Goal = Goal>) {
        // Once in doubt, it can only ever find a way, and has no use for ruling the others out.
        let credit = if self.doubt.is_some() { 0 } else { self.credit + EARNED };
        self.credit = self.work_off(space, credit);
        if self.stages.len() > WINDOW {
            self.stages.pop_front();
            self.doubt.get_or_insert_with(|| {
                Note::new("There were too many orders of receives and silent steps to try them all.")
            });
        }
    }

    /// Gives what is left of `work`.
    pub(super) fn work_off(&mut self, space: &impl Space<Node = Node, Goal = Goal>, mut work: usize) -> usize {
        while self.stages.len() > 1 && !self.stages[1].entries.is_empty() {
            if self.stages[0].open.is_empty() {
                self.stages.pop_front();
            } else if work == 0 {
                break;
            } else {
                work = work.saturating_sub(self.expand(space, 0));
            }
        }
        work
    }

    /// Whether every way to its goals so far is known.
    pub(super) fn is_exhaustive(&self) -> bool {
        self.doubt.is_none() && self.stages.iter().all(|stage| stage.goal.is_none() || stage.open.is_empty())
    }

    /// Gives the work that it took.
    fn expand(&mut self, space: &impl Space<Node = Node, Goal = Goal>, position: usize) -> usize {
        let (found, stage) = (&mut self.found, &mut self.stages[position]);
        let (Some(Ranked { node, .. }), Some(goal)) = (stage.open.pop(), &stage.goal) else { return 0 };
        found.work = 1;
        space.expand(node, goal, found);
        found.rest.take().into_iter().for_each(|(cost, node)| stage.push(cost, node));
        for (cost, node) in found.silent.drain(..).rev() {
            if stage.pushed < UNCHECKED || stage.seen.insert(space.key(&node, &mut found.work)) {
                stage.push(cost, node);
            }
        }
        let next = &mut self.stages[position + 1];
        for node in found.reached.drain(..).rev() {
            if let [first] = &next.entries[..] {
                next.seen.insert(space.key(first, &mut found.work));
            }
            if next.entries.is_empty() || next.seen.insert(space.key(&node, &mut found.work)) {
                next.entries.extend((next.entries.len() < ENTRIES_KEPT).then(|| node.clone()));
                next.push(0, node);
            }
        }
        self.doubt = self.doubt.take().or(found.doubt.take());
        found.work
    }
}

/// The same on every platform for the same symbols. Two states would have to collide in 64 bits to be taken for one.
pub(super) fn digest(value: impl std::hash::Hash) -> u64 {
    use std::hash::Hasher;
    let mut hasher = std::hash::DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
