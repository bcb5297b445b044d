//! Agents that wait for each other to begin. Each looks like a server at rest, but nobody else could ever call it.

use logic::{Symbol, Term};
use syntax::order;

use crate::read::program::{Exchange, NodeKind};
use crate::read::sieve::Sieve;
use crate::read::sieve::unify_apart;
use crate::run::process::{Local, Process};
use crate::run::rest::Lookahead;
use crate::run::state::{AgentState, Suspects};
use crate::{Lcc, State};

fn suspects_of(lcc: &Lcc) -> Suspects {
    let sends = lcc.program.nodes.iter().filter_map(|node| match &node.kind {
        NodeKind::Send(send) => Some((&send.message, (send, lcc.program.clause(node.clause?).functor.0))),
        _ => None,
    });
    let sends = Sieve::from_iter(sends);
    let mut senders = Vec::from_iter((0..lcc.cast.players.len()).map(|agent| lcc.possible_senders(agent, &sends)));
    keep_closed_group(&mut senders, Option::as_deref, |senders| *senders = None);
    senders
}

/// Drops each member that could hear from a non-member, until none can.
fn keep_closed_group<T>(members: &mut [T], senders: impl Fn(&T) -> Option<&[usize]>, drop: impl Fn(&mut T)) {
    let mut listeners = vec![Vec::new(); members.len()];
    for (agent, member) in members.iter().enumerate() {
        senders(member).into_iter().flatten().for_each(|sender| listeners[*sender].push(agent));
    }
    let mut outsiders = Vec::from_iter((0..members.len()).filter(|agent| senders(&members[*agent]).is_none()));
    while let Some(outsider) = outsiders.pop() {
        for &listener in &listeners[outsider] {
            if senders(&members[listener]).is_some() {
                drop(&mut members[listener]);
                outsiders.push(listener);
            }
        }
    }
}

impl Lcc {
    pub(crate) fn suspects(&self) -> &[Option<Vec<usize>>] {
        self.suspects.get_or_init(|| suspects_of(self))
    }

    /// Those whose text has a send that the agent could take first. None if it does not start at rest.
    fn possible_senders(&self, agent: usize, sends: &Sieve<(&Exchange, Symbol)>) -> Option<Vec<usize>> {
        let seat = AgentState::new(agent, &self.cast.players[agent]);
        let (local, mut senders) = (seat.local(), Vec::new());
        Lookahead::new(self.agent(agent), local).is_at_rest(local).then_some(())?;
        let frame = local.process.heads().pop()?;
        let mut ahead = Lookahead::foreseeing(self.agent(agent), local);
        let looked = ahead.any_first_step(frame.node, &frame.scope, &mut |ahead, id, scope| {
            let NodeKind::Receive(receive) = &self.program.node(id).kind else { return Ok(false) };
            let written = Term::list([&receive.message, &receive.peer].map(Term::clone), Term::NIL);
            let live = ahead.bindings.instantiate(&written, &mut scope.clone())?;
            let awaited = logic::Templates::default().copy(&live, &mut ahead.bindings)?;
            let [message, peer] = Vec::from_iter(awaited.iter_list())[..] else { return Ok(false) };
            for (send, role) in sends.sift(message).into_iter().flatten() {
                if unify_apart(message, &send.message) && self.could_address(send, agent) {
                    let fits = |sender: &&usize| {
                        unify_apart(peer, self.cast.id(**sender)) && self.could_play(**sender, &receive.peer_role)
                    };
                    senders.extend(self.cast.addressees(&Term::Atom(*role)).iter().filter(fits));
                }
            }
            Ok(false)
        });
        order::sort(&mut senders);
        senders.dedup();
        looked.ok().map(|_| senders)
    }

    pub(crate) fn could_play(&self, agent: usize, role: &Term) -> bool {
        self.cast.addressees(role).binary_search(&agent).is_ok()
    }

    /// Whether the send names this agent, or could, in a role that the agent can come to play.
    pub(crate) fn could_address(&self, send: &Exchange, agent: usize) -> bool {
        self.could_play(agent, &send.peer_role) && self.could_name(send, agent)
    }

    pub(crate) fn could_name(&self, send: &Exchange, agent: usize) -> bool {
        !send.peer.is_ground() || send.peer.subterms().any(|name| self.cast.position(name) == Some(agent))
    }

    /// Whether the agent has yet to move, in a protocol where that could make it part of a deadlock.
    pub(crate) fn is_suspect(&self, agent: usize, local: &Local) -> bool {
        matches!(&local.process, Process::At(frame) if frame.node == self.cast.players[agent].start)
            && self.suspects().get(agent).is_some_and(Option::is_some)
    }

    /// The largest group of these suspects in which nobody waits for an outsider. An agent with no role cannot call the others
    /// until it is invited, but is not stranded itself.
    pub fn stranded_among(&self, suspects: &[usize]) -> Vec<usize> {
        let mut members = vec![None; if suspects.is_empty() { 0 } else { self.cast.players.len() }];
        suspects.iter().for_each(|agent| members[*agent] = self.suspects()[*agent].as_deref());
        keep_closed_group(&mut members, |member| *member, |member| *member = None);
        let has_role = |agent: usize| !scenario::is_no_role(&self.cast.players[agent].member.role);
        (0..members.len()).filter(|agent| members[*agent].is_some() && has_role(*agent)).collect()
    }

    /// Those who could send what this agent first waits for, if it is a suspect at the start.
    pub fn awaited_by(&self, agent: usize) -> &[usize] {
        self.suspects()[agent].as_deref().unwrap_or_default()
    }

    pub(crate) fn stranded(&self, state: &State) -> Vec<usize> {
        self.stranded_among(&self.suspects_in(state).collect::<Vec<_>>())
    }

    /// Whether some are stranded whom no later time could free.
    pub fn is_hopeless(&self, state: &State) -> bool {
        let untimed = self.suspects_in(state).filter(|agent| !self.is_timed(*agent, state.agents[*agent].local()));
        !self.stranded_among(&Vec::from_iter(untimed)).is_empty()
    }

    fn suspects_in(&self, state: &State) -> impl Iterator<Item = usize> {
        (0..state.agents.len()).filter(|agent| self.is_suspect(*agent, state.agents[*agent].local()))
    }
}
