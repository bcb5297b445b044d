//! The errors in a specification, and the warnings that even a plain run shows.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use syntax::order;
use syntax::{Diagnostic, Edit, Respelling, Span, near_miss};

use crate::read::ast::{ActPattern, Condition, Expr, ExprKind, Names, Specification, Statement, StatementKind};
use crate::run::script::ScriptLine;

/// The evaluation function sets these itself.
pub(crate) const BUILT_IN: [&str; 3] = ["time", "violator", "protocol"];
/// Only the first problems are ever listed, and a search for each of thousands would be slow.
pub(crate) const MOST_SEARCHES: usize = 200;

pub(crate) fn acts(specification: &Specification) -> Vec<Diagnostic> {
    let mut diagnostics = Vec::new();
    let with_meaning = order::set_of(specification.protocols.keys().map(|(protocol, _)| protocol.as_str()));
    for (protocol, rules) in &specification.converse {
        let spare = with_meaning.iter().copied().filter(|name| !specification.converse.contains_key(*name));
        if !with_meaning.contains(protocol.as_str())
            && diagnostics.len() < MOST_SEARCHES
            && let Some(near) = near_miss(protocol, spare)
        {
            diagnostics.extend(misnamed_protocol(specification, protocol, near));
            continue;
        }
        let rules = Vec::from_iter(rules.iter().flat_map(Statement::with_inner));
        let allowed = order::set_of(rules.iter().flat_map(|rule| rule.acts()).map(|act| act.performative.as_str()));
        for (rule, act) in rules.iter().flat_map(|rule| rule.acts().iter().map(move |act| (rule, act))) {
            let has_block = specification.protocols.contains_key(&(protocol.clone(), act.performative.clone()));
            if diagnostics.len() >= MOST_SEARCHES {
                return diagnostics;
            } else if let Some(inner) = &act.opens {
                diagnostics.extend(unopened(specification, act, inner));
            } else if !has_block && !specification.pledged.contains(&act.performative) {
                diagnostics.push(missing_block(specification, protocol, act, &allowed));
            } else if matches!(rule.kind, StatementKind::Initiator(_)) {
                diagnostics.extend(idle_initiator(specification, rule, &act.performative));
            }
        }
    }
    diagnostics
}

/// A sub-conversation starts as any other does, with its protocol's `Initiator` act.
fn unopened(specification: &Specification, act: &ActPattern, protocol: &str) -> Option<Diagnostic> {
    let rules = specification.converse.get(protocol).into_iter().flatten().flat_map(Statement::with_inner);
    let mut openers =
        rules.filter(|rule| matches!(rule.kind, StatementKind::Initiator(_))).flat_map(Statement::acts).peekable();
    let message = match openers.peek().map(|it| &it.performative) {
        None => format!("No `Initiator` rule opens a protocol named `{protocol}`, so this act would be a violation."),
        Some(first) if openers.all(|it| it.performative != act.performative) => {
            format!("`{protocol}` opens with `{first}`, so this act would be a violation.")
        }
        _ if act.content.as_ref().is_some_and(|it| !matches!(it.kind, ExprKind::Bindings { .. })) => {
            "The content of an act that opens a protocol must be bindings, as in `{sum=#price}`.".into()
        }
        _ => return None,
    };
    Some(Diagnostic::warning(act.span, message))
}

impl Specification {
    pub(crate) fn heading(&self, names: &Names, name: &str) -> Option<Span> {
        self.headings.iter().rfind(|heading| heading.names == *names && heading.name == name).map(|it| it.span)
    }
}

/// The two sections spell a protocol's name differently, and either may be right.
fn misnamed_protocol(specification: &Specification, ruled: &str, meant: &str) -> Option<Diagnostic> {
    let (rules, meanings) =
        (specification.heading(&Names::Converse, ruled)?, specification.heading(&Names::Protocol, meant)?);
    let message =
        format!("`protocol-semantics` has `[{meant}]` but no `[{ruled}]`, so every act of this protocol would fail.");
    let mut warning = Diagnostic::warning(rules, message)
        .with_fix(format!("Write `[{meant}]` here"), [Edit::replace(rules, format!("[{meant}]"))])
        .with_fix(format!("Write `[{ruled}]` there"), [Edit::replace(meanings, format!("[{ruled}]"))]);
    let is_ruled = |expr: &Expr| matches!(&expr.kind, ExprKind::Name(name) if name == ruled);
    if specification.statements().flat_map(expressions).any(is_ruled) {
        warning.fixes.reverse();
    }
    Some(warning)
}

fn missing_block(
    specification: &Specification,
    protocol: &str,
    act: &ActPattern,
    allowed: &BTreeSet<&str>,
) -> Diagnostic {
    let word = &act.performative;
    let message = format!("`protocol-semantics` has no block `[{word}]` under `[{protocol}]`, so this act would fail.");
    let mut warning = Diagnostic::warning(act.span, message);
    let blocks = specification.protocols.range((protocol.to_owned(), String::new())..).map(|(key, _)| key);
    let Some(near) = near_miss(word, blocks.take_while(|key| key.0 == protocol).map(|key| key.1.as_str())) else {
        return warning;
    };
    warning.message += &format!(" There is one called `[{near}]`.");
    warning = warning.with_spelling(act.span, near);
    // If no rule allows that block's act, the typo may be in its heading.
    if let Some(heading) = specification.heading(&Names::Act(protocol.into()), near).filter(|_| !allowed.contains(near))
    {
        warning =
            warning.with_fix(format!("Call that block `[{word}]`"), [Edit::replace(heading, format!("[{word}]"))]);
        if specification.speech_acts.contains_key(word) {
            warning.fixes.reverse();
        }
    }
    warning
}

fn idle_initiator(specification: &Specification, rule: &Statement, performative: &str) -> Option<Diagnostic> {
    let sets_protocol = |statement: &Statement| match &statement.kind {
        StatementKind::Assign(name, _) => name == "protocol",
        kind => matches!(kind, StatementKind::Content),
    };
    if specification
        .speech_acts
        .get(performative)
        .into_iter()
        .flatten()
        .flat_map(Statement::with_inner)
        .any(sets_protocol)
    {
        return None;
    }
    let message = format!(
        "`{performative}` ignores its content, so it would not set `protocol` and these rules would never apply. \
         Put `[{performative}] C` under `speech-act-semantics`."
    );
    let edit = match specification.heading(&Names::SpeechAct, performative) {
        Some(heading) => Edit::after(heading, " C;"),
        None => Edit::after(specification.end, format!("\n\nspeech-act-semantics\n[{performative}] C")),
    };
    Some(Diagnostic::warning(rule.span, message).with_fix(format!("Add `[{performative}] C`"), [edit]))
}

/// Each pattern variable must be given its value by a proposition in some `if` around it.
pub(crate) fn patterns(rule: &Statement, bound: &BTreeSet<&str>, diagnostics: &mut Vec<Diagnostic>) {
    fn propositions(condition: &Condition) -> Vec<&Expr> {
        match condition {
            Condition::All(parts) | Condition::Any(parts) => parts.iter().flat_map(propositions).collect(),
            Condition::Holds(proposition) | Condition::Related(proposition, _) => vec![proposition],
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
                &order::set_of(bound.iter().copied().chain(named(propositions(condition)).map(|(name, _)| name))),
                diagnostics,
            );
            otherwise.iter().for_each(|rule| patterns(rule, bound, diagnostics));
        }
        _ => diagnostics.extend(named(rule.expressions()).filter(|(name, _)| !bound.contains(name)).map(
            |(name, span)| {
                let error =
                    Diagnostic::error(span, format!("No proposition in an `if` before this gives `?{name}` a value."));
                match near_miss(name, bound.iter().copied()) {
                    Some(meant) => {
                        error.with_near_miss(Respelling::new(span, &format!("?{name}"), &format!("?{meant}")))
                    }
                    None => error,
                }
            },
        )),
    }
}

pub(crate) fn variables(specification: &Specification, script: &[ScriptLine]) -> Vec<Diagnostic> {
    let set = order::set_of(specification.statements().flat_map(variables_set));
    let contents = script.iter().filter_map(|line| Some(&line.input.as_act()?.content));
    let given =
        order::set_of(contents.flat_map(|content| content.pairs()).map(|(name, _)| name.as_str()).chain(BUILT_IN));
    let (mut diagnostics, mut meanings) = (Vec::new(), FxHashMap::default());
    // Only the first problems are ever listed, and a search for each of thousands would be slow.
    let mut searches = 0..1_000;
    let mut search = |name| searches.next().and_then(|_| likely_meant(name, &set));
    for statement in specification.statements() {
        // One warning, and one fix, for all of a typo's repeats in a statement.
        let mut typos = Vec::new();
        for expr in expressions(statement) {
            let (name, is_marked) = match &expr.kind {
                ExprKind::Name(name) if set.contains(name.as_str()) => (name, false),
                ExprKind::Variable(name) if !set.contains(name.as_str()) && !given.contains(name.as_str()) => {
                    (name, true)
                }
                _ => continue,
            };
            typos.push(((name.as_str(), is_marked), expr.span));
        }
        order::sort_by_key(&mut typos, |(typo, _)| *typo);
        for repeats in typos.chunk_by(|one, other| one.0 == other.0) {
            let ((name, is_marked), first) = repeats[0];
            let (meant, message) = if !is_marked {
                (name, format!("`{name}` is a plain name here. To read the variable, write `#{name}`."))
            } else if let Some(meant) = *meanings.entry(name).or_insert_with(|| search(name)) {
                (meant, format!("Nothing sets `#{name}`, so it is `null`. Did you mean `#{meant}`?"))
            } else {
                continue;
            };
            let edits = Vec::from_iter(repeats.iter().map(|(_, span)| Edit::replace(*span, format!("#{meant}"))));
            diagnostics.push(Diagnostic::warning(first, message).with_fix(format!("Write `#{meant}`"), edits));
        }
    }
    diagnostics
}

pub(crate) fn expressions(statement: &Statement) -> impl Iterator<Item = &Expr> {
    statement.with_inner().into_iter().flat_map(Statement::expressions).flat_map(Expr::with_inner)
}

/// By `:=`, by the end of a sub-conversation, or by the content of an act that the specification describes.
pub(crate) fn variables_set(statement: &Statement) -> Vec<&str> {
    let assigned = statement.with_inner().into_iter().filter_map(|inner| match &inner.kind {
        StatementKind::Assign(name, _) => Some(name.as_str()),
        _ => None,
    });
    let bound = expressions(statement)
        .flat_map(|expr| if let ExprKind::Bindings { pairs, .. } = &expr.kind { &pairs[..] } else { &[] });
    let results = statement.with_inner().into_iter().flat_map(Statement::acts).filter_map(|act| act.opens.as_deref());
    assigned.chain(bound.map(|(name, _)| name.as_str())).chain(results).collect()
}

/// A misspelling, or a name with something put in front of it, as `startprice` is.
fn likely_meant<'a>(name: &str, set: &BTreeSet<&'a str>) -> Option<&'a str> {
    const SHORTEST_ENDING: usize = 4;
    let endings =
        name.char_indices().take(32).map(|(start, _)| &name[start..]).filter(|ending| ending.len() >= SHORTEST_ENDING);
    near_miss(name, set.iter().copied().chain(BUILT_IN))
        .or_else(|| endings.into_iter().find_map(|ending| set.get(ending).copied()))
}
