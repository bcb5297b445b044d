//! Tries a receive on a pile of mail, and passes over the letters that it has already found it cannot take.

use logic::{Bindings, Slots, Term};
use scenario::Network;

use super::{Around, Turn, Walk};
use crate::read::program::{Exchange, Node};
use crate::run::mail::{Pile, Rejected};
use crate::run::scope::Scope;

/// What trying a letter has looked at, besides the letter and the step's own variables.
#[derive(Clone, Copy, Default)]
pub(super) struct Consulted {
    pub(super) roles: bool,
    pub(super) knowledge: bool,
}

impl Turn<'_> {
    #[cold]
    pub(super) fn receive_from_pile(
        &mut self,
        pile: &Pile,
        (node, exchange): (&Node, &Exchange),
        scope: &Scope,
        around: &Around,
        bindings: &mut Bindings,
    ) -> Walk {
        if !pile.may_hold(exchange.message.functor()) {
            return Ok(());
        }
        let (values, facts) = (values_at(node, scope, bindings), &self.local().facts);
        // These can change while the agent's own state does not.
        let is_steady = self.agent.outside.is_none() && self.latest.answers().is_none() && !self.agent.lcc.assumes;
        let still_holds = |known: &Rejected| {
            Some(&known.values) == values.as_ref()
                && known.roles.as_ref().is_none_or(|roles| *roles == scope.roles)
                && known.facts.as_ref().is_none_or(|known| is_steady && known.is_copy_of(facts))
        };
        let known = pile.rejected.borrow_mut().remove(&node.id).filter(still_holds);
        let mut rejected = known.unwrap_or_default();
        let (mut senders, mut walk) = (rejected.senders.clone(), Ok(()));
        for position in rejected.count..self.mail.letters.len() {
            let (envelope, offered) = (&self.mail.letters[position].envelope, self.offered);
            let is_fifo = self.agent.lcc.network == Network::Fifo;
            self.consulted = Consulted::default();
            if !is_fifo || senders.insert(envelope.sender) {
                walk = self.try_letter((node, exchange), position, scope, around, bindings);
            }
            let Consulted { roles, knowledge } = self.consulted;
            let is_lasting = (!roles || scope.roles.is_ground()) && (!knowledge || is_steady);
            if walk.is_err() {
                break;
            } else if position == rejected.count && self.offered == offered && is_lasting {
                rejected.count += 1;
                rejected.senders.extend(is_fifo.then_some(envelope.sender));
                rejected.roles = rejected.roles.or_else(|| roles.then(|| scope.roles.clone()));
                rejected.facts = rejected.facts.or_else(|| knowledge.then(|| facts.clone()));
            }
        }
        pile.rejected.borrow_mut().extend(values.map(|values| (node.id, Rejected { values, ..rejected })));
        walk
    }
}

/// The value of each variable that the step mentions. None if one holds another variable, whose meaning may change.
fn values_at(node: &Node, scope: &Scope, bindings: &Bindings) -> Option<Vec<Option<Term>>> {
    let (pre, post) = node.conditions();
    let templates = node.operands().chain(pre.iter().chain(post).map(|goal| &goal.term));
    let slots = templates.filter(|it| !it.is_ground()).flat_map(Term::subterms).filter_map(|term| match term {
        Term::Var(slot) => Some(slot.number()),
        _ => None,
    });
    let mut unbound = Vec::new();
    let value = |slot| match scope.value(slot).map(|value| bindings.walk(value)) {
        None => Some(None),
        Some(value) if value.is_ground() => Some(Some(value.clone())),
        // One that a `par` has made ahead of time is as good as none, unless it is limited or shared.
        Some(Term::Var(variable)) if !bindings.has_constraints() => {
            unbound.push((variable.number(), slot));
            unbound.iter().all(|(number, other)| *number != variable.number() || *other == slot).then_some(None)
        }
        Some(_) => None,
    };
    slots.map(value).collect()
}
