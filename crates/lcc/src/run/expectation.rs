//! What a log says that an agent does next. A turn then tries only that, and gives the log's values to what has none.

use std::cell::Cell;

use layer::Attempt;
use logic::{Functor, Symbol, Term, read_value};
use model::{Move, MoveKind};
use rustc_hash::FxHashMap;

use crate::run::agent::Agent;
use crate::{Lcc, Outside};

/// The binding that marks a move as one that was found for a log. Its value is the log's conversation, or empty.
const LOGGED: &str = "logged";

/// Stands for the name of a new conversation that no line of the log has given.
pub const UNNAMED_CONVERSATION: &str = "a new conversation";

pub struct LoggedSend {
    pub message: Term,
    /// In ascending order.
    pub to: Vec<usize>,
    pub conversation: Option<Term>,
    /// Whether an earlier line of the log is in that conversation.
    pub is_conversation_used: bool,
}

#[derive(Clone, Copy)]
pub enum Sends<'a> {
    None,
    Only(&'a LoggedSend),
    Any,
}

/// For each role's name, the agents from outside the cast who are known to play it.
pub type Newcomers = FxHashMap<Symbol, Vec<usize>>;

/// Which steps are wanted. Inside an `else` each step bears on the others, so there a turn also offers the rest.
#[derive(Clone, Copy)]
pub struct Expectation<'a> {
    pub receives: bool,
    pub silent_steps: bool,
    pub sends: Sends<'a>,
    /// Those to whom the agent's next message goes, whenever that is.
    pub audience: &'a [usize],
    pub newcomers: &'a Newcomers,
    /// Those of the cast who may have no part in the log.
    pub absent: &'a [usize],
    /// If so, `new_conversation` leaves its name for the log to give.
    pub names_conversations: bool,
}

impl<'a> Expectation<'a> {
    /// Every receive and silent step is wanted, and the log has shown nothing else.
    pub fn of(sends: Sends<'a>, newcomers: &'a Newcomers) -> Expectation<'a> {
        Expectation {
            receives: true,
            silent_steps: true,
            sends,
            audience: &[],
            newcomers,
            absent: &[],
            names_conversations: false,
        }
    }
}

/// Stands between a turn and the other layers, if there are any.
pub(crate) struct Expecting<'a> {
    pub(crate) outside: Option<&'a dyn Outside>,
    pub(crate) now: u64,
    pub(crate) expectation: Expectation<'a>,
    /// Whether a constraint has asked who the newcomers are.
    pub(crate) was_asked: Cell<bool>,
}

impl Outside for Expecting<'_> {
    fn now(&self) -> u64 {
        self.now
    }

    fn provides(&self, functor: Functor) -> bool {
        self.outside.is_some_and(|it| it.provides(functor))
    }

    fn answers(&self, agent: usize, goal: &Term) -> Vec<Term> {
        self.outside.map(|it| it.answers(agent, goal)).unwrap_or_default()
    }

    fn governs(&self) -> bool {
        self.outside.is_some_and(Outside::governs)
    }

    fn objection(&self, attempt: &Attempt) -> Option<(&'static str, String)> {
        self.outside?.objection(attempt)
    }

    fn expectation(&self) -> Option<Expectation<'_>> {
        Some(self.expectation)
    }

    /// The log cannot say who was present, so `peers` may be the cast's, or have those whom the log shows too.
    fn other_peers(&self, lcc: &Lcc, role: &Term, own: &[usize]) -> Vec<Vec<usize>> {
        let (Expectation { audience, newcomers, absent, .. }, cast) = (self.expectation, &lcc.cast);
        self.was_asked.set(true);
        let present = Vec::from_iter(own.iter().copied().filter(|it| !absent.contains(it)));
        let known = role.name().and_then(|name| newcomers.get(&name)).map_or(&[][..], Vec::as_slice);
        let addressed = Vec::from_iter(audience.iter().copied().filter(|it| cast.is_newcomer(*it)));
        let lists = [&addressed[..], known].map(|others| [&present[..], others].concat());
        lists.into_iter().filter(|list| list.last().is_some_and(|last| cast.is_newcomer(*last))).collect()
    }
}

impl<'a> Agent<'a> {
    #[inline]
    pub(crate) fn expectation(&self) -> Option<Expectation<'a>> {
        self.outside?.expectation()
    }
}

/// A move that is made again as it was for its log, with the values that only the log gave it.
pub fn as_logged(mut made: Move, conversation: Option<&Term>) -> Move {
    made.bindings.push((LOGGED.into(), conversation.map(|it| it.to_string()).unwrap_or_default()));
    made
}

impl Lcc {
    /// The move without its mark, and what the log said of it. None if it was found for no log.
    pub(crate) fn split_logged(&self, chosen: &Move) -> Option<(Move, LoggedSend)> {
        let mut plain = chosen.bindings.last().filter(|(name, _)| name == LOGGED).map(|_| chosen.clone())?;
        let conversation = read_value(&plain.bindings.pop()?.1).ok();
        let terms = if plain.kind == MoveKind::Send { &plain.terms[..] } else { &[] };
        let mut values = terms.iter().map(|text| read_value(text).unwrap_or(Term::Anonymous));
        let message = values.next().unwrap_or(Term::Anonymous);
        let to = syntax::order::distinct(values.filter_map(|id| self.cast.position(&id)));
        Some((plain, LoggedSend { message, to, conversation, is_conversation_used: false }))
    }
}
