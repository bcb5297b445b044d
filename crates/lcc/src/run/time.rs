//! Whether a later time could change what an agent can do, and how much of the time a state must remember.

use std::cell::Cell;

use logic::{ClockUse, Facts, Functor, Knowledge, Query, Solver, Term};
use model::{Flow, Later};

use crate::read::program::{Joiner, Node, NodeId, NodeKind};
use crate::run::agent::{Agent, StepError};
use crate::run::process::Local;
use crate::run::rest::Lookahead;
use crate::run::scope::Scope;
use crate::run::state::AgentState;
use crate::run::turn;
use crate::{Lcc, Outside, Probe, State};

/// How many later times are tried before the question is left undecided.
const MOST_TIMES_TRIED: usize = 256;

impl Lcc {
    /// Whether a later time would change some agent's moves, if nothing else changed. Where nobody can move, that
    /// means giving somebody a move.
    pub fn later(&self, state: &State) -> Later {
        let Some(outside) = state.outside.as_deref() else { return Later::No };
        let mut so_far = if state.transit.is_empty() { Later::No } else { Later::Yes };
        for (agent, seat) in state.agents.iter().enumerate() {
            so_far = if so_far == Later::Yes { break } else { so_far.max(self.later_for(agent, seat, outside)) };
        }
        so_far
    }

    pub(crate) fn later_for(&self, position: usize, seat: &AgentState, outside: &dyn Outside) -> Later {
        if !self.is_timed(position, seat.local()) {
            return Later::No;
        }
        let agent = self.agent(position);
        let is_free = |usage: &dyn Fn(&Node) -> ClockUse| {
            self.could_start_with(position, seat.local(), |node| usage(node) == ClockUse::Free)
        };
        let (mut time, mut has_read) = (outside.now(), false);
        for _ in 0..MOST_TIMES_TRIED {
            let (probe, mut can_move) =
                (Probe { outside, time, next: Cell::new(None), was_read: Cell::new(false) }, false);
            turn::offers(Agent { outside: Some(&probe), ..agent }, seat, &mut |_, _| {
                can_move = true;
                Flow::More
            });
            has_read |= probe.was_read.get();
            let is_stamped = || has_read && is_free(&|node| self.clock_use_at(node, &knowledge_of(agent)));
            match probe.next.get() {
                next if can_move && (time > outside.now() || next.is_some() || is_stamped()) => return Later::Yes,
                Some(next) => time = next,
                None if !can_move && has_read && is_free(&|node| blocking_use(node, agent, outside)) => break,
                None => return Later::No,
            }
        }
        Later::Undecided
    }

    /// Whether one of the agent's next steps is an `after`, or has a constraint that asks the time.
    pub(crate) fn is_timed(&self, agent: usize, local: &Local) -> bool {
        let is_read = *self.clock_use() != ClockUse::Unread;
        let reads =
            |node: &Node| ClockUse::of(goals_of(node), &[], &knowledge_of(self.agent(agent))) != ClockUse::Unread;
        (self.has_timeouts || is_read)
            && self.could_start_with(agent, local, |node| {
                matches!(node.kind, NodeKind::After(..)) || is_read && reads(node)
            })
    }

    /// Whether some agent's next step is one that an institution could refuse.
    pub fn has_governed_step(&self, state: &State) -> bool {
        (0..).zip(&state.agents).any(|(agent, seat)| self.is_governed(agent, seat.local()))
    }

    pub(crate) fn is_governed(&self, agent: usize, local: &Local) -> bool {
        let is_governed = |node: &Node| {
            matches!(node.kind, NodeKind::Send(_))
                || goals_of(node).any(|goal| matches!(goal.parts(), Some(("do", [_]))))
        };
        self.could_start_with(agent, local, is_governed)
    }

    /// What the whole protocol does with the time. `after` counts only ticks, and so does not read it.
    pub fn clock_use(&self) -> &ClockUse {
        self.clock_use.get_or_init(|| {
            let own = self.cast.players.iter().map(|player| &*player.member.knowledge);
            let mut knowledge = Vec::from_iter(own.filter(|it| it.has_rules()).chain([&*self.cast.common]));
            knowledge.dedup_by(|one, other| std::ptr::eq(*one, *other));
            // One agent's own `now` hides the clock from that agent alone.
            knowledge.retain(|it| !it.defines(Functor(logic::sym::NOW, 1)));
            let nodes = &self.program.nodes;
            if ClockUse::of(nodes.iter().flat_map(goals_of), &[], &knowledge) == ClockUse::Unread {
                return ClockUse::Unread;
            }
            nodes.iter().map(|node| self.clock_use_at(node, &knowledge)).fold(ClockUse::Unread, ClockUse::and)
        })
    }

    /// What the step, and the rest of its clause, do with a time that it reads.
    fn clock_use_at(&self, node: &Node, knowledge: &[&Knowledge]) -> ClockUse {
        if ClockUse::of(goals_of(node), &[], knowledge) == ClockUse::Unread {
            return ClockUse::Unread;
        }
        // The other branches of a choice are never taken with this one, so their variables are others.
        let mut together: Vec<NodeId> = Vec::new();
        let mut inner = node;
        while let Some(outer) = inner.parent.map(|(parent, _)| self.program.node(parent)) {
            if let NodeKind::Group(Joiner::Then | Joiner::Par | Joiner::Race, parts) = &outer.kind {
                together.extend(parts.iter().filter(|part| **part != inner.id));
            }
            inner = outer;
        }
        let head = node.clause.map(|clause| &self.program.clause(clause).role);
        let mut elsewhere = Vec::from_iter(node.operands().chain(head));
        while let Some(other) = together.pop().map(|id| self.program.node(id)) {
            match &other.kind {
                NodeKind::Group(_, parts) => together.extend(parts),
                _ => elsewhere.extend(other.operands().chain(goals_of(other))),
            }
        }
        ClockUse::of(goals_of(node), &elsewhere, knowledge)
    }

    /// The longest wait that the agent's next steps can tell from a longer one.
    pub(crate) fn longest_wait(&self, agent: usize, local: &Local) -> u64 {
        let mut longest = 0;
        for frame in local.process.heads().into_iter().filter(|_| self.has_timeouts) {
            let mut ahead = Lookahead::new(self.agent(agent), local);
            let looked = ahead.any_first_step(frame.node, &frame.scope, &mut |ahead, id, scope| {
                let wait = self.wait_at(self.program.node(id), scope, self.agent(agent), &local.facts, ahead)?;
                longest = longest.max(wait.unwrap_or(u64::MAX));
                Ok(false)
            });
            longest = looked.map_or(u64::MAX, |_| longest);
        }
        longest
    }

    /// The most ticks that the step can ask for. None if that depends on more than the agent itself.
    fn wait_at(
        &self,
        node: &Node,
        scope: &Scope,
        agent: Agent,
        facts: &Facts,
        ahead: &mut Lookahead,
    ) -> Result<Option<u64>, StepError> {
        let NodeKind::After(ticks, goals) = &node.kind else { return Ok(Some(0)) };
        let (scope, bindings) = (&mut scope.clone(), &mut ahead.bindings);
        let count = |ticks: &Term| if let Term::Int(ticks) = ticks { u64::try_from(*ticks).ok() } else { None };
        let ticks = bindings.instantiate(ticks, scope)?;
        if !bindings.walk(&ticks).is_variable() {
            return Ok(count(bindings.walk(&ticks)));
        }
        if ClockUse::of(goals_of(node), &[], &knowledge_of(agent)) != ClockUse::Unread {
            return Ok(None);
        }
        let query = |goal: &logic::Goal| {
            Ok(Query { goal: bindings.instantiate(&goal.term, scope)?, span: goal.span, satisfy: false })
        };
        let queries = goals.iter().map(query).collect::<Result<_, StepError>>()?;
        let (mark, mut longest) = (bindings.mark(), Some(0));
        let mut solver = Solver::new(&agent, bindings, facts.clone(), queries);
        while let Some(so_far) = longest {
            longest = match solver.next_solution() {
                Ok(false) => break,
                Ok(true) => count(solver.solution().0.walk(&ticks)).map(|ticks| ticks.max(so_far)),
                Err(_) => None,
            };
        }
        drop(solver);
        bindings.undo(mark);
        Ok(longest)
    }
}

fn knowledge_of(agent: Agent<'_>) -> [&Knowledge; 2] {
    [&agent.player.member.knowledge, &agent.lcc.cast.common]
}

fn goals_of(node: &Node) -> impl Iterator<Item = &Term> {
    let (pre, post) = node.conditions();
    pre.iter().chain(post).map(|goal| &goal.term)
}

/// What the step does with the time, as far as that can keep it from being made.
fn blocking_use(node: &Node, agent: Agent, outside: &dyn Outside) -> ClockUse {
    let harmless = node.exchange().map(|exchange| &exchange.message).filter(|_| !outside.governs());
    let elsewhere = node.operands().filter(|term| harmless.is_none_or(|message| !std::ptr::eq(*term, message)));
    ClockUse::of(goals_of(node), &Vec::from_iter(elsewhere), &knowledge_of(agent))
}
