//! One tab of a room. It follows the room from one interaction to the next, and shows the run of each.

mod part;

use api::Problem;
use api::browser::{BrowserEvent, BrowserTask};
use api::room::{Ask, Charter, Command, News, RoomView, Trouble};
use api::view::Focus;
use room::wire::{Message, Packet, Unreadable};
use room::{Input, Transport, wire};

use self::part::Part;

/// A new tab may load before the one that opened it has written the charter.
const PATIENCE_MS: u64 = 5_000;
const RECALL_EVERY_MS: u64 = 1_000;

pub struct Tab<T> {
    room: String,
    id: String,
    transport: T,
    /// The agents that it runs, or would.
    agents: Vec<String>,
    /// 0 until it has found the room.
    interaction: u32,
    part: Option<Part>,
    focus: Focus,
    /// The charter to write next, and the one on its way to the journal with its number.
    wanted: Option<Box<Charter>>,
    founding: Option<(u32, String)>,
    is_recalling: bool,
    has_failed: bool,
    opened_at: u64,
    now: u64,
    pub tasks: Vec<BrowserTask>,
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
            tasks: vec![BrowserTask::Recall(())],
            news: Vec::new(),
        }
    }

    pub fn ask(&mut self, now: u64, ask: Ask) {
        self.now = now;
        match ask {
            Ask::Found(charter) => {
                let has_errors = project::check(&charter.project.files).iter().any(Problem::is_error);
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

    pub fn note(&mut self, now: u64, event: BrowserEvent) {
        self.now = now;
        match event {
            _ if self.has_failed => {}
            BrowserEvent::Heard(text) => self.hear(&text),
            BrowserEvent::Founded(is_kept) => self.founded(is_kept),
            BrowserEvent::Recalled(latest) => {
                self.is_recalling = false;
                match latest {
                    Some((interaction, charter)) => self.enter(interaction, &charter, false),
                    None if now > self.opened_at + PATIENCE_MS => self.news.push(News::Trouble(Trouble::NoSuchRoom)),
                    None => {}
                }
            }
            BrowserEvent::Done(interaction, done) if interaction == self.interaction => self.give(Input::Done(done)),
            BrowserEvent::Done(..) => {}
            BrowserEvent::Failed => {
                (self.has_failed, self.part) = (true, None);
                self.tasks.push(BrowserTask::Enter(0));
                self.news.push(News::Trouble(Trouble::NoJournal));
            }
            BrowserEvent::Time if self.interaction == 0 => self.recall(),
            BrowserEvent::Time => self.give(Input::Time),
        }
        self.found();
    }

    /// When it wants [`BrowserEvent::Time`].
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
            self.tasks.push(BrowserTask::Recall(()));
        }
    }

    fn found(&mut self) {
        if let Some(charter) = self.wanted.take_if(|_| !self.is_recalling && self.founding.is_none()) {
            let (interaction, charter) = (self.interaction.saturating_add(1), wire::write(&charter));
            self.founding = Some((interaction, charter.clone()));
            self.tasks.push(BrowserTask::Found { interaction, charter });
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
        let Some(part) = Part::start(&charter, (&self.room, interaction), &self.id, self.now) else { return };
        (self.interaction, self.part) = (interaction, Some(part));
        self.tasks.push(BrowserTask::Enter(interaction));
        self.news.push(News::Began { charter, is_own });
        self.give(Input::Time);
        self.agents.clone().into_iter().for_each(|name| self.give(Input::Command(Command::Host(name))));
    }

    fn give(&mut self, input: Input) {
        if let Some(part) = &mut self.part {
            self.tasks.extend(part.handle(self.now, input, &mut self.transport).into_iter().map(BrowserTask::Effect));
        }
    }
}
