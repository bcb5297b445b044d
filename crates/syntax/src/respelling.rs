//! A fix that is known by its words. Most checks see terms and not text, so its place is found later.

use crate::{Edit, Fix, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Respelling {
    /// The word is replaced once in each.
    pub within: Vec<Span>,
    pub word: String,
    pub text: String,
    /// Whether the word's last place there is meant, and not its first.
    pub is_last: bool,
}

impl Respelling {
    pub fn new(within: Span, word: &str, text: &str) -> Respelling {
        Respelling { within: vec![within], word: word.into(), text: text.into(), is_last: false }
    }

    pub fn last(self) -> Respelling {
        Respelling { is_last: true, ..self }
    }

    /// None if the file spells the word in some other way.
    pub fn fix(&self, source: &str) -> Option<Fix> {
        let edit = |within: &Span| Some(self.edit(self.place(*within, source)?, source));
        let edits = self.within.iter().map(edit).collect::<Option<_>>()?;
        Some(Fix { title: format!("Write `{}`", self.text.trim()), edits })
    }

    /// A word that takes a symbol's place is kept apart from its neighbours.
    fn edit(&self, place: Span, source: &str) -> Edit {
        let needs_room = !self.word.contains(is_letter) && self.text.chars().all(is_letter);
        let gap = |is_spaced: bool| if needs_room && !is_spaced { " " } else { "" };
        let before = gap(source[..place.start as usize].ends_with(char::is_whitespace));
        let after = gap(source[place.end as usize..].starts_with(char::is_whitespace));
        Edit::replace(place, format!("{before}{}{after}", self.text))
    }

    /// It takes in any quotes around the word.
    fn place(&self, within: Span, source: &str) -> Option<Span> {
        let (text, word) = (source.get(within.range())?, &*self.word);

        let stands_alone = |start: &usize| {
            let (before, after) = (&text[..*start], &text[start + word.len()..]);
            let runs_on = word.ends_with(is_letter) && after.starts_with(is_letter);
            !(word.starts_with(is_letter) && (before.ends_with(is_letter) || runs_on))
        };
        let mut starts = text.match_indices(word).map(|(start, _)| start).filter(stands_alone);
        let start = if self.is_last { starts.last() } else { starts.next() }?;
        let end = start + word.len();
        let quotes = usize::from(text[..start].ends_with('\'') && text[end..].starts_with('\''));
        let offset = within.start as usize;
        Some(Span::new(within.file, offset + start - quotes, offset + end + quotes))
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
