//! A step as a link stores it, and as a sentence tells it.

use logic::{Printer, Term};
use model::{Delays, Event, Move, MoveKind};

use crate::Lcc;
use crate::read::program::{DeadlineEnd, NodeId, NodeKind};
use crate::run::mail::FIRST_CONVERSATION;
use crate::run::narrowing::Narrowing;
use crate::run::scope::Scope;
use crate::run::show::Values;
use crate::run::step::{Change, Effect, WorkedStep};
use crate::run::{answer, show};

impl WorkedStep {
    /// The kind of step, the agents at its other end, and its message or role.
    fn parts(&self) -> (MoveKind, &[usize], Option<&Term>) {
        match &self.effect {
            Effect::Send { to, envelope } => (MoveKind::Send, to, Some(&envelope.message)),
            Effect::Receive { from, message, .. } => (MoveKind::Receive, std::slice::from_ref(from), Some(message)),
            Effect::Role => (MoveKind::Role, &[], self.adoptions.first().map(|adoption| &adoption.role)),
            Effect::Null => (MoveKind::Null, &[], None),
            Effect::Answer(..) => (MoveKind::Answer, &[], None),
            Effect::Fault(_) => (MoveKind::Fault, &[], None),
        }
    }

    /// Two solutions may differ only in what they learn or forget.
    fn lessons(&self) -> Option<(String, String)> {
        const WIDTH: usize = 200;
        let lesson = |change: &Change| match change {
            Change::Fact(logic::Change::Learned(fact)) => Some(fact.clone()),
            Change::Fact(logic::Change::Forgot(fact)) => Some(Term::compound(logic::sym::NOT, [fact.clone()])),
            Change::Domains(_) | Change::Chance(_) | Change::Conversation(_) | Change::Delays(_) => None,
        };
        let lessons = Term::list(Vec::from_iter(self.changes.iter().filter_map(lesson)), Term::NIL);
        (lessons != Term::NIL).then(|| ("learned".into(), Printer::new(WIDTH).print(&lessons)))
    }

    fn narrowing(&self) -> Option<&Narrowing> {
        if let Some(Change::Domains(narrowing)) = self.changes.last() { Some(narrowing) } else { None }
    }

    /// The same parts, with domains written into the message or role.
    fn parts_as_shown(&self) -> (MoveKind, &[usize], Option<&Term>) {
        let (kind, peers, subject) = self.parts();
        (kind, peers, self.narrowing().and_then(|narrowing| narrowing.subject.as_ref()).or(subject))
    }

    pub(crate) fn path(&self, lcc: &Lcc) -> String {
        if let Some(answer) = self.answers() {
            return answer::path(answer);
        }
        if let Some(mishap) = self.mishap() {
            return mishap.path();
        }
        let mut nodes: Vec<_> = self.adoptions.iter().rev().map(|adoption| adoption.site).collect();
        nodes.push(match (&self.effect, self.adoptions.first()) {
            (Effect::Role, Some(adoption)) => lcc.program.clause(adoption.clause).body,
            _ => self.node,
        });
        nodes.into_iter().map(|node| lcc.program.path(node)).collect::<Vec<_>>().join(" > ")
    }

    pub(crate) fn record(&self, lcc: &Lcc) -> Move {
        if let Some(answer) = self.answers() {
            return answer::record(lcc.cast.name(self.agent), answer);
        }
        if let Some(mishap) = self.mishap() {
            return mishap.record(lcc, self.agent);
        }
        let (kind, peers, subject) = self.parts_as_shown();
        let mut bindings = values_of(lcc, self.node, &self.scope, usize::MAX);
        bindings.extend(self.narrowing().map(|narrowing| narrowing.record(&self.scope)));
        bindings.extend(self.lessons());
        if let Effect::Receive { copy: copy @ 1.., .. } = self.effect {
            bindings.push(("copy".into(), (copy + 1).to_string()));
        }
        bindings.extend(self.chosen_delays().map(Move::delay_binding));
        let terms = subject.into_iter().chain(peers.iter().map(|peer| lcc.cast.id(*peer)));
        Move {
            actor: Some(lcc.cast.name(self.agent).into()),
            kind,
            path: self.path(lcc),
            terms: terms.map(|term| Printer::new(usize::MAX).print(term)).collect(),
            bindings,
        }
    }

    pub(crate) fn event(&self, lcc: &Lcc, width: usize) -> Event {
        if let Effect::Answer(answer, span, _) = &self.effect {
            return answer::event(lcc.cast.name(self.agent), answer, *span, width);
        }
        if let Some(mishap) = self.mishap() {
            return mishap.event(lcc, self.agent, width);
        }
        let (kind, peers, subject) = self.parts_as_shown();
        let node = lcc.program.node(self.node);
        let mut printer =
            if self.narrowing().is_some() { Printer::for_constraints(width) } else { Printer::new(width) };
        let name = self.parts().2.and_then(Term::parts).map(|(name, _)| name.into());
        let subject = match subject {
            Some(term) => printer.print(term),
            None if node.deadline.is_some() => show::step(node, &mut Values::of_slots(self.scope.to_slots())),
            None => show::step_with_conditions(node, &mut Values::unset(&self.scope)),
        };
        let (agent, others) = (lcc.cast.name(self.agent), model::list(peers.iter().map(|peer| lcc.cast.name(*peer))));
        let mut sentence = match kind {
            MoveKind::Send => format!("{agent} sends `{subject}` to {others}"),
            MoveKind::Receive => format!("{agent} receives `{subject}` from {others}"),
            MoveKind::Role if node.clause.is_none() => format!("{agent} recovers, in the role `{subject}`"),
            MoveKind::Role => format!("{agent} takes on the role `{subject}`"),
            _ if matches!(node.deadline, Some(DeadlineEnd::Start(_))) => format!("{agent} starts to count `{subject}`"),
            _ if node.deadline.is_some() => format!("{agent} runs out of time at `{subject}`"),
            _ if matches!(node.kind, NodeKind::After(..)) => format!("{agent} has waited long enough for `{subject}`"),
            _ => format!("{agent} passes `{subject}`"),
        };
        if let Some(conversation) = self.conversation().filter(|it| *it != FIRST_CONVERSATION) {
            sentence += &format!(" in conversation `{}`", printer.print(&conversation));
        }
        if let Some(Delays { letters: letters @ 1.., .. }) = lcc.delays_of(self) {
            let ticks = Vec::from_iter(lcc.ticks_of(self).take(letters).map(|it| it.to_string()));
            let ticks = if ticks.iter().all(|it| *it == ticks[0]) { &ticks[..1] } else { &ticks };
            sentence += &format!(", with a delay of {}", model::list(ticks.iter().map(String::as_str)));
        }
        let is_invitation = |site| {
            lcc.program
                .node(site)
                .parent
                .is_some_and(|(it, _)| matches!(lcc.program.node(it).kind, NodeKind::Invitation(_)))
        };
        if let Some(adoption) = self.adoptions.iter().find(|it| is_invitation(it.site)) {
            sentence += &format!(", joins as `{}`", printer.print(&adoption.role));
        }
        const CHANGES_TOLD: usize = 3;
        let mut facts =
            self.changes.iter().filter_map(|it| if let Change::Fact(fact) = it { Some(fact) } else { None });
        for change in facts.by_ref().take(CHANGES_TOLD) {
            sentence += &match change {
                logic::Change::Learned(fact) => format!(", learns `{fact}`"),
                logic::Change::Forgot(fact) => format!(", forgets `{fact}`"),
            };
        }
        if let untold @ 1.. = facts.count() {
            sentence += &format!(", and changes {}", api::counted(untold, "more fact"));
        }
        sentence.extend(self.narrowing().map(|narrowing| narrowing.tell(&mut printer)));
        Event { name, ..Event::new(kind, peers.into(), subject, sentence, vec![node.span]) }
    }
}

/// The variables of a scope that have values.
pub(crate) fn values_of(lcc: &Lcc, node: NodeId, scope: &Scope, width: usize) -> Vec<(String, String)> {
    let mut printer = Printer::new(width);
    let named = lcc.program.variables_at(node).iter().zip(scope.slots());
    named
        .filter_map(|(name, slot)| Some((name, slot.filter(|value| !value.is_variable())?)))
        .map(|(name, value)| (name.as_str().into(), printer.print(value)))
        .collect()
}
