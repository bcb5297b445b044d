//! Turns the store back into goals: those that still bear on some variables, in an order that their numbers do not affect.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};
use syntax::order;

use super::domain::Domain;
use super::range::Range;
use super::sum::{Comparison, Sign};
use crate::error::Result;
use crate::{Bindings, Templates, Term, Variable, sym};

/// A resolved relation, and its variables.
type Relation = (Term, Vec<Term>);

/// What tells one live variable from another.
fn number(variable: &Term) -> u64 {
    variable.variable_bound()
}

impl Bindings {
    /// A list with `X in Domain` for each variable of these terms that has a domain.
    #[cold]
    pub fn domains_in<'a>(&mut self, terms: impl IntoIterator<Item = &'a Term>) -> Result<Term> {
        let variables = self.unbound_in(terms)?;
        let goals = self.domain_goals(&variables)?;
        self.build_list(goals)
    }

    /// A list of the domains, and then the relations, that limit the variables of these terms. Another variable is in
    /// it only while a relation needs it.
    #[cold]
    pub fn constraints_on<'a>(&mut self, terms: impl IntoIterator<Item = &'a Term>) -> Result<Term> {
        let mut variables = self.unbound_in(terms)?;
        let ranks: FxHashMap<_, u64> = variables.iter().map(number).zip(0..).collect();
        let relations = self.relations_around(&variables)?;
        let mut ranked = Vec::new();
        for relation in self.without_loose_ends(relations, |variable| ranks.contains_key(&number(variable)))? {
            let shape = self.map_variables(&relation.0, &mut |_, variable| {
                ranks
                    .get(&number(variable))
                    .map_or(Term::Anonymous, |rank| Term::Var(Variable::new(sym::UNDERSCORE, *rank)))
            })?;
            ranked.push((shape, relation));
        }
        order::sort_by(&mut ranked, |a, b| a.0.cmp(&b.0));
        let mut others = FxHashSet::default();
        let mentioned = ranked.iter().flat_map(|(_, (_, variables))| variables);
        variables.extend(mentioned.filter(|it| !ranks.contains_key(&number(it)) && others.insert(number(it))).cloned());
        let mut goals = self.domain_goals(&variables)?;
        goals.extend(ranked.into_iter().map(|(_, (goal, _))| goal));
        self.build_list(goals)
    }

    /// Each once, in the order in which they are written.
    pub(super) fn unbound_in<'a>(&mut self, terms: impl IntoIterator<Item = &'a Term>) -> Result<Vec<Term>> {
        let (mut found, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), Vec::new());
        for term in terms {
            pending.push(term.clone());
            while let Some(term) = pending.pop() {
                self.spend(2)?;
                match self.walk(&term) {
                    term @ Term::Var(variable) => found.extend(seen.insert(variable.number()).then(|| term.clone())),
                    term if term.is_ground() => {}
                    term => pending.extend(term.arguments().iter().rev().cloned()),
                }
            }
        }
        Ok(found)
    }

    fn domain_goals(&mut self, variables: &[Term]) -> Result<Vec<Term>> {
        let mut goals = Vec::new();
        for variable in variables {
            let Some(domain) = self.domain(variable).map(Domain::to_term) else { continue };
            self.spend(domain.size().saturating_mul(8))?;
            goals.push(Term::compound(sym::IN, [variable.clone(), domain]));
        }
        Ok(goals)
    }

    /// The unsettled relations that lead from these variables, each once.
    fn relations_around(&mut self, variables: &[Term]) -> Result<Vec<Relation>> {
        let mut reached: FxHashSet<_> = variables.iter().map(number).collect();
        let (mut pending, mut positions, mut goals) = (variables.to_vec(), FxHashSet::default(), BTreeSet::new());
        let mut relations = Vec::new();
        while let Some(variable) = pending.pop() {
            self.spend(self.relations_of(&variable).len() as u32)?;
            for position in self.relations_of(&variable).to_vec() {
                let Some(goal) = self.relation(position).filter(|_| positions.insert(position)).cloned() else {
                    continue;
                };
                let goal = self.resolve(&goal)?;
                if goals.insert(goal.clone()) {
                    let variables = self.unbound_in([&goal])?;
                    pending.extend(variables.iter().filter(|it| reached.insert(number(it))).cloned());
                    relations.push((goal, variables));
                }
            }
        }
        Ok(relations)
    }

    /// Drops each relation that a variable which nothing else mentions can always satisfy. So a loop that bounds each
    /// new variable by the last one keeps no chain of them.
    fn without_loose_ends(
        &mut self,
        relations: Vec<Relation>,
        is_kept: impl Fn(&Term) -> bool,
    ) -> Result<Vec<Relation>> {
        let mut uses: FxHashMap<u64, FxHashSet<usize>> = FxHashMap::default();
        let mut pending = Vec::new();
        for (position, (_, variables)) in relations.iter().enumerate() {
            for variable in variables.iter().filter(|variable| !is_kept(variable)) {
                uses.entry(number(variable)).or_default().insert(position);
                pending.push(variable);
            }
        }
        let mut is_dropped = vec![false; relations.len()];
        while let Some(variable) = pending.pop() {
            let Some(&position) =
                uses.get(&number(variable)).filter(|uses| uses.len() == 1).and_then(|uses| uses.iter().next())
            else {
                continue;
            };
            let (goal, variables) = &relations[position];
            if self.can_always_satisfy(variable, goal)? {
                is_dropped[position] = true;
                let had_it = |other: &&Term| uses.get_mut(&number(other)).is_some_and(|uses| uses.remove(&position));
                pending.extend(variables.iter().filter(had_it));
            }
        }
        Ok(relations.into_iter().zip(is_dropped).filter(|(_, is_dropped)| !is_dropped).map(|(it, _)| it).collect())
    }

    /// Whether the variable has a value that makes the relation hold, whatever values the others take.
    fn can_always_satisfy(&mut self, variable: &Term, goal: &Term) -> Result<bool> {
        let comparison = Comparison::read(goal, self)?;
        let sum = &comparison.sum;
        let own = sum.parts.iter().find(|part| part.variable() == Some(variable));
        let Some(own) = own.filter(|_| sum.is_linear()) else { return Ok(false) };
        Ok(match comparison.sign {
            Sign::NotZero => true,
            Sign::NotPositive => {
                let others = sum.parts.iter().filter(|part| part.variable() != Some(variable));
                let room = -others.fold(Range::only(sum.constant), |sum, part| sum + part.range());
                own.range().low <= room.low
            }
            Sign::Zero => comparison.as_shift().is_some_and(|(x, y, sign, offset)| {
                self.domain(x).zip(self.domain(y)).is_some_and(|(x, y)| *x == y.shifted(sign, offset))
            }),
        })
    }
}

/// A term with its constraints, cut loose from the bindings, as `findall` and `copy_term` need it.
pub(crate) struct Duplicate {
    template: Term,
    constraints: Term,
}

impl Duplicate {
    pub(crate) fn of(term: &Term, bindings: &mut Bindings) -> Result<Duplicate> {
        let mut templates = Templates::default();
        let template = templates.copy(term, bindings)?;
        let constraints = if bindings.has_constraints() { bindings.constraints_on([term])? } else { Term::NIL };
        Ok(Duplicate { template, constraints: templates.copy(&constraints, bindings)? })
    }

    pub(crate) fn with_new_variables(&self, bindings: &mut Bindings) -> Result<Term> {
        let mut slots = vec![None; self.template.variable_bound().max(self.constraints.variable_bound()) as usize];
        let term = bindings.instantiate(&self.template, &mut slots[..])?;
        let constraints = bindings.instantiate(&self.constraints, &mut slots[..])?;
        bindings.resume(&constraints)?;
        Ok(term)
    }
}
