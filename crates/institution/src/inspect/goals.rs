//! The goals with which a property asks about an institution, and what else a verifier needs to know.

use logic::{Printer, Term, World};
use syntax::Span;
use syntax::order;

use crate::read::ast::Transition;
use crate::run::guard::Sight;
use crate::run::operation::{AgentOperation, Request};
use crate::run::state::Instance;
use crate::{Institution, Operation, State, Step};

impl Institution {
    pub const GOALS: &[(&str, usize)] =
        &[("get", 2), ("now", 1), ("count", 2), ("plays", 2), ("said", 3), ("said", 4), ("owes", 3), ("instance", 2)];

    /// As a guard would find them, but a property stands in no one instance: `get` and `count` take in all that are live.
    pub fn answers(&self, state: &State, goal: &Term) -> Vec<Term> {
        let sight = |instance| Sight { institution: self, state, instance };
        let scenes = || state.instances.values().filter(|instance| instance.scene.is_some());
        let mut answers: Vec<_> = match goal.parts().unwrap_or_default().0 {
            "get" => {
                let sights: Vec<_> = [None].into_iter().chain(scenes().map(Some)).map(sight).collect();
                sights.iter().flat_map(|sight| sight.answers(goal)).collect()
            }
            "count" => {
                let count = |role| Term::Int(scenes().map(|instance| instance.count(role)).sum::<usize>() as i64);
                self.role_names().map(|role| Term::named("count", [Term::atom(role), count(role)])).collect()
            }
            "plays" | "owes" => sight(None).answers(goal).collect(),
            "instance" => {
                let fact = |(scene, id, _)| Term::named("instance", [Term::atom(scene), Term::Int(id as i64)]);
                self.instances(state, None).map(fact).collect()
            }
            _ => Vec::new(),
        };
        order::sort(&mut answers);
        // The same obligation can stand several times over, and each must be met.
        answers.dedup_by(|one, other| one == other && !matches!(one.parts(), Some(("owes", _))));
        answers
    }

    pub fn role_names(&self) -> impl Iterator<Item = &'static str> {
        self.charter.roles.iter().map(|role| role.name.text)
    }

    pub fn scene_names(&self) -> impl Iterator<Item = &'static str> {
        self.charter.scenes.iter().map(|scene| scene.name.text)
    }

    /// The keys of all the properties, as written.
    pub fn keys(&self) -> impl Iterator<Item = &Term> {
        let of_scenes = self.charter.scenes.iter().flat_map(|scene| &scene.properties);
        self.charter.properties.iter().chain(of_scenes).map(|property| &property.key)
    }

    /// The messages of all the scenes' moves, as written.
    pub fn messages(&self) -> impl Iterator<Item = &Term> {
        self.charter.scenes.iter().flat_map(|scene| &scene.moves).filter_map(|it| Some(&it.scheme()?.message))
    }

    /// Everyone whom the script names as making an operation, or as staff.
    pub fn scripted_agents(&self) -> impl Iterator<Item = &Term> {
        self.script.iter().flat_map(|(operation, _)| match &operation.request {
            Request::Start(staff) => &staff[..],
            Request::By(agent, _) => std::slice::from_ref(agent),
            Request::Time(_) => &[],
        })
    }

    /// Those of the cast who start in the role or in one that extends it, and those for whom the script asks it.
    pub(crate) fn players_of(&self, role: &str, cast: &[scenario::Member]) -> Vec<Term> {
        let includes = |own: &str| self.charter.includes(own, role);
        let members = cast.iter().filter(|it| it.role.parts().is_some_and(|(own, _)| includes(own))).map(|it| &it.id);
        let scripted = self.script.iter().filter_map(|(operation, _)| match &operation.request {
            Request::By(id, AgentOperation::Access(roles)) if roles.iter().any(|own| includes(own)) => Some(id),
            _ => None,
        });
        members.chain(scripted).cloned().collect()
    }

    /// The operation that starts it, with those of the cast on the staff whose roles are internal.
    pub fn opening<'a>(&self, cast: impl Iterator<Item = (&'a Term, &'a str)>) -> Result<Operation, String> {
        let staff = cast.filter(|(_, role)| self.charter.lineage(role).any(|role| role.is_internal));
        Operation::from_term(Term::named(
            "start",
            [Term::list(Vec::from_iter(staff.map(|(id, _)| id.clone())), Term::NIL)],
        ))
    }

    /// Where each norm, move and arc is written.
    pub fn rule_spans(&self) -> impl Iterator<Item = Span> {
        let charter = &self.charter;
        let moves = charter.scenes.iter().flat_map(|scene| &scene.moves).map(|it| it.span);
        let arcs = charter.transitions.iter().flat_map(Transition::arcs).map(|arc| arc.span);
        charter.norms.iter().map(|norm| norm.span).chain(moves).chain(arcs)
    }
}

impl State {
    /// Each live instance's scene and store, in a canonical form.
    pub fn stores(&self) -> String {
        let store = |instance: &Instance| {
            let entries = instance.store.iter().flat_map(|(key, value)| [key.clone(), value.clone()]);
            let entries = Term::list(Vec::from_iter(entries), Term::NIL);
            format!("{:?} {}\n", instance.scene, Printer::canonical().print(&entries))
        };
        self.instances.values().map(store).collect()
    }

    /// Whether the agent has been let in, and has neither reached `exit` nor quit.
    pub fn is_present(&self, id: &Term) -> bool {
        self.rank(id).is_some_and(|agent| {
            self.seats_of(agent).next().is_some()
                || self.parties_of(agent).next().is_some()
                || (self.allowed.contains_key(&agent) && !self.exited.contains(&agent))
        })
    }
}

impl Step {
    /// A `said` for what it delivers, and another that names the instance.
    pub fn utterances(&self) -> Vec<Term> {
        match self.operation.term.parts() {
            Some(("speak", [from, instance, message, to])) if self.refused.is_none() => vec![
                Term::named("said", [from, message, to].map(Term::clone)),
                Term::named("said", [from, message, to, instance].map(Term::clone)),
            ],
            _ => Vec::new(),
        }
    }

    pub fn is_violation(&self) -> bool {
        self.effects.violation.is_some()
    }

    pub fn spans_used(&self) -> &[Span] {
        &self.effects.spans
    }
}
