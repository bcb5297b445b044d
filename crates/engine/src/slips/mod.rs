//! Finds the slips in properties, measures and an institution's cast, so that none reads as a proof.

mod claims;
mod guests;
mod vocabulary;
mod words;

use institution::Institution;
use logic::Term;
use syntax::{Diagnostic, Respelling, Severity, Span, near_miss};
use verify::resembles;

pub(crate) use self::claims::check;
pub(crate) use self::guests::check_guests;
pub(crate) use self::vocabulary::{Played, Spoken, Vocabulary};
pub(crate) use self::words::Words;

/// What is wrong, before it is known where.
pub(crate) struct Slip {
    text: String,
    /// The near miss, if there is one.
    meant: Option<String>,
    respelling: Option<Respelling>,
}

impl<T: Into<String>> From<T> for Slip {
    fn from(text: T) -> Slip {
        Slip { text: text.into(), meant: None, respelling: None }
    }
}

impl Slip {
    /// Says that a name is unknown, and offers the nearest that is known.
    fn unknown<'a>(lack: String, word: &str, known: impl IntoIterator<Item = &'a str>) -> Slip {
        match near_miss(word, known).map(Term::atom) {
            Some(near) => Slip::from(lack).meaning(format!("`{near}`")).respelt(word, &near.to_string()),
            None => lack.into(),
        }
    }

    fn meaning(self, meant: String) -> Slip {
        Slip { meant: Some(meant), ..self }
    }

    fn respelt(self, word: &str, text: &str) -> Slip {
        Slip { respelling: Some(Respelling::new(Span::default(), word, text)), ..self }
    }

    /// For a role, which comes after the agent's name and may be the same word.
    fn last(self) -> Slip {
        Slip { respelling: self.respelling.map(Respelling::last), ..self }
    }

    fn after(self, opening: String) -> Slip {
        Slip { text: opening + &self.text, ..self }
    }

    fn at(self, severity: Severity, span: Span) -> Diagnostic {
        let respelling = self.respelling.map(|it| Respelling { within: vec![span], ..it });
        let text = self.meant.map_or(self.text.clone(), |meant| format!("{} Did you mean {meant}?", self.text));
        respelling.into_iter().fold(Diagnostic::new(severity, span, text), Diagnostic::with_respelling)
    }
}

/// None if the pattern could match one of the candidates.
fn unmatched(pattern: &Term, candidates: impl Iterator<Item = Term>, lack: &str) -> Option<Slip> {
    let candidates: Vec<_> = candidates.collect();
    if candidates.iter().any(|candidate| resembles(pattern, candidate)) {
        return None;
    }
    let name = |term: &Term| term.parts().map(|(name, _)| name);
    let near = name(pattern).and_then(|own| near_miss(own, candidates.iter().filter_map(name)));
    let near = candidates
        .iter()
        .find(|it| name(it) == name(pattern))
        .or(candidates.iter().find(|it| near.is_some() && name(it) == near));
    let Some(near) = near else { return Some(format!("{lack} `{pattern}`.").into()) };
    let slip = Slip::from(format!("{lack} `{pattern}`.")).meaning(format!("`{near}`"));
    let renamed = near.name().map(|name| Term::compound(name, pattern.arguments().iter().cloned()));
    Some(match name(pattern).zip(near.name()).filter(|_| renamed.is_some_and(|it| resembles(&it, near))) {
        Some((word, meant)) => slip.respelt(word, &Term::Atom(meant).to_string()),
        None => slip,
    })
}

fn unheard(institution: &Institution, message: &Term) -> Option<Slip> {
    unmatched(message, institution.messages().cloned(), "no scene's move could match")
}
