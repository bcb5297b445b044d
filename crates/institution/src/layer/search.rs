//! An institution in a search. With no LCC agents, its guests try every operation that it would accept.

use api::{FileKind, Gap, figures};
use layer::{Reaction, Searchable, Starter};
use logic::{ClockUse, Term};
use model::{Model, Note, Offer};
use syntax::Span;

use super::InstitutionLayer;
use super::guests::Guest;
use crate::run::offers::{Breadth, Unlisted};

/// How many receivers, ways of choosing targets, or solutions of a guard are tried for one operation.
const MOST_CHOICES: usize = 4_096;

impl InstitutionLayer {
    fn guests(&self) -> &[Guest] {
        self.rules.guests.as_ref().map_or(&[], |guests| &guests.all)
    }
}

impl Searchable for InstitutionLayer {
    fn noun(&self) -> (&'static str, &'static str) {
        ("an", "institution")
    }

    fn key(&self, _: &[Term]) -> String {
        self.institution().key(&self.state)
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

    fn rule_spans(&self) -> Vec<Span> {
        self.institution().rule_spans().collect()
    }

    fn movers(&self) -> usize {
        self.guests().len()
    }

    fn mover_id(&self, mover: usize) -> Term {
        self.guests()[mover].id.clone()
    }

    fn moves(&self, mover: usize, visit: &mut dyn FnMut(Offer<Reaction>)) -> Option<(Gap, Note)> {
        let (institution, guests) = (self.institution(), self.rules.guests.as_ref()?);
        let mut offer = |step| visit(Offer::Ready(self.reaction(step)));
        if !self.state.is_started() {
            let staff = guests.all.iter().filter_map(|guest| Some((&guest.id, guest.role?)));
            let start = (mover == 0).then(|| institution.opening(staff).ok()).flatten();
            start.into_iter().for_each(|start| offer(institution.apply(&self.state, &start)));
            return None;
        }
        let Guest { id, role, messages, .. } = &guests.all[mover];
        let breadth =
            Breadth { most_tried: MOST_CHOICES, combines: true, messages, described: &guests.described, role: *role };
        let (steps, unlisted) = institution.accepted(&self.state, id, breadth);
        steps.for_each(offer);
        Some(match unlisted? {
            Unlisted::Choices(span) => {
                let text = format!(
                    "There are more than {} ways to choose here, which is the limit.",
                    figures(MOST_CHOICES as u64)
                );
                (Gap::Choices, Note::new(text).at(span))
            }
            Unlisted::Content(span) => {
                (Gap::Content, Note::new("This move needs content, and no `may_say` gives any that fits it.").at(span))
            }
        })
    }

    fn has_guests(&self) -> bool {
        !self.guests().is_empty()
    }

    fn guests_inside(&self) -> Vec<usize> {
        (0..self.movers()).filter(|guest| self.state.is_present(&self.guests()[*guest].id)).collect()
    }

    fn stalled(&self) -> Vec<Note> {
        let inside = Vec::from_iter(self.guests_inside().into_iter().map(|guest| self.mover_id(guest).to_string()));
        let text =
            format!("Nobody has an operation left, so {} can never leave.", model::list(inside.iter().map(|it| &**it)));
        Vec::from_iter((!inside.is_empty()).then(|| Note::new(text)))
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
