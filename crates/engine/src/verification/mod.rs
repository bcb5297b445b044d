//! A project's every run. The caller drives the search, so it can show progress and stop it.

mod graph;
mod words;

use std::rc::Rc;

use explore::{Marker, Settings, Shows, departures};
use serde::{Deserialize, Serialize};
pub use verify::Cut;
use verify::{Claims, Conclusion, Finding, Question, Search, Trace, Verifiable};

pub use self::graph::{Arrow, Node, Tone};
pub(crate) use self::words::advice;
use crate::brief::Brief;
use crate::layers::{Step, Subject};
use crate::project::{Project, Protocol};
use crate::remark::Sources;
use crate::{Choice, File, Options, Place, Problem, Remark};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scope {
    pub max_states: usize,
    /// Whether an open constraint is tried both ways.
    pub assume: bool,
}

impl Default for Scope {
    fn default() -> Scope {
        Scope { max_states: 5_000_000, assume: false }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub states: usize,
    pub moves: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub counts: Counts,
    pub results: Vec<Answer>,
    /// Why the search did not finish, and what to try.
    pub cut: Option<(Cut, Remark)>,
    /// What a bound or the clock left out. Each qualifies every verdict.
    pub caveats: Vec<String>,
    pub(crate) is_out_of_time: bool,
    /// The steps and rules that no run uses, if the search finished.
    pub unreached: Vec<Place>,
    /// Every state, if there are few. The first is the start.
    pub graph: Vec<Node>,
    pub warnings: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    pub name: String,
    pub holds: Option<bool>,
    pub sentence: String,
    pub detail: Option<Remark>,
    pub run: Option<Replay>,
}

/// With the project's files, it makes one particular run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub options: Options,
    pub choices: Vec<Choice>,
}

pub struct Verification {
    subject: Rc<Subject>,
    claims: Rc<Claims>,
    search: Search<Subject>,
    scope: Scope,
    sources: Sources,
    warnings: Vec<Problem>,
}

impl Verification {
    /// Gives the project's problems if one of them is an error.
    pub fn new(files: &[File], scope: Scope) -> Result<Verification, Vec<Problem>> {
        Verification::read(files, scope, true)
    }

    /// The same search with none of its shortcuts, against which tests hold the other.
    #[doc(hidden)]
    pub fn plain(files: &[File], scope: Scope) -> Result<Verification, Vec<Problem>> {
        Verification::read(files, scope, false)
    }

    fn read(files: &[File], scope: Scope, may_part: bool) -> Result<Verification, Vec<Problem>> {
        let Project { protocol, problems, sources } = Project::read_with_claims(files, false);
        let Some(protocol) = protocol else { return Err(problems) };
        Ok(Verification { warnings: problems, ..Verification::of(protocol, sources, scope, may_part) })
    }

    pub(crate) fn of(
        (protocol, brief): (Protocol, Brief),
        sources: Sources,
        scope: Scope,
        may_part: bool,
    ) -> Verification {
        let subject = Rc::new(Subject::new(protocol.into(), &brief, scope.assume));
        let start = if may_part && subject.why_whole().is_none() { Search::in_parts } else { Search::new };
        let search = start(subject.clone(), brief.claims.clone(), scope.max_states);
        Verification { subject, claims: brief.claims, search, scope, sources, warnings: Vec::new() }
    }

    /// Does a moment's work, or gives false if there is no more to do.
    pub fn advance(&mut self) -> bool {
        self.search.advance()
    }

    pub fn counts(&self) -> Counts {
        let (states, moves) = self.search.counts();
        Counts { states, moves }
    }

    /// `stop` is why the caller has given up, if it has.
    pub fn finish(mut self, stop: Option<Cut>) -> Findings {
        let conclusion = self.search.conclude(&self.subject.built_in_questions(), stop);
        let Conclusion { cut, cut_note, reached, .. } = &conclusion;
        let mut unreached = if cut.is_none() { self.subject.usable_spans() } else { Vec::new() };
        unreached.retain(|span| !reached.contains(span));
        unreached.sort();
        Findings {
            counts: self.counts(),
            results: conclusion.findings.iter().map(|finding| self.answer(finding)).collect(),
            cut: cut.map(|cut| (cut, self.sources.remark(advice(cut, cut_note.clone(), self.scope.max_states)))),
            caveats: words::caveats(&conclusion, self.subject.has_clock()),
            is_out_of_time: conclusion.is_out_of_time,
            unreached: unreached.into_iter().map(|span| self.sources.place(span)).collect(),
            graph: conclusion.graph.as_ref().map(|graph| self.nodes(graph)).unwrap_or_default(),
            warnings: self.warnings,
        }
    }

    fn answer(&self, finding: &Finding<Step>) -> Answer {
        let name = finding.property.map_or(words::name(finding.question), |it| &self.claims.properties[it].name);
        let run = finding.trace.as_ref().map(|trace| {
            let shows = match (finding.holds, trace.loop_start) {
                (_, Some(start)) => Shows::Loop(start),
                _ if finding.question == Question::NoError => Shows::Error,
                (Some(true), _) => Shows::Holding,
                (Some(false), _) => Shows::Failing,
                (None, _) => Shows::State,
            };
            self.replay(trace, Marker { property: name.into(), shows })
        });
        let detail = finding.note.clone().map(|note| self.sources.remark(note));
        Answer { name: name.into(), holds: finding.holds, sentence: words::verdict(name, finding), detail, run }
    }

    fn replay(&self, Trace { steps, .. }: &Trace<Step>, marker: Marker) -> Replay {
        Replay::of(&self.subject, steps, marker)
    }
}

impl Replay {
    pub(crate) fn of(subject: &Subject, steps: &[Step], marker: Marker) -> Replay {
        let max_steps = Options::default().max_steps.max(steps.len() + 1);
        let mut choices = departures(subject.model(), Settings { seed: None, max_steps }, steps);
        choices.push(Choice { at: steps.len(), chosen: marker.record() });
        Replay { options: Options { max_steps, ..Options::default() }, choices }
    }

    /// What it is meant to show.
    pub fn marker(&self) -> Option<Marker> {
        Marker::of(&self.choices.last()?.chosen)
    }
}
