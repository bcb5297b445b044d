//! A tab's part in one interaction. `seats` are the positions, in the cast, of the agents to whose view it is narrowed.

use std::rc::Rc;

use api::browser::Effect;
use api::room::{Attendance, Attendee, Charter, Method, Numberer, Opened, RoomView, Seat};
use api::view::{Focus, NextMoves, View};
use api::{ExportError, FileKind, Format, Snapshot, Sources};
use explore::Timeline;
use model::{Choice, Ending, Model, Outcome, Seating};
use project::{Composed, Project, Reader};
use room::{Input, Member, RoomConfig, Transport};

use super::envelope;
use crate::show::{CARDS_ON_A_PAGE, Show};

/// How far back from the cursor an envelope is looked for.
const STEPS_SEARCHED: usize = 100;

pub(super) struct Part {
    pub(super) charter: Charter,
    model: Rc<Composed>,
    sources: Sources,
    member: Member<Composed>,
    /// Set once one of the tab's agents has a role, so that the trace need not be searched again.
    has_role: bool,
}

impl Part {
    /// None if the project has errors.
    pub(super) fn start(charter: Charter, (room, interaction): (&str, u32), tab: &str, now: u64) -> Option<Part> {
        let (files, options) = (&charter.project.files, charter.project.moment.options);
        api::check_names(files.iter().map(|file| &*file.name)).ok()?;
        let Project { model, sources, .. } = Reader::for_a_run(options.assume).read_without_lints(files);
        let (model, settings) = (Rc::new(model?), options.into());
        let cast = match model.post() {
            Some(_) => model.agents(&model.start()),
            // An agent may exist only from its first mention in a script.
            None => model.agents(Timeline::run(&*model, settings, &[]).runner.state()),
        };
        // A scenario holds what each agent alone knows, so it stays out of envelopes.
        let carried =
            files.iter().filter(|file| FileKind::of(&file.name) == Some(FileKind::Lcc)).map(|file| &*file.text);
        let terms = RoomConfig {
            room: room.into(),
            interaction,
            people: charter.people.iter().filter(|name| cast.contains(name)).cloned().collect(),
            guests: model.lcc().map(|lcc| lcc.guests().collect()).unwrap_or_default(),
            cast,
            settings,
            method: charter.method,
            pace: charter.pace,
            protocol: carried.collect::<Vec<_>>().join("\n"),
        };
        Some(Part {
            member: Member::new(model.clone(), terms, tab.into(), now),
            model,
            sources,
            charter,
            has_role: false,
        })
    }

    pub(super) fn handle(&mut self, now: u64, input: Input, transport: &mut dyn Transport) -> Vec<Effect> {
        self.member.handle(now, input, transport)
    }

    pub(super) fn deadline(&self) -> u64 {
        self.member.deadline()
    }

    /// None until the journal has been read, since that says who plays whom.
    pub(super) fn seats_among(&self, names: &[String]) -> Option<Vec<usize>> {
        let mut seats = Vec::from_iter(names.iter().filter_map(|name| self.seat_of(name)));
        if seats.iter().any(|seat| self.member.has_looked(*seat)) {
            seats.clear();
        }
        self.member.has_read_journal().then_some(seats)
    }

    /// These agents' positions, if they all wait for an envelope to give them their first role. Otherwise it is empty.
    pub(super) fn uninvited_among(&mut self, names: &[String]) -> Vec<usize> {
        let RoomConfig { cast, guests, .. } = self.member.terms();
        let own = Vec::from_iter(guests.iter().copied().filter(|guest| names.contains(&cast[*guest])));
        if self.has_role || own.is_empty() || own.len() < names.len() {
            return Vec::new();
        }
        self.member.outlook();
        let mut actors = self.member.trace().0.steps().iter().filter_map(|step| self.model.actor(step).agent());
        self.has_role = actors.any(|agent| own.contains(&agent));
        if self.has_role { Vec::new() } else { own }
    }

    pub(super) fn is_seat(&self, name: &str) -> bool {
        self.seat_of(name).is_some()
    }

    /// Handing an agent back to its program shows no more, since the person can take it up again.
    fn seat_of(&self, name: &str) -> Option<usize> {
        let agent = self.member.terms().cast.iter().position(|it| it == name);
        agent.filter(|agent| self.seat(*agent).is_some())
    }

    fn seat(&self, agent: usize) -> Option<Seat> {
        let terms = self.member.terms();
        (self.model.has_secrets() && self.member.has_been_person(agent)).then(|| match () {
            () if self.member.has_looked(agent) => Seat::Disclosed,
            () if terms.people.contains(&terms.cast[agent]) => Seat::Sealed,
            () => Seat::TakenLate,
        })
    }

    pub(super) fn is_disclosing(&self) -> bool {
        self.member.is_disclosing()
    }

    pub(super) fn is_over(&mut self) -> bool {
        self.member.has_started() && self.member.outlook().ending.is_some()
    }

    /// The same project, with the people and the pace that it has now.
    pub(super) fn next_charter(&self, method: Method) -> Charter {
        Charter { method, people: self.people(), pace: self.member.pace(), ..self.charter.clone() }
    }

    fn people(&self) -> Vec<String> {
        let cast = self.member.terms().cast.iter().enumerate();
        cast.filter(|(agent, _)| self.member.is_person(*agent)).map(|(_, name)| name.clone()).collect()
    }

    /// Whoever is given it may see everything. So the seats are handed back, or a page would show only their view.
    pub(super) fn run(&mut self) -> (Box<Snapshot>, Vec<Choice>) {
        let (mut choices, at) = (self.member.choices(), self.member.trace().0.steps().len());
        if self.model.has_secrets() && !self.is_over() {
            let people = self.people();
            choices.extend(people.iter().map(|name| Choice { at, chosen: Seating::Program.for_agent(name) }));
        }
        (self.charter.project.clone().into(), choices)
    }

    pub(super) fn export(&mut self, format: Format, seats: &[usize]) -> Result<String, ExportError> {
        let outcome = self.member.outlook().ending.map_or(Outcome::NeedsInput, |ending| ending.outcome);
        let (history, last_state) = self.member.trace();
        let places = self.agents_in(last_state).1;
        let viewers = &Vec::from_iter(seats.iter().map(|seat| places[*seat]));
        export::write(
            &export::Run { model: &self.model, history, last_state, outcome, viewers, loop_start: None },
            format,
        )
    }

    pub(super) fn open(&self, position: usize, seats: &[usize]) -> Option<Opened> {
        envelope::open(self.member.envelope(position)?, &self.model, &self.member.terms().cast, seats)
    }

    pub(super) fn view(&mut self, focus: &Focus, seats: &[usize]) -> RoomView {
        let outlook = self.member.outlook();
        let (member, (history, state)) = (&self.member, self.member.trace());
        let (agents, places) = self.agents_in(state);
        let attendee = |(stream, &agent): (usize, &usize)| Attendee {
            agent,
            attendance: member.attendance(stream),
            is_person: member.is_person(stream),
            seat: self.seat(stream),
            is_awaited: member.has_started() && (outlook.turns.contains(&stream) || outlook.missed.contains(&stream)),
        };
        let attendees: Vec<_> = places.iter().enumerate().map(attendee).collect();
        let own = || attendees.iter().filter(|attendee| attendee.attendance == Attendance::Here);
        let people: Vec<_> = own().filter(|it| it.is_person).map(|it| it.agent).collect();

        let cursor = focus.cursor.min(history.steps().len());
        let holder = member.holder(cursor).and_then(|holder| places.get(holder).copied());
        let has_clause = |agent: &usize| holder.is_none_or(|holder| holder == *agent);
        let viewers = Vec::from_iter(seats.iter().map(|seat| places[*seat]));
        let hosted: Vec<_> = own().map(|it| it.agent).filter(has_clause).collect();
        let movers = Vec::from_iter(hosted.iter().copied().filter(|it| viewers.is_empty() || viewers.contains(it)));
        let turn = own().find(|it| it.is_awaited).map(|it| it.agent);
        let row_ranges = self.model.row_ranges(history.steps());
        let unfinished = Ending::new(Outcome::NeedsInput, Vec::new());
        let show = Show {
            model: &self.model,
            sources: &self.sources,
            history,
            ending: outlook.ending.as_ref().unwrap_or(&unfinished),
            turn: outlook.prompt.as_ref().filter(|_| turn.is_some()),
            agents: &agents,
            people: &people,
            viewers: &viewers,
            movers: Some(&movers),
            row_ranges: row_ranges.as_deref(),
            stops: None,
            is_in_words: focus.words,
        };
        let mut run = View { turn, ..show.view(focus) };
        run.next.forms.retain(|form| people.contains(&form.agent));
        run.next.questions.retain(|question| hosted.contains(&question.agent));
        // An act is always possible, even once a script has run out.
        if !member.has_started() || cursor < run.length || (outlook.ending.is_some() && !member.is_numbered()) {
            run.next = NextMoves { blocked: run.next.blocked, ..NextMoves::default() };
        }
        if outlook.is_not_linear {
            run.verdict.summary = "This protocol is not linear, so Method 2 cannot run it. Method 1 can.".into();
        }

        let at_cursor = history.state_at(&self.model, cursor);
        let card = |agent: usize| {
            let card = self.model.card(&at_cursor, &history.steps()[..cursor], agent, &agents[agent]);
            if has_clause(&agent) { card } else { self.model.without_clause(card) }
        };
        let shown = own().map(|it| it.agent).filter(|agent| people.is_empty() || people.contains(agent));
        let shown = if viewers.is_empty() { shown.collect() } else { viewers.clone() };
        RoomView {
            has_started: member.has_started(),
            is_uninvited: seats.first().is_some_and(|agent| self.seat(*agent).is_none()),
            is_over: member.has_started() && outlook.ending.is_some(),
            pace: member.pace(),
            cards: shown.into_iter().take(CARDS_ON_A_PAGE).map(card).collect(),
            holder,
            numberer: member.is_numbered().then(|| match member.numberer() {
                Some((true, _)) => Numberer::Here,
                Some((false, streams)) => Numberer::Elsewhere(streams.iter().map(|stream| places[*stream]).collect()),
                None => Numberer::Nobody,
            }),
            agreement: member.agreement(),
            envelope: self.latest_envelope(cursor, seats),
            refusal: member.refusal().cloned(),
            attendees,
            run,
        }
    }

    /// Those in the state and then those of the cast who have yet to appear, and where each of the cast is among them.
    fn agents_in(&self, state: &project::State) -> (Vec<String>, Vec<usize>) {
        let mut agents = self.model.agents(state);
        let place = |(stream, name): (usize, &String)| {
            let found = (agents.get(stream) == Some(name)).then_some(stream);
            found.or_else(|| agents.iter().position(|agent| agent == name)).unwrap_or_else(|| {
                agents.push(name.clone());
                agents.len() - 1
            })
        };
        let places = self.member.terms().cast.iter().enumerate().map(place).collect();
        (agents, places)
    }

    fn latest_envelope(&self, cursor: usize, seats: &[usize]) -> Option<usize> {
        let may_open =
            |position: &usize| self.member.envelope(*position).is_some_and(|it| envelope::may_open(it, seats));
        (0..cursor).rev().take(STEPS_SEARCHED).find(may_open)
    }
}
