//! Agents that a log has and the cast lacks. Each may start in any role that an agent could start in.

use std::rc::Rc;

use logic::Term;
use scenario::{Member, is_no_role};
use syntax::{Span, order};

use crate::read::cast::{Player, uncalled_roles};
use crate::read::compile::{add_start, call_of};
use crate::read::program::{Joiner, NodeKind};
use crate::run::state::AgentState;
use crate::{Lcc, LocalState, State};

impl Lcc {
    /// It adds to the program, so it must come before anything that has a table of the program's steps.
    pub fn open_to_newcomers(&mut self) {
        let of_cast = self.cast.players.iter().map(|it| &it.member.role).filter(|role| !is_no_role(role));
        let uncalled = uncalled_roles(&self.program, &[]).into_iter().map(|clause| &clause.role);
        let roles = of_cast.chain(uncalled).filter(|role| !is_no_role(role)).filter_map(Term::with_any_arguments);
        let (roles, program) = (order::distinct(roles), &mut self.program);
        let calls = Vec::from_iter(roles.iter().map(|role| {
            let call = NodeKind::Call(call_of(program, role));
            add_start(program, call, Span::default())
        }));
        let start = add_start(program, NodeKind::Group(Joiner::Or, calls.clone()), Span::default());
        program.nodes[start.0 as usize].firsts = calls.into();
        let (id, name, role, knowledge, span) =
            (Term::NIL, String::new(), Term::Anonymous, Rc::default(), Span::default());
        let (member, reach) = (
            Member { id, name, role, knowledge, counted_by: None, span },
            crate::read::cast::reach_of(program, &roles),
        );
        let player = Player { member, start, recovery: None, reach, privately_learned: Default::default() };
        // Who is stranded is worked out once, and among the cast alone.
        self.suspects();
        self.cast.newcomer = Some((player, roles));
    }

    /// The position of the agent with this id, who joins the cast if it is not there.
    pub fn admit(&mut self, id: &Term) -> usize {
        self.cast.position(id).unwrap_or_else(|| self.cast.admit(id))
    }

    pub fn position(&self, id: &Term) -> Option<usize> {
        self.cast.position(id)
    }

    pub fn name(&self, agent: usize) -> &str {
        self.cast.name(agent)
    }

    /// Whether a run could show a variable with this name. A second one of the same name is shown with a number.
    pub fn has_variable(&self, name: &str) -> bool {
        let stem = name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '_');
        let mut names = self.program.clauses.iter().flat_map(|clause| &clause.variables).map(|it| it.as_str());
        name.starts_with('_') || names.any(|it| it == name || it == stem)
    }

    pub fn is_newcomer(&self, agent: usize) -> bool {
        self.cast.is_newcomer(agent)
    }

    /// False if the agents are only stand-ins, one for each role.
    pub fn has_named_cast(&self) -> bool {
        self.cast.is_named
    }

    pub fn first_state(&self, agent: usize) -> LocalState {
        LocalState { latest: AgentState::new(agent, &self.cast.players[agent]).latest, waited: 0 }
    }

    /// Adds to a state those who have joined since it was made.
    pub fn seat_newcomers(&self, state: &mut State) {
        let players = self.cast.players.iter().enumerate().skip(state.agents.len());
        state.agents.extend(players.map(|(agent, player)| AgentState::new(agent, player)));
    }
}
