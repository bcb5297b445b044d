//! A tab's part in one interaction.

use std::rc::Rc;

use api::browser::Effect;
use api::room::{Attendance, Attendee, Charter, Numberer, Opened, RoomView};
use api::view::{Focus, NextMoves, TERM_WIDTH, View};
use api::{FileKind, Sources};
use explore::Timeline;
use model::{Choice, Ending, Model, Outcome};
use project::{Composed, Project, Reader};
use room::{Input, Member, RoomConfig, Transport};

use crate::show::{CARDS_ON_A_PAGE, Show};

/// How far back from the cursor an envelope is looked for.
const STEPS_SEARCHED: usize = 100;

pub(super) struct Part {
    model: Rc<Composed>,
    sources: Sources,
    member: Member<Composed>,
}

impl Part {
    /// None if the project has errors.
    pub(super) fn start(charter: &Charter, (room, interaction): (&str, u32), tab: &str, now: u64) -> Option<Part> {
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
            cast,
            settings,
            method: charter.method,
            pace: charter.pace,
            protocol: carried.collect::<Vec<_>>().join("\n"),
        };
        Some(Part { member: Member::new(model.clone(), terms, tab.into(), now), model, sources })
    }

    pub(super) fn handle(&mut self, now: u64, input: Input, transport: &mut dyn Transport) -> Vec<Effect> {
        self.member.handle(now, input, transport)
    }

    pub(super) fn deadline(&self) -> u64 {
        self.member.deadline()
    }

    pub(super) fn choices(&mut self) -> Vec<Choice> {
        self.member.choices()
    }

    pub(super) fn open(&self, position: usize) -> Option<Opened> {
        let (envelope, cast) = (self.member.envelope(position)?, &self.member.terms().cast);
        let [message, role, sender_roles] = self.model.spell(&envelope.letter, TERM_WIDTH);
        let store = envelope.store.as_ref().map(|store| {
            let clauses = store.iter().filter(|(agent, _)| **agent < cast.len());
            clauses.map(|(agent, clause)| (*agent, self.model.spell_clause(*agent, clause))).collect()
        });
        Some(Opened {
            interaction: envelope.interaction.clone(),
            message,
            role,
            recipients: envelope.letter.recipients.iter().filter_map(|agent| cast.get(*agent).cloned()).collect(),
            sender: cast.get(envelope.letter.sender)?.clone(),
            sender_roles,
            protocol_hash: envelope.protocol_hash.clone(),
            protocol: envelope.protocol.clone(),
            store,
        })
    }

    pub(super) fn view(&mut self, focus: &Focus) -> RoomView {
        let outlook = self.member.outlook();
        let (member, (history, state)) = (&self.member, self.member.trace());
        let (agents, places) = self.agents_in(state);
        let attendee = |(stream, &agent): (usize, &usize)| Attendee {
            agent,
            attendance: member.attendance(stream),
            is_person: member.is_person(stream),
            is_awaited: member.has_started() && (outlook.turns.contains(&stream) || outlook.missed.contains(&stream)),
        };
        let attendees: Vec<_> = places.iter().enumerate().map(attendee).collect();
        let own = || attendees.iter().filter(|attendee| attendee.attendance == Attendance::Here);
        let people: Vec<_> = own().filter(|it| it.is_person).map(|it| it.agent).collect();

        let cursor = focus.cursor.min(history.steps().len());
        let holder = member.holder(cursor).and_then(|holder| places.get(holder).copied());
        let has_clause = |agent: &usize| holder.is_none_or(|holder| holder == *agent);
        let movers: Vec<_> = own().map(|it| it.agent).filter(has_clause).collect();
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
            movers: Some(&movers),
            row_ranges: row_ranges.as_deref(),
        };
        let mut run = View { turn, ..show.view(focus) };
        run.next.forms.retain(|form| people.contains(&form.agent));
        run.next.questions.retain(|question| movers.contains(&question.agent));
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
        RoomView {
            has_started: member.has_started(),
            is_over: member.has_started() && outlook.ending.is_some(),
            pace: member.pace(),
            cards: shown.take(CARDS_ON_A_PAGE).map(card).collect(),
            holder,
            numberer: member.is_numbered().then(|| match member.numberer() {
                Some((true, _)) => Numberer::Here,
                Some((false, streams)) => Numberer::Elsewhere(streams.iter().map(|stream| places[*stream]).collect()),
                None => Numberer::Nobody,
            }),
            agreement: member.agreement(),
            envelope: self.latest_envelope(cursor, &people),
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

    /// A person may open only what their agent has sent or been sent.
    fn latest_envelope(&self, cursor: usize, people: &[usize]) -> Option<usize> {
        (0..cursor).rev().take(STEPS_SEARCHED).find(|position| {
            self.member.envelope(*position).is_some_and(|envelope| {
                let mut parties = envelope.letter.recipients.iter().chain([&envelope.letter.sender]);
                people.is_empty() || parties.any(|party| people.contains(party))
            })
        })
    }
}
