//! The steps with which every run of a search begins: the script, or the first steps of some run.

use model::{Model, MoveKind, Note};

use crate::course::Course;
use crate::space::Survey;
use crate::subject::{State, Step, Verifiable};

/// Steps from the very start.
#[derive(Clone)]
pub struct Script<Step> {
    pub steps: Vec<Step>,
    /// Why the next line cannot be made.
    pub error: Option<Note>,
}

impl<Step> Script<Step> {
    /// The model's own, up to this many lines.
    pub fn of<M: Model<Step = Step>>(model: &M, most: usize) -> Self {
        let (mut state, mut script) = (model.start(), Script { steps: Vec::new(), error: None });
        while let Some(line) = model.scripted(&state, script.steps.len()).filter(|_| script.steps.len() < most) {
            let Ok(step) = line.map_err(|note| script.error = Some(note)) else { break };
            model.commit(&mut state, &step);
            script.steps.push(step);
        }
        script
    }

    /// How many steps there are up to and with the first that is no tick.
    pub fn first_act<M: Model<Step = Step>>(&self, model: &M) -> Option<usize> {
        self.steps.iter().position(|step| model.event(step, 0).kind != MoveKind::Tick).map(|position| position + 1)
    }
}

/// Where properties and bounds begin to count in a run.
#[derive(Clone, Copy)]
pub(crate) struct Lead {
    /// Before the script's first act there is nothing to judge.
    pub(crate) unjudged: usize,
    /// Of the steps that are given, and that no bound applies to.
    pub(crate) length: usize,
}

impl Lead {
    pub(crate) fn new<M: Model>(model: &M, length: usize) -> Lead {
        let script = Script::of(model, length);
        Lead { unjudged: script.first_act(model).unwrap_or(script.steps.len()), length }
    }

    pub(crate) fn is_bounded(self, steps: usize) -> bool {
        steps > self.length || self.length == 0
    }
}

pub(crate) struct Opening<V: Verifiable> {
    pub(crate) script: Script<Step<V>>,
    /// Where it leaves things, which is the search's first state.
    pub(crate) state: State<V>,
    pub(crate) history: u32,
    pub(crate) course: Course,
}

impl<V: Verifiable> Opening<V> {
    pub(crate) fn new(script: Script<Step<V>>, survey: &mut Survey<V>) -> Self {
        let subject = survey.judge.subject.clone();
        let (model, mut state) = (subject.model(), subject.model().start());
        let mut course = Course::new(&mut survey.judge, Lead::new(model, script.steps.len()), &state);
        for step in &script.steps {
            survey.reached.extend(subject.spans(step));
            model.commit(&mut state, step);
            course.follow(&mut survey.judge, step, &state);
        }
        (survey.has_protocol, survey.has_opening) = (course.has_protocol, !script.steps.is_empty());
        let history = survey.judge.histories.insert_full(course.history.clone()).0 as u32;
        Opening { script, state, history, course }
    }
}
