//! An institution at one moment. Its copies share their structure, and an agent is its position in `agents`.

use std::rc::Rc;

use logic::Term;
use rpds::{List, RedBlackTreeMap as Map, RedBlackTreeSet as Set, Vector};
use syntax::Span;

use crate::run::memory::Memory;

/// The id under which `entry` is kept. Scripts number the other instances from 1.
pub(crate) const LOBBY: u64 = 0;

pub(crate) type Role = &'static str;

#[derive(Clone, Default)]
pub struct State {
    pub(crate) is_started: bool,
    pub(crate) clock: u64,
    /// Everyone who has been named, in that order. The order counts only if a guard can list agents.
    pub(crate) agents: Vector<Term>,
    pub(crate) ranks: Map<Term, usize>,
    pub(crate) staff: Set<usize>,
    pub(crate) allowed: Map<usize, Vec<Role>>,
    pub(crate) store: Map<Term, Term>,
    /// Those that are not closed.
    pub(crate) instances: Map<u64, Instance>,
    pub(crate) closed: List<(u64, Instance)>,
    pub(crate) instances_made: u64,
    pub(crate) exited: Set<usize>,
    /// The waiting parties, by agent and then by age, which `serial` counts. Each is under each of its agents, so no operation looks through them all.
    pub(crate) parties: Map<(usize, u64), Rc<Party>>,
    /// Where each agent has chosen to go, by transition and agent.
    pub(crate) targets: Map<(usize, usize), Rc<[Target]>>,
    /// The same the other way round: those who have made each choice at each transition.
    pub(crate) choosers: Map<(usize, Rc<[Target]>), Set<usize>>,
    /// The open obligations, by agent and then by age.
    pub(crate) obligations: Map<(usize, u64), Rc<Obligation>>,
    /// When each is due, its age and its agent.
    pub(crate) deadlines: Set<(u64, u64, usize)>,
    pub(crate) serial: u64,
    /// What an ACL last said of them, if a guard asks. It is in the ACL's key, and so not in this one.
    pub(crate) reputations: Option<Rc<[Term]>>,
}

#[derive(Clone, Default)]
pub(crate) struct Instance {
    /// None for `entry`.
    pub(crate) scene: Option<usize>,
    pub(crate) place: &'static str,
    pub(crate) is_running: bool,
    pub(crate) since: u64,
    pub(crate) members: Map<Role, Set<usize>>,
    /// Oldest first. Each waits for the rest of a conjunction.
    pub(crate) exiting: Vec<Exiting>,
    pub(crate) store: Map<Term, Term>,
    pub(crate) memory: Memory,
}

#[derive(Clone, Copy)]
pub(crate) struct Exiting {
    pub(crate) agent: usize,
    pub(crate) transition: usize,
    pub(crate) stays: bool,
}

/// Agents that have crossed an incoming arc together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Party {
    pub(crate) serial: u64,
    pub(crate) transition: usize,
    pub(crate) arc: usize,
    pub(crate) travellers: Vec<Traveller>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Traveller {
    pub(crate) variable: &'static str,
    pub(crate) agent: usize,
    pub(crate) role: Role,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Target {
    /// Its position among the transition's outgoing arcs.
    pub(crate) arc: usize,
    pub(crate) role: Role,
    /// The chosen instances, in ascending order.
    pub(crate) instances: Vec<u64>,
}

#[derive(Clone)]
pub(crate) struct Obligation {
    pub(crate) scene: &'static str,
    /// A template of the message that would discharge it.
    pub(crate) message: Term,
    pub(crate) due: Option<u64>,
    pub(crate) sanctions: Vec<Term>,
    /// Where it arose, whose properties its sanctions may change.
    pub(crate) origin: Option<u64>,
    pub(crate) span: Span,
}

impl State {
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Before the start nothing can fall due, so time passes with no operation.
    pub fn wait_to_start(&mut self, time: u64) {
        self.clock = time;
    }

    pub fn is_started(&self) -> bool {
        self.is_started
    }

    pub fn rank(&self, id: &Term) -> Option<usize> {
        self.ranks.get(&plain(id)).copied()
    }

    pub fn rank_of_name(&self, name: &str) -> Option<usize> {
        self.rank(&Term::atom(name)).or_else(|| self.rank(&Term::Int(name.parse().ok()?)))
    }

    pub fn agent_count(&self) -> usize {
        self.agents.len()
    }

    pub fn name(&self, agent: usize) -> String {
        self.agents[agent].agent_name().unwrap_or_default()
    }

    pub(crate) fn enrol(&mut self, id: &Term) -> usize {
        self.rank(id).unwrap_or_else(|| {
            self.ranks.insert_mut(plain(id), self.agents.len());
            self.agents.push_back_mut(plain(id));
            self.agents.len() - 1
        })
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.serial += 1;
        self.serial
    }

    pub(crate) fn instance_mut(&mut self, id: u64) -> &mut Instance {
        self.instances.get_mut(&id).expect("the caller has found it live")
    }

    pub(crate) fn choose(&mut self, transition: usize, agent: usize, targets: Rc<[Target]>) {
        self.take_choice(transition, agent);
        self.targets.insert_mut((transition, agent), targets.clone());
        let others = self.choosers.get(&(transition, targets.clone())).cloned().unwrap_or_default();
        self.choosers.insert_mut((transition, targets), others.insert(agent));
    }

    pub(crate) fn take_choice(&mut self, transition: usize, agent: usize) -> Option<Rc<[Target]>> {
        let choice = (transition, self.targets.get(&(transition, agent))?.clone());
        self.targets.remove_mut(&(transition, agent));
        match self.choosers.get(&choice)?.remove(&agent) {
            others if others.is_empty() => _ = self.choosers.remove_mut(&choice),
            others => self.choosers.insert_mut(choice.clone(), others),
        }
        Some(choice.1)
    }

    /// It is the youngest.
    pub(crate) fn add_party(&mut self, transition: usize, arc: usize, travellers: Vec<Traveller>) {
        let party = Rc::new(Party { serial: self.next_serial(), transition, arc, travellers });
        party.travellers.iter().for_each(|it| self.parties.insert_mut((it.agent, party.serial), party.clone()));
    }

    pub(crate) fn parties_of(&self, agent: usize) -> impl Iterator<Item = &Rc<Party>> {
        self.parties.range((agent, 0)..(agent + 1, 0)).map(|(_, party)| party)
    }

    /// Oldest first, each with its age.
    pub(crate) fn obligations_of(&self, agent: usize) -> impl Iterator<Item = (u64, &Rc<Obligation>)> {
        self.obligations.range((agent, 0)..(agent + 1, 0)).map(|((_, serial), obligation)| (*serial, obligation))
    }

    pub(crate) fn remove_obligation(&mut self, agent: usize, serial: u64) -> Option<Rc<Obligation>> {
        let obligation = self.obligations.get(&(agent, serial))?.clone();
        self.obligations.remove_mut(&(agent, serial));
        obligation.due.map(|due| self.deadlines.remove_mut(&(due, serial, agent)));
        Some(obligation)
    }

    /// Whether it has reached `exit`, and is in no scene. While it is in one or waits at a transition, having exited
    /// before makes no difference, since it can get out only by doing so again.
    pub(crate) fn has_gone(&self, agent: usize) -> bool {
        self.exited.contains(&agent) && self.seats_of(agent).all(|(id, ..)| id == LOBBY)
    }

    /// The instances that the agent is in, `entry` first, with its role in each.
    pub(crate) fn seats_of(&self, agent: usize) -> impl Iterator<Item = (u64, &Instance, Role)> {
        self.instances.iter().filter_map(move |(id, instance)| Some((*id, instance, instance.role_of(agent)?)))
    }
}

/// `"ann"` and `ann` are one agent.
pub(crate) fn plain(id: &Term) -> Term {
    if let Term::Text(name) = id { Term::Atom(*name) } else { id.clone() }
}

impl Instance {
    pub(crate) fn role_of(&self, agent: usize) -> Option<Role> {
        self.members.iter().find(|(_, agents)| agents.contains(&agent)).map(|(role, _)| *role)
    }

    pub(crate) fn count(&self, role: &str) -> usize {
        self.members.get(role).map_or(0, Set::size)
    }

    pub(crate) fn everyone(&self) -> impl Iterator<Item = (usize, Role)> {
        self.members.iter().flat_map(|(role, agents)| agents.iter().map(|agent| (*agent, *role)))
    }

    pub(crate) fn add(&mut self, agent: usize, role: Role) {
        self.members.insert_mut(role, self.members.get(role).cloned().unwrap_or_default().insert(agent));
    }

    pub(crate) fn remove(&mut self, agent: usize) {
        self.role_of(agent).and_then(|role| self.members.get_mut(role)).map(|agents| agents.remove_mut(&agent));
        self.exiting.retain(|exiting| exiting.agent != agent);
    }
}
