//! Values: what variables hold and propositions say.

use std::collections::BTreeSet;
use std::rc::Rc;

use rust_decimal::Decimal;
use syntax::acl_lexer::is_word;
use syntax::order;

/// A value keeps two spellings, so that showing and comparing one never walk it.
#[derive(Clone)]
pub(crate) struct Value(Rc<Parts>);

struct Parts {
    shown: String,
    /// Equal for equal values: sets are sorted, a set of one is its member, and an empty one is `null`.
    key: Rc<str>,
    depth: usize,
    kind: Kind,
}

pub(crate) enum Kind {
    Null,
    Number(Decimal),
    Name,
    /// Its members are neither sets nor `null`.
    Set(Vec<Value>),
    Bindings(Vec<(String, Value)>),
    /// An operation that stays as written, such as `40+null`.
    Unworked,
    /// A term or an attitude: its text with a gap for each part, and those parts.
    Built(String, Vec<Value>),
    /// A pattern variable that has no value yet.
    Hole,
    Other,
}

/// Text, or a value inside another.
#[derive(Clone, Copy)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Value(&'a Value),
}

impl Value {
    fn leaf(text: String, kind: Kind) -> Value {
        Value(Rc::new(Parts { key: text.as_str().into(), shown: text, depth: 0, kind }))
    }

    pub(crate) fn null() -> Value {
        Value::leaf("null".into(), Kind::Null)
    }

    pub(crate) fn name(name: &str) -> Value {
        Value::leaf(name.into(), Kind::Name)
    }

    /// One that could only be a name, such as a UUID, has no quotes in its key. So it equals the agent that it names.
    pub(crate) fn text(text: &str) -> Value {
        let shown = format!("\"{text}\"");
        let is_label = !(text.is_empty() || is_word(text) || as_number(text).is_some() || text.contains(PUNCTUATION));
        Value(Rc::new(Parts { key: if is_label { text } else { &shown }.into(), shown, depth: 0, kind: Kind::Other }))
    }

    /// The agent or the conversation with this name, which may be any text.
    pub(crate) fn of_id(name: &str) -> Value {
        match as_number(name) {
            Some(number) => Value::number(number),
            None if is_word(name) && name != "null" => Value::name(name),
            None => {
                let Parts { shown, key, .. } =
                    &*Value::text(&name.trim_matches('"').replace(['"', '”', '\n', '\r'], "'")).0;
                Value(Rc::new(Parts { shown: shown.clone(), key: key.clone(), depth: 0, kind: Kind::Name }))
            }
        }
    }

    /// Whether the text names an agent as it stands, and is not to be read as a value.
    pub(crate) fn is_bare_id(text: &str) -> bool {
        let text = text.trim();
        let is_value = is_word(text) || text.starts_with(['"', '\'', '“']) || text.parse::<Decimal>().is_ok();
        !(text.is_empty() || is_value || text.contains(PUNCTUATION))
    }

    /// As a move names its actor.
    pub(crate) fn as_actor(&self) -> &str {
        if Value::is_bare_id(self.key()) { self.key() } else { self.shown() }
    }

    /// The same, with each member that is in quotes taken as a name.
    pub(crate) fn with_quoted_ids(self) -> Value {
        let id = |it: &Value| it.quoted().map_or_else(|| it.clone(), Value::of_id);
        match self.kind() {
            Kind::Set(members) if members.iter().any(|it| it.quoted().is_some()) => {
                Value::set(&Vec::from_iter(members.iter().map(id)))
            }
            _ => id(&self),
        }
    }

    fn quoted(&self) -> Option<&str> {
        self.shown().strip_prefix('"').filter(|_| matches!(self.kind(), Kind::Other))?.strip_suffix('"')
    }

    pub(crate) fn number(number: Decimal) -> Value {
        let key = number.normalize().to_string().into();
        Value(Rc::new(Parts { shown: number.to_string(), key, depth: 0, kind: Kind::Number(number) }))
    }

    pub(crate) fn written(pieces: &[Piece], kind: Kind) -> Value {
        let (mut shown, mut key, mut depth) = (String::new(), String::new(), 0);
        for piece in pieces {
            let (as_shown, as_key) = match piece {
                Piece::Text(text) => (*text, *text),
                Piece::Value(value) => {
                    depth = depth.max(value.depth() + 1);
                    (value.shown(), &**value.key())
                }
            };
            shown += as_shown;
            key += as_key;
        }
        Value(Rc::new(Parts { shown, key: key.into(), depth, kind }))
    }

    pub(crate) fn hole(name: &str) -> Value {
        Value::leaf(format!("?{name}"), Kind::Hole)
    }

    /// One that a pattern can take apart.
    pub(crate) fn built(pieces: &[Piece]) -> Value {
        let outline = pieces.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "_" }).collect();
        let parts = pieces
            .iter()
            .filter_map(|piece| if let Piece::Value(part) = piece { Some(Value::clone(part)) } else { None });
        Value::written(pieces, Kind::Built(outline, parts.collect()))
    }

    /// `opener`, the values with `separator` between them, and a closing bracket.
    pub(crate) fn bracketed(opener: &str, values: &[Value], separator: &str) -> Value {
        let items = values.iter().flat_map(|value| [Piece::Text(separator), Piece::Value(value)]).skip(1);
        let pieces: Vec<_> = std::iter::once(Piece::Text(opener)).chain(items).chain([Piece::Text(")")]).collect();
        Value::built(&pieces)
    }

    /// The set of all the members of these values, in this order.
    pub(crate) fn set<'a>(values: impl IntoIterator<Item = &'a Value>) -> Value {
        let mut keys = BTreeSet::new();
        let members: Vec<_> = values
            .into_iter()
            .flat_map(Value::members)
            .filter(|member| keys.insert(&**member.key()))
            .cloned()
            .collect();
        let key = match &members[..] {
            [] => return Value::null(),
            [only] => only.key().clone(),
            _ => braced(keys).into(),
        };
        let depth = members.iter().map(Value::depth).max().unwrap_or(0) + 1;
        Value(Rc::new(Parts { shown: braced(members.iter().map(Value::shown)), key, depth, kind: Kind::Set(members) }))
    }

    pub(crate) fn bindings(pairs: Vec<(String, Value)>, has_braces: bool) -> Value {
        let shown: Vec<_> = pairs.iter().map(|(name, value)| format!("{name}={value}")).collect();
        let shown = if has_braces { braced(shown.iter().map(String::as_str)) } else { shown.concat() };
        let keys = order::distinct(pairs.iter().map(|(name, value)| format!("{name}={}", value.key())));
        let depth = pairs.iter().map(|(_, value)| value.depth()).max().unwrap_or(0) + 1;
        Value(Rc::new(Parts {
            shown,
            key: braced(keys.iter().map(String::as_str)).into(),
            depth,
            kind: Kind::Bindings(pairs),
        }))
    }

    pub(crate) fn shown(&self) -> &str {
        &self.0.shown
    }

    pub(crate) fn key(&self) -> &Rc<str> {
        &self.0.key
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.depth
    }

    pub(crate) fn kind(&self) -> &Kind {
        &self.0.kind
    }

    /// `null` has no members, and anything else that is not a set is its own only member.
    pub(crate) fn members(&self) -> &[Value] {
        match self.kind() {
            Kind::Null => &[],
            Kind::Set(members) => members,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn is_null(&self) -> bool {
        matches!(self.kind(), Kind::Null)
    }

    pub(crate) fn is_hole(&self) -> bool {
        matches!(self.kind(), Kind::Hole)
    }

    /// Whether it can stand for an agent or a conversation.
    pub(crate) fn is_id(&self) -> bool {
        matches!(self.kind(), Kind::Name | Kind::Number(_)) || self.quoted().is_some()
    }

    pub(crate) fn as_number(&self) -> Option<Decimal> {
        match self.members() {
            [only] => {
                if let Kind::Number(number) = only.kind() {
                    Some(*number)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    pub(crate) fn pairs(&self) -> &[(String, Value)] {
        if let Kind::Bindings(pairs) = self.kind() { pairs } else { &[] }
    }

    pub(crate) fn without(&self, others: &Value) -> Value {
        let unwanted = order::set_of(others.members().iter().map(|member| &**member.key()));
        Value::set(self.members().iter().filter(|member| !unwanted.contains(&**member.key())))
    }
}

/// What the keys of terms, sets and bindings are written with.
const PUNCTUATION: [char; 6] = [',', '(', ')', '{', '}', '='];

/// Only as the number itself is written, so that `007` stays a name.
fn as_number(text: &str) -> Option<Decimal> {
    text.parse::<Decimal>().ok().filter(|it| it.normalize().to_string() == text)
}

fn braced<'a>(items: impl IntoIterator<Item = &'a str>) -> String {
    format!("{{{}}}", Vec::from_iter(items).join(","))
}

impl PartialEq for Value {
    fn eq(&self, other: &Value) -> bool {
        self.key() == other.key()
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.shown())
    }
}
