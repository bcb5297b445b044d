//! An LCC project as a model for SPIN: one process for each agent, from that agent's own state machine.

mod formula;
mod mail;
mod text;

use std::rc::Rc;

use api::verification::{Counts, Scope};
use api::{File, Gap, Problem, Sources};
use model::Model;
use project::{Project, Subject};
use scenario::{Claim, Property};
use verify::{Script, Search, Verifiable};

use self::formula::Grounder;
use self::mail::Mail;
use crate::verification::advice;

/// SPIN allows 255 processes, and a few are not agents.
const MOST_AGENTS: usize = 200;

#[derive(Debug)]
pub enum Refused {
    Source(Vec<Problem>),
    Because(String),
}

pub struct Translated {
    pub text: String,
    /// A sentence for each property that SPIN will not check. The text starts with the same, as comments.
    pub left_out: Vec<String>,
}

/// The properties, as Boolean expressions.
#[derive(Default)]
struct Checks {
    bounds: Vec<String>,
    /// Each with its name.
    invariants: Vec<(String, String)>,
    left_out: Vec<String>,
}

/// The machines are found by a search, which the caller drives.
pub struct Translation {
    subject: Rc<Subject>,
    claims: Rc<scenario::Claims>,
    search: Search<Subject>,
    sources: Sources,
    max_states: usize,
    left_out: Vec<String>,
}

fn because(reason: impl std::fmt::Display) -> Refused {
    Refused::Because(format!("This project has no Promela model: {reason}."))
}

fn unchecked(property: &Property, why: &str) -> String {
    format!("SPIN will not check `{}`, as {why}.", property.name)
}

impl Translation {
    pub fn new(files: &[File], scope: Scope) -> Result<Translation, Refused> {
        let Project { model, mut properties, problems, sources, .. } = project::Reader::for_properties().read(files);
        let model = model.ok_or(Refused::Source(problems))?;
        let is_kept = |property: &Property| matches!(property.claim, Claim::Always(_) | Claim::Bound(_));
        let others = properties.claims.properties.iter().filter(|property| !is_kept(property));
        let left_out = others.map(|property| unchecked(property, "only an `always` is translated")).collect();
        if let Some(claims) = Rc::get_mut(&mut properties.claims) {
            claims.properties.retain(is_kept);
        }
        let subject = Rc::new(Subject::new(Rc::new(model), &properties.claims, scope.assume, None));
        if let Some(reason) = subject.why_shared() {
            return Err(because(reason));
        }
        if subject.has_else() {
            return Err(because("`else` asks what has not arrived"));
        }
        if subject.model().lcc().is_some_and(|lcc| lcc.has_recoveries()) {
            return Err(because("an agent can recover from a crash"));
        }
        if !subject.has_parts() {
            return Err(because("its messages take time"));
        }
        if subject.model().programs() > MOST_AGENTS {
            return Err(because(format!(
                "it has more than {MOST_AGENTS} agents, and SPIN has room for few more processes"
            )));
        }
        let (script, max_states) = (Script::of(subject.model(), 0), scope.max_states);
        let search = Search::in_parts(subject.clone(), properties.claims.clone(), script, max_states);
        Ok(Translation { subject, claims: properties.claims, search, sources, max_states, left_out })
    }

    /// Does a moment's work, or gives false if there is no more to do.
    pub fn advance(&mut self) -> bool {
        self.search.advance()
    }

    pub fn counts(&self) -> Counts {
        self.search.counts()
    }

    /// `stop` is why the caller has given up, if it has.
    pub fn finish(mut self, stop: Option<Gap>) -> Result<Translated, Refused> {
        let conclusion = self.search.conclude(&[], stop);
        if let Some((gap, note)) = conclusion.shortfalls().next() {
            let advice = advice(gap, note, self.max_states).text;
            return Err(because(format!(
                "its agents' states could not all be listed. {}",
                advice.trim_end_matches('.')
            )));
        }
        let machines = self.search.machines().ok_or_else(|| because("its agents share state"))?;
        let names = self.subject.model().agents(&self.subject.model().start());
        let provides = |functor| self.subject.provides(functor);
        let (mail, mut checks) = (Mail::new(&machines), Checks { left_out: self.left_out, ..Checks::default() });
        let mut grounder = Grounder::new(&machines, &mail, &self.claims.common, &provides);
        for property in &self.claims.properties {
            match &property.claim {
                // Without its bound, it would be a model of something else.
                Claim::Bound(goals) => checks.bounds.push(
                    grounder
                        .formula(goals)
                        .map_err(|why| because(format!("its `bound` cannot be translated, as {why}")))?,
                ),
                Claim::Always(goals) => match grounder.formula(goals) {
                    Ok(formula) => checks.invariants.push((property.name.clone(), formula)),
                    Err(why) => checks.left_out.push(unchecked(property, &why)),
                },
                _ => {}
            }
        }
        Ok(Translated { text: text::write(&machines, mail, &names, &checks, &self.sources), left_out: checks.left_out })
    }
}
