//! Who else is in the room, and whether their copies of the run agree with this one.

use std::collections::BTreeMap;

use api::room::{Agreement, Attendance};

use crate::wire::{Presence, TabId};

pub(crate) const HEARTBEAT_MS: u64 = 1_000;
const SILENCE_MS: u64 = 4 * HEARTBEAT_MS;

pub(crate) struct Company {
    /// For each stream whose lock is held, when its owner last showed life.
    heard: Vec<Option<u64>>,
    peers: BTreeMap<TabId, Peer>,
    now: u64,
}

struct Peer {
    heard: u64,
    presence: Presence,
    /// How many steps had been made when its digest was last compared, and whether it was equal.
    compared: Option<(usize, bool)>,
}

impl Company {
    pub(crate) fn new(streams: usize, now: u64) -> Company {
        Company { heard: vec![None; streams], peers: BTreeMap::new(), now }
    }

    pub(crate) fn pass_time(&mut self, now: u64) {
        // A tab that was itself asleep must not take the others for silent.
        if now > self.now + 2 * HEARTBEAT_MS {
            let peers = self.peers.values_mut().map(|peer| &mut peer.heard);
            self.heard.iter_mut().flatten().chain(peers).for_each(|heard| *heard = now);
        }
        self.now = now;
        self.peers.retain(|_, peer| now < peer.heard + SILENCE_MS);
    }

    /// Returns whether the tab is new.
    pub(crate) fn hear(&mut self, from: &TabId, presence: Presence) -> bool {
        presence.hosts.iter().for_each(|stream| self.note_life(*stream));
        let known = self.peers.remove(from);
        let compared = known.as_ref().and_then(|peer| peer.compared);
        self.peers.insert(from.clone(), Peer { heard: self.now, presence, compared });
        known.is_none()
    }

    pub(crate) fn note_life(&mut self, stream: usize) {
        if let Some(heard) = self.heard.get_mut(stream) {
            *heard = Some(self.now);
        }
    }

    /// Returns whether some stream's owner has gone.
    pub(crate) fn survey(&mut self, locked: &[usize]) -> bool {
        let mut is_locked = vec![false; self.heard.len()];
        locked.iter().filter(|stream| **stream < self.heard.len()).for_each(|stream| is_locked[*stream] = true);
        let has_lost = self.heard.iter().zip(&is_locked).any(|(heard, is_locked)| heard.is_some() && !is_locked);
        for (heard, is_locked) in self.heard.iter_mut().zip(&is_locked) {
            *heard = is_locked.then(|| heard.unwrap_or(self.now));
        }
        self.peers.retain(|_, peer| peer.presence.hosts.iter().all(|stream| is_locked.get(*stream) == Some(&true)));
        has_lost
    }

    /// For a stream that is not this tab's.
    pub(crate) fn attendance(&self, stream: usize, has_had_owner: bool) -> Attendance {
        match self.heard[stream] {
            Some(heard) if self.now < heard + SILENCE_MS => Attendance::Elsewhere,
            Some(_) => Attendance::Silent,
            None if has_had_owner => Attendance::Away,
            None => Attendance::Expected,
        }
    }

    /// All the streams of the tab that writes this one.
    pub(crate) fn tab_of(&self, stream: usize) -> Option<&[usize]> {
        let hosts = self.peers.values().filter(|peer| peer.presence.hosts.contains(&stream));
        hosts.max_by_key(|peer| peer.heard).map(|peer| &peer.presence.hosts[..])
    }

    /// Digests can be compared only between tabs that hold the same records.
    pub(crate) fn compare(&mut self, own: &Presence, steps: usize) {
        for peer in self.peers.values_mut().filter(|peer| peer.presence.holds == own.holds) {
            peer.compared = Some((steps, peer.presence.digest == own.digest));
        }
    }

    pub(crate) fn agreement(&self) -> Agreement {
        let compared = || self.peers.values().map(|peer| peer.compared);
        Agreement {
            tabs: self.peers.len() + 1,
            agreed_at: compared().map(|compared| compared.map(|(steps, _)| steps)).min().flatten(),
            has_mismatch: compared().flatten().any(|(_, is_equal)| !is_equal),
        }
    }
}
