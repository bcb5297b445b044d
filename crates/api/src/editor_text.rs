//! A file's text as CodeMirror holds it: in UTF-16 units, with no byte-order mark, and one unit for a line's end.

use syntax::Span;

const MARK: char = '\u{feff}';

pub fn for_editor(text: &str) -> &str {
    text.strip_prefix(MARK).unwrap_or(text)
}

/// Gives edited text the byte-order mark and the line ends that the file had.
pub fn from_editor(edited: String, before: &str) -> String {
    let has_crlf = before.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));
    let text = if has_crlf { edited.replace('\n', "\r\n") } else { edited };
    if before.starts_with(MARK) { format!("{MARK}{text}") } else { text }
}

/// Wherever bytes gain on units: the byte at which that character ends, and their lead up to there.
pub struct Units(Vec<(usize, usize)>);

impl Units {
    /// For text that came from the editor.
    pub fn of_editor(text: &str) -> Units {
        Units::count(text, false)
    }

    pub fn of_file(text: &str) -> Units {
        Units::count(text, text.starts_with(MARK))
    }

    fn count(text: &str, has_mark: bool) -> Units {
        // Most text is plain, and this is done several times for each key.
        if text.is_ascii() && !text.contains('\r') {
            return Units(Vec::new());
        }
        let mut lead = 0;
        let ends = text.char_indices().filter_map(|(start, character)| {
            let is_unseen = (has_mark && start == 0) || text[start..].starts_with("\r\n");
            let gain = character.len_utf8() - if is_unseen { 0 } else { character.len_utf16() };
            lead += gain;
            (gain > 0).then_some((start + character.len_utf8(), lead))
        });
        Units(ends.collect())
    }

    pub fn at(&self, byte: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|(end, _)| *end <= byte)];
        byte - before.last().map_or(0, |(_, lead)| *lead)
    }

    /// The inverse of [`Units::at`]. Where the editor leaves something out, it gives the byte before a line's end.
    pub fn byte(&self, unit: usize, text: &str) -> usize {
        let before = &self.0[..self.0.partition_point(|(end, lead)| end - lead <= unit)];
        let byte = text.len().min(unit + before.last().map_or(0, |(_, lead)| *lead));
        let byte = (0..=byte).rfind(|byte| text.is_char_boundary(*byte)).unwrap_or_default();
        byte - usize::from(text[..byte].ends_with('\r') && text[byte..].starts_with('\n'))
    }

    pub fn range(&self, span: Span) -> (usize, usize) {
        (self.at(span.start as usize), self.at(span.end as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILE: &str = "\u{feff}é a\r\n😀 漢字\r\nb";

    #[test]
    fn bytes_become_the_editors_units() {
        for (byte, _) in FILE.char_indices().chain([(FILE.len(), ' ')]) {
            let seen = for_editor(&FILE[..byte]).replace('\r', "");
            assert_eq!(Units::of_file(FILE).at(byte), seen.encode_utf16().count());
        }
    }

    #[test]
    fn the_editors_units_become_bytes() {
        let units = Units::of_file(FILE);
        let carets = FILE.char_indices().chain([(FILE.len(), ' ')]).filter(|(_, next)| !matches!(*next, MARK | '\n'));
        carets.for_each(|(byte, _)| assert_eq!(units.byte(units.at(byte), FILE), byte));
        assert_eq!(units.byte(1_000, FILE), FILE.len());
    }

    #[test]
    fn an_edit_keeps_the_files_form() {
        assert_eq!(from_editor("é a\n😀 漢字\nb".into(), FILE), FILE);
        assert_eq!(from_editor("a\nb".into(), "a\n"), "a\nb");
    }
}
