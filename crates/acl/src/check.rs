//! Warnings about what is probably a slip.

use std::collections::BTreeSet;

use syntax::{Diagnostic, Span, near_miss};

use crate::ast::{Condition, Expr, ExprKind, Specification, Statement, StatementKind};
use crate::input::Input;
use crate::parse::ScriptLine;

/// The evaluation function sets these itself.
const BUILT_IN: [&str; 3] = ["time", "violator", "protocol"];

pub(crate) fn acts(specification: &Specification) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    for (protocol, rules) in &specification.converse {
        let rules = rules.iter().flat_map(Statement::with_inner);
        diagnostics.extend(rules.flat_map(|rule| {
            rule.acts().iter().filter_map(|act| check_act(specification, protocol, rule, &act.performative))
        }));
    }
    diagnostics
}

/// Whether the act that a rule allows would do what the rule's author expects.
fn check_act(
    specification: &Specification,
    protocol: &str,
    rule: &Statement,
    performative: &String,
) -> Option<Diagnostic> {
    let sets_protocol = |statement: &Statement| match &statement.kind {
        StatementKind::Assign(name, _) => name == "protocol",
        kind => matches!(kind, StatementKind::Content),
    };
    let mut meaning = specification.speech_acts.get(performative).into_iter().flatten().flat_map(Statement::with_inner);
    let message = if matches!(rule.kind, StatementKind::Initiator(_)) && !meaning.any(sets_protocol) {
        format!(
            "`{performative}` ignores its content, so it would not set `protocol` and these rules would never apply. \
             Put `[{performative}] C` under `speech-act-semantics`."
        )
    } else if !specification.protocols.contains_key(&(protocol.into(), performative.clone())) {
        format!("`protocol-semantics` has no block `[{performative}]` under `[{protocol}]`, so this act would fail.")
    } else {
        return None;
    };
    Some(Diagnostic::warning(rule.span, message))
}

/// Each pattern variable must be given its value by a proposition in some `if` around it.
pub(crate) fn patterns(rule: &Statement, bound: &BTreeSet<&str>, diagnostics: &mut Vec<Diagnostic>) {
    fn propositions(condition: &Condition) -> Vec<&Expr> {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(propositions).collect(),
            Condition::Holds(proposition) => vec![proposition],
            _ => Vec::new(),
        }
    }
    fn named(exprs: Vec<&Expr>) -> impl Iterator<Item = (&str, Span)> {
        let parts = exprs.into_iter().flat_map(Expr::with_inner);
        parts
            .filter_map(|part| if let ExprKind::Pattern(name) = &part.kind { Some((&**name, part.span)) } else { None })
    }
    match &rule.kind {
        StatementKind::Group(rules) => rules.iter().for_each(|rule| patterns(rule, bound, diagnostics)),
        StatementKind::If { condition, then, otherwise, .. } => {
            patterns(
                then,
                &bound.iter().copied().chain(named(propositions(condition)).map(|(name, _)| name)).collect(),
                diagnostics,
            );
            otherwise.iter().for_each(|rule| patterns(rule, bound, diagnostics));
        }
        _ => diagnostics.extend(named(rule.expressions()).filter(|(name, _)| !bound.contains(name)).map(
            |(name, span)| {
                Diagnostic::error(span, format!("No proposition in an `if` before this gives `?{name}` a value."))
            },
        )),
    }
}

pub(crate) fn variables(specification: &Specification, script: &[ScriptLine]) -> Vec<Diagnostic> {
    let set: BTreeSet<&str> = specification.statements().flat_map(variables_set).collect();
    let contents =
        script.iter().filter_map(|line| if let Input::Act(act) = &line.input { Some(&act.content) } else { None });
    let given: BTreeSet<&str> =
        contents.flat_map(|content| content.pairs()).map(|(name, _)| name.as_str()).chain(BUILT_IN).collect();
    let mut diagnostics = Vec::new();
    for statement in specification.statements() {
        let mut reported = BTreeSet::new();
        for expr in expressions(statement) {
            let message = match &expr.kind {
                ExprKind::Name(name) if set.contains(name.as_str()) => {
                    Some(format!("`{name}` is a plain name here. To read the variable, write `#{name}`."))
                }
                ExprKind::Variable(name) if !set.contains(name.as_str()) && !given.contains(name.as_str()) => {
                    likely_meant(name, &set)
                        .map(|meant| format!("Nothing sets `#{name}`, so it is `null`. Did you mean `#{meant}`?"))
                }
                _ => None,
            };
            let message = message.filter(|message| reported.insert(message.clone()));
            diagnostics.extend(message.map(|message| Diagnostic::warning(expr.span, message)));
        }
    }
    diagnostics
}

fn expressions(statement: &Statement) -> impl Iterator<Item = &Expr> {
    statement.with_inner().into_iter().flat_map(Statement::expressions).flat_map(Expr::with_inner)
}

/// By `:=`, or by the content of an act that the specification describes.
fn variables_set(statement: &Statement) -> Vec<&str> {
    let assigned = statement.with_inner().into_iter().filter_map(|inner| match &inner.kind {
        StatementKind::Assign(name, _) => Some(name.as_str()),
        _ => None,
    });
    let bound = expressions(statement)
        .flat_map(|expr| if let ExprKind::Bindings { pairs, .. } = &expr.kind { &pairs[..] } else { &[] });
    assigned.chain(bound.map(|(name, _)| name.as_str())).collect()
}

/// A misspelling, or a name with something put in front of it, as `startprice` is.
fn likely_meant<'a>(name: &str, set: &BTreeSet<&'a str>) -> Option<&'a str> {
    const SHORTEST_ENDING: usize = 4;
    let endings =
        name.char_indices().take(32).map(|(start, _)| &name[start..]).filter(|ending| ending.len() >= SHORTEST_ENDING);
    near_miss(name, set.iter().copied().chain(BUILT_IN))
        .or_else(|| endings.into_iter().find_map(|ending| set.get(ending).copied()))
}
