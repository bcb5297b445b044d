//! The players, their groups and their runs. It is what the journal's entries add up to, and depends on nothing else.

use api::class::{GroupProgress, HostCommand, Phase, Projection, Terms};
use api::seat::ProgramAnswer;
use api::{FileKind, Options, ParamError, Problem, has_text_of};
use oorandom::Rand64;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use session::game::{Group, SeatError};

use crate::casting::Cast;
use crate::seal::PublicKey;
use crate::wire::View;

pub const MOST_PLAYERS: usize = 2_000;
/// Each move in a group is looked at for every seat in it.
const MOST_IN_A_CROWD: usize = 300;
const LONGEST_NAME: usize = 40;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Join { key: PublicKey, name: String },
    Answer { player: usize, answer: Value },
    StandIn { player: usize },
    Tick { group: usize },
    Command(HostCommand),
}

#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error("the project has errors.")]
    Source(Vec<Problem>),
    #[error("a game's project has at most 400 KB of text.")]
    LargeProject,
    #[error(transparent)]
    Seat(#[from] SeatError),
    #[error("a game needs an agent for people to play.")]
    NoSeats,
    #[error("no param says how many play `{0}`. A cast can grow by a line such as `agents crowd play {0}.`")]
    NoCrowd(String),
    #[error("a cast grows to at most {MOST_IN_A_CROWD} players. Split a larger class into groups.")]
    LargeCrowd,
    #[error(transparent)]
    Param(#[from] ParamError),
    #[error("the relay has no journal of this game. It may have expired, or been deleted.")]
    NoJournal,
    #[error("the journal does not replay in this release of Colloquy: {0}")]
    Misfit(String),
    #[error("another host has taken this game over.")]
    Superseded,
}

/// A group, with its players in the order of its seats.
pub(crate) struct Team {
    pub(crate) group: Group,
    pub(crate) players: Vec<usize>,
}

pub(crate) struct Enrolled {
    pub(crate) name: String,
    letters: String,
    is_removed: bool,
    /// Their group and seat in this round.
    place: Option<(usize, usize)>,
}

pub struct Class {
    pub terms: Terms,
    pub(crate) cast: Cast,
    pub(crate) players: Vec<Enrolled>,
    pub(crate) rounds: Vec<Vec<Team>>,
    admits: bool,
    is_finished: bool,
    /// A group that has taken an answer, and has yet to go on from it.
    unsettled: Option<usize>,
}

impl Class {
    pub fn new(terms: Terms) -> Result<Class, ClassError> {
        if terms.grows.is_some() && terms.players > Some(MOST_IN_A_CROWD) {
            return Err(ClassError::LargeCrowd);
        }
        let cast = Cast::for_players(&terms, terms.players.unwrap_or(0))?;
        Ok(Class {
            terms,
            cast,
            players: Vec::new(),
            rounds: Vec::new(),
            admits: true,
            is_finished: false,
            unsettled: None,
        })
    }

    fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|player| !self.players[*player].is_removed)
    }

    /// How many have joined, and how many a host that nobody attends waits for.
    pub fn attendance(&self) -> (usize, usize) {
        (self.present().count(), self.terms.players.unwrap_or(self.cast.seats.len()))
    }

    /// 0 in the lobby.
    pub fn round(&self) -> u32 {
        self.rounds.len() as u32
    }

    pub(crate) fn teams(&self) -> &[Team] {
        self.rounds.last().map_or(&[], |teams| teams)
    }

    pub fn phase(&self) -> Phase {
        match self.round() {
            _ if self.is_finished => Phase::Over,
            0 => Phase::Lobby,
            _ if !self.teams().iter().all(|team| team.group.is_over()) => Phase::Playing,
            round if round < self.terms.rounds => Phase::BetweenRounds,
            _ => Phase::Over,
        }
    }

    /// How many of this round's groups have finished, and how many it has.
    pub fn progress(&self) -> (usize, usize) {
        (self.teams().iter().filter(|team| team.group.is_over()).count(), self.teams().len())
    }

    pub fn projection(&self) -> Projection {
        let name = |player: &usize| self.players[*player].name.clone();
        let progress = |Team { group, players }: &Team| {
            let mut order = players.clone();
            syntax::order::sort_by_key(&mut order, |player| &self.players[*player].letters);
            let players = order.iter().map(name).collect();
            GroupProgress {
                players,
                answers: group.answers().len(),
                awaited: group.awaited(),
                is_over: group.is_over(),
            }
        };
        Projection {
            title: self.terms.title.clone(),
            phase: self.phase(),
            players: self.present().map(|player| (player, name(&player))).collect(),
            admits: self.admits,
            group_size: self.terms.grows.is_none().then_some(self.cast.seats.len()),
            round: self.round(),
            rounds: self.terms.rounds,
            groups: self.teams().iter().map(progress).collect(),
        }
    }

    /// A player's group in this round, and their seat in it.
    pub(crate) fn seat_of(&self, player: usize) -> Option<(&Group, usize)> {
        self.players[player].place.map(|(group, seat)| (&self.teams()[group].group, seat))
    }

    fn team(&mut self, group: usize) -> Result<&mut Team, String> {
        Ok(self.rounds.last_mut().and_then(|teams| teams.get_mut(group)).ok_or("There is no such group.")?)
    }

    /// Does what follows from the latest entry. That is most of the work, and can be done while the relay stores the entry.
    pub(crate) fn settle(&mut self) {
        if let Some(team) = self.unsettled.take().and_then(|group| self.team(group).ok()) {
            team.group.settle();
        }
    }

    /// Gives the players whose views may change. A refusal changes nothing.
    pub(crate) fn apply(&mut self, entry: &Entry) -> Result<Vec<usize>, String> {
        self.settle();
        let place = |player: &usize| self.players.get(*player).and_then(|it| it.place).ok_or("The player has no seat.");
        let group = match entry {
            Entry::Join { name, .. } => return self.admit(name),
            Entry::Command(command) => return self.obey(*command),
            Entry::Tick { group } => self.team(*group)?.group.tick().map(|()| *group)?,
            Entry::StandIn { player } => {
                let (group, seat) = place(player)?;
                self.team(group)?.group.stand_in(seat).map(|()| group)?
            }
            Entry::Answer { player, answer } => {
                let (group, seat) = place(player)?;
                let answer = ProgramAnswer::deserialize(answer).map_err(|why| format!("That is no answer: {why}."))?;
                self.team(group)?.group.answer(seat, &answer)?;
                *self.unsettled.insert(group)
            }
        };
        Ok(self.teams()[group].players.clone())
    }

    fn admit(&mut self, name: &str) -> Result<Vec<usize>, String> {
        let room =
            self.terms.players.unwrap_or(if self.terms.grows.is_some() { MOST_IN_A_CROWD } else { MOST_PLAYERS });
        let letters = letters_of(name);
        // Those who have been removed are remembered, so they too must have a limit.
        if self.present().count() >= room || self.players.len() >= 2 * MOST_PLAYERS {
            return Err("The game is full.".into());
        } else if self.phase() != Phase::Lobby {
            return Err("The game has started.".into());
        } else if !self.admits {
            return Err("The host has closed the lobby.".into());
        } else if letters.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(format!("A name has from 1 to {LONGEST_NAME} characters, on one line."));
        } else if self.present().any(|it| self.players[it].letters == letters) {
            return Err("Another player has that name.".into());
        }
        self.players.push(Enrolled { name: name.into(), letters, is_removed: false, place: None });
        Ok(vec![self.players.len() - 1])
    }

    fn obey(&mut self, command: HostCommand) -> Result<Vec<usize>, String> {
        let everyone = Vec::from_iter(self.present());
        match (command, self.phase()) {
            (HostCommand::Remove(player), Phase::Lobby) if everyone.contains(&player) => {
                self.players[player].is_removed = true;
                return Ok(vec![player]);
            }
            (HostCommand::Admit(admits), Phase::Lobby) => self.admits = admits,
            (HostCommand::StartRound(_), Phase::Lobby) if everyone.is_empty() => {
                return Err("Nobody has joined.".into());
            }
            (HostCommand::StartRound(round), Phase::Lobby | Phase::BetweenRounds) if round == self.round() + 1 => {
                self.start_round(everyone.clone())?;
            }
            (HostCommand::Finish, phase) if phase != Phase::Over => {
                self.is_finished = true;
                self.players.iter_mut().for_each(|player| player.is_removed |= phase == Phase::Lobby);
                self.rounds.last_mut().into_iter().flatten().for_each(|team| team.group.stop());
            }
            _ => return Err("The game has moved on, so that can no longer be done.".into()),
        }
        Ok(everyone)
    }

    fn start_round(&mut self, mut order: Vec<usize>) -> Result<(), String> {
        if self.round() == 0 && self.terms.grows.is_some() {
            let unfit = |why| format!("The cast cannot grow to {} players, as {why}", order.len());
            self.cast = Cast::for_players(&self.terms, order.len()).map_err(unfit)?;
        }
        let mut dice = Rand64::new(u128::from(self.terms.seed) << 32 | u128::from(self.round()));
        for last in (1..order.len()).rev().filter(|_| self.round() > 0 || !self.terms.seats_in_order) {
            order.swap(last, dice.rand_range(0..last as u64 + 1) as usize);
        }
        let Cast { files, table, seats } = &self.cast;
        // With no LCC there are no programs to move at random, and the script is followed.
        let has_programs = has_text_of(files, FileKind::Lcc);
        let team = |(group, players): (usize, &[usize])| {
            (0..).zip(players).for_each(|(seat, player)| self.players[*player].place = Some((group, seat)));
            let options = Options { seed: has_programs.then(|| dice.rand_u64() >> 32), ..Options::default() };
            let game = table.game(options, &seats[..players.len()]).expect("the seats have been tried");
            Team { group: Group::new(game, seats[players.len()..].into()), players: players.into() }
        };
        self.rounds.push(order.chunks(seats.len()).enumerate().map(team).collect());
        Ok(())
    }

    pub(crate) fn view(&mut self, player: usize) -> View {
        let Enrolled { place, is_removed, .. } = self.players[player];
        let seat = place.and_then(|(group, seat)| Some(self.team(group).ok()?.group.view(seat)));
        let rounds = if self.is_finished { self.round() } else { self.terms.rounds };
        View { round: self.round(), rounds, seat, is_removed, patience_ms: self.terms.patience_ms }
    }
}

/// What is left of a name without its capitals, its spaces and the characters that have no width.
fn letters_of(name: &str) -> String {
    let is_unseen = |it: &char| {
        it.is_whitespace()
            || matches!(it, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
    };
    name.chars().filter(|it| !is_unseen(it)).flat_map(char::to_lowercase).collect()
}
