//! `colloquy mark`.

use std::io;
use std::io::Write;
use std::path::Path;

use api::marking::Mark;
use api::{File, FileKind, Snapshot, counted, json};
use exercise::{Marking, Sheet, marks_csv};

use crate::arguments::Marks;
use crate::error::Error;
use crate::progress::{Progress, drive};
use crate::{Done, Status, files, print};

type Marked = (String, Result<Vec<Mark>, Error>);

pub(crate) fn mark(
    Marks { exercise, answers, max_memory, csv, json }: &Marks,
    out: &mut impl Write,
) -> Result<Done, Error> {
    let (sheet, starter) = read_exercise(exercise)?;
    let mark = |answer: Vec<File>| {
        let mut marking = Marking::new(&sheet, answer);
        let stop = drive(*max_memory, &mut marking, Marking::advance, |_, _| ());
        marking.finish(stop)
    };
    let (marked, is_well): (Vec<Marked>, _) = match answers {
        Some(folder) => {
            let (paths, mut progress) = (files::answers_in(folder)?, Progress::default());
            let marked = Vec::from_iter(paths.iter().zip(1..).map(|(path, number)| {
                progress.show(&format!("Marking {number} of {}", paths.len()));
                (files::name_of(path), read_answer(path, &sheet).map(mark))
            }));
            let is_well = marked.iter().all(has_passed);
            (marked, is_well)
        }
        None => {
            let solution = sheet.solved().map(|files| ("solution", files));
            let own = [("starter", starter)].into_iter().chain(solution);
            let marked = Vec::from_iter(own.map(|(name, files)| (name.into(), Ok(mark(files)))));
            // Without a solution, only a run that fails shows that the checks can be put at all.
            let fails_by_runs =
                marked[0].1.iter().flatten().flat_map(|mark| &mark.failure).all(|it| it.trial.is_some());
            let is_well = !has_passed(&marked[0]) && marked.get(1).map_or(fails_by_runs, has_passed);
            (marked, is_well)
        }
    };
    let passed = marked.iter().filter(|it| has_passed(it)).count();
    let summary = match (answers, is_well) {
        (Some(_), _) => format!("{passed} of {} passed.", counted(marked.len(), "answer")),
        (None, true) if marked.len() == 1 => "The starter fails, as it should. There is no solution to try.".into(),
        (None, true) => "The starter fails and the solution passes, as they should.".into(),
        (None, false) if marked.len() == 1 => "With no solution to try, the starter should fail by a run.".into(),
        (None, false) => "The starter should fail, and the solution should pass.".into(),
    };
    let written = match () {
        () if *json => writeln!(out, "{}", json::marks(&marked)),
        () if *csv => out.write_all(marks_csv(&sheet, &marked).as_bytes()),
        () => tell(&marked, out).and_then(|()| writeln!(out, "\n{summary}")),
    };
    Ok((if is_well { Status::Well } else { Status::Finding }, written))
}

fn has_passed((_, marks): &Marked) -> bool {
    marks.as_ref().is_ok_and(|marks| Mark::all_pass(marks))
}

fn read_exercise(path: &Path) -> Result<(Sheet, Vec<File>), Error> {
    let lack = || Error::NotAnExercise(path.into());
    let exercise = files::read_whole(path)?.published().exercise.ok_or_else(lack)?;
    Ok((Sheet::sound(&exercise)?, exercise.starter))
}

fn read_answer(path: &Path, sheet: &Sheet) -> Result<Vec<File>, Error> {
    let name = files::name_of(path);
    if path.is_file() && FileKind::of(&name).is_some() {
        Ok(sheet.around(File { name, ..files::read_file(path)? })?)
    } else {
        files::read_whole(path).map(|Snapshot { files, .. }| files)
    }
}

fn tell(marked: &[Marked], out: &mut impl Write) -> io::Result<()> {
    let width = marked.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    marked.iter().try_for_each(|answer @ (name, marks)| {
        let (score, reason) = match marks {
            Ok(marks) => {
                let mut failures = marks.iter().filter_map(|mark| Some((&mark.title, &mark.failure.as_ref()?.reason)));
                let score = format!("{}/{}", marks.len() - failures.clone().count(), marks.len());
                (score, failures.next().map(|(title, reason)| format!("“{title}”: {reason}")).unwrap_or_default())
            }
            Err(why) => ("-".into(), why.to_string()),
        };
        let word = if has_passed(answer) { "pass" } else { "FAIL" };
        let line = format!("{word}  {:<width$}  {score:<3}  {}", print::inert(name), print::inert(&reason));
        writeln!(out, "{}", line.trim_end())
    })
}
