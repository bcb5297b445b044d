//! The Rust side of `web/editor`. The engine counts bytes and CodeMirror counts UTF-16 units; they meet only here.

use engine::{FileKind, Problem, Severity, Span, TokenClass};
use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::Element;

use crate::project::Document;

type OnChange = Closure<dyn Fn(u32, String)>;
type Highlight = Closure<dyn Fn(String, String) -> JsValue>;

#[wasm_bindgen(js_namespace = ColloquyEditor)]
extern "C" {
    type Editor;

    #[wasm_bindgen(constructor)]
    fn new(parent: &Element, on_change: &OnChange, highlight: &Highlight) -> Editor;

    #[wasm_bindgen(method)]
    fn show(this: &Editor, id: u32, name: &str, text: &str);

    #[wasm_bindgen(method)]
    fn underline(this: &Editor, problems: JsValue);

    #[wasm_bindgen(method)]
    fn light(this: &Editor, ranges: JsValue);

    #[wasm_bindgen(method)]
    fn reveal(this: &Editor, position: usize, takes_focus: bool);

    #[wasm_bindgen(method)]
    fn destroy(this: &Editor);
}

#[derive(Serialize)]
struct Token {
    from: usize,
    to: usize,
    kind: TokenClass,
}

#[derive(Serialize)]
struct Underline {
    from: usize,
    to: usize,
    severity: Severity,
    message: String,
}

pub struct Bridge {
    editor: Editor,
    _callbacks: (OnChange, Highlight),
}

impl Bridge {
    pub fn new(parent: &Element, on_change: impl Fn(u32, String) + 'static) -> Bridge {
        let callbacks: (OnChange, Highlight) = (Closure::new(on_change), Closure::new(highlight));
        Bridge { editor: Editor::new(parent, &callbacks.0, &callbacks.1), _callbacks: callbacks }
    }

    pub fn show(&self, document: &Document) {
        self.editor.show(document.id, &document.file.name, &document.file.text);
    }

    pub fn underline(&self, text: &str, problems: &[Problem]) {
        let units = Units::of(text);
        let underline = |Problem { severity, place, message }: &Problem| {
            let (from, to) = units.range(place.span);
            Underline { from, to, severity: *severity, message: message.clone() }
        };
        self.editor.underline(to_js(problems.iter().map(underline)));
    }

    pub fn light(&self, text: &str, spans: &[Span]) {
        let units = Units::of(text);
        self.editor.light(to_js(spans.iter().map(|span| units.range(*span))));
    }

    pub fn reveal(&self, text: &str, span: Span, takes_focus: bool) {
        self.editor.reveal(Units::of(text).range(span).0, takes_focus);
    }
}

impl Drop for Bridge {
    fn drop(&mut self) {
        self.editor.destroy();
    }
}

fn highlight(name: String, text: String) -> JsValue {
    let units = Units::of(&text);
    let tokens = FileKind::of(&name).map(|kind| kind.highlight(&text)).unwrap_or_default();
    to_js(tokens.into_iter().map(|(bytes, kind)| Token { from: units.at(bytes.start), to: units.at(bytes.end), kind }))
}

fn to_js<T: Serialize>(items: impl Iterator<Item = T>) -> JsValue {
    serde_wasm_bindgen::to_value(&items.collect::<Vec<_>>()).unwrap_throw()
}

/// For each character beyond ASCII: the byte at which it ends, and by how much bytes outnumber units up to there.
struct Units(Vec<(usize, usize)>);

impl Units {
    fn of(text: &str) -> Units {
        let wide = text.char_indices().filter(|(_, character)| !character.is_ascii());
        let ends = wide.scan(0, |excess, (start, character)| {
            *excess += character.len_utf8() - character.len_utf16();
            Some((start + character.len_utf8(), *excess))
        });
        Units(ends.collect())
    }

    fn at(&self, byte: usize) -> usize {
        let before = &self.0[..self.0.partition_point(|(end, _)| *end <= byte)];
        byte - before.last().map_or(0, |(_, excess)| *excess)
    }

    fn range(&self, span: Span) -> (usize, usize) {
        (self.at(span.start as usize), self.at(span.end as usize))
    }
}

#[cfg(test)]
mod tests {
    use super::Units;

    #[test]
    fn bytes_become_utf16_units() {
        let text = "é a 😀 漢字 b";
        for (byte, _) in text.char_indices().chain([(text.len(), ' ')]) {
            assert_eq!(Units::of(text).at(byte), text[..byte].encode_utf16().count());
        }
    }
}
