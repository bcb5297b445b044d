//! One tab of a room. It follows the room from one interaction to the next, and shows the run of each.
//!
//! A tab whose agent a person plays, or has played, is a *seat*. Its page is given only what that agent could know: no
//! file, and no other agent's move. That does not depend on a lock, so it holds for a reloaded or a duplicated tab too.
//! A tab whose agents wait to be invited is narrowed in the same way, until an envelope gives one of them a role.

mod envelope;
mod part;

use api::browser::{BrowserEvent, BrowserTask};
use api::room::{Ask, Charter, Command, News, RoomView, Trouble};
use api::view::Focus;
use api::{Exported, Problem, Snapshot};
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
    /// Whether this tab began the interaction.
    is_founder: bool,
    /// Whether the charter that its page was last given had the files left out. None until it has been given one.
    lacks_files: Option<bool>,
    /// Whether the person has chosen not to wait for an invitation, and sees everything.
    has_looked: bool,
    is_run_wanted: bool,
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
    pub fn new(room: String, id: String, agents: Vec<String>, transport: T, now: u64) -> Self {
        Tab {
            room,
            id,
            transport,
            agents,
            interaction: 0,
            part: None,
            is_founder: false,
            lacks_files: None,
            has_looked: false,
            is_run_wanted: false,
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
            Ask::Restart(method) => self.wanted = self.part.as_ref().map(|part| part.next_charter(method).into()),
            Ask::Command(command) => {
                if let Command::Host(name) | Command::TakeOver(name) = &command
                    && !self.agents.contains(name)
                {
                    // A seat is about to see another agent, or whoever takes a seat over has seen more than it could.
                    self.agents.push(name.clone());
                    self.disclose();
                }
                self.give(Input::Command(command));
            }
            Ask::Look(focus) => self.focus = focus,
            Ask::Run => self.is_run_wanted = true,
            Ask::SeeEverything => self.disclose(),
            Ask::Export(format) => {
                let text = self.shown_part().map(|(part, seats)| part.export(format, &seats));
                self.news.extend(text.map(|text| News::Exported(text.map(|text| Exported::File(text.into())))));
            }
            Ask::Envelope(position) => {
                let opened = self.shown_part().and_then(|(part, seats)| part.open(position, &seats));
                self.news.extend(opened.map(|opened| News::Envelope(opened.into())));
            }
        }
        self.found();
        self.give_run();
    }

    /// The part, once it is known what may be shown of it, with the agents to whose view that is narrowed.
    fn shown_part(&mut self) -> Option<(&mut Part, Vec<usize>)> {
        let part = self.part.as_mut()?;
        let seats = part.seats_among(&self.agents)?;
        let viewers = if seats.is_empty() && !self.has_looked { part.uninvited_among(&self.agents) } else { seats };
        Some((part, viewers))
    }

    fn disclose(&mut self) {
        self.has_looked = true;
        let names = self.part.iter().flat_map(|part| self.agents.iter().filter(|name| part.is_seat(name)));
        Vec::from_iter(names.cloned()).into_iter().for_each(|name| self.give(Input::Command(Command::Disclose(name))));
    }

    fn give_run(&mut self) {
        if !self.is_run_wanted {
            return;
        }
        let has_part = self.part.is_some();
        let run = match self.shown_part() {
            Some((part, seats)) => match seats.is_empty() || part.is_over() {
                true => Some(part.run()),
                false => return self.is_run_wanted = part.is_disclosing(),
            },
            None if has_part => return,
            None => None,
        };
        self.is_run_wanted = false;
        self.news.push(News::Run(run));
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
        self.give_run();
    }

    /// When it wants [`BrowserEvent::Time`].
    pub fn deadline(&self) -> u64 {
        self.part.as_ref().map_or(self.now + RECALL_EVERY_MS, |part| part.deadline())
    }

    /// It may add news, which must reach the page before the view does.
    pub fn view(&mut self) -> Option<RoomView> {
        let viewers = self.shown_part()?.1;
        let (part, lacks_files) = (self.part.as_mut()?, !viewers.is_empty());
        if self.lacks_files.replace(lacks_files) != Some(lacks_files) {
            let mut charter = Box::new(part.charter.clone());
            if lacks_files {
                charter.project = Snapshot { files: Vec::new(), exercise: None, ..charter.project };
            }
            self.news.push(News::Began { charter, is_own: self.is_founder });
        }
        Some(part.view(&self.focus, &viewers))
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
        let charter = match wire::read(charter) {
            _ if interaction <= self.interaction => return,
            Ok(charter) => charter,
            Err(Unreadable::Foreign) => return,
            Err(Unreadable::OtherVersion) => return self.news.push(News::Trouble(Trouble::OtherVersion)),
        };
        let Some(part) = Part::start(charter, (&self.room, interaction), &self.id, self.now) else { return };
        (self.interaction, self.part) = (interaction, Some(part));
        self.tasks.push(BrowserTask::Enter(interaction));
        (self.is_founder, self.lacks_files, self.has_looked) = (is_own, None, false);
        self.give(Input::Time);
        self.agents.clone().into_iter().for_each(|name| self.give(Input::Command(Command::Host(name))));
    }

    fn give(&mut self, input: Input) {
        if let Some(part) = &mut self.part {
            self.tasks.extend(part.handle(self.now, input, &mut self.transport).into_iter().map(BrowserTask::Effect));
        }
    }
}
