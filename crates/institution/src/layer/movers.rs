//! With no LCC agents, an institution's movers are its guests, who try every operation that it would accept.

use api::{Gap, figures};
use layer::{Movers, Reaction};
use logic::Term;
use model::{Note, Offer};

use super::InstitutionLayer;
use super::guests::Guest;
use crate::run::offers::{Breadth, Unlisted};

/// How many receivers, ways of choosing targets, or solutions of a guard are tried for one operation.
const MOST_CHOICES: usize = 4_096;

impl InstitutionLayer {
    pub(super) fn guests(&self) -> &[Guest] {
        self.rules.guests.as_ref().map_or(&[], |guests| &guests.all)
    }
}

impl Movers for InstitutionLayer {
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

    fn guests_inside(&self) -> Vec<usize> {
        (0..self.movers()).filter(|guest| self.state.is_present(&self.guests()[*guest].id)).collect()
    }

    fn stalled(&self) -> Vec<Note> {
        let inside = Vec::from_iter(self.guests_inside().into_iter().map(|guest| self.mover_id(guest).to_string()));
        let text =
            format!("Nobody has an operation left, so {} can never leave.", model::list(inside.iter().map(|it| &**it)));
        Vec::from_iter((!inside.is_empty()).then(|| Note::new(text)))
    }
}
