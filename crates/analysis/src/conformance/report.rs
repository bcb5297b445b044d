//! The answer, once the log has ended or a line has failed.

use api::conformance::{Conformance, Owed, Sendable, Stop};
use api::counted;
use layer::{Obligation, Sayable};
use model::{Model, Note};

use super::explain::{Suspect, Whereabouts, alternatives};
use super::line::without_unlogged;
use super::{Checker, Failure, Halt, play};

const MOST_OWED: usize = 20;
const WIDTH: usize = 120;

impl Failure {
    fn doubt(self) -> Option<Note> {
        match self {
            Failure::Certain => None,
            Failure::Doubtful(note) => Some(note),
            Failure::NeedsWholeStates => Some(Note::new(
                "An earlier message could have been sent in more than one role or conversation, and only one was tried.",
            )),
        }
    }
}

impl Checker {
    pub fn finish(mut self) -> Conformance {
        if self.count == 0 && self.halt.is_none() {
            self.begin(super::shared::is_entangled(&self.model, false));
        }
        if !self.has_newcomers {
            self.setting.stand_ins.clear();
        }
        let mut answer = match self.halt.take() {
            Some(halt) => self.stopped(halt),
            None => self.ended(),
        };
        answer.playback = self.setting.keeps_trail.then(|| {
            let agents = self.crowd.as_ref().map(|crowd| crowd.trails(self.count)).unwrap_or_default();
            play::playback(
                &self.model,
                &self.setting,
                &agents,
                self.shared.as_ref().map(|it| &it.search.states()[0].trail),
            )
        });
        answer.playback = answer.playback.and_then(|it| play::playable(&self.files, it));
        answer
    }

    fn suspect(&mut self, agent: usize) -> Option<Suspect<'_>> {
        let (lcc, setting) = (self.model.lcc()?, &self.setting);
        let whereabouts = match (&mut self.crowd, &self.shared) {
            (Some(crowd), _) => Whereabouts::Apart(crowd.standings(lcc, setting, agent)),
            (None, shared) => {
                let mut states = shared.as_ref()?.nearest();
                states.iter_mut().for_each(|state| self.model.seat_newcomers(state));
                Whereabouts::Whole(states)
            }
        };
        Some(Suspect { lcc, setting, agent, whereabouts })
    }

    fn obligations(&self) -> Vec<Obligation> {
        let states = self.shared.iter().map(|shared| &shared.search.states()[0].state);
        states.flat_map(|state| self.model.inspect(state.layers())).flat_map(|layer| layer.obligations()).collect()
    }

    /// What these LCC agents have still to send, and what the layers oblige anyone to. The notes say what the rest wait for.
    fn owed(&mut self, agents: impl Iterator<Item = usize>) -> (Vec<Owed>, Vec<Note>) {
        let (mut debts, mut waits) = (Vec::new(), Vec::new());
        for agent in agents {
            let Some(suspect) = self.suspect(agent).filter(|it| !it.may_stop()) else { continue };
            let (name, sayable) = (suspect.lcc.name(agent).to_string(), suspect.sayable());
            match (&sayable[..], suspect.unread().first()) {
                ([first, ..], _) => debts.push((
                    Note::new(format!("{name} has yet to send {}.", alternatives(&sayable))).at(first.span),
                    name,
                )),
                ([], Some(letter)) => waits.push(Note::new(format!(
                    "{name} cannot take `{}` from {}.",
                    letter.spell(),
                    suspect.lcc.name(letter.sender())
                ))),
                ([], None) => waits.extend(suspect.waits()),
            }
            if debts.len() + waits.len() >= MOST_OWED {
                break;
            }
        }
        debts.extend(
            self.obligations().into_iter().take(MOST_OWED).map(|it| (Note::new(it.sentence).at(it.span), it.debtor)),
        );
        let owed = debts.into_iter().map(|(note, agent)| Owed { agent, remark: self.sources.remark(note) });
        (owed.collect(), waits)
    }

    fn answer(
        &self,
        (conforms, complete): (Option<bool>, Option<bool>),
        summary: String,
        reasons: Vec<Note>,
    ) -> Conformance {
        let plain = |note: Note| Note { text: without_unlogged(&note.text).unwrap_or(note.text), ..note }.about(None);
        let reasons = reasons.into_iter().map(|note| self.sources.remark(plain(note))).collect();
        Conformance {
            conforms,
            complete,
            messages: self.count,
            summary,
            stop: None,
            reasons,
            owed: Vec::new(),
            playback: None,
        }
    }

    /// The LCC agents that cannot come to an end, and why that is not certain.
    fn reach_the_end(&mut self) -> Result<(), (Vec<usize>, Failure)> {
        if let (Some(crowd), Some(lcc)) = (&mut self.crowd, self.model.lcc()) {
            let (agents, mut failures): (Vec<_>, Vec<_>) = crowd.end(lcc, &self.setting).into_iter().unzip();
            syntax::order::sort_by_key(&mut failures, |it| matches!(it, Failure::Certain));
            return match failures.pop() {
                None => Ok(()),
                Some(Failure::NeedsWholeStates) if self.begin_again() => self.reach_the_end(),
                Some(failure) => Err((agents, failure)),
            };
        }
        let shared = self.shared.as_mut().expect("what is not followed apart is shared");
        let everyone = Vec::from_iter(
            (0..self.model.lcc().map_or(0, |lcc| lcc.programs())).filter(|it| !self.setting.stand_ins.contains(it)),
        );
        shared.reach(&self.model, &self.setting, None, self.count + 1).map_err(|failure| (everyone, failure))
    }

    fn ended(&mut self) -> Conformance {
        let (agents, failure) = self.reach_the_end().err().unzip();
        let (owed, mut reasons) = self.owed(agents.into_iter().flatten());
        let leader = self
            .shared
            .iter()
            .filter(|_| failure.is_some() && self.model.lcc().is_none())
            .flat_map(|it| it.nearest().into_iter().take(1));
        reasons.extend(
            leader.flat_map(|state| self.model.inspect(state.layers()).next().map(|it| it.unfinished())).flatten(),
        );
        let (complete, end) = match failure.map(Failure::doubt) {
            None => (Some(true), "a run could end there"),
            Some(None) => (Some(false), "a run could not end there"),
            Some(Some(doubt)) => {
                reasons.insert(0, doubt);
                (None, "it is unknown whether a run could end there")
            }
        };
        let layers = self.shared.iter().flat_map(|it| self.model.inspect(it.search.states()[0].state.layers()));
        reasons.extend(layers.filter(|_| self.count > 0).filter_map(|layer| layer.vacuity()));
        let summary = match self.count {
            0 => format!("The log has no messages, and {end}."),
            count => format!("The log conforms. It has {}, and {end}.", counted(count, "message")),
        };
        Conformance { owed, ..self.answer((Some(true), complete), summary, reasons) }
    }

    fn stopped(&mut self, Halt { entry, line, failure, is_of_layers }: Halt) -> Conformance {
        let message =
            syntax::abbreviate(entry.message.as_str().map_or_else(|| entry.message.to_string(), String::from), WIDTH);
        let (mut agent, to) = (entry.from, model::list(entry.to.iter().map(String::as_str)));
        let (mut deed, mut reasons, mut sayable) =
            (format!("{agent} sends `{message}` to {to}"), Vec::new(), Vec::<Sayable>::new());
        let goal = self.shared.as_ref().and_then(|it| it.search.unmet_goal());
        reasons.extend(goal.and_then(|it| it.objection.take()).map(|(_, why)| why));
        if let Some((state, why)) = goal.and_then(|it| it.missed.take().filter(|_| it.nearest.borrow().1.is_empty())) {
            let mut owed = self.model.inspect(state.layers()).flat_map(|layer| layer.obligations());
            agent =
                owed.find(|it| it.last_time.is_some_and(|last| Some(last) < line.time)).map_or(agent, |it| it.debtor);
            (deed, reasons) = (format!("the time is {}, and {agent} is late", line.time.unwrap_or(0)), vec![why]);
        }
        if is_of_layers {
            let states = self.shared.iter().flat_map(|it| it.nearest().into_iter().take(1));
            sayable.extend(
                states
                    .flat_map(|state| self.model.inspect(state.layers()).next().map(|it| it.sayable(&agent)))
                    .flatten(),
            );
        } else if let Some((suspect, logged)) =
            line.send.as_ref().and_then(|(sender, it)| Some((self.suspect(*sender)?, it)))
        {
            sayable = suspect.sayable();
            reasons.extend(suspect.objections(logged));
            if reasons.is_empty() && sayable.is_empty() {
                reasons = suspect.waits();
            }
            if let Some(conversation) = logged.conversation.as_ref() {
                deed += &format!(" in `{conversation}`");
            }
        }
        // What has just been refused is no alternative. An institution names its hearers by role, so its place says which it is.
        let is_objected = |it: &Sayable| {
            it.span.is_some_and(|own| {
                reasons
                    .iter()
                    .filter_map(|why| why.span)
                    .any(|at| own.file == at.file && own.start <= at.start && at.end <= own.end)
            })
        };
        let bare = |text: &str| text.replace([' ', '(', ')'], "");
        sayable.retain(|it| bare(&it.message) != bare(&message) || !(it.to == to || is_of_layers && is_objected(it)));
        let (doubt, at) = (failure.doubt(), entry.line);
        let (conforms, summary) = match (&doubt, &sayable[..]) {
            (Some(_), _) => (None, format!("It is unknown whether line {at} conforms, in which {deed}.")),
            (None, []) => {
                (Some(false), format!("Line {at} breaks the protocol: {deed}. {agent} could have sent nothing then."))
            }
            (None, all) => (
                Some(false),
                format!("Line {at} breaks the protocol: {deed}. {agent} could have sent {}.", alternatives(all)),
            ),
        };
        let agents = Vec::from_iter(
            (0..self.model.lcc().map_or(0, |lcc| lcc.programs())).filter(|it| !self.setting.stand_ins.contains(it)),
        );
        let owed = self.owed(agents.into_iter()).0;
        let sendable =
            |Sayable { message, to, span }| Sendable { message, to, place: span.map(|it| self.sources.place(it)) };
        let stop = Some(Stop { line: at, agent, could_send: sayable.into_iter().map(sendable).collect() });
        Conformance {
            stop,
            owed,
            ..self.answer((conforms, conforms), summary, doubt.into_iter().chain(reasons).collect())
        }
    }
}
