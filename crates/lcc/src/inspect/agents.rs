//! What can be shown of an agent in a state.

use logic::{Printer, Term};
use syntax::Span;

use crate::read::program::NodeId;
use crate::run::mail::{FIRST_CONVERSATION, Letter};
use crate::run::process::Process;
use crate::run::rest::Lookahead;
use crate::run::scope::Scope;
use crate::run::show::{Values, WIDTH};
use crate::run::tell::values_of;
use crate::{Lcc, State};

/// The stand-in for no role is words, so it needs no quotes.
pub(super) fn role_text(role: &Term) -> String {
    if scenario::is_no_role(role) { scenario::NO_ROLE.into() } else { role.to_string() }
}

/// A role that an agent is playing at one of its next steps.
pub struct Playing {
    pub role: Term,
    pub bindings: Vec<(String, String)>,
    pub next_step: Span,
}

pub struct Waiting {
    pub sender: usize,
    pub message: String,
    /// Unless it is the first.
    pub conversation: Option<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Busy,
    /// A server between requests.
    Resting,
    Finished,
    Crashed,
}

impl Lcc {
    pub fn activity(&self, state: &State, agent: usize) -> Activity {
        let local = state.agents[agent].local();
        match local.process {
            _ if state.agents[agent].has_crashed() => Activity::Crashed,
            Process::Done => Activity::Finished,
            _ if self.is_suspect(agent, local) && self.stranded(state).contains(&agent) => Activity::Busy,
            _ if Lookahead::new(self.agent(agent), local).is_at_rest(local) => Activity::Resting,
            _ => Activity::Busy,
        }
    }

    pub fn guests(&self) -> impl Iterator<Item = usize> {
        (0..self.cast.players.len()).filter(|agent| scenario::is_no_role(&self.cast.players[*agent].member.role))
    }

    pub fn starting_role(&self, agent: usize) -> String {
        role_text(&self.cast.players[agent].member.role)
    }

    /// One role for each side of a `par`, and none once the agent has finished.
    pub fn playing(&self, state: &State, agent: usize) -> impl Iterator<Item = Playing> {
        self.at_next_steps(state, agent, |role, node, scope| Playing {
            role,
            bindings: values_of(self, node, scope, WIDTH),
            next_step: self.program.node(node).span,
        })
    }

    /// A guest goes on waiting for invitations beside its roles, but once it has one it is not said to have none.
    pub(super) fn shown_roles(&self, state: &State, agent: usize, most: usize) -> Vec<Playing> {
        let mut sides = Vec::from_iter(self.playing(state, agent).take(most));
        let has_role = sides.iter().any(|side| !scenario::is_no_role(&side.role));
        sides.retain(|side| !(has_role && scenario::is_no_role(&side.role)));
        sides
    }

    /// The roles that it is playing, without the cost of spelling their variables.
    pub fn role_names(&self, state: &State, agent: usize) -> impl Iterator<Item = String> {
        self.at_next_steps(state, agent, |role, _, _| role_text(&role))
    }

    fn at_next_steps<T>(
        &self,
        state: &State,
        agent: usize,
        describe: impl Fn(Term, NodeId, &Scope) -> T,
    ) -> impl Iterator<Item = T> {
        let local = state.agents[agent].local();
        local.process.heads().into_iter().filter_map(move |frame| {
            let mut described = None;
            let found = Lookahead::new(self.agent(agent), local).any_first_step(
                frame.node,
                &frame.scope,
                &mut |ahead, node, scope| {
                    let mut scope = scope.clone();
                    scope.resolve(0, &mut ahead.bindings)?;
                    described = scope.role().map(|role| describe(role.clone(), node, &scope));
                    Ok(true)
                },
            );
            found.ok().and(described)
        })
    }

    /// The domains of the agent's variables and then the relations between them, each cut to about `width` bytes.
    pub fn constraints(&self, state: &State, agent: usize, width: usize) -> impl Iterator<Item = String> {
        let mut printer = Printer::for_constraints(width);
        state.agents[agent].local().constraints.iter_list().map(move |goal| printer.print(goal))
    }

    /// Unread messages, oldest first.
    pub fn mail(&self, state: &State, agent: usize) -> impl ExactSizeIterator<Item = Waiting> {
        let letters = state.agents[agent].mail.letters.iter();
        letters.map(|Letter { envelope, .. }| Waiting {
            sender: envelope.sender,
            message: envelope.shown().to_string(),
            conversation: Some(envelope.conversation()).filter(|it| *it != FIRST_CONVERSATION),
        })
    }

    /// Whether the agent has yet to take what was sent at this position of the run.
    pub fn is_unread(&self, state: &State, agent: usize, sent_at: usize) -> bool {
        state.agents[agent].mail.letters.binary_search_by_key(&(sent_at as u64), |letter| letter.sent_at).is_ok()
            || state.transit.iter().any(|((_, sent, _), (to, _))| (*sent, *to) == (sent_at as u64, agent))
    }

    /// The facts that the agent has learned, or those of one name, each cut to about `width` bytes.
    pub fn learned(
        &self,
        state: &State,
        agent: usize,
        name: Option<&str>,
        width: usize,
    ) -> impl Iterator<Item = String> {
        let is_wanted = move |fact: &&Term| name.is_none_or(|name| fact.parts().is_some_and(|(own, _)| own == name));
        state.agents[agent].local().facts.learned().filter(is_wanted).map(move |fact| Printer::new(width).print(fact))
    }

    /// Templates of the facts that the agent has learned, and of those that are given to it alone.
    pub fn holdings<'a>(&'a self, state: &'a State, agent: usize) -> impl Iterator<Item = Term> {
        let given = self.cast.players[agent].member.knowledge.clauses().filter(|(_, body)| body.is_empty());
        let learned =
            state.agents[agent].local().facts.learned().map(move |it| logic::with_blanks(it, self.cast.id(agent)));
        learned.chain(given.map(|(fact, _)| fact.clone()))
    }

    /// The clauses that an agent was given, or with no agent, common knowledge.
    pub fn knowledge(&self, agent: Option<usize>) -> impl Iterator<Item = String> {
        let knowledge = agent.map_or(&*self.cast.common, |agent| &self.cast.players[agent].member.knowledge);
        let is_ours = |term: &Term| term.parts().is_some_and(|(name, _)| name == scenario::relations::CAST_AS);
        let written =
            knowledge.clauses().filter(move |(head, body)| !is_ours(head) && !body.iter().any(|it| is_ours(&it.term)));
        written.map(|(head, body)| {
            let terms = || std::iter::once(head).chain(body.iter().map(|goal| &goal.term));
            let slot_count = terms().map(Term::variable_bound).max().unwrap_or(0);
            let mut values = Values::of_slots(vec![None; slot_count as usize]);
            let parts: Vec<_> = terms().map(|term| values.of(term)).collect();
            if body.is_empty() { parts.concat() } else { format!("{} :- {}", parts[0], parts[1..].join(", ")) }
        })
    }
}
