//! Tries one step: a send, a receive, a guarded call or `null`.

use logic::{Bindings, Error, Goal, Mark, Query, Slots, Solver, Term, decide_in_place};
use scenario::Network;

use super::advance::{Attempt, Learning, MAX_SOLUTIONS};
use super::{Around, Halt, Trouble, Turn, Walk};
use crate::read::program::{Call, Exchange, Node, NodeKind};
use crate::read::sieve::could_match;
use crate::run::agent::{StepError, plays, plays_named};
use crate::run::mail::Envelope;
use crate::run::scope::Scope;
use crate::run::step::{Effect, Recipients};

/// Why a letter is not the one that a receive waits for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mismatch {
    Message,
    Sender,
    Conversation,
    SenderRole,
    OwnRole,
}

impl Turn<'_> {
    /// `mark` is where the bindings stand now.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn step(
        &mut self,
        node: &Node,
        scope: &Scope,
        around: &Around,
        mark: Mark,
        bindings: &mut Bindings,
    ) -> Walk {
        self.group += 1;
        self.offered = 0;
        match &node.kind {
            NodeKind::Receive(exchange) => self.receive(node, exchange, scope, around, bindings)?,
            _ if self.invitation.is_some() => return Ok(()),
            NodeKind::Send(exchange) => self.speak(node, exchange, scope, around, bindings)?,
            _ => self.act(node, scope, around, bindings)?,
        }
        if self.offered == 0 && self.wants_reasons {
            bindings.undo(mark);
            self.explain(node, scope, bindings)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn speak(
        &mut self,
        node: &Node,
        exchange: &Exchange,
        scope: &Scope,
        around: &Around,
        bindings: &mut Bindings,
    ) -> Walk {
        self.solve(
            node,
            (&exchange.pre, &[]),
            &mut scope.clone(),
            bindings,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |turn, scope, learning, bindings| turn.send(&Attempt { node, around, learning }, exchange, scope, bindings),
        )
    }

    /// Tries a step that involves no other agent.
    #[inline(never)]
    fn act(&mut self, node: &Node, scope: &Scope, around: &Around, bindings: &mut Bindings) -> Walk {
        self.solve(node, node.conditions(), &mut scope.clone(), bindings, |turn, scope, learning, bindings| {
            let attempt = &Attempt { node, around, learning };
            match &node.kind {
                NodeKind::Enter(call, _) => turn.enter(attempt, call, scope, bindings),
                NodeKind::After(ticks, _) if turn.ticks_left(node, ticks, scope, bindings)? > 0 => Ok(()),
                _ => turn.offer(attempt, scope, None, Effect::Null, bindings),
            }
        })
    }

    #[cold]
    pub(super) fn ticks_left(
        &self,
        node: &Node,
        ticks: &Term,
        scope: &Scope,
        bindings: &mut Bindings,
    ) -> Result<u64, StepError> {
        let live = bindings.instantiate(ticks, &mut scope.clone())?;
        match bindings.walk(&live) {
            Term::Int(ticks @ 0..) => {
                // A deadline has been counted down to the present.
                let start = if node.deadline.is_some() { self.agent.now() as i64 } else { self.moved_at };
                let due = start.saturating_add(*ticks).max(0) as u64;
                self.agent.probe().inspect(|probe| probe.expect(due));
                Ok(due.saturating_sub(self.agent.now()))
            }
            other => Err(StepError::Other(format!("`{other}` is not a number of ticks"))),
        }
    }

    /// Calls `each` with every solution of a step's conditions. The caller takes back what they bind.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn solve(
        &mut self,
        node: &Node,
        (mut pre, post): (&[Goal], &[Goal]),
        scope: &mut Scope,
        bindings: &mut Bindings,
        mut each: impl FnMut(&mut Self, &mut Scope, &Learning, &mut Bindings) -> Walk,
    ) -> Walk {
        while let Some((goal, later)) = pre.split_first() {
            match decide_in_place(&goal.term, scope, bindings) {
                Some(true) => pre = later,
                Some(false) => return Ok(()),
                None => break,
            }
        }
        if pre.is_empty() && post.is_empty() && self.heard.is_none() {
            let facts = &self.local().facts;
            return each(self, scope, &Learning { facts, changes: &[], chance: 1.0 }, bindings);
        }
        self.search(node, (pre, post), scope, bindings, &mut each)
    }

    #[cold]
    fn search(
        &mut self,
        node: &Node,
        (pre, post): (&[Goal], &[Goal]),
        scope: &mut Scope,
        bindings: &mut Bindings,
        each: &mut dyn FnMut(&mut Self, &mut Scope, &Learning, &mut Bindings) -> Walk,
    ) -> Walk {
        let agent = self.agent;
        self.consulted.knowledge = true;
        let mut queries = Vec::with_capacity(pre.len() + post.len());
        for (position, goal) in pre.iter().chain(post).enumerate() {
            let live = bindings.instantiate(&goal.term, scope)?;
            queries.push(Query { goal: live, span: goal.span, satisfy: position >= pre.len() });
        }
        let watcher = agent.probe().map(|probe| |sides| probe.compare(sides));
        let facts = self.heard.as_ref().map_or(&self.local().facts, |heard| &heard.facts).clone();
        let mut solver = Solver::new(&agent, bindings, facts, queries);
        watcher.iter().for_each(|watcher| solver.watch_comparisons(watcher));
        if let Some(answers) = self.latest.answers() {
            solver.tell(answers);
        }
        if agent.lcc.assumes {
            self.peer_variables(node, scope).for_each(|variable| solver.spare(variable));
        }
        while solver.next_solution().map_err(|interruption| Halt::Trouble(Trouble::Constraint(interruption).into()))? {
            let (chance, (bindings, facts, changes)) = (solver.chance(), solver.solution());
            each(self, &mut scope.clone(), &Learning { facts, changes, chance }, bindings)?;
        }
        Ok(())
    }

    /// The variables that name agents in this clause, for which an assumed goal must not invent a value.
    fn peer_variables(&self, node: &Node, scope: &Scope) -> impl Iterator<Item = Term> {
        let nodes = node.clause.map_or(&[][..], |clause| self.program.nodes_of(self.program.clause(clause)));
        nodes.iter().filter_map(|node| match node.exchange()?.peer {
            Term::Var(slot) => scope.value(slot.number()).cloned(),
            _ => None,
        })
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn send(
        &mut self,
        attempt: &Attempt,
        exchange: &Exchange,
        scope: &mut Scope,
        bindings: &mut Bindings,
    ) -> Walk {
        let role = bindings.instantiate(&exchange.peer_role, scope)?;
        let message = bindings.instantiate(&exchange.message, scope)?;
        let named = match &exchange.peer {
            Term::Var(slot) => scope.value(slot.number()).map_or(&Term::Anonymous, |peer| bindings.walk(peer)),
            peer => peer,
        };
        if let Some(to) = self.agent.lcc.cast.position(named) {
            return self.post(attempt, one_recipient(to), [role, message], scope, bindings);
        }
        if !named.is_variable() {
            let peer = bindings.instantiate(&exchange.peer, scope)?;
            let to = self.recipients(&bindings.resolve(&peer)?, &role)?;
            return self.post(attempt, to, [role, message], scope, bindings);
        }
        for peer in self.agent.peers(&role) {
            let (mark, scope) = (bindings.mark(), &mut scope.clone());
            if bindings.unify_template(&exchange.peer, scope, self.agent.lcc.cast.id(peer))? {
                self.post(attempt, one_recipient(peer), [role.clone(), message.clone()], scope, bindings)?;
            }
            bindings.undo(mark);
        }
        Ok(())
    }

    /// The agents in a list.
    #[inline(never)]
    fn recipients(&self, peer: &Term, role: &Term) -> Result<Recipients, StepError> {
        let position = |id: &Term| self.agent.lcc.cast.position(id).ok_or_else(|| unknown_agent(id, role));
        match peer.items() {
            (ids, end) if *end == Term::NIL => ids.into_iter().map(position).collect(),
            _ => Err(unknown_agent(peer, role)),
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn post(
        &mut self,
        attempt: &Attempt,
        to: Recipients,
        [role, message]: [Term; 2],
        scope: &Scope,
        bindings: &mut Bindings,
    ) -> Walk {
        let has_context =
            self.agent.lcc.shares_knowledge || attempt.node.exchange().is_some_and(|it| it.instance.is_some());
        let context = if has_context { self.context(attempt, scope, bindings)? } else { None };
        let terms = [scope.roles.clone(), role, message];
        let envelope = Envelope::seal(self.agent.position, attempt.node.id, terms, context, bindings)?;
        if self.agent.lcc.has_ontology {
            self.agent.lcc.check_message(&envelope)?;
        }
        self.offer(attempt, scope, None, Effect::Send { to, envelope }, bindings)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn receive(
        &mut self,
        node: &Node,
        exchange: &Exchange,
        scope: &Scope,
        around: &Around,
        bindings: &mut Bindings,
    ) -> Walk {
        let mail = self.mail;
        if let Some(position) = self.invitation {
            return self.try_letter((node, exchange), position, scope, around, bindings);
        } else if let Some(pile) = &mail.pile {
            return self.receive_from_pile(pile, (node, exchange), scope, around, bindings);
        }
        let is_fifo = self.agent.lcc.network == Network::Fifo;
        for position in 0..mail.letters.len() {
            let sender = |position: usize| mail.letters[position].envelope.sender;
            if !is_fifo || (0..position).all(|earlier| sender(earlier) != sender(position)) {
                self.try_letter((node, exchange), position, scope, around, bindings)?;
            }
        }
        Ok(())
    }

    /// Inlined in a loop, it would have its setup hoisted, which one letter does not repay.
    #[inline(never)]
    pub(super) fn try_letter(
        &mut self,
        (node, exchange): (&Node, &Exchange),
        position: usize,
        scope: &Scope,
        around: &Around,
        bindings: &mut Bindings,
    ) -> Walk {
        let envelope = &self.mail.letters[position].envelope;
        // Copying a letter's variables is worth sparing. Matching one that has none fails as quickly as this would.
        if envelope.slot_count > 0 && !could_match(exchange.message.functor(), envelope.message.functor()) {
            return Ok(());
        }
        let mark = bindings.mark();
        let walk = self.take((node, exchange), (position, envelope), scope, around, bindings);
        self.heard = None;
        bindings.undo(mark);
        match walk {
            // A question or an error about one letter hides no other, so the order in which mail came changes no move.
            Err(Halt::Trouble(trouble)) if !trouble.is_exhaustion() && self.offered <= MAX_SOLUTIONS => {
                self.offered += 1;
                self.report_trouble(node, scope, *trouble, bindings)
            }
            walk => walk,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn take(
        &mut self,
        (node, exchange): (&Node, &Exchange),
        (position, envelope): (usize, &Envelope),
        scope: &Scope,
        around: &Around,
        bindings: &mut Bindings,
    ) -> Walk {
        let scope = &mut scope.clone();
        let live;
        let envelope = if envelope.slot_count == 0 {
            envelope
        } else {
            live = unseal(envelope, exchange, scope, bindings)?;
            let Some(live) = &live else { return Ok(()) };
            live
        };
        if let Some(mismatch) = self.mismatch(envelope, exchange, scope, bindings)? {
            self.consulted.roles = mismatch == Mismatch::OwnRole;
            return Ok(());
        }
        if envelope.context.is_some() || self.invitation.is_some() {
            self.heard = Some(self.hear(envelope));
        }
        self.solve(
            node,
            (&exchange.pre, &exchange.post),
            scope,
            bindings,
            #[cfg_attr(not(target_family = "wasm"), inline(always))]
            |turn, scope, learning, bindings| {
                let (copy, from) = (turn.mail.copy(position), envelope.sender);
                let effect = Effect::Receive { position, copy, from, message: bindings.resolve(&envelope.message)? };
                turn.offer(&Attempt { node, around, learning }, scope, None, effect, bindings)
            },
        )
    }

    /// Matches a receive with an envelope whose terms are live.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn mismatch(
        &self,
        envelope @ Envelope { sender, sender_roles, addressed_to, message, .. }: &Envelope,
        exchange: &Exchange,
        scope: &mut Scope,
        bindings: &mut Bindings,
    ) -> Result<Option<Mismatch>, Error> {
        if !bindings.unify_template(&exchange.message, scope, message)? {
            return Ok(Some(Mismatch::Message));
        }
        if !bindings.unify_template(&exchange.peer, scope, self.agent.lcc.cast.id(*sender))? {
            return Ok(Some(Mismatch::Sender));
        }
        if let Some(conversation) = &exchange.instance
            && !bindings.unify_template(conversation, scope, &envelope.conversation())?
        {
            return Ok(Some(Mismatch::Conversation));
        }
        let is_from_the_role = match &exchange.peer_role {
            Term::Atom(name) => plays_named(*name, sender_roles),
            pattern => plays(&bindings.instantiate(pattern, scope)?, sender_roles, bindings)?,
        };
        if !is_from_the_role {
            return Ok(Some(Mismatch::SenderRole));
        }
        let is_for_us = match addressed_to {
            Term::Atom(name) => plays_named(*name, &scope.roles),
            pattern => {
                let mark = bindings.mark();
                plays(pattern, &scope.roles, bindings).inspect(|_| bindings.undo(mark))?
            }
        };
        Ok((!is_for_us).then_some(Mismatch::OwnRole))
    }

    #[inline(never)]
    fn enter(&mut self, attempt: &Attempt, call: &Call, scope: &mut Scope, bindings: &mut Bindings) -> Walk {
        let (role, clauses) = self.agent.callee(call, scope, bindings)?;
        for &clause in clauses {
            let mark = bindings.mark();
            if let Some(callee) = self.adopt(clause, &role, scope, bindings)? {
                let around =
                    &Around::Call { site: attempt.node, caller: scope, clause, role: &role, outer: attempt.around };
                let entered = Some((self.program.clause(clause).body, callee));
                self.offer(&Attempt { around, ..*attempt }, scope, entered, Effect::Role, bindings)?;
            }
            bindings.undo(mark);
        }
        Ok(())
    }
}

/// The receiver's own copy of an envelope that has variables, with their domains posted.
#[cold]
pub(super) fn unseal(
    envelope: &Envelope,
    exchange: &Exchange,
    scope: &mut Scope,
    bindings: &mut Bindings,
) -> Result<Option<Envelope>, Error> {
    if envelope.domains == Term::NIL {
        return envelope.with_new_variables(bindings).map(Some);
    }
    // The older of two variables survives, so this lets a domain be shown under the name that the receiver wrote.
    bindings.instantiate(&exchange.message, scope)?;
    let live = envelope.with_new_variables(bindings)?;
    Ok(bindings.post_all(&live.domains)?.then_some(live))
}

#[inline]
fn one_recipient(agent: usize) -> Recipients {
    Recipients::from_buf_and_len([agent, 0], 1)
}

#[cold]
fn unknown_agent(id: &Term, role: &Term) -> StepError {
    let role = role.name().map_or("its_role", |name| name.as_str());
    StepError::Other(match id.agent_name() {
        Some(_) => {
            format!("`{id}` is not in the cast. No line such as `agent {id} plays {role}.` is in the scenario")
        }
        None if id.is_variable() => format!("the recipient `{id}` in the list has no value yet"),
        None => format!("`{id}` is neither an agent's name nor a list of them"),
    })
}
