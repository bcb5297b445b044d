//! What `check`, `run`, `verify` and `conform` give. The npm package's types are generated from these.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::note::{JsonDiagnostic, JsonFix, JsonLack, JsonNote, lack, located, problem, remark, remedies};
use super::{JsonStep, VERSION};
use crate::conformance::{Conformance, Owed, Sendable};
use crate::verification::{Answer, Findings, Reduction, ReductionKind, Within};
use crate::{File, Gap, Outcome, Problem, Report, Shows};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonProblems {
    version: u32,
    diagnostics: Vec<JsonDiagnostic>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonRun {
    version: u32,
    outcome: Outcome,
    step_count: usize,
    steps: Vec<JsonStep>,
    /// What each agent has learned.
    facts: BTreeMap<String, Vec<String>>,
    /// An institution's store.
    properties: BTreeMap<String, String>,
    reasons: Vec<JsonNote>,
    diagnostics: Vec<JsonDiagnostic>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonVerification {
    version: u32,
    states: usize,
    moves: u64,
    results: Vec<JsonResult>,
    nothing_to_try: Option<JsonLack>,
    gaps: Vec<Gap>,
    cut_short: Option<JsonNote>,
    trimmed: Vec<String>,
    reductions: Vec<JsonReduction>,
    unreached: Vec<JsonNote>,
    diagnostics: Vec<JsonDiagnostic>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonResult {
    name: String,
    /// Null means unknown.
    holds: Option<bool>,
    vacuous: bool,
    within: Option<Within>,
    gaps: Vec<Gap>,
    fixes: Vec<JsonFix>,
    message: String,
    steps: Vec<JsonStep>,
    reasons: Vec<JsonNote>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional))]
    loop_start: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonReduction {
    name: ReductionKind,
    used: bool,
    reason: JsonNote,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonConformance {
    version: u32,
    /// Null means unknown.
    conforms: Option<bool>,
    complete: Option<bool>,
    messages: usize,
    summary: String,
    line: Option<usize>,
    agent: Option<String>,
    could_send: Vec<JsonSendable>,
    owed: Vec<JsonOwed>,
    reasons: Vec<JsonNote>,
    diagnostics: Vec<JsonDiagnostic>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonSendable {
    #[serde(flatten)]
    note: JsonNote,
    to: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct JsonOwed {
    #[serde(flatten)]
    note: JsonNote,
    agent: String,
}

pub fn problems(problems: &[Problem]) -> Value {
    json!(JsonProblems { version: VERSION, diagnostics: problems.iter().map(problem).collect() })
}

pub fn report(report: &Report) -> Value {
    json!(JsonRun {
        version: VERSION,
        outcome: report.verdict.outcome,
        step_count: report.step_count,
        steps: report.steps.iter().map(JsonStep::of).collect(),
        facts: report.facts.clone(),
        properties: report.properties.clone(),
        reasons: report.verdict.remarks.iter().map(remark).collect(),
        diagnostics: report.warnings.iter().map(problem).collect(),
    })
}

/// `runs` has, for each result, its run replayed.
pub fn findings(findings: &Findings, runs: &[Option<Report>], files: &[File]) -> Value {
    let result = |(answer, run): (&Answer, &Option<Report>)| {
        let bound = findings.bound.as_ref().filter(|_| answer.holds.is_none());
        let more_time = findings.more_time.as_ref().filter(|_| answer.gaps.contains(&Gap::LastTime));
        let of_run = run.iter().flat_map(|run| &run.verdict.remarks);
        let shows = answer.run.as_ref().and_then(|run| run.marker()).map(|marker| marker.shows);
        JsonResult {
            name: answer.name.clone(),
            holds: answer.holds,
            vacuous: answer.vacuity.is_some(),
            within: Some(answer.within).filter(|it| *it != Within::default()),
            gaps: answer.gaps.clone(),
            fixes: remedies(bound.or(more_time), files),
            message: answer.sentence.clone(),
            steps: run.iter().flat_map(|run| &run.steps).map(JsonStep::of).collect(),
            reasons: answer.detail.iter().chain(&answer.vacuity).chain(of_run).map(remark).collect(),
            loop_start: if let Some(Shows::Loop(start)) = shows { Some(start) } else { None },
        }
    };
    let reduction = |it: &Reduction| JsonReduction { name: it.kind, used: it.is_used, reason: remark(&it.remark) };
    json!(JsonVerification {
        version: VERSION,
        states: findings.counts.states,
        moves: findings.counts.moves,
        results: findings.results.iter().zip(runs).map(result).collect(),
        nothing_to_try: findings.lack.as_ref().map(|it| lack(it, files)),
        gaps: findings.gaps.clone(),
        cut_short: findings.cut.as_ref().map(|(_, advice)| remark(advice)),
        trimmed: findings.caveats.clone(),
        reductions: findings.reductions.iter().map(reduction).collect(),
        unreached: findings.unreached.iter().map(|place| located("No run reaches this.", Some(place))).collect(),
        diagnostics: findings.warnings.iter().map(problem).collect(),
    })
}

pub fn conformance(answer: &Conformance, warnings: &[Problem]) -> Value {
    let sendable = |Sendable { message, to, place }: &Sendable| JsonSendable {
        note: located(message, place.as_ref()),
        to: to.clone(),
    };
    let owed = |it: &Owed| JsonOwed { note: remark(&it.remark), agent: it.agent.clone() };
    let stop = answer.stop.as_ref();
    json!(JsonConformance {
        version: VERSION,
        conforms: answer.conforms,
        complete: answer.complete,
        messages: answer.messages,
        summary: answer.summary.clone(),
        line: stop.map(|it| it.line),
        agent: stop.map(|it| it.agent.clone()),
        could_send: stop.iter().flat_map(|it| &it.could_send).map(sendable).collect(),
        owed: answer.owed.iter().map(owed).collect(),
        reasons: answer.reasons.iter().map(remark).collect(),
        diagnostics: warnings.iter().map(problem).collect(),
    })
}
