//! `colloquy conform`.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::{fs, io};

use analysis::conformance::{Checker, conform};
use api::conformance::Conformance;
use api::{File, json};

use crate::error::{Error, cannot};
use crate::{Done, Status, list_problems, print, stderr};

pub(crate) fn check(files: &[File], log: &Path, as_json: bool, out: &mut impl Write) -> Result<Done, Error> {
    let mut checker = match Checker::new(files, false) {
        Ok(checker) => checker,
        Err(problems) => return Ok(list_problems(&problems, files, as_json, out)),
    };
    let warnings = std::mem::take(&mut checker.warnings);
    let answer = conform(checker, open(log)?)?;
    let written = if as_json {
        writeln!(out, "{}", json::with_fixes(json::conformance(&answer, &warnings), &warnings, files))
    } else {
        print::list(&warnings, files, &mut stderr::stream()).and_then(|()| tell(&answer, files, out))
    };
    Ok((answer.conforms.map_or(Status::NoAnswer, |yes| if yes { Status::Well } else { Status::Finding }), written))
}

/// `-` is standard input.
pub(crate) fn open(path: &Path) -> Result<impl BufRead, Error> {
    let bytes: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(io::stdin()),
        false => Box::new(fs::File::open(path).map_err(cannot(format!("read {}", path.display())))?),
    };
    Ok(BufReader::new(bytes))
}

fn tell(answer: &Conformance, files: &[File], out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{}", print::inert(&answer.summary))?;
    let expected = answer.stop.iter().flat_map(|stop| &stop.could_send).take(1).filter(|_| answer.reasons.is_empty());
    for it in expected {
        writeln!(out, "\n{}", print::note(&format!("`{}` is sent here.", it.message), it.place.as_ref(), files))?;
    }
    for reason in &answer.reasons {
        writeln!(out, "\n{}", print::note(&reason.text, reason.place.as_ref(), files))?;
    }
    for (position, owed) in answer.owed.iter().enumerate() {
        writeln!(out, "{}  {}", if position == 0 { "\nStill owed:\n" } else { "" }, print::inert(&owed.remark.text))?;
    }
    Ok(())
}
