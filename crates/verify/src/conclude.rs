//! Answers each question from what a search has found. Only one that has seen every state can say that none is bad.

use std::collections::BTreeMap;
use std::rc::Rc;

use api::Gap;
use api::verification::PropertyKind;
use model::{Model, Note};
use scenario::Claim;

use crate::judge::Truth;
use crate::search::Search;
use crate::space::Outlook;
use crate::subject::{Step, Verifiable};
use crate::{Conclusion, Finding, Trace};

/// What the search came upon that settles a question, or keeps it from being settled.
pub(crate) enum Evidence<Step> {
    /// Nothing, so the answer depends on what the search left out.
    None,
    /// It holds, whatever the search left out.
    Proof,
    Run(Trace<Step>, Option<Note>),
    Unsolvable(Trace<Step>, Note),
    /// Runs were cut off before they could settle it: by these trims, or else because the search fell short.
    CutOff {
        trims: Vec<Gap>,
        is_unfinished: bool,
        shown: Option<(Trace<Step>, Gap)>,
        note: Option<Note>,
    },
}

impl<V: Verifiable> Search<V> {
    /// `built_in` are the questions that apply besides the properties. `stop` is why the caller gave up, if it did.
    pub fn conclude(&mut self, built_in: &[PropertyKind], stop: Option<Gap>) -> Conclusion<Step<V>> {
        let mut gaps = self.shortfalls(stop);
        let shortfalls = Vec::from_iter(gaps.keys().copied());
        let questions = self.questions(built_in).into_iter().enumerate();
        let findings = Vec::from_iter(questions.map(|(position, (question, property))| {
            match self.lookout.left_out.contains(&position) {
                true => Finding::unknown(question, property),
                false => self.find(question, property, &shortfalls),
            }
        }));
        let trims = self.trims(None).into_iter().map(|(trim, _)| trim);
        trims.chain(findings.iter().flat_map(|it| it.gaps.clone())).for_each(|gap| _ = gaps.entry(gap).or_default());
        Conclusion {
            counts: self.counts(),
            has_ended_early: false,
            reductions: None,
            out_of_bounds: self.out_of_bounds,
            is_one_run: self.survey.has_opening && !self.has_sequel && gaps.is_empty(),
            graph: (shortfalls.is_empty() && self.plan.is_none()).then(|| self.graph(&findings)).flatten(),
            findings,
            reached: std::mem::take(&mut self.survey.reached),
            gaps,
        }
    }

    /// Each with its position among the properties, unless it is built in.
    pub(crate) fn questions(&self, built_in: &[PropertyKind]) -> Vec<(PropertyKind, Option<usize>)> {
        let asked = self.survey.judge.claims.properties.iter().enumerate().filter_map(|(position, property)| {
            let question = match property.claim {
                Claim::Always(_) => PropertyKind::Always,
                Claim::Sometimes(_) => PropertyKind::Sometimes,
                Claim::Eventually(_) => PropertyKind::Eventually,
                Claim::Whenever { .. } => PropertyKind::Whenever,
                Claim::Bound(_) => return None,
            };
            Some((question, Some(position)))
        });
        built_in.iter().map(|question| (*question, None)).chain(asked).collect()
    }

    pub(crate) fn find(
        &mut self,
        question: PropertyKind,
        property: Option<usize>,
        shortfalls: &[Gap],
    ) -> Finding<Step<V>> {
        let evidence = match (question, property) {
            (_, None) => self.built_in(question),
            (PropertyKind::Eventually, Some(property)) => self.run_without(property),
            (PropertyKind::Whenever, Some(property)) => self.unmet_duty(property, shortfalls.is_empty()),
            (_, Some(property)) => self.state_where(property, question == PropertyKind::Sometimes),
        };
        let never_began = match (question, property) {
            (PropertyKind::Whenever, Some(property)) => {
                self.survey.judge.duties.values().all(|it| it.property != property)
            }
            _ => question == PropertyKind::NoViolation && !self.survey.has_protocol,
        };
        let seeks_a_run = question == PropertyKind::Sometimes;
        let trims = Vec::from_iter(self.trims(property).into_iter().map(|(trim, _)| trim));
        let mut found = Finding { never_began, ..Finding::unknown(question, property) };
        match evidence {
            Evidence::None if !shortfalls.is_empty() => found.gaps = [shortfalls, &trims].concat(),
            Evidence::None if seeks_a_run => (found.holds, found.gaps) = (trims.is_empty().then_some(false), trims),
            Evidence::None => (found.holds, found.gaps) = (Some(true), trims),
            Evidence::Proof => found.holds = Some(true),
            Evidence::Run(trace, note) => {
                (found.holds, found.trace, found.note) = (Some(seeks_a_run), Some(trace), note)
            }
            Evidence::Unsolvable(trace, note) => (found.trace, found.note) = (Some(trace), Some(note)),
            Evidence::CutOff { trims, is_unfinished, shown, note } => {
                found.gaps = [if is_unfinished { shortfalls } else { &[] }, &trims].concat();
                ((found.trace, found.cut_by), found.note) = (shown.unzip(), note);
            }
        }
        found
    }

    /// The lines that the project itself draws, and that a run has come to, each with the nearest state where one has.
    pub(crate) fn trims(&self, property: Option<usize>) -> Vec<(Gap, u32)> {
        let sees_time = property.is_some_and(|property| self.survey.judge.subject.sees_later_times(property));
        let late = if sees_time { self.nearest.stopped } else { self.nearest.out_of_time };
        let trims = [(Gap::Bound, self.nearest.out_of_bounds), (Gap::LastTime, late)];
        trims.into_iter().filter_map(|(trim, state)| Some((trim, state?))).collect()
    }

    /// Every gap that is no trim.
    fn shortfalls(&mut self, stop: Option<Gap>) -> BTreeMap<Gap, Option<Note>> {
        let mut gaps = syntax::order::map_of(self.survey.gaps.iter().map(|(gap, note)| (*gap, Some(note.clone()))));
        if !self.is_complete() {
            gaps.insert(self.obstacle().or(stop).unwrap_or(Gap::Stopped), None);
        }
        gaps.extend(
            self.opening.script.error.clone().or_else(|| self.error_in_bound()).map(|it| (Gap::Error, Some(it))),
        );
        gaps
    }

    fn error_in_bound(&self) -> Option<Note> {
        let properties = self.survey.judge.claims.properties.iter().enumerate();
        let mut bounds = properties.filter(|(_, property)| matches!(property.claim, Claim::Bound(_)));
        if self.nearest.out_of_bounds == Some(0) {
            let text = "The very first state is out of bounds, so there is nothing to search.";
            return Some(Note::new(text).at(bounds.next().map(|(_, bound)| bound.span)));
        }
        let bounded = || self.views().filter(|(state, _)| *state > 0 || !self.survey.has_opening);
        bounds
            .find_map(|(bound, _)| bounded().find_map(|(_, truths)| truths[bound].clone().err()))
            .map(Rc::unwrap_or_clone)
    }

    fn outlook(&mut self, state: u32) -> (Trace<Step<V>>, Outlook<V>) {
        let replay = self.replay(state);
        (replay.trace, Outlook::of(&*self.survey.judge.subject, &replay.state, true))
    }

    /// The opening's first steps.
    pub(crate) fn prefix(&self, length: usize) -> Trace<Step<V>> {
        Trace { steps: self.opening.script.steps[..length].to_vec(), loop_start: None, gives_up_at: None }
    }

    fn built_in(&mut self, question: PropertyKind) -> Evidence<Step<V>> {
        let script = &self.opening.script;
        let found = match question {
            PropertyKind::NoDeadlock => return self.deadlock(),
            PropertyKind::NoStuckAgent => self.stuck_agent(),
            PropertyKind::NoUnread => self.nearest.unread.map(|state| (self.replay(state).trace, None)),
            PropertyKind::NoViolation => self.violation(),
            _ if script.error.is_some() => Some((self.prefix(script.steps.len()), script.error.clone())),
            _ => self.nearest.error.map(|state| self.outlook(state)).map(|(trace, outlook)| (trace, outlook.error)),
        };
        found.map_or(Evidence::None, |(trace, note)| Evidence::Run(trace, note))
    }

    fn deadlock(&mut self) -> Evidence<Step<V>> {
        let subject = self.survey.judge.subject.clone();
        let map = self.map.as_ref().filter(|_| subject.has_guests());
        let trap = map.and_then(|map| map.trap(subject.movers(&self.opening.state), &|it| self.space.restless(it)));
        let trap = trap.filter(|(state, _)| self.nearest.deadlock.is_none_or(|deadlock| *state <= deadlock));
        match (trap, self.nearest.deadlock, self.nearest.undecided) {
            (Some((state, guest)), ..) => {
                let text = format!("From there, {} can never leave.", subject.id(guest));
                Evidence::Run(self.replay(state).trace, Some(Note::new(text)))
            }
            (_, Some(state), _) => Evidence::Run(self.replay(state).trace, None),
            (.., Some(state)) => Evidence::CutOff {
                trims: vec![Gap::LastTime],
                is_unfinished: true,
                shown: Some((self.replay(state).trace, Gap::LastTime)),
                note: Some(Note::new(
                    "Nobody can move there, and it cannot be worked out whether a later time would help.",
                )),
            },
            _ => Evidence::None,
        }
    }

    fn stuck_agent(&mut self) -> Option<(Trace<Step<V>>, Option<Note>)> {
        let subject = self.survey.judge.subject.clone();
        let (escape, stuck) =
            self.map.as_ref()?.stuck(subject.movers(&self.opening.state), &|it| self.space.restless(it))?;
        let (trace, names) = (self.replay_escape(escape), subject.model().agents(&self.opening.state));
        let (who, verb) =
            (model::list(stuck.iter().map(|it| &*names[*it])), if stuck.len() == 1 { "is" } else { "are" });
        Some((trace, Some(Note::new(format!("{who} {verb} not at rest, and can never move again.")).about(stuck[0]))))
    }

    fn violation(&mut self) -> Option<(Trace<Step<V>>, Option<Note>)> {
        let subject = self.survey.judge.subject.clone();
        let scripted = self.opening.script.steps.iter().position(|step| subject.is_violation(step));
        let trace = scripted.map(|position| self.prefix(position + 1)).or_else(|| {
            let (mut trace, outlook) = self.outlook(self.nearest.violation?);
            trace.steps.extend(outlook.moves.into_iter().map(|(_, step)| step).find(|it| subject.is_violation(it)));
            Some(trace)
        })?;
        let why = trace.steps.last().and_then(|step| subject.model().event(step, 120).violation);
        Some((trace, why.map(Note::new)))
    }

    /// Each view that is in bounds, with the nearest state that has it.
    fn views(&self) -> impl Iterator<Item = (u32, &[Truth])> {
        let views = self.nearest.views.iter().zip(self.survey.judge.views.values());
        views.filter(|(_, view)| view.is_in_bounds).map(|(state, view)| (*state, &view.truths[..]))
    }

    pub(crate) fn unsolvable(&mut self, property: usize) -> Option<Evidence<Step<V>>> {
        if let Some((steps, note)) = &self.opening.course.firsts[property].unsolved {
            return Some(Evidence::Unsolvable(self.prefix(*steps), Note::clone(note)));
        }
        let (state, note) = self.views().find_map(|(state, truths)| Some((state, truths[property].clone().err()?)))?;
        Some(self.unsolvable_at(state, note))
    }

    pub(crate) fn unsolvable_at(&mut self, state: u32, note: Rc<Note>) -> Evidence<Step<V>> {
        Evidence::Unsolvable(self.replay(state).trace, Rc::unwrap_or_clone(note))
    }

    fn state_where(&mut self, property: usize, truth: bool) -> Evidence<Step<V>> {
        let firsts = &self.opening.course.firsts[property];
        let scripted = if truth { firsts.held } else { firsts.failed };
        if let Some(steps) = scripted.filter(|_| self.nearest.out_of_bounds != Some(0)) {
            return Evidence::Run(self.prefix(steps), None);
        }
        let found = self.views().find(|(_, truths)| truths[property] == Ok(truth)).map(|(state, _)| state);
        match found {
            Some(state) => Evidence::Run(self.replay(state).trace, None),
            None => self.unsolvable(property).unwrap_or(Evidence::None),
        }
    }
}
