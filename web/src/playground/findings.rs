//! How the results of a verification or a simulation bear on the project and its run.

use api::verification::{Scope, Start};
use api::view::Focus;
use api::{File, Moment, Options, Replay, Setup, Shows, Snapshot, Span, ViewName};

use super::{HIGHEST_STEP_LIMIT, Playground};
use crate::analysis::{Mode, Status};

impl Playground {
    pub fn scope(&self) -> Scope {
        self.analysis.scope.clone().unwrap_or(Scope { assume: self.project.options.assume, ..Scope::default() })
    }

    /// The run on screen up to its cursor, if it is a run of the text in the editor and some steps have been made.
    pub fn start_at_cursor(&self) -> Option<Start> {
        let is_own =
            self.room.is_none() && !self.is_run_borrowed() && self.project.has_files(self.conductor.files_shown());
        let run = Replay { options: self.project.options, choices: self.conductor.choices().to_vec() };
        Some(Start { steps: self.cursor(), run }).filter(|start| is_own && start.steps > 0)
    }

    pub fn is_verification_current(&self) -> bool {
        let attempt = self.analysis.verification.as_ref();
        attempt.and_then(|attempt| attempt.project_of(|files| self.project.has_files(files))).is_some()
    }

    /// Which of the study's projects the editor holds, if it holds one unchanged.
    pub fn simulated_project(&self) -> Option<usize> {
        self.analysis.simulation.as_ref()?.1.project_of(|files| self.project.has_files(files))
    }

    pub fn unreached_spans(&self) -> Vec<Span> {
        match self.analysis.verification.as_ref().map(|attempt| &attempt.status) {
            Some(Status::Done(verified)) if self.is_verification_current() => {
                verified.unreached.iter().map(|place| place.span).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Shows a run of the text in the editor, at its end.
    pub fn replay(&mut self, replay: Replay) {
        self.show_trial(None);
        self.note_dropping_from(0);
        self.claim = None;
        self.project.options = moment_of(replay.clone()).options;
        self.show_run(self.project.files(), replay);
    }

    /// Shows a run that is not the person's own. Their choices wait meanwhile.
    pub(super) fn borrow_run(&mut self, files: Vec<File>, replay: Replay) {
        self.own_choices.get_or_insert_with(|| self.conductor.choices().into());
        self.show_run(files, replay);
    }

    pub fn is_run_borrowed(&self) -> bool {
        self.own_choices.is_some()
    }

    pub(super) fn return_to_own_run(&mut self) {
        let Some(choices) = self.own_choices.take() else { return };
        let (window, words) = (self.focus().window.name().into(), self.focus().words);
        let setup = Setup { files: self.project.files(), options: self.project.options, choices };
        self.is_playing = false;
        self.conductor.open(setup, Focus { cursor: HIGHEST_STEP_LIMIT, window, words, ..Focus::default() });
    }

    fn show_run(&mut self, files: Vec<File>, replay: Replay) {
        let Moment { options, choices, cursor, view, .. } = moment_of(replay);
        (self.analysis.mode, self.chosen_span, self.is_playing) = (Mode::Run, None, false);
        let focus = Focus { cursor, window: view.into(), words: self.focus().words, ..Focus::default() };
        self.conductor.open(Setup { files, options, choices }, focus);
    }

    /// Shows one run of a study. If the editor holds some other text, this gives a project to open in its place.
    pub fn open_sample(&mut self, project: usize, files: Vec<File>, replay: Replay) -> Option<Snapshot> {
        let is_in_editor = self.simulated_project() == Some(project);
        let (study, attempt) = self.analysis.simulation.as_mut()?;
        attempt.texts.push((project, files.clone()));
        self.analysis.side = project;
        // The run's own value of a swept param is written into the text, and so is set for both sides.
        self.analysis.set_params.extend(study.sweeps.iter().map(|(name, _)| name.clone()));
        if !is_in_editor {
            let title = study.projects[project].0.clone();
            return Some(Snapshot { title, moment: moment_of(replay), ..Snapshot::of_files(files) });
        }
        self.edit_count += u32::from(!self.project.has_files(&files));
        files.into_iter().enumerate().for_each(|(position, file)| self.project.rewrite(position, file.text));
        self.replay(replay);
        None
    }
}

fn moment_of(replay: Replay) -> Moment {
    let has_loop = replay.marker().is_some_and(|marker| matches!(marker.shows, Shows::Loop(_)));
    let Replay { options, choices } = replay;
    let options = Options { max_steps: options.max_steps.min(HIGHEST_STEP_LIMIT), ..options };
    let view = if has_loop { ViewName::Sequence } else { ViewName::default() };
    Moment { options, choices, cursor: HIGHEST_STEP_LIMIT, view, ..Moment::default() }
}
