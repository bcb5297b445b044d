//! Terms as JSON, for programs and logs. `docs/programs.md` has the correspondence.

use serde_json::{Map, Value, json};
use syntax::{ARGUMENT_PRIORITY, MAX_NESTING, Reader};

use crate::{Printer, Real, Symbol, Term, Variables};

/// A message as a program or a log gives it: a term's text, or a JSON value. It is a template, if it has variables.
pub fn read_message(value: &Value) -> Result<Term, String> {
    match value {
        Value::Null => Err("It has no message.".into()),
        Value::String(text) => read_text(text),
        Value::Object(object) => match object.iter().next().filter(|_| object.len() == 1) {
            Some((name, Value::Null)) => Ok(Term::atom(name)),
            Some((name, Value::Array(arguments))) => Ok(Term::compound(Symbol::new(name), read_all(arguments, 0)?)),
            Some((name, only)) => Ok(Term::named(name, [read_nested(only, 0)?])),
            None => read_tree(value),
        },
        _ => read_tree(value),
    }
}

pub fn read_text(text: &str) -> Result<Term, String> {
    let (mut reader, mut variables) = (Reader::of_field(text), Variables::default());
    let term = reader.begin_item().then(|| variables.template(&reader.term(ARGUMENT_PRIORITY)));
    let has_more = reader.begin_item();
    match (reader.into_diagnostics().first(), term) {
        (Some(error), _) => Err(error.message.clone()),
        (None, Some(term)) if !has_more => Ok(term),
        _ => Err(format!("Expected one term, such as `bid(30)`. Several words go in quotes: `{}`.", Term::atom(text))),
    }
}

pub fn read_tree(value: &Value) -> Result<Term, String> {
    read_nested(value, 0)
}

fn read_all(values: &[Value], depth: usize) -> Result<Vec<Term>, String> {
    values.iter().map(|value| read_nested(value, depth + 1)).collect()
}

fn read_nested(value: &Value, depth: usize) -> Result<Term, String> {
    Ok(match value {
        _ if depth > MAX_NESTING => return Err(format!("It nests more than {MAX_NESTING} deep, which is the limit.")),
        Value::Null | Value::Bool(_) => Term::atom(&value.to_string()),
        Value::String(text) => Term::atom(text),
        Value::Number(number) => match (number.as_i64(), number.as_f64().filter(|_| number.is_f64())) {
            (Some(whole), _) => Term::Int(whole),
            (None, Some(real)) => Term::Float(Real::new(real)),
            (None, None) => return Err(format!("`{number}` does not fit in 64 bits. Write it as a string.")),
        },
        Value::Array(items) => Term::list(read_all(items, depth)?, Term::NIL),
        Value::Object(object) => match (object.get("name"), object.get("args"), object.len()) {
            (Some(Value::String(name)), Some(Value::Array(args)), 2) => {
                Term::compound(Symbol::new(name), read_all(args, depth)?)
            }
            _ => read_pairs(object, depth)?,
        },
    })
}

fn read_pairs(object: &Map<String, Value>, depth: usize) -> Result<Term, String> {
    let pair =
        |(key, value): (&String, &Value)| Ok(Term::named("=", [Term::atom(key), read_nested(value, depth + 1)?]));
    let mut pairs = object.iter().map(pair).collect::<Result<Vec<_>, String>>()?;
    syntax::order::sort(&mut pairs);
    Ok(Term::list(pairs, Term::NIL))
}

/// [`read_tree`] gives the term back, unless it has a variable or a string.
pub fn tree(term: &Term) -> Value {
    match (term, term.items()) {
        (Term::Int(number), _) => json!(number),
        (Term::Float(number), _) => json!(number.value()),
        (_, (items, end)) if *end == Term::NIL => items.into_iter().map(tree).collect(),
        (Term::Atom(name) | Term::Text(name), _) => json!(name.as_str()),
        (Term::Var(_) | Term::Anonymous, _) => json!({ "variable": Printer::new(usize::MAX).print(term) }),
        (Term::Compound(it), _) => {
            json!({ "name": it.name.as_str(), "args": Value::from_iter(term.arguments().iter().map(tree)) })
        }
    }
}
