//! `colloquy verify`.

use std::io::{self, Write};

use engine::verification::{Answer, Counts, Cut, Findings, Scope, Verification};
use engine::{File, Marker, Report, Shows, Trace, counted, json};

use crate::arguments::SearchFlags;
use crate::progress::drive;
use crate::{Done, Status, list_problems, print};

/// Of a longer run, only the two ends are printed.
const MOST_STEPS_SHOWN: usize = 80;
const MOST_UNREACHED_SHOWN: usize = 20;

pub(crate) fn verify(files: &[File], flags: SearchFlags, assume: bool, as_json: bool, out: &mut impl Write) -> Done {
    let mut verification = match Verification::new(files, Scope { max_states: flags.max_states, assume }) {
        Ok(verification) => verification,
        Err(problems) => return list_problems(&problems, files, as_json, out),
    };
    let stop = drive(flags.max_memory, &mut verification, Verification::advance, |it| Some(it.counts()));
    let findings = verification.finish(stop);
    let trace = if as_json { Trace::WithStates } else { Trace::Kept };
    let replay = |answer: &Answer| engine::replay(files, answer.run.as_ref()?, trace).ok();
    let runs: Vec<_> = findings.results.iter().map(replay).collect();
    let any = |holds| findings.results.iter().any(|answer| answer.holds == holds);
    let status = match () {
        () if any(Some(false)) => Status::Finding,
        () if any(None) => Status::NoAnswer,
        () => Status::Well,
    };
    (
        status,
        if as_json {
            writeln!(out, "{}", json::with_fixes(json::findings(&findings, &runs), &findings.warnings, files))
        } else {
            tell(&findings, &runs, files, out)
        },
    )
}

fn tell(findings: &Findings, runs: &[Option<Report>], files: &[File], out: &mut impl Write) -> io::Result<()> {
    print::list(&findings.warnings, files, &mut anstream::stderr())?;
    for (answer, run) in findings.results.iter().zip(runs).filter(|(answer, _)| answer.holds != Some(true)) {
        if let Some(run) = run {
            writeln!(out, "{}: {}", print::inert(&answer.name), print::plain(&answer.sentence))?;
            tell_run(run, answer, files, out)?;
        }
    }
    let width = findings.results.iter().map(|answer| answer.name.chars().count()).max().unwrap_or(0);
    for Answer { name, holds, sentence, .. } in &findings.results {
        let word = holds.map_or("unknown", |holds| if holds { "holds" } else { "FAILS" });
        writeln!(out, "{word:<7}  {:<width$}  {}", print::inert(name), print::plain(sentence))?;
    }
    let Counts { states, moves } = findings.counts;
    writeln!(out, "\n{}, {}.", counted(states, "state"), counted(moves as usize, "move"))?;
    findings.caveats.iter().try_for_each(|caveat| writeln!(out, "{caveat}"))?;
    if let Some((cut, advice)) = &findings.cut {
        let flag = match cut {
            Cut::States => " See --max-states.",
            Cut::Memory => " See --max-memory.",
            Cut::Question => " See --assume.",
            Cut::Stopped | Cut::Growth | Cut::Error => "",
        };
        writeln!(out, "{}", print::note(&(advice.text.clone() + flag), advice.place.as_ref(), files))?;
    }
    if !findings.unreached.is_empty() {
        writeln!(out, "Steps and rules that no run reaches: {}", findings.unreached.len())?;
    }
    findings.unreached.iter().take(MOST_UNREACHED_SHOWN).try_for_each(|place| {
        let source = files[place.span.file.0 as usize].text[place.span.range()].lines().next().unwrap_or_default();
        writeln!(out, "  {}", print::inert(&format!("{}:{}:{}  {source}", place.file, place.line, place.column)))
    })
}

fn tell_run(run: &Report, answer: &Answer, files: &[File], out: &mut impl Write) -> io::Result<()> {
    let (length, marker) = (run.steps.len(), answer.run.as_ref().and_then(|run| run.marker()));
    let left_out = MOST_STEPS_SHOWN / 2..length.saturating_sub(MOST_STEPS_SHOWN / 2);
    for (position, step) in run.steps.iter().enumerate() {
        if matches!(marker, Some(Marker { shows: Shows::Loop(start), .. }) if start == position) {
            writeln!(out, "      and then, again and again:")?;
        }
        if !left_out.contains(&position) {
            writeln!(out, "{:>4}  {}", position + 1, print::told(&step.sentence, &step.violation, &step.refusal))?;
        } else if position == left_out.start {
            writeln!(out, "      … {} more, which --json lists …", left_out.len())?;
        }
    }
    let has_reasons = ["no_deadlock", "no_unread"].contains(&&*answer.name);
    for remark in answer.detail.iter().chain(run.verdict.remarks.iter().filter(|_| has_reasons)) {
        writeln!(out, "{}", print::note(&remark.text, remark.place.as_ref(), files))?;
    }
    writeln!(out)
}
