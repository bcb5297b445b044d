//! The clock, and how a run ends when no agent can move. Runs, simulations and searches all decide that here.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// None if it goes on for ever.
    pub last: Option<u64>,
    /// Whether it waits until no agent can move.
    pub is_urgent: bool,
}

impl Clock {
    pub fn has_stopped(self, time: u64) -> bool {
        self.last.is_some_and(|last| time >= last)
    }

    /// Whether it would tick, were there no last time.
    pub fn is_free(self, can_anyone_move: bool) -> bool {
        !(self.is_urgent && can_anyone_move)
    }
}

/// Whether a later time would make a difference. Of several answers, the greatest counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Later {
    #[default]
    No,
    Undecided,
    Yes,
}

/// When the passing of time next changes something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Never,
    At(u64),
    Unknown,
}

impl Due {
    pub fn earlier(self, other: Due) -> Due {
        match (self, other) {
            (Due::At(one), Due::At(other)) => Due::At(one.min(other)),
            (Due::Never, due) | (due, Due::Never) | (Due::Unknown, due) | (due, Due::Unknown) => due,
        }
    }

    pub fn time(self) -> Option<u64> {
        if let Due::At(time) = self { Some(time) } else { None }
    }
}

/// How things stand when no agent can move.
#[derive(Clone, Copy, Debug)]
pub struct Standstill {
    /// Whether someone is not at rest.
    pub is_stuck: bool,
    pub has_mail: bool,
    /// Whether time has still to change something, if only to pass a deadline.
    pub waits_for_time: bool,
    /// Whether a later time would give an agent a move.
    pub later: Later,
    /// Whether some agents wait only for each other to begin, which no time can mend.
    pub is_hopeless: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Completed,
    Deadlock,
    Unread,
    /// The clock has stopped, and a later time would let the run go on, if only past a deadline.
    OutOfTime,
    /// The clock has stopped, and nobody can tell whether a later time would.
    Undecided,
}

impl Standstill {
    /// None if the run goes on with a tick.
    pub fn end(self, clock: Option<Clock>, time: u64) -> Option<End> {
        let waiting = clock.filter(|_| self.waits_for_time);
        Some(match (waiting, self.later) {
            (Some(clock), _) if !clock.has_stopped(time) => return None,
            _ if self.is_hopeless => End::Deadlock,
            (Some(_), Later::Yes) => End::OutOfTime,
            (Some(_), Later::Undecided) => End::Undecided,
            _ if self.is_stuck => End::Deadlock,
            _ if self.has_mail => End::Unread,
            (Some(_), Later::No) => End::OutOfTime,
            _ => End::Completed,
        })
    }
}

/// What cut a run off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub enum Limit {
    #[default]
    Steps,
    Clock,
    Bound,
    /// A search or a simulation could not list what comes next.
    Search,
}

/// How many ticks each letter of one send can take.
#[derive(Clone, Copy)]
pub struct Delays {
    pub letters: usize,
    pub least: u64,
    pub most: u64,
}

impl Delays {
    /// Every way to give each letter a delay.
    pub fn combinations(self) -> impl Iterator<Item = Vec<u64>> {
        std::iter::successors(Some(vec![self.least; self.letters]), move |ticks| {
            let (raised, mut next) = (ticks.iter().rposition(|it| *it < self.most)?, ticks.clone());
            next[raised] += 1;
            next[raised + 1..].fill(self.least);
            Some(next)
        })
    }
}

const DELAY: &str = "delay";

impl crate::Move {
    pub fn delay_binding(ticks: &[u64]) -> (String, String) {
        (DELAY.into(), Vec::from_iter(ticks.iter().map(u64::to_string)).join(","))
    }

    /// The move without its delays, and those, if it has any.
    pub fn split_delays(&self) -> Option<(crate::Move, Vec<u64>)> {
        let ((_, ticks), others) = self.bindings.split_last().filter(|((name, _), _)| name == DELAY)?;
        let ticks = ticks.split(',').filter_map(|it| it.parse().ok()).collect();
        Some((crate::Move { bindings: others.to_vec(), ..self.clone() }, ticks))
    }
}
