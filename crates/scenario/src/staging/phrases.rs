//! An author's own words for messages and terms.

use logic::{Printer, Term, Variables};
use syntax::{Diagnostic, Kind, Tree, abbreviate};

const WIDTH: usize = 400;
/// A phrase may use a part twice, so the work doubles with each phrase inside another.
const DEEPEST: usize = 4;

/// Words with gaps for values, written `"a bid of {Price}"`.
#[derive(Clone)]
pub struct Wording {
    /// One more than there are gaps.
    words: Vec<String>,
    /// The template of the variable in each gap.
    pub gaps: Vec<Term>,
}

#[derive(Default)]
pub struct Phrases(pub(super) Vec<(Term, Wording)>);

/// Where the variables' names are that stand in braces.
pub fn gaps_in(text: &str) -> impl Iterator<Item = std::ops::Range<usize>> {
    text.match_indices('{').filter_map(|(brace, _)| {
        let rest = &text[brace + 1..];
        let length = rest.find(|it: char| !it.is_alphanumeric() && it != '_')?;
        (rest.starts_with(char::is_uppercase) && rest[length..].starts_with('}'))
            .then_some(brace + 1..brace + 1 + length)
    })
}

impl Wording {
    /// Several strings, with commas between, are joined by spaces. `variables` must have every name in braces already.
    pub(super) fn read(tree: &Tree, variables: &mut Variables) -> Result<Wording, Diagnostic> {
        let (mut words, mut gaps) = (vec![String::new()], Vec::new());
        for (position, line) in tree.conjuncts().into_iter().enumerate() {
            let Kind::Text(text) = &line.kind else {
                return Err(Diagnostic::error(line.span, "Expected words in double quotes."));
            };
            words.last_mut().into_iter().filter(|_| position > 0).for_each(|last| last.push(' '));
            let mut start = 0;
            for name in gaps_in(text) {
                let (before, known) = (&text[start..name.start - 1], variables.slot_count());
                words.last_mut().into_iter().for_each(|last| last.push_str(before));
                start = name.end + 1;
                let name = &text[name];
                gaps.push(variables.template(&Tree::new(Kind::Variable(name.into()), line.span)));
                if variables.slot_count() > known {
                    return Err(Diagnostic::error(line.span, format!("Nothing in this line gives `{name}` a value.")));
                }
                words.push(String::new());
            }
            words.last_mut().into_iter().for_each(|last| last.push_str(&text[start..]));
        }
        Ok(Wording { words, gaps })
    }

    pub fn fill(&self, values: impl Iterator<Item = String>) -> String {
        let pieces = self.words.iter().cloned().zip(values.chain(std::iter::repeat(String::new())));
        pieces.flat_map(|(words, value)| [words, value]).collect()
    }
}

impl Phrases {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first phrase that matches.
    pub fn of(&self, term: &Term) -> Option<String> {
        self.phrase(term, 0)
    }

    /// A value as it stands in a sentence: its phrase, or else without quotes, and a list as "a, b and c".
    pub fn plain(&self, term: &Term) -> String {
        self.value(term, 0)
    }

    fn phrase(&self, term: &Term, depth: usize) -> Option<String> {
        self.0.iter().filter(|_| depth < DEEPEST).find_map(|(pattern, wording)| {
            let mut bound = Vec::new();
            matches(pattern, term, &mut bound).then(|| {
                let value = |gap| bound.iter().find(|(it, _)| *it == gap).map(|(_, it)| self.value(it, depth + 1));
                abbreviate(wording.fill(wording.gaps.iter().filter_map(value)), WIDTH)
            })
        })
    }

    fn value(&self, term: &Term, depth: usize) -> String {
        const MOST_ITEMS: usize = 40;
        self.phrase(term, depth).unwrap_or_else(|| match term.items() {
            (items, end) if *end == Term::NIL && depth < DEEPEST && (1..=MOST_ITEMS).contains(&items.len()) => {
                let items = Vec::from_iter(items.into_iter().map(|item| self.value(item, depth + 1)));
                model::list(items.iter().map(String::as_str))
            }
            _ if *term == Term::NIL => "none".into(),
            _ => term.agent_name().map_or_else(|| Printer::new(WIDTH).print(term), |name| abbreviate(name, WIDTH)),
        })
    }
}

/// A list of `name = Value` matches any that has those bindings among its own.
fn matches<'a>(pattern: &'a Term, term: &'a Term, bound: &mut Vec<(&'a Term, &'a Term)>) -> bool {
    let is_binding = |item: &Term| matches!(item.parts(), Some(("=", [Term::Atom(_), _])));
    match (pattern, pattern.items()) {
        (Term::Anonymous, _) => true,
        (Term::Var(_), _) => {
            bound.iter().find(|(it, _)| *it == pattern).map(|(_, it)| *it == term).unwrap_or_else(|| {
                bound.push((pattern, term));
                true
            })
        }
        (_, (items, _)) if !items.is_empty() && items.iter().all(|it| is_binding(it)) => {
            items.into_iter().all(|wanted| {
                let own = term.iter_list().find(|it| is_binding(it) && it.arguments()[0] == wanted.arguments()[0]);
                own.is_some_and(|own| matches(&wanted.arguments()[1], &own.arguments()[1], bound))
            })
        }
        (_, (items, end)) if !items.is_empty() => {
            let rest = items.into_iter().try_fold(term, |list, item| {
                list.split_list().filter(|(first, _)| matches(item, first, bound)).map(|it| it.1)
            });
            rest.is_some_and(|rest| matches(end, rest, bound))
        }
        (Term::Compound(_), _) => {
            pattern.functor() == term.functor()
                && pattern.arguments().iter().zip(term.arguments()).all(|(one, other)| matches(one, other, bound))
        }
        _ => pattern == term,
    }
}
