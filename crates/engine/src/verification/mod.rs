//! A project's every run. The caller drives the search, so it can show progress and stop it.

mod answer;
mod graph;
mod replay;
mod words;

use std::rc::Rc;

use explore::{Marker, Settings, Timeline};
use model::{Note, Outcome};
use scenario::Claim;
use serde::{Deserialize, Serialize};
use verify::{Conclusion, Script, Search, Verifiable};
pub use verify::{Gap, Question};

pub use self::answer::{Answer, Within};
pub use self::graph::{Arrow, Node, Tone};
pub use self::replay::Replay;
pub(crate) use self::words::{NO_PROTOCOL_OPENED, advice};
use crate::brief::Brief;
use crate::layers::{Layers, Step, Subject};
use crate::project::{Project, Protocol};
use crate::remark::Sources;
use crate::{File, FileKind, Lack, Place, Problem, Remark, Remedy, counted};

/// How many states a second search, with no last time, may have: in parts, and whole.
const STATES_FOR_EVER: [usize; 2] = [100_000, 20_000];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub max_states: usize,
    /// Whether an open constraint is tried both ways.
    pub assume: bool,
    /// Without one, the search starts where the project says, or else where its script ends.
    pub from: Option<Start>,
}

/// The first steps of a run, with which every run of a search begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub steps: usize,
    pub run: Replay,
}

impl Default for Scope {
    fn default() -> Scope {
        Scope { max_states: 5_000_000, assume: false, from: None }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub states: usize,
    pub moves: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub counts: Counts,
    pub results: Vec<Answer>,
    /// Given, with no results, if there is nothing to try.
    pub lack: Option<Lack>,
    /// Every way in which the search was less than whole.
    pub gaps: Vec<Gap>,
    /// Why the search did not finish, and what to try.
    pub cut: Option<(Gap, Remark)>,
    /// Where the search started, and what a bound or the clock left out.
    pub caveats: Vec<String>,
    /// What would let time go on, if the last time cut runs off.
    pub more_time: Option<Remedy>,
    /// A property to begin with, if the project has none.
    pub suggestion: Option<Remedy>,
    /// The step of the script's opening act, if only the script's run was tried and there is more to it than that.
    pub opening_act: Option<usize>,
    /// The steps and rules that no run uses, if the search finished.
    pub unreached: Vec<Place>,
    /// Every state, if there are few. The first is the start.
    pub graph: Vec<Node>,
    pub warnings: Vec<Problem>,
}

pub struct Verification {
    subject: Rc<Subject>,
    brief: Brief,
    opening: Script<Step>,
    /// Whether the opening's length was chosen, and is not simply the script's.
    is_start_chosen: bool,
    lack: Option<Lack>,
    search: Search<Subject>,
    /// What a second search, with no last time, would be of. It is taken when that begins.
    timeless: Option<Subject>,
    for_ever: Option<Search<Subject>>,
    is_in_parts: bool,
    max_states: usize,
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
        let (layers, Scope { max_states, assume, from }) = (Rc::<Layers>::new(protocol.into()), scope);
        let written = brief.claims.from.filter(|_| from.is_none());
        let from = from.or(written.map(|(steps, _)| Start { steps, ..Start::default() }));
        let opening = from.as_ref().map_or_else(|| Script::of(&*layers, usize::MAX), |from| from.follow(&layers));
        let lack = match from.as_ref().filter(|from| from.steps > opening.steps.len() && opening.error.is_none()) {
            Some(Start { steps, .. }) => {
                let text = format!(
                    "There is no step {steps} to search on from, as the run stops after {}.",
                    counted(opening.steps.len(), "step")
                );
                Some(Lack { remark: sources.remark(Note::new(text).at(written.map(|(_, span)| span))), remedy: None })
            }
            None => Lack::after(&opening, &layers, &sources),
        };
        let subject = Rc::new(Subject::new(layers, &brief.claims, assume, from.as_ref().map(|from| from.steps)));
        let is_in_parts = may_part && subject.why_whole().is_none();
        let start = if is_in_parts { Search::in_parts } else { Search::new };
        Verification {
            search: start(subject.clone(), brief.claims.clone(), opening.clone(), max_states),
            timeless: subject.for_ever(&brief.claims),
            for_ever: None,
            is_start_chosen: from.is_some(),
            warnings: Vec::new(),
            subject,
            brief,
            opening,
            lack,
            is_in_parts,
            max_states,
            sources,
        }
    }

    /// Does a moment's work, or gives false if there is no more to do.
    pub fn advance(&mut self) -> bool {
        if self.lack.is_some() || self.search.advance() {
            return self.lack.is_none();
        }
        if let Some(subject) = self.timeless.take().filter(|_| self.search.could_gain_by_time()) {
            let start = if self.is_in_parts { Search::in_parts } else { Search::new };
            let budget = STATES_FOR_EVER[usize::from(!self.is_in_parts)].min(self.max_states);
            self.for_ever = Some(start(subject.into(), self.brief.claims.clone(), self.opening.clone(), budget));
        }
        self.for_ever.as_mut().is_some_and(Search::advance)
    }

    pub fn counts(&self) -> Counts {
        let (states, moves) = self.search.counts();
        Counts { states, moves }
    }

    /// `stop` is why the caller has given up, if it has.
    pub fn finish(mut self, stop: Option<Gap>) -> Findings {
        if self.lack.is_some() {
            return Findings { lack: self.lack, warnings: self.warnings, ..Findings::default() };
        }
        let questions = self.questions();
        let conclusion = self.search.conclude(&questions, stop);
        let for_ever =
            self.for_ever.take().map(|mut search| search.conclude(&questions, stop).findings).unwrap_or_default();
        let (shortfall, extent, layers) =
            (conclusion.shortfalls().next(), self.extent(&conclusion), self.subject.model());
        let mut unreached = if shortfall.is_none() { self.subject.usable_spans() } else { Vec::new() };
        unreached.retain(|span| !conclusion.reached.contains(span));
        unreached.sort();
        let answer = |(position, finding)| self.answer(finding, for_ever.get(position), extent);
        let results = Vec::from_iter(conclusion.findings.iter().enumerate().map(answer));
        let is_late = |answer: &Answer| answer.holds.is_none() && answer.gaps.contains(&Gap::LastTime);
        let could_gain = self.subject.can_forget_time() || results.iter().any(is_late);
        let asks_nothing = self.brief.claims.properties.iter().all(|it| matches!(it.claim, Claim::Bound(_)));
        Findings {
            counts: self.counts(),
            results,
            lack: None,
            gaps: conclusion.gaps.keys().copied().collect(),
            cut: shortfall.map(|(gap, note)| (gap, self.sources.remark(advice(gap, note, self.max_states)))),
            caveats: self.caveats(&conclusion, extent),
            more_time: extent.time.filter(|_| could_gain).map(|time| self.more_time(time)),
            suggestion: asks_nothing.then(|| Remedy::first_property(layers, &self.sources)).flatten(),
            opening_act: self.opening.first_act(layers).filter(|it| extent.script && *it < self.opening.steps.len()),
            unreached: unreached.into_iter().map(|span| self.sources.place(span)).collect(),
            graph: conclusion.graph.as_ref().map(|graph| self.nodes(graph)).unwrap_or_default(),
            warnings: self.warnings,
        }
    }

    /// A project may have a property of its own that is called `no_stuck_agent`, and that then takes the name.
    fn questions(&self) -> Vec<Question> {
        let mut questions = self.subject.built_in_questions();
        questions.retain(|question| self.brief.claims.properties.iter().all(|it| it.name != words::name(*question)));
        questions
    }

    fn extent(&self, conclusion: &Conclusion<Step>) -> Within {
        use model::Model;
        let (layers, steps) = (self.subject.model(), &self.opening.steps);
        let script = Script::of(layers, steps.len()).steps;
        let is_scripted = script.iter().map(|it| layers.record(it)).eq(steps.iter().map(|it| layers.record(it)));
        let last =
            self.subject.clock().and_then(|clock| clock.last).filter(|_| conclusion.gaps.contains_key(&Gap::LastTime));
        Within {
            time: last.map(|last| last.max(self.subject.time_after(steps))),
            bound: conclusion.gaps.contains_key(&Gap::Bound),
            from: (!is_scripted).then_some(steps.len()),
            script: conclusion.is_one_run && is_scripted,
        }
    }

    fn more_time(&self, time: u64) -> Remedy {
        let last = if self.subject.can_forget_time() { "forever".into() } else { time.saturating_add(10).to_string() };
        match self.brief.clock_span {
            Some(span) => Remedy::replacing(
                span,
                last.clone(),
                format!("Change the clock's last time to `{last}`"),
                &self.sources,
            ),
            None => Remedy::adding(&format!("clock({last})."), FileKind::Scenario, &self.sources),
        }
    }
}

impl Start {
    /// It is shorter if the run is.
    fn follow(&self, layers: &Layers) -> Script<Step> {
        let Replay { options, choices } = &self.run;
        let settings = Settings { seed: options.seed, max_steps: self.steps.min(options.max_steps) };
        let choices = choices.iter().filter(|choice| choice.at < self.steps && Marker::of(&choice.chosen).is_none());
        let Timeline { history, ending, .. } = Timeline::run(layers, settings, &Vec::from_iter(choices.cloned()));
        let error = ending.notes.into_iter().next().filter(|_| ending.outcome == Outcome::Error);
        Script { steps: history.steps().to_vec(), error }
    }
}
