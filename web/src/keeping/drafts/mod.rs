//! The person's drafts, in a store that other tabs also write to and that may refuse them. It does no other I/O.

#[cfg(test)]
mod tests;

use api::order;
use rustc_hash::{FxHashMap, FxHashSet};
use share::{Draft, Unreadable};

pub const PREFIX: &str = "colloquy.draft.";

pub trait Store {
    fn is_denied(&self) -> bool;
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    fn set(&self, key: &str, value: &str) -> Result<(), Refusal>;
    fn remove(&self, key: &str);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Denied,
    Full,
    /// Another tab has deleted the draft on screen.
    Deleted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub id: String,
    pub title: String,
    pub edited: u64,
    pub status: DraftStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DraftStatus {
    Saved,
    Unsaved,
    Deleted,
}

pub struct Saved {
    pub id: String,
    pub title: String,
    /// Whether another tab had changed the draft, so that this went to a new one.
    pub is_copy: bool,
}

/// The draft on screen.
struct Held {
    id: String,
    /// The revision that was opened.
    base: String,
    /// The latest revision that this tab knows the store to have had.
    stored: String,
    /// Whether this tab has saved, and has seen no other tab carry on from there.
    has_last_word: bool,
    /// Whether the store now has another tab's version.
    is_overtaken: bool,
}

impl Held {
    fn new(id: String, revision: &str) -> Held {
        Held { id, base: revision.into(), stored: revision.into(), has_last_word: false, is_overtaken: false }
    }
}

pub struct Drafts {
    store: Box<dyn Store>,
    /// What the store has refused, with the revision that it had before. These last as long as the tab.
    unsaved: FxHashMap<String, Draft>,
    /// These too, so that any deletion can be undone.
    deleted: FxHashMap<String, Draft>,
    /// Those of the unsaved that another tab has deleted. They are stored again only if the person wants that.
    dropped: FxHashSet<String>,
    held: Option<Held>,
    /// The id for the next new draft.
    reserved: Option<String>,
    tab: String,
    names_made: u32,
}

impl Drafts {
    /// `tab` is a name that no other tab has.
    pub fn new(store: Box<dyn Store>, tab: String) -> Drafts {
        Drafts {
            store,
            unsaved: FxHashMap::default(),
            deleted: FxHashMap::default(),
            dropped: FxHashSet::default(),
            held: None,
            reserved: None,
            tab,
            names_made: 0,
        }
    }

    pub fn held(&self) -> Option<&str> {
        self.held.as_ref().map(|held| held.id.as_str())
    }

    /// The id under which the next save goes, if that is settled.
    pub fn target(&self) -> Option<&str> {
        self.held().or(self.reserved.as_deref())
    }

    pub fn is_overtaken(&self) -> bool {
        self.held.as_ref().is_some_and(|held| held.is_overtaken)
    }

    pub fn has_unsaved(&self) -> bool {
        !self.unsaved.is_empty()
    }

    pub fn is_held_unsaved(&self) -> bool {
        self.held().is_some_and(|id| self.unsaved.contains_key(id))
    }

    pub fn forget_held_unsaved(&mut self) {
        self.held.take().map(|held| self.unsaved.remove(&held.id));
    }

    pub fn refusal(&self) -> Option<Refusal> {
        match () {
            () if self.store.is_denied() => Some(Refusal::Denied),
            () if self.held().is_some_and(|id| self.dropped.contains(id)) => Some(Refusal::Deleted),
            () => self.unsaved.keys().any(|id| !self.dropped.contains(id)).then_some(Refusal::Full),
        }
    }

    /// The latest first. A draft that cannot be read is left in the store, for the release that can.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |id: &str, draft: &Draft, status| {
            (
                id.to_owned(),
                Listing { id: id.into(), title: draft.snapshot.title.clone(), edited: draft.edited, status },
            )
        };
        let keys = self.store.keys();
        let stored = keys.iter().filter_map(|key| key.strip_prefix(PREFIX));
        // Of those with one id, the last counts.
        let by_id: FxHashMap<_, _> = (self.deleted.iter().map(|(id, draft)| listing(id, draft, DraftStatus::Deleted)))
            .chain(stored.filter_map(|id| Some(listing(id, &self.read_stored(id).ok()?, DraftStatus::Saved))))
            .chain(self.unsaved.iter().map(|(id, draft)| listing(id, draft, DraftStatus::Unsaved)))
            .collect();
        let mut listings: Vec<_> = by_id.into_values().collect();
        order::sort_by(&mut listings, |one, other| (other.edited, &one.id).cmp(&(one.edited, &other.id)));
        listings
    }

    /// The error is none if there is no such draft.
    pub fn open(&mut self, id: &str) -> Result<Draft, Option<Unreadable>> {
        let draft = self.read(id)?;
        (self.held, self.reserved) = (Some(Held::new(id.into(), &draft.revision)), None);
        Ok(draft)
    }

    pub fn peek(&self, id: &str) -> Option<Draft> {
        self.read(id).ok()
    }

    /// The next save makes a new draft.
    pub fn release(&mut self) {
        (self.held, self.reserved) = (None, None);
    }

    /// The next save makes a new draft, with this id unless that has been taken.
    pub fn reserve(&mut self, id: String) {
        (self.held, self.reserved) = (None, Some(id));
    }

    /// Saves over the held draft only if no other tab has saved it since this one did.
    pub fn save(&mut self, mut draft: Draft) -> Saved {
        let current = self.held().map(|id| self.read_stored(id));
        let (mut held, is_copy) = match (self.held.take(), current) {
            (Some(held), Some(Err(None))) => (held, false),
            (Some(held), Some(Ok(current))) if current.revision == held.stored => {
                if !self.unsaved.contains_key(&held.id) {
                    draft.snapshot.title = current.snapshot.title;
                }
                (held, false)
            }
            (old, _) => {
                old.as_ref().map(|old| self.unsaved.remove(&old.id));
                draft.snapshot.title = self.free_title(&draft);
                (self.new_held(), old.is_some())
            }
        };
        (draft.revision, draft.base) = (self.new_name(), held.base.clone());
        let saved = Saved { id: held.id.clone(), title: draft.snapshot.title.clone(), is_copy };
        (held.has_last_word, held.is_overtaken) = (self.write(&held.id, &draft), false);
        if held.has_last_word {
            held.stored = draft.revision;
        } else {
            self.unsaved.insert(held.id.clone(), Draft { revision: held.stored.clone(), ..draft });
        }
        self.held = Some(held);
        saved
    }

    /// Whether another tab has saved over this one's work without having seen it. Storage has no lock, so two tabs
    /// that save in the same instant both pass the test in `save`.
    pub fn has_lost_a_race(&mut self) -> bool {
        let Some(mut held) = self.held.take_if(|held| held.has_last_word) else { return false };
        let rival = self.read_stored(&held.id).ok().filter(|current| current.revision != held.stored);
        held.has_last_word = rival.is_none();
        let has_lost = rival.is_some_and(|rival| rival.base != held.stored);
        self.held = Some(held);
        has_lost
    }

    /// The version that another tab has saved under this one's id. The next save then goes over it, and makes no copy.
    pub fn catch_up(&mut self) -> Option<Draft> {
        let (id, known) = (self.target()?.to_owned(), self.held.as_ref().map(|held| &held.stored));
        let current = self.read_stored(&id).ok().filter(|current| Some(&current.revision) != known)?;
        self.unsaved.remove(&id);
        self.dropped.remove(&id);
        (self.held, self.reserved) = (Some(Held::new(id, &current.revision)), None);
        Some(current)
    }

    /// Finds what has become of the held draft. If another tab has deleted it, this one keeps what is on screen.
    pub fn review(&mut self, on_screen: Draft) {
        let Some(mut held) = self.held.take() else { return };
        let current = self.read_stored(&held.id).map(|current| current.revision);
        held.is_overtaken = current != Err(None) && current.as_ref() != Ok(&held.stored);
        if current == Err(None) && !self.unsaved.contains_key(&held.id) {
            self.unsaved.insert(held.id.clone(), Draft { revision: held.stored.clone(), ..on_screen });
            self.dropped.insert(held.id.clone());
        } else if current.as_ref() == Ok(&held.stored) && self.dropped.remove(&held.id) {
            self.unsaved.remove(&held.id);
        }
        self.held = Some(held);
    }

    /// Adds a draft from elsewhere. If one of that id is here, the later version opens and the other can be recovered.
    pub fn take_in(&mut self, id: &str, draft: Draft) {
        let (id, merged) = match self.read(id) {
            Ok(own) => match own.clone().merge(draft) {
                merged if merged == own => return,
                merged => (id.into(), merged),
            },
            Err(None) => (id.into(), draft),
            Err(Some(_)) => (self.new_name(), draft),
        };
        // A tab that holds the draft must find that it has been carried on from its own version.
        let base = self.read_stored(&id).map(|own| own.revision).unwrap_or_default();
        let merged = Draft { revision: self.new_name(), base: base.clone(), ..merged };
        if !self.write(&id, &merged) {
            self.unsaved.insert(id, Draft { revision: base, ..merged });
        }
    }

    /// Moves a draft to another id. It stays where it is too, unless the store has taken it.
    pub fn rehouse(&mut self, from: &str, to: &str) {
        if let Ok(draft) = self.read_stored(from) {
            self.take_in(to, draft);
            if !self.unsaved.contains_key(to) {
                self.store.remove(&format!("{PREFIX}{from}"));
            }
        }
    }

    pub fn rename(&mut self, id: &str, title: String) {
        if let Ok(mut draft) = self.read(id) {
            draft.snapshot.title = title;
            self.put(id, draft);
        }
    }

    pub fn delete(&mut self, id: &str) {
        self.deleted.extend(self.read(id).ok().map(|draft| (id.into(), draft)));
        self.unsaved.remove(id);
        self.store.remove(&format!("{PREFIX}{id}"));
        // There may now be room for what was refused.
        for (id, draft) in self.unsaved.clone() {
            if !self.dropped.contains(&id) {
                self.put(&id, draft);
            }
        }
    }

    pub fn undelete(&mut self, id: &str) {
        if let Some(draft) = self.deleted.remove(id) {
            self.put(id, draft);
        }
    }

    /// Stores a draft under the revision that it has, unless the store has another.
    fn put(&mut self, id: &str, draft: Draft) {
        let is_free =
            self.read_stored(id).map_or_else(|why| why.is_none(), |current| current.revision == draft.revision);
        if !(is_free && self.write(id, &draft)) {
            self.unsaved.insert(id.into(), draft);
        }
    }

    fn write(&mut self, id: &str, draft: &Draft) -> bool {
        self.unsaved.remove(id);
        self.dropped.remove(id);
        self.store.set(&format!("{PREFIX}{id}"), &draft.to_json()).is_ok()
    }

    fn read(&self, id: &str) -> Result<Draft, Option<Unreadable>> {
        self.unsaved.get(id).cloned().map_or_else(|| self.read_stored(id), Ok)
    }

    fn read_stored(&self, id: &str) -> Result<Draft, Option<Unreadable>> {
        Draft::from_json(&self.store.get(&format!("{PREFIX}{id}")).ok_or(None)?).map_err(Some)
    }

    fn new_held(&mut self) -> Held {
        let reserved = self.reserved.take().filter(|id| self.read(id) == Err(None));
        Held::new(reserved.unwrap_or_else(|| self.new_name()), "")
    }

    fn new_name(&mut self) -> String {
        self.names_made += 1;
        format!("{}n{}", self.tab, self.names_made)
    }

    fn free_title(&self, draft: &Draft) -> String {
        let (taken, wanted) = (self.list(), &draft.snapshot.title);
        let numbered = (2..).map(|number| format!("{wanted} ({number})"));
        let mut titles = [wanted.clone()].into_iter().chain(numbered);
        titles.find(|title| taken.iter().all(|listing| listing.title != *title)).unwrap_or_default()
    }
}
