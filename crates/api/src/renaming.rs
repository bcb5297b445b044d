//! An edit that only gives something another name. It is found from the texts, so it may be typed, undone or redone.

use serde::{Deserialize, Serialize};

use crate::File;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Renaming {
    pub from: String,
    pub to: String,
}

impl Renaming {
    /// None unless the texts differ only in that one name stands, somewhere, for one other.
    pub fn between(old: &[File], new: &[File]) -> Option<Renaming> {
        // A hyphen is part of a name in an ACL, and an operator in a term.
        ["_", "_-"].into_iter().filter(|_| old.len() == new.len()).find_map(|joiners| {
            let mut found = None;
            for (old, new) in old.iter().zip(new).filter(|(old, new)| old.text != new.text) {
                let (mut before, mut after) = (pieces(&old.text, joiners), pieces(&new.text, joiners));
                loop {
                    match (before.next(), after.next()) {
                        (None, None) => break,
                        (from, to) if from == to => {}
                        (Some(from), Some(to)) if *found.get_or_insert((from, to)) == (from, to) => {}
                        _ => return None,
                    }
                }
            }
            let is_name = |word: &str| word.starts_with(char::is_alphabetic);
            let (from, to) = found.filter(|(from, to)| is_name(from) && is_name(to))?;
            Some(Renaming { from: from.into(), to: to.into() })
        })
    }

    pub fn apply(&self, text: &str) -> String {
        let joiners = if self.from.contains('-') { "_-" } else { "_" };
        pieces(text, joiners).map(|piece| if piece == self.from { &self.to } else { piece }).collect()
    }
}

/// The whole text, as words and as the single characters between them.
fn pieces<'a>(mut text: &'a str, joiners: &'a str) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let end = text.find(|it: char| !it.is_alphanumeric() && !joiners.contains(it)).unwrap_or(text.len());
        let piece;
        (piece, text) = text.split_at(end.max(first.len_utf8()));
        Some(piece)
    })
}
