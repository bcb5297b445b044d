//! The agents that this tab runs. All that they learn of any other comes in an envelope.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use api::room::Method;
use explore::own_move;
use model::{Letter, MAX_AGENTS, Model, Move, MoveKind, Offer, Post, Refusal};

use crate::RoomConfig;
use crate::wire::{Envelope, RecordItem, Stamped, Store};

/// A longer protocol goes by its hash from the start, since the invitation has brought its text.
const LONGEST_PROTOCOL_CARRIED: usize = 32 * 1024;

pub(super) struct Players<M: Model> {
    model: Rc<M>,
    terms: RoomConfig,
    interaction: String,
    protocol_hash: String,
    /// Only the players' own parts are ever touched.
    state: M::State,
    players: BTreeMap<usize, Player>,
}

#[derive(Default)]
struct Player {
    moves: u64,
    /// Whether it was found to have no move, and has had no mail since.
    is_idle: bool,
    /// Those who have had the protocol's text from it.
    contacts: BTreeSet<usize>,
    /// Under Method 2: the other agents' clauses, while it has the store.
    store: Option<Store>,
    /// Under Method 2: what it has sent, which waits until its silent moves are done.
    outgoing: Option<Letter>,
}

/// So that an agent draws the same move whichever tab runs it.
pub(super) fn seed_for(terms: &RoomConfig, agent: usize, moves: u64) -> Option<u128> {
    terms.settings.seed.map(|seed| u128::from(seed) << 64 | u128::from(moves * MAX_AGENTS as u64 + agent as u64))
}

fn post_of<M: Model>(model: &M) -> &dyn Post<M::State, M::Step> {
    model.post().expect("only such a model is run by mail")
}

impl<M: Model> Players<M> {
    pub(super) fn new(model: Rc<M>, terms: RoomConfig) -> Self {
        Players {
            interaction: format!("{}/{}", terms.room, terms.interaction),
            protocol_hash: format!("{:08x}", crc32fast::hash(terms.protocol.as_bytes())),
            state: model.start(),
            players: BTreeMap::new(),
            model,
            terms,
        }
    }

    pub(super) fn agents(&self) -> Vec<usize> {
        self.players.keys().copied().collect()
    }

    pub(super) fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
        self.players.retain(|agent, _| keeps(*agent));
    }

    /// Brings an agent to where its own moves, and the envelopes sent to it, have left it.
    pub(super) fn resume(&mut self, agent: usize, starts_with_store: bool, moves: &[(usize, Rc<Stamped>)]) {
        post_of(&*self.model).restart(&mut self.state, agent);
        self.players.insert(agent, Player { store: starts_with_store.then(Store::new), ..Player::default() });
        for (mover, stamped) in moves {
            if *mover == agent {
                // A move that cannot be made again shows as a mismatch with the trace.
                let _ = self.make(agent, &stamped.made, stamped.stamp);
            }
            self.deliver(stamped, |recipient| recipient == agent);
        }
    }

    pub(super) fn deliver(&mut self, Stamped { stamp, envelope, .. }: &Stamped, is_due: impl Fn(usize) -> bool) {
        let is_ours = |envelope: &&Envelope| {
            envelope.interaction == self.interaction && envelope.protocol_hash == self.protocol_hash
        };
        let Some(Envelope { letter, store, .. }) = envelope.as_ref().filter(is_ours) else { return };
        // The order of the trace, so that "the oldest message" means the same in both.
        let rank = stamp.saturating_mul(MAX_AGENTS as u64).saturating_add(letter.sender as u64);
        for &recipient in letter.recipients.iter().filter(|recipient| is_due(**recipient)) {
            let Some(player) = self.players.get_mut(&recipient) else { continue };
            post_of(&*self.model).deliver(&mut self.state, recipient, letter, rank);
            (player.is_idle, player.store) = (false, store.clone());
            if let Some(clause) = player.store.as_mut().and_then(|store| store.remove(&recipient)) {
                post_of(&*self.model).put_clause(&mut self.state, recipient, &clause);
            }
        }
    }

    /// Makes the move that the agent's program comes to next.
    pub(super) fn play(&mut self, agent: usize, stamp: u64) -> Option<RecordItem> {
        let player = self.players.get_mut(&agent).filter(|player| !player.is_idle)?;
        let may_move = self.terms.method == Method::ClausesStay || player.store.is_some();
        let seed = seed_for(&self.terms, agent, player.moves);
        let offer = may_move.then(|| own_move(&*self.model, &self.state, agent, seed)).flatten();
        player.is_idle = !matches!(offer, Some(Offer::Ready(_)));
        let step = offer?.into_step().ok()?;
        match seed {
            // Of steps with the same record a replay finds the first, which this one is.
            None => Some(self.take(agent, &step, stamp)),
            Some(_) => self.make(agent, &self.model.record(&step), stamp).ok(),
        }
    }

    /// A move is made from its record, as every replay of it will be.
    pub(super) fn make(&mut self, agent: usize, chosen: &Move, stamp: u64) -> Result<RecordItem, Refusal> {
        let has_clause = |player: &Player| self.terms.method == Method::ClausesStay || player.store.is_some();
        if !self.players.get(&agent).is_some_and(has_clause) {
            return Err(Refusal::NoClauseStore);
        }
        Ok(self.take(agent, &self.model.resolve(&self.state, chosen)?, stamp))
    }

    fn take(&mut self, agent: usize, step: &M::Step, stamp: u64) -> RecordItem {
        let (model, travels) = (&*self.model, self.terms.method == Method::ClausesTravel);
        let (player, made) = (self.players.entry(agent).or_default(), model.record(step));
        if travels && made.kind == MoveKind::Send {
            let messages = model.event(step, 0).peers.len() + usize::from(player.outgoing.is_some());
            if messages > 1 {
                return RecordItem::Halt(made);
            }
        }
        let sent = post_of(model).commit_apart(&mut self.state, step).filter(|letter| !letter.recipients.is_empty());
        (player.moves, player.is_idle, player.outgoing) = (player.moves + 1, false, sent.or(player.outgoing.take()));
        let is_done = !travels || own_move(model, &self.state, agent, None).is_none();
        let envelope = player.outgoing.take_if(|_| is_done).map(|letter| {
            let mut store = player.store.take();
            if let Some(store) = &mut store {
                store.insert(agent, post_of(model).take_clause(&mut self.state, agent));
            }
            let known = player.contacts.len();
            player.contacts.extend(&letter.recipients);
            let carries_text = player.contacts.len() > known && self.terms.protocol.len() <= LONGEST_PROTOCOL_CARRIED;
            let (interaction, protocol_hash) = (self.interaction.clone(), self.protocol_hash.clone());
            let protocol = carries_text.then(|| self.terms.protocol.clone());
            Envelope { interaction, letter, protocol_hash, protocol, store }
        });
        RecordItem::Step(Rc::new(Stamped { stamp, made, envelope }))
    }

    /// Whether the agent stands as it does in `other`. `store` has its clause, if that is on its travels.
    pub(super) fn stands_as_in(&self, other: &M::State, agent: usize, store: Option<&Store>) -> bool {
        let post = post_of(&*self.model);
        let away = store.filter(|_| self.players[&agent].store.is_none()).and_then(|store| store.get(&agent));
        let whole = away.map(|clause| {
            let mut whole = self.state.clone();
            post.put_clause(&mut whole, agent, clause);
            whole
        });
        post.agent_key(whole.as_ref().unwrap_or(&self.state), agent) == post.agent_key(other, agent)
    }
}
