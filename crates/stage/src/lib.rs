//! What the stage shows at one moment of a run: its cast, their mail, debts and timers, and whatever the author wants watched.
//!
//! The page and the animated export both draw from it. Nothing here knows any one protocol.

mod captions;
mod gauges;
mod goals;
mod ties;

use api::stage::{Arrangement, Icon, Letter, Player, Stage, Timer};
use api::view::{Figure, Step, TERM_WIDTH};
use explore::History;
use layer::Words;
use model::Model;
use project::{Composed, State};
use scenario::staging;

/// What a gauge shows while its goal has no solution.
pub const NO_VALUE: &str = "–";
const MOST_PLAYERS: usize = 60;
const BADGES_ON_A_FIGURE: usize = 4;
const LETTERS_FOR_AN_AGENT: usize = 4;
const LETTER_WIDTH: usize = 60;

/// A run, and how it is to be shown.
#[derive(Clone, Copy)]
pub struct Director<'a> {
    pub model: &'a Composed,
    pub history: &'a History<Composed>,
    pub agents: &'a [String],
    /// Those whom the person plays.
    pub people: &'a [usize],
    /// If there are any, the stage has only what these could know.
    pub viewers: &'a [usize],
    pub words: Words<'a>,
}

impl Director<'_> {
    /// `state` is that at the cursor.
    pub fn stage(&self, state: &State, cursor: usize) -> Stage {
        let step = cursor.checked_sub(1).map(|position| self.step(position, state));
        let involved = step.iter().flat_map(Step::involved);
        let mut on_stage = Vec::new();
        for agent in involved.chain(self.people.iter().chain(self.viewers).copied()).chain(0..self.agents.len()) {
            if let (true, Err(place)) = (on_stage.len() < MOST_PLAYERS, on_stage.binary_search(&agent)) {
                on_stage.insert(place, agent);
            }
        }
        Stage {
            cast: on_stage.iter().map(|agent| self.player(state, cursor, *agent)).collect(),
            offstage: self.agents.len() - on_stage.len(),
            arrangement: self.arrangement(),
            clock: self.model.time_shown(state),
            letters: self.letters(state, cursor, &on_stage),
            ties: self.ties(state, cursor),
            timers: self.timers(state, &on_stage),
            gauges: self.gauges(state, cursor),
            step,
        }
    }

    /// As it looks from the state at the cursor.
    pub fn step(&self, position: usize, at_cursor: &State) -> Step {
        let made = &self.history.steps()[position];
        let mut step = self.model.show_step(made, position, at_cursor, TERM_WIDTH);
        if let Some(phrase) = self.model.rephrase(made, &step.subject, &mut step.sentence, self.words) {
            (step.subject, step.is_phrased) = (phrase, true);
        }
        step.narrow_to(self.viewers, self.agents);
        step
    }

    fn sees(&self, agent: usize) -> bool {
        self.viewers.is_empty() || self.viewers.contains(&agent)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.agents.iter().position(|it| it == name)
    }

    fn agent_or_first_in_role(&self, name: &str) -> Option<usize> {
        self.position(name)
            .or_else(|| (0..self.agents.len()).find(|agent| self.cast_as(*agent).as_deref() == Some(name)))
    }

    fn player(&self, state: &State, cursor: usize, agent: usize) -> Player {
        let name = &self.agents[agent];
        let hidden = Figure { agent, roles: Vec::new(), mail: 0, badges: Vec::new() };
        let mut figure = if self.sees(agent) { self.model.figure(state, agent, name, self.words) } else { hidden };
        figure.roles.truncate(BADGES_ON_A_FIGURE);
        if figure.badges.len() > BADGES_ON_A_FIGURE {
            figure.badges.truncate(BADGES_ON_A_FIGURE);
            figure.badges[BADGES_ON_A_FIGURE - 1].text = "and more".into();
        }
        let icon = self.icon(agent, &figure).or_else(|| self.first_icon(agent, cursor));
        Player { name: name.clone(), is_person: self.people.contains(&agent), icon, figure }
    }

    /// The agent's own, or else that of a role which it starts in or plays.
    fn icon(&self, agent: usize, figure: &Figure) -> Option<Icon> {
        let (icons, cast_as) = (&self.model.staging.icons, self.cast_as(agent).filter(|_| self.sees(agent)));
        let roles = figure.roles.iter().flat_map(|role| role.about.first());
        let mut names = [&self.agents[agent]].into_iter().chain(&cast_as).chain(roles);
        names.find_map(|name| icons.iter().find(|(own, _)| own == name)).map(|(_, icon)| icon.clone())
    }

    /// That of the first role which it took, so that an agent who leaves a scene keeps its face.
    fn first_icon(&self, agent: usize, cursor: usize) -> Option<Icon> {
        const STEPS_TO_A_ROLE: usize = 2;
        let may_have_one = self.sees(agent) && agent >= self.model.programs() && !self.model.staging.icons.is_empty();
        let steps = (1..).zip(&self.history.steps()[..if may_have_one { cursor } else { 0 }]);
        let own = steps.filter(|(_, step)| self.model.actor(step).agent() == Some(agent));
        own.take(STEPS_TO_A_ROLE).find_map(|(after, _)| {
            let state = self.history.state_at(self.model, after);
            self.icon(agent, &self.model.figure(&state, agent, &self.agents[agent], None))
        })
    }

    /// The name of the role that an LCC agent starts in.
    fn cast_as(&self, agent: usize) -> Option<String> {
        let lcc = self.model.lcc().filter(|_| agent < self.model.programs())?;
        lcc.starting_role(agent).split('(').next().map(String::from)
    }

    fn arrangement(&self) -> Arrangement {
        match &self.model.staging.arrangement {
            None | Some(staging::Arrangement::Row) => Arrangement::Row,
            Some(staging::Arrangement::Ring) => Arrangement::Ring,
            Some(staging::Arrangement::Hub(name)) => {
                self.agent_or_first_in_role(name).map_or(Arrangement::Ring, Arrangement::Hub)
            }
        }
    }

    /// A viewer is not shown what is still on its way to it.
    fn letters(&self, state: &State, cursor: usize, on_stage: &[usize]) -> Vec<Letter> {
        let programs = on_stage.iter().filter(|agent| **agent < self.model.programs());
        let waiting = programs
            .flat_map(|agent| state.private().into_iter().flat_map(|it| it.posted_to(*agent, LETTERS_FOR_AN_AGENT)));
        let lost = self.history.steps()[..cursor].last().and_then(|step| step.private()?.loss());
        let letter = |(lcc::Posted { from, to, message, sent_at, ticks_left }, is_lost)| {
            let text = self
                .words
                .and_then(|it| it.of(&message))
                .unwrap_or_else(|| logic::Printer::new(LETTER_WIDTH).print(&message));
            let is_seen = self.viewers.is_empty() || self.sees(to) && ticks_left == 0;
            is_seen.then(|| Letter {
                from,
                to,
                text: syntax::abbreviate(text, LETTER_WIDTH),
                sent_at,
                ticks_left,
                is_lost,
            })
        };
        waiting.map(|it| (it, false)).chain(lost.map(|it| (it, true))).filter_map(letter).collect()
    }

    fn timers(&self, state: &State, on_stage: &[usize]) -> Vec<Timer> {
        let own = |agent: &usize| {
            let (lcc, private) = self.model.lcc().zip(state.private()).filter(|_| *agent < self.model.programs())?;
            Some(Timer { agent: Some(*agent), label: "timer".into(), ticks_left: lcc.ticks_left(private, *agent)? })
        };
        let shared = state.layers().iter().flat_map(|layer| layer.countdowns()).map(|it| Timer {
            agent: it.agent.and_then(|name| self.position(&name)),
            label: it.label,
            ticks_left: it.ticks_left,
        });
        on_stage.iter().filter(|agent| self.sees(**agent)).filter_map(own).chain(shared).collect()
    }
}
