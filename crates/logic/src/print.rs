//! Writes terms in canonical spelling, which reads back as the same term.

#[cfg(test)]
mod tests;

use rustc_hash::FxHashMap;
use syntax::{ARGUMENT_PRIORITY, Fixity, abbreviate, infix, is_plain_atom};

use crate::{Symbol, Term, sym};

/// Prints terms that may share variables: different variables get different names, whatever their numbers.
pub struct Printer {
    width: usize,
    keeps_names: bool,
    numbers_blanks: bool,
    names: FxHashMap<u64, String>,
    uses: FxHashMap<Symbol, usize>,
}

enum Piece<'a> {
    Term(&'a Term, u16),
    /// What follows an item of a list.
    Tail(&'a Term),
    Operator(&'static str),
    Text(&'static str),
}

impl Printer {
    /// A printer that cuts each term to about `width` bytes.
    pub fn new(width: usize) -> Printer {
        Printer {
            width,
            keeps_names: true,
            numbers_blanks: false,
            names: FxHashMap::default(),
            uses: FxHashMap::default(),
        }
    }

    /// The same, but it numbers each `_`, so that constraints show which one they mean.
    pub fn for_constraints(width: usize) -> Printer {
        Printer { numbers_blanks: true, ..Printer::new(width) }
    }

    /// A printer for keys: whole terms, whose variables are named by where they first appear.
    pub fn canonical() -> Printer {
        Printer { keeps_names: false, ..Printer::new(usize::MAX) }
    }

    pub fn print(&mut self, term: &Term) -> String {
        self.print_within(term, 1200)
    }

    /// Brackets the term if it binds more loosely than `priority`.
    pub fn print_within(&mut self, term: &Term, priority: u16) -> String {
        let mut out = String::new();
        let mut pending = vec![Piece::Term(term, priority)];
        while let Some(piece) = pending.pop().filter(|_| out.len() <= self.width) {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Operator(name) => operator(name, &mut out),
                Piece::Term(term, priority) => self.start(term, priority, &mut out, &mut pending),
                Piece::Tail(Term::Atom(sym::NIL)) => {}
                Piece::Tail(tail) => match tail.split_list() {
                    Some((item, rest)) => {
                        out.push(',');
                        pending.extend([Piece::Tail(rest), Piece::Term(item, ARGUMENT_PRIORITY)]);
                    }
                    None => {
                        out.push('|');
                        pending.push(Piece::Term(tail, ARGUMENT_PRIORITY));
                    }
                },
            }
        }
        abbreviate(out, self.width)
    }

    fn start<'a>(&mut self, term: &'a Term, max: u16, out: &mut String, pending: &mut Vec<Piece<'a>>) {
        match term {
            Term::Anonymous => out.push('_'),
            Term::Var(variable) => out.push_str(self.variable(variable.name(), variable.number())),
            Term::Atom(name) => atom(name.as_str(), out),
            Term::Text(text) => quote(text.as_str(), '"', out),
            Term::Int(value) => number(&value.to_string(), out),
            Term::Float(value) => number(&format!("{:?}", value.value()), out),
            Term::Compound(compound) if compound.name == sym::BLANK && self.keeps_names => out.push('_'),
            Term::Compound(compound) => match (&compound.arguments[..], infix(compound.name.as_str())) {
                ([item, rest], _) if compound.name == sym::CONS => {
                    out.push('[');
                    pending.extend([Piece::Text("]"), Piece::Tail(rest), Piece::Term(item, ARGUMENT_PRIORITY)]);
                }
                ([left, right], Some(operator)) if reads_as_infix(compound.name.as_str(), max) => {
                    let (name, priority) = (compound.name.as_str(), operator.priority);
                    if priority > max {
                        out.push('(');
                        pending.push(Piece::Text(")"));
                    }
                    // A chain is read with one name, so `a, (b and c)` needs its brackets.
                    let groups_right = operator.fixity == Fixity::Right
                        || (operator.fixity == Fixity::Chain && right.name() == Some(compound.name));
                    pending.extend([
                        operand(right, priority - u16::from(!groups_right)),
                        Piece::Operator(name),
                        operand(left, priority - u16::from(operator.fixity != Fixity::Left)),
                    ]);
                }
                ([goal], _) if compound.name == sym::UNPROVABLE => {
                    const PRIORITY: u16 = 900;
                    out.push_str(if PRIORITY > max { "(\\+ " } else { "\\+ " });
                    pending.extend([Piece::Text(if PRIORITY > max { ")" } else { "" }), operand(goal, PRIORITY)]);
                }
                (arguments, _) => {
                    if compound.name == sym::NIL {
                        out.push_str("'[]'")
                    } else {
                        atom(compound.name.as_str(), out)
                    }
                    pending.push(Piece::Text(")"));
                    for (position, argument) in arguments.iter().enumerate().rev() {
                        let before = if position == 0 { "(" } else { "," };
                        pending.extend([Piece::Term(argument, ARGUMENT_PRIORITY), Piece::Text(before)]);
                    }
                }
            },
        }
    }

    fn variable(&mut self, name: Symbol, number: u64) -> &str {
        let count = self.names.len();
        self.names.entry(number).or_insert_with(|| {
            if !self.keeps_names {
                return format!("_{count}");
            }
            let uses = self.uses.entry(name).and_modify(|uses| *uses += 1).or_insert(1);
            if name == sym::UNDERSCORE && self.numbers_blanks {
                format!("_{uses}")
            } else if *uses == 1 || name == sym::UNDERSCORE {
                name.as_str().into()
            } else {
                format!("{}_{uses}", name.as_str())
            }
        })
    }
}

/// `<=` may be read as a comparison, and `:-` is not read inside brackets.
fn reads_as_infix(name: &str, max: u16) -> bool {
    name != "<=" && (name != ":-" || max >= 1200)
}

/// Without quotes, `not` would apply to what follows it.
fn operand(term: &Term, priority: u16) -> Piece<'_> {
    if matches!(term.parts(), Some(("not", []))) { Piece::Text("'not'") } else { Piece::Term(term, priority) }
}

fn operator(name: &str, out: &mut String) {
    let is_word = name.starts_with(char::is_alphabetic);
    // `!=` is one symbol.
    let is_apart = is_word || (name.starts_with('=') && out.ends_with('!'));
    out.extend([if is_apart { " " } else { "" }, name, if is_word { " " } else { "" }]);
}

/// Keeps a minus sign apart from an operator before it.
fn number(digits: &str, out: &mut String) {
    if digits.starts_with('-') && out.ends_with(|c| "+-*/\\^<>=:.".contains(c)) {
        out.push(' ');
    }
    out.push_str(digits);
}

fn atom(name: &str, out: &mut String) {
    let joins_terms = infix(name).is_some_and(|operator| operator.fixity == Fixity::Chain);
    if is_plain_atom(name) && !joins_terms { out.push_str(name) } else { quote(name, '\'', out) }
}

fn quote(text: &str, mark: char, out: &mut String) {
    out.push(mark);
    for c in text.chars() {
        match c {
            '\n' => out.push_str("\\n"),
            '\r' => out.push_str("\\r"),
            '\t' => out.push_str("\\t"),
            _ if c == mark || c == '\\' => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
    out.push(mark);
}
