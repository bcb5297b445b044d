//! Follows a log in whole states. That is for what is shared: the layers, and agents whose silent steps bear on each other's.

use std::cell::RefCell;
use std::rc::Rc;

use lcc::{Finding, Lcc, ReducedKey, Sends};
use logic::{ClockUse, Term};
use model::{Delays, Flow, Model, Note, Offer};
use project::{Composed, State, Step};

use super::line::{Footstep, Line, SHORT_GAP, Setting, Trail, doubt_of};
use super::search::{Found, Space, digest};

/// A step by one who is no party to the line costs 1, and so does each run of so many ticks that the log does not ask for.
const FREE_TICKS: usize = 16;
/// What each step that the parties still need counts for, beside that.
const COST_OF_DISTANCE: usize = 4;
const MOST_DELAYS_TRIED: u64 = 256;

#[derive(Clone)]
pub(super) struct Node {
    pub(super) state: State,
    pub(super) trail: Trail,
    /// The envelope of the line that it has just met, and its recipients.
    pub(super) sent: Option<(lcc::Parcel, Vec<usize>)>,
    detours: usize,
    ticks: usize,
    /// Whether the parties' own steps have been tried, so that only the others' are left.
    is_resumed: bool,
}

impl Node {
    pub(super) fn new(state: State, trail: Trail) -> Node {
        Node { state, trail, sent: None, detours: 0, ticks: 0, is_resumed: false }
    }
}

pub(super) struct Goal {
    /// None for the end.
    pub(super) line: Option<Rc<Line>>,
    /// How many lines come before it, and one.
    pub(super) count: usize,
    /// The nodes that have come nearest to it, with their distance.
    pub(super) nearest: RefCell<(usize, Vec<State>)>,
    /// What the layers said against the line there.
    pub(super) objection: RefCell<Option<(usize, Note)>>,
    /// The time that a broken deadline kept the clock from reaching, and the state before that.
    pub(super) missed: RefCell<Option<(State, Note)>>,
}

impl Goal {
    pub(super) fn new(line: Option<Rc<Line>>, count: usize) -> Goal {
        Goal { line, count, nearest: (usize::MAX, Vec::new()).into(), objection: None.into(), missed: None.into() }
    }

    fn parties(&self) -> &[Term] {
        self.line.as_ref().map_or(&[], |line| &line.parties)
    }

    fn object(&self, distance: usize, why: Note) {
        let mut objection = self.objection.borrow_mut();
        if objection.as_ref().is_none_or(|(nearest, _)| distance < *nearest) {
            *objection = Some((distance, why));
        }
    }
}

pub(super) struct World<'a> {
    pub(super) model: &'a Composed,
    /// Given if the states have LCC's agents in them.
    pub(super) programs: Option<(&'a Lcc, &'a ReducedKey)>,
    pub(super) setting: &'a Setting,
    /// Whether one agent's silent steps can bear on what another may send.
    pub(super) is_entangled: bool,
    pub(super) has_times: bool,
}

impl World<'_> {
    fn distance(&self, state: &State, goal: &Goal) -> usize {
        let message = goal.line.as_ref().and_then(|line| line.act.as_ref()).map(|act| &act.said.message);
        self.model.inspect(state.layers()).map(|layer| layer.distance(goal.parties(), message)).sum()
    }

    fn cost(&self, node: &Node, goal: &Goal) -> usize {
        self.distance(&node.state, goal) * COST_OF_DISTANCE + node.detours + node.ticks / FREE_TICKS
    }

    /// Gives the layers' complaint in its place, if they have one.
    fn after(
        &self,
        node: &Node,
        (answers, step): (&[lcc::Step], &Step),
        goal: &Goal,
        is_logged: bool,
    ) -> Result<Node, Note> {
        if step.layer_steps().any(|it| it.is_violation()) {
            let event = self.model.event(step, api::view::TERM_WIDTH);
            return Err(Note::new(event.violation.unwrap_or(event.sentence)).at(event.spans.last().copied()));
        }
        let mut next = Node { is_resumed: false, sent: None, ..node.clone() };
        self.model.commit(&mut next.state, step);
        if self.setting.keeps_trail {
            let of_program = |step| self.programs.map(|(lcc, _)| super::play::record(lcc, step, self.setting));
            let role = step.private().and_then(|it| it.outermost_role().cloned());
            let (before_line, time) = (goal.count, next.state.time());
            let footstep = |made, is_logged, role| Footstep { made, before_line, time, is_logged, role };
            answers
                .iter()
                .filter_map(of_program)
                .for_each(|made| next.trail.push_front_mut(footstep(made, false, None)));
            let made = step.private().and_then(of_program).unwrap_or_else(|| self.model.record(step));
            next.trail.push_front_mut(footstep(made, is_logged, role));
        }
        if is_logged {
            (next.detours, next.ticks, next.sent) = (0, 0, step.private().and_then(|it| it.parcel()));
        }
        Ok(next)
    }

    fn push(&self, next: Result<Node, Note>, detour: usize, goal: &Goal, found: &mut Found<Node>) {
        if let Ok(mut node) = next {
            node.detours += detour;
            found.silent.push((self.cost(&node, goal), node));
        }
    }

    /// The same send, with each way of delaying its letters.
    fn delayed(&self, step: Step, found: &mut Found<Node>) -> Vec<Step> {
        let Some(Delays { letters, least, most }) = self.model.delays(&step) else { return vec![step] };
        let (options, all) = (most - least + 1, (most - least + 1).saturating_pow(letters as u32));
        if all > MOST_DELAYS_TRIED {
            found.doubt = Some(Note::new("A message has too many ways of being delayed to try them all."));
        }
        let ticks = |way: u64| {
            Vec::from_iter((0..letters as u32).map(|letter| least + way / options.saturating_pow(letter) % options))
        };
        (0..all.min(MOST_DELAYS_TRIED)).rev().map(|way| self.model.delayed(&step, &ticks(way))).collect()
    }

    fn program_steps(
        &self,
        lcc: &Lcc,
        node: &Node,
        (agent, detour): (usize, usize),
        goal: &Goal,
        found: &mut Found<Node>,
    ) {
        let own = goal
            .line
            .as_ref()
            .and_then(|line| line.send.as_ref())
            .filter(|(sender, _)| *sender == agent)
            .map(|(_, it)| it);
        let logged = own.filter(|_| self.is_on_time(node, goal));
        let (inquiry, mut doubt) = (self.setting.inquiry(agent, own, logged.map_or(Sends::None, Sends::Only)), None);
        let effort = lcc.follow(node.state.private().expect("it has agents"), inquiry, &mut |finding| match finding {
            Finding::Step(answers, own)
                if own.is_silent() || logged.is_some_and(|it| lcc.is_logged(&own, it, false)) =>
            {
                let step = match self.model.step_of_program(&node.state, own.clone()) {
                    Ok(step) => step,
                    Err(why) => return doubt = doubt.take().or_else(|| doubt_of(why)),
                };
                found.work += 1;
                if logged.zip(step.private()).is_some_and(|(it, sent)| lcc.is_logged(sent, it, true)) {
                    for step in self.delayed(step.clone(), found) {
                        self.reach(self.after(node, (answers, &step), goal, true), node, goal, found);
                    }
                }
                if step.private().is_some_and(|it| it.is_silent()) {
                    self.push(self.after(node, (answers, &step), goal, false), detour, goal, found);
                }
            }
            Finding::Error(note) => doubt = doubt.take().or_else(|| doubt_of(note)),
            _ => {}
        });
        found.work += effort.turns;
        found.doubt = found.doubt.take().or(doubt);
    }

    fn reach(&self, next: Result<Node, Note>, from: &Node, goal: &Goal, found: &mut Found<Node>) {
        match next {
            Ok(node) => found.reached.push(node),
            Err(why) if why.is_limit => found.doubt = Some(why),
            Err(why) => goal.object(self.cost(from, goal) + from.ticks, why),
        }
    }

    fn guest_steps(&self, node: &Node, (id, detour): (&Term, usize), goal: &Goal, found: &mut Found<Node>) {
        let Some(leader) = self.model.inspect(node.state.layers()).next() else { return };
        let (reactions, are_all) = leader.silent_moves(id, goal.parties());
        if !are_all {
            found.doubt = Some(Note::new(format!("{id} has too many ways to go on to try them all.")));
        }
        for step in reactions.into_iter().filter_map(|it| self.model.step_of_leader(&node.state, it).ok()) {
            found.work += 4;
            self.push(self.after(node, (&[], &step), goal, false), detour + 1, goal, found);
        }
    }

    fn is_on_time(&self, node: &Node, goal: &Goal) -> bool {
        goal.line.as_ref().and_then(|line| line.time).is_none_or(|time| node.state.time() >= time)
    }

    fn ticks(&self, node: &Node, goal: &Goal, found: &mut Found<Node>) {
        let (model, state, now) = (self.model, &node.state, node.state.time());
        let until = goal.line.as_ref().and_then(|line| line.time);
        let last = until.or(model.clock().and_then(|it| it.last).filter(|_| !self.has_times)).unwrap_or(u64::MAX);
        let has_clock = model.clock().is_some() || model.lcc().is_none();
        if now >= last || until.is_none() && !(has_clock && model.waits_for_time(state)) {
            return;
        }
        let has_silent_steps = self.programs.is_some() || model.is_governed();
        let of_programs = self.programs.zip(state.private()).into_iter().flat_map(|((lcc, _), private)| {
            let agents = private.split().into_iter().enumerate();
            agents.filter_map(|(agent, (local, mail))| {
                lcc.next_change(agent, (&local, &mail), now, Some(state.outside()))
            })
        });
        let due = of_programs.chain(model.next_due(state)).min().unwrap_or(last).min(last);
        let ticked = |time| model.tick(state, time).and_then(|step| self.after(node, (&[], &step), goal, false));
        let times = match until {
            // A deadline that one long tick would break may have lapsed in time.
            Some(until) if !has_silent_steps && due < until && ticked(until).is_err() => vec![due, until],
            Some(until) if !has_silent_steps => vec![until],
            Some(until) if until - now > SHORT_GAP => {
                if self.programs.is_some_and(|(lcc, _)| *lcc.clock_use() == ClockUse::Free) {
                    found.doubt =
                        Some(Note::new("An agent reads the time, and not every time between two lines was tried."));
                }
                vec![due]
            }
            _ if due == u64::MAX || due == now + 1 => vec![now + 1],
            _ => vec![due, now + 1],
        };
        for time in times {
            // In an institution, time that the log does not ask for more often shuts a door than opens one.
            let detour = if until.is_none() && model.is_governed() {
                if time == due { COST_OF_DISTANCE } else { 2 * COST_OF_DISTANCE }
            } else {
                0
            };
            let ticked = ticked(time);
            if let (Err(why), Some(_)) = (&ticked, until) {
                goal.missed.borrow_mut().get_or_insert_with(|| (state.clone(), why.clone()));
            }
            self.push(
                ticked.map(|next| Node { ticks: next.ticks + usize::from(until.is_none()), ..next }),
                detour,
                goal,
                found,
            );
        }
    }

    /// The LCC agents that have mail, or are not where a run could end.
    pub(super) fn unfinished(&self, state: &State) -> Vec<usize> {
        let Some(((lcc, _), private)) = self.programs.zip(state.private()) else { return Vec::new() };
        let agents =
            private.split().into_iter().enumerate().filter(|(agent, _)| !self.setting.stand_ins.contains(agent));
        let busy = agents.filter(|(agent, (local, mail))| !(mail.is_empty() && lcc.rests(*agent, local)));
        busy.map(|(agent, _)| agent).collect()
    }

    fn is_over(&self, state: &State) -> bool {
        match state.private() {
            Some(private) => {
                let is_idle = self.unfinished(state).is_empty() && !private.has_letters_on_their_way();
                is_idle
                    && self.programs.is_some_and(|(lcc, _)| {
                        lcc.restless(private).iter().all(|it| self.setting.stand_ins.contains(it))
                    })
            }
            None => {
                self.model.lcc().is_some()
                    || self.model.inspect(state.layers()).take(1).all(|it| it.unfinished().is_empty())
            }
        }
    }

    /// The agents whose steps are tried first, and then the others.
    fn movers(&self, lcc: &Lcc, state: &State, goal: &Goal) -> [Vec<usize>; 2] {
        let first = match goal.line.as_ref().and_then(|line| line.send.as_ref()) {
            Some((sender, logged)) if self.model.is_governed() => {
                syntax::order::distinct(logged.to.iter().chain([sender]).copied())
            }
            Some((sender, _)) => vec![*sender],
            None => self.unfinished(state).into_iter().take(1).collect(),
        };
        let others = (0..lcc.programs()).filter(|agent| self.is_entangled && !first.contains(agent)).collect();
        [first, others]
    }
}

impl Space for World<'_> {
    type Node = Node;
    type Goal = Goal;

    fn key(&self, Node { state, .. }: &Node, work: &mut usize) -> u64 {
        let private = self.programs.zip(state.private()).map(|((lcc, keys), private)| keys.key(lcc, private));
        let layers = Vec::from_iter(self.model.inspect(state.layers()).map(|layer| layer.key(&[])));
        let reads_time = self.model.inspected().any(|it| it.clock_use() != ClockUse::Unread)
            || self.programs.is_some_and(|(lcc, _)| *lcc.clock_use() != ClockUse::Unread);
        let has_last_time = self.model.clock().is_some_and(|it| it.last.is_some());
        *work += private.iter().chain(&layers).map(String::len).sum::<usize>() / 64;
        digest((private, layers, (reads_time || self.has_times || has_last_time).then(|| state.time())))
    }

    fn expand(&self, mut node: Node, goal: &Goal, found: &mut Found<Node>) {
        const MOST_NEAREST: usize = 64;
        self.model.seat_newcomers(&mut node.state);
        let (is_resumed, is_on_time) = (node.is_resumed, self.is_on_time(&node, goal));
        if !is_resumed && is_on_time {
            if goal.line.is_none() && self.is_over(&node.state) {
                return found.reached.push(node);
            }
            let (distance, (nearest, states)) = (self.distance(&node.state, goal), &mut *goal.nearest.borrow_mut());
            if distance < *nearest {
                (*nearest, *states) = (distance, Vec::new());
            }
            states.extend((distance == *nearest && states.len() < MOST_NEAREST).then(|| node.state.clone()));
        }
        let detour = usize::from(is_resumed && goal.line.is_some());
        let has_others = if let Some((lcc, _)) = self.programs {
            let movers = self.movers(lcc, &node.state, goal);
            movers[usize::from(is_resumed)]
                .iter()
                .for_each(|agent| self.program_steps(lcc, &node, (*agent, detour), goal, found));
            self.model.faults(&node.state, &mut |_, offer: Offer<Step>| {
                let fault = offer.into_step().ok().filter(|_| is_resumed);
                fault
                    .into_iter()
                    .for_each(|step| self.push(self.after(&node, (&[], &step), goal, false), 1, goal, found));
                Flow::More
            });
            self.is_entangled
        } else {
            if let Some(act) =
                goal.line.as_ref().and_then(|line| line.act.as_ref()).filter(|_| !is_resumed && is_on_time)
            {
                match self.model.hear_logged(&node.state, act) {
                    Ok(steps) => steps
                        .iter()
                        .for_each(|step| self.reach(self.after(&node, (&[], step), goal, true), &node, goal, found)),
                    Err(why) => self.reach(Err(why), &node, goal, found),
                }
            }
            let leader = self.model.inspect(node.state.layers()).next().filter(|_| is_resumed || goal.line.is_none());
            let others = leader
                .map(|it| it.bystanders())
                .unwrap_or_default()
                .into_iter()
                .filter(|it| !goal.parties().contains(it));
            let parties = goal.parties().iter().filter(|_| !is_resumed).cloned();
            parties.chain(others).for_each(|id| self.guest_steps(&node, (&id, detour), goal, found));
            self.model.is_governed() && goal.line.is_some()
        };
        if !is_resumed {
            self.ticks(&node, goal, found);
            found.rest = has_others.then(|| {
                (self.cost(&node, goal) + usize::from(goal.line.is_some()), Node { is_resumed: true, ..node })
            });
        }
    }
}
