//! Lays out one file of a project, if it can be read.

use acl::Acl;
use api::{File, FileKind, MAX_PROJECT_BYTES, Problem, Sources, has_text_of, interpreter_of};
use layout::Language;
use syntax::{Diagnostic, FileId, Severity, Span};

const TOO_LARGE: &str =
    "A project may have 2 MB of text. Formatted, this file would pass that limit, so it is left as it is.";
const NOT_SAFE: &str = "A new layout could change how this is read, so the file is left as it is.";

/// The text of `files[position]` with regular spaces and indentation, or its first syntax error. The other files only
/// tell whose script it is.
///
/// ```
/// use api::File;
/// use colloquy_ide::format;
///
/// let files = [File { name: "a.lcc".into(), text: "a(host,H)::\nhi=>a(guest,G). % Once.".into() }];
/// assert_eq!(format(&files, 0).unwrap(), "a(host, H) ::\n  hi => a(guest, G). % Once.\n");
/// ```
pub fn format(files: &[File], position: usize) -> Result<String, Problem> {
    lay_out(files, position).map_err(|diagnostic| Sources::new(files).problem(diagnostic))
}

fn lay_out(files: &[File], position: usize) -> Result<String, Diagnostic> {
    let id = FileId(position as u32);
    let refusal = |at, message| Diagnostic::error(Span::new(id, at, at), message);
    let file = files.get(position).ok_or_else(|| refusal(0, "There is no such file."))?;
    if file.text.len() > MAX_PROJECT_BYTES {
        return Err(refusal(0, TOO_LARGE));
    }
    let candidates: &[Language] = match FileKind::of(&file.name).ok_or_else(|| refusal(0, FileKind::HINT))? {
        FileKind::Lcc | FileKind::Scenario => &[Language::Clauses],
        FileKind::Acl => &[Language::Specification],
        FileKind::Institution => &[Language::Institution],
        FileKind::Script => script_languages(files),
    };
    let language = language_of(id, file, candidates)?;
    let text = layout::lay_out(&file.text, language, |text| outline(id, &file.name, text, language))
        .map_err(|at| refusal(at, NOT_SAFE))?;
    let size: usize = files.iter().map(|file| file.text.len()).sum();
    if size <= MAX_PROJECT_BYTES && size - file.text.len() + text.len() > MAX_PROJECT_BYTES {
        return Err(refusal(0, TOO_LARGE));
    }
    // Readers look at where lines start, too.
    if syntax_error(id, &file.name, &text, language).is_some() { Err(refusal(0, NOT_SAFE)) } else { Ok(text) }
}

fn script_languages(files: &[File]) -> &'static [Language] {
    if has_text_of(files, FileKind::Institution) {
        &[Language::Operations]
    } else if has_text_of(files, FileKind::Acl) {
        &[Language::Acts]
    } else {
        &[Language::Acts, Language::Operations]
    }
}

/// The first of the languages that reads the text, or else the error of the one that reads furthest.
fn language_of(file: FileId, File { name, text }: &File, candidates: &[Language]) -> Result<Language, Diagnostic> {
    let readings =
        candidates.iter().map(|language| syntax_error(file, name, text, *language).map_or(Ok(*language), Err));
    let best = readings.min_by_key(|reading| reading.as_ref().err().map(|error| std::cmp::Reverse(error.span.start)));
    best.unwrap_or(Ok(Language::Clauses))
}

/// None for an ACL's files, which are not made of terms.
fn outline<'a>(file: FileId, name: &str, text: &'a str, language: Language) -> Option<syntax::Outline<'a>> {
    match language {
        Language::Clauses => Some(scenario::outline(interpreter_of(name), file, text)),
        Language::Institution => Some(institution::outline(file, text)),
        Language::Operations => Some(institution::script_outline(file, text)),
        Language::Specification | Language::Acts => None,
    }
}

fn syntax_error(file: FileId, name: &str, text: &str, language: Language) -> Option<Diagnostic> {
    let diagnostics = match outline(file, name, text, language) {
        Some(outline) => outline.diagnostics,
        None if language == Language::Specification => Acl::default().read_specification(file, text),
        None => acl::script_syntax_errors(file, text),
    };
    diagnostics.into_iter().filter(|it| it.severity == Severity::Error).min_by_key(|it| it.span)
}
