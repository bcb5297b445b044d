//! Relations between roles, as a condition asks about them.

use scenario::Scenario;

use crate::read::value::Value;
use crate::run::evaluate::Evaluator;

#[derive(Default)]
pub(crate) struct Relations {
    all: Vec<(&'static str, [Side; 2])>,
}

/// A role, and those of the cast who start in it.
type Side = (&'static str, Vec<Value>);

impl Relations {
    pub(crate) fn new(Scenario { relations, cast, .. }: &Scenario) -> Relations {
        let side = |role| {
            let members = cast.iter().filter(|it| it.role.parts().is_some_and(|(own, _)| own == role));
            (role, members.map(|it| Value::of_id(&it.name)).collect())
        };
        Relations { all: relations.iter().map(|it| (it.name, it.roles.map(side))).collect() }
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.all.iter().any(|(own, _)| *own == name)
    }

    /// The pairs that fit `one` and `other`, either of which may be a pattern variable with no value yet. An agent plays
    /// its role in the cast, and that of any variable which holds it. Several agents are related only if each is.
    pub(crate) fn pairs(&self, name: &str, [one, other]: [&Value; 2], evaluator: Evaluator) -> Vec<[Value; 2]> {
        let mut pairs = Vec::new();
        for (_, roles) in self.all.iter().filter(|(own, _)| *own == name) {
            let fitting = |(role, cast): &Side, wanted: &Value| {
                let players = Value::set(cast.iter().chain([&evaluator.variable(role)]));
                match wanted.is_hole() {
                    true => players.members().to_vec(),
                    false => Vec::from_iter(
                        (!wanted.is_null() && wanted.without(&players).is_null()).then(|| wanted.clone()),
                    ),
                }
            };
            let seconds = fitting(&roles[1], other);
            for first in fitting(&roles[0], one) {
                pairs.extend(seconds.iter().filter(|it| **it != first).map(|second| [first.clone(), second.clone()]));
            }
            pairs.extend(
                ([one.shown(), other.shown()] == [roles[0].0, roles[1].0]).then(|| [one.clone(), other.clone()]),
            );
        }
        pairs
    }
}
