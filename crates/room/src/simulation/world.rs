//! Tabs, a channel, a journal and locks, any of which does its next thing when the dice say so.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use api::browser::{Done, Effect};
use api::room::Command;
use model::Model;
use oorandom::Rand32;

use crate::wire::{Message, Packet};
use crate::{Input, Member, RoomConfig, Transport, wire};

/// A guard that a test takes out, to show that the simulation notices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sabotage {
    None,
    NoDuplicateCheck,
    NoEpochCheck,
}

pub(super) struct World<M: Model> {
    pub(super) model: Rc<M>,
    pub(super) terms: RoomConfig,
    pub(super) dice: Rand32,
    pub(super) now: u64,
    pub(super) tabs: BTreeMap<usize, Tab<M>>,
    pub(super) journal: Vec<Vec<String>>,
    /// Each message with the tab that it is going to.
    pub(super) channel: VecDeque<(usize, Rc<str>)>,
    /// For each stream: the tab with its lock, and then those that wait.
    locks: Vec<VecDeque<usize>>,
    tabs_opened: usize,
    sabotage: Sabotage,
}

pub(super) struct Tab<M: Model> {
    pub(super) member: Member<M>,
    /// The agents in its address.
    pub(super) agents: Vec<String>,
    pub(super) is_frozen: bool,
    /// What the journal has yet to do for it, and what it has yet to be told.
    effects: VecDeque<Effect>,
    answers: VecDeque<Done>,
}

impl Transport for Vec<Rc<str>> {
    fn broadcast(&mut self, message: &str) {
        self.push(message.into());
    }
}

impl<M: Model + 'static> World<M> {
    pub(super) fn new(model: Rc<M>, terms: RoomConfig, dice: Rand32, sabotage: Sabotage) -> Self {
        let streams = terms.cast.len() + 2;
        let (journal, locks) = (vec![Vec::new(); streams], vec![VecDeque::new(); streams]);
        let (tabs, channel) = Default::default();
        World { model, terms, dice, now: 0, tabs, journal, channel, locks, tabs_opened: 0, sabotage }
    }

    pub(super) fn roll(&mut self, sides: usize) -> usize {
        self.dice.rand_range(0..sides as u32) as usize
    }

    pub(super) fn open(&mut self, agents: Vec<String>) {
        self.tabs_opened += 1;
        let id = self.tabs_opened;
        let mut member = Member::new(self.model.clone(), self.terms.clone(), format!("tab{id}"), self.now);
        member.context.logs.takes_duplicates = self.sabotage == Sabotage::NoDuplicateCheck;
        let (effects, answers) = Default::default();
        self.tabs.insert(id, Tab { member, agents: agents.clone(), is_frozen: false, effects, answers });
        self.give(id, Input::Time);
        agents.into_iter().for_each(|name| self.give(id, Input::Command(Command::Host(name))));
    }

    /// A transaction that it had begun may yet commit. Gives the agents in its address.
    pub(super) fn crash(&mut self, id: usize) -> Vec<String> {
        if self.roll(2) == 0 {
            self.do_chore(id);
        }
        (0..self.locks.len()).for_each(|stream| self.unlock(id, stream));
        self.channel.retain(|(to, _)| *to != id);
        self.tabs.remove(&id).unwrap().agents
    }

    pub(super) fn give(&mut self, id: usize, input: Input) {
        let mut sent = Vec::new();
        let effects = self.tabs.get_mut(&id).unwrap().member.handle(self.now, input, &mut sent);
        for text in sent {
            if let Ok(Packet { message: Message::Record(record), .. }) = wire::read(&text) {
                assert!(self.journal[record.stream].contains(&wire::write(&record)), "sent before it was committed");
            }
            self.channel.extend(self.tabs.keys().filter(|other| **other != id).map(|other| (*other, text.clone())));
        }
        for effect in effects {
            match effect {
                Effect::Lock { stream, steals } => self.lock(id, stream, steals),
                effect => self.tabs.get_mut(&id).unwrap().effects.push_back(effect),
            }
        }
    }

    pub(super) fn deliver(&mut self, to: usize, text: &str) {
        let Packet { from, message, .. } = wire::read(text).unwrap();
        self.give(to, Input::Heard { from, message });
    }

    /// The journal works on even for a frozen tab. Returns whether there was anything to do.
    pub(super) fn do_chore(&mut self, id: usize) -> bool {
        let done = match self.tabs.get_mut(&id).unwrap().effects.pop_front() {
            Some(Effect::Append { stream, number, record }) => {
                let is_kept = number == self.journal[stream].len() || self.sabotage == Sabotage::NoEpochCheck;
                self.journal[stream].extend(is_kept.then_some(record));
                Done::Written { stream, is_kept }
            }
            Some(Effect::Load(from)) => {
                Done::Loaded(self.journal.iter().zip(from).flat_map(|(log, from)| &log[from..]).cloned().collect())
            }
            Some(Effect::Survey) => {
                Done::Surveyed((0..self.locks.len()).filter(|it| !self.locks[*it].is_empty()).collect())
            }
            Some(Effect::Lock { .. }) | None => return false,
        };
        self.tell(id, done);
        true
    }

    /// Locks and the journal answer independently of each other, so any answer may come next.
    pub(super) fn take_answer(&mut self, id: usize) -> bool {
        let waiting = self.tabs[&id].answers.len();
        if waiting == 0 || self.tabs[&id].is_frozen {
            return false;
        }
        let is_about_a_lock = |done: &Done| matches!(done, Done::Locked(_) | Done::LockLost(_));
        let drawn = self.roll(waiting);
        let answers = &mut self.tabs.get_mut(&id).unwrap().answers;
        let first_of_kind = answers.iter().position(|done| is_about_a_lock(done) == is_about_a_lock(&answers[drawn]));
        let done = answers.remove(first_of_kind.unwrap()).unwrap();
        self.give(id, Input::Done(done));
        true
    }

    fn tell(&mut self, id: usize, done: Done) {
        self.tabs.get_mut(&id).unwrap().answers.push_back(done);
    }

    fn lock(&mut self, id: usize, stream: usize, steals: bool) {
        self.unlock(id, stream);
        if steals {
            self.locks[stream].pop_front().into_iter().for_each(|loser| self.tell(loser, Done::LockLost(stream)));
            self.locks[stream].push_front(id);
        } else {
            self.locks[stream].push_back(id);
        }
        if self.locks[stream][0] == id {
            self.tell(id, Done::Locked(stream));
        }
    }

    fn unlock(&mut self, id: usize, stream: usize) {
        let had_it = self.locks[stream].front() == Some(&id);
        self.locks[stream].retain(|other| *other != id);
        let is_outdated = |done: &Done| [Done::Locked(stream), Done::LockLost(stream)].contains(done);
        self.tabs.get_mut(&id).unwrap().answers.retain(|done| !is_outdated(done));
        if let Some(&next) = self.locks[stream].front().filter(|_| had_it) {
            self.tell(next, Done::Locked(stream));
        }
    }
}
