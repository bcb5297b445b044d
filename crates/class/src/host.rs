//! The host: it hears players, writes the journal, and tells nobody of a move until the journal has it.
//!
//! After each call that may change the game, its driver appends any [`Host::record`] at the expected sequence, and only then sends the
//! [`Host::letters`]. If an append fails, the driver reads the journal and [opens](Host::open) a new host from it.

use std::collections::BTreeSet;

use api::class::{HostCommand, Phase, Terms};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::class::{Class, ClassError, Entry};
use crate::invitation::{GameKey, Subjects};
use crate::seal::{Channel, KEY_BYTES, PublicKey, Secret, nonce_of};
use crate::wire::{FromPlayer, MOST_BYTES, ToPlayer, View};

const VERSION: u32 = 1;
/// How long the end of a round stays on show when nobody attends the host, unless its patience is shorter.
const INTERVAL_MS: u64 = 5_000;

/// One message of the journal, sealed for the host alone.
#[derive(Serialize, Deserialize)]
struct Record {
    version: u32,
    /// The nonce of the record before it, so that one which is replayed or out of place is passed over.
    after: String,
    /// Tells one start of a host from another.
    writer: u64,
    /// Only the first has them.
    terms: Option<Terms>,
    entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Letter {
    pub subject: String,
    pub bytes: Vec<u8>,
}

struct Member {
    channel: Channel,
    subject: String,
    /// Its latest view, with that one's serial.
    told: Option<(u64, View)>,
    /// The latest serial that it has said it has.
    has: u64,
}

/// What is waited for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wait {
    Turn { player: usize, number: u64 },
    Tick { group: usize, time: u64 },
}

pub struct Host {
    pub class: Class,
    secret: Secret,
    subjects: Subjects,
    journal: Channel,
    /// The next record, which is due even with no entries until this host has written one.
    next: Record,
    has_written: bool,
    /// How many entries there have been.
    serial: u64,
    members: Vec<Member>,
    by_key: FxHashMap<PublicKey, usize>,
    changed: BTreeSet<usize>,
    /// When each wait of this round began.
    waits: FxHashMap<Wait, u64>,
    round_ended_ms: Option<u64>,
}

impl Host {
    /// `terms` start a game if the journal is empty. `has_written` says that this writer has had a record acknowledged.
    pub fn open(
        key: &GameKey,
        (writer, has_written): (u64, bool),
        terms: Option<&Terms>,
        journal: &[impl AsRef<[u8]>],
    ) -> Result<Host, ClassError> {
        let (channel, mut after, mut records) = (key.secret.channel(key.secret.public()), String::new(), Vec::new());
        for sealed in journal.iter().map(AsRef::as_ref) {
            if let Some(record) = channel.open::<Record>(sealed).filter(|record| record.after == after) {
                after = nonce_of(sealed);
                records.push(record);
            }
        }
        if records.iter().any(|record| record.version != VERSION) {
            return Err(ClassError::Misfit("it is from a later one.".into()));
        } else if has_written && records.last().is_some_and(|last| last.writer != writer) {
            return Err(ClassError::Superseded);
        }
        let new_terms = terms.filter(|_| records.is_empty() && !has_written).cloned();
        let terms = records.first_mut().and_then(|first| first.terms.take()).or(new_terms.clone());
        let mut host = Host {
            class: Class::new(terms.ok_or(ClassError::NoJournal)?)?,
            secret: key.secret.clone(),
            subjects: Subjects::of(&key.game),
            journal: channel,
            next: Record { version: VERSION, after, writer, terms: new_terms, entries: Vec::new() },
            has_written: false,
            serial: 0,
            members: Vec::new(),
            by_key: FxHashMap::default(),
            changed: BTreeSet::new(),
            waits: FxHashMap::default(),
            round_ended_ms: None,
        };
        records
            .iter()
            .flat_map(|record| &record.entries)
            .try_for_each(|it| host.apply(it))
            .map_err(ClassError::Misfit)?;
        host.class.settle();
        Ok(host)
    }

    fn apply(&mut self, entry: &Entry) -> Result<(), String> {
        self.changed.extend(self.class.apply(entry)?);
        self.serial += 1;
        match entry {
            Entry::Join { key, .. } => {
                self.by_key.insert(*key, self.members.len());
                let (channel, subject) = (self.secret.channel(*key), self.subjects.seat(key));
                self.members.push(Member { channel, subject, told: None, has: 0 });
            }
            Entry::Command(HostCommand::StartRound(_)) => (self.waits, self.round_ended_ms) = Default::default(),
            _ => {}
        }
        Ok(())
    }

    fn enter(&mut self, entry: Entry) -> Result<(), String> {
        self.apply(&entry)?;
        self.next.entries.push(entry);
        Ok(())
    }

    /// Gives a reply that can go at once. Whatever is forged, stale or malformed gets none, and changes nothing.
    pub fn hear(&mut self, message: &[u8]) -> Option<Letter> {
        self.class.settle();
        let (key, sealed) = message.split_first_chunk::<KEY_BYTES>().filter(|_| message.len() <= MOST_BYTES)?;
        let Some(&player) = self.by_key.get(key) else {
            let channel = self.secret.channel(*key);
            let FromPlayer::Hello { name, .. } = channel.open(sealed)? else { return None };
            let why = self.enter(Entry::Join { key: *key, name }).err()?;
            return Some(Letter { subject: self.subjects.seat(key), bytes: channel.seal(&ToPlayer::TurnedAway(why)) });
        };
        let member = &mut self.members[player];
        let reply = match member.channel.open(sealed)? {
            FromPlayer::Hello { has, .. } => {
                member.has = member.has.max(has);
                let (serial, view) = member.told.clone().filter(|(serial, _)| *serial > has)?;
                ToPlayer::View { serial, view }
            }
            FromPlayer::Answer { round, attempt, answer } => {
                self.turn_of(player).filter(|turn| round == self.class.round() && answer["turn"] == *turn)?;
                ToPlayer::Refused { attempt, reason: self.enter(Entry::Answer { player, answer }).err()? }
            }
        };
        Some(self.members[player].letter(&reply))
    }

    fn turn_of(&self, player: usize) -> Option<u64> {
        self.class.seat_of(player).and_then(|(group, seat)| group.turn_of(seat))
    }

    pub fn obey(&mut self, command: HostCommand) -> Result<(), String> {
        self.enter(Entry::Command(command))
    }

    /// Does as a person at the host would: starts once the class is full, and each later round soon after the last.
    pub fn proceed(&mut self, now_ms: u64) -> Result<(), String> {
        let ((joined, wanted), interval) = (self.class.attendance(), INTERVAL_MS.min(self.class.terms.patience_ms));
        let is_due = match self.class.phase() {
            Phase::Lobby => joined >= wanted,
            Phase::BetweenRounds => now_ms >= *self.round_ended_ms.get_or_insert(now_ms) + interval,
            Phase::Playing | Phase::Over => false,
        };
        if is_due { self.obey(HostCommand::StartRound(self.class.round() + 1)) } else { Ok(()) }
    }

    /// Lets time pass. It should be called several times a second.
    pub fn wake(&mut self, now_ms: u64) {
        self.class.settle();
        let (class, Terms { patience_ms, tick_ms, .. }) = (&self.class, &self.class.terms);
        let turn = |player| Some((Wait::Turn { player, number: self.turn_of(player)? }, *patience_ms));
        let turns = (0..self.members.len()).filter_map(turn);
        let ticks = (0..)
            .zip(class.teams())
            .filter_map(|(group, it)| Some((Wait::Tick { group, time: it.group.held_time()? }, *tick_ms)));
        let waits = Vec::from_iter(turns.chain(ticks));
        self.waits = waits.iter().map(|(wait, _)| (*wait, self.waits.get(wait).copied().unwrap_or(now_ms))).collect();
        for (wait, length) in waits {
            let entry = match wait {
                _ if self.waits.get(&wait).is_none_or(|start| now_ms < start.saturating_add(length)) => continue,
                // A move that has just been made for another player may have changed this one's turn.
                Wait::Turn { player, number } if self.turn_of(player) != Some(number) => continue,
                Wait::Turn { player, .. } => Entry::StandIn { player },
                Wait::Tick { group, .. } => Entry::Tick { group },
            };
            // A turn that nothing can be made of stays open for its player.
            _ = self.enter(entry);
        }
    }

    /// What is to be appended to the journal now.
    pub fn record(&mut self) -> Option<Vec<u8>> {
        let sealed = (!self.has_written || !self.next.entries.is_empty()).then(|| self.journal.seal(&self.next))?;
        (self.next.after, self.next.terms, self.next.entries, self.has_written) =
            (nonce_of(&sealed), None, Vec::new(), true);
        Some(sealed)
    }

    /// The views that the latest record has changed. Those of players who have a turn come first.
    pub fn letters(&mut self) -> impl Iterator<Item = Letter> {
        self.class.settle();
        let (awaited, others): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.changed).into_iter().partition(|player| self.turn_of(*player).is_some());
        awaited.into_iter().chain(others).filter_map(|player| {
            let (serial, view, member) = (self.serial, self.class.view(player), &mut self.members[player]);
            member.told.as_ref().is_none_or(|(_, old)| *old != view).then(|| {
                member.told = Some((serial, view.clone()));
                member.letter(&ToPlayer::View { serial, view })
            })
        })
    }

    /// Whether every player has said that they have their latest view.
    pub fn is_everyone_told(&self) -> bool {
        self.members.iter().all(|member| member.told.as_ref().is_some_and(|(serial, _)| member.has >= *serial))
    }
}

impl Member {
    fn letter(&self, message: &ToPlayer) -> Letter {
        Letter { subject: self.subject.clone(), bytes: self.channel.seal(message) }
    }
}
