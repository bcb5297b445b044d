//! Starts and stops the workers that analyse, and does what their results ask.

use api::analysis::{AnalysisReply, AnalysisTask, Study};
use api::page::Candidate;
use api::verification::Scope;
use api::{Options, Snapshot};
use share::{Example, LinkError};

use super::{Driver, Message};
use crate::analysis::{Attempt, Inquiry, Mode, Plan, Status};
use crate::download;
use crate::examples;
use crate::intent::{Edit, Filing};
use crate::playground::{Claim, Notice};
use crate::workers::AnalysisWorker;

/// Each has a worker of its own, so that one does not wait for another.
#[derive(Clone, Copy)]
pub enum Lane {
    Verification,
    Simulation,
    Marking,
    Claim,
    Log,
    Other,
}

impl Driver {
    pub(super) fn inquire(&mut self, inquiry: Inquiry) {
        let playground = &mut self.playground;
        match inquiry {
            Inquiry::Show(mode) => {
                playground.analysis.mode = mode;
                playground.is_playing &= mode == Mode::Run;
                match mode {
                    Mode::Verify if !playground.is_verification_current() => self.verify(self.playground.scope()),
                    Mode::Simulate if playground.simulated_project().is_none() => {
                        self.keeper.handle(Filing::List, playground);
                        self.simulate(self.playground.analysis.plan.clone());
                    }
                    _ => {}
                }
            }
            Inquiry::Verify(scope) => {
                playground.analysis.scope = Some(scope.clone());
                self.verify(scope);
            }
            Inquiry::Simulate(plan) => self.simulate(plan),
            Inquiry::Remedy(remedy) => {
                self.handle(Edit::Remedy(remedy).into());
                self.inquire(Inquiry::Show(self.playground.analysis.mode));
            }
            Inquiry::Replay(replay) => playground.replay(replay),
            Inquiry::Recall(sample) => {
                if let Some((study, _)) = &playground.analysis.simulation {
                    let task = AnalysisTask::Recall(study.clone(), sample);
                    self.assign(Lane::Other, task);
                }
            }
            Inquiry::DownloadPromela => {
                let task = AnalysisTask::Promela(playground.project.files(), playground.scope());
                self.assign(Lane::Other, task);
            }
            Inquiry::Mark(candidate) => self.mark(candidate),
            Inquiry::Conform(..) if playground.room.is_some() => {
                playground.notice = Some(Notice::of("Leave the room to check a log."))
            }
            Inquiry::Conform(name, log) => {
                playground.await_log(name);
                self.assign(Lane::Log, AnalysisTask::Conform(self.playground.project.files(), log));
            }
        }
    }

    fn mark(&mut self, candidate: Candidate) {
        self.playground.show_trial(None);
        let snapshot = self.playground.snapshot();
        if let Some(coursework) = &mut self.playground.coursework {
            (coursework.marking, coursework.strength) =
                (Some((candidate, Attempt::begin(snapshot.files.clone()))), None);
            self.assign(Lane::Marking, AnalysisTask::Mark(snapshot.into(), candidate));
        }
    }

    pub(super) fn check_claim(&mut self) {
        if let Some(run) = self.playground.take_claim() {
            self.assign(Lane::Claim, AnalysisTask::CheckClaim(self.playground.project.files(), run));
        }
    }

    fn assign(&mut self, lane: Lane, task: AnalysisTask) {
        self.analysis_workers[lane as usize] =
            Some(AnalysisWorker::start(task, self.post.reform(move |it| Message::Analysis(lane, it))));
    }

    fn verify(&mut self, scope: Scope) {
        let files = self.playground.project.files();
        self.playground.analysis.verification = Some(Attempt::begin(files.clone()));
        self.assign(Lane::Verification, AnalysisTask::Verify(files, scope));
    }

    fn simulate(&mut self, mut plan: Plan) {
        let fetched_rival = examples::read_link(&plan.rival);
        let playground = &mut self.playground;
        playground.notice.take_if(|notice| matches!(notice, Notice::BadLink(LinkError::NotAtHand(_))));
        for (swept, _) in &mut plan.sweeps {
            if playground.params.iter().all(|param| param.name != *swept) {
                swept.clear();
            }
        }
        let own = (playground.title.clone(), playground.project.files());
        let analysis = &mut playground.analysis;
        // Opening one of the rival's runs has put the rival in the editor. The comparison is still the same one.
        let earlier = analysis.simulation.as_ref().filter(|_| analysis.side == 1 && analysis.plan.rival == plan.rival);
        let rival = || self.keeper.peek(&plan.rival).map(|Snapshot { title, files, .. }| (title, files));
        let (projects, in_editor) = match earlier {
            Some((study, _)) => (vec![study.projects[0].clone(), own.clone()], 1),
            None => ([own.clone()].into_iter().chain(rival()).collect(), 0),
        };
        let settings = playground.params.iter().filter(|param| analysis.set_params.contains(&param.name));
        let study = Study {
            projects,
            in_editor,
            settings: settings.map(|param| (param.name.clone(), param.value.clone())).collect(),
            sweeps: plan.sweeps.iter().take_while(|(param, _)| !param.is_empty()).cloned().collect(),
            runs: plan.runs,
            options: Options { seed: Some(plan.seed.into()), ..playground.project.options },
        };
        let attempt = Attempt { texts: vec![(in_editor, own.1)], ..Attempt::begin(Vec::new()) };
        (analysis.plan, analysis.side, analysis.simulation) = (plan, in_editor, Some((study.clone(), attempt)));
        if let Err(LinkError::NotAtHand(example)) = fetched_rival {
            self.analysis_workers[Lane::Simulation as usize] = None;
            examples::fetch(example, self.post.reform(move |()| Message::RivalFetched(example)));
        } else {
            self.assign(Lane::Simulation, AnalysisTask::Simulate(study));
        }
    }

    fn awaits_rival(&self) -> bool {
        self.playground.analysis.is_simulating() && self.analysis_workers[Lane::Simulation as usize].is_none()
    }

    pub(super) fn take_rival(&mut self, fetched: &Example) {
        let plan = self.playground.analysis.plan.clone();
        match examples::read_link(&plan.rival) {
            _ if !self.awaits_rival() => {}
            Err(LinkError::NotAtHand(wanted)) if wanted != fetched => {}
            Err(error) => {
                (self.playground.analysis.simulation, self.playground.notice) = (None, Some(Notice::BadLink(error)))
            }
            Ok(_) => self.simulate(plan),
        }
    }

    pub(super) fn stop_analyses(&mut self) {
        let analysis = &mut self.playground.analysis;
        analysis.verification.iter_mut().for_each(Attempt::note_stopping);
        analysis.simulation.iter_mut().for_each(|(_, attempt)| attempt.note_stopping());
        if self.awaits_rival() {
            self.hear_analysis(Lane::Simulation, None);
        }
        self.playground.coursework.iter_mut().flat_map(|it| &mut it.marking).for_each(|(_, it)| it.note_stopping());
        self.analysis_workers.iter().flatten().for_each(AnalysisWorker::stop);
    }

    pub(super) fn hear_analysis(&mut self, lane: Lane, reply: Option<AnalysisReply>) {
        if reply.as_ref().is_none_or(AnalysisReply::is_last) {
            self.analysis_workers[lane as usize] = None;
        }
        let analysis = &mut self.playground.analysis;
        match (lane, &mut analysis.verification, &mut analysis.simulation, reply) {
            (_, Some(attempt), _, Some(AnalysisReply::Verified(verified))) => {
                attempt.status = Status::Done(verified.into())
            }
            (_, _, Some((_, attempt)), Some(AnalysisReply::Simulated(results))) => {
                attempt.status = Status::Done(results.into())
            }
            (.., Some(AnalysisReply::Marked(marks))) => self.playground.take_marks(marks.into()),
            (.., Some(AnalysisReply::Strength(strength))) => {
                self.playground.take_marks(Default::default());
                self.playground.coursework.iter_mut().for_each(|it| it.strength = Some(strength.clone()));
            }
            (Lane::Log, .., reply) => self.playground.hear_of_log(reply),
            (Lane::Claim, .., reply) => {
                self.playground.settle_claim(matches!(reply, Some(AnalysisReply::ClaimChecked(true))))
            }
            (Lane::Marking, .., reply) => {
                if let Some((_, attempt)) = self.playground.coursework.as_mut().and_then(|it| it.marking.as_mut()) {
                    attempt.hear(reply);
                }
            }
            (Lane::Verification, Some(attempt), _, reply) => attempt.hear(reply),
            (Lane::Simulation, _, Some((_, attempt)), reply) => attempt.hear(reply),
            (.., Some(AnalysisReply::Recalled { sample, files, replay })) => {
                if let Some(snapshot) = self.playground.open_sample(sample.project, files, replay) {
                    self.keeper.handle(Filing::Start(snapshot.into()), &mut self.playground);
                }
                self.playground.conductor.bar = Some(sample.bar);
            }
            (.., Some(AnalysisReply::Promela { model, left_out })) => {
                self.playground.notice = (!left_out.is_empty()).then(|| Notice::Said(left_out.join(" ")));
                download::save(&format!("{}.pml", download::stem(&self.playground.title)), model.as_bytes());
            }
            (.., Some(AnalysisReply::Refused(excuse))) => {
                self.playground.notice = Some(Notice::Said(excuse.to_string()))
            }
            (.., None) => {
                self.playground.notice = Some(Notice::Said("The engine ran out of memory, or could not load.".into()))
            }
            _ => {}
        }
    }

    /// Ends the workers whose results nobody waits for any more.
    pub(super) fn dismiss_analyses(&mut self) {
        let analysis = &self.playground.analysis;
        self.analysis_workers[Lane::Verification as usize].take_if(|_| !analysis.is_verifying());
        self.analysis_workers[Lane::Simulation as usize].take_if(|_| !analysis.is_simulating());
        self.analysis_workers[Lane::Claim as usize].take_if(|_| self.playground.claim != Some(Claim::BeingChecked));
        self.analysis_workers[Lane::Log as usize].take_if(|_| self.playground.log.is_none());
        self.analysis_workers[Lane::Marking as usize]
            .take_if(|_| !self.playground.coursework.iter().any(|it| it.is_marking()));
    }
}
