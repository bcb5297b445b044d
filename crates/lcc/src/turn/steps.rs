//! Tries one step: a send, a receive, a guarded call or `null`.

use std::rc::Rc;

use logic::{Bindings, Change, Error, Facts, Goal, Query, Solver, Term, decide_in_place};
use rustc_hash::FxHashSet;
use scenario::{Network, agent_name};
use smallvec::smallvec;

use super::advance::Attempt;
use super::{Around, Halt, Turn, Walk};
use crate::agent::{Fault, plays};
use crate::mail::{Envelope, could_match};
use crate::program::{Call, Exchange, NodeId, NodeKind};
use crate::scope::Scope;
use crate::step::{Effect, Recipients};

/// What an agent would know after a solution, and how that differs from before.
#[derive(Clone, Copy)]
pub(super) struct Learning<'a> {
    pub(super) facts: &'a Facts,
    pub(super) changes: &'a [Change],
}

/// Why a letter is not the one that a receive waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mismatch {
    Message,
    Sender,
    SenderRole,
    OwnRole,
}

impl Turn<'_> {
    #[inline]
    pub(super) fn step(&mut self, id: NodeId, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        self.group += 1;
        self.offered = 0;
        let mark = bindings.mark();
        let node = self.agent.lcc.program.node(id);
        match &node.kind {
            NodeKind::Receive(exchange) => self.receive(id, exchange, scope, around, bindings)?,
            kind => self.solve(id, node.conditions(), scope.clone(), bindings, |turn, scope, learning, bindings| {
                let attempt = Attempt { node: id, around, learning };
                match kind {
                    NodeKind::Send(exchange) => turn.send(attempt, exchange, scope, bindings),
                    NodeKind::Enter(call, _) => turn.enter(attempt, call, scope, bindings),
                    _ => turn.advance(attempt, scope, Effect::Null, bindings),
                }
            })?,
        }
        if self.offered == 0 && self.wants_reasons {
            bindings.undo(mark);
            self.explain(id, scope, bindings)?;
        }
        Ok(())
    }

    /// Calls `each` with every solution of a step's conditions. The caller undoes the bindings.
    #[inline]
    pub(super) fn solve(
        &mut self,
        id: NodeId,
        (mut pre, post): (&[Goal], &[Goal]),
        mut scope: Scope,
        bindings: &mut Bindings,
        mut each: impl FnMut(&mut Self, Scope, Learning, &mut Bindings) -> Walk,
    ) -> Walk {
        while let Some((goal, later)) = pre.split_first() {
            match decide_in_place(&goal.term, &mut scope, bindings) {
                Ok(Some(true)) => pre = later,
                Ok(Some(false)) => return Ok(()),
                // The solver meets an error again, and describes it.
                Ok(None) | Err(_) => break,
            }
        }
        if pre.is_empty() && post.is_empty() {
            let facts = &self.local.facts;
            return each(self, scope, Learning { facts, changes: &[] }, bindings);
        }
        self.search(id, (pre, post), scope, bindings, &mut each)
    }

    fn search(
        &mut self,
        id: NodeId,
        (pre, post): (&[Goal], &[Goal]),
        mut scope: Scope,
        bindings: &mut Bindings,
        each: &mut dyn FnMut(&mut Self, Scope, Learning, &mut Bindings) -> Walk,
    ) -> Walk {
        let agent = self.agent;
        let mut queries = Vec::with_capacity(pre.len() + post.len());
        for (position, goal) in pre.iter().chain(post).enumerate() {
            let live = bindings.instantiate(&goal.term, &mut scope)?;
            queries.push(Query { goal: live, span: goal.span, satisfy: position >= pre.len() });
        }
        let mut solver = Solver::new(&agent, bindings, self.local.facts.clone(), queries);
        if agent.lcc.assumes {
            self.peer_variables(id, &scope).for_each(|variable| solver.spare(variable));
        }
        while solver.next_solution().map_err(|interruption| Halt::Constraint(Box::new(interruption)))? {
            let (bindings, facts, changes) = solver.solution();
            each(self, scope.clone(), Learning { facts, changes }, bindings)?;
        }
        Ok(())
    }

    /// The variables that name agents in this clause, for which an assumed goal must not invent a value.
    fn peer_variables(&self, id: NodeId, scope: &Scope) -> impl Iterator<Item = Term> {
        let program = &self.agent.lcc.program;
        let nodes = program.node(id).clause.map_or(&[][..], |clause| program.nodes_of(program.clause(clause)));
        nodes.iter().filter_map(|node| match node.exchange()?.peer {
            Term::Var(_, slot) => scope.slots[slot as usize].clone(),
            _ => None,
        })
    }

    #[inline]
    fn send(&mut self, attempt: Attempt, exchange: &Exchange, mut scope: Scope, bindings: &mut Bindings) -> Walk {
        let role = bindings.instantiate(&exchange.peer_role, &mut scope)?;
        let message = bindings.instantiate(&exchange.message, &mut scope)?;
        let is_chosen_now = match &exchange.peer {
            Term::Var(_, slot) => {
                scope.slots[*slot as usize].as_ref().is_none_or(|peer| bindings.walk(peer).is_variable())
            }
            peer => peer.is_variable(),
        };
        if !is_chosen_now {
            let peer = bindings.instantiate(&exchange.peer, &mut scope)?;
            let to = self.recipients(&bindings.resolve(&peer)?, &role)?;
            return self.post(attempt, to, &role, message, scope, bindings);
        }
        for peer in self.agent.peers(&role) {
            let (mark, mut scope) = (bindings.mark(), scope.clone());
            bindings.unify_template(&exchange.peer, &mut scope, self.agent.lcc.cast.id(peer))?;
            self.post(attempt, smallvec![peer], &role, message.clone(), scope, bindings)?;
            bindings.undo(mark);
        }
        Ok(())
    }

    #[inline]
    fn recipients(&self, peer: &Term, role: &Term) -> Result<Recipients, Fault> {
        let position = |id: &Term| self.agent.lcc.cast.position(id).ok_or_else(|| unknown_agent(id, role));
        if peer.split_list().is_none() && *peer != Term::NIL {
            return Ok(smallvec![position(peer)?]);
        }
        match peer.items() {
            (ids, end) if *end == Term::NIL => ids.into_iter().map(position).collect(),
            _ => Err(unknown_agent(peer, role)),
        }
    }

    #[inline]
    fn post(
        &mut self,
        attempt: Attempt,
        to: Recipients,
        role: &Term,
        message: Term,
        scope: Scope,
        bindings: &mut Bindings,
    ) -> Walk {
        let (sender_roles, addressed_to) = (scope.roles.clone(), role.clone());
        let mut envelope = Envelope {
            sender: self.agent.position,
            message,
            sender_roles,
            addressed_to,
            slot_count: 0,
            node: attempt.node,
        };
        envelope.seal(bindings)?;
        self.advance(attempt, scope, Effect::Send { to, envelope: Rc::new(envelope) }, bindings)
    }

    #[inline]
    fn receive(
        &mut self,
        id: NodeId,
        exchange: &Exchange,
        scope: &Scope,
        around: &Around,
        bindings: &mut Bindings,
    ) -> Walk {
        if !self.mail.may_hold(&exchange.message) {
            return Ok(());
        }
        let (mail, wanted) = (self.mail, exchange.message.functor());
        let mut senders = (self.agent.lcc.network == Network::Fifo).then(FxHashSet::default);
        for (position, letter) in mail.letters.iter().enumerate() {
            let envelope = &letter.envelope;
            let is_first_in_line = senders.as_mut().is_none_or(|senders| senders.insert(envelope.sender));
            if !is_first_in_line || !could_match(wanted, envelope.message.functor()) {
                continue;
            }
            let (mark, mut scope) = (bindings.mark(), scope.clone());
            if let Ok(message) = self.open(envelope, exchange, &mut scope, bindings)? {
                self.solve(id, (&exchange.pre, &exchange.post), scope, bindings, |turn, scope, learning, bindings| {
                    let effect =
                        Effect::Receive { position, from: envelope.sender, message: bindings.resolve(&message)? };
                    turn.advance(Attempt { node: id, around, learning }, scope, effect, bindings)
                })?;
            }
            bindings.undo(mark);
        }
        Ok(())
    }

    /// Matches an envelope with a receive, and gives its message as a live term.
    #[inline]
    pub(super) fn open(
        &self,
        envelope: &Envelope,
        exchange: &Exchange,
        scope: &mut Scope,
        bindings: &mut Bindings,
    ) -> Result<Result<Term, Mismatch>, Error> {
        if envelope.slot_count > 0 {
            return self.open(&envelope.with_new_variables(bindings)?, exchange, scope, bindings);
        }
        let Envelope { sender, sender_roles, addressed_to, message, .. } = envelope;
        if !bindings.unify_template(&exchange.message, scope, message)? {
            return Ok(Err(Mismatch::Message));
        }
        if !bindings.unify_template(&exchange.peer, scope, self.agent.lcc.cast.id(*sender))? {
            return Ok(Err(Mismatch::Sender));
        }
        if !plays(&bindings.instantiate(&exchange.peer_role, scope)?, sender_roles, bindings)? {
            return Ok(Err(Mismatch::SenderRole));
        }
        let mark = bindings.mark();
        let is_for_us = plays(addressed_to, &scope.roles, bindings)?;
        bindings.undo(mark);
        Ok(if is_for_us { Ok(message.clone()) } else { Err(Mismatch::OwnRole) })
    }

    fn enter(&mut self, attempt: Attempt, call: &Call, mut scope: Scope, bindings: &mut Bindings) -> Walk {
        let (role, clauses) = self.agent.callee(call, &mut scope, bindings)?;
        for &clause in clauses {
            let mark = bindings.mark();
            if let Some(callee) = self.adopt(clause, &role, &scope, bindings)? {
                let around =
                    &Around::Call { site: attempt.node, caller: &scope, clause, role: &role, outer: attempt.around };
                let start = (self.agent.lcc.program.clause(clause).body, callee);
                self.advance_into(Attempt { around, ..attempt }, scope.clone(), start, bindings)?;
            }
            bindings.undo(mark);
        }
        Ok(())
    }
}

#[cold]
fn unknown_agent(id: &Term, role: &Term) -> Fault {
    let role = role.name().map_or("its_role", |name| name.as_str());
    Fault::Other(match agent_name(id) {
        Some(_) => format!("`{id}` is not in the cast. Add the line `agent {id} plays {role}.` to the scenario").into(),
        None if id.is_variable() => format!("the recipient `{id}` in the list has no value yet").into(),
        None => format!("`{id}` is neither an agent's name nor a list of them").into(),
    })
}
