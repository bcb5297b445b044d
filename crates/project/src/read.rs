//! From named texts to a model.

use std::rc::Rc;

use api::{File, FileKind, MAX_PROJECT_BYTES, Problem, Sources, extension, interpreter_of};
use layer::{Language, Reading};
use lcc::Lcc;
use logic::{Printer, Term};
use scenario::{Claims, Definition, Scenario, ScenarioReader};
use syntax::order;
use syntax::{ARGUMENT_PRIORITY, Diagnostic, FileId, Severity, Span, has_errors};

use crate::lints::Leads;
use crate::{Composed, LANGUAGES, Properties, lints, parts};

const MOST_PROBLEMS: usize = 100;

/// How a project is to be read.
#[derive(Clone)]
pub struct Reader<'a> {
    pub languages: &'a [Language],
    /// Whether an open constraint is taken to hold.
    pub assume: bool,
    /// Whether the properties will be used, so that a mistake in one is an error. For a run it is only a warning.
    pub uses_properties: bool,
    /// These take the place of the project's own.
    pub claims: Option<Rc<Claims>>,
}

pub struct Project {
    /// None if there is an error.
    pub model: Option<Composed>,
    pub properties: Properties,
    /// Those that could be read, even if there is an error.
    pub params: Vec<api::Param>,
    pub problems: Vec<Problem>,
    pub sources: Sources,
}

/// A project's errors and warnings, in the order of their places.
pub fn check(files: &[File]) -> Vec<Problem> {
    Reader::for_properties().read(files).problems
}

impl Reader<'static> {
    pub fn for_a_run(assume: bool) -> Self {
        Reader { languages: LANGUAGES, assume, uses_properties: false, claims: None }
    }

    pub fn for_properties() -> Self {
        Reader { uses_properties: true, ..Reader::for_a_run(false) }
    }
}

type Parts = (Composed, Properties, Leads);

impl Reader<'_> {
    pub fn read(&self, files: &[File]) -> Project {
        let (mut params, mut diagnostics) = Default::default();
        let parts = self.compose(files, &mut params, &mut diagnostics).map(|(model, mut properties, leads)| {
            lints::lint(files, (&model, &mut properties, leads), self.severity(), &mut diagnostics);
            (model, properties)
        });
        Project::new(files, parts, params, diagnostics)
    }

    /// Like `read`, but without the lints and the checks of properties, so that the small engine need not hold their code.
    pub fn read_without_lints(&self, files: &[File]) -> Project {
        let (mut params, mut diagnostics) = Default::default();
        let parts =
            self.compose(files, &mut params, &mut diagnostics).map(|(model, properties, _)| (model, properties));
        Project::new(files, parts, params, diagnostics)
    }

    fn severity(&self) -> Severity {
        if self.uses_properties { Severity::Error } else { Severity::Warning }
    }

    fn compose(
        &self,
        files: &[File],
        params: &mut Vec<api::Param>,
        diagnostics: &mut Vec<Diagnostic>,
    ) -> Option<Parts> {
        if let Some(too_large) = check_size(files) {
            diagnostics.push(too_large);
            return None;
        }
        diagnostics.extend(self.check_names(files));
        let (mut scenario, definitions) = read_terms(files, diagnostics);
        *params = params_in(&scenario);
        let unasked = if has_errors(diagnostics) { Vec::new() } else { std::mem::take(&mut scenario.unasked) };
        diagnostics.extend(
            scenario.property_errors.drain(..).map(|mistake| Diagnostic { severity: self.severity(), ..mistake }),
        );
        let has_programs = !(definitions.is_empty() && scenario.unreadable_roles.is_empty());
        let properties = self.take_properties(&mut scenario, has_programs || !with_extension(files, "ei").is_empty());

        let parts = parts::find(&scenario.parts, diagnostics);
        let texts = self.languages.iter().map(|language| {
            let parts = if language.extension == parts::EXTENSION { &parts[..] } else { &[] };
            (language, with_extension(files, language.extension), parts)
        });
        let texts = Vec::from_iter(texts.filter(|(_, own, parts)| !(own.is_empty() && parts.is_empty())));
        let (scripts, mut layers) = (with_extension(files, "script"), Vec::new());
        for (language, own, parts) in &texts {
            let reading = Reading {
                files: own,
                parts,
                scripts: &scripts,
                scenario: &scenario,
                property_rules: &properties.claims.common,
                leads: layers.is_empty(),
                has_programs,
                is_observed: layers.len() + 1 < texts.len(),
            };
            let layer = (language.read)(&reading, diagnostics);
            scenario.asks_reputation |= layer.consults().is_some();
            layers.push((layer, language.inspect));
        }
        let (leads, clock) = (
            Leads {
                are_layers_whole: !has_errors(diagnostics),
                unasked,
                parts: parts.iter().map(|part| part.text).collect(),
                ontology: scenario.ontology.clone(),
                definitions: std::mem::take(&mut scenario.definitions),
            },
            scenario.clock,
        );
        if let Some(span) = scenario.faults_span.filter(|_| !has_programs) {
            diagnostics
                .push(Diagnostic::warning(span, "Faults befall LCC agents and their mail, and this project has none."));
        }
        let staging = std::mem::take(&mut scenario.staging);
        let related = scenario::relations::by_agent(&scenario.relations, &scenario.cast);
        if let Some(delay) = scenario.delays.first().filter(|_| !has_programs) {
            diagnostics.push(Diagnostic::warning(
                delay.span,
                "Only LCC agents' messages take time, and this project has none.",
            ));
        }
        scenario.common =
            scenario::relations::with_agents(&scenario.common, &scenario.relations, &scenario.cast, false);
        let lcc = has_programs.then(|| Lcc::new(&definitions, scenario, self.assume, diagnostics));
        let is_governed = layers.iter().any(|(layer, _)| layer.governs());
        diagnostics.extend(lcc.iter().flat_map(|lcc| lcc.check_layers(clock.is_some(), is_governed)));
        if layers.is_empty() && (lcc.is_none() || !scripts.is_empty()) && !has_errors(diagnostics) {
            diagnostics.push(nothing_to_run(scripts.first().map(|(file, _)| *file)));
        }
        let mut model = (lcc.is_some() || !layers.is_empty()).then(|| Composed::new(lcc, layers, clock))?;
        (model.staging, model.stage_rules, model.related) = (staging, properties.claims.common.clone(), related);
        Some((model, properties, leads))
    }

    fn check_names(&self, files: &[File]) -> Vec<Diagnostic> {
        let is_known = |name: &str| {
            FileKind::of(name).is_some()
                || self.languages.iter().any(|it| extension(name).as_deref() == Some(it.extension))
        };
        let unknown = files.iter().enumerate().filter(|(_, file)| !is_known(&file.name));
        let errors = unknown.map(|(position, _)| (position, FileKind::HINT.into())).chain(api::twin(files));
        errors.map(|(position, message)| Diagnostic::error(start_of(position), message)).collect()
    }

    /// `has_roles` says whether some language can tell a property who `plays` what.
    fn take_properties(&self, scenario: &mut Scenario, has_roles: bool) -> Properties {
        let common = scenario::relations::with_agents(&scenario.common, &scenario.relations, &scenario.cast, has_roles);
        let own = Claims { common, ..Claims::take(scenario) };
        Properties {
            claims: self.claims.clone().unwrap_or(own.into()),
            doubts: Vec::new(),
            clock_span: scenario.clock_span,

            cast: scenario.cast.clone(),
        }
    }
}

impl Project {
    fn new(
        files: &[File],
        parts: Option<(Composed, Properties)>,
        params: Vec<api::Param>,
        mut diagnostics: Vec<Diagnostic>,
    ) -> Project {
        let (model, properties) = parts.filter(|_| !has_errors(&diagnostics)).unzip();
        keep_first_problems(&mut diagnostics);
        let sources = Sources::new(files);
        let problems = diagnostics.into_iter().map(|diagnostic| sources.problem(diagnostic)).collect();
        Project { model, properties: properties.unwrap_or_default(), params, problems, sources }
    }
}

fn start_of(file: usize) -> Span {
    Span::new(FileId(file as u32), 0, 0)
}

pub fn check_size(files: &[File]) -> Option<Diagnostic> {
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
fn with_extension<'a>(files: &'a [File], wanted: &str) -> Vec<(FileId, &'a str)> {
    let is_wanted =
        |file: &File| extension(&file.name).as_deref() == Some(wanted) && !file.text.chars().all(syntax::is_layout);
    (0..)
        .zip(files)
        .filter(|(_, file)| is_wanted(file))
        .map(|(position, file)| (FileId(position), &*file.text))
        .collect()
}

/// The scenario and LCC's clauses, which may stand in the same files.
pub fn read_terms(files: &[File], diagnostics: &mut Vec<Diagnostic>) -> (Scenario, Vec<Definition>) {
    let mut terms = ScenarioReader::default();
    for (position, File { name, text }) in (0..).zip(files) {
        if matches!(FileKind::of(name), Some(FileKind::Lcc | FileKind::Scenario)) {
            terms.read_from(interpreter_of(name), FileId(position), text);
        }
    }
    let (scenario, definitions, found) = terms.finish();
    diagnostics.extend(found);
    (scenario, definitions)
}

fn nothing_to_run(script: Option<FileId>) -> Diagnostic {
    let message = match script {
        Some(_) => "A script needs an `.acl` or an `.ei` file that says what its lines mean.",
        None => {
            "There is nothing to run yet. Write a role such as `a(greeter, A) :: hello => a(listener, B).` in an `.lcc` file, a specification in an `.acl` file, or an institution in an `.ei` file."
        }
    };
    Diagnostic::error(Span::new(script.unwrap_or(FileId(0)), 0, 0), message)
}

/// Sorts by place. Where there are too many to read, errors are kept before warnings.
fn keep_first_problems(diagnostics: &mut Vec<Diagnostic>) {
    order::sort_by_key(diagnostics, |diagnostic| (diagnostic.severity == Severity::Warning, diagnostic.span));
    diagnostics.dedup();
    let left_out = diagnostics.len().saturating_sub(MOST_PROBLEMS + 1);
    diagnostics.truncate(MOST_PROBLEMS + 1);
    if left_out > 0 {
        let Diagnostic { severity, span, .. } = diagnostics[MOST_PROBLEMS];
        let message = format!("{} more problems, from here on, are not listed.", left_out + 1);
        diagnostics[MOST_PROBLEMS] = Diagnostic::new(severity, span, message);
    }
    order::sort_by_key(diagnostics, |diagnostic| diagnostic.span);
}

pub(crate) fn params_in(scenario: &Scenario) -> Vec<api::Param> {
    scenario
        .params
        .iter()
        .map(|it| api::Param { name: it.name.clone(), value: spell(&it.value), span: it.span })
        .collect()
}

pub(crate) fn spell(value: &Term) -> String {
    Printer::new(usize::MAX).print_within(value, ARGUMENT_PRIORITY)
}
