//! A file's text as CodeMirror holds it: in UTF-16 units, with no byte-order mark, and one unit for a line's end.

use line_index::WideEncoding::Utf16;
use line_index::{LineCol, LineIndex, TextSize, WideLineCol};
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

/// Converts between a text's bytes and the editor's units.
pub struct Units<'a> {
    /// What the editor shows, and how many bytes of the file come before that.
    shown: &'a str,
    hidden: usize,
    lines: LineIndex,
    /// The unit at which each line starts, and then one more than the length of the text.
    starts: Vec<u32>,
}

impl<'a> Units<'a> {
    /// For text that came from the editor.
    pub fn of_editor(shown: &'a str) -> Self {
        let lines = LineIndex::new(shown);
        let widths = (0..).map_while(|line| {
            let text = &shown[lines.line(line)?];
            let col = text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(text).len() as u32;
            Some(lines.to_wide(Utf16, LineCol { line, col })?.col)
        });
        let mut starts = vec![0];
        widths.for_each(|width| starts.push(starts[starts.len() - 1] + width + 1));
        Units { shown, hidden: 0, lines, starts }
    }

    pub fn of_file(text: &'a str) -> Self {
        let shown = for_editor(text);
        Units { hidden: text.len() - shown.len(), ..Units::of_editor(shown) }
    }

    pub fn at(&self, byte: usize) -> usize {
        let byte = char_start(self.shown, byte.saturating_sub(self.hidden));
        let place = self.lines.line_col(TextSize::new(byte as u32));
        let column = self.lines.to_wide(Utf16, place).map_or(0, |wide| wide.col);
        let line = place.line as usize;
        (self.starts[line] + column).min(self.starts[line + 1] - 1) as usize
    }

    /// The inverse of [`Units::at`]. At the end of a line it gives the byte before the `\r`, if there is one.
    pub fn byte(&self, unit: usize) -> usize {
        let unit = unit.min(self.starts[self.starts.len() - 1] as usize - 1) as u32;
        let line = self.starts.partition_point(|start| *start <= unit) - 1;
        let place = self.lines.to_utf8(Utf16, WideLineCol { line: line as u32, col: unit - self.starts[line] });
        let byte = place.and_then(|place| self.lines.offset(place)).unwrap_or_default();
        self.hidden + char_start(self.shown, byte.into())
    }

    pub fn range(&self, span: Span) -> (usize, usize) {
        (self.at(span.start as usize), self.at(span.end as usize))
    }
}

fn char_start(text: &str, byte: usize) -> usize {
    (0..=byte.min(text.len())).rfind(|byte| text.is_char_boundary(*byte)).unwrap_or_default()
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
        carets.for_each(|(byte, _)| assert_eq!(units.byte(units.at(byte)), byte));
        assert_eq!(units.byte(1_000), FILE.len());
    }

    #[test]
    fn an_edit_keeps_the_files_form() {
        assert_eq!(from_editor("é a\n😀 漢字\nb".into(), FILE), FILE);
        assert_eq!(from_editor("a\nb".into(), "a\n"), "a\nb");
    }
}
