//! Transitions, and the paths that roles can take through them.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use syntax::order;

use super::{Checker, reached};
use crate::read::ast::{Arc, ENTRY, EXIT, Gate, Name, Reach, Ticket, Transition};
use crate::read::quoted;

/// A transition with more groups or choices than this is given the benefit of the doubt.
const MOST_TRIES: usize = 100;

/// In order, each once.
type Variables = Vec<&'static str>;

fn variables<'a>(tickets: impl IntoIterator<Item = &'a Ticket>) -> Variables {
    order::distinct(tickets.into_iter().map(|ticket| ticket.variable))
}

fn union(one: &Variables, other: &Variables) -> Variables {
    order::distinct([&one[..], other].concat())
}

fn has(all: &Variables, variable: &'static str) -> bool {
    all.binary_search(&variable).is_ok()
}

impl Checker<'_> {
    pub(super) fn network(&mut self) {
        let errors = |this: &Self| this.diagnostics.iter().filter(|it| it.severity == syntax::Severity::Error).count();
        let before = errors(self);
        self.charter.transitions.iter().for_each(|transition| self.transition(transition));
        // A broken arc would make every role behind it seem stranded.
        if errors(self) == before {
            self.paths();
        }
    }

    fn transition(&mut self, transition: &Transition) {
        let Transition { name: Name { text: name, span }, gate, ins, outs, may_wait } = transition;
        let mut seen = FxHashSet::default();
        let ends = ins.iter().map(|arc| (None, arc)).chain(outs.iter().map(|(reach, arc)| (Some(*reach), arc)));
        for (reach, arc) in ends {
            self.arc(reach, arc);
            if !seen.insert((reach.map(Reach::word), arc.scene.text)) {
                self.error(9, arc.span, "There is already such an arc. Join their labels with `;`.".into());
            }
        }
        if ins.is_empty() || outs.is_empty() {
            return self.error(9, *span, format!("`{name}` needs an arc in and an arc out."));
        }
        let incoming = variables(ins.iter().flat_map(Arc::tickets));
        let outgoing = variables(outs.iter().flat_map(|(_, arc)| arc.tickets()));
        let mut tickets = transition.arcs().flat_map(Arc::tickets);
        if let Some(Ticket { role, variable }) =
            tickets.find(|it| has(&incoming, it.variable) != has(&outgoing, it.variable))
        {
            let side = if has(&incoming, variable) { "out of" } else { "into" };
            self.error(11, role.span, format!("`{variable}` is on no arc {side} `{name}`."));
        } else if let Some(group) = groups(transition).into_iter().find(|group| !has_a_way_out(transition, group)) {
            self.error(
                11,
                *span,
                format!("A group of {} has no choice of targets that `{name}` allows.", quoted(group)),
            );
        }
        let why = match gate {
            _ if *may_wait => return,
            Gate::And if ins.len() > 1 => "it waits for every arc in",
            _ if transition.arcs().flat_map(|arc| &arc.label).any(|all| all.len() > 1) => "some must cross it together",
            _ if outs.iter().all(|(reach, _)| *reach != Reach::Exit) => "it has no arc to `exit`",
            _ => return,
        };
        self.warn(*span, format!("An agent may wait at `{name}` for ever, since {why}."));
    }

    /// An incoming arc has no reach.
    fn arc(&mut self, reach: Option<Reach>, arc: &Arc) {
        let Name { text: name, span } = arc.scene;
        let scene = match (name, reach) {
            (ENTRY, None) | (EXIT, Some(Reach::Exit)) => None,
            (ENTRY, _) => return self.error(9, span, "No arc may enter `entry`.".into()),
            (EXIT, _) => {
                return self.error(9, span, "No arc may leave `exit`, and one to it is written `-> exit`.".into());
            }
            _ if self.charter.transitions.iter().any(|transition| transition.name.text == name) => {
                return self.error(
                    9,
                    span,
                    format!("`{name}` is a transition, and an arc joins a transition to a scene."),
                );
            }
            _ => self.use_scene(arc.scene),
        };
        for conjunction in &arc.label {
            for (position, &Ticket { role, variable }) in conjunction.iter().enumerate() {
                let so_far = conjunction[..=position].iter().filter(|it| it.role.text == role.text).count() as i64;
                let objection =
                    match scene.filter(|_| self.charter.role(role.text).is_some()).map(|scene| scene.limits(role.text))
                    {
                        _ if conjunction[..position].iter().any(|it| it.variable == variable) => {
                            Some(format!("`{variable}` stands for two agents that cross together."))
                        }
                        Some(None) => Some(format!("`{}` is not in the cast of `{name}`.", role.text)),
                        Some(Some(limits)) if so_far - 1 == limits.max => {
                            Some(format!("`{name}` has room for only {} in the role `{}`.", limits.max, role.text))
                        }
                        _ => None,
                    };
                self.use_role(role);
                objection.into_iter().for_each(|objection| self.error(10, role.span, objection));
            }
        }
    }

    /// A node is a scene with a role, or a transition with a variable.
    fn paths(&mut self) {
        let mut edges = Vec::new();
        for Transition { name, ins, outs, .. } in &self.charter.transitions {
            let ends = |arc: &Arc| {
                Vec::from_iter(arc.tickets().map(|it| ((arc.scene.text, it.role.text), (name.text, it.variable))))
            };
            edges.extend(ins.iter().flat_map(ends));
            edges.extend(outs.iter().flat_map(|(_, arc)| ends(arc)).map(|(scene, transition)| (transition, scene)));
        }
        let at = |scene| self.charter.roles.iter().map(move |role| (scene, role.name.text));
        let from_entry = reached(at(ENTRY), edges.iter().copied());
        let to_exit = reached(at(EXIT), edges.iter().map(|(from, to)| (*to, *from)));
        for scene in &self.charter.scenes {
            let (name, mut outs) = (scene.name.text, self.charter.transitions.iter().flat_map(|it| &it.outs));
            if !outs.any(|(reach, arc)| *reach == Reach::New && arc.scene.text == name) {
                self.error(12, scene.name.span, format!("No arc leads to `new({name})`, so this scene never begins."));
                continue;
            }
            for Name { text: role, span } in
                scene.cast.iter().map(|it| it.role).filter(|it| self.charter.role(it.text).is_some())
            {
                if !from_entry.contains(&(name, role)) {
                    self.error(12, span, format!("No arcs bring a `{role}` from `entry` to `{name}`."));
                } else if !to_exit.contains(&(name, role)) {
                    self.error(12, span, format!("No arcs take a `{role}` from `{name}` to `exit`."));
                }
            }
        }
    }
}

/// The variables of each group that could gather.
fn groups(Transition { gate, ins, .. }: &Transition) -> Vec<Variables> {
    if *gate != Gate::And {
        return order::distinct(ins.iter().flat_map(|arc| &arc.label).map(variables));
    }
    ins.iter().fold(vec![Variables::new()], |groups, arc| {
        let widened = groups.iter().flat_map(|group| arc.label.iter().map(move |all| union(group, &variables(all))));
        order::distinct(widened.take(MOST_TRIES))
    })
}

/// Whether some arcs, each with one conjunction, take the whole group as the gate demands.
fn has_a_way_out(Transition { gate, outs, .. }: &Transition, group: &Variables) -> bool {
    let mut placed = order::set_of([Variables::new()]);
    for (_, arc) in outs {
        let named = variables(arc.tickets().filter(|ticket| has(group, ticket.variable)));
        let fits =
            |all: &Variables| if *gate == Gate::And { *all == named } else { all.iter().all(|it| has(group, it)) };
        let conjunctions: Vec<_> = arc.label.iter().map(variables).filter(fits).collect();
        let mut next = if *gate == Gate::And && !named.is_empty() { BTreeSet::new() } else { placed.clone() };
        for so_far in &placed {
            next.extend(
                conjunctions
                    .iter()
                    .filter(|all| *gate != Gate::Xor || !all.iter().any(|it| has(so_far, it)))
                    .map(|all| union(all, so_far)),
            );
        }
        if next.len() > MOST_TRIES {
            return true;
        }
        placed = next;
    }
    placed.contains(group)
}
