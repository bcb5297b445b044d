//! What a language adds to the checking of properties, so that no doubt in one reads as a proof.

use api::File;
use logic::{Term, resembles};
use syntax::{Diagnostic, FileId, Respelling, Severity, Span, near_miss};

/// What a layer is told when it is asked for its warnings.
pub struct Linting<'a> {
    pub files: &'a [File],
    /// Of a mistake that matters to a search, and not to a run.
    pub severity: Severity,
}

impl Linting<'_> {
    /// The start of the first file that has this word, for a mistake whose own place is not known.
    pub fn file_with(&self, word: &str) -> Span {
        Span::new(FileId(self.files.iter().position(|file| file.text.contains(word)).unwrap_or(0) as u32), 0, 0)
    }
}

/// A diagnostic that has no place or severity yet.
pub struct Doubt {
    pub text: String,
    /// The near miss, if there is one.
    meant: Option<String>,
    respelling: Option<Respelling>,
}

impl<T: Into<String>> From<T> for Doubt {
    fn from(text: T) -> Doubt {
        Doubt { text: text.into(), meant: None, respelling: None }
    }
}

impl Doubt {
    /// Says that a name is unknown, and offers the nearest that is known.
    pub fn unknown<'a>(lack: String, word: &str, known: impl IntoIterator<Item = &'a str>) -> Doubt {
        match near_miss(word, known).map(Term::atom) {
            Some(near) => Doubt::from(lack).meaning(format!("`{near}`")).respelt(word, &near.to_string()),
            None => lack.into(),
        }
    }

    pub fn meaning(self, meant: String) -> Doubt {
        Doubt { meant: Some(meant), ..self }
    }

    pub fn respelt(self, word: &str, text: &str) -> Doubt {
        Doubt { respelling: Some(Respelling::new(Span::default(), word, text)), ..self }
    }

    /// For a role, which comes after the agent's name and may be the same word.
    pub fn last(self) -> Doubt {
        Doubt { respelling: self.respelling.map(Respelling::last), ..self }
    }

    pub fn after(self, opening: String) -> Doubt {
        Doubt { text: opening + &self.text, ..self }
    }

    pub fn at(self, severity: Severity, span: Span) -> Diagnostic {
        let respelling = self.respelling.map(|it| Respelling { within: vec![span], ..it });
        let text = self.meant.map_or(self.text.clone(), |meant| format!("{} Did you mean {meant}?", self.text));
        respelling.into_iter().fold(Diagnostic::new(severity, span, text), Diagnostic::with_respelling)
    }
}

/// None if the pattern could match one of the candidates.
pub fn unmatched(pattern: &Term, candidates: impl Iterator<Item = Term>, lack: &str) -> Option<Doubt> {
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
    let doubt = Doubt::from(format!("{lack} `{pattern}`.")).meaning(format!("`{near}`"));
    let renamed = near.name().map(|name| Term::compound(name, pattern.arguments().iter().cloned()));
    Some(match name(pattern).zip(near.name()).filter(|_| renamed.is_some_and(|it| resembles(&it, near))) {
        Some((word, meant)) => doubt.respelt(word, &Term::Atom(meant).to_string()),
        None => doubt,
    })
}

/// A message in the source, to be held against the ontology.
pub struct WrittenMessage<'a> {
    /// A template, which shares its variables with the guard.
    pub message: Term,
    pub guard: &'a [logic::Goal],
    pub lists: scenario::Lists,
    /// If so, only its name is known before a run.
    pub is_name: bool,
    pub span: Span,
}

impl<'a> WrittenMessage<'a> {
    pub fn new(message: &Term, guard: &'a [logic::Goal], span: Span) -> Self {
        WrittenMessage { message: message.clone(), guard, lists: scenario::Lists::Bracketed, is_name: false, span }
    }
}

/// What one language lets a property ask.
pub trait Vocabulary {
    /// Each name with its arity.
    fn goals(&self) -> &'static [(&'static str, usize)] {
        &[]
    }

    /// The positions of the arguments that name an agent, in one of its own goals.
    fn agent_arguments(&self, _goal: &str) -> &'static [usize] {
        &[]
    }

    /// The agents that its text names.
    fn agents(&self) -> Vec<String> {
        Vec::new()
    }

    /// The warnings that a run does not need. It is asked only if all of its text could be read.
    fn lint(&self, _linting: &Linting) -> Vec<Diagnostic> {
        Vec::new()
    }

    fn written_messages(&self) -> Vec<WrittenMessage<'_>> {
        Vec::new()
    }

    /// Whether a name that is not among its agents might still turn out to be one.
    fn mentions(&self, _name: &str) -> bool {
        false
    }

    /// True only of a name that its source has, or that its runs make. It spares a look through the whole text.
    fn defines(&self, _name: &str) -> bool {
        false
    }

    /// Why one of its own goals can never hold, as a clause of a sentence.
    fn doubt(&self, _goal: &Term) -> Option<Doubt> {
        None
    }
}
