//! A map that remembers the order in which its keys first came. Its copies share their structure.

use std::rc::Rc;

use rpds::RedBlackTreeMap;

#[derive(Clone)]
pub(crate) struct Ledger<T> {
    entries: RedBlackTreeMap<Rc<str>, (usize, T)>,
    arrivals: usize,
}

impl<T> Default for Ledger<T> {
    fn default() -> Self {
        Ledger { entries: RedBlackTreeMap::new(), arrivals: 0 }
    }
}

impl<T> Ledger<T> {
    pub(crate) fn len(&self) -> usize {
        self.entries.size()
    }

    pub(crate) fn get(&self, key: &str) -> Option<&T> {
        self.entries.get(key).map(|(_, value)| value)
    }

    /// How many keys came before this one.
    pub(crate) fn rank(&self, key: &str) -> Option<usize> {
        self.entries.get(key).map(|(rank, _)| *rank)
    }

    pub(crate) fn set(&mut self, key: Rc<str>, value: T) {
        let rank = self.rank(&key).unwrap_or(self.arrivals);
        self.arrivals = self.arrivals.max(rank + 1);
        self.entries.insert_mut(key, (rank, value));
    }

    pub(crate) fn keep_first(&mut self, key: Rc<str>, value: T) {
        if !self.entries.contains_key(&key) {
            self.set(key, value);
        }
    }

    pub(crate) fn remove(&mut self, key: &str) {
        self.entries.remove_mut(key);
    }

    pub(crate) fn by_key(&self) -> impl Iterator<Item = (&Rc<str>, &T)> {
        self.entries.iter().map(|(key, (_, value))| (key, value))
    }

    pub(crate) fn in_order(&self) -> impl Iterator<Item = (&Rc<str>, &T)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_unstable_by_key(|(_, (rank, _))| *rank);
        entries.into_iter().map(|(key, (_, value))| (key, value))
    }

    /// The entries, in order, that `other` does not share. It is quick, since copies of a ledger share most of theirs.
    pub(crate) fn apart_from(&self, other: &Ledger<T>) -> Vec<(&Rc<str>, &T)> {
        let mut theirs = other.entries.iter().peekable();
        let mut is_shared = |key: &Rc<str>, entry: &(usize, T)| {
            while let Some((_, twin)) =
                theirs.next_if(|(their_key, twin)| std::ptr::eq(*twin, entry) || *their_key <= key)
            {
                if std::ptr::eq(twin, entry) {
                    return true;
                }
            }
            false
        };
        let mut own: Vec<_> = self.entries.iter().filter(|(key, entry)| !is_shared(key, entry)).collect();
        own.sort_unstable_by_key(|(_, (rank, _))| *rank);
        own.into_iter().map(|(key, (_, value))| (key, value)).collect()
    }

    pub(crate) fn has_keys_of(&self, other: &Ledger<T>) -> bool {
        self.entries.keys().eq(other.entries.keys())
    }
}
