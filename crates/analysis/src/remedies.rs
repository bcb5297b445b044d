//! Finds what a project lacks for a search, and the lines that would add it, in a new file if need be.

use api::{File, FileKind, Lack, Remedy, Sources, interpreter_of, meant_name};
use layer::Starter;
use model::{Model, Note};
use project::{Composed, Step};
use syntax::Span;
use verify::Script;

pub(crate) fn replacing(span: Span, text: String, title: String, sources: &Sources) -> Remedy {
    Remedy { title, file: sources.place(span).file, replaces: span.range(), text }
}

/// Adds lines to the end of the last file that can hold them.
pub(crate) fn adding(lines: &str, kind: FileKind, sources: &Sources) -> Remedy {
    let title = format!("Add `{}`", lines.replace('\n', " "));
    let last_of = |kind| {
        sources.files().rfind(|file| FileKind::of(&file.name) == Some(kind) && interpreter_of(&file.name).is_none())
    };
    let Some(File { name, text }) = last_of(kind).or(last_of(FileKind::Lcc).filter(|_| kind == FileKind::Scenario))
    else {
        let protocol = sources.files().find(|file| FileKind::is_protocol(&file.name));
        let stem =
            protocol.and_then(|file| meant_name(&file.name).rsplit_once('.')).map_or("project", |(stem, _)| stem);
        let extension = if kind == FileKind::Script { "script" } else { "scenario" };
        return Remedy { title, file: format!("{stem}.{extension}"), replaces: 0..0, text: format!("{lines}\n") };
    };
    let gap = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    let added = format!("{gap}{lines}\n").replace('\n', if text.contains("\r\n") { "\r\n" } else { "\n" });
    Remedy { title, file: name.clone(), replaces: text.len()..text.len(), text: added }
}

pub(crate) fn first_property(model: &Composed, sources: &Sources) -> Option<Remedy> {
    Some(adding(&model.first_property()?, FileKind::Scenario, sources))
}

/// None if somebody is there to move once these steps are made.
pub(crate) fn lack_after(opening: &Script<Step>, model: &Composed, sources: &Sources) -> Option<Lack> {
    let mut state = model.start();
    opening.steps.iter().for_each(|step| model.commit(&mut state, step));
    if model.movers(&state) > 0 || opening.error.is_some() {
        return None;
    }
    let remark = |why: &str| sources.remark(Note::new(format!("There is nothing to try, as {why}")));
    if let Some(step) = Script::of(model, usize::MAX).first_act(model).filter(|step| *step > opening.steps.len()) {
        let why = format!("nobody has spoken yet. Search from step {step}, or a later one.");
        return Some(Lack { remark: remark(&why), remedy: None });
    }
    let Starter { lack, lines, kind } = model.starter();
    Some(Lack { remark: remark(lack), remedy: lines.map(|lines| adding(&lines, kind, sources)) })
}
