//! What the host of a class is given, and what it shows. `docs/classes.md` has the design.

use serde::{Deserialize, Serialize};

use crate::simulation::Series;
use crate::{File, Outcome};

/// What a host may choose among, for one project.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Casting {
    pub title: String,
    pub files: Vec<File>,
    /// Those that a person can play.
    pub agents: Vec<String>,
    pub crowds: Vec<CountedCrowd>,
    pub has_clock: bool,
}

/// The agents of a line `agents PARAM play ROLE`.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct CountedCrowd {
    pub role: String,
    pub param: String,
    pub agents: Vec<String>,
}

/// A journal starts with these, so a field may be added, with a default, but none may change.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Terms {
    pub title: String,
    pub files: Vec<File>,
    /// The agents that players play.
    pub seats: Vec<String>,
    /// The role of a crowd that seats all the other players, so that there is only one group.
    pub grows: Option<String>,
    /// How many may join, if there is a limit.
    pub players: Option<usize>,
    pub rounds: u32,
    /// Whether the first round seats the players as they came. Every other is shuffled.
    pub seats_in_order: bool,
    pub seed: u64,
    /// How long a turn stays open before a move is made for its player.
    pub patience_ms: u64,
    pub tick_ms: u64,
}

/// What the person who hosts can do. A journal holds these too.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum HostCommand {
    /// With a player's number, in the lobby.
    Remove(usize),
    /// Opens or closes the lobby.
    Admit(bool),
    /// With its number, from 1.
    StartRound(u32),
    /// Stops every run where it is, and leaves out any later rounds.
    Finish,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Lobby,
    Playing,
    BetweenRounds,
    Over,
}

/// All that a projector is given until the results are asked for. It has nothing of what any move was, or whose.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Projection {
    pub title: String,
    pub phase: Phase,
    /// Each with their number.
    pub players: Vec<(usize, String)>,
    pub admits: bool,
    /// How many players a group has. None if the cast grows.
    pub group_size: Option<usize>,
    pub round: u32,
    pub rounds: u32,
    pub groups: Vec<GroupProgress>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GroupProgress {
    /// In the order of the alphabet, which does not tell who plays what.
    pub players: Vec<String>,
    /// How many turns have been answered.
    pub answers: usize,
    /// How many players have a turn.
    pub awaited: usize,
    pub is_over: bool,
}

/// Of the runs that have ended.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ClassResults {
    pub runs: Vec<GroupRun>,
    /// The class's measures, and then those of a simulation of the project's programs, as far as there are any.
    pub study: Vec<Series>,
    /// What the study leaves out, and why.
    pub remarks: Vec<String>,
    pub csv: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct GroupRun {
    pub round: usize,
    pub group: usize,
    /// Each agent that was played, and by whom.
    pub players: Vec<(String, String)>,
    /// None if the host stopped it.
    pub outcome: Option<Outcome>,
    /// How many turns were answered for absent players.
    pub stand_ins: usize,
    /// None if the run is too long for a link.
    pub link: Option<String>,
}
