//! From named texts to a model.

use acl::Acl;
use explore::Settings;
use lcc::Lcc;
use scenario::ScenarioReader;
use serde::{Deserialize, Serialize};
use syntax::{Diagnostic, FileId, Severity, Span, has_errors};

use crate::remark::Sources;
use crate::{File, FileKind, Problem};

pub const MAX_PROJECT_BYTES: usize = 2 * 1024 * 1024;
const MOST_PROBLEMS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Without one, agents take turns.
    pub seed: Option<u64>,
    pub max_steps: usize,
    /// Whether an open constraint is taken to hold.
    pub assume: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { seed: None, max_steps: 10_000, assume: false }
    }
}

impl Options {
    pub(crate) fn settings(self) -> Settings {
        Settings { seed: self.seed, max_steps: self.max_steps }
    }
}

pub(crate) enum Protocol {
    Lcc(Box<Lcc>),
    Acl(Box<Acl>),
}

pub(crate) struct Project {
    /// None if there is an error.
    pub(crate) protocol: Option<Protocol>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) sources: Sources,
}

/// A project's errors and warnings, in the order of their places.
pub fn check(files: &[File]) -> Vec<Problem> {
    Project::read(files, false).problems
}

impl Project {
    pub(crate) fn read(files: &[File], assume: bool) -> Project {
        let mut diagnostics = Vec::from_iter(check_size(files));
        let protocol = if diagnostics.is_empty() { read_protocol(files, assume, &mut diagnostics) } else { None };
        let protocol = protocol.filter(|_| !has_errors(&diagnostics));
        keep_first_problems(&mut diagnostics);
        let sources = Sources::new(files);
        let problems = diagnostics.into_iter().map(|diagnostic| sources.problem(diagnostic)).collect();
        Project { protocol, problems, sources }
    }
}

fn start_of(file: usize) -> Span {
    Span::new(FileId(file as u32), 0, 0)
}

fn check_size(files: &[File]) -> Option<Diagnostic> {
    let mut total = 0;
    let too_much = files.iter().position(|file| {
        total += file.text.len();
        total > MAX_PROJECT_BYTES
    })?;
    Some(Diagnostic::error(
        start_of(too_much),
        "With this file the project has more than 2 MB of text, which is the limit.",
    ))
}

fn read_protocol(files: &[File], assume: bool, diagnostics: &mut Vec<Diagnostic>) -> Option<Protocol> {
    let (mut terms, mut acl) = (ScenarioReader::default(), Acl::default());
    let (mut first_specification, mut first_script) = (None, None);
    for (position, File { name, text }) in files.iter().enumerate() {
        let file = FileId(position as u32);
        // A file that was added a moment ago, and is still blank, must not stop the run.
        let filled = (!text.trim().is_empty()).then_some(position);
        match FileKind::of(name) {
            Some(FileKind::Lcc | FileKind::Scenario) => terms.read(file, text),
            Some(FileKind::Acl) => {
                first_specification = first_specification.or(filled);
                diagnostics.extend(acl.read_specification(file, text));
            }
            Some(FileKind::Script) => {
                first_script = first_script.or(filled);
                diagnostics.extend(acl.read_script(file, text));
            }
            None => diagnostics.push(Diagnostic::error(start_of(position), FileKind::HINT)),
        }
    }
    let (scenario, definitions, found) = terms.finish();
    diagnostics.extend(found);
    let has_roles = !(definitions.is_empty() && scenario.unreadable_roles.is_empty());
    let (file, message) = match (has_roles, first_specification, first_script) {
        (true, None, None) => {
            return Some(Protocol::Lcc(Box::new(Lcc::new(&definitions, scenario, assume, diagnostics))));
        }
        (false, Some(_), _) => {
            diagnostics.extend(acl.check(has_errors(diagnostics)));
            return Some(Protocol::Acl(Box::new(acl)));
        }
        (true, Some(file), _) | (true, _, Some(file)) => {
            (file, "LCC agents cannot yet run under an ACL specification or a script. Keep one language to a project.")
        }
        (false, None, _) if has_errors(diagnostics) => return None,
        (false, None, Some(file)) => (file, "A script needs an `.acl` file that says what its acts mean."),
        (false, None, None) => (
            0,
            "There is nothing to run yet. Write a role such as `a(greeter, A) :: hello => a(listener, B).` in an `.lcc` file, or a specification in an `.acl` file.",
        ),
    };
    diagnostics.push(Diagnostic::error(start_of(file), message));
    None
}

/// Sorts by place. Where there are too many to read, errors are kept before warnings.
fn keep_first_problems(diagnostics: &mut Vec<Diagnostic>) {
    diagnostics.sort_by_key(|diagnostic| (diagnostic.severity == Severity::Warning, diagnostic.span));
    diagnostics.dedup();
    let left_out = diagnostics.len().saturating_sub(MOST_PROBLEMS + 1);
    diagnostics.truncate(MOST_PROBLEMS + 1);
    if left_out > 0 {
        diagnostics[MOST_PROBLEMS].message = format!("{} more problems, from here on, are not listed.", left_out + 1);
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
}
