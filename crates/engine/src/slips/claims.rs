//! The goals of properties and measures: those that cannot be asked, and those that can never hold.

use std::collections::BTreeSet;

use lcc::Lcc;
use logic::{Functor, Goal, Term, is_built_in, subgoals, sym};
use syntax::{Diagnostic, Severity, near_miss};
use verify::Claims;

use super::{Slip, Vocabulary};
use crate::brief::Brief;

/// An unknown goal or agent has the given severity. The rest are warnings.
pub(crate) fn check(brief: &Brief, layers: &[&dyn Vocabulary], severity: Severity) -> Vec<Diagnostic> {
    let Claims { properties, measures, common } = &*brief.claims;
    let mut pending: Vec<&Goal> = properties.iter().flat_map(|property| Claims::goals_of(&property.claim)).collect();
    pending.extend(measures.iter().flat_map(|measure| &measure.goals));
    let cast = brief.cast.iter().map(|member| member.name.clone());
    let checker = Checker { brief, layers, agents: layers.iter().flat_map(|it| it.agents()).chain(cast).collect() };

    let (mut diagnostics, mut called) = (Vec::new(), BTreeSet::new());
    let key = |Functor(name, arity): Functor| (name.as_str(), arity);
    while let Some(written) = pending.pop() {
        let mut goals = subgoals(&written.term);
        while let Some(goal) = goals.pop() {
            let Some(functor) = goal.functor().filter(|functor| !called.contains(&key(*functor))) else { continue };
            if common.defines(functor) {
                called.insert(key(functor));
                diagnostics.extend(checker.owners(goal).next().map(|_| {
                    let message = format!("The project defines `{functor}`, so here it asks nothing about the run. If it should, rename the project's own.");
                    Diagnostic::warning(written.span, message)
                }));
                pending.extend(common.goals_of(functor));
            } else if !is_built_in(functor)
                && !matches!(functor, Functor(sym::IN | sym::INS, 2) | Functor(sym::LABEL, 1))
            {
                let found = checker.error(goal, functor).map(|slip| (severity, slip));
                let found = found.or_else(|| checker.warning(goal).map(|slip| (Severity::Warning, slip)));
                diagnostics.extend(found.map(|(severity, slip)| slip.at(severity, written.span)));
                goals.extend(sends_in_order(goal));
            }
        }
    }
    for property in
        properties.iter().filter(|it| ["no_deadlock", "no_unread", "no_violation", "no_error"].contains(&&*it.name))
    {
        let message = format!("`{}` is the name of a property that is always checked. Choose another.", property.name);
        diagnostics.push(Diagnostic::new(severity, property.span, message));
    }
    for measure in measures.iter().filter(|measure| measure.name == "steps") {
        let message = "`steps` is the name of a measure that is always taken. Choose another.";
        diagnostics.push(Diagnostic::new(severity, measure.span, message));
    }
    diagnostics
}

fn sends_in_order(goal: &Term) -> &[Term] {
    if let Some(("before", sends)) = goal.parts() { sends } else { &[] }
}

/// The arguments that name agents.
fn agents_in(goal: &Term) -> Vec<&Term> {
    match goal.parts().unwrap_or_default() {
        ("sent" | "said", [from, _, to, ..]) => vec![from, to],
        ("before" | "now" | "variable" | "get" | "count", _) => Vec::new(),
        (_, arguments) => Vec::from_iter(arguments.first()),
    }
}

struct Checker<'a> {
    brief: &'a Brief,
    layers: &'a [&'a dyn Vocabulary],
    agents: BTreeSet<String>,
}

impl Checker<'_> {
    fn owners(&self, goal: &Term) -> impl Iterator<Item = &&dyn Vocabulary> {
        let functor = goal.parts().map(|(name, arguments)| (name, arguments.len())).unwrap_or_default();
        self.layers.iter().filter(move |layer| layer.goals().contains(&functor))
    }

    fn error(&self, goal: &Term, functor: Functor) -> Option<Slip> {
        if self.owners(goal).next().is_none() {
            return Some(self.instead_of(functor).after(format!("A property or a measure cannot ask `{functor}`: ")));
        }
        if sends_in_order(goal).iter().any(|it| !it.is_variable() && !matches!(it.parts(), Some(("sent", [_, _, _])))) {
            return Some("`before` compares two goals of the form `sent(From, Message, To)`.".into());
        }
        let is_lccs = goal.parts().is_some_and(|(name, arguments)| Lcc::GOALS.contains(&(name, arguments.len())));
        if let Some(other) =
            agents_in(goal).into_iter().find(|it| is_lccs && !it.is_variable() && it.agent_name().is_none())
        {
            return Some(format!("Expected one agent's name or a variable, in place of `{other}`.").into());
        }
        // A history holds each name as the cast spells it.
        let respelt = |agent: &Term| {
            let name = agent.agent_name().filter(|_| matches!(goal.parts(), Some(("sent", _))))?;
            self.brief.cast.iter().find(|member| member.name == name && member.id != *agent)
        };
        if let Some(member) = agents_in(goal).into_iter().find_map(respelt) {
            return Some(format!("Spell this agent's name as the cast does: `{}`.", member.id).into());
        }
        let is_known = |name: &String| self.agents.contains(name) || self.layers.iter().any(|it| it.mentions(name));
        let stranger = agents_in(goal).into_iter().filter_map(Term::agent_name).find(|name| !is_known(name))?;
        let lack = format!("No agent is called `{stranger}`.");
        Some(Slip::unknown(lack, &stranger, self.agents.iter().map(String::as_str)))
    }

    fn instead_of(&self, functor @ Functor(name, arity): Functor) -> Slip {
        let goals = || self.layers.iter().flat_map(|layer| layer.goals()).copied();
        let rules = || self.brief.claims.common.clauses().filter_map(|(head, _)| head.parts());
        let known: BTreeSet<_> = goals().chain(rules().map(|(name, arguments)| (name, arguments.len()))).collect();
        let meant = known.iter().map(|it| it.0).find(|it| *it == name.as_str());
        let meant = meant.or_else(|| near_miss(name.as_str(), known.iter().map(|it| it.0)));
        let spell = |(name, arity): (&str, usize)| format!("`{name}/{arity}`");
        if let Some(owner) = self.brief.cast.iter().find(|member| member.knowledge.defines(functor)) {
            format!("only {} knows it. Put it above the first `agent` line to make it common knowledge.", owner.name)
                .into()
        } else if let Some(meant) = meant {
            let forms = known.iter().copied().filter(|it| it.0 == meant).map(spell);
            let slip = Slip::from(format!("nothing defines it. Did you mean {}?", Vec::from_iter(forms).join(" or ")));
            if known.contains(&(meant, arity)) { slip.respelt(name.as_str(), meant) } else { slip }
        } else {
            let all = Vec::from_iter(BTreeSet::from_iter(goals()).into_iter().map(spell)).join(", ");
            format!("nothing defines it. It can ask common knowledge, and {all}.").into()
        }
    }

    fn warning(&self, goal: &Term) -> Option<Slip> {
        let mut variables = agents_in(goal).into_iter().filter(|it| it.is_variable()).map(Term::to_string);
        if let Some(name) = variables.find(|name| name.len() > 1 && self.agents.contains(name)) {
            let slip =
                Slip::from(format!("`{name}` is a variable here, and stands for anyone. The agent is `'{name}'`."));
            return Some(slip.respelt(&name, &format!("'{name}'")));
        }
        let doubts = self.owners(goal).map(|layer| layer.doubt(goal)).collect::<Option<Vec<_>>>()?;
        Some(doubts.into_iter().next()?.after(format!("`{goal}` can never hold: ")))
    }
}
