//! A message as a speech act: its name is the performative, and its argument the content.

use layer::Utterance;
use logic::Term;
use model::Move;
use syntax::acl_lexer::is_word;

use crate::read::value::Value;

/// A term that nests deeper is more than an ACL value can hold.
const DEEPEST: usize = syntax::MAX_NESTING;

pub(super) fn act(Utterance { speaker, hearers, message, conversation }: &Utterance) -> Move {
    let performative = message.parts().map_or_else(|| message.to_string(), |(name, _)| name.into());
    Move::act([
        Value::of_id(speaker).shown(),
        &format!("{{{}}}", Vec::from_iter(hearers.iter().map(|it| Value::of_id(it).to_string())).join(",")),
        &performative,
        &content(message),
        &value(conversation, 0),
    ])
}

pub(crate) fn content(message: &Term) -> String {
    match message.arguments() {
        [] => "null".into(),
        [only] => value(only, 0),
        _ => value(message, 0),
    }
}

/// As a script would write it. A list is a set or, if its items are `name = value`, bindings.
fn value(term: &Term, depth: usize) -> String {
    let all = |terms: &mut dyn Iterator<Item = &Term>| Vec::from_iter(terms.map(|it| value(it, depth + 1))).join(",");
    match term.parts() {
        _ if term.is_variable() || *term == Term::NIL => "null".into(),
        _ if depth < DEEPEST && term.split_list().is_some() => format!("{{{}}}", all(&mut term.iter_list())),
        Some(("=", [name @ Term::Atom(_), bound])) if depth < DEEPEST => {
            format!("{}={}", value(name, depth), value(bound, depth + 1))
        }
        Some((name, [])) if is_word(name) => name.into(),
        Some((name, arguments)) if depth < DEEPEST && is_word(name) => {
            format!("{name}({})", all(&mut arguments.iter()))
        }
        None if !matches!(term, Term::Text(_)) => term.to_string(),
        _ => format!("\"{}\"", term.agent_name().unwrap_or_else(|| term.to_string()).replace(['"', '\n', '\r'], "'")),
    }
}
