//! A project's text: checked, mended, asked about, run, exported and searched.

use analysis::promela::Translation;
use analysis::simulation::{Simulator, Tally};
use analysis::verification::Verification;
use api::verification::Scope;
use api::{Action, Edit, File, FileId, FileKind, Format, Options, Problem, Request, Setup, Span, Trace};
use export::export;
use ide::{Assistant, canonical, format};
use project::check;
use session::{Session, replay, run};

use super::{FILE_BREAK, STEPS, focus};

const FIXES_TRIED: usize = 2;
const STATES: usize = 30;

pub(super) fn probe(extensions: &[&str], input: &str) -> bool {
    let file = |(extension, text): (_, &str)| File { name: format!("a.{extension}"), text: text.into() };
    let (files, dice) = (Vec::from_iter(extensions.iter().zip(input.split(FILE_BREAK)).map(file)), input.len());
    for File { name, text } in &files {
        assert!(FileKind::of(name).unwrap().highlight(text).into_iter().all(|(range, _)| text.get(range).is_some()));
    }
    for fix in located_problems(&files).iter().flat_map(|problem| &problem.fixes).take(FIXES_TRIED) {
        located_problems(&edited(&files, &fix.edits));
    }
    consult(&files, dice);
    let options = Options {
        max_steps: STEPS,
        assume: dice.is_multiple_of(2),
        seed: dice.is_multiple_of(3).then_some(dice as u64),
    };
    let setup = Setup { files, options, choices: Vec::new() };
    let runs = play(&setup, dice);
    if runs {
        analyse(&setup, dice);
    }
    rewrite(setup.files, dice, runs);
    runs
}

/// Everything that an editor asks about one place.
fn consult(files: &[File], dice: usize) {
    let (assistant, position) = (Assistant::new(files.into()), dice % files.len());
    let starts = Vec::from_iter(files[position].text.char_indices().map(|(start, _)| start));
    let at = starts.get(dice * 31 % (starts.len() + 1)).copied().unwrap_or(files[position].text.len());
    let caret = Span::new(FileId(position as u32), at, at);
    let destinations = [assistant.follow(caret), assistant.uses(caret)].into_iter().flatten().flat_map(|it| it.list);
    let spans = [
        assistant.complete(caret, dice.is_multiple_of(2)).map(|it| it.typed),
        assistant.hover(caret).map(|it| it.span),
        assistant.stop(caret),
    ];
    spans.into_iter().flatten().chain(destinations.map(|it| it.place.span)).for_each(|span| assert_in(files, span));
    match dice % 4 {
        0 => drop(assistant.diagrams(None)),
        1 => drop(assistant.rename(caret, "other")),
        _ => {}
    }
}

/// Formatting or respelling a file again changes nothing, and a project that ran still does.
fn rewrite(mut files: Vec<File>, dice: usize, runs: bool) {
    let position = dice / 2 % files.len();
    let rewritten = if dice % 5 < 2 { canonical } else { format };
    let Ok(text) = rewritten(&files, position) else { return };
    files[position].text = text;
    assert_eq!(rewritten(&files, position).as_ref(), Ok(&files[position].text));
    assert!(!runs || run(&files, Options { max_steps: 0, ..Options::default() }, Trace::Dropped).is_ok());
}

fn assert_in(files: &[File], span: Span) {
    assert!(files[span.file.0 as usize].text.get(span.range()).is_some(), "{span:?} is not in the text");
}

fn located_problems(files: &[File]) -> Vec<Problem> {
    let problems = check(files);
    for Problem { place, fixes, .. } in &problems {
        assert_in(files, place.span);
        fixes.iter().flat_map(|fix| &fix.edits).for_each(|edit| assert_in(files, edit.span));
    }
    problems
}

fn edited(files: &[File], edits: &[Edit]) -> Vec<File> {
    let edited = |(id, file): (_, &File)| File { text: Edit::apply(edits, FileId(id), &file.text), ..file.clone() };
    (0..).zip(files).map(edited).collect()
}

/// Opens a project, goes back, and makes one of the moves on offer. Gives whether it has a run.
pub(super) fn play(setup: &Setup, dice: usize) -> bool {
    let mut session = Session::default();
    let mut ask = |action, cursor, dice| session.handle(Request { action, focus: focus(cursor, dice) }).view;
    let Some(end) = ask(Action::Open(setup.clone()), usize::MAX, dice) else { return false };
    let view = ask(Action::Look, dice % (end.length + 1), dice + 1).expect("the run is kept");
    view.step.iter().flat_map(|step| &step.spans).for_each(|span| assert_in(&setup.files, *span));
    if let Some(next) = view.next.moves.get(dice % view.next.moves.len().max(1)) {
        ask(Action::Choose(next.chosen.clone()), view.cursor, dice + 2).expect("the run is kept");
    }
    true
}

/// One of the things that the engine does with a project besides running it.
fn analyse(setup: &Setup, dice: usize) {
    let (files, scope) = (&setup.files, Scope { max_states: STATES, assume: setup.options.assume, ..Scope::default() });
    match dice % 7 {
        0 | 1 => drop(export(setup, Format::ALL[dice % Format::ALL.len()])),
        2 => drop(Simulator::new(files, setup.options).map(|mut simulator| simulator.run(0, &mut Tally::default()))),
        3 => {
            let Ok(mut translation) = Translation::new(files, scope) else { return };
            while translation.advance() {}
            drop(translation.finish(None));
        }
        _ => {
            let Ok(mut verification) = Verification::new(files, scope) else { return };
            while verification.advance() {}
            if let Some(mut found) = verification.finish(None).results.into_iter().find_map(|answer| answer.run) {
                found.options.max_steps = STEPS;
                replay(files, &found, Trace::WithStates).expect("what can be searched can be run");
            }
        }
    }
}
