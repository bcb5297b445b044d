//! A finished run in one page, which a choice can change.

use std::ops::Range;

use api::Sources;
use api::view::{Focus, View};
use explore::{Settings, Timeline};
use model::{Choice, Decision, Model, Outcome, Refusal, Seating};
use project::Composed;

use crate::show::Show;

pub(crate) struct Run {
    model: Composed,
    sources: Sources,
    settings: Settings,
    course: Course,
}

/// All that a choice changes.
struct Course {
    choices: Vec<Choice>,
    timeline: Timeline<Composed>,
    agents: Vec<String>,
    /// Those of them whom the person plays.
    people: Vec<usize>,
    row_ranges: Option<Vec<Range<usize>>>,
    misfit: Option<String>,
    stops: std::cell::OnceCell<Option<Vec<usize>>>,
    may_assume: std::cell::OnceCell<bool>,
}

impl Course {
    fn new(model: &Composed, settings: Settings, mut choices: Vec<Choice>) -> Self {
        let timeline = Timeline::run(model, settings, &choices);
        let misfit = crate::misfit::sentence(model, &timeline, &choices);
        choices.truncate(timeline.choices_made);
        let (mut agents, played) = (model.agents(timeline.runner.state()), timeline.runner.people());
        let row_ranges = model.row_ranges(timeline.history.steps());
        // In an ACL run, the person's agent may have yet to appear.
        agents.extend(Vec::from_iter(played.iter().filter(|name| !agents.contains(name)).cloned()));
        let people = (0..agents.len()).filter(|agent| played.contains(&agents[*agent])).collect();
        Course {
            choices,
            timeline,
            agents,
            people,
            row_ranges,
            misfit,
            stops: Default::default(),
            may_assume: Default::default(),
        }
    }
}

impl Run {
    pub(crate) fn new(model: Composed, sources: Sources, settings: Settings, choices: Vec<Choice>) -> Self {
        Run { course: Course::new(&model, settings, choices), model, sources, settings }
    }

    fn steps(&self) -> &[project::Step] {
        self.course.timeline.history.steps()
    }

    pub(crate) fn length(&self) -> usize {
        self.steps().len()
    }

    /// Who makes a step and where it stands in the source, in words that survive an edit.
    pub(crate) fn signature(&self, position: usize) -> (Option<&str>, String) {
        let step = &self.steps()[position];
        (self.model.actor(step).agent().map(|agent| self.course.agents[agent].as_str()), self.model.path(step))
    }

    /// Runs again with this move at `cursor`, and without the choices after it. Gives the cursor after the move.
    pub(crate) fn choose(&mut self, cursor: usize, chosen: &Decision) -> Result<usize, Refusal> {
        let (timeline, length) = (&self.course.timeline, self.length());
        let is_over = cursor == length && timeline.ending.outcome != Outcome::NeedsInput;
        let (at, chosen, cursor) = match chosen {
            // Where nothing is left to play, the person starts the run again.
            Decision::Seat { seating: Seating::Person, .. } if is_over => (0, chosen.clone(), 0),
            // The moves that they have made stay.
            Decision::Seat { seating: Seating::Program, .. } => (length, chosen.clone(), cursor),
            Decision::Seat { .. } | Decision::Mark(_) => (cursor, chosen.clone(), cursor),
            Decision::Move(chosen) => {
                let state = &timeline.history.state_at(&self.model, cursor);
                let step = self.model.slip_in(state, chosen).map_or_else(|| self.model.resolve(state, chosen), Err)?;
                (cursor, self.model.record(&step).into(), cursor + 1)
            }
        };
        let is_kept = |choice: &&Choice| choice.at < at || (choice.at == at && choice.chosen.seating().is_some());
        let mut choices: Vec<_> = self.course.choices.iter().filter(is_kept).cloned().collect();
        // Going back in the run changes neither whom the person plays, nor whom they have handed back.
        let kept_seats = self.course.choices[choices.len()..]
            .iter()
            .filter(|choice| matches!(choice.chosen.seating(), Some(Seating::Person | Seating::Program)));
        choices.extend(kept_seats.map(|choice| Choice { at, ..choice.clone() }).chain([Choice { at, chosen }]));
        self.course = Course::new(&self.model, self.settings, choices);
        Ok(cursor)
    }

    /// The choices that the run makes.
    pub(crate) fn choices(&self) -> &[Choice] {
        &self.course.choices
    }

    pub(crate) fn show(&self, is_in_words: bool) -> Show<'_> {
        let Course { timeline, agents, people, row_ranges, stops, .. } = &self.course;
        let show = Show {
            model: &self.model,
            sources: &self.sources,
            history: &timeline.history,
            ending: &timeline.ending,
            turn: timeline.turn.as_ref(),
            agents,
            people,
            viewers: if self.model.has_secrets() { people } else { &[] },
            movers: (!people.is_empty()).then_some(people),
            row_ranges: row_ranges.as_deref(),
            stops: None,
            is_in_words,
        };
        Show { stops: stops.get_or_init(|| show.director().stops()).as_deref(), ..show }
    }

    /// Assuming makes each unknown an atom, which is an error where a number was wanted.
    pub(crate) fn may_assume(&self, assuming: project::Reader, files: &[api::File]) -> bool {
        let Course { timeline, choices, may_assume, .. } = &self.course;
        let goes_on = || {
            let model = assuming.read_without_lints(files).model;
            model.is_some_and(|it| Timeline::run(&it, self.settings, choices).ending.outcome != Outcome::Error)
        };
        timeline.ending.outcome == Outcome::NeedsInput && timeline.turn.is_none() && *may_assume.get_or_init(goes_on)
    }

    pub(crate) fn view(&self, focus: &Focus) -> View {
        let (Course { choices, timeline, misfit, .. }, show) = (&self.course, self.show(focus.words));
        let is_step = |choice: &&Choice| choice.chosen.as_move().is_some();
        let marker = choices.last().and_then(|choice| choice.chosen.marker().cloned());
        let mut view = View {
            marker,
            misfit: misfit.clone(),
            chosen: choices.iter().filter(is_step).map(|choice| choice.at).collect(),
            ..show.view(focus)
        };
        if timeline.runner.has_left_script() && view.verdict.outcome == Outcome::Completed {
            view.verdict.summary = "The rest of the script is set aside, so any further move is yours.".into();
        }
        view
    }
}
