//! Tries a step against a log. A send is made with the logged message, so its unknowns take the log's values.

use logic::{Bindings, Mark, Term, is_unlogged};

use super::advance::Attempt;
use super::{Around, Halt, Turn, Walk};
use crate::read::program::{Exchange, Node, NodeKind};
use crate::read::sieve::could_match;
use crate::run::expectation::{Expectation, LoggedSend, Sends};
use crate::run::scope::Scope;

impl Turn<'_> {
    #[cold]
    pub(super) fn expected_step(
        &mut self,
        expectation: Expectation,
        node: &Node,
        (scope, around): (&Scope, &Around),
        mark: Mark,
        bindings: &mut Bindings,
    ) -> Walk {
        let is_wanted = match (&node.kind, expectation.sends) {
            (NodeKind::Receive(_), _) => expectation.receives,
            (NodeKind::Send(exchange), Sends::Only(logged))
                if self.invitation.is_none() && could_match(exchange.message.functor(), logged.message.functor()) =>
            {
                return self.speak_as_logged((node, exchange), logged, (scope, around), mark, bindings);
            }
            (NodeKind::Send(_), Sends::Any) => true,
            // A send to nobody leaves no line in a log.
            (NodeKind::Send(exchange), _) => expectation.silent_steps && may_go_to_nobody(exchange, scope),
            _ => expectation.silent_steps,
        };
        if is_wanted || self.agent.lcc.has_else { self.step(node, scope, around, mark, bindings) } else { Ok(()) }
    }

    fn speak_as_logged(
        &mut self,
        (node, exchange): (&Node, &Exchange),
        logged: &LoggedSend,
        (scope, around): (&Scope, &Around),
        mark: Mark,
        bindings: &mut Bindings,
    ) -> Walk {
        (self.group, self.offered) = (self.group + 1, 0);
        let mut has_solution = false;
        // Inside an `else` the step is also tried with other values, so there they stay open.
        if !self.agent.lcc.has_else && logged.message.is_ground() && scope.terms().any(|it| !it.is_ground()) {
            show_unlogged(&exchange.message, scope, &logged.message, bindings)?;
        }
        self.solve(node, (&exchange.pre, &[]), &mut scope.clone(), bindings, |turn, scope, learning, bindings| {
            let (attempt, solved, bound) = (&Attempt { node, around, learning }, bindings.mark(), &mut scope.clone());
            has_solution = true;
            let fits = turn.take_values(exchange, logged, bound, bindings)?;
            if fits {
                turn.send(attempt, exchange, bound, bindings)?;
            }
            bindings.undo(solved);
            if !fits && (turn.agent.lcc.has_else || may_go_to_nobody(exchange, scope)) {
                turn.send(attempt, exchange, scope, bindings)?;
            }
            Ok(())
        })?;
        if !has_solution && self.wants_reasons {
            bindings.undo(mark);
            self.explain(node, scope, bindings)?;
        }
        Ok(())
    }

    /// False if the send cannot be the logged one. Whoever asked must still compare the two, as a layer may redirect it.
    fn take_values(
        &self,
        exchange: &Exchange,
        LoggedSend { message, to, conversation, is_conversation_used }: &LoggedSend,
        scope: &mut Scope,
        bindings: &mut Bindings,
    ) -> Result<bool, Halt> {
        if message.is_ground() && !bindings.unify_template(&exchange.message, scope, message)? {
            return Ok(false);
        }
        if let Some((written, logged)) = exchange.instance.as_ref().zip(conversation.as_ref()) {
            let live = bindings.instantiate(written, scope)?;
            if *is_conversation_used && bindings.walk(&live).is_variable() || !bindings.unify(&live, logged)? {
                return Ok(false);
            }
        }
        let (cast, peer) = (&self.agent.lcc.cast, bindings.instantiate(&exchange.peer, scope)?);
        let [only] = to[..] else { return Ok(true) };
        if !bindings.walk(&peer).is_variable() {
            return Ok(true);
        }
        let role = bindings.instantiate(&exchange.peer_role, scope)?;
        let can_play = cast.is_newcomer(only) || cast.addressees(bindings.walk(&role)).binary_search(&only).is_ok();
        Ok(can_play && only != self.agent.position && bindings.unify(&peer, cast.id(only))?)
    }
}

/// Gives their values to those that this line is the first to show, so that the send's constraint can test them.
fn show_unlogged(written: &Term, scope: &Scope, logged: &Term, bindings: &mut Bindings) -> Walk {
    let mark = bindings.mark();
    let live = bindings.instantiate(written, &mut scope.clone())?;
    let unlogged = Vec::from_iter(bindings.resolve(&live)?.subterms().filter(|it| is_unlogged(it)).cloned());
    let fits = !unlogged.is_empty() && bindings.unify(&live, logged)?;
    let values = Vec::from_iter(unlogged.iter().map(|it| bindings.walk(it).clone()));
    bindings.undo(mark);
    for (variable, value) in unlogged.iter().zip(&values).filter(|_| fits) {
        bindings.unify(variable, value)?;
    }
    Ok(())
}

pub(crate) fn may_go_to_nobody(exchange: &Exchange, scope: &Scope) -> bool {
    let is_chosen = |peer: &Term| exchange.pre.iter().any(|goal| goal.term.subterms().any(|it| it == peer));
    match &exchange.peer {
        Term::Var(slot) => match logic::Slots::value(scope, slot.number()) {
            Some(value) if !value.is_variable() => *value == Term::NIL,
            _ => is_chosen(&exchange.peer),
        },
        peer => *peer == Term::NIL,
    }
}
