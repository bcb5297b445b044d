//! The person's drafts, in a store that other tabs also write to and that may refuse them. It does no other I/O.

use std::collections::BTreeMap;

use share::{Draft, Unreadable};

const PREFIX: &str = "colloquy.draft.";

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
}

pub struct Drafts {
    store: Box<dyn Store>,
    /// What the store has refused, with the revision that it had before. These last as long as the tab.
    unsaved: BTreeMap<String, Draft>,
    /// These too, so that any deletion can be undone.
    deleted: BTreeMap<String, Draft>,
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
            unsaved: BTreeMap::new(),
            deleted: BTreeMap::new(),
            held: None,
            reserved: None,
            tab,
            names_made: 0,
        }
    }

    pub fn held(&self) -> Option<&str> {
        self.held.as_ref().map(|held| held.id.as_str())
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
        if self.store.is_denied() { Some(Refusal::Denied) } else { self.has_unsaved().then_some(Refusal::Full) }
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
        let by_id: BTreeMap<_, _> = (self.deleted.iter().map(|(id, draft)| listing(id, draft, DraftStatus::Deleted)))
            .chain(stored.filter_map(|id| Some(listing(id, &self.read_stored(id).ok()?, DraftStatus::Saved))))
            .chain(self.unsaved.iter().map(|(id, draft)| listing(id, draft, DraftStatus::Unsaved)))
            .collect();
        let mut listings: Vec<_> = by_id.into_values().collect();
        listings.sort_by_key(|listing| std::cmp::Reverse(listing.edited));
        listings
    }

    /// The error is none if there is no such draft.
    pub fn open(&mut self, id: &str) -> Result<Draft, Option<Unreadable>> {
        let draft = self.read(id)?;
        self.reserved = None;
        let (base, stored) = (draft.revision.clone(), draft.revision.clone());
        self.held = Some(Held { id: id.into(), base, stored, has_last_word: false });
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
        held.has_last_word = self.write(&held.id, &draft);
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
        for (id, draft) in std::mem::take(&mut self.unsaved) {
            self.put(&id, draft);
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
        let id = reserved.unwrap_or_else(|| self.new_name());
        Held { id, base: String::new(), stored: String::new(), has_last_word: false }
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

#[cfg(test)]
mod tests {
    use std::cell::{Cell, RefCell};
    use std::rc::Rc;

    use api::File;
    use api::Snapshot;

    use super::*;

    #[derive(Default)]
    struct Memory {
        items: RefCell<BTreeMap<String, String>>,
        is_full: Cell<bool>,
    }

    impl Store for Rc<Memory> {
        fn is_denied(&self) -> bool {
            false
        }

        fn keys(&self) -> Vec<String> {
            self.items.borrow().keys().cloned().collect()
        }

        fn get(&self, key: &str) -> Option<String> {
            self.items.borrow().get(key).cloned()
        }

        fn set(&self, key: &str, value: &str) -> Result<(), Refusal> {
            if self.is_full.get() {
                return Err(Refusal::Full);
            }
            self.items.borrow_mut().insert(key.into(), value.into());
            Ok(())
        }

        fn remove(&self, key: &str) {
            self.items.borrow_mut().remove(key);
        }
    }

    fn draft(text: &str) -> Draft {
        let files = vec![File { name: "a.lcc".into(), text: text.into() }];
        Draft { snapshot: Snapshot { title: "Mine".into(), files, ..Snapshot::default() }, ..Draft::default() }
    }

    /// Two tabs that hold the same draft, which the first has saved.
    fn two_tabs() -> (Rc<Memory>, Drafts, Drafts) {
        let memory = Rc::<Memory>::default();
        let [mut first, mut second] = ["a", "b"].map(|tab| Drafts::new(Box::new(memory.clone()), tab.into()));
        second.open(&first.save(draft("start")).id).unwrap();
        (memory, first, second)
    }

    /// What a new tab would find.
    fn stored(memory: &Rc<Memory>) -> Vec<String> {
        let reader = Drafts::new(Box::new(memory.clone()), "c".into());
        let describe = |listing: Listing| {
            format!("{}: {}", listing.title, reader.read(&listing.id).unwrap().snapshot.files[0].text)
        };
        let mut found: Vec<_> = reader.list().into_iter().map(describe).collect();
        found.sort();
        found
    }

    #[test]
    fn a_tab_that_is_behind_saves_a_copy() {
        let (memory, mut first, mut second) = two_tabs();
        assert!(!second.save(draft("second")).is_copy);
        assert!(!first.has_lost_a_race());
        assert!(first.save(draft("first")).is_copy);
        assert!(!first.save(draft("first again")).is_copy);
        assert_eq!(stored(&memory), ["Mine (2): first again", "Mine: second"]);
    }

    #[test]
    fn the_loser_of_a_race_notices() {
        let (memory, mut first, mut second) = two_tabs();
        let before = memory.items.borrow().clone();
        first.save(draft("first"));
        memory.items.replace(before);
        second.save(draft("second"));
        assert_eq!((first.has_lost_a_race(), second.has_lost_a_race()), (true, false));
        first.save(draft("first"));
        assert_eq!(stored(&memory), ["Mine (2): first", "Mine: second"]);
    }

    #[test]
    fn a_rename_or_a_deletion_elsewhere_loses_no_edit() {
        let (memory, mut first, mut second) = two_tabs();
        let id = first.held().unwrap().to_owned();
        second.rename(&id, "Renamed".into());
        first.save(draft("one"));
        assert_eq!(stored(&memory), ["Renamed: one"]);
        second.delete(&id);
        first.save(draft("two"));
        assert_eq!(stored(&memory), ["Mine: two"]);
    }

    #[test]
    fn what_a_full_store_refused_is_saved_once_there_is_room() {
        let (memory, mut first, _) = two_tabs();
        memory.is_full.set(true);
        let id = first.save(draft("refused")).id;
        first.release();
        assert_eq!((first.refusal(), stored(&memory)), (Some(Refusal::Full), vec!["Mine: start".into()]));
        assert_eq!(first.open(&id).unwrap().snapshot.files[0].text, "refused");
        memory.is_full.set(false);
        first.delete("another");
        assert_eq!((first.refusal(), stored(&memory)), (None, vec!["Mine: refused".into()]));
    }

    #[test]
    fn a_draft_from_a_newer_release_is_never_saved_over() {
        let (memory, mut first, _) = two_tabs();
        let (key, newer) = (memory.keys().remove(0), r#"{"version": 2, "content": []}"#);
        memory.set(&key, newer).unwrap();
        assert!(first.save(draft("mine")).is_copy);
        assert_eq!(memory.get(&key).as_deref(), Some(newer));
    }
}
