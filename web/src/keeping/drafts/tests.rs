use std::cell::{Cell, RefCell};
use std::rc::Rc;

use api::File;
use api::Snapshot;

use super::*;
use std::collections::BTreeMap;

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
    let describe =
        |listing: Listing| format!("{}: {}", listing.title, reader.read(&listing.id).unwrap().snapshot.files[0].text);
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

#[test]
fn a_tab_whose_draft_is_deleted_keeps_it_and_says_so() {
    let (memory, mut first, mut second) = two_tabs();
    let id = first.held().unwrap().to_owned();
    second.delete(&id);
    first.review(draft("start"));
    first.delete("another");
    assert_eq!((first.refusal(), first.has_unsaved(), stored(&memory)), (Some(Refusal::Deleted), true, vec![]));
    second.undelete(&id);
    first.review(draft("start"));
    assert_eq!((first.refusal(), first.has_unsaved()), (None, false));
}

#[test]
fn a_tab_that_has_caught_up_saves_no_copy_and_starts_no_race() {
    let (memory, mut first, mut second) = two_tabs();
    first.save(draft("first"));
    assert_eq!(second.catch_up().unwrap().snapshot.files[0].text, "first");
    assert!(!second.save(draft("second")).is_copy && !first.has_lost_a_race());
    first.review(draft("first"));
    assert_eq!((first.is_overtaken(), stored(&memory)), (true, vec!["Mine: second".into()]));
}

#[test]
fn of_two_versions_the_later_opens_and_the_other_can_be_recovered() {
    let (_, mut first, _) = two_tabs();
    let id = first.held().unwrap().to_owned();
    for (text, edited) in [("later", 9), ("earlier", 5), ("later", 9)] {
        first.take_in(&id, Draft { edited, ..draft(text) });
    }
    let Draft { snapshot, bin, .. } = first.peek(&id).unwrap();
    assert_eq!(Vec::from_iter(snapshot.files.iter().chain(&bin).map(|it| &it.text)), ["later", "start", "earlier"]);
}
