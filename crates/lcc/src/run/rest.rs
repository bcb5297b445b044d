//! How a run ends: who is at rest, and what everyone else waits for.

use logic::{Bindings, Term};
use model::{Ending, Flow, Note, Offer, Outcome, WithReasons};

use crate::read::program::{Joiner, Node, NodeId, NodeKind};
use crate::run::agent::{Agent, StepError, plays};
use crate::run::mail::Letter;
use crate::run::process::Local;
use crate::run::process::MAX_DEPTH;
use crate::run::scope::Scope;
use crate::{Lcc, State};

const NOTES_FOR_AN_AGENT: usize = 6;
const MOST_NOTES: usize = 40;

/// Looks through an agent's next steps without trying them.
pub(crate) struct Lookahead<'a> {
    agent: Agent<'a>,
    pub(crate) bindings: Bindings,
    /// Whether the starting role rests whatever its arguments.
    ignores_arguments: bool,
    /// Whether it looks into the roles that an agent has yet to be invited to.
    foresees: bool,
    depth: usize,
}

type Test<'a, 'b> = &'b mut dyn FnMut(&mut Lookahead<'a>, NodeId, &Scope) -> Result<bool, StepError>;

impl<'a> Lookahead<'a> {
    pub(crate) fn new(agent: Agent<'a>, local: &Local) -> Lookahead<'a> {
        let mut bindings = Bindings::new(local.variables);
        if local.constraints != Term::NIL {
            // If they cannot be posted again, the agent's own turn says so.
            _ = bindings.resume(&local.constraints);
        }
        Lookahead { agent, bindings, ignores_arguments: false, foresees: false, depth: 0 }
    }

    pub(crate) fn foreseeing(agent: Agent<'a>, local: &Local) -> Lookahead<'a> {
        Lookahead { foresees: true, ..Lookahead::new(agent, local) }
    }

    pub(crate) fn is_at_rest(&mut self, local: &Local) -> bool {
        local.process.heads().iter().all(|frame| self.rests(frame.node, &frame.scope).unwrap_or(false))
    }

    fn rests(&mut self, id: NodeId, scope: &Scope) -> Result<bool, StepError> {
        let program = &self.agent.lcc.program;
        let node = program.node(id);
        if let NodeKind::Invitation(_) = node.kind {
            return Ok(true);
        }
        let starts_resting_role = node.parent.is_none() && node.clause.is_some() && self.is_resting_role(scope)?;
        let mut is_receive =
            |_: &mut Self, step, _: &Scope| Ok(matches!(program.node(step).kind, NodeKind::Receive(_)));
        if starts_resting_role && self.any_first_step(id, scope, &mut is_receive)? {
            return Ok(true);
        }
        if let NodeKind::Group(Joiner::Par, _) = node.kind {
            return self
                .any_part(id, scope, &mut |this, side, scope| Ok(!this.rests(side, scope)?))
                .map(|restless| !restless);
        }
        self.any_part(id, scope, &mut Self::rests)
    }

    fn is_resting_role(&mut self, scope: &Scope) -> Result<bool, StepError> {
        let (Some(role), start) = (scope.role(), &self.agent.player.member.role) else { return Ok(false) };
        let mark = self.bindings.mark();
        let of_a_newcomer = self.agent.lcc.cast.newcomer.as_ref().filter(|_| start.is_variable());
        let mut rests = match of_a_newcomer {
            Some((_, roles)) => roles.iter().any(|it| it.functor() == role.functor()),
            None => {
                let renamed = self.bindings.rename(start)?;
                (self.ignores_arguments && role.name() == start.name()) || self.bindings.unifiable(role, &renamed)?
            }
        };
        let alone = Term::cons(role.clone(), Term::NIL);
        for pattern in &self.agent.lcc.may_wait {
            let pattern = self.bindings.rename(pattern)?;
            rests = rests || plays(&pattern, &alone, &mut self.bindings)?;
        }
        self.bindings.undo(mark);
        Ok(rests)
    }

    pub(crate) fn any_first_step(&mut self, id: NodeId, scope: &Scope, test: Test<'a, '_>) -> Result<bool, StepError> {
        match &self.agent.lcc.program.node(id).kind {
            NodeKind::Invitation(calls) if self.foresees => {
                calls.iter().try_fold(false, |found, call| Ok(found || self.any_first_step(*call, scope, test)?))
            }
            NodeKind::Group(..) | NodeKind::Call(_) => {
                self.any_part(id, scope, &mut |this, part, scope| this.any_first_step(part, scope, test))
            }
            _ => test(self, id, scope),
        }
    }

    /// Tests the openings of a group, or the bodies that a bare call stands for.
    fn any_part(&mut self, id: NodeId, scope: &Scope, test: Test<'a, '_>) -> Result<bool, StepError> {
        if self.depth >= MAX_DEPTH {
            return Ok(false);
        }
        let program = &self.agent.lcc.program;
        let (start, mut found) = (self.bindings.mark(), false);
        self.depth += 1;
        if let NodeKind::Call(call) = &program.node(id).kind {
            let mut caller = scope.clone();
            let (role, clauses) = self.agent.callee(call, &mut caller, &mut self.bindings)?;
            for clause in clauses.iter().map(|clause| program.clause(*clause)) {
                let mark = self.bindings.mark();
                if !found && let Some(callee) = self.agent.adopt(clause, &role, &caller, 0, &mut self.bindings)? {
                    found = test(self, clause.body, &callee)?;
                }
                self.bindings.undo(mark);
            }
        }
        for part in program.node(id).openings() {
            found = found || test(self, *part, scope)?;
        }
        self.depth -= 1;
        self.bindings.undo(start);
        Ok(found)
    }
}

impl Lcc {
    pub(crate) fn could_start_with(&self, agent: usize, local: &Local, mut test: impl FnMut(&Node) -> bool) -> bool {
        local.process.heads().into_iter().any(|frame| {
            Lookahead::foreseeing(self.agent(agent), local)
                .any_first_step(frame.node, &frame.scope, &mut |_, id, _| Ok(test(self.program.node(id))))
                .unwrap_or(false)
        })
    }
}

impl Lcc {
    /// The agents that are not at rest, in order.
    pub fn restless(&self, state: &State) -> Vec<usize> {
        let stranded = self.stranded(state);
        let rests = |agent: &usize| {
            let local = state.agents[*agent].local();
            stranded.binary_search(agent).is_err() && Lookahead::new(self.agent(*agent), local).is_at_rest(local)
        };
        (0..state.agents.len()).filter(|agent| !rests(agent)).collect()
    }

    pub fn has_mail(&self, state: &State) -> bool {
        state.agents.iter().any(|seat| !seat.mail.letters.is_empty())
    }
}

pub(crate) fn ending(lcc: &Lcc, state: &State) -> Ending {
    let stuck = lcc.restless(state);
    // An agent with no mail that only waits for some is a victim. The cause is with the others, so they are told first.
    let only_waits = |agent: &usize| {
        let (seat, acts) = (&state.agents[*agent], |node: &Node| !matches!(node.kind, NodeKind::Receive(_)));
        seat.mail.letters.is_empty() && !lcc.could_start_with(*agent, seat.local(), acts)
    };
    let (victims, culprits): (Vec<_>, Vec<_>) = stuck.iter().copied().partition(only_waits);
    let advice = stuck.iter().take(MOST_NOTES).filter_map(|agent| may_wait_advice(lcc, state, *agent));
    let [causes, waits] =
        [culprits, victims].map(|agents| agents.into_iter().flat_map(|it| blocked_steps(lcc, state, it)));
    let unread = (0..state.agents.len()).flat_map(|agent| {
        // What a resting agent waits for instead is why its mail is unread.
        let rests_with_mail = !state.agents[agent].mail.letters.is_empty() && stuck.binary_search(&agent).is_err();
        let waits = if rests_with_mail { blocked_steps(lcc, state, agent) } else { Vec::new() };
        unread_mail(lcc, state, agent).chain(waits)
    });
    let mut notes: Vec<_> = causes.chain(unread).chain(advice).chain(waits).take(MOST_NOTES).collect();
    let outcome = match (!state.agents.is_empty() && stuck.is_empty(), notes.is_empty()) {
        (false, _) => Outcome::Deadlock,
        (true, false) => Outcome::Unread,
        (true, true) => Outcome::Completed,
    };
    let stranded = lcc.stranded(state);
    let names = model::list(stranded.iter().map(|agent| lcc.cast.name(*agent)));
    let cause = match (state.agents.len(), stranded.len()) {
        (0, _) => Some("There is no agent. Add one with a line such as `agent ann plays greeter.`".into()),
        _ if state.steps == 0 => Some("Nobody can make a first move.".into()),
        (_, 0) => None,
        (_, 1) => Some(format!("{names} has never moved, and nobody else could send what it waits for.")),
        _ => Some(format!("{names} have never moved, and nobody else could send what they wait for.")),
    };
    notes.splice(..0, cause.map(Note::new));
    Ending::new(outcome, notes)
}

fn blocked_steps(lcc: &Lcc, state: &State, position: usize) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut visitor = WithReasons(|_, offer| {
        notes.extend(Offer::into_step(offer).err());
        if notes.len() < NOTES_FOR_AN_AGENT { Flow::More } else { Flow::Stop }
    });
    lcc.turn(state, position, &mut visitor);
    notes
}

fn may_wait_advice(lcc: &Lcc, state: &State, position: usize) -> Option<Note> {
    let (agent, seat) = (lcc.agent(position), &state.agents[position]);
    let mut lenient = Lookahead { ignores_arguments: true, ..Lookahead::new(agent, seat.local()) };
    let (name, role) = (agent.name(), Term::Atom(agent.player.member.role.name()?));
    (!lcc.is_suspect(position, seat.local()) && lenient.is_at_rest(seat.local())).then(|| {
        let text = format!(
            "{name} is back in its starting role with other arguments. If it may wait there, add `may_wait({role}).`"
        );
        Note::new(text).about(position).at(agent.player.member.span)
    })
}

/// Each agent's oldest letter, if it has waited for more than half of a run that is not short.
pub(crate) fn neglected_mail(lcc: &Lcc, state: &State, steps: usize) -> Vec<Note> {
    const SHORTEST_WAIT: u64 = 10;
    let oldest = state.agents.iter().enumerate().filter_map(|(agent, seat)| Some((agent, seat.mail.letters.front()?)));
    let neglected = oldest
        .filter(|(_, letter)| (steps as u64).saturating_sub(letter.sent_at) > SHORTEST_WAIT.max(steps as u64 / 2));
    let note = |(agent, Letter { sent_at, envelope }): (usize, &Letter)| {
        let (name, sender) = (lcc.cast.name(agent), lcc.cast.name(envelope.sender));
        let text = format!("`{}` from {sender} has waited for {name} since step {}.", envelope.shown(), sent_at + 1);
        Note::new(text).about(agent).at(lcc.program.node(envelope.node).span)
    };
    neglected.take(MOST_NOTES).map(note).collect()
}

fn unread_mail(lcc: &Lcc, state: &State, agent: usize) -> impl Iterator<Item = Note> {
    state.agents[agent].mail.letters.iter().take(NOTES_FOR_AN_AGENT).map(move |letter| {
        let envelope = &letter.envelope;
        let (name, sender) = (lcc.cast.name(agent), lcc.cast.name(envelope.sender));
        let text = format!("{name} never takes `{}` from {sender}.", envelope.shown());
        Note::new(text).about(agent).at(lcc.program.node(envelope.node).span)
    })
}
