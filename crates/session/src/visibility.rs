//! Cuts a view down to what the agents that the person plays could know.

use api::Remark;
use api::view::{Panel, Step, View};
use model::{MoveKind, Outcome};

/// A social state is public, so there only the moves are narrowed. The cards and moves were chosen before this.
pub(crate) fn narrow_to_people(view: &mut View) {
    if !view.is_narrowed() {
        return;
    }
    let View { people, agents, .. } = view;
    let steps = if let Panel::Sequence(steps) = &mut view.panel { &mut steps[..] } else { &mut [] };
    steps.iter_mut().chain(&mut view.step).for_each(|step| narrow(step, people, agents));
    for figure in view.stage.figures.iter_mut().filter(|figure| !people.contains(&figure.agent)) {
        (figure.roles, figure.badges, figure.mail) = (Vec::new(), Vec::new(), 0);
    }
    // Another agent's question shows only when the run cannot go on without an answer.
    if view.cursor < view.length || view.turn.is_some() {
        view.next.questions.retain(|question| people.contains(&question.agent));
    }
    // A fault in the protocol is nobody's secret.
    if view.verdict.outcome == Outcome::Error {
        return;
    }
    let remarks = &mut view.verdict.remarks;
    let foreign: Vec<_> =
        remarks.extract_if(.., |remark| remark.agent.is_some_and(|agent| !people.contains(&agent))).collect();
    if let Some(&Remark { agent: Some(agent), .. }) = foreign.first() {
        let text = format!("Some of the cause lies with {}, and is hidden while you play an agent.", agents[agent]);
        remarks.push(Remark { agent: Some(agent), text, place: None });
    }
}

fn narrow(step: &mut Step, people: &[usize], agents: &[String]) {
    step.unread_by.retain(|peer| people.contains(peer));
    let Some(agent) = step.agent.filter(|agent| !people.contains(agent)) else { return };
    let (name, is_send) = (&agents[agent], step.kind != MoveKind::Receive);
    step.peers.retain(|peer| is_send && people.contains(peer));
    (step.spans, step.refusal) = (Vec::new(), None);
    if step.peers.is_empty() {
        (step.kind, step.subject, step.sentence) = (MoveKind::Null, "…".into(), format!("{name} moves, unseen"));
    } else {
        // The whole sentence also tells what the sender learned.
        let hearers = model::list(step.peers.iter().map(|peer| agents[*peer].as_str()));
        step.sentence = format!("{name} sends `{}` to {hearers}", step.subject);
    }
}
