//! Turns a path through the numbered states back into steps, which the model works out afresh.

use model::Model;

use crate::liveness::Escape;
use crate::search::{MOST_DRAWN, Search};
use crate::space::{ANYONE, CLOCK, Mover, Outlook, Signs, after};
use crate::subject::{State, Step, Verifiable};
use crate::{Finding, Graph, Node, Trace};
use scenario::Claim;

pub(crate) struct Replay<V: Verifiable> {
    pub(crate) trace: Trace<Step<V>>,
    pub(crate) state: State<V>,
    history: u32,
    /// Which agent of the numbered state each is, where they can change places.
    places: Vec<usize>,
}

impl<V: Verifiable> Search<V> {
    /// The states after the first on a shortest way to this one, from the last back.
    pub(crate) fn path_to(&self, state: u32) -> Vec<u32> {
        let path = std::iter::successors(Some(state), |state| Some(self.parents[*state as usize]));
        path.take_while(|state| *state != 0).collect()
    }

    /// A shortest run to the state.
    pub(crate) fn replay(&mut self, state: u32) -> Replay<V> {
        let (path, trace) = (self.path_to(state), self.prefix(self.opening.script.steps.len()));
        let mut replay =
            Replay { trace, state: self.opening.state.clone(), history: self.opening.history, places: Vec::new() };
        let followed = path.into_iter().rev().try_for_each(|target| self.follow(&mut replay, None, target));
        self.survey.is_astray |= followed.is_none();
        replay
    }

    pub(crate) fn replay_escape(&mut self, Escape { source, moves, loop_start }: Escape) -> Trace<Step<V>> {
        let mut replay = self.replay(source);
        let loop_start = loop_start.map(|start| replay.trace.steps.len() + start);
        let gives_up_at = moves.last().zip(self.map.as_ref()).map(|(made, map)| map.targets[*made]).or(Some(source));
        let followed = moves.into_iter().try_for_each(|made| {
            let (mover, target) = self.map.as_ref().map(|map| (map.movers[made], map.targets[made]))?;
            self.follow(&mut replay, Some(mover), target)
        });
        Trace { loop_start: followed.and(loop_start), gives_up_at, ..replay.trace }
    }

    /// It fails only where the moves of one turn, taken together, pass a limit that each alone does not.
    fn follow(&mut self, replay: &mut Replay<V>, wanted: Option<Mover>, target: u32) -> Option<()> {
        let subject = self.survey.judge.subject.clone();
        let mut moves = Outlook::of(&*subject, &replay.state, self.survey.ticks_after_the_end).moves.into_iter();
        let (step, history, places) = moves.find_map(|(mover, step)| {
            let is_wanted = wanted.is_none_or(|wanted| wanted == mover || wanted == ANYONE);
            let (number, history, places) = is_wanted.then(|| self.outcome(replay, &step))??;
            (number == target).then_some((step, history, places))
        })?;
        subject.model().commit(&mut replay.state, &step);
        (replay.history, replay.places) = (history, places);
        replay.trace.steps.push(step);
        Some(())
    }

    /// The numbers of the state and of the history that a step leads to, and the places of the agents there.
    fn outcome(&mut self, from: &Replay<V>, step: &Step<V>) -> Option<(u32, u32, Vec<usize>)> {
        let judge = &mut self.survey.judge;
        let utterances = judge.utterances_of(step);
        let history = judge.history_after(from.history, &utterances);
        let (state, mut places) = (after(&*judge.subject, &from.state, step), from.places.clone());
        Some((self.space.find(&state, history, &mut places, &mut self.survey)?, history, places))
    }

    pub(crate) fn graph(&mut self, findings: &[Finding<Step<V>>]) -> Option<Graph<Step<V>>> {
        const MOST_MOVES: u64 = 4 * MOST_DRAWN as u64;
        let is_small = self.visited - self.out_of_bounds <= MOST_DRAWN && self.moves <= MOST_MOVES;
        let visits = self.map.as_ref().filter(|_| self.is_complete() && is_small)?.visits.clone();
        let drawn: Vec<_> = (0..).zip(visits).filter(|(_, it)| !it.signs.has(Signs::OUT_OF_BOUNDS)).collect();
        let (subject, claims) = (self.survey.judge.subject.clone(), self.survey.judge.claims.clone());
        let mut nodes = Vec::new();
        for (state, visit) in &drawn {
            let replay = self.replay(*state);
            let moves = Outlook::of(&*subject, &replay.state, self.survey.ticks_after_the_end)
                .moves
                .into_iter()
                .filter_map(|(mover, step)| {
                    let (target, ..) =
                        self.outcome(&replay, &step).filter(|(target, ..)| mover != CLOCK || target != state)?;
                    Some((step, drawn.binary_search_by_key(&target, |(state, _)| *state).ok()?))
                });
            let moves = moves.collect();
            let is_broken = |property: &usize| {
                let failed = findings.iter().find(|it| it.property == Some(*property) && it.holds == Some(false));
                match claims.properties[*property].claim {
                    Claim::Always(_) => self.survey.judge.views[visit.view as usize].truths[*property] == Ok(false),
                    _ => failed.and_then(|it| it.trace.as_ref()?.gives_up_at) == Some(*state),
                }
            };
            let (broken, has_error) =
                ((0..claims.properties.len()).filter(is_broken).collect(), visit.signs.has(Signs::ERROR));
            nodes.push(Node { trace: replay.trace, end: visit.end, has_error, broken, moves });
        }
        Some(Graph { nodes })
    }
}
