//! Makes the searches, runs and checks of logs that one project's expectations ask for.

use std::path::{Component, Path};

use analysis::conformance::{Checker, conform};
use analysis::simulation::seeded;
use analysis::verification::Verification;
use api::verification::{Answer, Scope};
use api::{File, Options, Outcome, Problem, Trace};
use scenario::expectations::{Conditions, Expectation, Expected, LogEnd};

use crate::arguments::SearchFlags;
use crate::progress::drive;
use crate::settings;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Grade {
    Passed,
    Failed,
    /// A limit has kept it from being either.
    Unknown,
}

impl Grade {
    pub(super) fn word(self) -> &'static str {
        match self {
            Grade::Passed => "ok",
            Grade::Failed => "FAILED",
            Grade::Unknown => "unknown",
        }
    }

    fn of(is_as_expected: bool, is_known: bool) -> Grade {
        if is_as_expected {
            Grade::Passed
        } else if is_known {
            Grade::Failed
        } else {
            Grade::Unknown
        }
    }
}

pub(super) struct Case {
    /// What is expected.
    pub(super) title: String,
    pub(super) grade: Grade,
    /// What was found.
    pub(super) message: String,
}

impl Case {
    pub(super) fn unreadable(message: String) -> Case {
        Case { title: "the project can be read".into(), grade: Grade::Failed, message }
    }

    fn of(title: String, found: Result<(Grade, String), String>) -> Case {
        let (grade, message) = found.unwrap_or_else(|why| (Grade::Failed, why));
        Case { title, grade, message }
    }
}

fn first_error(problems: Vec<Problem>) -> String {
    let error = problems.iter().find(|it| it.is_error());
    error
        .map(|it| format!("{}:{}:{}: {}", it.place.file, it.place.line, it.place.column, it.message))
        .unwrap_or_default()
}

fn configured(files: &[File], setup: &Conditions) -> Result<Vec<File>, String> {
    settings::apply(files.into(), &setup.params).map_err(|why| why.to_string())
}

pub(super) fn all(files: &[File], flags: &SearchFlags) -> Vec<Case> {
    let (problems, expectations) = (project::check(files), project::read_terms(files, &mut Vec::new()).0.expectations);
    let has_errors = problems.iter().any(Problem::is_error);
    if expectations.iter().any(|it| matches!(it.what, Expected::Errors)) {
        let message = if has_errors { first_error(problems) } else { "It has none.".into() };
        return vec![Case { title: "the project has errors".into(), grade: Grade::of(has_errors, true), message }];
    } else if has_errors {
        return vec![Case::unreadable(first_error(problems))];
    }
    let is_verified = !expectations.iter().any(|it| matches!(it.what, Expected::NoSearch));
    let mut searches = Vec::from_iter(is_verified.then(Conditions::default));
    let is_slip =
        |it: &&Problem| files[it.place.span.file.0 as usize].text[it.place.span.range()].starts_with("expect");
    let slip =
        |it: &Problem| Case::unreadable(format!("{}:{}: Write `expect WHAT :: RESULT.`", it.place.file, it.place.line));
    let mut cases = Vec::from_iter(problems.iter().filter(is_slip).map(slip));
    for Expectation { what, setup, span } in &expectations {
        match what {
            Expected::Property(..) if !searches.contains(setup) => searches.push(setup.clone()),
            Expected::Property(..) | Expected::NoSearch | Expected::Errors => {}
            Expected::Run(outcome) => {
                cases.push(Case::of(format!("the run ends {}{setup}", outcome.name()), run(files, setup, *outcome)))
            }
            Expected::Log(path, end) => {
                let folder = Path::new(&files[span.file.0 as usize].name).parent().unwrap_or(Path::new(""));
                cases.push(Case::of(
                    format!("{path} {}{setup}", log_words(*end)),
                    log(files, setup, (folder, path.as_ref()), *end),
                ));
            }
        }
    }
    cases.extend(searches.iter().flat_map(|setup| {
        verify(files, setup, &expectations, flags).unwrap_or_else(|(grade, message)| {
            vec![Case { title: format!("it can be verified{setup}"), grade, message }]
        })
    }));
    if cases.is_empty() {
        cases.push(Case {
            title: "something is expected".into(),
            grade: Grade::Unknown,
            message: "It has no search, run or log to try.".into(),
        });
    }
    cases
}

fn run(files: &[File], setup: &Conditions, wanted: Outcome) -> Result<(Grade, String), String> {
    let (files, options) =
        (configured(files, setup)?, Options { seed: setup.seed, assume: setup.assume, ..Options::default() });
    let verdict = session::replay(&files, &seeded(&files, options), Trace::Dropped).map_err(first_error)?.verdict;
    let reason = verdict.remarks.first().map(|it| format!(" {}", it.text)).unwrap_or_default();
    Ok((Grade::of(verdict.outcome == wanted, true), format!("It ends {}.{reason}", verdict.outcome.name())))
}

fn log_words(end: LogEnd) -> String {
    match end {
        LogEnd::Conforms => "conforms".into(),
        LogEnd::Complete => "conforms, and is complete".into(),
        LogEnd::Incomplete => "conforms, and is incomplete".into(),
        LogEnd::FailsAt(line) => format!("fails at line {line}"),
    }
}

fn log(
    files: &[File],
    setup: &Conditions,
    (folder, path): (&Path, &Path),
    wanted: LogEnd,
) -> Result<(Grade, String), String> {
    // A project may have come from anyone, and an error quotes the file.
    if !path.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err("A log must lie in its scenario's folder, or in one inside that.".into());
    }
    let checker = Checker::new(&configured(files, setup)?, false).map_err(first_error)?;
    let path = Path::new(".").join(folder).join(path);
    let reader = crate::conform::open(&path).map_err(|why| why.to_string())?;
    let answer = conform(checker, reader).map_err(|why| why.to_string())?;
    let is_as_expected = match wanted {
        LogEnd::FailsAt(line) => {
            answer.conforms == Some(false) && answer.stop.as_ref().is_some_and(|it| it.line == line)
        }
        LogEnd::Conforms => answer.conforms == Some(true),
        LogEnd::Complete | LogEnd::Incomplete => {
            answer.conforms == Some(true) && answer.complete == Some(wanted == LogEnd::Complete)
        }
    };
    let is_known = answer.conforms.is_some() && (answer.complete.is_some() || matches!(wanted, LogEnd::FailsAt(_)));
    Ok((Grade::of(is_as_expected, is_known), answer.summary))
}

/// A property must hold, unless it is named for these conditions or for none.
fn verify(
    files: &[File],
    setup: &Conditions,
    expectations: &[Expectation],
    flags: &SearchFlags,
) -> Result<Vec<Case>, (Grade, String)> {
    let named = |conditions: Conditions| {
        let own = expectations.iter().filter(move |it| it.setup == conditions);
        own.filter_map(|it| if let Expected::Property(name, holds) = &it.what { Some((name, *holds)) } else { None })
    };
    let files = configured(files, setup).map_err(|why| (Grade::Failed, why))?;
    let scope = Scope { max_states: flags.max_states, assume: setup.assume, from: None, reduces: !flags.no_reduction };
    let mut verification =
        Verification::new(&files, scope).map_err(|problems| (Grade::Failed, first_error(problems)))?;
    let stop =
        drive(flags.max_memory, &mut verification, Verification::advance, |it, progress| progress.count(it.counts()));
    let findings = verification.finish(stop);
    if let Some(lack) = findings.lack {
        return Err((Grade::Unknown, lack.remark.text));
    }
    let title = |name: &str, holds: Option<bool>| {
        format!("{name} {}{setup}", holds.map_or("is unknown", |it| if it { "holds" } else { "fails" }))
    };
    let case = |answer: &Answer| {
        let wanted = named(setup.clone())
            .chain(named(Conditions::default()))
            .find(|(name, _)| **name == answer.name)
            .map_or(Some(true), |(_, holds)| holds);
        // A property that holds only because nothing bears on it must be owned up to.
        let is_empty = answer.vacuity.is_some()
            && !named(setup.clone()).chain(named(Conditions::default())).any(|(name, _)| *name == answer.name);
        let message = answer.vacuity.iter().fold(answer.sentence.clone(), |text, why| format!("{text} {}", why.text));
        Case {
            title: title(&answer.name, wanted),
            grade: Grade::of(answer.holds == wanted && !is_empty, answer.holds.is_some() && !is_empty),
            message,
        }
    };
    let absent = named(setup.clone()).filter(|(name, _)| findings.results.iter().all(|it| it.name != **name));
    let absent =
        absent.map(|(name, holds)| Case::of(title(name, holds), Err(format!("The project has no property `{name}`."))));
    Ok(findings.results.iter().map(case).chain(absent).collect())
}
