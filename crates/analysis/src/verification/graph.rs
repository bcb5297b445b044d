//! A small state graph, as the page draws it.

use api::verification::{GraphArrow, GraphState, Tone};
use model::{End, Marker, Model, Shows};
use project::Step;
use verify::{Graph, Verifiable};

use super::{Verification, replay_of};

const LABEL_WIDTH: usize = 28;

impl Verification {
    pub(super) fn nodes(&self, graph: &Graph<Step>) -> Vec<GraphState> {
        let model = self.subject.model();
        let arrow = |(step, to): &(Step, usize)| {
            let event = model.event(step, LABEL_WIDTH);
            let actor = model.record(step).actor.map(|name| name + ": ").unwrap_or_default();
            let label = syntax::abbreviate(api::view::label(event.kind, &event.subject), LABEL_WIDTH);
            GraphArrow { to: *to, agent: model.actor(step).agent(), label: actor + &label }
        };
        let node = |node: &verify::Node<Step>| {
            let end = node.end.map(|end| match end {
                End::Completed => "completed",
                End::Deadlock => "deadlock",
                End::Unread => "unread",
                End::OutOfTime | End::Undecided => "out of time",
            });
            let broken = node.broken.iter().map(|it| format!("not {}", self.properties.claims.properties[*it].name));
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
            GraphState {
                tone,
                notes,
                arrows,
                run: replay_of(model, &node.trace.steps, Marker { property: String::new(), shows: Shows::State }),
            }
        };
        graph.nodes.iter().map(node).collect()
    }
}
