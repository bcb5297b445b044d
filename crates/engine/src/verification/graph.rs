//! A small state graph, as the page draws it.

use explore::{Marker, Shows};
use model::{End, Model};
use serde::{Deserialize, Serialize};
use verify::{Graph, Verifiable};

use super::{Replay, Verification};
use crate::layers::Step;

const LABEL_WIDTH: usize = 28;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub tone: Tone,
    /// How a run ends here, and which properties fail.
    pub notes: Vec<String>,
    pub arrows: Vec<Arrow>,
    /// A shortest run that leads here.
    pub run: Replay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Plain,
    Done,
    Bad,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrow {
    pub to: usize,
    pub agent: Option<usize>,
    pub label: String,
}

impl Verification {
    pub(super) fn nodes(&self, graph: &Graph<Step>) -> Vec<Node> {
        let model = self.subject.model();
        let arrow = |(step, to): &(Step, usize)| {
            let event = model.event(step, LABEL_WIDTH);
            let actor = model.record(step).actor.map(|name| name + ": ").unwrap_or_default();
            let label = syntax::abbreviate(crate::view::label(event.kind, &event.subject), LABEL_WIDTH);
            Arrow { to: *to, agent: model.actor(step).agent(), label: actor + &label }
        };
        let node = |node: &verify::Node<Step>| {
            let end = node.end.map(|end| match end {
                End::Completed => "completed",
                End::Deadlock => "deadlock",
                End::Unread => "unread",
                End::OutOfTime | End::Undecided => "out of time",
            });
            let broken = node.broken.iter().map(|it| format!("not {}", self.brief.claims.properties[*it].name));
            let notes =
                end.into_iter().chain(node.has_error.then_some("error")).map(String::from).chain(broken).collect();
            let tone = match node.end {
                _ if node.has_error || !node.broken.is_empty() => Tone::Bad,
                Some(End::Deadlock | End::Unread) => Tone::Bad,
                Some(End::Completed) => Tone::Done,
                Some(End::OutOfTime | End::Undecided) | None => Tone::Plain,
            };
            let mut arrows: Vec<_> = node.moves.iter().map(arrow).collect();
            arrows.dedup();
            Node {
                tone,
                notes,
                arrows,
                run: Replay::of(
                    &self.subject,
                    &node.trace.steps,
                    Marker { property: String::new(), shows: Shows::State },
                ),
            }
        };
        graph.nodes.iter().map(node).collect()
    }
}
