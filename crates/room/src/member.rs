//! One tab's part in one interaction.

use std::rc::Rc;

use explore::{Choice, History, Seating};
use model::{Model, Move};

use crate::company::{Company, HEARTBEAT_MS};
use crate::logs::{Arrival, Logs};
use crate::mailed::Mailed;
use crate::numbered::Numbered;
use crate::pace::Pacer;
use crate::seats::Seats;
use crate::way::{Desk, Way};
use crate::wire::{self, Envelope, Message, Packet, Presence, Record, TabId};
use crate::{Agreement, Chore, Command, Done, Input, Outlook, Pace, Standing, Terms, Transport};

pub struct Member<M: Model> {
    model: Rc<M>,
    pub(crate) desk: Desk,
    pub(crate) way: Box<dyn Way<M>>,
    /// Whether every agent has had a tab.
    has_started: bool,
    next_heartbeat: u64,
    /// What the others were last told, and after how many steps. None if they should be told now.
    announced: Option<(Presence, usize)>,
    /// Whether missing records have been asked for since the last heartbeat or answer.
    has_asked: bool,
    is_faithful: bool,
}

impl<M: Model + 'static> Member<M> {
    /// It only watches, until it is told to [host](Command::Host) an agent. Times are in milliseconds.
    pub fn new(model: Rc<M>, terms: Terms, tab: TabId, now: u64) -> Self {
        let streams = terms.cast.len() + 1;
        let (logs, company, pacer) = (Logs::new(streams), Company::new(streams, now), Pacer::new(terms.pace));
        let mut desk =
            Desk { tab, terms, logs, seats: Seats::default(), company, pacer, outbox: Vec::new(), refusal: None };
        desk.seats.ask_for_load();
        let way: Box<dyn Way<M>> = if model.post().is_some() {
            Box::new(Mailed::new(model.clone(), &desk.terms))
        } else {
            desk.seats.request(desk.order(), false);
            Box::new(Numbered::new(model.clone(), &desk.terms))
        };
        Member {
            model,
            desk,
            way,
            has_started: false,
            next_heartbeat: now,
            announced: None,
            has_asked: false,
            is_faithful: true,
        }
    }

    /// Any input also does whatever has fallen due, so a tab whose timers are slowed is driven by the others' messages.
    pub fn handle(&mut self, now: u64, input: Input, transport: &mut dyn Transport) -> Vec<Chore> {
        self.desk.company.pass_time(now);
        match input {
            Input::Heard { from, message } => self.hear(from, message),
            Input::Done(done) => self.note(done),
            Input::Command(command) => self.obey(command),
            Input::Time => {}
        }
        self.tend(now);
        let Desk { tab, terms, outbox, seats, .. } = &mut self.desk;
        for message in outbox.drain(..) {
            transport.broadcast(&wire::write(&Packet { interaction: terms.interaction, from: tab.clone(), message }));
        }
        std::mem::take(&mut seats.chores)
    }

    /// When it wants [`Input::Time`], if nothing else has come.
    pub fn deadline(&self) -> u64 {
        self.desk.pacer.next_beat().map_or(self.next_heartbeat, |beat| beat.min(self.next_heartbeat))
    }

    fn hear(&mut self, from: TabId, message: Message) {
        match message {
            Message::Invitation(_) => {}
            Message::Record(record) => {
                self.desk.company.note_life(record.stream);
                if let Arrival::Early = self.absorb(&record) {
                    self.ask(from);
                }
            }
            Message::Presence(presence) => {
                if self.desk.logs.is_behind(&presence.holds) {
                    self.ask(from.clone());
                }
                self.desk.pacer.hear(presence.control.clone());
                if self.desk.company.hear(&from, presence) {
                    self.announced = None;
                }
                self.announced.iter().for_each(|(own, steps)| self.desk.company.compare(own, *steps));
            }
            Message::Ask { of, holds } if of == self.desk.tab => {
                self.desk.outbox.push(Message::Resent(self.desk.logs.beyond(&holds)));
                // This tells the asker if there is more.
                self.announced = None;
            }
            Message::Ask { .. } => {}
            Message::Resent(records) => {
                for record in &records {
                    self.absorb(record);
                }
                self.has_asked = false;
            }
            Message::Control(control) => self.desk.pacer.hear(control),
            Message::Proposal(proposal) => self.way.hear(from, proposal),
        }
    }

    fn ask(&mut self, of: TabId) {
        if !std::mem::replace(&mut self.has_asked, true) {
            self.desk.outbox.push(Message::Ask { of, holds: self.desk.logs.holds() });
        }
    }

    fn absorb(&mut self, record: &Rc<Record>) -> Arrival {
        let arrival = self.desk.logs.accept(record);
        if let Arrival::Next = arrival {
            self.desk.seats.see(record);
            self.way.absorb(record, &mut self.desk);
            self.has_started = self.has_started || (0..self.desk.order()).all(|agent| self.desk.logs.epoch(agent) > 0);
        }
        arrival
    }

    fn note(&mut self, done: Done) {
        match done {
            Done::Written { stream, is_kept } => {
                if let Some(record) = self.desk.seats.written(stream, is_kept) {
                    self.absorb(&record);
                    self.desk.outbox.push(Message::Record(record));
                }
            }
            Done::Loaded(records) => {
                for record in records.iter().filter_map(|text| wire::read(text).ok()) {
                    self.absorb(&record);
                }
                for stream in self.desk.seats.loaded(&self.desk.logs) {
                    self.way.resume(stream, &self.desk);
                    self.announced = None;
                }
            }
            Done::Locked(stream) => self.desk.seats.locked(stream),
            Done::Robbed(stream) => {
                self.desk.seats.lose(stream);
                self.desk.company.note_life(stream);
            }
            // A tab that has gone may have committed something that it did not live to send.
            Done::Surveyed(locked) if self.desk.company.survey(&locked) => self.desk.seats.ask_for_load(),
            Done::Surveyed(_) => {}
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Choose(chosen) => return self.choose(chosen),
            Command::Host(name) => return self.host(&name, false),
            Command::TakeOver(name) => return self.host(&name, true),
            Command::SetPace(pace) => self.desk.pacer.set(&self.desk.tab, pace),
            Command::Step if self.has_started && self.outlook().goes_on => self.desk.pacer.step(&self.desk.tab),
            Command::Step => self.desk.pacer.set(&self.desk.tab, Pace { is_paused: true, ..self.pace() }),
        }
        self.desk.outbox.push(Message::Control(self.desk.pacer.control.clone()));
    }

    fn host(&mut self, name: &str, steals: bool) {
        if let Some(agent) = self.desk.stream_of(name) {
            self.desk.seats.request(agent, steals);
        }
    }

    fn choose(&mut self, chosen: Move) {
        let is_here = |name: &&String| self.desk.stream_of(name).is_some_and(|agent| self.desk.seats.is_held(agent));
        self.desk.refusal = match chosen.actor.as_ref().filter(|name| !is_here(name)) {
            Some(name) => Some((chosen.clone(), format!("This tab does not run `{name}`."))),
            None if !self.has_started && Seating::of(&chosen).is_none() => {
                Some((chosen, "The run starts once every agent has a tab.".into()))
            }
            None => {
                self.way.choose(chosen);
                None
            }
        };
    }

    fn tend(&mut self, now: u64) {
        if now >= self.next_heartbeat {
            self.beat_heart(now);
        }
        self.desk.seats.tend(&self.desk.logs);
        if self.has_started && self.desk.pacer.tend(now, self.way.length()) {
            self.desk.outbox.push(Message::Control(self.desk.pacer.control.clone()));
        }
        self.way.play(&mut self.desk);
        // A digest for each step would slow a room that is unpaced.
        let is_current = |(_, steps): &(_, usize)| *steps == self.way.length() || self.desk.pacer.is_unpaced();
        if !self.announced.as_ref().is_some_and(is_current) {
            self.announce();
        }
    }

    fn beat_heart(&mut self, now: u64) {
        (self.next_heartbeat, self.announced, self.has_asked) = (now + HEARTBEAT_MS, None, false);
        self.desk.seats.chores.push(Chore::Survey);
        self.way.repeat();
        let order = self.desk.order();
        // Nobody sees the numbering, so nobody should have to ask for it to be replaced.
        if self.is_numbered() && self.desk.standing(order) == Standing::Silent {
            self.desk.company.note_life(order);
            self.desk.seats.request(order, true);
        }
    }

    fn announce(&mut self) {
        self.way.catch_up();
        let digest = crc32fast::hash(self.model.key(self.way.trace().1).as_bytes());
        let Desk { seats, logs, pacer, .. } = &self.desk;
        let presence = Presence { hosts: seats.here(), holds: logs.holds(), digest, control: pacer.control.clone() };
        self.is_faithful = self.way.is_faithful(&self.desk);
        self.desk.company.compare(&presence, self.way.length());
        self.desk.outbox.push(Message::Presence(presence.clone()));
        self.announced = Some((presence, self.way.length()));
    }
}

/// What a tab can show. An agent is its position in the cast.
impl<M: Model + 'static> Member<M> {
    /// It also brings the [trace](Self::trace) up to date.
    pub fn outlook(&mut self) -> Outlook<M::Step> {
        self.way.catch_up();
        self.way.outlook(&self.desk)
    }

    /// Every agent's steps, and the state to which they lead.
    pub fn trace(&self) -> (&History<M>, &M::State) {
        self.way.trace()
    }

    /// The choices with which a single page makes the same run.
    pub fn choices(&mut self) -> Vec<Choice> {
        self.way.catch_up();
        self.way.choices(&self.desk)
    }

    /// What went out with the step at this position of the trace.
    pub fn envelope(&self, position: usize) -> Option<&Envelope> {
        self.way.envelope(position)
    }

    /// Under Method 2, who has the clause store after so many steps.
    pub fn holder(&self, cursor: usize) -> Option<usize> {
        self.way.holder(cursor)
    }

    pub fn terms(&self) -> &Terms {
        &self.desk.terms
    }

    pub fn has_started(&self) -> bool {
        self.has_started
    }

    pub fn pace(&self) -> Pace {
        self.desk.pacer.control.pace
    }

    pub fn standing(&self, agent: usize) -> Standing {
        self.desk.standing(agent)
    }

    pub fn is_person(&self, agent: usize) -> bool {
        self.way.is_person(agent, &self.desk)
    }

    pub fn is_numbered(&self) -> bool {
        self.model.post().is_none()
    }

    /// Whether it is this tab that numbers the acts, and that tab's agents.
    pub fn numberer(&self) -> Option<(bool, Vec<usize>)> {
        let (desk, order) = (&self.desk, self.desk.order());
        let is_here = desk.seats.is_here(order);
        let streams = if is_here { desk.seats.here() } else { desk.company.tab_of(order)?.into() };
        Some((is_here, streams.into_iter().filter(|stream| *stream < order).collect()))
    }

    pub fn agreement(&self) -> Agreement {
        let agreement = self.desk.company.agreement();
        Agreement { has_mismatch: agreement.has_mismatch || !self.is_faithful, ..agreement }
    }

    /// The person's last move, and why it was not made.
    pub fn refusal(&self) -> Option<&(Move, String)> {
        self.desk.refusal.as_ref()
    }
}
