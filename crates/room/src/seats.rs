//! The streams that this tab writes, or is waiting to.
//!
//! A lock keeps tabs from fighting over a stream. Only the journal keeps two from both writing it.

use std::collections::BTreeMap;
use std::rc::Rc;

use api::browser::Effect;

use crate::logs::Logs;
use crate::wire;
use crate::wire::{Record, RecordItem};

#[derive(Default)]
pub(crate) struct Seats {
    seats: BTreeMap<usize, Seat>,
    is_loading: bool,
    wants_load: bool,
    pub(crate) effects: Vec<Effect>,
}

struct Seat {
    tenure: Tenure,
    /// The one record that is on its way to the journal. It may be from an earlier tenure.
    unwritten: Option<Rc<Record>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tenure {
    Queued,
    Locked,
    Claiming,
    /// It waits for a load that starts after its claim was answered, and so has all that the last owner knew.
    Reading {
        epoch: Option<u32>,
        has_begun: bool,
    },
    Held {
        epoch: u32,
    },
}

impl Seats {
    pub(crate) fn request(&mut self, stream: usize, steals: bool) {
        match self.seats.get(&stream) {
            Some(seat) if seat.tenure != Tenure::Queued || !steals => return,
            Some(_) => {}
            None => drop(self.seats.insert(stream, Seat { tenure: Tenure::Queued, unwritten: None })),
        }
        self.effects.push(Effect::Lock { stream, steals });
    }

    pub(crate) fn locked(&mut self, stream: usize) {
        self.seats.entry(stream).and_modify(|seat| seat.tenure = Tenure::Locked);
    }

    /// The tab stops writing, and goes to the back of the queue.
    pub(crate) fn lose(&mut self, stream: usize) {
        if let Some(seat) = self.seats.get_mut(&stream) {
            seat.tenure = Tenure::Queued;
            self.effects.push(Effect::Lock { stream, steals: false });
        }
    }

    /// Notes another tab's epoch, or this one's.
    pub(crate) fn see(&mut self, record: &Record) {
        if let Some(Tenure::Held { epoch } | Tenure::Reading { epoch: Some(epoch), .. }) = self.tenure(record.stream)
            && record.epoch > epoch
        {
            self.lose(record.stream);
        }
    }

    /// Gives the record, if the journal kept it.
    pub(crate) fn written(&mut self, stream: usize, is_kept: bool) -> Option<Rc<Record>> {
        let seat = self.seats.get_mut(&stream)?;
        let record = seat.unwritten.take()?;
        match seat.tenure {
            Tenure::Claiming => {
                seat.tenure = Tenure::Reading { epoch: is_kept.then_some(record.epoch), has_begun: false };
                self.wants_load = true;
            }
            Tenure::Held { .. } if !is_kept => self.lose(stream),
            _ => {}
        }
        is_kept.then_some(record)
    }

    pub(crate) fn ask_for_load(&mut self) {
        self.wants_load = true;
    }

    /// Gives the streams that the tab may now write.
    pub(crate) fn loaded(&mut self, logs: &Logs) -> Vec<usize> {
        self.is_loading = false;
        let mut gained = Vec::new();
        for (stream, seat) in &mut self.seats {
            match seat.tenure {
                Tenure::Reading { epoch: Some(epoch), has_begun: true } if epoch == logs.epoch(*stream) => {
                    seat.tenure = Tenure::Held { epoch };
                    gained.push(*stream);
                }
                Tenure::Reading { has_begun: true, .. } => seat.tenure = Tenure::Locked,
                _ => {}
            }
        }
        gained
    }

    /// Starts each claim and load that is due.
    pub(crate) fn tend(&mut self, logs: &Logs) {
        let begins_load = !self.is_loading && std::mem::take(&mut self.wants_load);
        if begins_load {
            self.is_loading = true;
            self.effects.push(Effect::Load(logs.holds()));
        }
        for (&stream, seat) in &mut self.seats {
            match &mut seat.tenure {
                Tenure::Reading { has_begun, .. } => *has_begun |= begins_load,
                Tenure::Locked if seat.unwritten.is_none() => {
                    seat.tenure = Tenure::Claiming;
                    self.effects.push(seat.append(stream, logs.epoch(stream).saturating_add(1), Vec::new(), logs));
                }
                _ => {}
            }
        }
    }

    /// The stream must be [free](Self::is_free).
    pub(crate) fn append(&mut self, stream: usize, deeds: Vec<RecordItem>, logs: &Logs) {
        if let Some(seat @ &mut Seat { tenure: Tenure::Held { epoch }, .. }) = self.seats.get_mut(&stream) {
            self.effects.push(seat.append(stream, epoch, deeds, logs));
        }
    }

    fn tenure(&self, stream: usize) -> Option<Tenure> {
        self.seats.get(&stream).map(|seat| seat.tenure)
    }

    pub(crate) fn is_held(&self, stream: usize) -> bool {
        matches!(self.tenure(stream), Some(Tenure::Held { .. }))
    }

    /// Whether it is held, and all that was written to it has been answered.
    pub(crate) fn is_free(&self, stream: usize) -> bool {
        self.is_held(stream) && self.seats[&stream].unwritten.is_none()
    }

    /// Whether this tab has the lock.
    pub(crate) fn is_here(&self, stream: usize) -> bool {
        self.tenure(stream).is_some_and(|tenure| tenure != Tenure::Queued)
    }

    pub(crate) fn here(&self) -> Vec<usize> {
        self.seats.keys().copied().filter(|stream| self.is_here(*stream)).collect()
    }
}

impl Seat {
    fn append(&mut self, stream: usize, epoch: u32, deeds: Vec<RecordItem>, logs: &Logs) -> Effect {
        let number = logs.length(stream);
        let record = self.unwritten.insert(Rc::new(Record { stream, number, epoch, deeds }));
        Effect::Append { stream, number, record: wire::write(record) }
    }
}
