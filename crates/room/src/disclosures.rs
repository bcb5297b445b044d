//! Whose players have chosen to see more than their agents could know.
//!
//! Any tab may add to this stream, since a seat need hold no lock. One whose number is taken reads on, and tries again.

use std::collections::BTreeSet;
use std::rc::Rc;

use api::browser::Effect;

use crate::wire::{self, Record, RecordItem};

#[derive(Default)]
pub(crate) struct Disclosures {
    /// Those that the journal has.
    pub(crate) known: BTreeSet<usize>,
    /// This tab's own, until the journal has them.
    pub(crate) wanted: BTreeSet<usize>,
    unwritten: Option<Rc<Record>>,
    /// The numbers below this are taken, though their records may not have been read yet.
    taken: usize,
}

impl Disclosures {
    pub(crate) fn absorb(&mut self, record: &Record) {
        for item in &record.deeds {
            if let RecordItem::Looked(agent) = item {
                self.known.insert(*agent);
            }
        }
    }

    /// The write that is due, if one is. `number` is how many of the stream's records the tab holds.
    pub(crate) fn tend(&mut self, stream: usize, number: usize) -> Option<Effect> {
        self.wanted.retain(|agent| !self.known.contains(agent));
        if self.wanted.is_empty() || self.unwritten.is_some() || number < self.taken {
            return None;
        }
        let deeds = self.wanted.iter().copied().map(RecordItem::Looked).collect();
        let record = self.unwritten.insert(Rc::new(Record { stream, number, epoch: 0, deeds }));
        Some(Effect::Append { stream, number, record: wire::write(record) })
    }

    /// Gives the record, if the journal kept it.
    pub(crate) fn written(&mut self, is_kept: bool) -> Option<Rc<Record>> {
        let record = self.unwritten.take()?;
        self.taken = record.number + 1;
        is_kept.then_some(record)
    }
}
