//! A project's text, made fit to show.

use unicode_width::UnicodeWidthChar;

const LETTERS_IN_A_LINE: usize = 48;

/// The characters of a text, without those that no format can show or that XML forbids.
pub(super) fn legible(text: &str) -> impl Iterator<Item = char> {
    text.chars().map(|character| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    })
}

/// How many columns of monospaced type a text takes.
pub(super) fn letters(text: &str) -> usize {
    text.chars().filter_map(char::width).sum()
}

/// Legible lines for a diagram, broken after a comma or a space where that can be done.
pub(super) fn wrap(text: &str) -> Vec<String> {
    wrap_at(text, LETTERS_IN_A_LINE)
}

pub(super) fn wrap_at(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for word in String::from_iter(legible(text)).split_inclusive([',', ' ']) {
        let mut needed = letters(word);
        for character in word.chars() {
            let width = character.width().unwrap_or(0);
            if used > 0 && used + needed.max(width) > columns {
                lines.push(std::mem::take(&mut line));
                used = 0;
            }
            line.push(character);
            (used, needed) = (used + width, 0);
        }
    }
    lines.push(line);
    lines
}
