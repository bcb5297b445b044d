//! Timers that another side of a `par` keeps starting again, and deadlines that pile up.

use syntax::Diagnostic;

use super::{Lint, MOST_OF_A_KIND};
use crate::read::program::{Joiner, Node, NodeKind};

impl Lint<'_> {
    pub(super) fn timers(&self) -> Vec<Diagnostic> {
        let (program, calls) = (&self.lcc.program, &self.traffic.calls);
        let is_in_par = |node: &Node| {
            let mut outer = std::iter::successors(node.parent, |(parent, _)| program.node(*parent).parent);
            outer.any(|(parent, _)| matches!(program.node(parent).kind, NodeKind::Group(Joiner::Par, _)))
        };
        let nodes = || program.nodes.iter().filter(|_| self.lcc.has_timeouts);
        let called = calls.reach(nodes().filter(|node| is_in_par(node)).filter_map(|node| node.call()?.role_number));
        let is_called =
            |node: &Node| node.clause.is_some_and(|it| called.contains(calls.rank_of(program, program.clause(it))));
        let warning = |node: &Node| {
            let NodeKind::After(ticks, _) = &node.kind else { return None };
            let message = format!(
                "`after({ticks})` counts from the agent's latest move, so each move on another side of the `par` starts \
                 the wait again. A `deadline({ticks})` in its place would not."
            );
            (*ticks != logic::Term::Int(0) && node.deadline.is_none() && (is_in_par(node) || is_called(node)))
                .then(|| Diagnostic::warning(node.span, message))
        };
        let idle = self.lcc.delays.iter().filter_map(|delay| {
            let sent = self.lcc.sends().map(|send| send.message().clone());
            let doubt = layer::unmatched(&delay.message, sent, "This delay has no effect, since no send could match")?;
            Some(doubt.at(syntax::Severity::Warning, delay.span))
        });
        let piling = nodes().filter_map(|node| self.piling_deadline(node));
        nodes().filter_map(warning).chain(piling).chain(idle).take(MOST_OF_A_KIND).collect()
    }

    fn piling_deadline(&self, call: &Node) -> Option<Diagnostic> {
        const RACING_STEPS: usize = 1;
        let program = &self.lcc.program;
        let own = program.clause(call.clause?).functor;
        call.call().filter(|it| it.role.functor() == Some(own))?;
        let mut outer = std::iter::successors(call.parent, |(parent, _)| program.node(*parent).parent);
        outer.find(|(parent, side)| {
            *side == RACING_STEPS && matches!(program.node(*parent).kind, NodeKind::Group(Joiner::Race, _))
        })?;
        let message = "This call is still under the `deadline`, so each round adds a count and the first one ends them all. \
                       For a fresh count in each round, put the call after the `or`.";
        Some(Diagnostic::warning(call.span, message))
    }
}
