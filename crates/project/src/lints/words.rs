//! Where each word of a project is written, comments aside. A run can bring forth no name that is not among them.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use api::{File, FileKind};
use logic::Functor;
use syntax::{Diagnostic, FileId, Span, TokenClass};

pub(crate) struct Words<'a> {
    files: &'a [File],
    places: OnceCell<BTreeMap<String, Vec<Span>>>,
}

pub(super) fn is_letter(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || syntax::is_invisible(character)
}

impl<'a> Words<'a> {
    pub(crate) fn new(files: &'a [File]) -> Self {
        Words { files, places: OnceCell::new() }
    }

    fn places(&self) -> &BTreeMap<String, Vec<Span>> {
        self.places.get_or_init(|| {
            let mut places = BTreeMap::<_, Vec<_>>::new();
            for (file, File { name, text }) in (0..).map(FileId).zip(self.files) {
                let tokens = FileKind::of(name).map(|kind| kind.highlight(text)).unwrap_or_default();
                let comments =
                    tokens.into_iter().filter(|(_, class)| *class == TokenClass::Comment).map(|(range, _)| range);
                let mut start = 0;
                for comment in comments.chain(std::iter::once(text.len()..text.len())) {
                    let span = |offset| Span::new(file, start + offset, start + offset);
                    let mut offset = 0;
                    for piece in text[start..comment.start].split_inclusive(|it| !is_letter(it)) {
                        let word = syntax::as_typed(piece.trim_end_matches(|it| !is_letter(it)));
                        if !word.is_empty() {
                            places.entry(word.into_owned()).or_default().push(span(offset));
                        }
                        offset += piece.len();
                    }
                    start = comment.end;
                }
            }
            places
        })
    }

    /// Those that are written outside these spans, which are in order and do not overlap.
    pub(super) fn outside(&self, spans: &[Span]) -> impl Iterator<Item = &str> {
        let words = self.places().iter().filter(move |(_, places)| places.iter().any(|it| !is_within(*it, spans)));
        words.map(|(word, _)| &**word)
    }

    /// Whether the name is written, and only within these spans.
    pub(super) fn is_only_within(&self, name: &str, spans: &[Span]) -> bool {
        self.places().get(name).is_some_and(|places| places.iter().all(|it| is_within(*it, spans)))
    }

    /// A warning for a fact whose name is written nowhere else, and that may have been meant as a directive.
    pub(crate) fn idle_fact(&self, functor @ Functor(name, _): Functor, span: Span) -> Option<Diagnostic> {
        let is_idle = name.as_str() != "may_say" && self.is_only_within(name.as_str(), &[span]);
        let message =
            format!("Nothing asks about `{functor}`, and it is no setting or directive, so this has no effect.");
        is_idle.then(|| Diagnostic::warning(span, message))
    }
}

pub(super) fn is_within(place: Span, spans: &[Span]) -> bool {
    let before = &spans[..spans.partition_point(|span| (span.file, span.start) <= (place.file, place.start))];
    before.last().is_some_and(|span| span.file == place.file && place.start < span.end)
}
