//! From named texts to a model.

use std::rc::Rc;

use acl::Acl;
use explore::Settings;
use institution::Institution;
use lcc::Lcc;
use scenario::{Definition, Scenario, ScenarioReader};
use serde::{Deserialize, Serialize};
use syntax::{Diagnostic, FileId, Severity, Span, has_errors};
use verify::Claims;

use crate::brief::Brief;
use crate::layers::Layers;
use crate::remark::Sources;
use crate::slips::{self, Played, Spoken, Vocabulary, Words};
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
    /// An institution, several languages, or LCC with a clock.
    Layers(Box<Layers>),
}

impl From<Protocol> for Layers {
    fn from(protocol: Protocol) -> Layers {
        match protocol {
            Protocol::Lcc(lcc) => Layers::new(Some(*lcc), None, None, None, Vec::new()),
            Protocol::Acl(acl) => Layers::new(None, Some(*acl), None, None, Vec::new()),
            Protocol::Layers(layers) => *layers,
        }
    }
}

pub(crate) struct Project<P = Protocol> {
    /// None if there is an error.
    pub(crate) protocol: Option<P>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) sources: Sources,
}

/// A project's errors and warnings, in the order of their places.
pub fn check(files: &[File]) -> Vec<Problem> {
    Project::read_with_claims(files, false).problems
}

impl Project {
    /// A run does not use the properties, so a slip in one is only a warning here.
    pub(crate) fn read(files: &[File], assume: bool) -> Project {
        Project::read_with(files, |diagnostics| {
            Some(read_protocol(files, assume, Severity::Warning, None, diagnostics)?.0)
        })
    }
}

impl Project<(Protocol, Brief)> {
    pub(crate) fn read_with_claims(files: &[File], assume: bool) -> Self {
        Project::read_with(files, |diagnostics| read_protocol(files, assume, Severity::Error, None, diagnostics))
    }

    /// With these claims in place of the project's own.
    pub(crate) fn read_against(files: &[File], claims: Rc<Claims>) -> Self {
        Project::read_with(files, |diagnostics| read_protocol(files, false, Severity::Error, Some(claims), diagnostics))
    }
}

impl Project<Acl> {
    /// For a project whose run depends only on specifications and scripts. It needs none of the other languages' code.
    pub(crate) fn read_acl(files: &[File]) -> Project<Acl> {
        Project::read_with(files, |diagnostics| {
            read_acl(files, true, diagnostics).or_else(|| nothing_to_run(files, diagnostics))
        })
    }
}

impl Project<Lcc> {
    /// The same, for roles and scenarios with no clock.
    pub(crate) fn read_lcc(files: &[File], assume: bool) -> Project<Lcc> {
        Project::read_with(files, |diagnostics| {
            let (mut scenario, definitions) = read_terms(files, diagnostics);
            let words = Words::new(files);
            let mut brief = take_brief(&mut scenario, &words, Severity::Warning, diagnostics);
            let lcc = compile((scenario, definitions), assume, false, diagnostics);
            let played = lcc.as_ref().map(|lcc| Played::new(lcc, false));
            let layers = Vec::from_iter(played.iter().map(|it| it as &dyn Vocabulary));
            check_claims(&mut brief, &layers, &words, Severity::Warning, diagnostics);
            drop(played);
            lcc.or_else(|| nothing_to_run(files, diagnostics))
        })
    }
}

impl<P> Project<P> {
    fn read_with(files: &[File], read: impl FnOnce(&mut Vec<Diagnostic>) -> Option<P>) -> Project<P> {
        let mut diagnostics = Vec::from_iter(check_size(files));
        let protocol = if diagnostics.is_empty() { read(&mut diagnostics) } else { None };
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

pub(crate) fn check_size(files: &[File]) -> Option<Diagnostic> {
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

/// A file that was added a moment ago, and is still blank, must not stop the run.
fn of_kind(files: &[File], kind: FileKind) -> Vec<(FileId, &str)> {
    let wanted = (0..)
        .zip(files)
        .filter(|(_, file)| FileKind::of(&file.name) == Some(kind) && !file.text.chars().all(syntax::is_layout));
    wanted.map(|(position, file)| (FileId(position), &*file.text)).collect()
}

fn read_acl(files: &[File], owns_scripts: bool, diagnostics: &mut Vec<Diagnostic>) -> Option<Acl> {
    let (mut acl, specifications, before) = (Acl::default(), of_kind(files, FileKind::Acl), diagnostics.len());
    specifications.first()?;
    diagnostics.extend(specifications.iter().flat_map(|(file, text)| acl.read_specification(*file, text)));
    diagnostics.extend(
        of_kind(files, FileKind::Script)
            .iter()
            .filter(|_| owns_scripts)
            .flat_map(|(file, text)| acl.read_script(*file, text)),
    );
    diagnostics.extend(acl.check(has_errors(&diagnostics[before..])));
    Some(acl)
}

pub(crate) fn read_terms(files: &[File], diagnostics: &mut Vec<Diagnostic>) -> (Scenario, Vec<Definition>) {
    let mut terms = ScenarioReader::default();
    for (position, File { name, text }) in files.iter().enumerate() {
        match FileKind::of(name) {
            Some(FileKind::Lcc | FileKind::Scenario) => {
                terms.read_from(crate::file::interpreter_of(name), FileId(position as u32), text);
            }
            Some(_) => {}
            None => diagnostics.push(Diagnostic::error(start_of(position), FileKind::HINT)),
        }
    }
    diagnostics
        .extend(crate::file::twin(files).map(|(position, message)| Diagnostic::error(start_of(position), message)));
    let (scenario, definitions, found) = terms.finish();
    diagnostics.extend(found);

    (scenario, definitions)
}

fn take_brief(scenario: &mut Scenario, words: &Words, slips: Severity, diagnostics: &mut Vec<Diagnostic>) -> Brief {
    if !has_errors(diagnostics) {
        diagnostics.extend(scenario.unasked.iter().filter_map(|(functor, span)| words.idle_fact(*functor, *span)));
    }
    diagnostics.extend(scenario.slips.drain(..).map(|slip| Diagnostic { severity: slips, ..slip }));
    Brief::take(scenario)
}

/// Text that could not be read may have defined what seems to be unknown.
fn check_claims(
    brief: &mut Brief,
    layers: &[&dyn Vocabulary],
    words: &Words,
    slips: Severity,
    diagnostics: &mut Vec<Diagnostic>,
) {
    if !layers.is_empty() && !has_errors(diagnostics) {
        brief.doubts = slips::check(brief, layers, words, slips, diagnostics);
    }
}

/// None if there is no role.
fn compile(
    (scenario, definitions): (Scenario, Vec<Definition>),
    assume: bool,
    is_governed: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Lcc> {
    let (has_roles, has_clock) =
        (!(definitions.is_empty() && scenario.unreadable_roles.is_empty()), scenario.clock.is_some());
    let idle_faults = scenario.faults_span.filter(|_| !has_roles);
    diagnostics.extend(
        idle_faults.map(|span| {
            Diagnostic::warning(span, "Faults befall LCC agents and their mail, and this project has none.")
        }),
    );
    let lcc = has_roles.then(|| Lcc::new(&definitions, scenario, assume, diagnostics))?;
    diagnostics.extend(lcc.check_layers(has_clock, is_governed));
    Some(lcc)
}

fn read_protocol(
    files: &[File],
    assume: bool,
    slips: Severity,
    claims: Option<Rc<Claims>>,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<(Protocol, Brief)> {
    let (mut scenario, definitions) = read_terms(files, diagnostics);
    let words = Words::new(files);
    let brief = take_brief(&mut scenario, &words, slips, diagnostics);
    let mut brief = Brief { claims: claims.unwrap_or(brief.claims), ..brief };
    let (charters, scripts, clock) =
        (of_kind(files, FileKind::Institution), of_kind(files, FileKind::Script), scenario.clock);
    let institution =
        (!charters.is_empty()).then(|| Institution::new(&charters, &scripts, scenario.common.clone(), diagnostics));
    let mut acl = read_acl(files, institution.is_none(), diagnostics);
    let is_whole = !has_errors(diagnostics);
    diagnostics.extend(acl.iter().filter(|_| is_whole).flat_map(Acl::lint));
    diagnostics.extend(institution.iter().filter(|_| is_whole).flat_map(Institution::lint));
    if let Some((acl, scenario::Sentinel { evicts, compares_content })) = acl.as_mut().zip(scenario.sentinel) {
        acl.post_sentinel(acl::Sentinel { evicts, compares_content });
    }
    let lcc = compile((scenario, definitions), assume, institution.is_some(), diagnostics);
    let all_texts = Vec::from_iter(files.iter().map(|file| &*file.text));
    diagnostics.extend(lcc.iter().flat_map(|lcc| lcc.lint(&all_texts, acl.is_some() || institution.is_some())));
    let texts =
        of_kind(files, FileKind::Acl).into_iter().chain(scripts.clone()).map(|(_, text)| syntax::as_typed(text));
    let is_alone = lcc.is_none() && institution.is_none();
    diagnostics.extend(acl.iter().filter(|_| is_alone && is_whole).filter_map(Acl::lint_openings));
    let spoken = acl.as_ref().map(|acl| Spoken { acl, texts: texts.collect(), is_alone });
    let played = lcc.as_ref().map(|lcc| Played::new(lcc, institution.is_some()));
    let layers: [Option<&dyn Vocabulary>; 3] =
        [played.as_ref().map(|it| it as _), spoken.as_ref().map(|it| it as _), institution.as_ref().map(|it| it as _)];
    check_claims(&mut brief, &Vec::from_iter(layers.into_iter().flatten()), &words, slips, diagnostics);
    drop(played);
    if let Some(institution) = institution.as_ref().filter(|_| lcc.is_none() && !has_errors(diagnostics)) {
        let start = start_of(files.iter().position(|file| file.text.contains("may_say")).unwrap_or(0));
        diagnostics.extend(slips::check_guests(&brief, institution, start, slips));
    }
    let protocol = match (lcc, acl, institution) {
        (lcc, None, None) if lcc.is_none() || !scripts.is_empty() => nothing_to_run(files, diagnostics)?,
        (Some(lcc), None, None) if clock.is_none() => Protocol::Lcc(lcc.into()),
        (None, Some(acl), None) if clock.is_none() => Protocol::Acl(acl.into()),
        (lcc, acl, institution) => {
            let guests = institution.as_ref().filter(|_| lcc.is_none()).map(|it| brief.guests(it)).unwrap_or_default();
            Protocol::Layers(Layers::new(lcc, acl, institution, clock, guests).into())
        }
    };
    Some((protocol, brief))
}

fn nothing_to_run<P>(files: &[File], diagnostics: &mut Vec<Diagnostic>) -> Option<P> {
    let (file, message) = match of_kind(files, FileKind::Script).first() {
        _ if has_errors(diagnostics) => return None,
        Some((file, _)) => {
            (file.0 as usize, "A script needs an `.acl` or an `.ei` file that says what its lines mean.")
        }
        None => (
            0,
            "There is nothing to run yet. Write a role such as `a(greeter, A) :: hello => a(listener, B).` in an `.lcc` file, a specification in an `.acl` file, or an institution in an `.ei` file.",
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
        let Diagnostic { severity, span, .. } = diagnostics[MOST_PROBLEMS];
        let message = format!("{} more problems, from here on, are not listed.", left_out + 1);
        diagnostics[MOST_PROBLEMS] = Diagnostic::new(severity, span, message);
    }
    diagnostics.sort_by_key(|diagnostic| diagnostic.span);
}
