//! Gives a meaning to the trees in a clause: names, numbers, schemes, labels and targets.

use logic::{Symbol, Variables};
use syntax::{Diagnostic, Edit, Kind, Span, Tree};

use super::Parsed;
use crate::read::ast::{Name, Reach, Scheme, Ticket};

pub(super) fn expected(what: &str, span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("Expected {what}."))
}

/// The name of an atom or a compound, or else nothing.
pub(super) fn word(tree: &Tree) -> &str {
    tree.callable().unwrap_or_default().0
}

pub(super) fn name(tree: &Tree, what: &str) -> Parsed<Name> {
    let text = tree.atom().ok_or_else(|| {
        expected(&format!("the name of {what}, which starts with a small letter"), tree.span).with_small_letter(tree)
    })?;
    Ok(Name { text: Symbol::new(text).as_str(), span: tree.span })
}

pub(super) fn number(tree: &Tree, what: &str) -> Parsed<i64> {
    if let Kind::Integer(number) = tree.kind { Ok(number) } else { Err(expected(what, tree.span)) }
}

pub(super) fn places(list: &Tree) -> Parsed<Vec<Name>> {
    match &list.kind {
        Kind::List(items, None) => items.iter().map(|place| name(place, "a place")).collect(),
        _ if list.atom() == Some("[]") => Ok(Vec::new()),
        _ => {
            let error = expected("a list of places, in square brackets", list.span);
            let brackets = [Edit::before(list.span, "["), Edit::after(list.span, "]")];
            Err(if list.atom().is_some() { error.with_fix("Add `[ ]`", brackets) } else { error })
        }
    }
}

fn agent(tree: &Tree) -> Parsed<(Name, &Tree)> {
    let pair = tree.pair("a").filter(|(_, id)| matches!(id.kind, Kind::Variable(_)));
    let (role, id) = pair.ok_or_else(|| expected("`a(Role, Variable)`", tree.span))?;
    Ok((name(role, "a role")?, id))
}

pub(super) fn scheme([speaker, message, hearer]: &[Tree; 3], variables: &mut Variables) -> Parsed<Scheme> {
    let (speaker_role, speaker) = agent(speaker)?;
    message.callable().ok_or_else(|| expected("a message, such as `inform(Content)`", message.span))?;
    let (hearer_role, hearer) = match hearer.callable() {
        Some(("all", [role])) => (name(role, "a role")?, None),
        _ => agent(hearer).map(|(role, id)| (role, Some(id)))?,
    };
    let [speaker, message] = [speaker, message].map(|tree| variables.template(tree));
    Ok(Scheme { speaker_role, speaker, message, hearer_role, hearer: hearer.map(|id| variables.template(id)) })
}

pub(super) fn label(tree: &Tree, variables: &mut Variables) -> Parsed<Vec<Vec<Ticket>>> {
    let mut ticket = |tree: &Tree| match agent(tree)? {
        (role, id @ Tree { kind: Kind::Variable(variable), .. }) if variable != "_" => {
            variables.template(id);
            Ok(Ticket { role, variable: Symbol::new(variable).as_str() })
        }
        (_, id) => Err(expected("a variable with a name, by which the other arcs know this agent", id.span)),
    };
    let conjunctions = match &tree.kind {
        Kind::Chain(operator, parts) if operator == ";" => &parts[..],
        _ => std::slice::from_ref(tree),
    };
    conjunctions.iter().map(|conjunction| conjunction.conjuncts().into_iter().map(&mut ticket).collect()).collect()
}

pub(super) fn target(tree: &Tree) -> Parsed<(Reach, Name)> {
    let (word, arguments) = tree.callable().unwrap_or_default();
    match (Reach::ALL.into_iter().find(|(name, _)| *name == word), arguments) {
        (Some((_, Reach::Exit)), []) => Ok((Reach::Exit, name(tree, "a scene")?)),
        (Some((_, reach)), [scene]) if reach != Reach::Exit => Ok((reach, name(scene, "a scene")?)),
        _ => Err(expected("a target: `new(Scene)`, `one(Scene)`, `some(Scene)`, `all(Scene)` or `exit`", tree.span)
            .suggesting(
                word,
                Reach::ALL.iter().filter(|it| (it.1 == Reach::Exit) == arguments.is_empty()).map(|it| it.0),
            )),
    }
}
