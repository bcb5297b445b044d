//! The records that this tab holds: of each stream, all from the first up to some number.

use std::cmp::Ordering;
use std::rc::Rc;

use crate::wire::Record;

/// So that a tab which is far behind gets its answer in pieces.
const MOST_RESENT: usize = 256;

pub(crate) struct Logs {
    streams: Vec<Vec<Rc<Record>>>,
    /// Shows that the simulation can fail.
    #[cfg(test)]
    pub(crate) takes_duplicates: bool,
}

pub(crate) enum Arrival {
    Next,
    /// Something before it is missing.
    Early,
    Unwanted,
}

impl Logs {
    pub(crate) fn new(streams: usize) -> Logs {
        Logs {
            streams: vec![Vec::new(); streams],
            #[cfg(test)]
            takes_duplicates: false,
        }
    }

    pub(crate) fn accept(&mut self, record: &Rc<Record>) -> Arrival {
        let Some(log) = self.streams.get_mut(record.stream) else { return Arrival::Unwanted };
        match record.number.cmp(&log.len()) {
            #[cfg(test)]
            Ordering::Less if self.takes_duplicates => Arrival::Next,
            Ordering::Less => Arrival::Unwanted,
            Ordering::Greater => Arrival::Early,
            Ordering::Equal => {
                log.push(record.clone());
                Arrival::Next
            }
        }
    }

    pub(crate) fn length(&self, stream: usize) -> usize {
        self.streams[stream].len()
    }

    /// 0 until the stream has had an owner.
    pub(crate) fn epoch(&self, stream: usize) -> u32 {
        self.streams[stream].last().map_or(0, |record| record.epoch)
    }

    pub(crate) fn holds(&self) -> Vec<usize> {
        self.streams.iter().map(Vec::len).collect()
    }

    pub(crate) fn is_behind(&self, holds: &[usize]) -> bool {
        self.streams.iter().zip(holds).any(|(log, length)| log.len() < *length)
    }

    pub(crate) fn beyond(&self, holds: &[usize]) -> Vec<Rc<Record>> {
        let missed = self.streams.iter().zip(holds).flat_map(|(log, length)| log.get(*length..).unwrap_or_default());
        missed.take(MOST_RESENT).cloned().collect()
    }
}
