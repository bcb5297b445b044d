//! The goals that only an LCC agent has. Any definition of the project's own hides them, and so does learning one.

use super::{Alternative, Context, Solver};
use crate::error::Result;
use crate::{Change, Error, Facts, Functor, Term, arithmetic};

const GOALS: [(&str, usize); 3] = [("new_conversation", 1), ("add_common", 1), ("weighted", 2)];
/// The names of notes that are kept among an agent's facts.
const OPENED: &str = "\0opened";
const COMMON: &str = "\0common";
const JOINED: &str = "\0joined";

pub fn is_agents_goal(Functor(name, arity): Functor) -> bool {
    GOALS.contains(&(name.as_str(), arity))
}

impl Facts {
    /// Without the engine's own notes.
    pub fn learned(&self) -> impl Iterator<Item = &Term> {
        self.iter().filter(|fact| fact.parts().is_none_or(|(name, _)| ![OPENED, COMMON, JOINED].contains(&name)))
    }

    /// The common knowledge that the agent has added or heard, and so passes on.
    pub fn common(&self) -> impl Iterator<Item = Term> {
        self.notes(COMMON)
    }

    /// Takes in a fact of common knowledge, and says whether the agent has learned something by that.
    pub fn add_common(&mut self, fact: &Term) -> bool {
        self.apply(&Change::Learned(Term::named(COMMON, [fact.clone()]))) && self.apply(&Change::Learned(fact.clone()))
    }

    /// Notes that the agent has accepted an invitation to this conversation. False if it had already.
    pub fn join(&mut self, conversation: &Term) -> bool {
        self.apply(&Change::Learned(Term::named(JOINED, [conversation.clone()])))
    }

    pub fn conversations_opened(&self) -> i64 {
        if let Some(Term::Int(count)) = self.notes(OPENED).next() { count } else { 0 }
    }

    fn notes(&self, name: &str) -> impl Iterator<Item = Term> {
        let any = Term::named(name, [Term::Anonymous]);
        let first = self.next_candidate(&any, None);
        std::iter::successors(first, move |note| self.next_candidate(&any, Some(note)))
            .map(|it| it.arguments()[0].clone())
    }
}

impl Solver<'_> {
    pub(super) fn run_agents_goal(&mut self, goal: &Term, agent: &str, context: Context) -> Result<bool> {
        match goal.parts() {
            Some(("new_conversation", _)) if !self.world.names_conversations() => Ok(true),
            Some(("new_conversation", [name])) => {
                let count = self.facts.conversations_opened() + 1;
                self.facts.apply(&Change::Forgot(Term::named(OPENED, [Term::Int(count - 1)])));
                self.facts.apply(&Change::Learned(Term::named(OPENED, [Term::Int(count)])));
                self.bindings.unify(name, &Term::atom(&format!("{agent}_{count}")))
            }
            Some(("add_common", [fact])) => {
                let fact = self.as_fact(fact)?;
                if !fact.is_ground() {
                    return Err(Error::expected("a fact with no variable", &fact));
                }
                self.change(Change::Learned(fact.clone()))?;
                self.facts.add_common(&fact);
                Ok(true)
            }
            Some((_, [item, list])) => {
                let options = self.options(list)?;
                self.try_options(item.clone(), options, context)
            }
            _ => Ok(false),
        }
    }

    /// Each item of a list of `Item-Weight` that can be drawn, with its chance, last first.
    fn options(&mut self, list: &Term) -> Result<Vec<(Term, f64)>> {
        let list = self.bindings.resolve(list)?;
        let (pairs, end) = list.items();
        let malformed = |found| Error::expected("a list such as `[heads-3, tails-1]`, with no weight below 0", found);
        if *end != Term::NIL {
            return Err(malformed(&list));
        }
        let mut options = Vec::new();
        for pair in pairs.into_iter().rev() {
            let Some(("-", [item, weight])) = pair.parts() else { return Err(malformed(pair)) };
            let weight =
                arithmetic::value(weight, self.bindings).filter(|it| *it >= 0.0).ok_or_else(|| malformed(pair))?;
            options.extend((weight > 0.0).then(|| (item.clone(), weight)));
        }
        let total: f64 = options.iter().map(|(_, weight)| weight).sum();
        Ok(options.into_iter().map(|(item, weight)| (item, weight / total)).collect())
    }

    pub(super) fn try_options(&mut self, item: Term, mut options: Vec<(Term, f64)>, context: Context) -> Result<bool> {
        self.count_inference()?;
        let Some((option, chance)) = options.pop() else { return Ok(false) };
        self.choose(Alternative::Options { item: item.clone(), options }, context);
        self.chance *= chance;
        self.bindings.unify(&item, &option)
    }
}
