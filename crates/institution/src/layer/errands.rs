//! What a cast does in a run that has no script.

use logic::Term;
use model::{Errand, Note, Urge};

use super::InstitutionLayer;
use crate::Operation;
use crate::read::ast::EXIT;
use crate::run::operation::{AgentOperation, Request};
use crate::run::state::LOBBY;

impl InstitutionLayer {
    pub(super) fn how_to_begin(&self) -> Note {
        let role = self.institution().role_names().next().map_or(Term::atom("visitor"), Term::atom);
        Note::new(format!(
            "Nobody has come yet. To begin, add a `.scenario` file with a cast, such as `agent ann plays {role}.`, and they will \
             go through it. Or add a `.script` of operations, the first of which is `start([Staff]).`"
        ))
    }
}

pub(super) fn errand(operation: Operation) -> Option<Errand> {
    let urge = match &operation.request {
        Request::Start(_) | Request::By(_, AgentOperation::Access(_) | AgentOperation::Join(_)) => Urge::Arrive,
        Request::By(_, AgentOperation::Leave { stays: true, .. }) | Request::Time(_) => return None,
        Request::By(_, AgentOperation::Speak { .. } | AgentOperation::Leave { instance: LOBBY, .. }) => Urge::Proceed,
        Request::By(_, AgentOperation::Select(_, wishes)) if wishes.iter().any(|it| it.scene != EXIT) => Urge::Proceed,
        Request::By(_, AgentOperation::Select(..) | AgentOperation::Leave { .. }) => Urge::Depart,
        Request::By(_, AgentOperation::Unselect(_) | AgentOperation::Quit) => Urge::GiveUp,
    };
    // Neither the number of an instance nor the values in a message make it something new.
    let words = |term: &Term, has_atoms: bool| {
        let named = term.subterms().filter(|it| has_atoms || std::ptr::eq(*it, term) || !it.arguments().is_empty());
        Vec::from_iter(named.filter_map(|it| Some(it.parts()?.0))).join(" ")
    };
    let purpose = match operation.term.parts() {
        Some(("speak", [_, _, message, to])) => format!("{} to {to}", words(message, false)),
        Some(("join", _)) => "join".into(),
        _ => words(&operation.term, true),
    };
    Some(Errand { chosen: operation.record(), purpose, urge })
}
