//! Who answers a joined seat's turns: a program, JSON lines on the command's own streams, or a person at the terminal.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use class::View;
use serde_json::{Value, json};

use crate::print::plain;
use crate::programs::process::{Failure, Process, read_line};

pub(super) enum Occupant {
    /// It is started anew for each round.
    Program {
        words: Vec<String>,
        timeout: Duration,
        running: Option<(u32, Process)>,
    },
    Streams,
    Person,
}

fn line(message: &Value) -> Vec<u8> {
    format!("{message}\n").into_bytes()
}

impl Occupant {
    /// Waits for an answer to the view's turn. `refusal` is why the last one did not count. A failure is a sentence.
    pub(super) fn ask(&mut self, view: &View, turn: &Value, refusal: Option<&str>) -> Result<Vec<u8>, String> {
        let refused = refusal.map(
            |why| json!({ "version": api::json::VERSION, "type": "refused", "turn": turn["turn"], "reason": why }),
        );
        let message = line(refused.as_ref().unwrap_or(turn));
        match self {
            Occupant::Program { words, timeout, running } => {
                let name = words.join(" ");
                let process = match running.take().filter(|(round, _)| *round == view.round) {
                    Some((_, process)) => process,
                    None => Process::start(words).map_err(|why| format!("`{name}` cannot be started: {why}"))?,
                };
                let answer = running.insert((view.round, process)).1.exchange(message, Instant::now() + *timeout);
                answer.map_err(|failure| format!("`{name}` {}", failure.in_words(*timeout)))
            }
            Occupant::Streams => typed(&message).map_err(|_| "The input has ended.".into()),
            Occupant::Person => {
                prompt(view, turn, refusal).map(|it| line(&it)).map_err(|_| "The input has ended.".into())
            }
        }
    }

    pub(super) fn tell_end(&mut self, end: &Value) {
        match self {
            Occupant::Program { running, .. } => running.take().into_iter().for_each(|(_, it)| it.finish(line(end))),
            Occupant::Streams => _ = io::stdout().write_all(&line(end)),
            Occupant::Person => {}
        }
    }
}

fn typed(prompt: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut out = io::stdout();
    out.write_all(prompt).and_then(|()| out.flush()).map_err(|_| Failure::Gone(None))?;
    read_line(&mut io::stdin().lock())
}

fn prompt(view: &View, turn: &Value, refusal: Option<&str>) -> Result<Value, Failure> {
    let ask = |words: &str| typed(words.as_bytes()).map(|it| String::from_utf8_lossy(&it).trim().to_string());
    let list = |name: &str| turn[name].as_array().into_iter().flatten();
    let text = |value: &Value| value.as_str().unwrap_or_default().to_string();
    let (labels, blanks) =
        (view.seat.iter().flat_map(|seat| seat.labels.clone()), Vec::from_iter(list("questions").chain(list("forms"))));
    let options = labels.chain(blanks.iter().map(|it| format!("Answer {}", text(&it["goal"]))));
    let knows = view.seat.iter().flat_map(|seat| &seat.knows).map(|fact| format!("You know: {fact}"));
    let menu = Vec::from_iter((1..).zip(options).map(|(number, words)| format!("{number:>3}  {words}")));
    let (count, lines) = (menu.len(), refusal.map(String::from).into_iter().chain(knows).chain(menu));
    let mut question = String::from_iter(lines.map(|it| plain(&it) + "\n")) + "Your move: ";
    let number = loop {
        match ask(&question)?.parse().ok().filter(|it| (1..=count).contains(it)) {
            Some(number) => break number,
            None => question = format!("Give a number from 1 to {count}: "),
        }
    };
    let mut answer = json!({ "turn": turn["turn"], "move": number - 1 });
    if let Some(blank) = blanks.into_iter().find(|it| it["id"] == answer["move"]) {
        let fields = Vec::from_iter(blank["fields"].as_array().into_iter().flatten().map(text));
        if fields.is_empty() {
            answer["no"] = json!(!ask("Does it hold? [y/n] ")?.starts_with(['y', 'Y']));
        }
        for field in fields {
            answer["values"][&field] = json!(ask(&format!("{} = ", plain(&field)))?);
        }
    }
    Ok(answer)
}
