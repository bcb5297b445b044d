//! The players, their groups and their runs. It is what the journal's entries add up to, and depends on nothing else.

use std::ops::Range;

use analysis::table::Table;
use api::seat::ProgramAnswer;
use api::{File, FileKind, Options, Problem, has_text_of};
use oorandom::Rand64;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use session::game::{Game, Group, SeatError};

use crate::seal::PublicKey;
use crate::wire::View;

pub const MOST_PLAYERS: usize = 2_000;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Serialize, Deserialize)]
pub struct Terms {
    pub files: Vec<File>,
    /// The agents that players play.
    pub seats: Vec<String>,
    /// The game starts once so many have joined.
    pub players: usize,
    pub rounds: u32,
    pub seed: u64,
    /// How long a turn stays open before a move is made for its player.
    pub patience_ms: u64,
    pub tick_ms: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Entry {
    Join { key: PublicKey, name: String },
    Answer { player: usize, answer: Value },
    StandIn { player: usize },
    Tick { group: usize },
    NextRound,
}

#[derive(Debug, thiserror::Error)]
pub enum ClassError {
    #[error("the project has errors.")]
    Source(Vec<Problem>),
    #[error(transparent)]
    Seat(#[from] SeatError),
    #[error("the relay has no journal of this game. It may have expired, or been deleted.")]
    NoJournal,
    #[error("the journal does not replay in this release of Colloquy: {0}")]
    Misfit(String),
    #[error("another host has taken this game over.")]
    Superseded,
}

struct Round {
    groups: Vec<Group>,
    /// The players, seat after seat and group after group.
    order: Vec<usize>,
    /// Each player's position in that.
    places: Vec<usize>,
}

pub struct Class {
    pub terms: Terms,
    pub table: Table,
    names: Vec<String>,
    rounds: Vec<Round>,
}

impl Class {
    pub fn new(terms: Terms) -> Result<Class, ClassError> {
        let table = Table::new(&terms.files, Options::default()).map_err(ClassError::Source)?;
        table.game(Options::default(), &terms.seats)?;
        Ok(Class { terms, table, names: Vec::new(), rounds: Vec::new() })
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// 0 until the class is full.
    pub fn round(&self) -> u32 {
        self.rounds.len() as u32
    }

    pub(crate) fn groups(&self) -> &[Group] {
        self.rounds.last().map_or(&[], |round| &round.groups)
    }

    /// How many of this round's groups have finished, and how many it has.
    pub fn progress(&self) -> (usize, usize) {
        (self.groups().iter().filter(|group| group.is_over()).count(), self.groups().len())
    }

    pub(crate) fn is_round_over(&self) -> bool {
        self.round() > 0 && self.groups().iter().all(Group::is_over)
    }

    pub fn is_over(&self) -> bool {
        self.round() == self.terms.rounds && self.is_round_over()
    }

    /// Each with its round and group, counted from 1, and the names of its seats' players.
    pub fn runs(&self) -> impl Iterator<Item = (usize, usize, Vec<&str>, &Game)> {
        (1..).zip(&self.rounds).flat_map(move |(number, round)| {
            round.groups.iter().enumerate().map(move |(position, group)| {
                let names = round.order[self.span_of(position)].iter().map(|player| &*self.names[*player]);
                (number, position + 1, names.collect(), group.game())
            })
        })
    }

    fn span_of(&self, group: usize) -> Range<usize> {
        let size = self.terms.seats.len();
        group * size..self.names.len().min((group + 1) * size)
    }

    /// A player's group and seat in this round.
    pub(crate) fn place_of(&self, player: usize) -> Option<(usize, usize)> {
        let (place, size) = (self.rounds.last()?.places.get(player)?, self.terms.seats.len());
        Some((place / size, place % size))
    }

    fn group(&mut self, group: usize) -> Result<&mut Group, String> {
        Ok(self.rounds.last_mut().and_then(|round| round.groups.get_mut(group)).ok_or("There is no such group.")?)
    }

    /// Gives the players whose views may have changed. A refusal changes nothing.
    pub(crate) fn apply(&mut self, entry: &Entry) -> Result<Vec<usize>, String> {
        let place = |player: &usize| self.place_of(*player).ok_or("The game has not started.");
        let group = match entry {
            Entry::Join { name, .. } => return self.admit(name),
            Entry::NextRound => return Ok(self.begin_round()),
            Entry::Tick { group } => self.group(*group)?.tick().map(|()| *group)?,
            Entry::StandIn { player } => {
                let (group, seat) = place(player)?;
                self.group(group)?.stand_in(seat).map(|()| group)?
            }
            Entry::Answer { player, answer } => {
                let (group, seat) = place(player)?;
                let answer = ProgramAnswer::deserialize(answer).map_err(|why| format!("That is no answer: {why}."))?;
                self.group(group)?.answer(seat, &answer).map(|()| group)?
            }
        };
        Ok(self.rounds.last().map(|round| round.order[self.span_of(group)].to_vec()).unwrap_or_default())
    }

    fn admit(&mut self, name: &str) -> Result<Vec<usize>, String> {
        if self.round() > 0 {
            return Err("The game is full.".into());
        } else if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(format!("A name has from 1 to {LONGEST_NAME} characters, on one line."));
        } else if self.names.iter().any(|it| it == name) {
            return Err("Another player has that name.".into());
        }
        self.names.push(name.into());
        Ok(if self.names.len() == self.terms.players { self.begin_round() } else { vec![self.names.len() - 1] })
    }

    /// The first round seats the players as they came, and each later one shuffles them.
    fn begin_round(&mut self) -> Vec<usize> {
        let mut dice = Rand64::new(u128::from(self.terms.seed) << 32 | u128::from(self.round()));
        let mut order = Vec::from_iter(0..self.names.len());
        for last in (1..order.len()).rev().filter(|_| self.round() > 0) {
            order.swap(last, dice.rand_range(0..last as u64 + 1) as usize);
        }
        let mut places = order.clone();
        order.iter().enumerate().for_each(|(place, player)| places[*player] = place);
        // With no LCC there are no programs to move at random, and the script is followed.
        let has_programs = has_text_of(&self.terms.files, FileKind::Lcc);
        let group = |players: &[usize]| {
            let options = Options { seed: has_programs.then(|| dice.rand_u64() >> 32), ..Options::default() };
            Group::new(self.table.game(options, &self.terms.seats[..players.len()]).expect("the seats have been tried"))
        };
        let groups = order.chunks(self.terms.seats.len()).map(group).collect();
        self.rounds.push(Round { groups, order: order.clone(), places });
        order
    }

    pub(crate) fn view(&mut self, player: usize) -> View {
        let seat = self.place_of(player).and_then(|(group, seat)| Some(self.group(group).ok()?.view(seat)));
        View { round: self.round(), rounds: self.terms.rounds, seat }
    }
}
