//! Finds what defines a goal: learned facts, rules, the library, the run, or nothing.

use smallvec::{SmallVec, smallvec};

use super::{Alternative, Answers, Context, Solver, Stop, Task};
use crate::domains::is_domain_goal;
use crate::error::Result;
use crate::knowledge::Candidates;
use crate::{Change, Error, Facts, Functor, Knowledge, Slot, Term, builtins, sym, unknowns};

impl<'a> Solver<'a> {
    pub(super) fn prove(&mut self, goal: &Term, context: Context) -> std::result::Result<bool, Stop> {
        self.count_inference()?;
        let goal = self.bindings.walk(goal).clone();
        let functor = goal.functor().ok_or_else(|| Error::expected("a goal", &goal))?;
        if builtins::is_reserved(functor) {
            return Ok(self.run_built_in(&goal, context)?);
        }
        if !context.in_library && self.is_defined_by_project(&goal, functor) {
            return Ok(self.try_definitions(goal, functor, context)?);
        }
        if builtins::is_native(functor) || is_domain_goal(&goal, self.bindings)? {
            Ok(self.run_built_in(&goal, context)?)
        } else if context.in_library || builtins::is_built_in(functor) {
            if functor.0 == sym::MEMBERCHK {
                self.refuse_unlogged(&goal)?;
            }
            let context = Context { cut: self.height(), ..context };
            Ok(self.try_rules(goal, Candidates::All(Knowledge::library().rules(functor)), true, context)?)
        } else if self.world.provides(functor) {
            let answers = self.world.answers(&self.bindings.resolve(&goal)?);
            Ok(self.try_answers(goal, answers, context)?)
        } else if let Some(agent) = self.world.agent().filter(|_| super::is_agents_goal(functor)) {
            Ok(self.run_agents_goal(&goal, &agent, context)?)
        } else {
            self.settle(&goal)
        }
    }

    fn is_defined_by_project(&self, goal: &Term, functor: Functor) -> bool {
        let has_learned = || {
            let any = Term::compound(functor.0, goal.arguments().iter().map(|_| Term::Anonymous));
            self.facts.next_candidate(&any, None).is_some()
        };
        self.world.knowledge().iter().any(|knowledge| !knowledge.rules(functor).is_empty())
            || self.world.learns(functor)
            || (self.facts.count() > 0 && has_learned())
    }

    /// Tries learned facts, then the agent's own clauses, then common ones. A cut in any of them commits to it.
    fn try_definitions(&mut self, goal: Term, functor: Functor, context: Context) -> Result<bool> {
        let context = Context { cut: self.height(), ..context };
        for knowledge in self.world.knowledge().into_iter().rev() {
            let rules = knowledge.candidates(functor, || self.first_argument(&goal).filter(Term::is_ground));
            if !rules.is_empty() {
                self.choose(Alternative::Rules { goal: goal.clone(), rules, in_library: false }, context);
            }
        }
        if self.facts.count() == 0 {
            return Ok(false);
        }
        // The search among facts looks at the first argument, so it needs that one's value.
        let arguments = self.first_argument(&goal).into_iter().chain(goal.arguments().iter().skip(1).cloned());
        self.try_facts(Term::compound(functor.0, arguments), self.facts.clone(), None, false, context)
    }

    /// With the values of its variables, unless finding those could cost more than an index saves.
    fn first_argument(&mut self, goal: &Term) -> Option<Term> {
        const LARGEST_RESOLVED: u32 = 16;
        let first = self.bindings.walk(goal.arguments().first()?).clone();
        let is_flat = |it: &Term| it.is_ground() || !matches!(self.bindings.walk(it), Term::Compound(_));
        if first.is_ground() || first.size() > LARGEST_RESOLVED || !first.arguments().iter().all(is_flat) {
            return Some(first);
        }
        Some(self.bindings.resolve(&first).unwrap_or(first))
    }

    pub(super) fn try_facts(
        &mut self,
        goal: Term,
        among: Facts,
        mut previous: Option<Term>,
        retract: bool,
        context: Context,
    ) -> Result<bool> {
        let mark = self.bindings.mark();
        while let Some(fact) = among.next_candidate(&goal, previous.as_ref()) {
            self.count_inference()?;
            let renamed = self.bindings.rename(&fact)?;
            if (!retract || self.facts.contains(&fact)) && self.bindings.unify(&goal, &renamed)? {
                self.choose_from(
                    mark,
                    Alternative::Facts { goal, among, previous: Some(fact.clone()), retract },
                    context,
                );
                if retract {
                    self.change(Change::Forgot(fact))?;
                }
                return Ok(true);
            }
            self.bindings.undo(mark);
            previous = Some(fact);
        }
        Ok(false)
    }

    pub(super) fn try_answers(&mut self, goal: Term, mut answers: Answers<'a>, context: Context) -> Result<bool> {
        let mark = self.bindings.mark();
        while let Some(answer) = answers.next() {
            self.count_inference()?;
            let renamed = self.bindings.rename(&answer)?;
            if self.bindings.unify(&goal, &renamed)? {
                self.choose_from(mark, Alternative::Provided { goal, answers }, context);
                return Ok(true);
            }
            self.bindings.undo(mark);
        }
        Ok(false)
    }

    pub(super) fn try_rules(
        &mut self,
        goal: Term,
        mut rules: Candidates<'a>,
        in_library: bool,
        context: Context,
    ) -> Result<bool> {
        let mark = self.bindings.mark();
        while let Some(rule) = rules.next() {
            self.bindings.spend(1 + rule.slot_count as u32)?;
            let mut slots: SmallVec<[Slot; 8]> = smallvec![None; rule.slot_count];
            if !self.bindings.unify_template(&rule.head, &mut slots[..], &goal)? {
                self.bindings.undo(mark);
                continue;
            }
            if !rules.is_empty() {
                self.choose_from(mark, Alternative::Rules { goal, rules, in_library }, context);
            }
            for part in rule.body.iter().rev() {
                const COST_OF_A_CELL: u32 = 4;
                self.bindings.spend(COST_OF_A_CELL)?;
                let span = if in_library { context.span } else { part.span };
                let goal = self.bindings.instantiate(&part.term, &mut slots[..])?;
                self.push(Task::Prove(goal), Context { span, in_library, ..context });
            }
            return Ok(true);
        }
        Ok(false)
    }

    /// Proves a goal of a postcondition, or learns it if it has no solution and only facts could define it.
    pub(super) fn satisfy(&mut self, goal: &Term, context: Context) -> Result<()> {
        let goal = self.bindings.walk(goal).clone();
        let functor = goal.functor().ok_or_else(|| Error::expected("a goal", &goal))?;
        let is_defined = self.is_defined_by_project(&goal, functor);
        let has_rule = self.world.knowledge().iter().any(|knowledge| knowledge.has_rule(functor));
        let is_built_in = builtins::is_built_in(functor) || is_domain_goal(&goal, self.bindings)?;
        if let (sym::COMMA | sym::AND, [first, second]) = (functor.0, goal.arguments()) {
            self.push(Task::Satisfy(second.clone()), context);
            self.push(Task::Satisfy(first.clone()), context);
        } else if has_rule || (!is_defined && (is_built_in || self.world.provides(functor))) {
            self.push(Task::Prove(goal), context);
        } else if is_defined {
            let position = self.height();
            self.otherwise(Task::Learn(goal.clone()), context);
            self.push(Task::Abandon(position), context);
            self.push(Task::Prove(goal), context);
        } else {
            self.push(Task::Learn(goal), context);
        }
        Ok(())
    }

    pub(super) fn learn(&mut self, goal: &Term) -> std::result::Result<bool, Stop> {
        if !self.bindings.resolve(goal)?.is_ground() && !self.settle(goal)? {
            return Ok(false);
        }
        let fact = self.bindings.resolve(goal)?;
        if fact.is_ground() {
            self.change(Change::Learned(fact))?;
        } else {
            self.refuse_unlogged(&Term::compound(sym::ASSERT, [fact]))?;
        }
        Ok(true)
    }

    /// Decides an open goal: as the person has answered it, or else by assumption.
    fn settle(&mut self, goal: &Term) -> std::result::Result<bool, Stop> {
        let Some(answers) = self.answers else { return self.assume(goal) };
        let goal = self.bindings.resolve(goal)?;
        let Some(answer) = answers.to(&goal) else { return self.assume(&goal) };
        let Some(values) = &answer.values else { return Ok(false) };
        for (unknown, value) in unknowns(&goal).iter().zip(values) {
            let value = match value {
                Term::Anonymous if self.follows_log => self.bindings.fresh(sym::UNLOGGED),
                _ => self.bindings.rename(value)?,
            };
            if !self.bindings.unify(unknown, &value)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Lets an open goal hold, if the run assumes so: each unbound variable with no domain becomes the atom of its name.
    fn assume(&mut self, goal: &Term) -> std::result::Result<bool, Stop> {
        if !self.world.assumes() {
            return Err(Stop::Open(goal.clone()));
        }
        let goal = self.bindings.resolve(goal)?;
        let spared = &self.spared;
        self.bindings.map_variables(&goal, &mut |bindings, variable| {
            if let Term::Var(unbound) = *bindings.walk(variable)
                && !bindings.has_domain(variable)
                && !spared.iter().any(|spared| bindings.walk(spared) == variable)
            {
                bindings.bind(unbound.number(), Term::Atom(unbound.name()));
            }
            variable.clone()
        })?;
        Ok(true)
    }
}
