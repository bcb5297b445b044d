//! The JSON that the command prints. Scripts depend on it, so it is spelled out here, and not derived from types that may change.

mod note;
mod results;
mod step;

use serde_json::{Value, json};

use self::note::{fix, lack, problem};
pub use self::results::*;
pub use self::step::{JsonDeed, JsonStep};
use crate::marking::{Failure, Mark, Marked, Strength};
use crate::simulation::{Bar, Measured, Point, Series, Share};
use crate::{File, Lack, Problem, Sources};

pub const VERSION: u32 = 1;

/// The files that formatting changes, and why it leaves others alone.
pub fn formatted<'a>(changed: &[String], problems: impl Iterator<Item = &'a Problem>) -> Value {
    json!({ "version": VERSION, "files": changed, "diagnostics": Vec::from_iter(problems.map(problem)) })
}

/// Gives `fixes` to each of an object's `diagnostics`, which are these problems. Only the files can place an edit.
pub fn with_fixes(mut object: Value, problems: &[Problem], files: &[File]) -> Value {
    let sources = Sources::new(files);
    for (diagnostic, problem) in object["diagnostics"].as_array_mut().into_iter().flatten().zip(problems) {
        diagnostic["fixes"] = json!(Vec::from_iter(problem.fixes.iter().map(|it| fix(it, &sources))));
    }
    object
}

/// What is printed in place of a study when the project cannot be simulated.
pub fn nothing_to_simulate(why: &Lack, files: &[File]) -> Value {
    json!({ "version": VERSION, "simulations": [], "nothing_to_try": lack(why, files) })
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
