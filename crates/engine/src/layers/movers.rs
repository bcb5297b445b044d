//! Who moves unattended in a search or a simulation, and what each can do.

use institution::{Breadth, Institution, Unlisted};
use logic::Term;
use model::{Actor, Flow, Model, Offer};

use super::relay::offer_of;
use super::{Layers, State, Step};
use crate::brief::Guest;

/// How many receivers, ways of choosing targets, or solutions of a guard are tried for one operation.
pub(super) const MOST_CHOICES: usize = 4_096;

impl Layers {
    /// LCC's cast, or else an institution's guests, or else everyone whom an ACL has heard of.
    pub(crate) fn movers(&self, state: &State) -> usize {
        match (&self.lcc, &self.rules.institution) {
            (Some(lcc), _) => lcc.programs(),
            (None, Some(_)) => self.guests.len(),
            (None, None) => state.names.len(),
        }
    }

    pub(super) fn mover_id(&self, mover: usize) -> Term {
        let id = self.rules.cast.get(mover).or(self.guests.get(mover).map(|guest| &guest.id));
        id.cloned().unwrap_or(Term::Anonymous)
    }

    /// It gives the reason why there may be others, if there is one.
    pub(super) fn moves(&self, state: &State, mover: usize, visit: &mut dyn FnMut(Offer<Step>)) -> Option<Unlisted> {
        if let (None, Some(institution)) = (&self.lcc, &self.rules.institution) {
            return self.operations(institution, state, mover, visit);
        }
        self.offers(state, Actor::Agent(mover), &mut |_, offer: Offer<Step>| {
            let is_deed = |step: &Step| self.lcc.is_none() && step.change.act.as_ref().is_some_and(acl::Step::is_deed);
            if !matches!(&offer, Offer::Ready(step) if is_deed(step)) {
                visit(offer);
            }
            Flow::More
        });
        None
    }

    fn operations(
        &self,
        institution: &Institution,
        state: &State,
        mover: usize,
        visit: &mut dyn FnMut(Offer<Step>),
    ) -> Option<Unlisted> {
        let (governed, Guest { id, role, messages }) = (&state.public.governed, &self.guests[mover]);
        let mut offer = |step| visit(offer_of(self.of_operation(state, step)));
        if !governed.is_started() {
            let staff = self.guests.iter().filter_map(|guest| Some((&guest.id, guest.role?)));
            let start = (mover == 0).then(|| institution.opening(staff).ok()).flatten();
            start.into_iter().for_each(|start| offer(institution.apply(governed, &start)));
            return None;
        }
        let breadth =
            Breadth { most_tried: MOST_CHOICES, combines: true, messages, described: &self.described, role: *role };
        let (steps, unlisted) = institution.accepted(governed, id, breadth);
        steps.for_each(offer);
        unlisted
    }

    pub(super) fn can_anyone_move(&self, state: &State) -> bool {
        (0..self.movers(state)).any(|mover| {
            let mut has_move = false;
            self.moves(state, mover, &mut |_| has_move = true).is_some() || has_move
        })
    }

    /// The programs that are not at rest, or else the guests who are inside.
    pub(super) fn restless(&self, state: &State) -> Vec<usize> {
        let is_inside = |guest: &usize| state.public.governed.is_present(&self.guests[*guest].id);
        match self.private(state) {
            Some((lcc, private)) => lcc.restless(private),
            None => (0..self.guests.len()).filter(is_inside).collect(),
        }
    }
}
