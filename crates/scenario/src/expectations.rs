//! `expect` lines: what `colloquy test` should find. None of them changes a run or a verdict.

use logic::{Printer, Variables};
use model::Outcome;
use syntax::{ARGUMENT_PRIORITY, Diagnostic, Kind, Reader, Span, Tree};

const OUTCOMES: [Outcome; 6] =
    [Outcome::Completed, Outcome::Deadlock, Outcome::Unread, Outcome::Limit, Outcome::NeedsInput, Outcome::Error];

pub struct Expectation {
    pub what: Expected,
    pub setup: Conditions,
    pub span: Span,
}

pub enum Expected {
    /// Its verdict, or none for unknown.
    Property(String, Option<bool>),
    /// The project is not to be verified as it stands.
    NoSearch,
    /// The project cannot be run.
    Errors,
    Run(Outcome),
    /// With the log's path.
    Log(String, LogEnd),
}

#[derive(Clone, Copy, PartialEq)]
pub enum LogEnd {
    Conforms,
    Complete,
    Incomplete,
    FailsAt(usize),
}

/// What follows `with`.
#[derive(Clone, Default, PartialEq)]
pub struct Conditions {
    /// Each with its value, as text.
    pub params: Vec<(String, String)>,
    pub seed: Option<u64>,
    pub assume: bool,
}

impl Expectation {
    /// Reads what follows `expect`.
    pub(crate) fn read(reader: &mut Reader) -> Result<Option<Expectation>, Diagnostic> {
        let subject = reader.term(0);
        reader.expect("::");
        let (result, mut conditions) = (reader.term(0), Vec::new());
        while reader.eat(if conditions.is_empty() { "with" } else { "," }) {
            conditions.push(reader.term(ARGUMENT_PRIORITY));
        }
        let Some(span) = reader.end_item() else { return Ok(None) };
        let (what, mut setup) = (expected(&subject, &result)?, Conditions::default());
        conditions.iter().try_for_each(|condition| setup.add(condition, &what))?;
        Ok(Some(Expectation { what, setup, span }))
    }
}

fn expected(subject: &Tree, result: &Tree) -> Result<Expected, Diagnostic> {
    let wrong = |tree: &Tree, what: &str| Err(Diagnostic::error(tree.span, format!("Expected {what}.")));
    let outcome = OUTCOMES.into_iter().find(|it| result.atom() == Some(it.name()));
    Ok(match (subject.callable(), result.callable(), outcome) {
        (Some(("log", [Tree { kind: Kind::Text(path) | Kind::Atom(path), .. }])), end, _) => {
            let end = match end {
                Some(("conforms", [])) => LogEnd::Conforms,
                Some(("complete", [])) => LogEnd::Complete,
                Some(("incomplete", [])) => LogEnd::Incomplete,
                Some(("fails_at", [Tree { kind: Kind::Integer(line @ 1..), .. }])) => LogEnd::FailsAt(*line as usize),
                _ => {
                    return wrong(
                        result,
                        "`conforms`, `complete`, `incomplete`, or a line of the log as in `fails_at(3)`",
                    );
                }
            };
            Expected::Log(path.clone(), end)
        }
        (Some(("run", [])), _, Some(outcome)) => Expected::Run(outcome),
        (Some(("check", [])), Some(("errors", [])), _) => Expected::Errors,
        (Some(("verify", [])), Some(("skipped", [])), _) => Expected::NoSearch,
        (Some((name, [])), Some((verdict @ ("holds" | "fails" | "unknown"), [])), _) => {
            Expected::Property(name.into(), (verdict != "unknown").then_some(verdict == "holds"))
        }
        (Some(("run", [])), ..) => {
            return wrong(result, "`completed`, `deadlock`, `unread`, `limit`, `needs_input` or `error`");
        }
        (Some((_, [])), ..) => return wrong(result, "`holds`, `fails` or `unknown`"),
        _ => return wrong(subject, "the name of a property, `run`, or a log as in `log(\"day.jsonl\")`"),
    })
}

impl Conditions {
    fn add(&mut self, condition: &Tree, what: &Expected) -> Result<(), Diagnostic> {
        match (condition.callable(), what) {
            (
                Some(("=", [Tree { kind: Kind::Atom(name), .. }, value])),
                Expected::Property(..) | Expected::Run(_) | Expected::Log(..),
            ) => {
                let value =
                    Printer::new(usize::MAX).print_within(&Variables::default().template(value), ARGUMENT_PRIORITY);
                let place = self.params.partition_point(|(other, _)| other < name);
                self.params.insert(place, (name.clone(), value));
            }
            (Some(("assume", [])), Expected::Property(..) | Expected::Run(_)) => self.assume = true,
            (Some(("seed", [Tree { kind: Kind::Integer(seed @ 0..), .. }])), Expected::Run(_)) => {
                self.seed = Some(*seed as u64)
            }
            _ => {
                let message = "Expected a param's value, as in `crowd = 3`. A property also takes `assume`, and a run that or `seed(7)`.";
                return Err(Diagnostic::error(condition.span, message));
            }
        }
        Ok(())
    }
}

/// As it is written after the subject, with its leading space.
impl std::fmt::Display for Conditions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let params = self.params.iter().map(|(name, value)| format!("{name} = {value}"));
        let all =
            params.chain(self.seed.map(|seed| format!("seed({seed})"))).chain(self.assume.then(|| "assume".into()));
        all.enumerate().try_for_each(|(position, it)| write!(f, "{} {it}", if position == 0 { " with" } else { "," }))
    }
}
