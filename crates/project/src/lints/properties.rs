//! The goals of properties and measures: those that cannot be asked, and those that can never hold.

use std::cell::OnceCell;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use layer::{Doubt, Vocabulary};
use lcc::Lcc;
use logic::{Functor, Goal, Term, is_built_in, subgoals, sym};
use model::Note;
use scenario::Claims;
use syntax::order;
use syntax::{Diagnostic, Severity, near_miss};

use super::words::{Words, is_letter};
use crate::Properties;

/// Names that a run can bring forth though no file has them.
const OUR_WORDS: [&str; 9] = ["all", "entry", "exit", "null", "time", "violator", "protocol", "true", "false"];

/// What has goals: a property by its position, the measures and the stage, or the rules for one predicate.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Property(usize),
    Measures,
    Rules(&'static str, usize),
}

/// All the goals that the claims can come to.
#[derive(Default)]
struct Reach<'a> {
    written: Vec<(Owner, &'a Goal)>,
    callers: BTreeMap<Owner, Vec<Owner>>,
}

impl<'a> Reach<'a> {
    fn of(Claims { properties, measures, staged, common, .. }: &'a Claims) -> Self {
        let mut reach = Reach::default();
        for (position, property) in properties.iter().enumerate() {
            reach.written.extend(Claims::goals_of(&property.claim).map(|goal| (Owner::Property(position), goal)));
        }
        reach.written.extend(
            measures.iter().flat_map(|measure| &measure.goals).chain(staged).map(|goal| (Owner::Measures, goal)),
        );
        let mut next = 0;
        while let Some(&(owner, written)) = reach.written.get(next) {
            for functor in
                subgoals(&written.term).into_iter().filter_map(Term::functor).filter(|it| common.defines(*it))
            {
                let callee = Owner::Rules(functor.0.as_str(), functor.1);
                if !reach.callers.contains_key(&callee) {
                    reach.written.extend(common.goals_of(functor).map(|goal| (callee, goal)));
                }
                reach.callers.entry(callee).or_default().push(owner);
            }
            next += 1;
        }
        reach
    }

    /// Gives each doubt to every owner that calls its own, and then lists the properties'.
    fn spread(&self, mut found: Vec<(Owner, Note)>, properties: usize) -> Vec<Option<Note>> {
        let mut doubts = BTreeMap::new();
        found.reverse();
        while let Some((owner, note)) = found.pop() {
            if let Entry::Vacant(entry) = doubts.entry(owner) {
                found.extend(self.callers.get(&owner).into_iter().flatten().map(|caller| (*caller, note.clone())));
                entry.insert(note);
            }
        }
        (0..properties).map(|position| doubts.remove(&Owner::Property(position))).collect()
    }
}

/// An unknown goal or agent has the given severity, and the rest are warnings. It gives, for each property, why one of
/// its goals can never match, if one cannot.
pub(crate) fn check(
    asked: &Properties,
    layers: &[&dyn Vocabulary],
    words: &Words,
    severity: Severity,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<Option<Note>> {
    let (Claims { properties, measures, common, .. }, reach) = (&*asked.claims, Reach::of(&asked.claims));
    let agents = layers.iter().flat_map(|it| it.agents()).chain(asked.cast.iter().map(|it| it.name.clone())).collect();
    let checker = Checker { properties: asked, layers, agents, reach: &reach, words, vocabulary: OnceCell::new() };
    let (mut doubts, mut shadowed, mut asked) = (Vec::new(), BTreeSet::new(), BTreeSet::new());
    for &(owner, written) in &reach.written {
        let mut goals = subgoals(&written.term);
        goals.reverse();
        while let Some(goal) = goals.pop() {
            let Some(functor) = goal.functor() else { continue };
            let doubt = if common.defines(functor) {
                if checker.owners(goal).next().is_some() && shadowed.insert(functor.to_string()) {
                    let message = format!(
                        "The project defines `{functor}`, so here it asks nothing about the run. If it should, rename the project's own."
                    );
                    diagnostics.push(Diagnostic::warning(written.span, message));
                }
                continue;
            } else if is_built_in(functor) || matches!(functor, Functor(sym::IN | sym::INS, 2) | Functor(sym::LABEL, 1))
            {
                checker.idle_comparison(goal, |variable| {
                    matches!(owner, Owner::Property(_)) && asked.contains(&(owner, variable))
                })
            } else if let Some(doubt) = checker.error(goal, functor) {
                diagnostics.push(doubt.at(severity, written.span));
                continue;
            } else {
                asked.extend(goal.subterms().filter(|it| matches!(it, Term::Var(_))).map(|variable| (owner, variable)));
                goals.extend(sends_in_order(goal));
                diagnostics
                    .extend(checker.agent_as_variable(goal).map(|doubt| doubt.at(Severity::Warning, written.span)));
                checker.doubt(goal)
            };
            if let Some(doubt) = doubt {
                doubts.push((owner, Note::new(&doubt.text).at(written.span)));
                diagnostics.push(doubt.at(Severity::Warning, written.span));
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
    reach.spread(doubts, properties.len())
}

fn sends_in_order(goal: &Term) -> &[Term] {
    if let Some(("before", sends)) = goal.parts() { sends } else { &[] }
}

struct Checker<'a> {
    properties: &'a Properties,
    layers: &'a [&'a dyn Vocabulary],
    agents: BTreeSet<String>,
    reach: &'a Reach<'a>,
    words: &'a Words<'a>,
    /// The words that are written anywhere but in the goals that ask about a run.
    vocabulary: OnceCell<BTreeSet<&'a str>>,
}

impl Checker<'_> {
    fn owners(&self, goal: &Term) -> impl Iterator<Item = &&dyn Vocabulary> {
        let functor = goal.parts().map(|(name, arguments)| (name, arguments.len())).unwrap_or_default();
        self.layers.iter().filter(move |layer| layer.goals().contains(&functor))
    }

    /// The arguments that name agents.
    fn agents_in<'a>(&self, goal: &'a Term) -> Vec<&'a Term> {
        let (name, arguments) = goal.parts().unwrap_or_default();
        let positions = self.owners(goal).next().map_or(&[][..], |owner| owner.agent_arguments(name));
        positions.iter().filter_map(|position| arguments.get(*position)).collect()
    }

    fn error(&self, goal: &Term, functor: Functor) -> Option<Doubt> {
        if self.owners(goal).next().is_none() {
            return Some(
                self.instead_of(functor).after(format!("A property, a measure or the stage cannot ask `{functor}`: ")),
            );
        }
        if sends_in_order(goal).iter().any(|it| !it.is_variable() && !matches!(it.parts(), Some(("sent", [_, _, _])))) {
            return Some("`before` compares two goals of the form `sent(From, Message, To)`.".into());
        }
        let is_lccs = goal.parts().is_some_and(|(name, arguments)| Lcc::GOALS.contains(&(name, arguments.len())));
        if let Some(other) =
            self.agents_in(goal).into_iter().find(|it| is_lccs && !it.is_variable() && it.agent_name().is_none())
        {
            return Some(format!("Expected one agent's name or a variable, in place of `{other}`.").into());
        }
        // A history holds each name as the cast spells it.
        let respelt = |agent: &Term| {
            let name = agent.agent_name().filter(|_| matches!(goal.parts(), Some(("sent", _))))?;
            self.properties.cast.iter().find(|member| member.name == name && member.id != *agent)
        };
        if let Some(member) = self.agents_in(goal).into_iter().find_map(respelt) {
            return Some(format!("Spell this agent's name as the cast does: `{}`.", member.id).into());
        }
        let is_known = |name: &String| self.agents.contains(name) || self.layers.iter().any(|it| it.mentions(name));
        let stranger = self.agents_in(goal).into_iter().filter_map(Term::agent_name).find(|name| !is_known(name))?;
        let lack = format!("No agent is called `{stranger}`.");
        Some(Doubt::unknown(lack, &stranger, self.agents.iter().map(String::as_str)))
    }

    fn instead_of(&self, functor @ Functor(name, arity): Functor) -> Doubt {
        let goals = || self.layers.iter().flat_map(|layer| layer.goals()).copied();
        let rules = || self.properties.claims.common.clauses().filter_map(|(head, _)| head.parts());
        let known = order::set_of(goals().chain(rules().map(|(name, arguments)| (name, arguments.len()))));
        let meant = known.iter().map(|it| it.0).find(|it| *it == name.as_str());
        let meant = meant.or_else(|| near_miss(name.as_str(), known.iter().map(|it| it.0)));
        let spell = |(name, arity): (&str, usize)| format!("`{name}/{arity}`");
        if let Some(owner) = self.properties.cast.iter().find(|member| member.knowledge.defines(functor)) {
            format!("only {} knows it. Put it above the first `agent` line to make it common knowledge.", owner.name)
                .into()
        } else if let Some(meant) = meant {
            let forms = known.iter().copied().filter(|it| it.0 == meant).map(spell);
            let doubt = Doubt::from("nothing defines it.").meaning(Vec::from_iter(forms).join(" or "));
            if known.contains(&(meant, arity)) { doubt.respelt(name.as_str(), meant) } else { doubt }
        } else {
            let all = Vec::from_iter(order::set_of(goals()).into_iter().map(spell)).join(", ");
            format!("nothing defines it. It can ask common knowledge, and {all}.").into()
        }
    }

    fn agent_as_variable(&self, goal: &Term) -> Option<Doubt> {
        let mut variables = self.agents_in(goal).into_iter().filter(|it| it.is_variable()).map(Term::to_string);
        let name = variables.find(|name| name.len() > 1 && self.agents.contains(name))?;
        let doubt =
            Doubt::from(format!("`{name}` is a variable here, and stands for anyone. The agent is `'{name}'`."));
        Some(doubt.respelt(&name, &format!("'{name}'")))
    }

    fn doubt(&self, goal: &Term) -> Option<Doubt> {
        let doubts = self.owners(goal).map(|layer| layer.doubt(goal)).collect::<Option<Vec<_>>>();
        let mut own = goal.arguments().iter().filter(|_| sends_in_order(goal).is_empty());
        let doubt = doubts.and_then(|it| it.into_iter().next()).or_else(|| own.find_map(|it| self.stray_name(it)))?;
        Some(doubt.after(format!("`{goal}` can never hold: ")))
    }

    /// Of a comparison between something that a run gives and a name that no run can.
    fn idle_comparison<'a>(&self, goal: &'a Term, is_from_the_run: impl Fn(&'a Term) -> bool) -> Option<Doubt> {
        let ("=" | "==" | "\\=" | "\\==", [one, other]) = goal.parts()? else { return None };
        let (_, written) = [(one, other), (other, one)].into_iter().find(|(variable, _)| is_from_the_run(variable))?;
        Some(self.stray_name(written)?.after(format!("`{goal}` compares two things that can never match: ")))
    }

    fn stray_name(&self, term: &Term) -> Option<Doubt> {
        let is_word = |name: &&str| name.starts_with(char::is_alphabetic) && name.chars().all(is_letter);
        let is_given = |name: &&str| {
            // `new_conversation` adds a count to its agent's name.
            let agent = name.rsplit_once('_').filter(|(_, count)| count.parse::<u64>().is_ok()).map(|it| it.0);
            OUR_WORDS.contains(name)
                || self.agents.contains(*name)
                || agent.is_some_and(|it| self.agents.contains(it))
                || self.layers.iter().any(|it| it.defines(name))
        };
        let mut names = term.subterms().filter_map(|it| Some(it.parts()?.0)).filter(|it| is_word(it) && !is_given(it));
        let stray = names.find(|name| !self.vocabulary().contains(&*syntax::as_typed(name)))?;
        Some(Doubt::unknown(
            format!("`{stray}` occurs nowhere else in the project."),
            stray,
            self.vocabulary().iter().copied(),
        ))
    }

    fn vocabulary(&self) -> &BTreeSet<&str> {
        self.vocabulary.get_or_init(|| {
            let asks = |(owner, goal): &&(Owner, &Goal)| {
                !matches!(owner, Owner::Rules(..))
                    || subgoals(&goal.term).into_iter().any(|it| self.owners(it).next().is_some())
            };
            let goals = self.reach.written.iter().filter(asks).map(|(_, goal)| goal.span);
            let mut spans = Vec::from_iter(goals.chain(self.properties.claims.properties.iter().map(|it| it.span)));
            order::sort(&mut spans);
            self.words.outside(&spans).collect()
        })
    }
}
