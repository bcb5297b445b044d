//! The stage's lines that can show nothing.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use api::{File, FileKind, counted};
use institution::Operation;
use scenario::staging::Subject;
use syntax::{Diagnostic, FileId, Lexeme, Lexer, Span};

use super::words::{Words, is_letter, is_within};

/// `agents` may have made-up names, such as `fork2`.
pub(super) fn idle_lines(
    subjects: &[Subject],
    files: &[File],
    parts: &[&str],
    words: &Words,
    agents: &[String],
) -> Vec<Diagnostic> {
    let spans = Vec::from_iter(subjects.iter().map(|it| it.span));
    let has = |kind| api::has_file_of(files, kind);
    // An ACL's acts become terms that are written nowhere.
    let arities = LazyCell::new(|| (parts.is_empty() && !has(FileKind::Acl)).then(|| arities(files, &spans)).flatten());
    let is_in_a_part = |name: &str| parts.iter().any(|text| text.split(|it| !is_letter(it)).any(|word| word == name));
    let misshapen = |(name, arity): &(String, usize)| {
        let written = arities.as_ref()?.get(name).filter(|it| !it.contains(arity))?;
        Some(format!("Elsewhere `{name}` has {}, and here it has {arity}", counted(*written.first()?, "part")))
    };
    let warning = |Subject { name, functors, span }: &Subject| {
        let why = if words.is_only_within(name, &spans) && !agents.contains(name) && !is_in_a_part(name) {
            format!("Nothing else in the project is called `{name}`")
        } else {
            functors.iter().find_map(misshapen)?
        };
        Some(Diagnostic::warning(*span, format!("{why}, so this line shows nothing.")))
    };
    // A person or a guest can ask for an operation that no script has.
    let is_operation =
        |(name, arity): &(String, usize)| has(FileKind::Institution) && Operation::has_form(name, *arity);
    subjects.iter().filter(|it| !it.functors.first().is_some_and(is_operation)).filter_map(warning).collect()
}

/// The numbers of parts with which each name is written outside `skipped`.
/// None if a goal can make terms with other numbers, as `=..` does.
fn arities(files: &[File], skipped: &[Span]) -> Option<BTreeMap<String, Vec<usize>>> {
    let mut arities = BTreeMap::<_, Vec<_>>::new();
    for (file, File { text, .. }) in (0..).map(FileId).zip(files) {
        // For each bracket that is open: the name before it, and its parts so far.
        let (mut open, mut name) = (Vec::<(Option<String>, usize)>::new(), None);
        for token in Lexer::new(text) {
            let ended = match (token.lexeme, &*token.text) {
                (Lexeme::Symbol, "=..") | (Lexeme::Name, "functor") => return None,
                (Lexeme::Punctuation, "(" | "[" | "{") => {
                    open.push((name.take(), 1));
                    None
                }
                (Lexeme::Punctuation, ")" | "]" | "}") => open.pop(),
                (Lexeme::Punctuation, ",") => {
                    open.last_mut().into_iter().for_each(|(_, parts)| *parts += 1);
                    None
                }
                _ => None,
            };
            for (name, arity) in ended.into_iter().chain([(name.take(), 0)]) {
                let known = name.map(|name| arities.entry(name).or_default());
                known.filter(|it| !it.contains(&arity)).into_iter().for_each(|it| it.push(arity));
            }
            let is_name = matches!(token.lexeme, Lexeme::Name | Lexeme::Quoted)
                && syntax::infix(&token.text).is_none()
                && syntax::prefix(&token.text).is_none()
                && !is_within(Span::new(file, token.range.start, token.range.end), skipped);
            name = is_name.then(|| token.text.into_owned());
        }
    }
    Some(arities)
}
