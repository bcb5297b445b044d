//! Turns the text of other interpreters and of papers into the canonical spelling.

mod cast;
mod comments;
mod spelling;
mod steps;

use api::{File, FileKind, Problem, Sources, has_text_of};
use logic::{Knowledge, Term, Variables};
use project::{check_size, read_terms};
use scenario::{Definition, Scenario, Translation};
use syntax::{Diagnostic, Edit, FileId, Severity, Span};

use crate::format;

const NOT_SAFE: &str = "The canonical spelling could change how this is read, so the file is left as it is.";

/// The text of `files[position]` in the canonical spelling, and formatted. The project runs as it did.
///
/// It fails with the first error that leaves the file's meaning in doubt, which may be in another file.
pub fn canonical(files: &[File], position: usize) -> Result<String, Problem> {
    if let Some(excess) = check_size(files) {
        return Err(Sources::new(files).problem(excess));
    }
    let (mut draft, file) = (files.to_vec(), FileId(position as u32));
    // A later error would have its place in a text that the caller has not seen.
    let not_safe = |_| Sources::new(files).problem(Diagnostic::error(Span::new(file, 0, 0), NOT_SAFE));
    let kind = files.get(position).and_then(|file| FileKind::of(&file.name));
    draft[position].text = if matches!(kind, Some(FileKind::Lcc | FileKind::Scenario)) {
        clauses(&Reading::of(files)?, &mut draft, file).map_err(not_safe)?
    } else {
        let text = format(files, position)?;
        let holds_terms = kind != Some(FileKind::Acl) && has_text_of(files, FileKind::Institution);
        if holds_terms { spelling::of_terms(file, &text, &[]) } else { spelling::of_acl(file, &text) }
    };
    format(&draft, position).map_err(not_safe)
}

/// Each pass reads what the one before it wrote, so that their edits never meet.
fn clauses(original: &Reading, draft: &mut [File], file: FileId) -> Result<String, Problem> {
    let position = file.0 as usize;
    let text = &draft[position].text;
    let repairs = [full_stops(&original.scenario.translations, file, text), spelling::attached_arguments(file, text)];
    draft[position].text = Edit::apply(&repairs.concat(), file, text);

    let (reading, text) = (Reading::of(draft)?, draft[position].text.clone());
    let steps = steps::edits(&reading.scenario.translations, file, &text);
    let everything = [steps.clone(), cast::edits(&reading, file, draft)].concat();
    // Another file may depend on this one's declarations, which then have no canonical form.
    let meaning = reading.meaning();
    for edits in [everything, steps, Vec::new()] {
        draft[position].text = Edit::apply(&edits, file, &text);
        if Reading::of(draft).is_ok_and(|after| after.meaning() == meaning) {
            break;
        }
    }
    Ok(spelling::of_terms(file, &draft[position].text, &Reading::of(draft)?.definitions))
}

fn full_stops(translations: &[Translation], file: FileId, text: &str) -> Vec<Edit> {
    let stop = |translation: &Translation| match translation {
        Translation::Unstopped(item) if item.file == file => Some(Edit::after(
            *item,
            if text[item.end as usize..].starts_with(char::is_whitespace) { "." } else { ". " },
        )),
        _ => None,
    };
    translations.iter().filter_map(stop).collect()
}

struct Reading {
    scenario: Scenario,
    definitions: Vec<Definition>,
}

impl Reading {
    fn of(files: &[File]) -> Result<Reading, Problem> {
        let mut diagnostics = Vec::new();
        let (scenario, definitions) = read_terms(files, &mut diagnostics);
        let errors = diagnostics.into_iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
        match errors.min_by_key(|error| error.span) {
            Some(error) => Err(Sources::new(files).problem(error)),
            None => Ok(Reading { scenario, definitions }),
        }
    }

    /// The terms of the roles, of common knowledge, and of each agent.
    fn meaning(&self) -> Vec<Vec<Term>> {
        let clauses = |knowledge: &Knowledge| -> Vec<Term> {
            let terms = knowledge.clauses().map(|(head, body)| (head, body.iter().map(|goal| goal.term.clone())));
            terms.map(|(head, body)| Term::list(body.collect::<Vec<_>>(), head.clone())).collect()
        };
        let roles = self.definitions.iter().map(|Definition { head, body }| {
            let mut variables = Variables::default();
            vec![variables.template(head), variables.template(body)]
        });
        let Scenario { cast, common, starts, .. } = &self.scenario;
        let agents = cast.iter().flat_map(|it| [vec![it.id.clone(), it.role.clone()], clauses(&it.knowledge)]);
        roles
            .chain([clauses(common), if cast.is_empty() { starts.clone() } else { Vec::new() }])
            .chain(agents)
            .collect()
    }
}
