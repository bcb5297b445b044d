//! A browser in which nothing goes wrong, for the tabs of a room.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use api::browser::{BrowserEvent, BrowserTask, Done, Effect};
use room::Transport;
use session::tab::Tab;

/// Each message with the tab that sent it.
type Air = Rc<RefCell<Vec<(usize, String)>>>;

pub(crate) struct Channel(usize, Air);

impl Transport for Channel {
    fn broadcast(&mut self, message: &str) {
        self.1.borrow_mut().push((self.0, message.into()));
    }
}

#[derive(Default)]
pub(crate) struct Browser {
    pub(crate) tabs: Vec<Tab<Channel>>,
    pub(crate) air: Air,
    pub(crate) locks: BTreeSet<usize>,
    pub(crate) now: u64,
    pub(crate) charter: Option<(u32, String)>,
    pub(crate) journal: BTreeMap<usize, Vec<String>>,
}

impl Browser {
    pub(crate) fn open_tab(&mut self, id: &str, agents: impl IntoIterator<Item = String>) {
        let channel = Channel(self.tabs.len(), self.air.clone());
        self.tabs.push(Tab::new("room".into(), id.into(), agents.into_iter().collect(), channel, self.now));
    }

    /// Delivers what is in the air, and does what each tab has asked for.
    pub(crate) fn pass(&mut self, milliseconds: u64) {
        self.now += milliseconds;
        let heard = self.air.take();
        for number in 0..self.tabs.len() {
            let others = heard.iter().filter(|(from, _)| *from != number);
            let mut events: Vec<_> = others.map(|(_, text)| BrowserEvent::Heard(text.clone())).collect();
            events.extend(std::mem::take(&mut self.tabs[number].tasks).into_iter().filter_map(|it| self.carry_out(it)));
            events.extend((self.tabs[number].deadline() <= self.now).then_some(BrowserEvent::Time));
            events.into_iter().for_each(|event| self.tabs[number].note(self.now, event));
        }
    }

    fn carry_out(&mut self, task: BrowserTask) -> Option<BrowserEvent> {
        let done = match task {
            BrowserTask::Found { interaction, charter } => {
                self.charter = Some((interaction, charter));
                return Some(BrowserEvent::Founded(true));
            }
            BrowserTask::Recall(()) => return Some(BrowserEvent::Recalled(self.charter.clone())),
            BrowserTask::Enter(_) => return None,
            BrowserTask::Effect(Effect::Append { stream, number, record }) => {
                let log = self.journal.entry(stream).or_default();
                let is_kept = number == log.len();
                log.extend(is_kept.then_some(record));
                Done::Written { stream, is_kept }
            }
            BrowserTask::Effect(Effect::Load(from)) => {
                let logs = from.iter().enumerate().filter_map(|(stream, from)| self.journal.get(&stream)?.get(*from..));
                Done::Loaded(logs.flatten().cloned().collect())
            }
            BrowserTask::Effect(Effect::Lock { stream, .. }) => {
                self.locks.insert(stream).then_some(Done::Locked(stream))?
            }
            BrowserTask::Effect(Effect::Survey) => Done::Surveyed(self.locks.iter().copied().collect()),
        };
        Some(BrowserEvent::Done(1, done))
    }
}
