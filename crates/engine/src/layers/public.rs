//! The layers that everyone shares: the clock, the social state and the institution. LCC's agents see only this.

use std::rc::Rc;

use acl::Acl;
use institution::{Code, Institution, Operation, Refused};
use lcc::{Deed, Outside, Speech};
use logic::{Functor, Term};
use model::{Due, Model, Note, Refusal};

use super::translate;

pub(super) struct Rules {
    pub(super) acl: Option<Acl>,
    pub(super) institution: Option<Institution>,
    /// The ids of LCC's agents.
    pub(super) cast: Vec<Term>,
}

#[derive(Clone)]
pub(super) struct Public {
    pub(super) rules: Rc<Rules>,
    pub(super) time: u64,
    pub(super) social: acl::State,
    pub(super) governed: institution::State,
}

/// What one step does to the shared layers.
#[derive(Clone)]
pub(super) struct Change {
    pub(super) operations: Vec<institution::Step>,
    pub(super) act: Option<acl::Step>,
    pub(super) after: Rc<Public>,
}

impl Change {
    pub(super) fn none(before: &Public) -> Change {
        Change { operations: Vec::new(), act: None, after: before.clone().into() }
    }

    pub(super) fn add_act(&mut self, act: acl::Step) {
        let after = Rc::make_mut(&mut self.after);
        after.rules.acl.iter().for_each(|acl| acl.commit(&mut after.social, &act));
        after.time = after.time.max(after.social.time());
        self.act = Some(act);
    }

    /// The ACL hears what the institution lets be said, and keeps its time. Each instance is a conversation.
    pub(super) fn add_operation(&mut self, step: institution::Step) -> Result<(), Note> {
        let after = Rc::make_mut(&mut self.after);
        after.governed = step.after.clone();
        after.time = after.time.max(after.governed.clock());
        let heard = match (step.operation.speech().zip(step.agent()), step.operation.new_time()) {
            _ if step.refused.is_some() => None,
            (Some(((instance, message), speaker)), _) => {
                let hearers = step.hearers().iter().map(|hearer| step.after.name(*hearer));
                Some(translate::act(&step.after.name(speaker), hearers, message, instance))
            }
            (None, time) => time.map(|time| acl::tick(&time.to_string())),
        };
        self.operations.push(step);
        heard.map_or(Ok(()), |heard| self.observe(&heard))
    }

    pub(super) fn observe(&mut self, heard: &model::Move) -> Result<(), Note> {
        let act = self.after.rules.acl.as_ref().map(|acl| acl.apply(&self.after.social, heard)).transpose()?;
        act.into_iter().for_each(|act| self.add_act(act));
        Ok(())
    }
}

impl Public {
    pub(super) fn tick(&self, time: u64) -> Result<Change, Note> {
        if time < self.time {
            return Err(Note::new(format!("The clock is already at {}, and never goes back.", self.time)));
        }
        let mut change = Change::none(self);
        Rc::make_mut(&mut change.after).time = time;
        match self.rules.institution.as_ref().filter(|_| self.governed.is_started()) {
            Some(institution) => {
                let step = institution.resolve(&self.governed, &Operation::time(time).record());
                change.add_operation(step.map_err(|Refusal(text)| Note::new(text))?)?
            }
            None => {
                Rc::make_mut(&mut change.after).governed.wait_to_start(time);
                change.observe(&acl::tick(&time.to_string()))?
            }
        }
        Ok(change)
    }

    /// When a timeout, a deadline or a rule next depends on the clock.
    pub(super) fn next_due(&self, has_clock: bool) -> Due {
        let Rules { acl, institution, .. } = &*self.rules;
        let due = institution.as_ref().and_then(|it| it.next_due(&self.governed)).map_or(Due::Never, Due::At);
        acl.as_ref().map_or(due, |acl| acl.next_change(&self.social, has_clock).earlier(due))
    }

    /// The institution's operations for an agent's deed, or the first that it refuses.
    pub(super) fn govern(&self, deed: &Deed) -> Result<Vec<institution::Step>, String> {
        let Some(institution) = &self.rules.institution else { return Ok(Vec::new()) };
        let (id, mut steps) = (&self.rules.cast[deed.agent], Vec::<institution::Step>::new());
        for term in &deed.operations {
            let name = term.name().filter(|name| !["speak", "start", "time"].contains(&name.as_str()));
            let name = name.ok_or("`do` takes `access`, `join`, `leave`, `stay`, `select`, `unselect` or `quit`")?;
            let whole = Term::compound(name, [id].into_iter().chain(term.arguments()).cloned());
            let operation = Operation::from_term(whole).map_err(|why| format!("{why} Leave the agent out"))?;
            steps.push(
                accepted(institution.apply(steps.last().map_or(&self.governed, |it| &it.after), &operation))
                    .map_err(|it| it.why)?,
            );
        }
        if let Some(speech) = &deed.speech {
            steps.push(self.speak(institution, steps.last().map_or(&self.governed, |it| &it.after), id, speech)?);
        }
        Ok(steps)
    }

    /// One recipient is spoken to by name, and a list as all who play the role.
    fn speak(
        &self,
        institution: &Institution,
        state: &institution::State,
        id: &Term,
        speech: &Speech,
    ) -> Result<institution::Step, String> {
        let own = institution.instances(state, state.rank(id)).filter(|(.., role)| role.is_some());
        let instance = match (&speech.instance, &Vec::from_iter(own.map(|(_, number, _)| number))[..]) {
            (Some(Term::Int(named @ 1..)), _) => *named as u64,
            (Some(other), _) => return Err(format!("`{other}` is not the number of an instance")),
            (None, [only]) => *only,
            (None, []) => return Err(format!("`{id}` is in no scene")),
            (None, _) => {
                return Err(format!("`{id}` is in several scenes, so the send must end with `in` and an instance"));
            }
        };
        let named = if let [only] = speech.recipients[..] { Some(self.rules.cast[only].clone()) } else { None };
        let mut roles = institution.broadcasts(state, id, instance);
        roles.sort_by_key(|role| speech.role.parts().is_none_or(|(addressed, _)| addressed != *role));
        roles.extend(roles.is_empty().then(|| speech.role.parts().map_or("_", |(addressed, _)| addressed)));
        let mut nearest: Option<Refused> = None;
        for to in named.iter().cloned().chain(roles.into_iter().map(|role| Term::named("all", [Term::atom(role)]))) {
            let speak = Term::named("speak", [id.clone(), Term::Int(instance as i64), speech.message.clone(), to]);
            match accepted(institution.apply(state, &Operation::from_term(speak)?)) {
                // What is meant for one agent must not reach a crowd.
                Ok(step)
                    if named
                        .as_ref()
                        .is_some_and(|named| step.hearers().iter().any(|it| Some(*it) != state.rank(named))) => {}
                Ok(step) => return Ok(step),
                Err(refused) if nearest.as_ref().is_none_or(|it| it.code == Code::NoSuchMove) => {
                    nearest = Some(refused)
                }
                Err(_) => {}
            }
        }
        Err(nearest.map_or_else(|| "it may be said only to all".into(), |refused| refused.why))
    }
}

fn accepted(step: institution::Step) -> Result<institution::Step, Refused> {
    step.refused.clone().map_or(Ok(step), Err)
}

impl Outside for Public {
    fn now(&self) -> u64 {
        self.time
    }

    fn provides(&self, Functor(name, arity): Functor) -> bool {
        match (name.as_str(), arity) {
            ("obliged" | "permitted", 2) => self.rules.acl.is_some(),
            ("do" | "inside", 1) | ("instance", 2) => self.rules.institution.is_some(),
            _ => false,
        }
    }

    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term> {
        let rank = self.governed.rank(&self.rules.cast[agent]);
        let instances =
            self.rules.institution.iter().flat_map(|institution| institution.instances(&self.governed, rank));
        let mut answers: Vec<_> = match goal.parts().unwrap_or_default().0 {
            // It is carried out, or refused, with the step.
            "do" => vec![Term::named("do", [Term::Anonymous])],
            "instance" => instances
                .map(|(scene, id, _)| Term::named("instance", [Term::atom(scene), Term::Int(id as i64)]))
                .collect(),
            "inside" => instances
                .filter(|(.., role)| role.is_some())
                .map(|(_, id, _)| Term::named("inside", [Term::Int(id as i64)]))
                .collect(),
            _ => self.social.relations(goal),
        };
        answers.dedup();
        answers
    }

    fn governs(&self) -> bool {
        self.rules.institution.is_some()
    }

    fn objection(&self, deed: &Deed) -> Option<String> {
        self.govern(deed).err()
    }
}
