//! A tab's part in one interaction, in whichever language.

use std::rc::Rc;

use explore::{Choice, Timeline};
use model::{Ending, Outcome};
use room::{Chore, Input, Member, Standing, Terms, Transport};

use super::{Attendee, Charter, Numberer, Opened, RoomView};
use crate::FileKind;
use crate::language::{Language, TERM_WIDTH};
use crate::project::{Project, Protocol};
use crate::remark::Sources;
use crate::show::{CARDS_ON_A_PAGE, Show};
use crate::view::{Focus, NextMoves, View};

/// How far back from the cursor an envelope is looked for.
const STEPS_SEARCHED: usize = 100;

pub(super) trait Part {
    fn handle(&mut self, now: u64, input: Input, transport: &mut dyn Transport) -> Vec<Chore>;
    fn deadline(&self) -> u64;
    fn choices(&mut self) -> Vec<Choice>;
    fn open(&self, position: usize) -> Option<Opened>;
    fn view(&mut self, focus: &Focus) -> RoomView;
}

struct Seated<L: Language> {
    model: Rc<L>,
    sources: Sources,
    member: Member<L>,
}

/// None if the project has errors.
pub(super) fn start(charter: &Charter, (room, interaction): (&str, u32), tab: &str, now: u64) -> Option<Box<dyn Part>> {
    let (files, options) = (&charter.project.files, charter.project.moment.options);
    crate::check_names(files.iter().map(|file| &*file.name)).ok()?;
    let Project { protocol, sources, .. } = Project::read(files, options.assume);
    // A scenario holds what each agent alone knows, so it stays out of envelopes.
    let carried = files.iter().filter(|file| FileKind::of(&file.name) == Some(FileKind::Lcc)).map(|file| &*file.text);
    let terms = Terms {
        room: room.into(),
        interaction,
        cast: Vec::new(),
        people: charter.people.clone(),
        settings: options.settings(),
        method: charter.method,
        pace: charter.pace,
        protocol: carried.collect::<Vec<_>>().join("\n"),
    };
    Some(match protocol? {
        Protocol::Lcc(model) => seat(*model, sources, terms, tab, now),
        Protocol::Acl(model) => seat(*model, sources, terms, tab, now),
        Protocol::Layers(model) => seat(*model, sources, terms, tab, now),
    })
}

fn seat<L: Language>(model: L, sources: Sources, terms: Terms, tab: &str, now: u64) -> Box<dyn Part> {
    let cast = match model.post() {
        Some(_) => model.agents(&model.start()),
        // An agent may exist only from its first mention in a script.
        None => model.agents(Timeline::run(&model, terms.settings, &[]).runner.state()),
    };
    let people = terms.people.iter().filter(|name| cast.contains(name)).cloned().collect();
    let model = Rc::new(model);
    Box::new(Seated {
        member: Member::new(model.clone(), Terms { cast, people, ..terms }, tab.into(), now),
        model,
        sources,
    })
}

impl<L: Language> Part for Seated<L> {
    fn handle(&mut self, now: u64, input: Input, transport: &mut dyn Transport) -> Vec<Chore> {
        self.member.handle(now, input, transport)
    }

    fn deadline(&self) -> u64 {
        self.member.deadline()
    }

    fn choices(&mut self) -> Vec<Choice> {
        self.member.choices()
    }

    fn open(&self, position: usize) -> Option<Opened> {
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

    fn view(&mut self, focus: &Focus) -> RoomView {
        let outlook = self.member.outlook();
        let (member, (history, state)) = (&self.member, self.member.trace());
        let (agents, places) = self.agents_in(state);
        let attendee = |(stream, &agent): (usize, &usize)| Attendee {
            agent,
            standing: member.standing(stream),
            is_person: member.is_person(stream),
            is_awaited: member.has_started() && (outlook.turns.contains(&stream) || outlook.missed.contains(&stream)),
        };
        let attendees: Vec<_> = places.iter().enumerate().map(attendee).collect();
        let own = || attendees.iter().filter(|attendee| attendee.standing == Standing::Here);
        let people: Vec<_> = own().filter(|it| it.is_person).map(|it| it.agent).collect();

        let cursor = focus.cursor.min(history.steps().len());
        let holder = member.holder(cursor).and_then(|holder| places.get(holder).copied());
        let has_clause = |agent: &usize| holder.is_none_or(|holder| holder == *agent);
        let movers: Vec<_> = own().map(|it| it.agent).filter(has_clause).collect();
        let turn = own().find(|it| it.is_awaited).map(|it| it.agent);
        let row_ranges = self.model.row_ranges(history.steps());
        let unfinished = Ending::new(Outcome::NeedsInput, Vec::new());
        let show = Show {
            model: &*self.model,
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
            if has_clause(&agent) { card } else { L::without_clause(card) }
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
}

impl<L: Language> Seated<L> {
    /// Those in the state and then those of the cast who have yet to appear, and where each of the cast is among them.
    fn agents_in(&self, state: &L::State) -> (Vec<String>, Vec<usize>) {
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
