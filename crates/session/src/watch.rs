//! What a name in the source stands for at one moment of a run.

use api::view::{Subject, Watch};
use model::{Event, Model};
use syntax::{Span, abbreviate};

use crate::show::Show;

const MOST_LINES: usize = 8;
const WIDTH: usize = 120;
/// How far back a variable's last value, or a message's last use, is looked for.
const STEPS_RECALLED: usize = 2_000;

impl Show<'_> {
    /// Sentences, which tell only what the person's own agents could know.
    pub(crate) fn watched(
        &self,
        watch @ Watch { subject, name }: &Watch,
        state: &project::State,
        cursor: usize,
    ) -> Vec<String> {
        let model = self.model;
        let is_seen = |agent: &usize| self.viewers.is_empty() || self.viewers.contains(agent);
        let agents = (0..self.agents.len()).filter(is_seen);
        let figures =
            agents.clone().map(|agent| (&self.agents[agent], model.figure(state, agent, &self.agents[agent], None)));
        let recent = self.history.steps()[..cursor].iter().enumerate().rev().take(STEPS_RECALLED);
        let recent =
            recent.filter(|(_, step)| model.actor(step).agent().as_ref().map_or(self.viewers.is_empty(), is_seen));
        let mut lines = model.watched(state, watch);
        let otherwise = match subject {
            Subject::Variable(clause) => {
                lines = self.values(name, *clause, state, agents.collect(), recent.collect());
                "No agent has come to this clause."
            }
            Subject::Social => "It is `null`.",
            Subject::Agent => {
                for (agent, figure) in figures.filter(|(agent, _)| *agent == name) {
                    lines.extend(figure.roles.iter().map(|role| format!("{agent}: `{}`", role.text)));
                    lines.extend(figure.badges.iter().map(|badge| format!("{agent}: {}", badge.text)));
                }
                "It has no part in the run here."
            }
            Subject::Role => {
                for (agent, figure) in figures {
                    let roles = figure.roles.iter().filter(|role| role.about.contains(name));
                    lines.extend(roles.map(|role| format!("{agent}: `{}`", role.text)));
                }
                "Nobody is in it."
            }
            Subject::Place(_) => "This scene has no live instance.",
            Subject::Message => {
                let tells = |event: &Event| event.name.as_ref() == Some(name) && !event.peers.is_empty();
                let latest =
                    recent.map(|(position, step)| (position, model.event(step, WIDTH))).find(|it| tells(&it.1));
                lines.extend(latest.map(|(position, event)| format!("Step {}: {}", position + 1, event.sentence)));
                for (agent, figure) in figures {
                    let badges = figure.badges.iter().filter(|badge| badge.about.contains(name));
                    lines.extend(badges.map(|badge| format!("{agent} {}.", badge.text)));
                }
                "Nobody has said it lately."
            }
            Subject::Fact => {
                for agent in agents {
                    let facts = model.facts(state, agent, Some(name)).into_iter();
                    lines.extend(
                        facts.map(|it| format!("{} has learned `{}`.", self.agents[agent], abbreviate(it, WIDTH))),
                    );
                }
                "No agent has learned such a fact."
            }
            Subject::Property => "No action has set it.",
        };
        if lines.len() > MOST_LINES {
            let more = lines.drain(MOST_LINES - 1..).count();
            lines.push(format!("And {more} more."));
        }
        if lines.is_empty() { vec![otherwise.into()] } else { lines }
    }

    /// An agent that has left the clause is shown with the value that it last had there.
    fn values(
        &self,
        name: &str,
        clause: Span,
        state: &project::State,
        agents: Vec<usize>,
        recent: Vec<(usize, &project::Step)>,
    ) -> Vec<String> {
        let is_inside = |span: &Span| span.file == clause.file && clause.range().contains(&(span.start as usize));
        let value = |bindings: Vec<(String, String)>| {
            bindings.into_iter().find(|(variable, _)| variable == name).map(|(_, value)| abbreviate(value, WIDTH))
        };
        let line = |agent: usize| {
            let who = &self.agents[agent];
            let now = self.model.bindings(state, agent, is_inside).map(value);
            let is_own = |step| self.model.actor(step).agent() == Some(agent);
            let is_here = |step| is_own(step) && self.model.event(step, 1).spans.iter().any(is_inside);
            let latest = recent.iter().find(|(_, step)| is_here(*step));
            let before =
                latest.and_then(|(position, step)| Some((position + 1, value(self.model.record(step).bindings)?)));
            Some(match (now, before) {
                (Some(Some(value)), _) => format!("{who}: `{value}`"),
                (Some(None), Some((step, value))) => format!("{who}: no value yet. It was `{value}` at step {step}."),
                (Some(None), None) => format!("{who}: no value yet."),
                (None, before) => before.map(|(step, value)| format!("{who}: it was `{value}` at step {step}."))?,
            })
        };
        agents.into_iter().filter_map(line).collect()
    }
}
