//! One tab's part in one interaction.

use std::rc::Rc;

use api::browser::{Done, Effect};
use api::room::{Agreement, Attendance, Command, Pace};
use explore::History;
use model::{Choice, Decision, Model, Refusal};

use crate::company::{Company, HEARTBEAT_MS};
use crate::coordination::{Context, Coordination};
use crate::disclosures::Disclosures;
use crate::logs::{Arrival, Logs};
use crate::mailed::Mailed;
use crate::numbered::Numbered;
use crate::pace::Pacer;
use crate::seats::Seats;
use crate::wire::{Envelope, Message, Packet, Presence, Record, TabId};
use crate::{Input, Outlook, RoomConfig, Transport, wire};

pub struct Member<M: Model> {
    model: Rc<M>,
    pub(crate) context: Context,
    pub(crate) coordination: Box<dyn Coordination<M>>,
    disclosures: Disclosures,
    has_read_journal: bool,
    /// Whether every agent that has a role has had a tab.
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
    pub fn new(model: Rc<M>, terms: RoomConfig, tab: TabId, now: u64) -> Self {
        let streams = terms.cast.len() + 2;
        let (logs, company, pacer) = (Logs::new(streams), Company::new(streams, now), Pacer::new(terms.pace));
        let mut context =
            Context { tab, terms, logs, seats: Seats::default(), company, pacer, outbox: Vec::new(), refusal: None };
        context.seats.ask_for_load();
        let coordination: Box<dyn Coordination<M>> = if model.post().is_some() {
            Box::new(Mailed::new(model.clone(), &context.terms))
        } else {
            context.seats.request(context.order(), false);
            Box::new(Numbered::new(model.clone(), &context.terms))
        };
        Member {
            model,
            context,
            coordination,
            disclosures: Disclosures::default(),
            has_read_journal: false,
            has_started: false,
            next_heartbeat: now,
            announced: None,
            has_asked: false,
            is_faithful: true,
        }
    }

    /// Any input also does whatever has fallen due, so a tab whose timers are slowed is driven by the others' messages.
    pub fn handle(&mut self, now: u64, input: Input, transport: &mut dyn Transport) -> Vec<Effect> {
        self.context.company.pass_time(now);
        match input {
            Input::Heard { from, message } => self.hear(from, message),
            Input::Done(done) => self.note(done),
            Input::Command(command) => self.obey(command),
            Input::Time => {}
        }
        self.tend(now);
        let Context { tab, terms, outbox, seats, .. } = &mut self.context;
        for message in outbox.drain(..) {
            transport.broadcast(&wire::write(&Packet { interaction: terms.interaction, from: tab.clone(), message }));
        }
        std::mem::take(&mut seats.effects)
    }

    /// When it wants [`Input::Time`], if nothing else has come.
    pub fn deadline(&self) -> u64 {
        self.context.pacer.next_beat().map_or(self.next_heartbeat, |beat| beat.min(self.next_heartbeat))
    }

    fn hear(&mut self, from: TabId, message: Message) {
        match message {
            Message::Invitation(_) => {}
            Message::Record(record) => {
                self.context.company.note_life(record.stream);
                if let Arrival::Early = self.absorb(&record) {
                    self.ask(from);
                }
            }
            Message::Presence(presence) => {
                if self.context.logs.is_behind(&presence.holds) {
                    self.ask(from.clone());
                }
                self.context.pacer.hear(presence.control.clone());
                if self.context.company.hear(&from, presence) {
                    self.announced = None;
                }
                self.announced.iter().for_each(|(own, steps)| self.context.company.compare(own, *steps));
            }
            Message::Ask { of, holds } if of == self.context.tab => {
                self.context.outbox.push(Message::Resent(self.context.logs.beyond(&holds)));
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
            Message::Control(control) => self.context.pacer.hear(control),
            Message::Proposal(proposal) => self.coordination.hear(from, proposal),
        }
    }

    fn ask(&mut self, of: TabId) {
        if !std::mem::replace(&mut self.has_asked, true) {
            self.context.outbox.push(Message::Ask { of, holds: self.context.logs.holds() });
        }
    }

    fn absorb(&mut self, record: &Rc<Record>) -> Arrival {
        let arrival = self.context.logs.accept(record);
        if let Arrival::Next = arrival {
            self.context.seats.see(record);
            self.disclosures.absorb(record);
            self.coordination.absorb(record, &mut self.context);
            let Context { logs, terms, .. } = &self.context;
            let is_ready = |agent| logs.epoch(agent) > 0 || terms.guests.binary_search(&agent).is_ok();
            self.has_started = self.has_started || (0..self.context.order()).all(is_ready);
        }
        arrival
    }

    fn note(&mut self, done: Done) {
        match done {
            Done::Written { stream, is_kept } => {
                let is_disclosure = stream == self.context.disclosure_stream();
                let kept = if is_disclosure {
                    self.disclosures.written(is_kept)
                } else {
                    self.context.seats.written(stream, is_kept)
                };
                if let Some(record) = kept {
                    self.absorb(&record);
                    self.context.outbox.push(Message::Record(record));
                } else if is_disclosure {
                    self.context.seats.ask_for_load();
                }
            }
            Done::Loaded(records) => {
                self.has_read_journal = true;
                for record in records.iter().filter_map(|text| wire::read(text).ok()) {
                    self.absorb(&record);
                }
                for stream in self.context.seats.loaded(&self.context.logs) {
                    self.coordination.resume(stream, &self.context);
                    self.announced = None;
                }
            }
            Done::Locked(stream) => self.context.seats.locked(stream),
            Done::LockLost(stream) => {
                self.context.seats.lose(stream);
                self.context.company.note_life(stream);
            }
            // A tab that has gone may have committed something that it did not live to send.
            Done::Surveyed(locked) if self.context.company.survey(&locked) => self.context.seats.ask_for_load(),
            Done::Surveyed(_) => {}
        }
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Choose(chosen) => return self.choose(chosen),
            Command::Host(name) => return self.host(&name, false),
            Command::TakeOver(name) => return self.host(&name, true),
            Command::Disclose(name) => return self.disclosures.wanted.extend(self.context.stream_of(&name)),
            Command::SetPace(pace) => self.context.pacer.set(&self.context.tab, pace),
            Command::Step if self.has_started && self.outlook().goes_on => self.context.pacer.step(&self.context.tab),
            Command::Step => self.context.pacer.set(&self.context.tab, Pace { is_paused: true, ..self.pace() }),
        }
        self.context.outbox.push(Message::Control(self.context.pacer.control.clone()));
    }

    fn host(&mut self, name: &str, steals: bool) {
        if let Some(agent) = self.context.stream_of(name) {
            self.context.seats.request(agent, steals);
        }
    }

    fn choose(&mut self, chosen: Decision) {
        let is_here = |name: &&str| self.context.stream_of(name).is_some_and(|agent| self.context.seats.is_held(agent));
        let slip = chosen.as_move().and_then(|made| self.model.slip_in(self.coordination.trace().1, made));
        self.context.refusal = match chosen.agent().filter(|name| !is_here(name)) {
            Some(name) => Some((chosen.clone(), Refusal::NotHosted { agent: name.into() })),
            None if !self.has_started && chosen.seating().is_none() => Some((chosen, Refusal::NotStarted)),
            None if slip.is_some() => slip.map(|why| (chosen, why)),
            None => {
                self.coordination.choose(chosen);
                None
            }
        };
    }

    fn tend(&mut self, now: u64) {
        if now >= self.next_heartbeat {
            self.beat_heart(now);
        }
        self.context.seats.tend(&self.context.logs);
        let stream = self.context.disclosure_stream();
        self.context.seats.effects.extend(self.disclosures.tend(stream, self.context.logs.length(stream)));
        if self.has_started && self.context.pacer.tend(now, self.coordination.length()) {
            self.context.outbox.push(Message::Control(self.context.pacer.control.clone()));
        }
        self.coordination.play(&mut self.context);
        // A digest for each step would slow a room that is unpaced.
        let is_current =
            |(_, steps): &(_, usize)| *steps == self.coordination.length() || self.context.pacer.is_unpaced();
        if !self.announced.as_ref().is_some_and(is_current) {
            self.announce();
        }
    }

    fn beat_heart(&mut self, now: u64) {
        (self.next_heartbeat, self.announced, self.has_asked) = (now + HEARTBEAT_MS, None, false);
        self.context.seats.effects.push(Effect::Survey);
        self.coordination.repeat();
        let order = self.context.order();
        // Nobody sees the numbering, so nobody should have to ask for it to be replaced.
        if self.is_numbered() && self.context.attendance(order) == Attendance::Silent {
            self.context.company.note_life(order);
            self.context.seats.request(order, true);
        }
    }

    fn announce(&mut self) {
        self.coordination.catch_up();
        let digest = crc32fast::hash(self.model.key(self.coordination.trace().1).as_bytes());
        let Context { seats, logs, pacer, .. } = &self.context;
        let presence = Presence { hosts: seats.here(), holds: logs.holds(), digest, control: pacer.control.clone() };
        self.is_faithful = self.coordination.is_faithful(&self.context);
        self.context.company.compare(&presence, self.coordination.length());
        self.context.outbox.push(Message::Presence(presence.clone()));
        self.announced = Some((presence, self.coordination.length()));
    }
}

/// What a tab can show. An agent is its position in the cast.
impl<M: Model + 'static> Member<M> {
    /// It also brings the [trace](Self::trace) up to date.
    pub fn outlook(&mut self) -> Outlook<M::Step> {
        self.coordination.catch_up();
        self.coordination.outlook(&self.context)
    }

    /// Every agent's steps, and the state to which they lead.
    pub fn trace(&self) -> (&History<M>, &M::State) {
        self.coordination.trace()
    }

    /// The choices with which a single page makes the same run.
    pub fn choices(&mut self) -> Vec<Choice> {
        self.coordination.catch_up();
        self.coordination.choices(&self.context)
    }

    /// What went out with the step at this position of the trace.
    pub fn envelope(&self, position: usize) -> Option<&Envelope> {
        self.coordination.envelope(position)
    }

    /// Under Method 2, who has the clause store after so many steps.
    pub fn holder(&self, cursor: usize) -> Option<usize> {
        self.coordination.holder(cursor)
    }

    pub fn terms(&self) -> &RoomConfig {
        &self.context.terms
    }

    pub fn has_started(&self) -> bool {
        self.has_started
    }

    pub fn pace(&self) -> Pace {
        self.context.pacer.control.pace
    }

    pub fn attendance(&self, agent: usize) -> Attendance {
        self.context.attendance(agent)
    }

    pub fn is_person(&self, agent: usize) -> bool {
        self.coordination.is_person(agent, &self.context)
    }

    pub fn has_been_person(&self, agent: usize) -> bool {
        self.coordination.has_been_person(agent, &self.context)
    }

    /// Until it has, the tab cannot know whether it is a person's seat.
    pub fn has_read_journal(&self) -> bool {
        self.has_read_journal
    }

    /// Whether whoever plays the agent has chosen to see more than it could know.
    pub fn has_looked(&self, agent: usize) -> bool {
        self.disclosures.known.contains(&agent)
    }

    /// Whether this tab has a disclosure on its way to the journal.
    pub fn is_disclosing(&self) -> bool {
        !self.disclosures.wanted.is_empty()
    }

    pub fn is_numbered(&self) -> bool {
        self.model.post().is_none()
    }

    /// Whether it is this tab that numbers the acts, and that tab's agents.
    pub fn numberer(&self) -> Option<(bool, Vec<usize>)> {
        let (context, order) = (&self.context, self.context.order());
        let is_here = context.seats.is_here(order);
        let streams = if is_here { context.seats.here() } else { context.company.tab_of(order)?.into() };
        Some((is_here, streams.into_iter().filter(|stream| *stream < order).collect()))
    }

    pub fn agreement(&self) -> Agreement {
        let agreement = self.context.company.agreement();
        Agreement { has_mismatch: agreement.has_mismatch || !self.is_faithful, ..agreement }
    }

    /// The person's last move, and why it was not made.
    pub fn refusal(&self) -> Option<&(Decision, Refusal)> {
        self.context.refusal.as_ref()
    }
}
