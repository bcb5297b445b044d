//! The JSON that the command prints. Scripts depend on it, so it is spelled out here, and not derived from types that may change.

use serde::Serialize;
use serde_json::{Value, json};

use crate::conformance::{Conformance, Owed, Sendable};
use crate::marking::{Failure, Mark, Marked, Strength};
use crate::simulation::{Bar, Measured, Point, Series, Share};
use crate::verification::{Answer, Findings, Within};
use crate::{
    Edit, File, FileId, Fix, Gap, Lack, Marker, MoveKind, Place, Problem, Remark, Remedy, Report, Shows, Social,
    Sources, Span, StepReport,
};

pub const VERSION: u32 = 1;

pub fn problems(problems: &[Problem]) -> Value {
    json!({ "version": VERSION, "diagnostics": Value::from_iter(problems.iter().map(problem)) })
}

/// The files that formatting changes, and why it leaves others alone.
pub fn formatted<'a>(changed: &[String], problems: impl Iterator<Item = &'a Problem>) -> Value {
    json!({ "version": VERSION, "files": changed, "diagnostics": Value::from_iter(problems.map(problem)) })
}

/// Gives `fixes` to each of an object's `diagnostics`, which are these problems. Only the files can place an edit.
pub fn with_fixes(mut object: Value, problems: &[Problem], files: &[File]) -> Value {
    let sources = Sources::new(files);
    for (diagnostic, problem) in object["diagnostics"].as_array_mut().into_iter().flatten().zip(problems) {
        diagnostic["fixes"] = problem.fixes.iter().map(|it| fix(it, &sources)).collect();
    }
    object
}

fn fix(Fix { title, edits }: &Fix, sources: &Sources) -> Value {
    let edit = |Edit { span, text }: &Edit| {
        let (from, to) = (sources.place(*span), sources.place(Span { start: span.end, ..*span }));
        json!({
            "file": from.file, "line": from.line, "column": from.column,
            "end_line": to.line, "end_column": to.column, "text": text,
        })
    };
    json!({ "title": title, "edits": Value::from_iter(edits.iter().map(edit)) })
}

/// A remedy as a list of fixes. An edit to a file that does not exist makes that file.
fn remedies(remedy: Option<&Remedy>, files: &[File]) -> Value {
    let as_fix = |Remedy { title, file, replaces, text }: &Remedy| {
        let old = files.iter().find(|it| it.name == *file).map(|it| it.text.clone()).unwrap_or_default();
        let edits = vec![Edit { span: Span::new(FileId(0), replaces.start, replaces.end), text: text.clone() }];
        fix(&Fix { title: title.clone(), edits }, &Sources::new(&[File { name: file.clone(), text: old }]))
    };
    remedy.into_iter().map(as_fix).collect()
}

fn lack(Lack { remark: why, remedy }: &Lack, files: &[File]) -> Value {
    let mut object = remark(why);
    object["fixes"] = remedies(remedy.as_ref(), files);
    object
}

/// What is printed in place of a study when the project cannot be simulated.
pub fn nothing_to_simulate(why: &Lack, files: &[File]) -> Value {
    json!({ "version": VERSION, "simulations": [], "nothing_to_try": lack(why, files) })
}

pub fn report(report: &Report) -> Value {
    json!({
        "version": VERSION,
        "outcome": report.verdict.outcome,
        "step_count": report.step_count,
        "steps": Value::from_iter(report.steps.iter().map(step)),
        "facts": report.facts,
        "properties": report.properties,
        "reasons": Value::from_iter(report.verdict.remarks.iter().map(remark)),
        "diagnostics": Value::from_iter(report.warnings.iter().map(problem)),
    })
}

/// `runs` has, for each result, its run replayed.
pub fn findings(findings: &Findings, runs: &[Option<Report>], files: &[File]) -> Value {
    let result = |(answer, run): (&Answer, &Option<Report>)| {
        let Within { time, bound, from, script } = answer.within;
        let mut object = json!({
            "name": answer.name,
            "holds": answer.holds,
            "vacuous": answer.vacuity.is_some(),
            "within": (answer.within != Within::default()).then(|| json!({ "time": time, "bound": bound, "from": from, "script": script })),
            "gaps": answer.gaps,
            "fixes": remedies(findings.bound.as_ref().filter(|_| answer.holds.is_none()).or(findings.more_time.as_ref().filter(|_| answer.gaps.contains(&Gap::LastTime))), files),
            "message": answer.sentence,
            "steps": Value::from_iter(run.iter().flat_map(|run| &run.steps).map(step)),
            "reasons": Value::from_iter(answer.detail.iter().chain(&answer.vacuity).chain(run.iter().flat_map(|run| &run.verdict.remarks)).map(remark)),
        });
        if let Some(Marker { shows: Shows::Loop(start), .. }) = answer.run.as_ref().and_then(|run| run.marker()) {
            object["loop_start"] = json!(start);
        }
        object
    };
    json!({
        "version": VERSION,
        "states": findings.counts.states,
        "moves": findings.counts.moves,
        "results": Value::from_iter(findings.results.iter().zip(runs).map(result)),
        "nothing_to_try": findings.lack.as_ref().map(|it| lack(it, files)),
        "gaps": findings.gaps,
        "cut_short": findings.cut.as_ref().map(|(_, advice)| remark(advice)),
        "trimmed": findings.caveats,
        "reductions": Value::from_iter(findings.reductions.iter().map(|it| json!({ "name": it.kind, "used": it.is_used, "reason": remark(&it.remark) }))),
        "unreached": Value::from_iter(findings.unreached.iter().map(|place| located("No run reaches this.", Some(place)))),
        "diagnostics": Value::from_iter(findings.warnings.iter().map(problem)),
    })
}

pub fn conformance(answer: &Conformance, warnings: &[Problem]) -> Value {
    let sendable = |Sendable { message, to, place }: &Sendable| {
        let mut object = located(message, place.as_ref());
        object["to"] = json!(to);
        object
    };
    let owed = |Owed { agent, remark: what }: &Owed| {
        let mut object = remark(what);
        object["agent"] = json!(agent);
        object
    };
    let stop = answer.stop.as_ref();
    json!({
        "version": VERSION,
        "conforms": answer.conforms,
        "complete": answer.complete,
        "messages": answer.messages,
        "summary": answer.summary,
        "line": stop.map(|it| it.line),
        "agent": stop.map(|it| &it.agent),
        "could_send": Value::from_iter(stop.iter().flat_map(|it| &it.could_send).map(sendable)),
        "owed": Value::from_iter(answer.owed.iter().map(owed)),
        "reasons": Value::from_iter(answer.reasons.iter().map(remark)),
        "diagnostics": Value::from_iter(warnings.iter().map(problem)),
    })
}

pub fn study(study: &[Series]) -> Value {
    let share = |Share { name, runs, estimate, sample, .. }: &Share| {
        let seed = sample.map(|sample| sample.seed);
        json!({ "name": name, "runs": runs, "share": estimate.value, "interval": [estimate.low, estimate.high], "seed": seed })
    };
    let outcome = |it: &Share| {
        let mut object = share(it);
        object["reason"] = json!(it.reason);
        object
    };
    let property = |it: &Share| {
        let mut object = share(it);
        object["failing_seed"] = json!(it.exception.map(|sample| sample.seed));
        object["cut_off"] = json!(it.cut_off);
        object["vacuous"] = json!(it.vacuity.is_some());
        object
    };
    let measure = |Measured { name, runs, mean, bars }: &Measured| {
        let bar = |bar: &Bar| json!({ "label": bar.label, "runs": bar.runs, "seed": bar.sample.map(|it| it.seed) });
        let (mean, interval) = mean.map(|mean| (mean.value, [mean.low, mean.high])).unzip();
        json!({ "name": name, "runs": runs, "mean": mean, "interval": interval, "bars": Value::from_iter(bars.iter().map(bar)) })
    };
    let point = |series: &Series, Point { value, summary }: &Point| {
        json!({
            "project": series.project,
            "param": series.param,
            "value": value.as_deref().map(|it| it.parse().map_or_else(|_| Value::from(it), Value::Number)),
            "runs": summary.runs,
            "params": serde_json::Map::from_iter(summary.params.iter().map(|(name, value)| (name.clone(), json!(value)))),
            "outcomes": Value::from_iter(summary.outcomes.iter().map(outcome)),
            "properties": Value::from_iter(summary.properties.iter().map(property)),
            "measures": Value::from_iter(summary.measures.iter().map(measure)),
        })
    };
    let points = study.iter().flat_map(|series| series.points.iter().map(|it| point(series, it)));
    json!({ "version": VERSION, "simulations": Value::from_iter(points) })
}

pub fn marks(answers: &[Marked]) -> Value {
    let mark = |Mark { title, points, is_hidden, failure }: &Mark| {
        let place = failure.as_ref().and_then(|failure| failure.place.as_ref());
        json!({
            "title": title,
            "passed": failure.is_none(),
            "points": points.as_number(),
            "hidden": is_hidden,
            "message": failure.as_ref().map(|failure| &failure.reason),
            "file": place.map(|place| &place.file),
            "line": place.map(|place| place.line),
        })
    };
    let answer = |answer @ Marked { name, marks, left_out, .. }: &Marked| {
        json!({
            "name": name,
            "passed": answer.has_passed(),
            "points": answer.score().map(|(earned, _)| earned.as_number()),
            "out_of": answer.score().map(|(_, all)| all.as_number()),
            "checks": Value::from_iter(marks.iter().flatten().map(mark)),
            "unreadable": marks.as_ref().err(),
            "left_out": left_out,
        })
    };
    json!({ "version": VERSION, "answers": Value::from_iter(answers.iter().map(answer)) })
}

pub fn strength(Strength { caught, alike, untried, survivors, hard_codings, .. }: &Strength) -> Value {
    json!({ "version": VERSION, "caught": caught, "alike": alike, "untried": untried, "survivors": survivors, "hard_codings": hard_codings })
}

/// Gradescope's `results.json`. It has no top score, since that would show a student what the hidden checks gave.
pub fn gradescope(answer: &Marked) -> Value {
    let test = |mark @ Mark { title, points, is_hidden, failure }: &Mark| {
        let told = |Failure { reason, place, .. }: &Failure| match place {
            Some(place) => format!("{reason} See {}, line {}.", place.file, place.line),
            None => reason.clone(),
        };
        json!({
            "name": title,
            "score": mark.earned().as_number(),
            "max_score": points.as_number(),
            "status": if failure.is_none() { "passed" } else { "failed" },
            "output": failure.as_ref().map(told).unwrap_or_default(),
            "visibility": if *is_hidden { "hidden" } else { "visible" },
        })
    };
    let left_out = Vec::from_iter(answer.left_out.iter().map(|path| format!("Left out: {path}"))).join("\n");
    match &answer.marks {
        Ok(marks) => json!({ "output": left_out, "tests": Value::from_iter(marks.iter().map(test)) }),
        // Gradescope takes no result without a score.
        Err(why) => json!({ "score": 0, "output": format!("Not marked: this needs a look. {why} Hand it in again.") }),
    }
}

pub fn link(link: &str) -> Value {
    json!({ "version": VERSION, "link": link })
}

pub fn files(paths: &[String]) -> Value {
    json!({ "version": VERSION, "files": paths })
}

fn problem(Problem { severity, place, message, .. }: &Problem) -> Value {
    let mut object = located(message, Some(place));
    object["severity"] = json!(severity);
    object
}

fn remark(remark: &Remark) -> Value {
    located(&remark.text, remark.place.as_ref())
}

fn located(message: &str, place: Option<&Place>) -> Value {
    match place {
        Some(Place { file, line, column, .. }) => {
            json!({ "file": file, "line": line, "column": column, "message": message })
        }
        None => json!({ "message": message }),
    }
}

fn step(report: &StepReport) -> Value {
    json!(JsonStep::of(report))
}

/// A step of a run. Only a program is given its `id`, `term` and `conversation`.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
pub struct JsonStep {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<usize>,
    #[serde(flatten)]
    pub deed: JsonDeed,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "typescript", ts(optional, type = "unknown"))]
    pub term: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conversation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub violation: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub social: Option<Social>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum JsonDeed {
    Send { agent: Option<String>, to: Vec<String>, message: String },
    Act { agent: Option<String>, to: Vec<String>, message: String },
    Receive { agent: Option<String>, from: Option<String>, message: String },
    Role { agent: Option<String>, role: String },
    Null { agent: Option<String> },
    Answer { agent: Option<String> },
    Deed { agent: Option<String>, deed: String },
    Operation { agent: Option<String>, to: Vec<String>, operation: String, refused: Option<String> },
    Fault { fault: String },
    Tick { time: Option<u64> },
}

impl JsonStep {
    pub fn of(report: &StepReport) -> JsonStep {
        let (agent, to, subject) = (report.agent.clone(), report.peers.clone(), report.subject.clone());
        let deed = match report.kind {
            MoveKind::Send => JsonDeed::Send { agent, to, message: subject },
            MoveKind::Act => JsonDeed::Act { agent, to, message: subject },
            MoveKind::Receive => JsonDeed::Receive { agent, from: to.into_iter().next(), message: subject },
            MoveKind::Role => JsonDeed::Role { agent, role: subject },
            MoveKind::Null => JsonDeed::Null { agent },
            MoveKind::Answer => JsonDeed::Answer { agent },
            MoveKind::Deed => JsonDeed::Deed { agent, deed: subject },
            MoveKind::Operation => {
                JsonDeed::Operation { agent, to, operation: subject, refused: report.refused.clone() }
            }
            MoveKind::Fault => JsonDeed::Fault { fault: subject },
            MoveKind::Tick => JsonDeed::Tick { time: subject.parse().ok() },
        };
        let StepReport { violation, refusal, social, .. } = report;
        let (reason, violation) = (
            violation.clone().or(refusal.clone()),
            (social.is_some() || violation.is_some()).then_some(violation.is_some()),
        );
        JsonStep { id: None, deed, term: None, conversation: None, violation, social: social.clone(), reason }
    }
}
