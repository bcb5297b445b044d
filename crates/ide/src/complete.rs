//! What could be typed at the caret.

use api::editor::{Completion, Completions};
use rustc_hash::FxHashSet;
use syntax::{Span, is_plain_atom};

use super::index::Index;
use super::kinds::{Dialect, Slot, Sort, dialect_of};
use super::mention::Mention;
use super::{Assistant, glossary};

const MOST_OPTIONS: usize = 200;
/// Stands in for a word that has yet to be typed.
const STAND_IN: &str = "zz";

impl Assistant {
    /// Unless the person has asked, nothing is offered for a word that is already whole.
    pub fn complete(&self, caret: Span, was_asked: bool) -> Option<Completions> {
        let (dialect, text) = (dialect_of(self.readable_files(), caret.file)?, self.text(caret));
        let (before, after) = text.split_at_checked(caret.start as usize)?;
        let mut files = self.files.clone();
        files[caret.file.0 as usize].text = format!("{before}{STAND_IN}{after}");
        let index = Index::new(&files);
        let here = index.at(caret).filter(|mention| mention.span.end > caret.start)?;
        let typed = Span { end: caret.start, ..here.span };
        let (prefix, is_marked) = (&text[typed.range()], text[..typed.start as usize].ends_with('#'));
        let is_quoted = prefix.starts_with(|c: char| !c.is_alphabetic() && c != '_');
        if is_quoted || (prefix.is_empty() && !(was_asked || (is_marked && here.sort == Sort::Social))) {
            return None;
        }

        let offer = Offer { index: &index, files: &files, here, dialect, is_marked };
        let (mut options, mut seen) = (Vec::new(), FxHashSet::default());
        let slots = slots(here, dialect);
        for slot in &slots {
            let names = offer.names(*slot).filter(|mention| could_start(prefix, &mention.name));
            let fresh = names.filter(|it| seen.insert((&*it.name, it.arity)));
            options.extend(fresh.take(MOST_OPTIONS).filter_map(|mention| offer.name(mention)));
            let entries = glossary::entries(dialect, *slot).filter(|entry| entry.page != "dialects");
            let words = entries.filter(|it| it.name.starts_with(char::is_alphabetic) && could_start(prefix, it.name));
            let fresh = words.filter(|it| seen.insert((it.name, it.parameters.len())));
            options.extend(fresh.map(|entry| offer.word(entry, *slot)));
        }
        options.dedup_by(|one, other| one.label == other.label && one.snippet.len() == other.snippet.len());
        let is_whole = |it: &Completion| it.label == prefix && (it.snippet == prefix || prefix == "a");
        (was_asked || !options.iter().any(is_whole)).then_some(Completions { typed, options })
    }
}

/// The editor ranks what is left, and allows gaps.
fn could_start(prefix: &str, name: &str) -> bool {
    let mut letters = name.chars().flat_map(char::to_lowercase);
    let initial = prefix.chars().next().filter(|initial| initial.is_uppercase());
    initial.is_none_or(|initial| name.starts_with(initial))
        && prefix.chars().flat_map(char::to_lowercase).all(|typed| letters.any(|letter| letter == typed))
}

/// What may be meant, since the rest of the line is not yet there to tell.
fn slots(here: &Mention, dialect: Dialect) -> Vec<Slot> {
    use Sort::*;
    let (slots, sorts): (&[Slot], &[Sort]) = match (here.slot, dialect) {
        (Slot::Item, Dialect::Institution) => (&[Slot::Item, Slot::Template], &[Place, Scene, Transition]),
        (Slot::Item, Dialect::Acts) => (&[Slot::Item, Slot::Template], &[Agent]),
        (Slot::Item, Dialect::Lcc) => (&[Slot::Item], &[Predicate]),
        (Slot::Step, _) => (&[Slot::Name(Message), Slot::Step, Slot::Template], &[Predicate]),
        (Slot::Goal, Dialect::Lcc) => (&[Slot::Name(Predicate), Slot::Goal], &[Variable, Message]),
        (Slot::Goal, _) => (&[Slot::Goal], &[Predicate, Variable]),
        (Slot::Joiner, Dialect::Acl) => (&[Slot::Joiner, Slot::Value], &[Social]),
        (Slot::Value, Dialect::Acl) => (&[Slot::Value], &[Social, Variable, Data]),
        (Slot::Statement, _) => (&[Slot::Statement], &[Social]),
        (Slot::Value | Slot::Name(Data), _) => (&[Slot::Name(Variable), Slot::Name(Data), Slot::Value], &[Agent]),
        (Slot::Name(Scene), Dialect::Institution) => (&[Slot::Name(Scene)], &[Transition]),
        (Slot::Name(Social | Variable | Title), _) => return vec![here.slot],
        (Slot::Name(_), _) => return vec![here.slot, Slot::Name(Variable)],
        _ => return vec![here.slot],
    };
    slots.iter().copied().chain(sorts.iter().copied().map(Slot::Name)).collect()
}

struct Offer<'a> {
    index: &'a Index,
    files: &'a [crate::File],
    here: &'a Mention,
    dialect: Dialect,
    /// Whether a `#` stands before the word.
    is_marked: bool,
}

impl<'a> Offer<'a> {
    /// Definitions come first, since theirs are the best names for arguments.
    fn names(&self, slot: Slot) -> impl Iterator<Item = &'a Mention> + use<'a> {
        let here = self.here;
        let fits = move |mention: &&Mention| {
            let is_in_reach = match mention.sort {
                Sort::Variable => mention.item == here.item && mention.name != "_",
                Sort::Place => mention.scene == here.scene,
                Sort::Title => false,
                _ => true,
            };
            slot == Slot::Name(mention.sort) && is_in_reach && mention.span != here.span
        };
        let all = self.index.0.iter().filter(fits);
        all.clone().filter(|mention| mention.is_definition).chain(all)
    }

    /// Whether the word's arguments are already there.
    fn is_applied(&self) -> bool {
        self.here.arity > 0
    }

    fn name(&self, mention: &Mention) -> Option<Completion> {
        let name = &mention.name;
        if !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')) {
            return None;
        }
        let is_acl = matches!(self.dialect, Dialect::Acl | Dialect::Acts);
        let snippet = match mention.sort {
            Sort::Social if self.dialect == Dialect::Acl && self.here.slot == Slot::Statement => format!("{name} := "),
            Sort::Social if self.dialect == Dialect::Acl && self.here.sort != Sort::Social => format!("#{name}"),
            Sort::Variable if is_acl && self.here.sort != Sort::Variable => format!("?{name}"),
            Sort::Variable => name.clone(),
            _ if is_acl || self.is_marked => name.clone(),
            _ if !is_plain_atom(name) => format!("'{name}'"),
            _ if self.is_applied() || mention.end == mention.span.end => name.clone(),
            _ => glossary::call_snippet(name, &self.parameters(mention)),
        };
        Some(Completion { label: name.clone(), kind: mention.sort.word(), meaning: None, snippet })
    }

    /// The arguments as they are written there, if each is one word.
    fn parameters(&self, mention: &Mention) -> Vec<&'a str> {
        const MOST_FIELDS: usize = 20;
        let written = &self.files[mention.span.file.0 as usize].text[mention.span.end as usize..mention.end as usize];
        let words = Vec::from_iter(written.trim_matches(['(', ')']).split(',').map(str::trim).take(MOST_FIELDS));
        let is_word = |word: &&str| word.chars().all(|c| c.is_alphanumeric() || c == '_');
        let are_plain = words.len() == mention.arity && words.iter().all(is_word);
        if are_plain { words } else { vec!["_"; mention.arity.min(MOST_FIELDS)] }
    }

    fn word(&self, entry: &glossary::Entry, slot: Slot) -> Completion {
        let kind = match slot {
            Slot::Template => "snippet",
            _ if entry.parameters.is_empty() => "keyword",
            _ => "built in",
        };
        let snippet = match slot {
            _ if self.is_applied() && slot != Slot::Template => entry.name.into(),
            Slot::Name(Sort::Social) if self.dialect == Dialect::Acl && self.here.sort != Sort::Social => {
                format!("#{}", entry.name)
            }
            _ => entry.snippet(slot),
        };
        Completion { label: entry.name.into(), kind, meaning: Some(entry.meaning), snippet }
    }
}
