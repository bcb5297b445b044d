//! One tab of a room. It follows the room from one interaction to the next, and shows the run of each.

mod part;
mod view;

use room::Input;
use room::wire::{self, Message, Packet, Unreadable};
pub use room::{Agreement, Chore, Command, Done, Method, Pace, Standing, Transport};
use serde::{Deserialize, Serialize};

use self::part::Part;
pub use self::view::{Attendee, Numberer, Opened, RoomView};
use crate::share::Snapshot;
use crate::view::Focus;
use crate::{Choice, Problem, check};

/// A new tab may load before the one that opened it has written the charter.
const PATIENCE_MS: u64 = 5_000;
const RECALL_EVERY_MS: u64 = 1_000;

/// What an interaction runs, and how. The journal keeps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Charter {
    /// Of its moment, only the options count.
    pub project: Snapshot,
    pub method: Method,
    pub pace: Pace,
    /// Those who start out played by a person.
    pub people: Vec<String>,
    /// The agents that are meant to share a tab.
    pub groups: Vec<Vec<String>>,
}

/// What the page says.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ask {
    /// Starts a new interaction, unless the project has errors.
    Found(Box<Charter>),
    Command(Command),
    Look(Focus),
    Choices,
    Envelope(usize),
}

/// What the page is told, apart from views.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum News {
    Began { charter: Box<Charter>, is_own: bool },
    Choices(Vec<Choice>),
    Envelope(Box<Opened>),
    Trouble(Trouble),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    NoSuchRoom,
    OtherVersion,
    NoJournal,
}

/// What the browser must do.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Task {
    /// Adds a charter, unless its number is taken, and deletes the room's earlier interactions.
    Found { interaction: u32, charter: String },
    /// Reads the latest charter.
    Recall(()),
    /// Gives up every lock. Later chores are this interaction's.
    Enter(u32),
    #[serde(untagged)]
    Chore(Chore),
}

/// What has happened in the browser.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Happening {
    Heard(String),
    /// Whether the charter was kept.
    Founded(bool),
    Recalled(Option<(u32, String)>),
    Done(u32, Done),
    /// The journal cannot be read or written.
    Failed,
    Time,
}

pub struct Tab<T> {
    room: String,
    id: String,
    transport: T,
    /// The agents that it runs, or would.
    agents: Vec<String>,
    /// 0 until it has found the room.
    interaction: u32,
    part: Option<Box<dyn Part>>,
    focus: Focus,
    /// The charter to write next, and the one on its way to the journal with its number.
    wanted: Option<Box<Charter>>,
    founding: Option<(u32, String)>,
    is_recalling: bool,
    has_failed: bool,
    opened_at: u64,
    now: u64,
    pub tasks: Vec<Task>,
    pub news: Vec<News>,
}

impl<T: Transport> Tab<T> {
    /// Times are in milliseconds. After each call, the caller takes the `tasks` and the `news`.
    pub fn new(room: String, id: String, transport: T, now: u64) -> Self {
        Tab {
            room,
            id,
            transport,
            agents: Vec::new(),
            interaction: 0,
            part: None,
            focus: Focus { cursor: usize::MAX, ..Focus::default() },
            wanted: None,
            founding: None,
            is_recalling: true,
            has_failed: false,
            opened_at: now,
            now,
            tasks: vec![Task::Recall(())],
            news: Vec::new(),
        }
    }

    pub fn ask(&mut self, now: u64, ask: Ask) {
        self.now = now;
        match ask {
            Ask::Found(charter) => {
                let has_errors = check(&charter.project.files).iter().any(Problem::is_error);
                self.wanted = Some(charter).filter(|_| !has_errors);
            }
            Ask::Command(command) => {
                if let Command::Host(name) | Command::TakeOver(name) = &command {
                    self.agents.push(name.clone());
                }
                self.give(Input::Command(command));
            }
            Ask::Look(focus) => self.focus = focus,
            Ask::Choices => {
                self.news.push(News::Choices(self.part.as_mut().map(|part| part.choices()).unwrap_or_default()))
            }
            Ask::Envelope(position) => {
                self.news.extend(self.part.as_ref().and_then(|part| Some(News::Envelope(part.open(position)?.into()))));
            }
        }
        self.found();
    }

    pub fn note(&mut self, now: u64, happening: Happening) {
        self.now = now;
        match happening {
            _ if self.has_failed => {}
            Happening::Heard(text) => self.hear(&text),
            Happening::Founded(is_kept) => self.founded(is_kept),
            Happening::Recalled(latest) => {
                self.is_recalling = false;
                match latest {
                    Some((interaction, charter)) => self.enter(interaction, &charter, false),
                    None if now > self.opened_at + PATIENCE_MS => self.news.push(News::Trouble(Trouble::NoSuchRoom)),
                    None => {}
                }
            }
            Happening::Done(interaction, done) if interaction == self.interaction => self.give(Input::Done(done)),
            Happening::Done(..) => {}
            Happening::Failed => {
                (self.has_failed, self.part) = (true, None);
                self.tasks.push(Task::Enter(0));
                self.news.push(News::Trouble(Trouble::NoJournal));
            }
            Happening::Time if self.interaction == 0 => self.recall(),
            Happening::Time => self.give(Input::Time),
        }
        self.found();
    }

    /// When it wants [`Happening::Time`].
    pub fn deadline(&self) -> u64 {
        self.part.as_ref().map_or(self.now + RECALL_EVERY_MS, |part| part.deadline())
    }

    pub fn view(&mut self) -> Option<RoomView> {
        Some(self.part.as_mut()?.view(&self.focus))
    }

    fn hear(&mut self, text: &str) {
        match wire::read(text) {
            Ok(Packet { interaction, message: Message::Invitation(charter), .. }) => {
                self.enter(interaction, &charter, false)
            }
            Ok(Packet { interaction, from, message }) if interaction == self.interaction => {
                self.give(Input::Heard { from, message });
            }
            Ok(Packet { interaction, .. }) if interaction > self.interaction => self.recall(),
            Ok(_) | Err(Unreadable::Foreign) => {}
            Err(Unreadable::OtherVersion) => self.news.push(News::Trouble(Trouble::OtherVersion)),
        }
    }

    fn recall(&mut self) {
        if !std::mem::replace(&mut self.is_recalling, true) {
            self.tasks.push(Task::Recall(()));
        }
    }

    fn found(&mut self) {
        if let Some(charter) = self.wanted.take_if(|_| !self.is_recalling && self.founding.is_none()) {
            let (interaction, charter) = (self.interaction.saturating_add(1), wire::write(&charter));
            self.founding = Some((interaction, charter.clone()));
            self.tasks.push(Task::Found { interaction, charter });
        }
    }

    /// If another tab has started an interaction in the same instant, that one stands.
    fn founded(&mut self, is_kept: bool) {
        let Some((interaction, charter)) = self.founding.take().filter(|_| is_kept) else { return self.recall() };
        let invitation = Packet { interaction, from: self.id.clone(), message: Message::Invitation(charter.clone()) };
        self.transport.broadcast(&wire::write(&invitation));
        self.enter(interaction, &charter, true);
    }

    fn enter(&mut self, interaction: u32, charter: &str, is_own: bool) {
        let charter: Box<Charter> = match wire::read(charter) {
            _ if interaction <= self.interaction => return,
            Ok(charter) => charter,
            Err(Unreadable::Foreign) => return,
            Err(Unreadable::OtherVersion) => return self.news.push(News::Trouble(Trouble::OtherVersion)),
        };
        let Some(part) = part::start(&charter, (&self.room, interaction), &self.id, self.now) else { return };
        (self.interaction, self.part) = (interaction, Some(part));
        self.tasks.push(Task::Enter(interaction));
        self.news.push(News::Began { charter, is_own });
        self.give(Input::Time);
        self.agents.clone().into_iter().for_each(|name| self.give(Input::Command(Command::Host(name))));
    }

    fn give(&mut self, input: Input) {
        if let Some(part) = &mut self.part {
            self.tasks.extend(part.handle(self.now, input, &mut self.transport).into_iter().map(Task::Chore));
        }
    }
}
