//! Carries out one operation on a copy of the state, which is thrown away if the operation is refused.

mod actions;
mod cross;
mod settle;
mod speak;
mod time;

use logic::Term;
use model::MAX_AGENTS;
use syntax::Span;
use syntax::order;

use crate::read::ast::Scene;
use crate::read::quoted;
use crate::run::guard::Sight;
use crate::run::operation::{AgentOperation, Request};
use crate::run::refusal::{Code, Refused, require};
use crate::run::state::{Instance, LOBBY, Role, State};
use crate::{Institution, Operation};

pub(crate) type Done = Result<(), Refused>;

#[derive(Clone)]
pub(crate) struct Work<'a> {
    pub(crate) institution: &'a Institution,
    pub(crate) state: State,
    pub(crate) effects: Effects,
}

/// What an operation did, beyond what was asked.
#[derive(Clone, Default)]
pub(crate) struct Effects {
    pub(crate) hearers: Vec<usize>,
    /// The first few consequences, each a clause of a sentence, and how many there were.
    pub(crate) told: Vec<String>,
    pub(crate) count: usize,
    /// The messages that those tell of as owed.
    pub(crate) owed: Vec<Term>,
    pub(crate) spans: Vec<Span>,
    pub(crate) violation: Option<String>,
}

const MOST_TOLD: usize = 4;

impl<'a> Work<'a> {
    pub(crate) fn new(institution: &'a Institution, state: &State) -> Self {
        Work { institution, state: state.clone(), effects: Effects::default() }
    }

    pub(crate) fn perform(&mut self, operation: &Operation) -> Done {
        self.carry_out(operation)?;
        self.settle();
        Ok(())
    }

    /// Does what is asked, and fires no transition.
    pub(crate) fn carry_out(&mut self, operation: &Operation) -> Done {
        let is_start = matches!(operation.request, Request::Start(_));
        require!(
            is_start || self.state.is_started,
            NotStarted,
            "the institution has not started: a script begins with `start([Staff]).`"
        );
        match &operation.request {
            Request::Start(staff) => self.start(staff)?,
            Request::Time(time) => self.pass_time(*time)?,
            Request::By(id, deed) => {
                let agent = self.state.enrol(id);
                match deed {
                    AgentOperation::Access(roles) => self.access(agent, roles),
                    AgentOperation::Join(role) => self.join(agent, role),
                    AgentOperation::Speak { instance, message, to } => self.speak(agent, *instance, message, to),
                    AgentOperation::Leave { instance, transition, stays } => {
                        self.leave(agent, *instance, transition, *stays)
                    }
                    AgentOperation::Select(transition, wishes) => self.select(agent, transition, wishes),
                    AgentOperation::Unselect(transition) => self.unselect(agent, transition),
                    AgentOperation::Quit => self.quit(agent),
                }?;
            }
        }
        if self.state.agents.len() > MAX_AGENTS {
            return Err(self.institution.past_limit(format!("there would be more than {MAX_AGENTS} agents")));
        }
        Ok(())
    }

    fn start(&mut self, staff: &[logic::Term]) -> Done {
        require!(!self.state.is_started, AlreadyStarted, "the institution has already started");
        self.state.is_started = true;
        self.state.staff = staff.iter().map(|id| self.state.enrol(id)).collect();
        self.state.instances.insert_mut(LOBBY, Instance { is_running: true, ..Instance::default() });
        Ok(())
    }

    fn access(&mut self, agent: usize, roles: &[Role]) -> Done {
        let (charter, name) = (&self.institution.charter, self.state.name(agent));
        let mut allowed = self.state.allowed.get(&agent).cloned().unwrap_or_default();
        for role in roles {
            require!(charter.role(role).is_some(), UnknownRole, "there is no role called `{role}`");
        }
        for role in roles.iter().flat_map(|role| charter.lineage(role)) {
            let is_open = !role.is_internal || self.state.staff.contains(&agent);
            require!(is_open, InternalRole, "`{}` is an internal role, and {name} is not on the staff", role.name.text);
            allowed.push(role.name.text);
        }
        order::sort(&mut allowed);
        allowed.dedup();
        for [one, other] in &charter.separations {
            if allowed.contains(&one.text) && allowed.contains(&other.text) {
                let why = format!("nobody may be both {}", quoted([one.text, other.text]));
                return Err(Refused::at(Code::RoleConflict, why, one.span.to(other.span)));
            }
        }
        self.state.allowed.insert_mut(agent, allowed);
        Ok(())
    }

    fn require_role(&self, agent: usize, role: Role) -> Done {
        let is_allowed = self.state.allowed.get(&agent).is_some_and(|allowed| allowed.contains(&role));
        require!(
            is_allowed,
            RoleNotAllowed,
            "{} has not been given access to the role `{role}`",
            self.state.name(agent)
        );
        Ok(())
    }

    fn join(&mut self, agent: usize, role: Role) -> Done {
        self.require_role(agent, role)?;
        let is_outside = self.state.instances[&LOBBY].role_of(agent).is_none();
        require!(is_outside, AlreadyPresent, "{} is already in `entry`", self.state.name(agent));
        self.state.instance_mut(LOBBY).add(agent, role);
        Ok(())
    }

    fn quit(&mut self, agent: usize) -> Done {
        let (state, name) = (&self.state, self.state.name(agent));
        require!(state.allowed.contains_key(&agent), UnknownAgent, "{name} has not been admitted");
        let scenes = state.seats_of(agent).filter(|(id, ..)| *id != LOBBY).map(|(id, ..)| self.title(id));
        let transitions = state
            .parties_of(agent)
            .map(|it| format!("`{}`", self.institution.charter.transitions[it.transition].name.text));
        if let Some(place) = scenes.chain(transitions).next() {
            return Err(Refused::new(Code::StillActive, format!("{name} is still in {place}")));
        }
        if let Some((_, owed)) = state.obligations_of(agent).next() {
            return Err(Refused::at(
                Code::Owes,
                format!("{name} still owes `{}` in `{}`", owed.message, owed.scene),
                owed.span,
            ));
        }
        self.state.instance_mut(LOBBY).remove(agent);
        self.state.exited.remove_mut(&agent);
        self.state.allowed.remove_mut(&agent);
        Ok(())
    }

    /// The instance, which the agent must be in, and its role there.
    fn seat(&self, agent: usize, id: u64) -> Result<(&Instance, Role), Refused> {
        let seat = self.state.instances.get(&id).and_then(|instance| Some((instance, instance.role_of(agent)?)));
        seat.ok_or_else(|| {
            Refused::new(Code::NotPresent, format!("{} is not in {}", self.state.name(agent), self.title(id)))
        })
    }

    fn scene(&self, id: u64) -> Option<&'a Scene> {
        Some(&self.institution.charter.scenes[self.state.instances.get(&id)?.scene?])
    }

    fn title(&self, id: u64) -> String {
        self.institution.title(&self.state, id)
    }

    pub(crate) fn sight(&self, id: Option<u64>) -> Sight<'_> {
        Sight {
            institution: self.institution,
            state: &self.state,
            instance: id.and_then(|id| self.state.instances.get(&id)),
        }
    }

    fn tell(&mut self, consequence: impl FnOnce(&Self) -> String) {
        self.effects.count += 1;
        if self.effects.count <= MOST_TOLD {
            self.effects.told.push(consequence(self));
        }
    }

    fn light(&mut self, span: Span) {
        if !self.effects.spans.contains(&span) {
            self.effects.spans.push(span);
        }
    }
}
