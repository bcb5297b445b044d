//! Finds the solutions of a constraint one at a time, depth first, without using the native stack.

mod agency;
mod control;
mod predicates;
mod unlogged;

use smallvec::SmallVec;
use syntax::Span;

pub use self::agency::is_agents_goal;
pub use self::unlogged::is_unlogged;
use crate::domains::Duplicate;
use crate::error::{MAX_INFERENCES, Problem, Result};
use crate::knowledge::Candidates;
use crate::{Answer, Bindings, Change, Error, Facts, Functor, Knowledge, Mark, Term};

/// Everything outside a constraint that it may consult.
pub trait World {
    /// The agent's own knowledge, then common knowledge.
    fn knowledge(&self) -> [&Knowledge; 2];

    /// Whether the agent could come to learn facts of this predicate, which is then not open.
    fn learns(&self, functor: Functor) -> bool;

    /// Whether this predicate asks about the run, so that [`World::answers`] solves it.
    fn provides(&self, functor: Functor) -> bool;

    /// Facts that hold, as templates. They include every one that unifies with `goal`, and may include others.
    fn answers(&self, goal: &Term) -> Answers<'_>;

    /// Whether an open goal is taken to hold.
    fn assumes(&self) -> bool;

    /// If an LCC agent is solving: a word that no other agent has, from which its conversations are named.
    fn agent(&self) -> Option<String> {
        None
    }

    /// If not, `new_conversation` leaves the name open for something else to give.
    fn names_conversations(&self) -> bool {
        true
    }

    /// Whether an answer of `_` stands for a value that a log does not show.
    fn follows_log(&self) -> bool {
        false
    }

    /// Whether a negation goes through every solution, so that their order cannot decide whether it meets an error.
    fn is_thorough(&self) -> bool {
        false
    }
}

pub type Answers<'a> = Box<dyn Iterator<Item = Term> + 'a>;

/// A live goal to solve.
pub struct Query {
    pub goal: Term,
    pub span: Span,
    /// Whether the goal is to be made true, by learning it, when it has no solution.
    pub satisfy: bool,
}

/// Why the solver cannot say whether there is another solution.
#[derive(Debug)]
pub enum Interruption {
    /// Nothing defines this goal.
    Open {
        goal: Term,
        span: Span,
    },
    Error {
        goal: Term,
        span: Span,
        error: Error,
    },
}

/// The position of a [`Cell`]; none when nothing is left to prove.
type Link = Option<u32>;

/// One entry of a list of things to prove. Lists share their tails.
#[derive(Clone)]
struct Cell {
    task: Task,
    context: Context,
    next: Link,
}

#[derive(Clone, Copy)]
struct Context {
    /// The nearest goal that the project wrote.
    span: Span,
    /// Which query this is part of.
    query: u32,
    /// How many choices a cut here leaves.
    cut: u32,
    in_library: bool,
    /// Inside `forall` and `findall`, which work by backtracking, it undoes no `assert` or `retract`.
    keeps_changes: bool,
}

#[derive(Clone)]
enum Task {
    Prove(Term),
    Satisfy(Term),
    Learn(Term),
    /// Gives each variable of the list a value.
    Label(Term),
    CutTo(u32),
    /// Gives up the choice at this position and keeps those above it.
    Abandon(u32),
    /// Adds a copy of the term to the bag of the choice at this position, and fails.
    Collect(Term, u32),
}

/// Where to go on from when what follows fails.
struct Choice<'a> {
    alternative: Alternative<'a>,
    context: Context,
    next: Link,
    mark: Mark,
    cells: usize,
    changes: usize,
    facts: Facts,
    chance: f64,
}

enum Alternative<'a> {
    /// Just proves what follows.
    Resume,
    Abandoned,
    Facts {
        goal: Term,
        /// The facts as they stood when the goal was called, so that it never meets one that a later goal adds.
        among: Facts,
        previous: Option<Term>,
        retract: bool,
    },
    Rules {
        goal: Term,
        rules: Candidates<'a>,
        in_library: bool,
    },
    Provided {
        goal: Term,
        answers: Answers<'a>,
    },
    Between {
        variable: Term,
        from: i64,
        to: i64,
    },
    /// Labels a list whose first variable is above a value.
    Above {
        list: Term,
        value: i64,
    },
    /// What `weighted` has still to offer, each with its chance.
    Options {
        item: Term,
        options: Vec<(Term, f64)>,
    },
    Gathered {
        bag: Vec<Duplicate>,
        result: Term,
    },
}

pub struct Solver<'a> {
    world: &'a dyn World,
    bindings: &'a mut Bindings,
    facts: Facts,
    changes: Vec<Change>,
    chance: f64,
    queries: Vec<Query>,
    /// Variables that an assumed goal leaves unbound.
    spared: SmallVec<[Term; 2]>,
    answers: Option<&'a Answer>,
    on_comparison: Option<&'a dyn Fn([f64; 2])>,
    cells: Vec<Cell>,
    choices: Vec<Choice<'a>>,
    next: Link,
    inferences: u32,
    started: bool,
    follows_log: bool,
}

impl<'a> Solver<'a> {
    pub fn new(world: &'a dyn World, bindings: &'a mut Bindings, facts: Facts, queries: Vec<Query>) -> Solver<'a> {
        let mut solver = Solver {
            world,
            bindings,
            facts,
            changes: Vec::new(),
            chance: 1.0,
            queries: Vec::new(),
            spared: SmallVec::new(),
            answers: None,
            on_comparison: None,
            cells: Vec::with_capacity(32),
            choices: Vec::new(),
            next: None,
            inferences: 0,
            started: false,
            follows_log: world.follows_log(),
        };
        for (position, query) in queries.iter().enumerate().rev() {
            let context =
                Context { span: query.span, query: position as u32, cut: 0, in_library: false, keeps_changes: false };
            let task = if query.satisfy { Task::Satisfy } else { Task::Prove };
            solver.push(task(query.goal.clone()), context);
        }
        solver.queries = queries;
        solver
    }

    /// Keeps an assumed goal from giving this variable a value.
    pub fn spare(&mut self, variable: Term) {
        self.spared.push(variable);
    }

    /// Settles the open goals that a person has answered.
    pub fn tell(&mut self, answers: &'a Answer) {
        self.answers = Some(answers);
    }

    /// Shows `watcher` the two sides of each arithmetic comparison.
    pub fn watch_comparisons(&mut self, watcher: &'a dyn Fn([f64; 2])) {
        self.on_comparison = Some(watcher);
    }

    /// The current solution: its bindings, what the agent would know after it, and how that differs from before.
    pub fn solution(&mut self) -> (&mut Bindings, &Facts, &[Change]) {
        (self.bindings, &self.facts, &self.changes)
    }

    /// The product of the chances of what `weighted` has chosen in the current solution.
    pub fn chance(&self) -> f64 {
        self.chance
    }

    /// Leaves the next solution in the bindings, or returns false. The caller undoes the bindings at the end.
    pub fn next_solution(&mut self) -> std::result::Result<bool, Interruption> {
        let mut holds = !std::mem::replace(&mut self.started, true);
        loop {
            let (context, culprit, result) = if holds {
                let Some(position) = self.next else { return Ok(true) };
                let Cell { task, context, next } = self.cells[position as usize].clone();
                self.next = next;
                let result = self.perform(&task, context);
                (context, Some(task), result)
            } else {
                let Some(choice) = self.choices.pop() else { return Ok(false) };
                (choice.context, None, self.retry(choice).map_err(Stop::Error))
            };
            holds = result.map_err(|stop| self.interruption(stop, context, culprit))?;
        }
    }

    fn interruption(&mut self, stop: Stop, context: Context, culprit: Option<Task>) -> Interruption {
        let query = &self.queries[context.query as usize];
        let mut shown = |goal: &Term| self.bindings.resolve(goal).unwrap_or_else(|_| goal.clone());
        match (stop, culprit) {
            (Stop::Open(goal), _) => Interruption::Open { goal: shown(&goal), span: context.span },
            (Stop::Error(error), Some(Task::Prove(goal))) if !error.is_exhaustion() && !context.in_library => {
                Interruption::Error { goal: shown(&goal), span: context.span, error }
            }
            (Stop::Error(error), _) => Interruption::Error { goal: query.goal.clone(), span: query.span, error },
        }
    }

    fn perform(&mut self, task: &Task, context: Context) -> std::result::Result<bool, Stop> {
        match task {
            Task::Prove(goal) => return self.prove(goal, context),
            Task::Satisfy(goal) => self.satisfy(goal, context)?,
            Task::Learn(goal) => return self.learn(goal),
            Task::Label(list) => return Ok(self.label(list, context)?),
            Task::CutTo(height) => self.choices.truncate(*height as usize),
            Task::Abandon(position) => {
                if let Some(choice) = self.choices.get_mut(*position as usize) {
                    choice.alternative = Alternative::Abandoned;
                }
            }
            Task::Collect(term, position) => {
                self.collect(term, *position)?;
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn retry(&mut self, choice: Choice<'a>) -> Result<bool> {
        self.bindings.undo(choice.mark);
        self.cells.truncate(choice.cells);
        if !choice.context.keeps_changes {
            self.changes.truncate(choice.changes);
            self.facts = choice.facts;
        }
        (self.next, self.chance) = (choice.next, choice.chance);
        self.attempt(choice.alternative, choice.context)
    }

    fn attempt(&mut self, alternative: Alternative<'a>, context: Context) -> Result<bool> {
        match alternative {
            Alternative::Resume => Ok(true),
            Alternative::Abandoned => Ok(false),
            Alternative::Facts { goal, among, previous, retract } => {
                self.try_facts(goal, among, previous, retract, context)
            }
            Alternative::Rules { goal, rules, in_library } => self.try_rules(goal, rules, in_library, context),
            Alternative::Provided { goal, answers } => self.try_answers(goal, answers, context),
            Alternative::Between { variable, from, to } => self.try_between(variable, from, to, context),
            Alternative::Above { list, value } => self.label_above(&list, value, context),
            Alternative::Options { item, options } => self.try_options(item, options, context),
            Alternative::Gathered { bag, result } => {
                let items = bag.iter().map(|item| item.with_new_variables(self.bindings)).collect::<Result<_>>()?;
                let list = self.bindings.build_list(items)?;
                self.bindings.unify(&result, &list)
            }
        }
    }

    /// Puts a task in front of what is left to prove.
    fn push(&mut self, task: Task, context: Context) {
        self.cells.push(Cell { task, context, next: self.next });
        self.next = Some(self.cells.len() as u32 - 1);
    }

    fn choose(&mut self, alternative: Alternative<'a>, context: Context) {
        self.choose_from(self.bindings.mark(), alternative, context);
    }

    fn choose_from(&mut self, mark: Mark, alternative: Alternative<'a>, context: Context) {
        let (cells, changes, facts) = (self.cells.len(), self.changes.len(), self.facts.clone());
        self.choices.push(Choice {
            alternative,
            context,
            next: self.next,
            mark,
            cells,
            changes,
            facts,
            chance: self.chance,
        });
    }

    fn height(&self) -> u32 {
        self.choices.len() as u32
    }

    fn count_inference(&mut self) -> Result<()> {
        const WORK_OF_AN_INFERENCE: u64 = 8;
        crate::Budget::charge(WORK_OF_AN_INFERENCE);
        self.inferences += 1;
        if self.inferences > MAX_INFERENCES { Err(Problem::TooManyInferences.into()) } else { Ok(()) }
    }
}

enum Stop {
    Open(Term),
    Error(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Error(error)
    }
}
