//! Solves guards, and says which part of one failed.

use logic::{
    Answers, Bindings, Error, Facts, Functor, Goal, Interruption, Knowledge, Query, Slot, Solver, Term, World,
    could_unify,
};
use syntax::Span;

use crate::Institution;
use crate::read::ast::{Property, Scheme, Tail};
use crate::run::refusal::{Code, Refused};
use crate::run::state::{Instance, State};

pub(crate) const GOALS: [(&str, usize); 6] =
    [("get", 2), ("now", 1), ("count", 2), ("plays", 2), ("said", 3), ("owes", 3)];

pub(crate) fn is_provided(Functor(name, arity): Functor) -> bool {
    GOALS.contains(&(name.as_str(), arity))
}

/// What a guard can see.
#[derive(Clone, Copy)]
pub(crate) struct Sight<'a> {
    pub(crate) institution: &'a Institution,
    pub(crate) state: &'a State,
    pub(crate) instance: Option<&'a Instance>,
}

/// One use of a clause.
pub(crate) struct Use {
    pub(crate) bindings: Bindings,
    slots: Vec<Slot>,
}

impl Use {
    pub(crate) fn of(tail: &Tail) -> Use {
        Use { bindings: Bindings::new(0), slots: vec![None; tail.variables.len()] }
    }

    pub(crate) fn matches(&mut self, template: &Term, value: &Term) -> bool {
        self.bindings.unify_template(template, &mut self.slots[..], value).unwrap_or(false)
    }

    /// `hearer` counts only if the scheme names one.
    pub(crate) fn hears(&mut self, scheme: &Scheme, [speaker, message, hearer]: [&Term; 3]) -> bool {
        self.matches(&scheme.message, message)
            && self.matches(&scheme.speaker, speaker)
            && scheme.hearer.as_ref().is_none_or(|template| self.matches(template, hearer))
    }

    pub(crate) fn give(&mut self, tail: &Tail, variable: &str, value: &Term) {
        if let Some(slot) = tail.variables.iter().position(|name| name.as_str() == variable) {
            self.slots[slot] = Some(value.clone());
        }
    }

    pub(crate) fn value(&mut self, template: &Term) -> Result<Term, Error> {
        let live = self.bindings.instantiate(template, &mut self.slots[..])?;
        self.bindings.resolve(&live)
    }
}

impl<'a> Sight<'a> {
    /// Leaves the first solution in `clause`. If there is none, it says why.
    pub(crate) fn test(self, guard: &[Goal], clause: &mut Use) -> Result<(), Refused> {
        let mut goals = Vec::with_capacity(guard.len());
        for Goal { term, span } in guard {
            goals.push((clause.value(term).map_err(|error| self.institution.refusal(term, &error, *span))?, *span));
        }
        let mark = clause.bindings.mark();
        if self.solve(&goals, &mut clause.bindings)? {
            return Ok(());
        }
        // The culprit is the first goal that has no solution after those before it.
        for count in (0..goals.len()).rev() {
            clause.bindings.undo(mark);
            if self.solve(&goals[..count], &mut clause.bindings)? {
                let (goal, span) = &goals[count];
                let shown = clause.bindings.resolve(goal).unwrap_or_else(|_| goal.clone());
                return Err(Refused::at(Code::GuardFailed, self.failure(&guard[count].term, &shown), *span));
            }
        }
        unreachable!("no goals at all have a solution")
    }

    pub(crate) fn solve(self, goals: &[(Term, Span)], bindings: &mut Bindings) -> Result<bool, Refused> {
        let queries =
            goals.iter().map(|(goal, span)| Query { goal: goal.clone(), span: *span, satisfy: false }).collect();
        Solver::new(&self, bindings, Facts::default(), queries).next_solution().map_err(|it| self.interrupted(it))
    }

    /// What each of the guard's first `most` solutions makes of a template, and the error that ended them, if one did.
    pub(crate) fn solutions(
        self,
        guard: &[Goal],
        template: &Term,
        mut clause: Use,
        most: usize,
    ) -> (Vec<Term>, Option<Refused>) {
        let query =
            |Goal { term, span }: &Goal| Some(Query { goal: clause.value(term).ok()?, span: *span, satisfy: false });
        let Some((queries, wanted)) = guard.iter().map(query).collect::<Option<_>>().zip(clause.value(template).ok())
        else {
            return (Vec::new(), None);
        };
        let (mut solver, mut found) = (Solver::new(&self, &mut clause.bindings, Facts::default(), queries), Vec::new());
        while found.len() < most {
            match solver.next_solution() {
                Ok(true) => found.push(solver.solution().0.resolve(&wanted).unwrap_or_else(|_| wanted.clone())),
                Ok(false) => break,
                Err(interruption) => return (found, Some(self.interrupted(interruption))),
            }
            if wanted.is_ground() {
                break;
            }
        }
        (found, None)
    }

    fn interrupted(self, interruption: Interruption) -> Refused {
        match interruption {
            Interruption::Open { goal, span } => {
                Refused::at(Code::EvalError, format!("nothing defines `{goal}`"), span)
            }
            Interruption::Error { goal, span, error } => self.institution.refusal(&goal, &error, span),
        }
    }

    fn failure(self, written: &Term, shown: &Term) -> String {
        let actual =
            if let Some(("get", [key, _])) = shown.parts() { self.get(key).map(|value| (key, value)) } else { None };
        match (actual, written.to_string(), shown.to_string()) {
            (Some((key, value)), _, shown) => format!("the guard `{shown}` fails, since `{key}` is `{value}`"),
            (None, written, shown) if written == shown => format!("the guard `{written}` fails"),
            (None, written, shown) => format!("the guard `{written}` fails, as `{shown}` is false"),
        }
    }

    /// The property that has this key, and whether it is the instance's.
    pub(crate) fn property(self, key: &Term) -> Option<(&'a Property, bool)> {
        self.properties().find(|(property, _)| key.is_ground() && could_unify(&property.key, key))
    }

    fn properties(self) -> impl Iterator<Item = (&'a Property, bool)> {
        let charter = &self.institution.charter;
        let own = self
            .instance
            .and_then(|instance| instance.scene)
            .into_iter()
            .flat_map(|scene| &charter.scenes[scene].properties);
        own.map(|property| (property, true)).chain(charter.properties.iter().map(|property| (property, false)))
    }

    pub(crate) fn get(self, key: &Term) -> Option<&'a Term> {
        let (property, is_own) = self.property(key)?;
        let store = self.instance.filter(|_| is_own).map_or(&self.state.store, |instance| &instance.store);
        Some(store.get(key).unwrap_or(&property.default))
    }

    /// Each key that has been set or that is no family, with its value: the instance's, or the institution's.
    pub(crate) fn values(self, of_instance: bool) -> impl Iterator<Item = (&'a Term, &'a Term)> {
        let store = if of_instance { self.instance.map(|instance| &instance.store) } else { Some(&self.state.store) };
        let is_unset = move |key: &Term| key.is_ground() && store.is_some_and(|store| !store.contains_key(key));
        let unset =
            self.properties().filter(move |(property, is_own)| *is_own == of_instance && is_unset(&property.key));
        unset.map(|(property, _)| (&property.key, &property.default)).chain(store.into_iter().flatten())
    }

    /// One of whom the ACL has no record has a clean one.
    fn reputations(self, agent: &Term) -> Answers<'a> {
        let agents = if agent.is_ground() { vec![agent.clone()] } else { self.state.agents.iter().cloned().collect() };
        let fact = move |agent: &Term, count: &str| {
            let is_it = |it: &&[Term]| it[0].agent_name() == agent.agent_name() && it[1] == Term::atom(count);
            let number = self
                .state
                .reputations
                .iter()
                .flat_map(|it| it.iter())
                .map(Term::arguments)
                .find(is_it)
                .map(|it| it[2].clone());
            Term::named("reputation", [agent.clone(), Term::atom(count), number.unwrap_or(Term::Int(0))])
        };
        Box::new(agents.into_iter().flat_map(move |agent| layer::REPUTATION_COUNTS.map(|count| fact(&agent, count))))
    }

    fn players(self, agent: &Term, role: &Term) -> Answers<'a> {
        let (state, charter) = (self.state, &self.institution.charter);
        self.institution.has_asked_for_players.set(true);
        let wanted = role.parts().map(|(name, _)| name);
        let is_wanted = move |role: &str| wanted.is_none_or(|wanted| charter.includes(role, wanted));
        let seats: Box<dyn Iterator<Item = _>> = match state.rank(agent) {
            Some(agent) => Box::new(state.seats_of(agent).map(move |(_, _, role)| (agent, role))),
            None if agent.is_ground() => Box::new(std::iter::empty()),
            None => {
                let roles =
                    state.instances.values().flat_map(|it| &it.members).filter(move |(role, _)| is_wanted(role));
                Box::new(roles.flat_map(|(role, agents)| agents.iter().map(|agent| (*agent, *role))))
            }
        };
        let plays = move |(agent, role): (usize, &str)| {
            charter
                .lineage(role)
                .map(move |role| Term::named("plays", [state.agents[agent].clone(), Term::atom(role.name.text)]))
        };
        Box::new(seats.flat_map(plays))
    }
}

impl World for Sight<'_> {
    fn knowledge(&self) -> [&Knowledge; 2] {
        [&self.institution.nothing, &self.institution.common]
    }

    fn learns(&self, _: Functor) -> bool {
        false
    }

    fn provides(&self, functor: Functor) -> bool {
        is_provided(functor)
            || self.institution.reads_reputation && (functor.0.as_str(), functor.1) == ("reputation", 3)
    }

    fn answers(&self, goal: &Term) -> Answers<'_> {
        let state = self.state;
        let get = |(key, value): (&Term, &Term)| Term::named("get", [key.clone(), value.clone()]);
        match goal.parts().unwrap_or_default() {
            ("get", [key, _]) if key.is_ground() => Box::new(self.get(key).map(|value| get((key, value))).into_iter()),
            ("get", _) => Box::new(self.values(true).chain(self.values(false)).map(get)),
            ("count", _) => Box::new(self.institution.charter.roles.iter().map(|role| {
                let count = self.instance.map_or(0, |instance| instance.count(role.name.text));
                Term::named("count", [Term::atom(role.name.text), Term::Int(count as i64)])
            })),
            ("plays", [agent, role]) => self.players(agent, role),
            ("reputation", [agent, ..]) => self.reputations(agent),
            ("said", [from, message, _]) => {
                Box::new(self.instance.map(|it| it.memory.recall(from, message)).into_iter().flatten())
            }
            ("owes", [agent, ..]) => {
                let agents = state.rank(agent).map_or(0..state.agents.len(), |agent| agent..agent + 1);
                Box::new(state.obligations.range((agents.start, 0)..(agents.end, 0)).map(|((agent, _), it)| {
                    Term::named("owes", [state.agents[*agent].clone(), Term::atom(it.scene), it.message.clone()])
                }))
            }
            _ => Box::new(std::iter::once(Term::named("now", [Term::Int(state.clock as i64)]))),
        }
    }

    fn assumes(&self) -> bool {
        false
    }
}
