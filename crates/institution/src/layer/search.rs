//! An institution in a search.

use std::rc::Rc;

use api::FileKind;
use layer::{Cells, Layer, Searchable, Starter, Viewpoint};
use logic::{ClockUse, Term};
use model::Note;
use syntax::Span;

use super::InstitutionLayer;
use super::tasks::Tasks;
use crate::read::ast::Reach;
use crate::run::key::search_key;
use crate::run::state::LOBBY;

impl Searchable for InstitutionLayer {
    fn key(&self, _: &[Term]) -> String {
        search_key(self.institution(), &self.state)
    }

    fn numbers_in_use(&self, viewpoint: &Viewpoint) -> Option<Vec<u64>> {
        let sees_a_number = |goal: &Term| match goal.parts() {
            Some(("instance", [_, number]) | ("said", [_, _, _, number])) => *number != Term::Anonymous,
            _ => false,
        };
        let live = self.state.instances.keys().copied().filter(|id| *id != LOBBY);
        (!viewpoint.asked.iter().any(sees_a_number)).then(|| live.collect())
    }

    fn renumbered(&self, in_use: &[u64]) -> Option<Rc<dyn Layer>> {
        let new_number = |id| in_use.binary_search(&id).ok().map(|position| position as u64 + 1);
        Some(self.at(self.state.renumbered(&new_number, in_use.len() as u64)))
    }

    fn numbered_goals(&self) -> Vec<Term> {
        let (number, list) = (|| Term::Int(1), |item| Term::list([item], Term::NIL));
        let targets = Reach::ALL.iter().flat_map(|(reach, _)| {
            [number(), list(number())].map(|numbers| Term::named(reach, [Term::Anonymous, numbers]))
        });
        let wishes = targets.map(|target| list(Term::named("as", [target, Term::Anonymous])));
        let selections = wishes.map(|wishes| Term::named("select", [Term::Anonymous, wishes]));
        let departures = ["leave", "stay"].map(|name| Term::named(name, [number(), Term::Anonymous]));
        let questions = [Term::named("instance", [Term::Anonymous, number()]), Term::named("inside", [number()])];
        selections.chain(departures).map(|operation| Term::named("do", [operation])).chain(questions).collect()
    }

    fn cells(&self, _: &Viewpoint) -> Option<Box<dyn Cells>> {
        // A task cannot read the cells of another layer.
        (!self.institution().reads_reputation).then(|| Box::new(Tasks::new(self)) as Box<dyn Cells>)
    }

    fn answers(&self, goal: &Term) -> Vec<Term> {
        self.institution().answers(&self.state, goal)
    }

    /// The answers cannot list all the keys of a family that still have their default.
    fn unlisted(&self, goal: &Term) -> String {
        if matches!(goal.parts(), Some(("get", [key, _])) if !key.is_ground()) {
            self.state.stores()
        } else {
            String::new()
        }
    }

    fn clock_use(&self) -> ClockUse {
        self.institution().clock_use().clone()
    }

    fn minds_every_step(&self) -> bool {
        false
    }

    fn rule_spans(&self) -> Vec<Span> {
        self.institution().rule_spans().collect()
    }

    fn has_guests(&self) -> bool {
        !self.guests().is_empty()
    }

    fn take_limit_met(&self) -> Option<Note> {
        self.institution().take_limit_met()
    }

    fn starter(&self) -> Starter {
        let cast = self.institution().role_names().map(Term::atom).map(|role| format!("agent {role} plays {role}."));
        Starter {
            lack: "nobody comes to the institution. Add a cast, or a script that names someone.",
            lines: Some(Vec::from_iter(cast).join("\n")),
            kind: FileKind::Scenario,
        }
    }

    fn first_property(&self) -> Option<String> {
        let is_said = |message: &Term| {
            let name = Term::atom(&format!("{}_is_said", message.name()?.as_str()));
            Some(format!("sometimes {name} :: said(_, {}, _).", message.with_any_arguments()?))
        };
        let is_played = |role| format!("sometimes entered :: plays(_, {}).", Term::atom(role));
        self.institution()
            .messages()
            .find_map(is_said)
            .or_else(|| self.institution().role_names().next().map(is_played))
    }
}
