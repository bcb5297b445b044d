//! With no LCC agents, an institution's movers are its guests, who try every operation that it would accept.

use api::{Gap, MOST_CHOICES, figures};
use layer::{Movers, Reaction};
use logic::Term;
use model::{Note, Offer};

use super::InstitutionLayer;
use super::guests::Guest;
use crate::run::offers::{Breadth, Unlisted};
use crate::run::operation::{AgentOperation, Request};
use crate::{Operation, State};

impl InstitutionLayer {
    pub(super) fn guests(&self) -> &[Guest] {
        self.rules.guests.as_ref().map_or(&[], |guests| &guests.all)
    }

    /// All that a guest tries, of which some are refused, and why there may be others.
    pub(super) fn operations_of(&self, state: &State, guest: usize) -> (Vec<Operation>, Option<(Gap, Note)>) {
        let (institution, Some(guests)) = (self.institution(), &self.rules.guests) else { return Default::default() };
        if !state.is_started() {
            let staff = guests.all.iter().filter_map(|guest| Some((&guest.id, guest.role?)));
            return (Vec::from_iter((guest == 0).then(|| institution.opening(staff).ok()).flatten()), None);
        }
        let Guest { id, role, messages, .. } = &guests.all[guest];
        let breadth =
            Breadth { most_tried: MOST_CHOICES, combines: true, messages, described: &guests.described, role: *role };
        let (operations, unlisted) = institution.candidates(state, id, breadth);
        (operations, unlisted.map(gap))
    }
}

fn gap(unlisted: Unlisted) -> (Gap, Note) {
    match unlisted {
        Unlisted::Choices(span) => {
            let most = figures(MOST_CHOICES as u64);
            (
                Gap::Choices,
                Note::new(format!("There are more than {most} ways to choose here, which is the limit.")).at(span),
            )
        }
        Unlisted::Content(span) => (
            Gap::Content,
            Note::new("This move needs content, and neither a `message` line nor a `may_say` gives any that fits it.")
                .at(span),
        ),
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
        let (operations, gap) = self.operations_of(&self.state, mover);
        let steps = operations.iter().map(|operation| self.institution().apply(&self.state, operation));
        steps.filter(|step| step.refused.is_none()).for_each(|step| visit(Offer::Ready(self.reaction(step))));
        gap
    }

    fn tourists(&self) -> usize {
        if self.institution().script.is_empty() { self.movers() } else { 0 }
    }

    fn errands(&self, tourist: usize) -> Vec<model::Errand> {
        let (mut operations, own) = (self.operations_of(&self.state, tourist).0, self.guests()[tourist].role);
        // It may also join in a role that its own extends.
        let is_lesser =
            |it: &Operation| matches!(&it.request, Request::By(_, AgentOperation::Join(role)) if Some(*role) != own);
        syntax::order::sort_by_key(&mut operations, is_lesser);
        operations.into_iter().filter_map(super::errands::errand).collect()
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
