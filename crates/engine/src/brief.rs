//! What a scenario says to a verifier and a simulator, rather than to a run.

use std::rc::Rc;

use institution::Institution;
use logic::{Answers, Bindings, Facts, Functor, Interruption, Knowledge, Query, Solver, Symbol, Term, World, sym};
use scenario::{Member, Scenario};
use verify::Claims;

/// How many messages `may_say` can give one agent.
const MOST_MESSAGES: usize = 10_000;

pub(crate) struct Brief {
    pub(crate) claims: Rc<Claims>,
    /// For each property, why one of its goals can never match, if one cannot.
    pub(crate) doubts: Vec<Option<model::Note>>,
    /// Where the clock's last time is written.
    pub(crate) clock_span: Option<syntax::Span>,
    pub(crate) cast: Vec<Member>,
    /// Each name with its value.
    pub(crate) params: Vec<(String, String)>,
}

/// An agent that has no program, in an institution.
pub(crate) struct Guest {
    pub(crate) id: Term,
    /// None if only the script names it.
    pub(crate) role: Option<&'static str>,
    pub(crate) messages: Vec<Term>,
}

impl Brief {
    pub(crate) fn take(scenario: &mut Scenario) -> Brief {
        let (properties, measures) = (std::mem::take(&mut scenario.properties), std::mem::take(&mut scenario.measures));
        let claims =
            Claims { properties, measures, common: scenario.common.clone(), from: scenario.verify_from }.into();
        let params = scenario.params.iter().map(|param| (param.name.clone(), param.value.to_string())).collect();
        Brief { claims, doubts: Vec::new(), clock_span: scenario.clock_span, cast: scenario.cast.clone(), params }
    }

    /// The cast or, if there is none, everyone in the script.
    pub(crate) fn guests(&self, institution: &Institution) -> Vec<Guest> {
        let guest =
            |id: &Term, role, own| Guest { id: id.clone(), role, messages: self.messages(id, own).unwrap_or_default() };
        let mut guests: Vec<_> =
            self.cast.iter().map(|it| guest(&it.id, it.role.parts().map(|(name, _)| name), &it.knowledge)).collect();
        let nothing = Knowledge::default();
        for id in institution.scripted_agents().filter(|_| self.cast.is_empty()) {
            if guests.iter().all(|guest| guest.id.agent_name() != id.agent_name()) {
                guests.push(guest(id, None, &nothing));
            }
        }
        guests
    }

    /// The solutions of `may_say(Agent, Message)`, or what is wrong with them, as a clause of a sentence.
    pub(crate) fn messages(&self, id: &Term, own: &Knowledge) -> Result<Vec<Term>, String> {
        let (mut bindings, mut messages) = (Bindings::new(0), Vec::new());
        let message = bindings.fresh(Symbol::new("Message"));
        let goal = Term::named("may_say", [id.clone(), message.clone()]);
        let world = Closed { knowledge: [own, &self.claims.common], me: Some(id) };
        if !world.knowledge.iter().any(|knowledge| goal.functor().is_some_and(|it| knowledge.defines(it))) {
            return Ok(messages);
        }
        let query = Query { goal, span: Default::default(), satisfy: false };
        let mut solver = Solver::new(&world, &mut bindings, Facts::default(), vec![query]);
        let interrupted = |interruption| match interruption {
            Interruption::Open { goal, .. } => format!("nothing defines `{goal}`"),
            Interruption::Error { goal, error, .. } => format!("it fails at `{goal}`: {error}"),
        };
        while solver.next_solution().map_err(interrupted)? {
            let message = solver.solution().0.resolve(&message).map_err(|error| error.to_string())?;
            if !message.is_ground() {
                return Err(format!("`{message}` has a variable, and only whole messages can be tried"));
            }
            if messages.len() == MOST_MESSAGES {
                return Err(format!("it has more than {MOST_MESSAGES} solutions, which is the limit"));
            }
            messages.push(message);
        }
        Ok(messages)
    }
}

/// Knowledge and perhaps an agent's name, with nothing about a run.
pub(crate) struct Closed<'a> {
    pub(crate) knowledge: [&'a Knowledge; 2],
    pub(crate) me: Option<&'a Term>,
}

impl World for Closed<'_> {
    fn knowledge(&self) -> [&Knowledge; 2] {
        self.knowledge
    }

    fn learns(&self, _: Functor) -> bool {
        false
    }

    fn provides(&self, functor: Functor) -> bool {
        self.me.is_some() && functor == Functor(sym::ME, 1)
    }

    fn answers(&self, _: &Term) -> Answers<'_> {
        Box::new(self.me.map(|id| Term::compound(sym::ME, [id.clone()])).into_iter())
    }

    fn assumes(&self) -> bool {
        false
    }
}
