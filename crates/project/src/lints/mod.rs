//! The checks that a run does not need. The page's small engine leaves them out, and the editor's worker makes them.

mod properties;
mod words;

use api::File;
use layer::{Linting, Vocabulary};
use lcc::LccVocabulary;
use logic::Functor;
use syntax::{Diagnostic, Severity, Span, has_errors};

use self::words::Words;
use crate::{Composed, Properties};

/// What reading has left for the lints.
pub(crate) struct Leads {
    /// Whether the layers' text could all be read.
    pub(crate) are_layers_whole: bool,
    /// The facts that nothing seems to ask about. There are none if some text could not be read.
    pub(crate) unasked: Vec<(Functor, Span)>,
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
    let texts = Vec::from_iter(files.iter().map(|file| &*file.text));
    diagnostics.extend(model.lcc().iter().flat_map(|lcc| lcc.lint(&texts, !model.layers().is_empty())));

    // Text that could not be read may have defined what seems to be unknown.
    if !has_errors(diagnostics) {
        let played = model.lcc().map(|lcc| LccVocabulary::new(lcc, model.is_governed()));
        let layers = model.inspected().rev().map(|layer| layer as &dyn Vocabulary);
        let vocabularies = Vec::from_iter(played.iter().map(|it| it as &dyn Vocabulary).chain(layers));
        properties.doubts = properties::check(properties, &vocabularies, &words, severity, diagnostics);
    }
    let layers = model.inspected().filter(|_| leads.are_layers_whole);
    diagnostics.extend(layers.flat_map(|layer| layer.lint(&Linting { files, severity })));
}
