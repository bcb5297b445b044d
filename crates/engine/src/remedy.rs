//! What a project lacks for a search, and the lines that would add it, in a new file if need be.

use std::ops::Range;

use logic::Term;
use model::{Model, Note};
use serde::{Deserialize, Serialize};
use syntax::Span;
use verify::Script;

use crate::file::{interpreter_of, meant_name};
use crate::layers::{Layers, Step};
use crate::remark::Sources;
use crate::{File, FileKind, Remark};

/// A change that one click makes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Remedy {
    /// A few words that start with a verb, with source text in backticks.
    pub title: String,
    /// It is made if the project has none of this name.
    pub file: String,
    /// In bytes.
    pub replaces: Range<usize>,
    pub text: String,
}

/// Why there is nothing to try.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lack {
    pub remark: Remark,
    pub remedy: Option<Remedy>,
}

impl Remedy {
    pub fn apply(&self, files: &[File]) -> Vec<File> {
        let mut files = files.to_vec();
        match files.iter_mut().find(|file| file.name == self.file) {
            Some(file) => file.text.replace_range(self.replaces.clone(), &self.text),
            None => files.push(File { name: self.file.clone(), text: self.text.clone() }),
        }
        files
    }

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

    /// A first property, in the project's own language and words.
    pub(crate) fn first_property(layers: &Layers, sources: &Sources) -> Option<Remedy> {
        let about = |message: &Term, verb: &str| {
            let name = Term::atom(&format!("{}_is_{verb}", message.name()?.as_str()));
            Some(format!("{name} :: {verb}(_, {}, _).", any_like(message)?))
        };
        let line = match layers.languages() {
            (Some(lcc), ..) => match lcc.sends().filter_map(|send| about(send.message(), "sent")).last() {
                Some(claim) => format!("eventually {claim}"),
                None => format!("eventually done :: finished({}).", (lcc.programs() > 0).then(|| lcc.id(0))?),
            },
            (_, _, Some(institution)) => match institution.messages().find_map(|message| about(message, "said")) {
                Some(claim) => format!("sometimes {claim}"),
                None => format!("sometimes entered :: plays(_, {}).", Term::atom(institution.role_names().next()?)),
            },
            (_, acl, _) => match acl?.regulated(true).next().map(Term::atom) {
                Some(act) => format!("sometimes owed :: obliged(_, {act})."),
                None => "always no_offender :: not(violator(_)).".into(),
            },
        };
        Some(Remedy::adding(&line, FileKind::Scenario, sources))
    }
}

/// The term with `_` for each argument.
fn any_like(term: &Term) -> Option<Term> {
    Some(Term::compound(term.name()?, term.arguments().iter().map(|_| Term::Anonymous)))
}

impl Lack {
    /// None if somebody is there to move once these steps are made.
    pub(crate) fn after(opening: &Script<Step>, layers: &Layers, sources: &Sources) -> Option<Lack> {
        let mut state = layers.start();
        opening.steps.iter().for_each(|step| layers.commit(&mut state, step));
        if layers.movers(&state) > 0 || opening.error.is_some() {
            return None;
        }
        let (text, lines, kind) = match layers.languages() {
            (Some(lcc), ..) => {
                let role = lcc.role_heads().find_map(any_like);
                (
                    "the cast has no agent. Add one.".into(),
                    role.map(|it| format!("agent ann plays {it}.")),
                    FileKind::Scenario,
                )
            }
            (_, _, Some(institution)) => {
                let cast = institution.role_names().map(Term::atom).map(|role| format!("agent {role} plays {role}."));
                let text = "nobody comes to the institution. Add a cast, or a script that names someone.";
                (text.into(), Some(Vec::from_iter(cast).join("\n")), FileKind::Scenario)
            }
            (_, acl, _) => match Script::of(layers, usize::MAX).first_act(layers) {
                Some(step) => {
                    (format!("nobody has spoken yet. Search from step {step}, or a later one."), None, FileKind::Script)
                }
                None => {
                    ("nobody ever speaks. Add an opening act to a script.".into(), opening_act(acl?), FileKind::Script)
                }
            },
        };
        let text: String = text;
        let remark = sources.remark(Note::new(format!("There is nothing to try, as {text}")));
        Some(Lack { remark, remedy: lines.map(|lines| Remedy::adding(&lines, kind, sources)) })
    }
}

fn opening_act(acl: &acl::Acl) -> Option<String> {
    let protocols = acl.protocols();
    let protocol = protocols.iter().find(|(_, opener)| opener.is_some()).or(protocols.first());
    let performative =
        protocol.and_then(|(_, opener)| opener.map(String::from)).or(acl.performatives().into_iter().next())?;
    let content = protocol.map_or("null".into(), |(name, _)| format!("{{protocol={name}}}"));
    Some(format!("Ann, Ben, {performative}, {content}, 1"))
}
