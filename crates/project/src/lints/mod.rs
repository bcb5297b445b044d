//! The checks that a run does not need. The page's small engine leaves them out, and the editor's worker makes them.

mod ontology;
mod properties;
mod staging;
mod words;

use api::File;
use layer::{Linting, Vocabulary};
use lcc::LccVocabulary;
use logic::Functor;
use model::Model;
use rustc_hash::FxHashMap;
use scenario::Defined;
use syntax::{Diagnostic, Severity, Span, has_errors};

use self::words::Words;
use crate::{Composed, Properties};

/// What reading has left for the lints.
pub(crate) struct Leads {
    /// Whether the layers' text could all be read.
    pub(crate) are_layers_whole: bool,
    /// The facts that nothing seems to ask about. There are none if some text could not be read.
    pub(crate) unasked: Vec<(Functor, Span)>,
    /// The text of each published part that is used.
    pub(crate) parts: Vec<&'static str>,
    pub(crate) ontology: std::rc::Rc<scenario::Ontology>,
    pub(crate) definitions: Vec<(Defined, Span)>,
}

/// Files add up, so a name that two of them use for different things silently becomes one thing.
fn joined_definitions(files: &[File], definitions: &[(Defined, Span)]) -> Vec<Diagnostic> {
    let (mut firsts, name_of) = (FxHashMap::default(), |span: Span| &files[span.file.0 as usize].name);
    let warning = |&(defined, span): &(Defined, Span)| {
        let first = *firsts.entry(defined).or_insert(span);
        let (kind, functor) = match defined {
            Defined::Predicate(functor) if functor.0.as_str() == "may_say" => return None,
            Defined::Predicate(functor) => ("predicate", functor),
            Defined::Role(functor) => ("role", functor),
        };
        let (one, other) = (name_of(first), name_of(span));
        let message = format!(
            "{one} and {other} both define the {kind} `{functor}`, so their clauses are joined. Rename one, or move them together."
        );
        (first != span).then(|| Diagnostic::warning(span, message))
    };
    definitions.iter().filter_map(warning).collect()
}

/// `severity` is that of a mistake in a property. It also notes, in `properties`, which of them can never match.
pub(crate) fn lint(
    files: &[File],
    (model, properties, leads): (&Composed, &mut Properties, Leads),
    severity: Severity,
    diagnostics: &mut Vec<Diagnostic>,
) {
    let words = Words::new(files);
    diagnostics.extend(leads.unasked.iter().filter_map(|(functor, span)| words.idle_fact(*functor, *span)));
    diagnostics.extend(joined_definitions(files, &leads.definitions));
    let texts = Vec::from_iter(files.iter().map(|file| &*file.text));
    diagnostics.extend(model.lcc().iter().flat_map(|lcc| lcc.lint(&texts, !model.layers().is_empty())));

    // Text that could not be read may have defined what seems to be unknown.
    if !has_errors(diagnostics) {
        let played = model.lcc().map(|lcc| LccVocabulary::new(lcc, model.is_governed()));
        let layers = model.inspected().rev().map(|layer| layer as &dyn Vocabulary);
        let vocabularies = Vec::from_iter(played.iter().map(|it| it as &dyn Vocabulary).chain(layers));
        let agents = model.agents(&model.start());
        diagnostics.extend(staging::idle_lines(&model.staging.subjects, files, &leads.parts, &words, &agents));
        diagnostics.extend(ontology::check(&leads.ontology, &vocabularies, severity));
        properties.doubts = properties::check(properties, &vocabularies, &words, severity, diagnostics);
    }
    let layers = model.inspected().filter(|_| leads.are_layers_whole);
    diagnostics.extend(layers.flat_map(|layer| layer.lint(&Linting { files, severity })));
}
