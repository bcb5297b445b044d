//! A state in pieces, for a verifier that works out each agent's moves once and uses them in many states.

use std::rc::Rc;

use model::{Flow, Later, Offer};
use rustc_hash::FxHashSet;
use scenario::{Faults, Network};
use syntax::Span;

use crate::read::program::{Call, Joiner, Node, NodeKind};
use crate::run::agent::Agent;
use crate::run::mail::{Envelope, Letter, Mailbox};
use crate::run::rest::Lookahead;
use crate::run::state::AgentState;
use crate::run::step::Mishap;
use crate::run::step::{Effect, WorkedStep};
use crate::run::turn;
use crate::{Lcc, Outside, State, Step};

/// An agent without its mail.
#[derive(Clone)]
pub struct LocalState {
    pub(crate) latest: Step,
    /// How many ticks ago it last moved.
    pub(crate) waited: u64,
}

#[derive(Clone)]
pub struct Parcel(pub(crate) Rc<Envelope>);

impl Parcel {
    pub fn sender(&self) -> usize {
        self.0.sender
    }

    pub fn spell(&self) -> String {
        self.0.shown().to_string()
    }
}

impl LocalState {
    pub(crate) fn with_mail(&self, now: u64, parcels: impl IntoIterator<Item = Parcel>) -> AgentState {
        let mut mail = Mailbox::default();
        (0..).zip(parcels).for_each(|(sent_at, Parcel(envelope))| mail.post(Letter { sent_at, envelope }));
        AgentState { latest: self.latest.clone(), mail, moved_at: (now as i64).saturating_sub_unsigned(self.waited) }
    }

    pub fn after(&self, step: Step) -> LocalState {
        LocalState { waited: if step.answers().is_some() { self.waited } else { 0 }, latest: step }
    }

    pub fn a_tick_later(&self) -> LocalState {
        self.later_by(1)
    }

    pub fn later_by(&self, ticks: u64) -> LocalState {
        LocalState { waited: self.waited.saturating_add(ticks), latest: self.latest.clone() }
    }

    pub fn has_crashed(&self) -> bool {
        matches!(self.latest.mishap(), Some(Mishap::Crash))
    }

    /// None if it has finished, or is down already.
    pub fn crash(&self, lcc: &Lcc) -> Option<LocalState> {
        let seat = self.with_mail(0, []);
        seat.can_crash().then(|| LocalState { latest: seat.suffer(lcc, Mishap::Crash), waited: 0 })
    }
}

impl WorkedStep {
    /// What it sends, and to whom.
    pub fn parcel(&self) -> Option<(Parcel, Vec<usize>)> {
        if let Effect::Send { to, envelope } = &self.effect {
            Some((Parcel(envelope.clone()), to.to_vec()))
        } else {
            None
        }
    }

    /// The position, in the mail, of the letter that it takes.
    pub fn taken(&self) -> Option<usize> {
        if let Effect::Receive { position, .. } = self.effect { Some(position) } else { None }
    }
}

impl State {
    /// It leaves out letters that are on their way, so a project with delays is searched in whole states.
    pub fn split(&self) -> Vec<(LocalState, Vec<Parcel>)> {
        let now = self.now() as i64;
        let pieces = |AgentState { latest, mail, moved_at }: &AgentState| {
            let parcels = mail.letters.iter().map(|letter| Parcel(letter.envelope.clone())).collect();
            (LocalState { latest: latest.clone(), waited: now.abs_diff(*moved_at) }, parcels)
        };
        self.agents.iter().map(pieces).collect()
    }

    pub fn join(agents: Vec<(LocalState, Vec<Parcel>)>, faults_left: Faults, outside: Rc<dyn Outside>) -> State {
        let agents = agents.into_iter().map(|(standing, parcels)| standing.with_mail(outside.now(), parcels)).collect();
        State { agents, transit: Default::default(), steps: 0, faults_left, outside: Some(outside) }
    }

    pub fn faults_left(&self) -> Faults {
        self.faults_left
    }
}

impl Lcc {
    pub fn is_fifo(&self) -> bool {
        self.network == Network::Fifo
    }

    pub fn has_else(&self) -> bool {
        self.has_else
    }

    /// False only if no next move lies inside an `else`, where one letter can take away the move that another would give.
    pub fn may_be_at_else(&self, standing: &LocalState) -> bool {
        self.may_come_first(standing, |node, _| matches!(node.kind, NodeKind::Group(Joiner::Else, _)))
    }

    /// False only if no next receive lies in a later branch of an `else`.
    pub fn may_rank_letters(&self, standing: &LocalState) -> bool {
        self.may_come_first(standing, |node, is_fallback| is_fallback && matches!(node.kind, NodeKind::Receive(_)))
    }

    /// Asked only where there is an `else`. `test` is told whether the node lies in a later branch of one.
    fn may_come_first(&self, LocalState { latest, .. }: &LocalState, test: impl Fn(&Node, bool) -> bool) -> bool {
        let (program, mut seen) = (&self.program, FxHashSet::default());
        let heads = if self.has_else { latest.after.process.heads() } else { Vec::new() };
        let mut ahead = Vec::from_iter(heads.into_iter().map(|frame| (frame.node, false)));
        while let Some((next, is_fallback)) = ahead.pop() {
            let firsts = program.node(next).firsts.iter().filter(|it| seen.insert((**it, is_fallback)));
            for first in firsts.map(|it| program.node(*it)) {
                match &first.kind {
                    _ if test(first, is_fallback) => return true,
                    NodeKind::Call(Call { role_number: None, .. }) | NodeKind::Invitation(_) => return true,
                    NodeKind::Call(Call { role_number: Some(role), .. }) => {
                        ahead.extend(program.roles[*role].iter().map(|it| (program.clause(*it).body, is_fallback)));
                    }
                    kind => {
                        let is_else = matches!(kind, NodeKind::Group(Joiner::Else, _));
                        let parts = first.openings().iter().enumerate();
                        ahead.extend(parts.map(|(position, part)| (*part, is_fallback || is_else && position > 0)));
                    }
                }
            }
        }
        false
    }

    /// What the agent could do if this were all its mail.
    pub fn offers_apart(
        &self,
        agent: usize,
        standing: &LocalState,
        mail: &[Parcel],
        outside: &dyn Outside,
        visit: &mut dyn FnMut(Offer<Step>),
    ) {
        let seat = standing.with_mail(outside.now(), mail.iter().cloned());
        turn::offers(Agent { outside: Some(outside), ..self.agent(agent) }, &seat, &mut |_, offer| {
            visit(offer);
            Flow::More
        });
    }

    pub fn rests(&self, agent: usize, standing: &LocalState) -> bool {
        Lookahead::new(self.agent(agent), &standing.latest.after).is_at_rest(&standing.latest.after)
    }

    /// [`Lcc::has_governed_step`], of one agent.
    pub fn is_governed_apart(&self, agent: usize, standing: &LocalState) -> bool {
        self.is_governed(agent, &standing.latest.after)
    }

    /// [`Lcc::later`], if this were all the agent's mail.
    pub fn later_apart(&self, agent: usize, standing: &LocalState, mail: &[Parcel], outside: &dyn Outside) -> Later {
        self.later_for(agent, &standing.with_mail(outside.now(), mail.iter().cloned()), outside)
    }

    /// None unless the agent has yet to move and could be stranded. Then, whether a later time might move it.
    pub fn suspicion(&self, agent: usize, LocalState { latest, .. }: &LocalState) -> Option<bool> {
        self.is_suspect(agent, &latest.after).then(|| self.is_timed(agent, &latest.after))
    }

    /// Where an agent's step is written.
    pub fn span(&self, step: &WorkedStep) -> Option<Span> {
        (step.answers().is_none() && !step.is_fault()).then(|| self.program.node(step.node).span)
    }
}
