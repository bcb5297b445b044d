//! An institution in a search.

use api::FileKind;
use layer::{Searchable, Starter};
use logic::{ClockUse, Term};
use model::Note;
use syntax::Span;

use super::InstitutionLayer;
use crate::run::key::{renumbered_key, search_key};

impl Searchable for InstitutionLayer {
    fn key(&self, _: &[Term]) -> String {
        search_key(self.institution(), &self.state)
    }

    /// LCC's programs can ask for an instance's number, and an ACL names a conversation by it.
    fn key_when_alone(&self, asked: &[Term]) -> String {
        let sees_a_number = |goal: &Term| match goal.parts() {
            Some(("instance", [_, number]) | ("said", [_, _, _, number])) => *number != Term::Anonymous,
            _ => false,
        };
        if asked.iter().any(sees_a_number) { self.key(asked) } else { renumbered_key(self.institution(), &self.state) }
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
