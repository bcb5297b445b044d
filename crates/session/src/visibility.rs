//! Cuts a view down to what the agents that the person plays could know.

use api::Remark;
use api::view::View;
use model::Outcome;

/// A social state is public, so there only the moves are narrowed. The steps, the stage, the cards and the moves were narrowed before this.
pub(crate) fn narrow(view: &mut View, viewers: &[usize]) {
    if viewers.is_empty() {
        return;
    }
    let agents = &view.agents;
    // Another agent's question shows only when the run cannot go on without an answer.
    if view.cursor < view.length || view.turn.is_some() {
        view.next.questions.retain(|question| viewers.contains(&question.agent));
    }
    // A fault in the protocol is nobody's secret.
    if view.verdict.outcome == Outcome::Error {
        return;
    }
    let remarks = &mut view.verdict.remarks;
    let foreign: Vec<_> =
        remarks.extract_if(.., |remark| remark.agent.is_some_and(|agent| !viewers.contains(&agent))).collect();
    if let Some(&Remark { agent: Some(agent), .. }) = foreign.first() {
        let text = format!("Some of the cause lies with {}, and is hidden while you play an agent.", agents[agent]);
        remarks.push(Remark { agent: Some(agent), text, place: None });
    }
}
