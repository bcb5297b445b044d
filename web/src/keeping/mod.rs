//! Opens what the address names, and keeps what the person does to it: edits in a draft, and the moment with the
//! history entry.

mod address;
mod drafts;
pub mod lessons;
mod storage;

use std::rc::Rc;

use api::room::Charter;
use api::view::Focus;
use api::{Choice, File, Moment, Options, Snapshot};
use share::{Draft, Example, read_link, write_link};

pub use self::address::{of_draft as address_of, site};
pub use self::drafts::{DraftStatus, Listing, Refusal};
use self::drafts::{Drafts, Store};
use self::storage::Browser;
pub use self::storage::unique_name;
use crate::coursework::Coursework;
use crate::embed::Embed;
use crate::intent::{Filing, Send};
use crate::playground::{Notice, Playground};
use crate::room::{Place, Room, browser};
use crate::{host, offline};

/// A new project runs at once, and shows the shape of a clause.
const SKELETON: &str = "% One clause for each role. Help has the syntax.
a(asker, A) :: hello => a(listener, B).
a(listener, B) :: hello <= a(asker, A).
";

/// What the page says about storage.
#[derive(Clone, Default, PartialEq)]
pub struct Shelf {
    /// The id of the draft on screen.
    pub open: Option<String>,
    /// As of the last time that the menu was opened.
    pub drafts: Rc<[Listing]>,
    pub refusal: Option<Refusal>,
}

pub struct Keeper {
    send: Send,
    drafts: Drafts,
    shelf: Shelf,
    /// The count of edits, the options and the moves, as they were last saved or opened.
    kept: (u32, Options, Vec<Choice>),
    /// None in an embed, which leaves the history to its host.
    entry: Option<address::Entry>,
    /// In an embed: the key, in session storage, of the id of the draft that this frame last saved.
    frame_key: Option<String>,
    /// What the address was last made to say, while the page is in a room.
    place: Option<Place>,
}

impl Keeper {
    pub fn new(send: Send) -> Keeper {
        let drafts = Drafts::new(Box::new(Browser::local()), storage::unique_name());
        Keeper {
            send,
            drafts,
            shelf: Shelf::default(),
            kept: Default::default(),
            entry: None,
            frame_key: None,
            place: None,
        }
    }

    pub fn shelf(&self) -> Shelf {
        Shelf { open: self.drafts.held().map(String::from), refusal: self.drafts.refusal(), ..self.shelf.clone() }
    }

    /// The project at an address, which stays unopened.
    pub fn peek(&self, fragment: &str) -> Option<Snapshot> {
        let draft = self.shelf.drafts.iter().find(|listing| address::of_draft(&listing.id) == fragment);
        match draft {
            Some(listing) => self.drafts.peek(&listing.id).map(|draft| draft.snapshot),
            None => read_link(fragment).ok(),
        }
    }

    pub fn is_denied(&self) -> bool {
        self.drafts.refusal() == Some(Refusal::Denied)
    }

    /// Whether closing the tab would lose an edit.
    pub fn has_unsaved_work(&self) -> bool {
        self.drafts.has_unsaved()
    }

    /// The address has changed. One that cannot be opened leaves everything as it was.
    pub fn arrive(&mut self, playground: &mut Playground) {
        let fragment = address::fragment();
        if lessons::is_address(&fragment) {
            lessons::fetch(fragment, self.send.clone());
        } else {
            self.open(linked(&fragment), playground);
        }
    }

    /// `linked` is the project that the address gives, unless it names a draft or a room.
    fn open(&mut self, linked: Result<Snapshot, Notice>, playground: &mut Playground) {
        let opened = match playground.embed.clone() {
            Some(embed) => self.open_embedded(&embed, linked, playground),
            None => self.open_address(linked, playground),
        };
        playground.fill();
        match opened {
            Ok(()) => self.kept = work_in(playground),
            // A run that played on could be taken for the link's.
            Err(notice) => (self.entry, playground.notice, playground.is_playing) = (None, Some(notice), false),
        }
    }

    fn open_address(&mut self, linked: Result<Snapshot, Notice>, playground: &mut Playground) -> Result<(), Notice> {
        let lesson = linked.as_ref().ok().filter(|_| lessons::is_address(&address::fragment()));
        if let Some(own) = lesson.and_then(lessons::address_of).filter(|own| *own != address::fragment()) {
            address::replace(&own);
        }
        let own_draft = lesson.and_then(lessons::draft_of);
        let (fragment, entry) = (address::fragment(), address::Entry::current());
        if let Some(place) = Place::read(&fragment) {
            playground.fill();
            return self.join(place, playground);
        }
        let mut draft = match (address::draft_in(&fragment), own_draft) {
            (Some(id), _) => self.drafts.open(id).map_err(Notice::BadDraft)?,
            (None, Some(id)) => {
                let left = self.drafts.peek(&id).map(|draft| draft.snapshot.moment);
                let lesson = linked?;
                self.resume(id, Snapshot { moment: left.unwrap_or(lesson.moment), ..lesson })
            }
            (None, None) => Draft { snapshot: linked.inspect(|_| self.drafts.release())?, ..Draft::default() },
        };
        let moment = &mut draft.snapshot.moment;
        // Following the link that is already open starts it again.
        match entry.moment().filter(|_| !self.entry.as_ref().is_some_and(|open| open.is(&entry))) {
            // A draft's own options and moves may be newer than this entry's.
            Some(left) if self.drafts.held().is_some() => {
                *moment = Moment { options: moment.options, choices: std::mem::take(&mut moment.choices), ..left };
            }
            Some(left) => *moment = left,
            None => {}
        }
        self.entry = Some(entry);
        playground.leave_room();
        playground.open(draft, None);
        Ok(())
    }

    /// The project comes from the room, unless this tab was editing it.
    fn join(&mut self, place: Place, playground: &mut Playground) -> Result<(), Notice> {
        if let Some(obstacle) = browser::obstacle(self.is_denied()) {
            return Err(Notice::Said(obstacle));
        }
        match place.draft.as_ref().and_then(|id| self.drafts.open(id).ok()) {
            Some(draft) => playground.open(draft, None),
            None => self.drafts.release(),
        }
        (self.entry, self.place) = (None, Some(place.clone()));
        playground.enter(Room::join(place, unique_name(), Focus::default().window));
        Ok(())
    }

    /// The page has opened a room, from which Back leads to what it had before.
    pub fn note_entering(&mut self) {
        address::push();
        (self.entry, self.place) = (None, None);
    }

    /// The room has a new interaction. If that replaces the text, a draft stays as it is.
    pub fn follow(&mut self, charter: Charter, is_own: bool, playground: &mut Playground) {
        if playground.begin_interaction(charter, is_own, self.drafts.held().is_some()) {
            self.drafts.release();
            self.kept = work_in(playground);
        }
    }

    /// The page has left its room, and the address must say what it has now.
    pub fn note_leaving(&mut self, playground: &mut Playground) {
        address::push();
        let snapshot = playground.snapshot();
        let lesson = lessons::address_of(&snapshot).filter(|_| !playground.project.has_left_originals());
        match lesson.map_or_else(|| write_link(&snapshot), Ok) {
            Ok(link) if self.drafts.held().is_none() => {
                address::replace(&link);
                self.entry = Some(address::Entry::current());
            }
            _ => self.save(playground),
        }
    }

    /// The same embed always has the same draft, so a reader who comes back finds their edits. A frame that had to save
    /// a copy goes back to that, for as long as its tab lasts.
    fn open_embedded(
        &mut self,
        embed: &Embed,
        linked: Result<Snapshot, Notice>,
        playground: &mut Playground,
    ) -> Result<(), Notice> {
        let mut snapshot = host::blocks().unwrap_or(linked)?;
        embed.direct(&mut snapshot.moment);
        let (originals, id) =
            (snapshot.files.clone(), host::draft_id(embed) + &lessons::draft_of(&snapshot).unwrap_or_default());
        let key = self.frame_key.insert(format!("colloquy.frame.{id}.{}", host::place_among_frames()));
        let id = Browser::session().get(key).unwrap_or(id);
        let draft = self.resume(id, snapshot);
        playground.open(draft, Some(originals));
        Ok(())
    }

    /// A project as it is now given, with the person's files if this draft has any. Otherwise their first edit makes it.
    fn resume(&mut self, id: String, snapshot: Snapshot) -> Draft {
        match self.drafts.open(&id) {
            Ok(Draft { snapshot: Snapshot { files, .. }, bin, .. }) => {
                Draft { snapshot: Snapshot { files, ..snapshot }, bin, ..Draft::default() }
            }
            Err(_) => {
                self.drafts.reserve(id);
                Draft { snapshot, ..Draft::default() }
            }
        }
    }

    /// Saves whatever has changed. Only an edit to its files makes a draft of an example or a link.
    pub fn keep(&mut self, playground: &mut Playground) {
        let work = work_in(playground);
        if work.0 != self.kept.0 || (work != self.kept && self.drafts.held().is_some()) {
            self.save(playground);
        }
        self.kept = work;
        if let Some(entry) = &mut self.entry {
            entry.remember(playground.moment());
        }
        let draft = self.drafts.held().map(String::from);
        let place = playground.room.as_ref().map(|room| Place { draft, ..room.place.clone() });
        if let Some(place) = place.filter(|place| Some(place) != self.place.as_ref()) {
            address::replace(&self.place.insert(place).fragment());
        }
    }

    fn save(&mut self, playground: &mut Playground) {
        let saved = self.drafts.save(Draft { edited: js_sys::Date::now() as u64, ..playground.draft() });
        if saved.is_copy {
            playground.notice = Some(Notice::Copied(saved.title.clone()));
        }
        playground.title = saved.title;
        if let Some(key) = &self.frame_key {
            // Without storage there is no draft to go back to.
            let _ = Browser::session().set(key, &saved.id);
        } else if playground.room.is_none() && address::fragment() != address::of_draft(&saved.id) {
            address::replace(&address::of_draft(&saved.id));
            self.entry = Some(address::Entry::current());
        }
    }

    /// Another tab has written to storage.
    pub fn check_storage(&mut self, playground: &mut Playground) {
        if self.drafts.has_lost_a_race() {
            self.save(playground);
        }
    }

    pub fn handle(&mut self, filing: Filing, playground: &mut Playground) {
        match filing {
            Filing::List => {}
            Filing::Reopen => self.arrive(playground),
            Filing::Start(snapshot) => self.start(*snapshot, playground),
            Filing::StartBlank => {
                let files = vec![File { name: "protocol.lcc".into(), text: SKELETON.into() }];
                self.start(Snapshot { title: "Untitled".into(), ..Snapshot::of_files(files) }, playground);
            }
            Filing::StartExercise => self.start(Coursework::begin(playground.project.files()), playground),
            Filing::TakeLesson(fragment, _) if fragment != address::fragment() => {}
            Filing::TakeLesson(_, lesson) => self.open(lesson.map(|it| *it).map_err(Notice::of), playground),
            Filing::Rename { id, title } => {
                if self.drafts.held() == Some(&id) {
                    playground.title.clone_from(&title);
                }
                self.drafts.rename(&id, title);
            }
            Filing::Delete(id) => self.delete(&id, playground),
            Filing::Undelete(id) => self.drafts.undelete(&id),
            Filing::TakeUpdate => self.take_update(playground),
        }
        self.shelf.drafts = self.drafts.list().into();
    }

    fn start(&mut self, snapshot: Snapshot, playground: &mut Playground) {
        self.drafts.release();
        playground.leave_room();
        playground.open(Draft { snapshot, ..Draft::default() }, None);
        address::push();
        self.save(playground);
        self.kept = work_in(playground);
    }

    fn delete(&mut self, id: &str, playground: &mut Playground) {
        self.drafts.delete(id);
        if self.drafts.held() == Some(id) {
            address::replace("");
            self.arrive(playground);
        }
    }

    /// A draft that storage has refused crosses the reload in the address.
    fn take_update(&mut self, playground: &Playground) {
        // A link would make a student of an exercise's author.
        let fits = playground.coursework.as_ref().is_none_or(|it| !it.exercise.is_being_written());
        let link = (fits && self.drafts.is_held_unsaved()).then(|| write_link(&playground.snapshot()).ok()).flatten();
        if link.is_some() {
            self.drafts.forget_held_unsaved();
        }
        offline::take_update(link);
    }
}

fn linked(fragment: &str) -> Result<Snapshot, Notice> {
    if fragment.is_empty() { Ok(Example::all()[0].snapshot()) } else { read_link(fragment).map_err(Notice::BadLink) }
}

fn work_in(playground: &Playground) -> (u32, Options, Vec<Choice>) {
    (playground.edit_count, playground.project.options, playground.choices().into())
}
