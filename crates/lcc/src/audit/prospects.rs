//! What an agent might do, as far as that can be told without solving anything.

use std::cell::Cell;

use logic::{ClockUse, Functor, Slots, Term};
use model::Flow;
use rustc_hash::FxHashMap;

use crate::read::program::{Exchange, NodeKind};
use crate::read::sieve::could_match;
use crate::run::agent::Agent;
use crate::run::expectation::{Expectation, Expecting, LoggedSend, Newcomers, Sends};
use crate::run::rest::Lookahead;
use crate::run::scope::Scope;
use crate::run::turn;
use crate::{Lcc, LocalState, Outside, Parcel, Probe};

/// The kinds of step that could come next.
#[derive(Default)]
pub struct Prospects {
    sends: Vec<Pattern>,
    receives: Vec<Pattern>,
    pub has_silent_step: bool,
}

/// None stands for any message, or any agent.
#[derive(Clone, Copy, Default)]
struct Pattern {
    functor: Option<Functor>,
    peer: Option<usize>,
}

impl Pattern {
    #[inline]
    fn fits(&self, functor: Option<Functor>, peers: &[usize]) -> bool {
        self.peer.is_none_or(|peer| peers == [peer]) && could_match(self.functor, functor)
    }
}

impl Prospects {
    #[inline]
    pub fn may_send(&self, logged: &LoggedSend) -> bool {
        self.sends.iter().any(|it| it.fits(logged.message.functor(), &logged.to))
    }

    #[inline]
    pub fn may_take(&self, Parcel(envelope): &Parcel) -> bool {
        self.receives.iter().any(|it| it.fits(envelope.message.functor(), &[envelope.sender]))
    }

    #[inline]
    pub fn has_receive(&self) -> bool {
        !self.receives.is_empty()
    }
}

impl Lcc {
    pub fn prospects(&self, agent: usize, LocalState { latest, .. }: &LocalState) -> Prospects {
        let (mut found, local) = (Prospects::default(), &latest.after);
        let pattern = |exchange: &Exchange, scope: &Scope, ahead: &Lookahead| {
            let peer =
                if let Term::Var(slot) = exchange.peer { scope.value(slot.number()) } else { Some(&exchange.peer) };
            let peer = peer.and_then(|it| self.cast.position(ahead.bindings.walk(it)));
            Pattern { functor: exchange.message.functor(), peer }
        };
        for frame in local.process.heads() {
            let mut ahead = Lookahead::new(self.agent(agent), local);
            let looked = ahead.any_first_step(frame.node, &frame.scope, &mut |ahead, id, scope| {
                match &self.program.node(id).kind {
                    NodeKind::Send(exchange) => {
                        found.sends.push(pattern(exchange, scope, ahead));
                        found.has_silent_step |= turn::may_go_to_nobody(exchange, scope);
                    }
                    NodeKind::Receive(exchange) => found.receives.push(pattern(exchange, scope, ahead)),
                    NodeKind::Invitation(_) => found.receives.push(Pattern::default()),
                    _ => found.has_silent_step = true,
                }
                Ok(false)
            });
            if looked.is_err() {
                return Prospects {
                    sends: vec![Pattern::default()],
                    receives: vec![Pattern::default()],
                    has_silent_step: true,
                };
            }
        }
        found
    }

    /// False if no role that the agent can come to has a send of this form.
    pub fn could_ever_send(&self, agent: usize, message: &Term) -> bool {
        let roles = &self.cast.players[agent].reach.roles;
        let clauses = self.program.clauses.iter().filter(|clause| roles.contains(&clause.functor.0));
        let mut nodes = clauses.flat_map(|clause| self.program.nodes_of(clause));
        nodes.any(|node| matches!(&node.kind, NodeKind::Send(send) if logic::could_unify(&send.message, message)))
    }

    /// Whether a message alone says all that its receiver can tell of its envelope.
    pub fn has_plain_envelopes(&self, are_conversations_logged: bool) -> bool {
        let mut routes = FxHashMap::default();
        !self.shares_knowledge
            && self.program.nodes.iter().all(|node| {
                let Some(exchange) = node.exchange() else { return true };
                let route = (node.clause.map(|it| self.program.clause(it).functor.0), &exchange.peer_role);
                let is_send = matches!(node.kind, NodeKind::Send(_));
                matches!(exchange.peer_role, Term::Atom(_) | Term::Anonymous)
                    && (are_conversations_logged || exchange.instance.is_none())
                    && (!is_send
                        || exchange.message.functor().is_some_and(|it| *routes.entry(it).or_insert(route) == route))
            })
    }

    pub fn names_conversations(&self) -> bool {
        self.program.nodes.iter().any(|node| node.exchange().is_some_and(|it| it.instance.is_some()))
    }

    pub fn uses_time(&self) -> bool {
        self.has_timeouts || self.has_delays() || *self.clock_use() != ClockUse::Unread
    }

    /// Whether some constraint or rule has a goal that another layer `provides`.
    pub fn asks(&self, provides: impl Fn(Functor) -> bool) -> bool {
        let steps = self.program.nodes.iter().map(|node| node.conditions()).flat_map(|(pre, post)| [pre, post]);
        let knowledge = self.cast.players.iter().map(|it| &it.member.knowledge).chain([&self.cast.common]);
        let goals = steps.flatten().chain(knowledge.flat_map(|it| it.clauses()).flat_map(|(_, body)| body));
        goals.flat_map(|it| logic::subgoals(&it.term)).filter_map(Term::functor).any(provides)
    }

    /// Whether one of its next steps depends on the time.
    pub fn is_timed_apart(&self, agent: usize, standing: &LocalState) -> bool {
        self.is_timed(agent, &standing.latest.after)
    }

    /// The next time at which the agent's turn could go otherwise.
    pub fn next_change(
        &self,
        agent: usize,
        (standing, mail): (&LocalState, &[Parcel]),
        now: u64,
        outside: Option<&dyn Outside>,
    ) -> Option<u64> {
        let newcomers = Newcomers::default();
        let expectation = Expectation::of(Sends::Any, &newcomers);
        let outside = &Expecting { outside, now, expectation, was_asked: Cell::new(false) };
        let probe = Probe { outside, time: now, next: Cell::new(None), was_read: Cell::new(false) };
        let seat = self.is_timed_apart(agent, standing).then(|| standing.with_mail(now, mail.iter().cloned()))?;
        turn::offers(Agent { outside: Some(&probe), ..self.agent(agent) }, &seat, &mut |_, _| Flow::More);
        probe.next.get()
    }

    /// Those of these agents who have yet to move, and only wait for each other to.
    pub fn stranded_apart<'a>(&self, agents: impl Iterator<Item = (usize, &'a LocalState)>) -> Vec<usize> {
        let suspects = agents.filter(|(agent, standing)| self.is_suspect(*agent, &standing.latest.after));
        self.stranded_among(&Vec::from_iter(suspects.map(|(agent, _)| agent)))
    }
}
