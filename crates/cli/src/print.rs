//! Problems and runs, laid out for a terminal.

use std::io;
use std::io::Write;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use api::view::{COLUMNS, Change, Entry, Row};
use api::{
    File, Fix, Lack, Limit, MoveKind, Outcome, Place, Problem, Remedy, Report, Severity, StepReport, Verdict, counted,
};
use comfy_table::{ContentArrangement, Table, presets};

use crate::stderr;

/// The width of a table that goes to a file or a pipe.
const PIPED_WIDTH: u16 = 160;

pub(crate) fn check(problems: &[Problem], files: &[File], out: &mut impl Write) -> io::Result<()> {
    list(problems, files, out)?;
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    match problems.len() {
        0 => writeln!(out, "No problems."),
        all => writeln!(out, "{}, {}.", counted(errors, "error"), counted(all - errors, "warning")),
    }
}

pub(crate) fn outcome(verdict: &Verdict, steps: usize, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{} after {}", verdict.outcome.name(), counted(steps, "step"))
}

pub(crate) fn report(report: &Report, files: &[File], out: &mut impl Write) -> io::Result<()> {
    list(&report.warnings, files, &mut stderr::stream())?;
    let is_in_table = |step: &StepReport| matches!(step.kind, MoveKind::Act | MoveKind::Tick | MoveKind::Deed);
    if report.table.is_none() || !report.steps.iter().all(is_in_table) {
        let width = report.step_count.to_string().len();
        for (step, number) in report.steps.iter().zip(1..) {
            writeln!(out, "{number:>width$}  {}", told(&step.sentence, &step.violation, &step.refusal))?;
        }
    }
    if let Some(rows) = &report.table {
        writeln!(out, "{}", table(rows))?;
    }
    for (position, (key, value)) in report.properties.iter().enumerate() {
        writeln!(out, "{}{} = {}", if position == 0 { "\n" } else { "" }, inert(key), inert(value))?;
    }
    writeln!(out)?;
    ending(&report.verdict, report.step_count, files, out)
}

pub(crate) fn ending(verdict: &Verdict, steps: usize, files: &[File], out: &mut impl Write) -> io::Result<()> {
    outcome(verdict, steps, out)?;
    let summary = inert(&verdict.summary);
    match verdict.outcome {
        Outcome::Completed => {}
        Outcome::Limit if verdict.limit == Some(Limit::Steps) => writeln!(out, "{summary} Raise it with --max-steps.")?,
        Outcome::NeedsInput if !verdict.remarks.is_empty() => writeln!(out, "{summary} See --play and --assume.")?,
        _ => writeln!(out, "{summary}")?,
    }
    for remark in &verdict.remarks {
        writeln!(out, "\n{}", note(&remark.text, remark.place.as_ref(), files))?;
    }
    Ok(())
}

pub(crate) fn list(problems: &[Problem], files: &[File], out: &mut impl Write) -> io::Result<()> {
    problems.iter().try_for_each(|Problem { severity, place, message, fixes }| {
        let level = if *severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        writeln!(out, "{}\n", excerpt(level, message, Some(place), fixes, files))
    })
}

pub(crate) fn note(message: &str, place: Option<&Place>, files: &[File]) -> String {
    excerpt(Level::NOTE, message, place, &[], files)
}

pub(crate) fn lack(Lack { remark, remedy }: &Lack, files: &[File], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", note(&remark.text, remark.place.as_ref(), files))?;
    remedy.iter().try_for_each(|it| writeln!(out, "help: {}", self::remedy(it)))
}

pub(crate) fn remedy(Remedy { title, file, .. }: &Remedy) -> String {
    inert(&format!("{title} in {file}"))
}

fn excerpt(level: Level, message: &str, place: Option<&Place>, fixes: &[Fix], files: &[File]) -> String {
    let snippet = place.map(|Place { span, .. }| {
        let file = &files[span.file.0 as usize];
        Snippet::source(&file.text).path(&file.name).annotation(AnnotationKind::Primary.span(span.range()))
    });
    let helps = fixes.iter().map(|fix| Level::HELP.message(inert(&fix.title)));
    Renderer::styled().render(&[level.primary_title(message).elements(snippet).elements(helps)])
}

fn table(rows: &[Row]) -> Table {
    let mut table = Table::new();
    table.load_style(presets::UTF8_FULL).set_content_arrangement(ContentArrangement::Dynamic).set_header(COLUMNS);
    if table.width().is_none() {
        table.set_width(PIPED_WIDTH);
    }
    for row in rows {
        let mut act = format!("{}. {}", row.number, cell_text(row.act.as_deref().unwrap_or("(time passes)")));
        if let Some(violation) = &row.violation {
            act += &format!("\nVIOLATION: {}", inert(violation));
        }
        let cells = row.cells.iter().map(|cell| cell.iter().map(entry).collect::<Vec<_>>().join("\n"));
        table.add_row([act].into_iter().chain(cells).collect::<Vec<_>>());
    }
    table
}

fn entry(Entry { text, change, .. }: &Entry) -> String {
    let sign = match change {
        Change::Added => '+',
        Change::Changed => '~',
        Change::Removed => '-',
        Change::Kept => ' ',
    };
    format!("{sign} {}", cell_text(text))
}

/// A cell wraps at spaces, so a term that could not fit on a line gets some.
fn cell_text(text: &str) -> String {
    const LONGEST_WORD: usize = 34;
    let loosen =
        |word: &str| if word.len() > LONGEST_WORD { word.replace(',', ", ").replace("  ", " ") } else { word.into() };
    inert(text).split_inclusive(' ').map(loosen).collect()
}

/// A step, with what was wrong with it.
pub(crate) fn told(sentence: &str, violation: &Option<String>, refusal: &Option<String>) -> String {
    let faults = [("VIOLATION", violation), ("REFUSED", refusal)].into_iter();
    plain(
        &faults
            .filter_map(|(word, why)| Some(format!(". {word}: {}", why.as_ref()?)))
            .fold(sentence.into(), |text: String, fault| text + &fault),
    )
}

/// A sentence, without the backticks around its source text.
pub(crate) fn plain(sentence: &str) -> String {
    inert(&sentence.replace('`', ""))
}

/// Text from a project must not send commands to the terminal.
pub(crate) fn inert(text: &str) -> String {
    text.replace(char::is_control, "\u{fffd}")
}
