//! Built-in goals that steer the search or change what is learned.

use super::{Alternative, Context, Solver, Task};
use crate::arguments::Arguments;
use crate::domains::Duplicate;
use crate::error::Result;
use crate::{Change, Error, Templates, Term, arithmetic, builtins, sym};

const TRUE: Term = Term::Atom(sym::TRUE);
const FAIL: Term = Term::Atom(sym::FAIL);

impl Solver<'_> {
    pub(super) fn run_built_in(&mut self, goal: &Term, context: Context) -> Result<bool> {
        let Some(name) = goal.name() else { return Ok(false) };
        self.refuse_unlogged(goal)?;
        match (name, goal.arguments()) {
            (sym::CUT, []) => self.choices.truncate(context.cut as usize),
            (sym::COMMA | sym::AND, [first, second]) => {
                self.push(Task::Prove(second.clone()), context);
                self.push(Task::Prove(first.clone()), context);
            }
            (sym::SEMICOLON | sym::OR, [first, second]) => {
                let first = self.bindings.walk(first).clone();
                if let (Some(sym::IF | sym::SOFT_IF), [_, _]) = (first.name(), first.arguments()) {
                    self.refuse_unlogged(&first)?;
                }
                match (first.name(), first.arguments()) {
                    (Some(sym::IF), [test, then]) => self.branch(test, then, second, Task::CutTo, context),
                    (Some(sym::SOFT_IF), [test, then]) => self.branch(test, then, second, Task::Abandon, context),
                    _ => {
                        self.otherwise(Task::Prove(second.clone()), context);
                        self.push(Task::Prove(first), context);
                    }
                }
            }
            (sym::IF, [test, then]) => self.branch(test, then, &FAIL, Task::CutTo, context),
            (sym::SOFT_IF, [test, then]) => self.branch(test, then, &FAIL, Task::Abandon, context),
            (sym::NOT | sym::UNPROVABLE, [test]) => self.negate(test, context),
            (sym::ONCE, [test]) => self.branch(test, &TRUE, &FAIL, Task::CutTo, context),
            (sym::IGNORE, [test]) => self.branch(test, &TRUE, &TRUE, Task::CutTo, context),
            (sym::FORALL, [cases, test]) => {
                let exception = Term::compound(sym::COMMA, [cases.clone(), Term::compound(sym::NOT, [test.clone()])]);
                self.negate(&exception, Context { keeps_changes: true, ..context });
            }
            (sym::CALL, [callee, extra @ ..]) => {
                let callee = self.bindings.walk(callee).clone();
                let name = callee.name().ok_or_else(|| Error::expected("a goal", &callee))?;
                let arguments: Arguments = callee.arguments().iter().chain(extra).cloned().collect();
                let goal = self.bindings.build(name, arguments)?;
                self.push_opaque(&goal, context);
            }
            (sym::FINDALL, [item, test, result]) => {
                self.gather(item, test, result, Context { keeps_changes: true, ..context })
            }
            (sym::BETWEEN, [from, to, value]) => return self.between(from, to, value, context),
            (sym::LABEL, [list]) => {
                let list = self.bindings.labels(list)?;
                self.push(Task::Label(list), context);
            }
            (sym::ASSERT | sym::ASSERTA | sym::ASSERTZ, [fact]) => {
                let fact = self.as_fact(fact)?;
                let template = Templates::default().copy(&fact, self.bindings)?;
                self.change(Change::Learned(template))?;
            }
            (sym::RETRACT, [fact]) => {
                let fact = self.as_fact(fact)?;
                return self.try_facts(fact, self.facts.clone(), None, true, context);
            }
            (sym::RETRACTALL, [pattern]) => self.retract_all(pattern)?,
            _ => {
                if let Some(watcher) = self.on_comparison.filter(|_| arithmetic::is_comparison(goal))
                    && let [Some(left), Some(right)] =
                        [0, 1].map(|side| arithmetic::value(&goal.arguments()[side], self.bindings))
                {
                    watcher([left, right]);
                }
                return builtins::run_once(goal, self.bindings);
            }
        }
        Ok(true)
    }

    fn negate(&mut self, test: &Term, context: Context) {
        if self.world.is_thorough() {
            self.gather(&TRUE, test, &Term::NIL, context);
        } else {
            self.branch(test, &FAIL, &TRUE, Task::CutTo, context);
        }
    }

    fn gather(&mut self, item: &Term, test: &Term, result: &Term, context: Context) {
        let position = self.height();
        self.choose(Alternative::Gathered { bag: Vec::new(), result: result.clone() }, context);
        self.push(Task::Collect(item.clone(), position), context);
        self.push_opaque(test, context);
    }

    /// If-then-else. `commit` makes the task that settles the choice once the test has held.
    fn branch(&mut self, test: &Term, then: &Term, otherwise: &Term, commit: fn(u32) -> Task, context: Context) {
        let position = self.height();
        self.otherwise(Task::Prove(otherwise.clone()), context);
        self.push(Task::Prove(then.clone()), context);
        self.push(commit(position), context);
        self.push_opaque(test, context);
    }

    /// Leaves a choice that does `task` in place of whatever is pushed next.
    pub(super) fn otherwise(&mut self, task: Task, context: Context) {
        let after = self.next;
        self.push(task, context);
        self.choose(Alternative::Resume, context);
        self.next = after;
    }

    /// Pushes a goal whose cuts reach no further than itself.
    fn push_opaque(&mut self, goal: &Term, context: Context) {
        self.push(Task::Prove(goal.clone()), Context { cut: self.height(), ..context });
    }

    pub(super) fn collect(&mut self, term: &Term, position: u32) -> Result<()> {
        let copy = Duplicate::of(term, self.bindings)?;
        if let Some(Alternative::Gathered { bag, .. }) =
            self.choices.get_mut(position as usize).map(|c| &mut c.alternative)
        {
            bag.push(copy);
        }
        Ok(())
    }

    fn between(&mut self, from: &Term, to: &Term, value: &Term, context: Context) -> Result<bool> {
        let integer = |term| match self.bindings.walk(term) {
            Term::Int(value) => Ok(*value),
            other => Err(Error::expected("an integer", other)),
        };
        let is_endless =
            matches!(self.bindings.walk(to), Term::Atom(name) if matches!(name.as_str(), "inf" | "infinite"));
        let (from, to) = (integer(from)?, if is_endless { i64::MAX } else { integer(to)? });
        if self.bindings.walk(value).is_variable() {
            self.try_between(value.clone(), from, to, context)
        } else {
            Ok((from..=to).contains(&integer(value)?))
        }
    }

    pub(super) fn try_between(&mut self, variable: Term, from: i64, to: i64, context: Context) -> Result<bool> {
        self.count_inference()?;
        if from < to {
            self.choose(Alternative::Between { variable: variable.clone(), from: from + 1, to }, context);
        }
        Ok(from <= to && self.bindings.unify(&variable, &Term::Int(from))?)
    }

    /// Gives the first variable of the list its least value, and leaves the higher ones as a choice.
    pub(super) fn label(&mut self, list: &Term, context: Context) -> Result<bool> {
        self.count_inference()?;
        let Some((first, rest)) = list.split_list() else { return Ok(true) };
        let Some(value) = self.bindings.least(first) else {
            self.push(Task::Label(rest.clone()), context);
            return Ok(true);
        };
        self.choose(Alternative::Above { list: list.clone(), value }, context);
        self.push(Task::Label(rest.clone()), context);
        self.bindings.unify(first, &Term::Int(value))
    }

    pub(super) fn label_above(&mut self, list: &Term, value: i64, context: Context) -> Result<bool> {
        let Some((first, _)) = list.split_list() else { return Ok(false) };
        Ok(self.bindings.keep_above(first, value)? && self.label(list, context)?)
    }

    pub(super) fn as_fact(&mut self, term: &Term) -> Result<Term> {
        let fact = self.bindings.resolve(term)?;
        match fact.functor() {
            Some(functor) if functor.0 != sym::NECK && !builtins::is_reserved(functor) => Ok(fact),
            _ => Err(Error::expected("a fact", &fact)),
        }
    }

    fn retract_all(&mut self, pattern: &Term) -> Result<()> {
        let pattern = self.as_fact(pattern)?;
        let mut previous = None;
        while let Some(fact) = self.facts.next_candidate(&pattern, previous.as_ref()) {
            self.count_inference()?;
            let renamed = self.bindings.rename(&fact)?;
            if self.bindings.unifiable(&pattern, &renamed)? {
                self.change(Change::Forgot(fact.clone()))?;
            }
            previous = Some(fact);
        }
        Ok(())
    }

    pub(super) fn change(&mut self, change: Change) -> Result<()> {
        // A choice may hold on to the old set, so a change costs a copy of one path through its tree.
        const COST_OF_A_CHANGE: u32 = 200;
        self.bindings.spend(COST_OF_A_CHANGE)?;
        if self.facts.apply(&change) {
            self.changes.push(change);
        }
        Ok(())
    }
}
