//! The JSON that the command prints. Scripts depend on it, so it is spelled out here and not derived.

use serde_json::{Value, json};

use crate::exercise::Mark;
use crate::remark::Sources;
use crate::simulation::{Bar, Measured, Point, Series, Share};
use crate::verification::{Answer, Findings};
use crate::{Edit, EventKind, File, Fix, Marker, Place, Problem, Remark, Report, Shows, Span, StepReport};

const VERSION: u32 = 1;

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
    let edit = |Edit { span, text }: &Edit| {
        let (from, to) = (sources.place(*span), sources.place(Span { start: span.end, ..*span }));
        json!({
            "file": from.file, "line": from.line, "column": from.column,
            "end_line": to.line, "end_column": to.column, "text": text,
        })
    };
    let fix = |Fix { title, edits }: &Fix| json!({ "title": title, "edits": Value::from_iter(edits.iter().map(edit)) });
    for (diagnostic, problem) in object["diagnostics"].as_array_mut().into_iter().flatten().zip(problems) {
        diagnostic["fixes"] = problem.fixes.iter().map(fix).collect();
    }
    object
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
pub fn findings(findings: &Findings, runs: &[Option<Report>]) -> Value {
    let result = |(answer, run): (&Answer, &Option<Report>)| {
        let mut object = json!({
            "name": answer.name,
            "holds": answer.holds,
            "message": answer.sentence,
            "steps": Value::from_iter(run.iter().flat_map(|run| &run.steps).map(step)),
            "reasons": Value::from_iter(answer.detail.iter().chain(run.iter().flat_map(|run| &run.verdict.remarks)).map(remark)),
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
        "cut_short": findings.cut.as_ref().map(|(_, advice)| remark(advice)),
        "trimmed": findings.caveats,
        "unreached": Value::from_iter(findings.unreached.iter().map(|place| located("No run reaches this.", Some(place)))),
        "diagnostics": Value::from_iter(findings.warnings.iter().map(problem)),
    })
}

pub fn study(study: &[Series]) -> Value {
    let share = |Share { name, runs, estimate, sample, .. }: &Share| {
        let seed = sample.and_then(|sample| sample.seed);
        json!({ "name": name, "runs": runs, "share": estimate.value, "interval": [estimate.low, estimate.high], "seed": seed })
    };
    let measure = |Measured { name, runs, mean, bars }: &Measured| {
        let bar =
            |bar: &Bar| json!({ "label": bar.label, "runs": bar.runs, "seed": bar.sample.and_then(|it| it.seed) });
        let (mean, interval) = mean.map(|mean| (mean.value, [mean.low, mean.high])).unzip();
        json!({ "name": name, "runs": runs, "mean": mean, "interval": interval, "bars": Value::from_iter(bars.iter().map(bar)) })
    };
    let point = |series: &Series, Point { value, summary }: &Point| {
        json!({
            "project": series.project,
            "param": series.param,
            "value": value,
            "runs": summary.runs,
            "outcomes": Value::from_iter(summary.outcomes.iter().map(share)),
            "properties": Value::from_iter(summary.properties.iter().map(share)),
            "measures": Value::from_iter(summary.measures.iter().map(measure)),
        })
    };
    let points = study.iter().flat_map(|series| series.points.iter().map(|it| point(series, it)));
    json!({ "version": VERSION, "simulations": Value::from_iter(points) })
}

/// Each answer has its name, and its marks or why it could not be read.
pub fn marks(answers: &[(String, Result<Vec<Mark>, String>)]) -> Value {
    let mark = |Mark { title, failure }: &Mark| {
        let message = failure.as_ref().map(|failure| &failure.reason);
        json!({ "title": title, "passed": failure.is_none(), "message": message })
    };
    let answer = |(name, marks): &(String, Result<Vec<Mark>, String>)| {
        json!({
            "name": name,
            "passed": marks.as_ref().is_ok_and(|marks| Mark::all_pass(marks)),
            "checks": Value::from_iter(marks.iter().flatten().map(mark)),
            "unreadable": marks.as_ref().err(),
        })
    };
    json!({ "version": VERSION, "answers": Value::from_iter(answers.iter().map(answer)) })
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

fn step(StepReport { kind, agent, peers, subject, violation, refusal, refused, social, .. }: &StepReport) -> Value {
    let mut object = match kind {
        EventKind::Send | EventKind::Act => json!({ "agent": agent, "to": peers, "message": subject }),
        EventKind::Receive => json!({ "agent": agent, "from": peers.first(), "message": subject }),
        EventKind::Role => json!({ "agent": agent, "role": subject }),
        EventKind::Null | EventKind::Answer => json!({ "agent": agent }),
        EventKind::Deed => json!({ "agent": agent, "deed": subject }),
        EventKind::Operation => json!({ "agent": agent, "to": peers, "operation": subject, "refused": refused }),
        EventKind::Fault => json!({ "fault": subject }),
        EventKind::Tick => json!({ "time": subject.parse::<u64>().ok() }),
    };
    object["kind"] = json!(kind);
    if social.is_some() || violation.is_some() {
        object["violation"] = json!(violation.is_some());
    }
    if let Some(social) = social {
        object["social"] = json!(social);
    }
    if let Some(reason) = violation.as_ref().or(refusal.as_ref()) {
        object["reason"] = json!(reason);
    }
    object
}
