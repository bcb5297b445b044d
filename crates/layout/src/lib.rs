//! Lays out source text. It changes only what stands between tokens, and never joins two lines.
//!
//! `terms` and `statements` turn their languages' tokens into words that say how they like to stand. The rest knows no
//! language: `wrap` breaks the lines that are too long, `margin` finds each line's indentation, and `write` makes text.

mod margin;
mod statements;
mod terms;
mod word;
mod wrap;
mod write;

use syntax::Outline;

use word::Word;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// LCC and scenarios.
    Clauses,
    Institution,
    /// An institution's script.
    Operations,
    /// An ACL's specification.
    Specification,
    /// An ACL's script.
    Acts,
}

/// For a source with no syntax error. `outline` reads a file of terms as its language does, and gives none for an ACL.
///
/// If the result would not read as the same tokens, the error is the position of the first that differs.
pub fn lay_out(source: &str, language: Language, outline: impl Fn(&str) -> Option<Outline>) -> Result<String, usize> {
    let mut words = read(source, language, outline(source));
    if !matches!(language, Language::Operations | Language::Acts) {
        wrap::break_long_lines(&mut words);
    }
    let text = write::text(&mut words, source);
    // Both lists end with an empty word, so one cannot be the start of the other.
    let changed =
        words.iter().zip(read(&text, language, outline(&text))).find(|(before, after)| !before.reads_as(after));
    match changed {
        Some((word, _)) => Err(word.position),
        None => Ok(text),
    }
}

fn read<'a>(source: &'a str, language: Language, outline: Option<Outline<'a>>) -> Vec<Word<'a>> {
    outline.map_or_else(|| statements::words(source, language), |outline| terms::words(source, language, outline))
}
