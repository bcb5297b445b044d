//! Domain constraints: conditions with pattern variables, which are matched against a conversation's propositions.

use syntax::Span;

use crate::read::ast::{Condition, Expr, ExprKind, Specification, Statement};
use crate::read::value::{Kind, Value};
use crate::run::evaluate::{Evaluator, Failure};
use crate::run::state::Conversation;

const MOST_MATCHES: usize = 10_000;

/// One way in which a condition holds.
#[derive(Clone, Default)]
pub(crate) struct Match {
    pub(crate) patterns: Vec<(String, Value)>,
    /// Whether it rests on propositions, and if so whether the latest act expressed one of them.
    pub(crate) is_fresh: Option<bool>,
}

pub(crate) struct Matcher<'a> {
    pub(crate) evaluator: Evaluator<'a>,
    pub(crate) conversation: &'a Conversation,
    pub(crate) expressed: &'a [Value],
    pub(crate) span: Span,
}

impl Matcher<'_> {
    pub(crate) fn matches(&self, condition: &Condition, so_far: Match) -> Result<Vec<Match>, Failure> {
        let mut evaluator = self.evaluator;
        evaluator.patterns = &so_far.patterns;
        let mut found = Vec::new();
        match condition {
            Condition::All(parts) => {
                found.push(so_far);
                for part in parts {
                    for earlier in std::mem::take(&mut found) {
                        found.extend(self.matches(part, earlier)?);
                        self.limit(&found)?;
                    }
                }
            }
            Condition::Any(parts) => {
                for part in parts {
                    found.extend(self.matches(part, so_far.clone())?);
                    self.limit(&found)?;
                }
            }
            Condition::Not(inner) => found.extend(self.matches(inner, so_far.clone())?.is_empty().then_some(so_far)),
            Condition::Holds(expr) => {
                let pattern = evaluator.value(expr)?;
                let propositions = &self.conversation.propositions;
                let candidates = if has_holes(expr) {
                    propositions.in_order().map(|(_, it)| it).collect()
                } else {
                    Vec::from_iter(propositions.get(pattern.key()))
                };
                for proposition in candidates.into_iter().map(|made| &made.value) {
                    let is_fresh = Some(so_far.is_fresh == Some(true) || self.expressed.contains(proposition));
                    let mut patterns = so_far.patterns.clone();
                    found.extend(fits(&pattern, proposition, &mut patterns).then_some(Match { patterns, is_fresh }));
                }
            }
            Condition::Related(call, relations) => {
                let pattern = evaluator.value(call)?;
                for pair in evaluator.related(call, relations)? {
                    let mut patterns = so_far.patterns.clone();
                    found.extend(fits(&pattern, &pair, &mut patterns).then_some(Match { patterns, ..so_far }));
                }
                self.limit(&found)?;
            }
            _ => found.extend(evaluator.holds(condition)?.then_some(so_far)),
        }
        Ok(found)
    }

    fn limit(&self, found: &[Match]) -> Result<(), Failure> {
        let text = || format!("This condition has more than {MOST_MATCHES} matches, which is the limit.");
        if found.len() > MOST_MATCHES { Err(Failure::limit(text(), self.span)) } else { Ok(()) }
    }
}

impl Specification {
    /// Whether some constraint looks through all the propositions.
    pub(crate) fn has_patterns(&self) -> bool {
        self.constraints
            .values()
            .flatten()
            .flat_map(Statement::with_inner)
            .flat_map(Statement::expressions)
            .any(has_holes)
    }
}

fn has_holes(expr: &Expr) -> bool {
    expr.with_inner().iter().any(|part| matches!(part.kind, ExprKind::Pattern(_)))
}

fn fits(pattern: &Value, value: &Value, patterns: &mut Vec<(String, Value)>) -> bool {
    match (pattern.kind(), value.kind()) {
        (Kind::Hole, _) => {
            patterns.iter().find(|(name, _)| name == pattern.shown()).map(|(_, bound)| bound == value).unwrap_or_else(
                || {
                    patterns.push((pattern.shown().into(), value.clone()));
                    true
                },
            )
        }
        (Kind::Built(outline, parts), Kind::Built(other, values)) => {
            outline == other && parts.iter().zip(values).all(|(part, value)| fits(part, value, patterns))
        }
        _ => pattern == value,
    }
}
