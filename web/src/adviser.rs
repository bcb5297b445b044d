//! A worker that checks the text and answers the editor, however long a run takes. A first visit does not wait for it.

use colloquy_web::editor_text::Units;
use colloquy_web::{Advice, Consultation, hear, post};
use engine::assist::Assistant;
use engine::exercise::Sheet;
use engine::{File, FileId, Problem, Span};
use serde::{Deserialize, Serialize};
use serde_json::json;

/// `Question` in `web/editor/page.ts`.
#[derive(Deserialize)]
struct Question {
    ask: Topic,
    file: usize,
    /// In the editor's units.
    at: usize,
    /// The new name in a rename, the role in a diagram, or an exercise's text.
    name: Option<String>,
    /// An exercise's, unless they are the files in the editor.
    starter: Option<Vec<File>>,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Topic {
    Suggest,
    Complete,
    Hover,
    Follow,
    Uses,
    Stop,
    Rename,
    Format,
    Canonical,
    Diagram,
    Sheet,
}

fn main() {
    let mut assistant = Assistant::default();
    hear(move |consultation| match consultation {
        Consultation::Read(files) => assistant = Assistant::new(files),
        Consultation::Check => post(&Advice::Problems(assistant.problems())),
        Consultation::Ask(question) => {
            let question = serde_json::from_str(&question).map_err(|error| error.to_string());
            let advice = question.and_then(|question| answer(&assistant, question));
            post(&advice.unwrap_or_else(|refusal| Advice::Answer(json!({ "refusal": refusal }).to_string())));
        }
    });
    post(&Advice::Ready);
}

fn answer(assistant: &Assistant, Question { ask, file, at, name, starter }: Question) -> Result<Advice, String> {
    let files = assistant.files();
    let text = &files.get(file).ok_or("That file has gone.")?.text;
    let units = Units::of_file(text);
    let byte = units.byte(at, text);
    let caret = Span::new(FileId(file as u32), byte, byte);
    let range = |span: Span| Some(units.range(span));
    let rewritten = |result: Result<String, Problem>| {
        let mut files = files.to_vec();
        let text = result.map_err(|it| format!("Mend the error in line {} first. {}", it.place.line, it.message))?;
        files[file] = File { text, name: files[file].name.clone() };
        Ok(Advice::Rewritten(files))
    };
    Ok(match ask {
        Topic::Suggest | Topic::Complete => {
            let completions = assistant.complete(caret, ask == Topic::Complete);
            told(completions.as_ref().and_then(|it| range(it.typed)), completions.map(|it| it.options))
        }
        Topic::Hover => {
            let hover = assistant.hover(caret);
            told(hover.as_ref().and_then(|it| range(it.span)), hover)
        }
        Topic::Follow => told(None, assistant.follow(caret)?),
        Topic::Uses => told(None, assistant.uses(caret)?),
        Topic::Stop => {
            told(range(assistant.stop(caret).ok_or("No step comes from this line, or from one below it.")?), ())
        }
        Topic::Rename => Advice::Rewritten(assistant.rename(caret, &name.unwrap_or_default())?),
        Topic::Format => return rewritten(engine::format(files, file)),
        Topic::Canonical => return rewritten(engine::canonical(files, file)),
        Topic::Diagram => told(None, assistant.diagrams(name.as_deref())),
        Topic::Sheet => told(None, Sheet::read(&name.unwrap_or_default(), starter.as_deref().unwrap_or(files))),
    })
}

/// `range` is the part of the text that the answer is about, in the editor's units.
fn told(range: Option<(usize, usize)>, value: impl Serialize) -> Advice {
    Advice::Answer(json!({ "range": range, "value": value }).to_string())
}
