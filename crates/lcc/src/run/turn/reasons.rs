//! Says why a step is not a move, in the protocol's own words.

use logic::{Bindings, Term};
use model::Offer;
use scenario::Network;
use syntax::Span;

use super::steps::{Mismatch, unseal};
use super::{Halt, Turn, Walk};
use crate::read::program::{Exchange, Node, NodeId, NodeKind};
use crate::read::sieve::could_match;
use crate::run::mail::Envelope;
use crate::run::scope::Scope;
use crate::run::show;
use crate::run::show::Values;
use crate::run::show::without_arguments;

/// How many letters of the right name are looked at for a reason.
const LETTERS_EXPLAINED: usize = 20;

impl Turn<'_> {
    #[cold]
    pub(super) fn explain(&mut self, node: &Node, scope: &Scope, bindings: &mut Bindings) -> Walk {
        let mut values = Values::new(scope, bindings);
        let (cannot, otherwise) = match &node.kind {
            NodeKind::Receive(exchange) => {
                let waits = format!(
                    "waits for `{}` from `{}`",
                    values.of(&exchange.message),
                    show::peer(exchange, &mut values)
                );
                return match self.nearest_letter(node, exchange, scope, bindings)? {
                    Some((but, span)) => self.report(Offer::Blocked, &format!("{waits}. {but}"), span),
                    None => self.report(Offer::Blocked, &waits, node.span),
                };
            }
            NodeKind::Send(exchange) => (
                format!("cannot send `{}`", values.of(&exchange.message)),
                format!("no other agent can play `{}`", values.of(&exchange.peer_role)),
            ),
            NodeKind::Enter(call, _) => {
                (format!("cannot take on `{}`", values.of(&call.role)), "no clause fits it".into())
            }
            NodeKind::After(ticks, _) => {
                let due =
                    self.ticks_left(node, ticks, scope, bindings).map(|left| self.agent.now().saturating_add(left));
                (
                    format!("cannot pass `{}`", show::step(node, &mut values)),
                    format!("it is due at time {}", due.unwrap_or(0)),
                )
            }
            _ => (format!("cannot pass `{}`", show::step(node, &mut values)), String::new()),
        };
        let (because, span) = self.failing_goal(node, scope, bindings)?.unwrap_or((otherwise, node.span));
        self.report(Offer::Blocked, &format!("{cannot}: {because}"), span)
    }

    /// A branch after `else`, while one before it can be taken.
    pub(super) fn explain_passing_over(&mut self, branch: NodeId, scope: &Scope, bindings: &mut Bindings) -> Walk {
        let node = self.program.node(branch);
        if !node.openings().is_empty() {
            return node.openings().iter().try_for_each(|part| self.explain_passing_over(*part, scope, bindings));
        }
        let step = show::step(node, &mut Values::new(scope, bindings));
        self.group += 1;
        self.report(
            Offer::Blocked,
            &format!("cannot go on to `{step}`: a branch before its `else` can be taken"),
            node.span,
        )
    }

    /// The first goal that has no solution after those before it, shown with their first one.
    fn failing_goal(
        &mut self,
        node: &Node,
        scope: &Scope,
        bindings: &mut Bindings,
    ) -> Result<Option<(String, Span)>, Halt> {
        let (pre, post) = node.conditions();
        let goals: Vec<_> = pre.iter().chain(post).collect();
        let mut culprit = None;
        for count in 0..=goals.len() {
            let prefix = (&pre[..count.min(pre.len())], &post[..count.saturating_sub(pre.len())]);
            let mark = bindings.mark();
            let solved = self.solve(node, prefix, &mut scope.clone(), bindings, |_, scope, _, bindings| {
                culprit = goals.get(count).map(|goal| (failure(&goal.term, scope, bindings), goal.span));
                Err(Halt::NextStep)
            });
            bindings.undo(mark);
            match solved {
                Ok(()) => break,
                Err(Halt::NextStep) => {}
                Err(halt) => return Err(halt),
            }
        }
        Ok(culprit)
    }

    /// What is wrong with the waiting message that comes closest.
    fn nearest_letter(
        &mut self,
        node: &Node,
        exchange: &Exchange,
        scope: &Scope,
        bindings: &mut Bindings,
    ) -> Result<Option<(String, Span)>, Halt> {
        let (mail, span) = (self.mail, node.span);
        let is_near = |envelope: &&Envelope| {
            envelope.message.name() == exchange.message.name()
                || could_match(exchange.message.functor(), envelope.message.functor())
        };
        let mut nearest = None;
        for envelope in mail.letters.iter().map(|letter| &*letter.envelope).filter(is_near).take(LETTERS_EXPLAINED) {
            let (mark, mut scope) = (bindings.mark(), scope.clone());
            let mismatch = match unseal(envelope, exchange, &mut scope, bindings)? {
                Some(live) => self.mismatch(&live, exchange, &mut scope, bindings)?,
                None => Some(Mismatch::Message),
            };
            let sender = self.agent.lcc.cast.name(envelope.sender);
            let (but, span) = match mismatch {
                Some(Mismatch::Message) => ("it does not match".into(), span),
                Some(Mismatch::Sender) => ("it is from another agent".into(), span),
                Some(Mismatch::Conversation) => (format!("it is in conversation `{}`", envelope.conversation()), span),
                Some(Mismatch::SenderRole) => {
                    let role = envelope.sender_roles.split_list().map_or(&envelope.sender_roles, |(role, _)| role);
                    // The role's arguments are the sender's own knowledge.
                    let is_alike = role.functor() == exchange.peer_role.functor();
                    let rest = if is_alike { " with other arguments" } else { "" };
                    (format!("{sender} sent it as `{}`{rest}", without_arguments(role)), span)
                }
                Some(Mismatch::OwnRole) => (format!("it is addressed to the role `{}`", envelope.addressed_to), span),
                None => match self.ahead_of(envelope) {
                    Some(older) => (format!("the network is `fifo` and `{}` is ahead of it", older.shown()), span),
                    None => {
                        self.heard = Some(self.hear(envelope));
                        let culprit = self.failing_goal(node, &scope, bindings);
                        self.heard = None;
                        culprit?.unwrap_or(("it cannot be taken".into(), span))
                    }
                },
            };
            bindings.undo(mark);
            let reason = (format!("`{}` from {sender} has arrived, but {but}", envelope.shown()), span);
            if mismatch.is_none() {
                return Ok(Some(reason));
            }
            nearest.get_or_insert(reason);
        }
        Ok(nearest)
    }

    /// The letter that a `fifo` network would deliver before this one.
    fn ahead_of(&self, envelope: &Envelope) -> Option<&Envelope> {
        let first =
            self.mail.letters.iter().map(|letter| &*letter.envelope).find(|other| other.sender == envelope.sender)?;
        (self.agent.lcc.network == Network::Fifo && !std::ptr::eq(first, envelope)).then_some(first)
    }
}

/// A comparison of bare values would not say what they are values of, so it is also given as written.
fn failure(goal: &Term, scope: &Scope, bindings: &mut Bindings) -> String {
    let (written, shown) = (Values::unset(scope).goal(goal), Values::new(scope, bindings).goal(goal));
    let is_comparison = goal.name().is_some_and(|name| name.as_str().contains(['=', '<', '>']));
    let given = given_domains(goal, scope, bindings).unwrap_or_default();
    if is_comparison && written != shown {
        format!("`{written}` is `{shown}`, which does not hold{given}")
    } else {
        format!("`{shown}` does not hold{given}")
    }
}

fn given_domains(goal: &Term, scope: &Scope, bindings: &mut Bindings) -> Option<String> {
    let live = bindings.has_constraints().then(|| bindings.instantiate(goal, &mut scope.clone()))?.ok()?;
    let domains: Vec<_> = bindings.domains_in([&live]).ok()?.iter_list().map(|goal| format!("`{goal}`")).collect();
    (!domains.is_empty()).then(|| format!(" with {}", model::list(domains.iter().map(String::as_str))))
}
